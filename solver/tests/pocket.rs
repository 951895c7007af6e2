//! Pocket databases, against the full tables of the same games.

use crate::common::{files_of, rules, samples, solved};
use merels::play::{DrawRules, Game, Player};
use merels::sample::{Order, Sampler, Selection};
use merels::verify::{UncheckableChoice, VerifyOptions, verify};
use merels::{
    Error, Metric, Position, Rules, SolveError, SolveOptions, Tablebase, UnsupportedOptions, Value,
};
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tempfile::TempDir;

fn options(rules: Rules) -> SolveOptions {
    let mut options = SolveOptions::new(rules);
    options.kind = merels::DatabaseKind::Pocket { from: None };
    options
}

/// A pocket database, and the default one that it is made from.
fn both(words: &str) -> ([Tablebase; 2], [TempDir; 2]) {
    let directories = [true, false].map(|pocket| {
        solved(rules(words), |options| {
            options.kind = if pocket {
                merels::DatabaseKind::Pocket { from: None }
            } else {
                merels::DatabaseKind::Dtc
            }
        })
    });
    (directories.each_ref().map(|directory| Tablebase::open(directory).unwrap()), directories)
}

fn every_position(full: &Tablebase) -> Vec<Position> {
    let all = Sampler::new(full, &Order::new(Selection::All)).unwrap();
    all.map(|sample| sample.unwrap().position).collect()
}

/// Seeded won and lost positions that take some plies to convert, with the longest of each ending.
fn decided_endings(full: &Tablebase, count: u64) -> Vec<Position> {
    let mut order = Order::new(Selection::Uniform { count, seed: 1 });
    order.dtc = Some("2..".parse().unwrap());
    let drawn = Sampler::new(full, &order).unwrap().map(|sample| sample.unwrap().position);
    let endings = full.stats().subspaces.into_iter().filter_map(|stats| stats.dtc);
    let longest = endings.flat_map(|dtc| [dtc.longest_win, dtc.longest_loss]).flatten();
    drawn.chain(longest.map(|longest| longest.position)).collect()
}

/// Every move that the player or a line may choose keeps the value. The winner's lowers the number
/// of moves that it needs, by the full tables, and so it wins whatever the defence does.
fn assert_plays_well([pocket, full]: &[Tablebase; 2], position: &Position) {
    let (truth, mut game) = (full.probe(position).unwrap(), Game::new(*position));
    game.set_draw_rules(DrawRules::NONE);
    let mut chosen = Player::best_moves(pocket, &game).unwrap();
    assert_eq!(chosen.is_empty(), position.outcome().is_some(), "{position}");
    chosen.extend(pocket.line(position, 1).unwrap());
    for ranked in full.moves(position).unwrap().iter().filter(|move_| chosen.contains(&move_.ply)) {
        let winners_moves = |dtc: Option<merels::Distance>| match truth.value {
            Value::Win => dtc.map(|dtc| dtc.0 / 2),
            _ => dtc.map(|dtc| dtc.0.div_ceil(2)),
        };
        assert_eq!(
            (ranked.evaluation.value, winners_moves(ranked.evaluation.dtc)),
            (truth.value, winners_moves(truth.dtc)),
            "{} in {position}",
            ranked.ply
        );
    }
}

#[test]
fn every_position_of_a_small_game_is_exact_and_played_well() {
    let (bases, _directories) = both("stones=3 no-flying");
    let positions = every_position(&bases[1]);
    assert!(positions.len() > 200_000);
    assert_eq!(bases[0].values(&positions).unwrap(), bases[1].values(&positions).unwrap());
    let check = |position: &Position| {
        assert_plays_well(&bases, position);
        Ok(())
    };
    bases[0].batch(&positions, check).unwrap();
}

#[test]
fn other_rules_are_exact_and_played_well() {
    for words in ["stones=4", "stones=3-5 per-mill protected"] {
        let (bases, _directories) = both(words);
        let positions = samples(&bases[1], 1500);
        assert_eq!(bases[0].values(&positions).unwrap(), bases[1].values(&positions).unwrap());
        positions[..60].iter().for_each(|position| assert_plays_well(&bases, position));
        let [pocket, full] = bases.each_ref().map(Tablebase::stats);
        assert_eq!(pocket.digests, full.digests);
        assert!(pocket.pocket && pocket.bytes < full.bytes / 4);
        for longest in full.subspaces.iter().filter_map(|stats| stats.dtc.as_ref()?.longest_win) {
            let line = bases[0].line(&longest.position, 400).unwrap();
            let ending = Game::replay(longest.position, &line).unwrap().ending().unwrap();
            assert_eq!(ending.winner(), Some(longest.position.turn()), "{}", longest.position);
        }
    }
}

