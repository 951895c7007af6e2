//! Threats and forced stones, against their plain definitions.

use crate::common::rules;
use crate::points;
use merels_game::notation::{read_game, read_move};
use merels_game::{Points, Position, Rules, Value};

const GAMES: [&str; 8] =
    ["", "no-flying", "protected per-mill", "lasker", "morabaraba banned", "twelve", "six", "achi"];

/// The positions of some seeded games.
fn met(rules: Rules) -> Vec<Position> {
    let (mut all, mut lot) = (Vec::new(), 1993_usize);
    for _ in 0..12 {
        let mut position = Position::start(rules).unwrap();
        while position.clock() < 20 && position.outcome().is_none() {
            all.push(position);
            lot = (lot * 1_103_515_245 + 12_345) % (1 << 31);
            let moves = Vec::from_iter(position.moves());
            position = position.play(moves[(lot >> 8) % moves.len()]).unwrap();
        }
    }
    all
}

fn forces(position: &Position, moves: u8) -> bool {
    position.moves().any(|ply| {
        let after = position.play_unchecked(ply);
        let holds = |reply| forces(&after.play_unchecked(reply), moves - 1);
        !ply.removed().is_empty()
            || after.outcome() == Some(Value::Loss)
            || moves > 1 && after.outcome().is_none() && after.moves().all(holds)
    })
}

#[test]
fn open_mills_and_forced_stones_are_those_of_the_moves() {
    for position in GAMES.into_iter().flat_map(|words| met(rules(words))) {
        let wins_with_line = |ply| {
            let after = position.play_unchecked(ply);
            position.rules().first_line_wins() && !after.board().in_mills(after.other()).is_empty()
        };
        let mills =
            position.moves().filter(|&ply| !ply.removed().is_empty() || wins_with_line(ply));
        assert_eq!(
            position.open_mills(),
            Points::from_iter(mills.filter_map(|ply| ply.target())),
            "{position}"
        );
        for moves in 1..=2 {
            assert_eq!(position.can_force(moves), forces(&position, moves), "{position}");
        }
    }
}

#[test]
fn a_move_that_stops_a_mill_looks_better_and_one_that_closes_a_mill_best() {
    let position = read_game(None, "d2 d6 f2 b6", Rules::default()).unwrap().end().unwrap();
    assert_eq!((position.open_mills(), position.threats()), (points("b2"), points("f6")));
    let appeal = |name| position.appeal(read_move(name, &position).unwrap(), 2);
    assert!(appeal("b2xd6") > appeal("f6") && appeal("f6") > appeal("a1"));
}
