//! Explanations, on every mistake of seeded careless games.

use crate::common::{rules, solved};
use crate::playing::{FOUR, opened};
use merels::answer::{Answer, verdict};
use merels::explain::{LONGEST_EXPLANATION, Motif};
use merels::notation::{Labels, Record, read_moves, read_position};
use merels::play::Game;
use merels::review::{Mistake, Overview, Review};
use merels::{DatabaseKind, Ending, Metric, Move, Position, Tablebase, Value, openings};
use std::collections::{BTreeSet, HashSet};

/// Games of moves that look good, more or less. They need no database.
fn careless_games(base: &Tablebase, count: u64) -> impl Iterator<Item = Record> {
    (0..count).map(move |seed| {
        let mut chance = fastrand::Rng::with_seed(seed);
        let mut game = Game::new(Position::start(base.rules()).unwrap());
        while game.ending().is_none() && game.moves().len() < 40 {
            let (position, moves) = (game.position(), Vec::from_iter(game.position().moves()));
            let sight = chance.u8(..3);
            let looks = |&ply: &Move| position.appeal(ply, sight) + chance.i32(..12);
            let best = moves.iter().map(looks).zip(&moves).max_by_key(|&(looks, _)| looks);
            game.play(*best.unwrap().1).unwrap();
        }
        Record::from(&game)
    })
}

/// Holds a mistake's line and motif against the board, and gives whether the line reaches its point.
fn check(base: &Tablebase, mistake: &Mistake) -> bool {
    let (start, told) = (mistake.position, &mistake.explanation);
    let played = read_moves(&mistake.name, &start).unwrap()[0];
    let loses = mistake.after == Value::Loss;
    assert_eq!(
        (told.refutation.is_empty(), told.missed.is_empty()),
        (!loses, loses),
        "{mistake:?}"
    );
    let first = if loses { start.play(played).unwrap() } else { start };
    let line =
        read_moves(&[&told.refutation[..], &told.missed].concat().join(" "), &first).unwrap();
    let game = Game::replay(first, &line).unwrap();
    let (positions, end, last) = (game.positions(), game.position(), line[line.len() - 1]);
    for (ply, at) in positions.iter().enumerate() {
        assert_eq!(base.value(at).unwrap(), [Value::Win, Value::Loss][ply % 2], "{mistake:?}");
        let Some(&made) = line.get(ply) else { continue };
        if ply % 2 == 0 {
            assert!(made.removed().is_empty() || ply + 1 == line.len(), "{mistake:?}");
        } else if positions[ply + 1].can_force(1) {
            assert!(at.must_allow(1), "the loser ignores a mill in {mistake:?}");
        }
    }
    let is_shown = line.len() % 2 == 1 && (!last.removed().is_empty() || end.outcome().is_some());
    assert!(is_shown || line.len() == LONGEST_EXPLANATION, "{mistake:?}");
    let threats = || positions[line.len() - 2].threats().len();
    let better = || mistake.better.iter().map(|name| read_moves(name, &start).unwrap()[0]);
    let holds = match told.motif {
        None => told.why.contains("long and quiet") && line.len() > 3,
        Some(Motif::OpenMill) => line.len() == 1 && is_shown,
        Some(Motif::DoubleThreat) => is_shown && threats() > 1,
        Some(Motif::UnstoppableMill | Motif::ReopenedMill) => is_shown && threats() == 1,
        Some(Motif::Zugzwang) => is_shown && threats() == 0,
        Some(Motif::Blockade) => end.ending() == Some(Ending::Blocked(end.turn())),
        Some(Motif::RunningMill) => end.threats().contains(last.origin().unwrap()),
        Some(Motif::WrongStone) => better().any(|ply| ply.landing() == played.landing()),
        Some(_) => played.removed().is_empty() && better().any(|ply| start.strikes(ply)),
    };
    assert!(holds, "{mistake:?}");
    assert!(
        !["ply", "plies", "dtc"].iter().any(|word| told.why.split(' ').any(|own| own == *word))
    );
    is_shown
}

/// The motifs that came up.
fn check_games(base: &Tablebase, games: u64) -> BTreeSet<Motif> {
    let reviews =
        careless_games(base, games).map(|game| Review::new(base, &game, Labels::Coordinates));
    let mistakes = Vec::from_iter(reviews.flat_map(|review| review.unwrap().mistakes));
    let shown = mistakes.iter().filter(|mistake| check(base, mistake)).count();
    assert!(shown > 10 && 4 * shown > 3 * mistakes.len(), "{shown} of {}", mistakes.len());
    mistakes.iter().filter_map(|mistake| mistake.explanation.motif).collect()
}

#[test]
fn every_line_keeps_the_value_and_every_motif_is_on_the_board() {
    let mut motifs = check_games(&FOUR.0, 300);
    for (words, metric) in [("six", Metric::Dtm), ("achi", Metric::Dtc), ("stones=4", Metric::Wdl)]
    {
        motifs.extend(check_games(&opened(words, metric).0, 300));
    }
    motifs.remove(&Motif::RunningMill);
    assert_eq!(motifs.len(), 8, "{motifs:?}");
}

