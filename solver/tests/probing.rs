//! Answers from a database.

use crate::common::{rules, samples, solved};
use merels::{Error, Metric, Point, Points, Position, Tablebase, Value};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use tempfile::TempDir;

static FOUR: LazyLock<TempDir> = LazyLock::new(|| solved(rules("stones=4"), |_| {}));

/// One of the 16 symmetries, worked out on the coordinates.
fn image(stones: Points, symmetry: u8) -> Points {
    let moved = stones.iter().map(|point| {
        let name = point.name().as_bytes();
        let (mut x, mut y) = (name[0] as i8 - b'd' as i8, name[1] as i8 - b'4' as i8);
        let ring = x.abs().max(y.abs());
        let scale = if symmetry & 8 == 0 { ring } else { 4 - ring };
        (x, y) = (x.signum() * scale, y.signum() * scale);
        (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
        (x, y) = (if symmetry & 2 == 0 { x } else { -x }, if symmetry & 1 == 0 { y } else { -y });
        Point::from_name(&format!("{}{}", (x + b'd' as i8) as u8 as char, y + 4)).unwrap()
    });
    moved.collect()
}

#[test]
fn symmetric_positions_have_equal_values_from_any_thread() {
    let base = Tablebase::open(FOUR.path()).unwrap();
    let samples = samples(&base, 4000);
    let check = |samples: &[Position]| {
        for (original, symmetry) in
            samples.iter().flat_map(|original| (0..16).map(move |symmetry| (original, symmetry)))
        {
            let mut setup = original.setup();
            (setup.white, setup.black) =
                (image(setup.white, symmetry), image(setup.black, symmetry));
            let turned = Position::new(base.rules(), setup).unwrap();
            assert_eq!(base.probe(&turned).unwrap(), base.probe(original).unwrap(), "{turned}");
        }
    };
    std::thread::scope(|scope| {
        samples.chunks(1000).for_each(|samples| drop(scope.spawn(|| check(samples))))
    });
}

#[test]
fn best_moves_end_a_won_game() {
    let without_dtm = solved(rules("stones=4"), |options| options.kind = Metric::Dtc.into());
    for directory in [FOUR.path(), without_dtm.path()] {
        let base = Tablebase::open(directory).unwrap();
        let won = samples(&base, 600)
            .into_iter()
            .filter(|start| base.value(start).unwrap() == Value::Win);
        let lengths = won.map(|start| {
            let line = base.line(&start, 500).unwrap();
            let end = line.iter().fold(start, |position, &ply| position.play(ply).unwrap());
            assert_eq!((end.outcome(), end.turn()), (Some(Value::Loss), !start.turn()), "{start}");
            assert!(
                base.probe(&start).unwrap().dtm.is_none_or(|dtm| usize::from(dtm.0) == line.len())
            );
            line.len()
        });
        assert!(lengths.max() > Some(10));
    }
}

#[test]
fn a_compact_database_gives_the_same_answers_and_digests() {
    let directory =
        solved(rules("stones=4"), |options| options.kind = merels::DatabaseKind::Compact);
    let [compact, whole] =
        [directory.path(), FOUR.path()].map(|directory| Tablebase::open(directory).unwrap());
    for position in samples(&whole, 5000) {
        assert_eq!(
            compact.value(&position).unwrap(),
            whole.value(&position).unwrap(),
            "{position}"
        );
    }
    assert_eq!(compact.stats().digests, whole.stats().digests[..1]);
    assert!(compact.line(&Position::start(compact.rules()).unwrap(), 8).unwrap().is_empty());
}

#[test]
fn damage_gives_an_error_that_names_the_file_and_never_a_wrong_value() {
    let directory = solved(rules("stones=3"), |_| {});
    let whole = Tablebase::open(directory.path()).unwrap();
    let samples = samples(&whole, 1500);
    let truth: Vec<_> = samples.iter().map(|position| whole.probe(position).unwrap()).collect();
    drop(whole);
    let (mut random, mut errors) = (ChaCha8Rng::seed_from_u64(7), 0);
    for name in ["3-3-0-0.wdl", "3-3-0-0.dtc", "2-3-1-0.dtm", "manifest.json"].repeat(10) {
        let path = directory.path().join(name);
        let original = fs::read(&path).unwrap();
        let (mut bytes, at) = (original.clone(), random.random_range(0..original.len() - 1));
        if random.random_ratio(1, 4) {
            bytes.truncate(at)
        } else {
            bytes[at] ^= 1 << random.random_range(0..8)
        }
        fs::write(&path, bytes).unwrap();
        let read = Tablebase::open(directory.path()).and_then(|base| {
            samples.iter().zip(&truth).try_for_each(|(position, truth)| {
                base.probe(position).map(|found| assert_eq!(found, *truth))
            })
        });
        if let Err(error) = read {
            assert!(matches!(&error, Error::Damaged { file, .. } if *file == path), "{error}");
            errors += 1;
        }
        fs::write(&path, original).unwrap();
    }
    assert!(errors >= 20, "{errors}");
}

#[test]
fn a_missing_table_names_the_solve_that_adds_it() {
    let directory = solved(rules("no-flying"), |options| {
        (options.kind, options.up_to) = (Metric::Wdl.into(), Some((3, 3)))
    });
    let base = Tablebase::open(directory.path()).unwrap();
    let beyond =
        merels::notation::read_position("W...W...B.B....W....B..B w 0 0", base.rules()).unwrap();
    let Err(Error::NotSolved { remedy, .. }) = base.probe(&beyond) else { panic!("it is solved") };
    assert_eq!(
        (remedy.rules, remedy.kind, remedy.up_to),
        (base.rules(), Metric::Wdl.into(), Some((4, 3)))
    );
    assert!(matches!(
        base.value(&Position::start(rules("standard")).unwrap()),
        Err(Error::Input(_))
    ));
}

/// The fixtures are never made again: each stands for the databases that its version's releases wrote.
#[test]
fn databases_of_every_format_open_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let fresh = solved(rules("stones=3"), |_| {});
    let fresh = Tablebase::open(fresh.path()).unwrap();
    let mut unranked = merels::OpenOptions::default();
    unranked.draw_ranks = false;
    let [first, compact, second, third] = ["format-1", "format-1-compact", "format-2", "format-3"]
        .map(|name| Tablebase::open_with(fixtures.join(name), &unranked).unwrap());
    let ranked = ["format-2", "format-3"].map(|name| Tablebase::open(fixtures.join(name)).unwrap());
    let whole = [first, second, third];
    whole.iter().for_each(|base| assert_eq!(base.stats().digests, fresh.stats().digests));
    for position in samples(&fresh, 20_000) {
        let truth = fresh.probe(&position).unwrap();
        // Three stones have one ending, and it is even.
        let rank = (truth.value == merels::Value::Draw).then_some(merels::DrawRank(0));
        for base in &ranked {
            assert_eq!(base.probe(&position).unwrap().draw_rank, rank, "{position}");
        }
        assert_eq!(
            (
                whole.each_ref().map(|base| base.probe(&position).unwrap()),
                compact.value(&position).unwrap()
            ),
            ([truth; 3], truth.value),
            "{position}"
        );
    }
}

