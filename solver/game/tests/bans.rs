//! The ban on going straight back from one mill to another.

use crate::common::rules;
use merels_game::notation::{read_game, read_move, read_position, write_sanmill_fen};
use merels_game::{Game, Illegality, MillReturn, Move, Points, Position, Side};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::collections::HashMap;

/// White's stone on d7 is in a mill, and closes another on d6.
const RUNNING: &str = "WWWW.W...B..B..B...B.B.. w 0 0";
const BANNED: &str = "W.WWWW......B..B...B.B.. b 0 0 ban:d6-d7";

fn after(words: &str, moves: &str) -> Position {
    read_game(Some(RUNNING), moves, rules(words)).unwrap().end().unwrap()
}

#[test]
fn the_way_back_is_banned_for_one_turn() {
    let banned = after("banned", "d7-d6xa4 a1-d1");
    let back = read_move("d6-d7xe4", &after("", "d7-d6xa4 a1-d1")).unwrap();
    let refusal = banned.play(back).unwrap_err();
    assert_eq!(refusal.reason, Illegality::Banned(banned.ban(Side::White).unwrap()));
    assert!(refusal.to_string().contains("may not go straight back to d7"));
    assert!(after("banned", "d7-d6xa4 a1-d1 b6-b4 d1-a1").is_legal(back));
}

#[test]
fn a_ban_prints_and_reads_back_in_both_formats() {
    let (rules, banned) = (rules("banned"), after("banned", "d7-d6xa4"));
    assert_eq!((banned.to_string().as_str(), read_position(BANNED, rules)), (BANNED, Ok(banned)));
    // Sanmill's squares are 24 for d7 and 16 for d6, or 16 and 8 as nodes.
    let fen = write_sanmill_fen(&banned);
    assert!(fen.contains(" 0 0 24 16 0 0 0 "), "{fen}");
    let nodes = fen.replace("24 16 0 0", "16 8 -1 -1") + " ids:nodes";
    assert_eq!(
        [read_position(&fen, rules), read_position(&nodes, rules)],
        [Ok(banned), Ok(banned)]
    );
    // Its last mill need not have a way back.
    assert_eq!(read_position(&fen.replace("24 16", "8 16"), rules), Ok(banned.without_bans()));
    assert!(read_position(&fen.replace("24 16", "40 16"), rules).is_err());
}

#[test]
fn a_ban_that_cannot_be_is_refused() {
    let refusal = |text: &str, words| read_position(text, rules(words)).unwrap_err();
    assert_eq!(refusal(BANNED, "").needs, Some(rules("banned")));
    for (ban, why) in [
        ("b6-b4", "cannot be banned"),
        ("d6", "as in ban:a1-d1"),
        ("d6-d7 ban:d6-d5", "at most one"),
    ] {
        assert!(
            refusal(&BANNED.replace("d6-d7", ban), "banned").to_string().contains(why),
            "{ban}"
        );
    }
}

#[test]
fn only_the_federations_ban_outlasts_a_broken_mill() {
    let text = "W.WWWW......B..B...B.B.B b 0 0 ban:d6-d7 moves d2-d1xb6";
    let has_ban = |words| read_position(text, rules(words)).unwrap().has_ban();
    assert_eq!([has_ban("take-any banned"), has_ban("take-any banned-while-whole")], [true, false]);
}

#[test]
fn a_position_with_a_ban_is_no_repetition_of_one_without() {
    let shuffled = "d7-d6xa4 a1-d1 b6-b4 d1-a1 b4-b2 a1-d1 b2-b4 d1-a1 b4-b2";
    let game =
        |words, moves: &str| read_game(Some(RUNNING), moves, rules(words)).unwrap().game().unwrap();
    let count = |game: Game| game.occurrences(game.position());
    let returned = "d7-d6xa4 a1-d1 a7-a4 d1-a1 a4-a7";
    assert_eq!([count(game("", returned)), count(game("banned", returned))], [2, 1]);
    assert_eq!(count(game("banned", shuffled)), 2);
}

/// The rule as players state it, from each side's last move.
fn is_forbidden(position: &Position, last: Option<Move>, ply: Move) -> bool {
    let (rules, own) = (position.rules(), position.mover());
    let is_back =
        last.is_some_and(|last| (last.origin(), last.target()) == (ply.target(), ply.origin()));
    let Some((from, to)) = ply.origin().zip(ply.target()).filter(|_| is_back) else { return false };
    rules.in_mills((own - from.into()) | to.into()).contains(to)
        && (rules.mill_return == MillReturn::Banned || rules.in_mills(own).contains(from))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(24),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_games_keep_the_rule_and_their_positions_read_back(
        game in select(&["morabaraba", "eleven take-any", "seven", "stones=12-7 per-mill fly-at=6"][..]),
        ban in select(&["banned", "banned-while-whole"][..]),
        choices in proptest::collection::vec(any::<Index>(), 120),
    ) {
        let mut position = Position::start(rules(&format!("{game} {ban}"))).unwrap();
        let (mut last_mills, mut keys) = ([None; 2], HashMap::new());
        for choice in choices {
            let (last, free) = (&mut last_mills[position.turn() as usize], position.without_bans());
            let legal = Vec::from_iter(free.moves().filter(|&ply| !is_forbidden(&position, *last, ply)));
            prop_assert_eq!(&Vec::from_iter(position.moves()), &legal);
            for text in [position.to_string(), write_sanmill_fen(&position)] {
                prop_assert_eq!(read_position(&text, position.rules()), Ok(position));
            }
            for seen in [position, free, position.canonical().0] {
                prop_assert_eq!(*keys.entry(seen.key()).or_insert(seen), seen);
            }
            // Mills are what matters here, so they are closed more often than by chance.
            let mills = Vec::from_iter(legal.iter().copied().filter(|ply| ply.removed() != Points::NONE));
            let among = if mills.is_empty() || position.subspace().places() { legal } else { mills };
            let Some(&ply) = (!among.is_empty()).then(|| choice.get(&among)) else { break };
            let stepped = position.orders(ply)[0].iter().fold(position, |at, &step| at.step(step).unwrap());
            position = position.play(ply).unwrap();
            prop_assert_eq!(stepped, position);
            *last = Some(ply).filter(|ply| position.board().in_mills(position.other()).contains(ply.target().unwrap()));
        }
    }
}
