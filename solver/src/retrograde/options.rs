//! What to solve, and how a solve reports.

use crate::{Error, Metric, Rules, Subspace};
use std::time::Duration;

/// What [`solve`](super::solve) does. Start from [`SolveOptions::new`] and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The rules. A directory holds one rule set.
    pub rules: Rules,
    /// What to store. A no-capture limit needs `dtc`, so there `wdl` stores it too.
    pub metric: Metric,
    /// Solve only the movement subspaces where one side has at most the first number of stones
    /// and the other at most the second.
    pub up_to: Option<(u8, u8)>,
    /// Leave out the tables that a short look-ahead recovers. It goes with [`Metric::Wdl`] only.
    pub compact: bool,
    /// Worker threads; by default one a core.
    pub threads: Option<usize>,
    /// The most memory to use, in bytes.
    pub memory: Option<u64>,
    /// Force a vector path: `avx512`, `avx2`, `neon` or `portable`. By default `MERELS_SIMD`
    /// decides, or else the processor.
    pub simd: Option<String>,
}

impl SolveOptions {
    /// The whole game with `dtc`.
    pub fn new(rules: Rules) -> SolveOptions {
        SolveOptions {
            rules,
            metric: Metric::Dtc,
            up_to: None,
            compact: false,
            threads: None,
            memory: None,
            simd: None,
        }
    }

    /// Refuses, by name, what is not supported.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.rules.check()?;
        let (lasker, limited) = (self.rules.mixes_phases(), self.rules.no_capture_limit.is_some());
        let problem = if self.threads.is_some_and(|threads| !(1..=1024).contains(&threads)) {
            "--threads must be from 1 to 1024"
        } else if self.up_to.is_some_and(|(a, b)| a.min(b) < 3) {
            "--up-to needs at least 3 stones for each side, as in --up-to 6-5"
        } else if self.metric == Metric::Dtm && limited {
            "--metric dtm is not supported with --no-capture-limit: under a limit the distance to \
             mate depends on the count of plies, so no one table holds it; use --metric dtc"
        } else if self.metric == Metric::Dtm && lasker {
            "--metric dtm is not supported with --variant lasker, whose distances pass what can be \
             stored; use --metric dtc"
        } else if self.compact && self.metric != Metric::Wdl {
            "--compact holds values only; add --metric wdl"
        } else if self.compact && limited {
            "--compact is not supported with --no-capture-limit, where values depend on distances; \
             leave one of them out"
        } else if self.compact && lasker {
            "--compact is not supported with --variant lasker; leave one of them out"
        } else {
            return Ok(());
        };
        Err(Error::Input(problem.to_owned()))
    }
}

/// How far a solve has come. It is reported before each subspace, and at the end.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The subspace that is next.
    pub subspace: Subspace,
    /// The metric that it is being solved for.
    pub metric: Metric,
    /// Work done, in units that take about equal time.
    pub done: u64,
    /// All the work, in the same units.
    pub total: u64,
}

/// What a solve did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveReport {
    /// Tables that it wrote.
    pub written: usize,
    /// Tables that were there already, and whole.
    pub kept: usize,
    /// Files that were recorded but missing or damaged, and were written again.
    pub repaired: Vec<String>,
    /// Positions that it solved: boards divided by the 16 symmetries.
    pub positions: u64,
    /// The vector path that it ran on.
    pub simd: &'static str,
    /// The threads that it ran on.
    pub threads: usize,
    /// Wall time by phase. The names are for people, and may change.
    pub phases: Vec<(&'static str, Duration)>,
}