#[test]
fn the_first_database_of_a_small_board_opens_whole() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-3-small");
    let fresh = solved(rules("three"), |_| {});
    let [stored, fresh] = [&fixture, fresh.path()].map(|path| Tablebase::open(path).unwrap());
    assert_eq!(stored.stats().digests, fresh.stats().digests);
    let mut waiting = vec![Position::start(stored.rules()).unwrap()];
    let mut seen = std::collections::HashSet::new();
    while let Some(position) = waiting.pop() {
        if seen.insert(position) {
            assert_eq!(stored.probe(&position).unwrap(), fresh.probe(&position).unwrap());
            waiting.extend(position.moves().map(|ply| position.play_unchecked(ply)));
        }
    }
}

/// With no cache nearly every value is read by itself, and in a large batch from its whole block.
#[test]
fn a_value_read_alone_is_that_of_its_decoded_block() {
    let mut uncached = merels::OpenOptions::default();
    uncached.cache_bytes = 0;
    let alone = Tablebase::open_with(FOUR.path().to_owned(), &uncached).unwrap();
    let cached = Tablebase::open(FOUR.path()).unwrap();
    let positions = samples(&cached, 20_000);
    let twice = [&positions[..], &positions].concat();
    let found = cached.batch(&twice, |position| cached.probe(position)).unwrap();
    for (position, found) in positions.iter().zip(&found[positions.len()..]) {
        assert_eq!(alone.probe(position).unwrap(), *found, "{position}");
    }
}

#[test]
fn moves_of_equal_worth_go_by_name() {
    let directory = solved(rules("lasker stones=4 per-mill"), |_| {});
    let base = Tablebase::open(directory.path()).unwrap();
    for position in samples(&base, 300) {
        for pair in base.moves(&position).unwrap().windows(2) {
            let by_name = pair[0].ply.to_string() < pair[1].ply.to_string();
            assert!(by_name || pair[0].evaluation != pair[1].evaluation, "{position}");
        }
    }
}

#[test]
fn a_step_is_worth_its_best_removal() {
    let base = Tablebase::open(FOUR.path()).unwrap();
    for position in samples(&base, 300) {
        let steps = base.steps(&position).unwrap();
        assert_eq!(steps.len(), position.steps().len());
        for (step, worth) in steps {
            let after = position.step(step).unwrap();
            let value = base.value(&after).unwrap();
            assert_eq!(worth.value, if after.owed() > 0 { value } else { -value }, "{position}");
        }
    }
}

#[test]
fn a_lost_placement_is_defended_as_stubbornly_as_can_be_shown() {
    let directory = solved(rules("stones=4"), |options| options.kind = Metric::Dtc.into());
    let base = Tablebase::open(directory.path()).unwrap();
    let defence = |position: &Position, ply| {
        let replies = base.moves(&position.play(ply).unwrap()).unwrap().into_iter();
        let wins: Vec<_> = replies.filter(|reply| reply.evaluation.value == Value::Win).collect();
        (wins.iter().any(|reply| !reply.ply.removed().is_empty()), wins.len())
    };
    let mut unalphabetical = 0;
    for position in samples(&base, 3000) {
        let (counts, is_lost) =
            (position.subspace(), base.value(&position).unwrap() == Value::Loss);
        if is_lost && counts.mover_hand + counts.other_hand > 2 {
            let first = base.line(&position, 1).unwrap()[0];
            let stubbornest = position.moves().map(|ply| defence(&position, ply)).min();
            assert_eq!(Some(defence(&position, first)), stubbornest, "{position}");
            unalphabetical += usize::from(first != base.moves(&position).unwrap()[0].ply);
        }
    }
    assert!(unalphabetical > 0);
}