#[test]
fn a_pocket_database_explains_too() {
    let directory =
        solved(rules("stones=4"), |options| options.kind = DatabaseKind::Pocket { from: None });
    assert!(check_games(&Tablebase::open(directory.path()).unwrap(), 60).len() > 2);
}

#[test]
fn a_running_mill_is_named_with_its_points() {
    let (base, _directory) = opened("six", Metric::Dtc);
    let start = read_position("WWWW.W.BB.B.B... w 0 0", base.rules()).unwrap();
    let answer = Answer::explained(&base, &Game::new(start), 0, Labels::Coordinates).unwrap();
    let plan = answer.plan.unwrap();
    assert_eq!(plan.motif, Some(Motif::RunningMill), "{plan:?}");
    assert!(plan.why.contains("leaves one mill at c5 closes another at c4"), "{plan:?}");
}

#[test]
fn a_mill_that_is_closed_already_is_no_long_win() {
    let start = read_position("WWWB.B.............B.... w 0 0 x", FOUR.0.rules()).unwrap();
    let answer = Answer::explained(&FOUR.0, &Game::new(start), 0, Labels::Coordinates).unwrap();
    assert!(
        answer
            .plan
            .unwrap()
            .why
            .starts_with("White has closed a mill, and takes Black’s stone on ")
    );
}

#[test]
fn a_verdict_says_whose_stone_goes() {
    let base = &FOUR.0;
    let mut kinds = BTreeSet::new();
    for position in crate::common::samples(base, 600) {
        let found = base.probe(&position).unwrap();
        let Some(dtc) = found.dtc.filter(|dtc| dtc.0 > 0) else { continue };
        let line = base.line(&position, dtc.0.into()).unwrap();
        let taker = !Game::replay(position, &line).unwrap().position().turn();
        let words = verdict(&position, &found);
        assert!(words.contains(&format!("takes a {} stone", !taker)), "{position}: {words}");
        kinds.insert(taker as u8);
    }
    assert_eq!(kinds.len(), 2);
}

#[test]
fn an_overview_counts_one_players_mistakes_and_the_positions_that_recur() {
    let base = &FOUR.0;
    let mut game = careless_games(base, 20).max_by_key(|game| game.moves.len()).unwrap();
    game.tags = vec![("White".into(), "Zoë".into()), ("Black".into(), "Bo".into())];
    let review = Review::new(base, &game, Labels::Coordinates).unwrap();
    let report = |player| {
        let mut overview = Overview::new(player);
        (1..=3).for_each(|number| overview.add(number, &review));
        overview.report()
    };
    let (all, own) = (report(None).unwrap(), report(Some("ZOË")).unwrap());
    assert_eq!((all.games, all.mistakes), (3, 3 * review.mistakes.len() as u64));
    assert_eq!(own.mistakes, 3 * u64::from(review.summary.white.mistakes));
    assert_eq!(
        all.by_phase.values().sum::<u64>(),
        all.kinds().iter().map(|kind| kind.1).sum::<u64>()
    );
    assert!(!all.recurring.is_empty() && all.recurring.iter().all(|known| known.games == 3));
    assert!(report(Some("Al")).unwrap_err().to_string().contains("\"Bo\", \"Zoë\""));
}

#[test]
fn openings_are_each_class_once_and_their_moves_lead_there() {
    let (base, start) = (&FOUR.0, Position::start(FOUR.0.rules()).unwrap());
    let mut all = HashSet::from([start]);
    for (plies, classes) in [(0, 1), (1, 4), (2, 46), (3, 428)] {
        let found = Vec::from_iter(
            openings::list(base, &Game::new(start), plies, Labels::Coordinates).unwrap(),
        );
        let expected = HashSet::<u64>::from_iter(all.iter().map(|at| at.canonical().0.key()));
        assert_eq!((found.len(), expected.len()), (classes, classes));
        for opening in found {
            let game = Game::replay(start, &read_moves(&opening.moves.join(" "), &start).unwrap())
                .unwrap();
            assert_eq!((*game.position(), game.moves().len()), (opening.position, plies));
            assert_eq!(opening.evaluation.value, base.value(&opening.position).unwrap());
        }
        all = all.iter().flat_map(|at| at.moves().map(|ply| at.play_unchecked(ply))).collect();
    }
}

#[test]
fn a_threat_that_anybody_sees_is_no_trap() {
    let (mut plain, mut hidden) = (0, 0);
    for position in crate::common::samples(&FOUR.0, 150) {
        for ranked in FOUR.0.rank_moves(&position).unwrap() {
            let Some(trap) = ranked.trap else { continue };
            let after = position.play_unchecked(ranked.ply);
            let replies = after.moves().map(|reply| after.play_unchecked(reply));
            let losing =
                Vec::from_iter(replies.filter(|at| FOUR.0.value(at).unwrap() == Value::Win));
            assert_eq!(trap > 0.0, losing.iter().any(|at| !at.can_force(2)), "{after}");
            plain += usize::from(trap == 0.0 && !losing.is_empty());
            hidden += usize::from(trap > 0.0);
        }
    }
    assert!(plain > 0 && hidden > 0);
}
