//! Samples, held against the database's counts and against trying every board.

use crate::common::{rules, solved};
#[allow(dead_code, reason = "only the manifest is changed here")]
use crate::tamper;
use merels::sample::{Order, Sample, SampleError, Sampler, Selection};
use merels::{Damage, Error, Metric, OpenOptions, Position, Side, Symmetry, Tablebase, Value};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::OnceLock;

/// The game of four stones, with every metric.
fn four(threads: usize) -> Tablebase {
    static FILES: OnceLock<Vec<(String, Vec<u8>)>> = OnceLock::new();
    let files = FILES.get_or_init(|| {
        let directory = solved(rules("stones=4"), |_| {});
        let names = Tablebase::open(directory.path()).unwrap().files().into_iter();
        names.map(|name| (name.clone(), fs::read(directory.path().join(name)).unwrap())).collect()
    });
    let mut options = OpenOptions::default();
    options.threads = NonZeroUsize::new(threads);
    let mut memory = merels::Memory::default();
    files.iter().for_each(|(name, bytes)| memory.insert(name, bytes));
    Tablebase::open_with(memory, &options).unwrap()
}

/// An order from words such as `4-4 win dtc=5..9 only`.
fn order(selection: Selection, words: &str) -> Order {
    let mut order = Order::new(selection);
    for word in words.split_whitespace() {
        match word.split_once('=').unwrap_or((word, "")) {
            ("win", _) => order.value = Some(Value::Win),
            ("draw", _) => order.value = Some(Value::Draw),
            ("loss", _) => order.value = Some(Value::Loss),
            ("only", _) => order.only_move = true,
            ("dtc", range) => order.dtc = Some(range.parse().unwrap()),
            ("dtm", range) => order.dtm = Some(range.parse().unwrap()),
            _ => order.subspaces.push(word.parse().unwrap()),
        }
    }
    order
}

fn uniform(count: u64) -> Selection {
    Selection::Uniform { count, seed: 1993 }
}

fn from_games(count: u64) -> Selection {
    Selection::FromGames { count, seed: 1993 }
}

fn fill(base: &Tablebase, selection: Selection, words: &str) -> Result<Vec<Sample>, SampleError> {
    Sampler::new(base, &order(selection, words))?.collect()
}

fn positions(base: &Tablebase, selection: Selection, words: &str) -> Vec<Position> {
    fill(base, selection, words).expect(words).iter().map(|sample| sample.position).collect()
}

/// The definition, in terms of the other public calls.
fn fits(base: &Tablebase, order: &Order, position: &Position) -> bool {
    let found = base.probe(position).unwrap();
    let holding = || {
        base.moves(position).unwrap().iter().filter(|it| it.evaluation.value == found.value).count()
    };
    (order.subspaces.is_empty() || order.subspaces.contains(&position.subspace()))
        && order.value.is_none_or(|value| value == found.value)
        && [(order.dtc, found.dtc), (order.dtm, found.dtm)].iter().all(|(range, distance)| {
            range.is_none_or(|range| distance.is_some_and(|distance| range.contains(distance)))
        })
        && (!order.only_move || holding() == 1)
}

fn images(position: &Position) -> HashSet<Position> {
    Symmetry::all().map(|symmetry| position.transformed(symmetry)).collect()
}