/// The same board with each count of plies on its clock, up to the limit.
fn at_every_clock(position: &Position) -> impl Iterator<Item = Position> + use<> {
    let (rules, mut setup) = (position.rules(), position.setup());
    let most = if position.subspace().is_movement() { rules.no_capture_limit.unwrap() } else { 1 };
    (0..=most).map(move |clock| {
        setup.clock = clock;
        Position::new(rules, setup).unwrap()
    })
}

#[test]
fn under_a_limit_every_position_of_a_small_game_is_exact_at_every_clock() {
    // A band of the flying game has 4 plies, and its longest wins take 25.
    for words in ["stones=3 limit=5", "stones=3 no-flying limit=4"] {
        let (bases, _directories) = both(words);
        let boards = every_position(&bases[1]).into_iter();
        let (endings, openings): (Vec<_>, Vec<_>) =
            boards.partition(|at| at.subspace().is_movement());
        let mut positions = Vec::from_iter(endings.iter().flat_map(at_every_clock));
        positions.extend(openings.iter().step_by(50));
        let values = bases[1].values(&positions).unwrap();
        assert!(bases[0].values(&positions).unwrap() == values, "{words}");
        positions.iter().step_by(9973).for_each(|position| assert_plays_well(&bases, position));
    }
}

#[test]
fn under_a_limit_endings_with_removals_and_blocks_are_exact_and_played_well() {
    for words in ["stones=3-4 no-flying limit=17", "stones=4-3 limit=6"] {
        let (bases, directories) = both(words);
        let mut boards = decided_endings(&bases[1], 60);
        boards.extend(samples(&bases[1], 60));
        let positions = Vec::from_iter(boards.iter().flat_map(at_every_clock));
        assert!(bases[0].values(&positions).unwrap() == bases[1].values(&positions).unwrap());
        positions.iter().step_by(23).for_each(|position| assert_plays_well(&bases, position));
        let report = verify(&directories[0], &VerifyOptions::default(), |_, _| {}).unwrap();
        assert!(report.findings.is_empty(), "{words}");
    }
}

#[test]
fn always_playing_the_first_move_wins_every_won_game() {
    for words in ["stones=3-4 no-flying", "stones=3 limit=9"] {
        let ([pocket, full], _directories) = both(words);
        for start in decided_endings(&full, 20) {
            let truth = full.probe(&start).unwrap();
            let winner = if truth.value == Value::Win { start.turn() } else { !start.turn() };
            let mut game = Game::new(start);
            while game.ending().is_none() {
                let position = *game.position();
                let first = if position.turn() == winner { &pocket } else { &full };
                let ply = first.moves(&position).unwrap()[0].ply;
                assert_eq!(first.steps(&position).unwrap()[0].0, position.orders(ply)[0][0]);
                game.play(ply).unwrap();
            }
            assert_eq!(game.ending().unwrap().winner(), Some(winner), "{start}");
        }
    }
}

#[test]
fn a_limit_that_the_caller_sets_is_met_to_the_ply() {
    let ([pocket, full], _directories) = both("stones=3-4 no-flying");
    for start in decided_endings(&full, 40) {
        let truth = full.probe(&start).unwrap();
        let Some(dtc) = truth.dtc.map(|dtc| dtc.0).filter(|&dtc| dtc > 1) else { continue };
        for (limit, value) in [(dtc, truth.value), (dtc - 1, Value::Draw)] {
            let (mut game, mut draws) = (Game::new(start), DrawRules::NONE);
            draws.no_capture_limit = Some(limit);
            game.set_draw_rules(draws);
            assert_eq!(Player::value(&pocket, &game).unwrap(), value, "{start} within {limit}");
        }
    }
}

