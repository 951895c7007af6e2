//! What to solve, and how a solve reports.

use super::error::{SolveError, UnsupportedOptions};
use crate::format::Claim;
use crate::{Metric, Rules, Subspace};
use std::path::PathBuf;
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
    /// Make a pocket database: every value and perfect play in a few percent of the space, with no
    /// distances. It is made from [`Metric::Dtc`], and is fixed when a directory is made.
    pub pocket: bool,
    /// With `pocket`: the directory of a database of the same rules, with `dtc`, to make it from.
    /// That is only read. By default the solve makes such a database first, and then removes it.
    pub from: Option<PathBuf>,
    /// Also rank the draws. It needs distances, and can be added to a directory later.
    pub ultra: bool,
    /// The most worker threads; by default, and at most, one a core.
    pub threads: Option<usize>,
    /// The most memory to use, in bytes.
    pub memory: Option<u64>,
    /// Force a vector path: `avx512`, `avx2`, `neon` or `portable`. By default `MERELS_SIMD`
    /// decides, or else the processor.
    pub simd: Option<String>,
    /// That of the pocket solve whose full tables these are.
    pub(crate) claim: Option<Claim>,
}

impl SolveOptions {
    /// The whole game with `dtc`.
    pub fn new(rules: Rules) -> SolveOptions {
        SolveOptions {
            rules,
            metric: Metric::Dtc,
            up_to: None,
            compact: false,
            pocket: false,
            from: None,
            ultra: false,
            threads: None,
            memory: None,
            simd: None,
            claim: None,
        }
    }

    /// Refuses what is not supported.
    pub(super) fn check(&self) -> Result<(), SolveError> {
        self.rules.try_check()?;
        let is_limited = self.rules.no_capture_limit.is_some();
        let faults = [
            (
                self.threads.is_some_and(|threads| !(1..=1024).contains(&threads)),
                UnsupportedOptions::Threads,
            ),
            (self.up_to.is_some_and(|(a, b)| a.min(b) < 3), UnsupportedOptions::UpTo),
            (self.pocket && !self.rules.fits_pocket(), UnsupportedOptions::PocketRules),
            (
                self.pocket && (self.metric != Metric::Dtc || self.compact || self.ultra),
                UnsupportedOptions::PocketAndMore,
            ),
            (self.from.is_some() && !self.pocket, UnsupportedOptions::SourceWithoutPocket),
            (self.metric == Metric::Dtm && is_limited, UnsupportedOptions::MatesUnderLimit),
            (self.compact && self.metric != Metric::Wdl, UnsupportedOptions::CompactDistances),
            (self.compact && is_limited, UnsupportedOptions::CompactUnderLimit),
            (self.compact && self.rules.mixes_phases(), UnsupportedOptions::CompactLasker),
            (self.ultra && self.metric == Metric::Wdl, UnsupportedOptions::RanksWithoutDistances),
            (self.ultra && is_limited, UnsupportedOptions::RanksUnderLimit),
            (self.ultra && self.rules.mixes_phases(), UnsupportedOptions::RanksLasker),
            (
                self.ultra && self.up_to.is_some() && self.rules.rank_deciders().next().is_some(),
                UnsupportedOptions::RanksOfPart,
            ),
        ];
        faults
            .into_iter()
            .find(|&(is_there, _)| is_there)
            .map_or(Ok(()), |(_, fault)| Err(fault.into()))
    }

    pub(super) fn pool(&self) -> Result<rayon::ThreadPool, SolveError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.workers()).build();
        pool.map_err(|error| SolveError::NoThreads(std::io::Error::other(error)))
    }

    /// The threads to start, or 0 for rayon's own choice. More than the cores would only take turns.
    pub(super) fn workers(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        self.threads.map_or(0, |threads| threads.min(cores))
    }
}

/// How far a solve has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The latest subspace to have been started.
    pub subspace: Subspace,
    /// The metric that it is being solved for.
    pub metric: Metric,
    /// Whether its draws are being ranked instead.
    pub ranking: bool,
    /// Whether it is being fitted into a pocket database instead.
    pub pocketing: bool,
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
    /// Full tables that stay within a pocket database's directory: they are not this solve's to
    /// remove, or the rest of the pocket database is still to be made from them.
    pub full_tables: Option<PathBuf>,
    /// Positions that it solved, or fitted into a pocket database: boards divided by the 16 symmetries.
    pub positions: u64,
    /// The vector path that it ran on.
    pub simd: &'static str,
    /// The threads that it ran on.
    pub threads: usize,
    /// Wall time by phase. Phases overlap, so each has its share of the threads' time. The names are for people, and may change.
    pub phases: Vec<(&'static str, Duration)>,
}