/// Pearson's test, at five standard deviations. Kinds that are expected seldom count as one.
#[track_caller]
fn assert_in_proportion<K: Hash + Eq>(drawn: impl Iterator<Item = K>, boards: &HashMap<K, u64>) {
    let mut seen: HashMap<K, f64> = HashMap::new();
    drawn.for_each(|kind| *seen.entry(kind).or_default() += 1.0);
    assert!(seen.keys().all(|kind| boards.get(kind).is_some_and(|&boards| boards > 0)));
    let share = seen.values().sum::<f64>() / boards.values().sum::<u64>() as f64;
    let cells = boards.iter().map(|(kind, &n)| (*seen.get(kind).unwrap_or(&0.0), share * n as f64));
    let (mut cells, seldom): (Vec<_>, Vec<_>) = cells.partition(|&(_, due)| due >= 5.0);
    let rest = seldom.iter().fold((0.0, 0.0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
    cells.extend((rest.1 > 0.0).then_some(rest));
    let distance: f64 = cells.iter().map(|(seen, due)| (seen - due).powi(2) / due).sum();
    let freedom = cells.len() as f64 - 1.0;
    assert!(freedom >= 5.0, "too few draws to tell");
    assert!(distance < freedom + 5.0 * (2.0 * freedom).sqrt(), "{distance} for {freedom}");
}

#[test]
fn all_lists_each_class_that_trying_every_board_finds() {
    let base = four(2);
    let triples: Vec<u32> = (0..1 << 24).filter(|bits: &u32| bits.count_ones() == 3).collect();
    let boards = triples.iter().flat_map(|&one| triples.iter().map(move |&other| [one, other]));
    let classes: Vec<Position> = boards
        .filter_map(|board| Position::from_bitboards(base.rules(), board, [0, 0], Side::White).ok())
        .filter(|at| Symmetry::all().all(|turn| at.transformed(turn).key() >= at.key()))
        .collect();
    assert_eq!(classes.len(), 169_626);
    for words in ["3-3", "3-3 draw", "3-3 dtc=2..7", "3-3 win dtm=19.. only", "3-3 dtc=4 dtm=..9"] {
        let (order, listed) =
            (order(Selection::All, words), positions(&base, Selection::All, words));
        let due: HashSet<_> = classes.iter().filter(|at| fits(&base, &order, at)).collect();
        assert_eq!(listed.len(), due.len(), "{words}");
        assert!(listed.iter().collect::<HashSet<_>>() == due, "{words}");
    }
}

#[test]
fn draws_are_in_proportion_to_the_counts() {
    let base = four(2);
    let (mut by_value, mut by_dtm) = (HashMap::new(), HashMap::new());
    for stats in base.stats().subspaces {
        let values = [Value::Win, Value::Draw, Value::Loss].map(|value| (stats.subspace, value));
        by_value.extend(values.into_iter().zip([stats.wins, stats.draws, stats.losses]));
        let dtm = stats.dtm.unwrap();
        for (boards, plies) in
            [dtm.wins, dtm.losses].into_iter().flat_map(|n| n.into_iter().zip(0..))
        {
            *by_dtm.entry((stats.subspace, plies)).or_default() +=
                if plies >= 6 { boards } else { 0 };
        }
    }
    let drawn = fill(&base, uniform(100_000), "").unwrap();
    assert!(drawn.iter().all(|it| base.probe(&it.position).unwrap() == it.evaluation));
    let kinds = drawn.iter().map(|it| (it.position.subspace(), it.evaluation.value));
    assert_in_proportion(kinds, &by_value);
    let drawn = fill(&base, uniform(100_000), "dtm=6..").unwrap();
    let kinds = drawn.iter().map(|it| (it.position.subspace(), it.evaluation.dtm.unwrap().0));
    assert_in_proportion(kinds, &by_dtm);
}

#[test]
fn every_board_that_fits_is_as_likely_as_the_next() {
    let base = four(2);
    // Guessed; counted; counted and then turned away; and guessed beside a strict census.
    for words in
        ["0-1-4-3 1-1-3-3", "4-4 win", "4-4 4-3 dtc=7.. dtm=..9 only", "1-3-2-1 3-4-1-0 only"]
    {
        let classes = positions(&base, Selection::All, words);
        let boards: HashMap<_, _> = classes.iter().flat_map(images).map(|at| (at, 1)).collect();
        let drawn = positions(&base, uniform(6 * boards.len() as u64), words);
        assert_in_proportion(drawn.iter().copied(), &boards);
        // Large groups show a slight bias, between subspaces or against symmetric boards.
        let group = |at: &Position| (at.subspace(), images(at).len(), at.empty().bits() & 0x0101);
        let mut groups = HashMap::new();
        boards.keys().for_each(|at| *groups.entry(group(at)).or_default() += 1);
        assert_in_proportion(drawn.iter().map(group), &groups);
    }
}

#[test]
fn threads_change_nothing_and_a_greater_count_only_adds() {
    let (one, three) = (four(1), four(3));
    for words in ["", "4-4 win", "dtc=9..", "only"] {
        let many = positions(&three, uniform(5000), words);
        assert_eq!(many.len(), 5000);
        for count in [0, 1, 70, 3001] {
            assert_eq!(positions(&one, uniform(count), words), many[..count as usize], "{words}");
        }
        assert_ne!(positions(&one, Selection::Uniform { count: 9, seed: 1 }, words), many[..9]);
    }
    assert_eq!(
        positions(&one, from_games(900), ""),
        positions(&three, from_games(5000), "")[..900]
    );
    assert_eq!(
        positions(&one, Selection::All, "4-3 win"),
        positions(&three, Selection::All, "4-3 win")
    );
}

#[test]
fn the_side_to_move_is_that_of_a_game_that_white_began() {
    for (subspace, turn) in
        [("1-1-3-3", Side::White), ("1-2-3-2", Side::Black), ("3-4", Side::White)]
    {
        assert_eq!(positions(&four(1), uniform(1), subspace)[0].turn(), turn);
    }
}

#[test]
fn games_meet_every_phase_and_not_just_any_board() {
    let base = four(2);
    let met = positions(&base, from_games(1000), "");
    let placing = met.iter().filter(|at| !at.subspace().is_movement()).count();
    assert!((50..500).contains(&placing), "{placing}");
    assert!(met.iter().collect::<HashSet<_>>().len() > 950);
    // A mill would have taken a stone, and here none is gone.
    let in_mills = |at: &&Position| !base.rules().in_mills(at.stones(at.turn())).is_empty();
    let early = positions(&base, from_games(2000), "3-3-1-1").iter().filter(in_mills).count();
    assert_eq!(early, 0);
    assert!(positions(&base, uniform(2000), "3-3-1-1").iter().filter(in_mills).count() > 0);
}

#[test]
fn an_order_that_the_counts_rule_out_is_refused_before_any_table_is_read() {
    let base = four(1);
    for (words, why) in [
        ("4-4 win dtc=40..", "the longest dtc is 9"),
        ("0-0-4-4 win", "subspace 0-0-4-4 has no such board"),
        ("draw dtm=3", "a draw has no distance"),
        ("2-2-2-2 dtc=1", "no dtc while stones are in hand"),
        ("dtc=9.. dtm=..8", "no such board"),
        ("3-3 3-4 loss only", "no such board"),
        ("dtc=0 only", "no such board"),
    ] {
        for selection in [uniform(1), from_games(1), Selection::All] {
            let refused = Sampler::new(&base, &order(selection, words)).err();
            assert!(
                matches!(&refused, Some(SampleError::NothingFits(text)) if text.contains(why)),
                "{words}: {refused:?}"
            );
        }
    }
    assert!(matches!(fill(&base, uniform(1), "9-9"), Err(SampleError::Failed(Error::Input(_)))));
}

#[test]
fn a_search_that_can_find_nothing_ends() {
    let base = four(2);
    // Any of the three stones may be taken, and each wins.
    for words in ["0-0-4-4 only", "3-3 win dtc=1 only"] {
        for selection in [uniform(1), Selection::All] {
            assert!(matches!(fill(&base, selection, words), Err(SampleError::NothingFits(_))));
        }
    }
    assert!(matches!(fill(&base, from_games(1), "0-0-4-4 only"), Err(SampleError::NotMet(_))));
}

#[test]
fn the_caller_can_break_a_search_off() {
    let base = four(2);
    for selection in [uniform(1), from_games(1), Selection::All] {
        let mut sampler = Sampler::new(&base, &order(selection, "3-3 win dtc=1 only")).unwrap();
        let mut calls = 0;
        let broken = sampler.next_batch(|| {
            calls += 1;
            if calls < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert!(matches!(broken, Err(SampleError::Interrupted)));
        assert_eq!((calls, sampler.next().is_none()), (3, true));
    }
}

#[test]
fn other_databases_and_rules_give_what_fits() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let games = ["lasker stones=3", "morabaraba stones=3", "stones=3 limit=4"];
    let games =
        games.map(|words| solved(rules(words), |options| options.kind = Metric::Dtc.into()));
    let games = games.iter().map(|directory| (directory.path().to_owned(), "dtc=2..4"));
    let old = [("format-1", "dtm=2..4"), ("format-1-compact", "2-3-1-0 2-2-1-1 3-3 loss")];
    for (directory, rare) in games.chain(old.map(|(name, rare)| (fixtures.join(name), rare))) {
        let base = Tablebase::open(&directory).unwrap();
        for (selection, words) in
            [(uniform(3000), rare), (uniform(50), "only"), (from_games(50), "win")]
        {
            for Sample { position, evaluation, .. } in fill(&base, selection, words).unwrap() {
                assert!(fits(&base, &order(selection, words), &position), "{position}: {words}");
                assert_eq!(base.probe(&position).unwrap(), evaluation);
            }
        }
        let losses: u64 = base.stats().subspaces.iter().map(|stats| stats.losses).sum();
        let listed = positions(&base, Selection::All, "loss");
        assert_eq!(listed.iter().map(|at| images(at).len() as u64).sum::<u64>(), losses);
    }
}

#[test]
fn counts_that_the_tables_do_not_bear_out_are_damage() {
    // The first is rare enough for a census, and the second is guessed at.
    for (counts, words, draws) in
        [([2, 2, 1, 1], "2-2-1-1 draw", 1), ([1, 1, 2, 2], "1-1-2-2 draw", 552)]
    {
        let directory = solved(rules("stones=3"), |options| options.kind = Metric::Wdl.into());
        tamper::edit_record(directory.path(), counts, |record| {
            let boards = record["wins"].as_u64().unwrap() + record["draws"].as_u64().unwrap();
            (record["draws"], record["wins"]) = (draws.into(), (boards - draws).into());
        });
        let failed = fill(&Tablebase::open(directory.path()).unwrap(), uniform(5), words);
        assert!(matches!(
            failed,
            Err(SampleError::Failed(Error::Damaged { damage: Damage::Manifest, .. }))
        ));
    }
}
