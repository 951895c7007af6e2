//! Counts up to symmetry, differences between databases, and samples for training.

use crate::common::{rules, solved};
use crate::playing::{FOUR, opened};
use merels::diff::{self, Change};
use merels::sample::{Order, Owing, Sample, Sampler, Selection, Split};
use merels::{DatabaseKind, Metric, Position, Side, Subspace, Tablebase, Value};
use std::collections::{BTreeMap, HashSet};

fn sampled(base: &Tablebase, selection: Selection, change: impl FnOnce(&mut Order)) -> Vec<Sample> {
    let mut order = Order::new(selection);
    change(&mut order);
    Sampler::new(base, &order).unwrap().map(Result::unwrap).collect()
}

fn classes(base: &Tablebase, subspace: Subspace) -> Vec<Sample> {
    sampled(base, Selection::All, |order| order.subspaces = vec![subspace])
}

#[test]
fn class_counts_are_those_of_a_listing() {
    let (six, achi) = (opened("five", Metric::Wdl), opened("achi", Metric::Wdl));
    for base in [&FOUR.0, &six.0, &achi.0] {
        let stats = base.class_stats(&[], |_| {}).unwrap();
        for found in
            stats.subspaces.iter().filter(|found| found.subspace.mover + found.subspace.other <= 6)
        {
            let listed = classes(base, found.subspace);
            let count =
                |value| listed.iter().filter(|one| one.evaluation.value == value).count() as u64;
            let counts = [Value::Win, Value::Draw, Value::Loss].map(count);
            assert_eq!([found.wins, found.draws, found.losses], counts, "{}", found.subspace);
        }
    }
}

#[test]
fn four_stones_have_gassers_endings() {
    let proof = merels::prove::prove(&FOUR.0, |_| {}).unwrap();
    assert_eq!(proof.figures.len(), 2 + 3 * 3);
    assert!(proof.figures.iter().all(|figure| figure.computed.as_ref() == Some(&figure.published)));
}

#[test]
fn a_diff_counts_the_classes_whose_values_differ() {
    let pocket =
        solved(rules("stones=3"), |options| options.kind = DatabaseKind::Pocket { from: None });
    let pocket = Tablebase::open(pocket.path()).unwrap();
    let (sliding, five, flying) = (
        opened("stones=3 no-flying", Metric::Wdl),
        opened("five", Metric::Wdl),
        opened("five fly-at=3", Metric::Wdl),
    );
    for (a, b, stones) in
        [(&FOUR.0, &sliding.0, 3), (&pocket, &sliding.0, 3), (&five.0, &flying.0, 4)]
    {
        let (subspace, mut changes) = (Subspace::new(stones, stones, 0, 0), BTreeMap::new());
        let in_b = |at: &Position| b.value(&Position::new(b.rules(), at.setup()).unwrap()).unwrap();
        let listed = classes(a, subspace);
        for one in listed.iter().filter(|one| one.evaluation.value != in_b(&one.position)) {
            *changes.entry(Change(one.evaluation.value, in_b(&one.position))).or_default() += 1;
        }
        let found = diff::databases(a, b, &[subspace], |_, _| {}).unwrap();
        assert_eq!((found.total.compared, &found.total.changes), (listed.len() as u64, &changes));
        assert!(!changes.is_empty() && found.examples.len() >= changes.len());
        for example in found.examples {
            assert_eq!(
                (a.value(&example.position).unwrap(), in_b(&example.position)),
                (example.a, example.b)
            );
        }
    }
    assert_eq!(diff::databases(&FOUR.0, &pocket, &[], |_, _| {}).unwrap().total.different, 0);
    assert!(diff::databases(&FOUR.0, &five.0, &[], |_, _| {}).is_err());
    let [three, achi] = ["three", "achi"].map(|name| opened(name, Metric::Wdl));
    assert!(diff::databases(&three.0, &achi.0, &[], |_, _| {}).is_err());
}

#[test]
fn the_two_splits_share_no_position_in_any_image_or_colour() {
    let keys = |split, seed| {
        let selections =
            [Selection::FromGames { count: 3000, seed }, Selection::Uniform { count: 3000, seed }];
        let samples = selections.map(|selection| {
            sampled(&FOUR.0, selection, |order| {
                (order.split, order.owing) = (Some(split), Owing::InGames)
            })
        });
        let twin = |one: &Sample| one.position.seen_as(Side::White).unwrap().canonical().0;
        HashSet::<Position>::from_iter(samples.iter().flatten().map(twin))
    };
    assert!(keys(Split::Train, 1).is_disjoint(&keys(Split::Test, 2)));
    let all = classes(&FOUR.0, Subspace::new(3, 3, 0, 0));
    let tests = all.iter().filter(|one| Split::of(&one.position) == Split::Test).count();
    // A position must never change sides, so this count is part of the interface.
    assert_eq!((all.len(), tests), (169_626, 16_926));
}

#[test]
fn critical_positions_and_zugzwangs_are_all_that_fit_their_definitions() {
    let (base, _directory) = opened("five", Metric::Wdl);
    let subspace = Subspace::new(4, 4, 0, 0);
    let listed = |change: fn(&mut Order)| {
        sampled(&base, Selection::All, |order| {
            order.subspaces = vec![subspace];
            change(order);
        })
    };
    let such_that =
        |fits: &dyn Fn(&Sample) -> bool| Vec::from_iter(listed(|_| {}).into_iter().filter(fits));
    let errs = |one: &Sample| {
        base.moves(&one.position)
            .unwrap()
            .iter()
            .any(|ply| ply.evaluation.value < one.evaluation.value)
    };
    assert_eq!(listed(|order| order.critical = true), such_that(&errs));
    let would_pass = |one: &Sample| {
        let mut setup = one.position.setup();
        setup.turn = !setup.turn;
        -base.value(&Position::new(base.rules(), setup).unwrap()).unwrap() > one.evaluation.value
    };
    assert_eq!(listed(|order| order.zugzwang = true), such_that(&would_pass));
    let drawn =
        sampled(&base, Selection::Uniform { count: 50, seed: 1 }, |order| order.zugzwang = true);
    assert!(drawn.iter().all(would_pass));

    let owing = listed(|order| order.owing = Owing::Only);
    assert!(
        owing.iter().all(|one| one.position.owed() == 1 && one.position.subspace() == subspace)
    );
    assert_eq!(
        owing.len(),
        such_that(&|one| !one.position.board().in_mills(one.position.mover()).is_empty()).len()
    );
}

#[test]
fn positions_that_owe_a_removal_come_only_when_asked_for() {
    for selection in
        [Selection::FromGames { count: 500, seed: 1 }, Selection::Uniform { count: 500, seed: 1 }]
    {
        let owing = |owing, value| {
            let samples =
                sampled(&FOUR.0, selection, |order| (order.owing, order.value) = (owing, value));
            for Sample { position, evaluation, .. } in &samples {
                assert_eq!(FOUR.0.probe(position).unwrap(), *evaluation);
                assert!(value.is_none_or(|value| value == evaluation.value));
            }
            samples.iter().filter(|one| one.position.owed() > 0).count()
        };
        assert_eq!((owing(Owing::Never, None), owing(Owing::Only, Some(Value::Draw))), (0, 500));
        let is_of_games = matches!(selection, Selection::FromGames { .. });
        assert_eq!((1..500).contains(&owing(Owing::InGames, None)), is_of_games);
    }
}
