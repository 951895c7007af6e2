//! What to solve, and how a solve reports.

use crate::{Metric, Rules, Subspace};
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
    /// Positions that it solved, up to symmetry.
    pub positions: u64,
    /// The vector path that it ran on.
    pub simd: &'static str,
    /// The threads that it ran on.
    pub threads: usize,
    /// Wall time by phase. The names are for people, and may change.
    pub phases: Vec<(&'static str, Duration)>,
}
