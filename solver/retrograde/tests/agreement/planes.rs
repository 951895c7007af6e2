//! The planes against the plain solver, `merels-plain`, which takes any rules that the move generator does.

use crate::common;
use merels_game::{Metric, Points, Position, Rules, Subspace};
use merels_plain::Solution;
use merels_retrograde::SolveOptions;
use merels_tables::index::Numbering;
use merels_tables::{OpenOptions, Tablebase};
use rayon::prelude::*;
use std::ops::ControlFlow;

/// Compares every position of a game, or of its endings up to some stones, and gives their number.
pub fn compare(words: &str, up_to: Option<(u8, u8)>) -> usize {
    let rules = common::rules(words);
    let metric = if rules.has_limit() || rules.bans_returns() { Metric::Dtc } else { Metric::Dtm };
    let (directory, mut options) = (tempfile::tempdir().unwrap(), SolveOptions::new(rules));
    (options.kind, options.up_to) = (metric.into(), up_to);
    merels_retrograde::solve(&directory, &options, |_| ControlFlow::Continue(())).unwrap();
    // The plain solver's order is scattered over the tables.
    let mut roomy = OpenOptions::default();
    roomy.cache_bytes = 4 << 30;
    let base = Tablebase::open_with(directory.path().to_owned(), &roomy).unwrap();
    let mut plain = Solution::new(rules, metric);
    let solved = base.stats().subspaces.into_iter().map(|stats| stats.subspace);
    let compared = solved.map(|subspace| {
        plain.solve(subspace);
        compare_subspace(rules, subspace, &base, &plain)
    });
    compared.sum()
}

fn compare_subspace(rules: Rules, subspace: Subspace, base: &Tablebase, plain: &Solution) -> usize {
    let numbering = Numbering::of(rules.board(), subspace);
    let blank = Position::new_unchecked(rules, subspace, Points::NONE, Points::NONE);
    let agree = |position: &Position| {
        let (found, expected) = (base.probe(position).unwrap(), plain.scores(position));
        assert_eq!(found.value, expected.conversion.value(), "{position}");
        if subspace.has_dtc(&rules) {
            assert_eq!(found.dtc, expected.conversion.distance(), "{position}");
        }
        if base.metric_of(subspace).unwrap() == Metric::Dtm {
            assert_eq!(found.dtm, expected.mate.distance(), "{position}");
        }
    };
    (0..numbering.entries()).into_par_iter().for_each(|number| {
        let entry = numbering.entry(number);
        let position = blank.with_stones_unchecked(entry.mover, entry.other);
        agree(&position);
        // No table has a position with a ban, so some of those are compared too.
        let children = position.removals().map(|ply| position.play_unchecked(ply));
        if rules.bans_returns() && subspace.is_movement() && number % 64 == 0 {
            children.filter(Position::has_ban).for_each(|child| agree(&child));
        }
    });
    numbering.entries()
}