#[test]
fn the_fixture_answers_as_a_fresh_solve() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2-pocket");
    let directory = solved(rules("stones=3"), |options| options.kind = Metric::Dtc.into());
    let bases = [&fixture, directory.path()].map(|path| Tablebase::open(path).unwrap());
    let positions = every_position(&bases[1]);
    let endings =
        Vec::from_iter(positions.iter().copied().filter(|at| at.subspace().is_movement()));
    assert_eq!(bases[0].values(&endings).unwrap(), bases[1].values(&endings).unwrap());
    positions.iter().step_by(2000).for_each(|position| assert_plays_well(&bases, position));
    let found = bases[0].probe(&positions[0]).unwrap();
    assert_eq!((found.dtc, found.dtm), (None, None));
    let Err(Error::NotSolved { is_apart, remedy, .. }) =
        bases[0].require(&positions[0], Metric::Dtc)
    else {
        panic!("it has no distances")
    };
    assert!(is_apart && !remedy.kind.is_pocket());
}

#[test]
fn stops_damage_threads_and_vector_paths_leave_no_trace() {
    let mut options = options(rules("stones=4"));
    let whole = solved(options.rules, |own| *own = options.clone());
    let directory = TempDir::new().unwrap();
    (options.threads, options.simd) = (Some(1), Some("portable".to_owned()));
    let stopped = merels::solve(&directory, &options, |now| {
        let is_due = now.pocketing && now.subspace.other == 4;
        if is_due { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert!(matches!(stopped, Err(SolveError::Stopped)));
    let (part, start) =
        (Tablebase::open(&directory).unwrap(), Position::start(options.rules).unwrap());
    let Err(Error::NotSolved { remedy, .. }) = part.value(&start) else {
        panic!("it is not whole")
    };
    assert!(remedy.kind.is_pocket() && remedy.up_to.is_none(), "{remedy:?}");
    drop(part);
    assert!(
        merels::solve(&directory, &options, |_| std::ops::ControlFlow::Continue(())).unwrap().kept
            > 0
    );
    assert!(files_of(directory.path()) == files_of(whole.path()));

    let table = directory.path().join("4-3-0-0.pocket");
    let mut bytes = fs::read(&table).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(&table, bytes).unwrap();
    let mut check = VerifyOptions::default();
    check.samples = Some(5);
    let report = verify(&directory, &check, |_, _| {}).unwrap();
    assert_eq!(Vec::from_iter(report.findings.iter().map(|finding| &finding.file)), [&table]);
    assert_eq!(
        merels::solve(&directory, &options, |_| std::ops::ControlFlow::Continue(()))
            .unwrap()
            .repaired,
        ["4-3-0-0.pocket"]
    );
    assert!(files_of(directory.path()) == files_of(whole.path()));

    let report = verify(&directory, &check, |_, _| {}).unwrap();
    assert!(report.findings.is_empty() && report.unchecked[0].contains("not sampled"));
    check.full = true;
    let refusal = verify(&directory, &check, |_, _| {});
    assert!(matches!(refusal, Err(UncheckableChoice::FullOfPocket)));
}

#[test]
fn what_it_cannot_serve_is_refused_before_any_work() {
    let place = TempDir::new().unwrap();
    let refusal = |directory: &Path, options: &SolveOptions| {
        merels::solve(directory, options, |_| panic!("it began")).unwrap_err()
    };
    let fresh = place.path().join("fresh");
    for words in ["lasker", "morabaraba", "stones=10"] {
        let error = refusal(&fresh, &options(rules(words)));
        assert!(matches!(error, SolveError::Options(UnsupportedOptions::PocketRules)), "{words}");
    }
    assert!(!fresh.exists());

    let (_, [pocket, full]) = both("stones=3");
    let plain = SolveOptions::new(rules("stones=3"));
    assert!(matches!(refusal(pocket.path(), &plain), SolveError::Pocket(_)));
    assert!(matches!(refusal(full.path(), &options(plain.rules)), SolveError::NotPocket(_)));
}

#[test]
fn a_cancelled_search_leaves_nothing_wrong() {
    let ([pocket, full], _directories) = both("stones=3");
    let (flag, start) = (Arc::new(AtomicBool::new(true)), Position::start(full.rules()).unwrap());
    let view = pocket.cancellable(flag.clone());
    assert!(matches!(view.line(&start, 8), Err(Error::Cancelled)));
    flag.store(false, Ordering::Relaxed);
    assert_eq!(view.value(&start).unwrap(), full.value(&start).unwrap());
}
