//! What to solve, and how a solve reports.

use super::error::{SolveError, UnsupportedOptions};
use merels_game::{Metric, Rules, Subspace};
use merels_tables::DatabaseKind;
use merels_tables::format::Claim;
use merels_tables::format::rank_deciders;
use std::path::PathBuf;
use std::time::Duration;

/// What [`solve`](super::solve) does. Start from [`SolveOptions::new`] and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The rules. A directory holds one rule set.
    pub rules: Rules,
    /// What to make.
    pub kind: DatabaseKind,
    /// Solve only the movement subspaces where one side has at most the first number of stones
    /// and the other at most the second.
    pub up_to: Option<(u8, u8)>,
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
            kind: DatabaseKind::Dtc,
            up_to: None,
            threads: None,
            memory: None,
            simd: None,
            claim: None,
        }
    }

    /// Refuses what is not supported.
    pub(super) fn check(&self) -> Result<(), SolveError> {
        self.rules.check()?;
        let is_limited = self.rules.has_limit();
        let (is_small, has_bans) = (self.rules.board().is_small(), self.rules.bans_returns());
        let (compact, pocket) = (self.kind.is_compact(), self.kind.is_pocket());
        let ranked = self.kind.has_draw_ranks();
        let faults = [
            (
                self.threads.is_some_and(|threads| !(1..=1024).contains(&threads)),
                UnsupportedOptions::Threads,
            ),
            (self.up_to.is_some_and(|(a, b)| a.min(b) < 3), UnsupportedOptions::UpTo),
            (is_small && (compact || pocket), UnsupportedOptions::SmallAlready),
            (is_small && ranked, UnsupportedOptions::RanksOfSmallBoard),
            (has_bans && (compact || pocket), UnsupportedOptions::LookAheadWithBans),
            (has_bans && ranked, UnsupportedOptions::RanksWithBans),
            (pocket && !merels_pocket::serves(&self.rules), UnsupportedOptions::PocketRules),
            (self.kind.metric() == Metric::Dtm && is_limited, UnsupportedOptions::MatesUnderLimit),
            (
                self.kind.metric() == Metric::Dtm && has_bans && !is_small,
                UnsupportedOptions::MatesWithBans,
            ),
            (compact && is_limited, UnsupportedOptions::CompactUnderLimit),
            (compact && self.rules.mixes_phases(), UnsupportedOptions::CompactLasker),
            (ranked && is_limited, UnsupportedOptions::RanksUnderLimit),
            (ranked && self.rules.mixes_phases(), UnsupportedOptions::RanksLasker),
            (
                ranked && self.up_to.is_some() && rank_deciders(&self.rules).next().is_some(),
                UnsupportedOptions::RanksOfPart,
            ),
        ];
        faults
            .into_iter()
            .find(|&(is_there, _)| is_there)
            .map_or(Ok(()), |(_, fault)| Err(fault.into()))
    }

    pub(super) fn pool(&self) -> Result<rayon::ThreadPool, SolveError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.thread_count()).build();
        pool.map_err(|error| SolveError::NoThreads(std::io::Error::other(error)))
    }

    /// The threads to start, or 0 for rayon's own choice. More than the cores would only take turns.
    pub(super) fn thread_count(&self) -> usize {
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
    /// Positions that it solved, or fitted into a pocket database: boards divided by the symmetries.
    pub positions: u64,
    /// The vector path that it ran on.
    pub simd: &'static str,
    /// The threads that it ran on.
    pub threads: usize,
    /// Wall time by phase. Phases overlap, so each has its share of the threads' time. The names are for people, and may change.
    pub phases: Vec<(&'static str, Duration)>,
}
