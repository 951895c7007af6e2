//! Checks of a database that share nothing with the analyzer.
//!
//! [`verify`] tests every checksum, then holds stored positions against their children: a sample
//! and all distances with the plain move generator, and all values in words, with moves of its own.

mod bitwise;
mod boards;
mod children;
mod draws;
mod figures;
mod images;
mod recount;
mod report;
mod rings;
mod small;

pub(crate) use images::{Stones, distinct_positions};
pub use report::{Finding, UncheckableChoice, VerifyOptions, VerifyReport};

use boards::{on_board, positions_around};
use children::Tally;
use merels_game::Subspace;
use merels_tables::format::TableKind;
use merels_tables::index::Numbering;
use merels_tables::{Error, OpenOptions, Stats, SubspaceStats, Tablebase};
use rayon::prelude::*;
use recount::recount_distances;
use rings::RINGS;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

/// The bad positions of one subspace that are listed.
/// One wrong entry makes dozens of its parents look wrong too, and must not be lost among them.
const LISTED: usize = 1000;

/// The default sample of a subspace, and its ceiling for a whole database.
const SAMPLES: usize = 1_000;
const ALL_SAMPLES: usize = 400_000;

/// In a compact database most children cost a look-ahead, and in a pocket one a longer search.
const COMPACT_SAMPLES: usize = 100;
const POCKET_SAMPLES: usize = 10;

/// Sampled positions that a thread takes at a time.
const BATCH: u32 = 100;

/// Checks the database in a directory, on rayon's threads.
///
/// Damage, even to the manifest, is a finding of the report. An error means that the check could
/// not be made: there is no database, or a chosen subspace is not solved. `progress` is told now
/// and then how many positions are done, and of how many.
pub fn verify(
    directory: impl AsRef<Path>,
    options: &VerifyOptions,
    progress: impl Fn(u64, u64) + Sync,
) -> Result<VerifyReport, UncheckableChoice> {
    let mut report = VerifyReport::default();
    let tablebase = match open(directory.as_ref(), options) {
        Ok(tablebase) => tablebase,
        Err(error) => {
            report.findings.push(Finding::of(error)?);
            report.unchecked.push("Every table, since the manifest cannot be read".to_owned());
            return Ok(report);
        }
    };
    let Stats { subspaces: solved, compact, pocket, .. } = tablebase.stats();
    if pocket && options.full {
        return Err(UncheckableChoice::FullOfPocket);
    }
    let chosen = choose(&tablebase, &solved, options)?;
    let most = match (pocket, compact) {
        (true, _) => POCKET_SAMPLES,
        (_, true) => COMPACT_SAMPLES,
        _ => SAMPLES,
    };
    let usual = (ALL_SAMPLES / solved.len()).clamp(1, most) as u32;
    let mut check = Check {
        tablebase: &tablebase,
        manifest: &directory.as_ref().join(merels_db::MANIFEST),
        options,
        samples: options.samples.unwrap_or(usual),
        damaged: BTreeSet::new(),
        left_out: BTreeSet::new(),
        report,
    };
    check.checksums(&solved)?;

    let total = chosen.iter().map(|stats| check.work(stats.subspace)).sum();
    let (done, began) = (AtomicU64::new(0), Instant::now());
    let advance = |more| progress(done.fetch_add(more, Ordering::Relaxed) + more, total);
    let (mut cut_short, mut left_out) = (Vec::new(), 0);
    for stats in chosen {
        left_out += usize::from(check.left_out.contains(&stats.subspace) && !options.full);
        if !check.subspace(stats, &advance)? {
            cut_short.push(stats.subspace.to_string());
        }
    }
    let mut report = VerifyReport { elapsed: began.elapsed(), ..check.report };
    if !cut_short.is_empty() {
        let subspaces = cut_short.join(", ");
        report.unchecked.push(format!("Positions that need a damaged table, in {subspaces}"));
    }
    if pocket {
        report.unchecked.push(
            "The counts and digests, and each position that was not sampled: those take the full \
             tables, which the solve compared with every block before it discarded them"
                .to_owned(),
        );
    } else if left_out > 0 {
        report.unchecked.push(format!(
            "The counts and digests of {left_out} subspaces that this compact database leaves \
             out; a full check works them out"
        ));
    }
    if let Some(metric) = options.metric
        && solved
            .iter()
            .flat_map(|stats| kinds(&tablebase, stats))
            .any(|kind| kind.metric() > metric)
    {
        report.unchecked.push(format!("The entries of tables beyond {metric}, as chosen"));
    }
    let unsolved = tablebase.rules().subspaces().len() - solved.len();
    if unsolved > 0 {
        report.unchecked.push(format!("The {unsolved} subspaces of the game that are not solved"));
    }
    Ok(report)
}

/// A full check under a ban searches from a hundredth of all positions, which takes a larger cache.
fn open(directory: &Path, options: &VerifyOptions) -> Result<Tablebase, Error> {
    let tablebase = Tablebase::open(directory)?;
    if !(options.full && tablebase.rules().bans_returns()) {
        return Ok(tablebase);
    }
    let mut roomy = OpenOptions::default();
    roomy.cache_bytes = 2 << 30;
    Tablebase::open_with(directory.to_owned(), &roomy)
}

fn choose<'a>(
    tablebase: &Tablebase,
    solved: &'a [SubspaceStats],
    options: &VerifyOptions,
) -> Result<Vec<&'a SubspaceStats>, UncheckableChoice> {
    let (rules, mut wanted) = (tablebase.rules(), options.subspaces.clone());
    if let Some(stranger) = wanted.iter().find(|subspace| !rules.subspaces().contains(subspace)) {
        return Err(UncheckableChoice::NoSuchSubspace { rules, subspace: *stranger });
    }
    if options.samples == Some(0) {
        return Err(UncheckableChoice::NoSamples);
    }
    if let Some((a, b)) = options.up_to {
        if a.min(b) < 3 {
            return Err(UncheckableChoice::TooFewStones(a, b));
        }
        wanted.extend(rules.subspaces().iter().filter(|subspace| subspace.is_up_to((a, b))));
    }
    // The largest first, so that the error's command adds as much as it can.
    for &subspace in
        wanted.iter().rev().chain(rules.subspaces().last().filter(|_| solved.is_empty()))
    {
        tablebase.tables().depth(subspace)?;
    }
    Ok(solved
        .iter()
        .filter(|stats| wanted.is_empty() || wanted.contains(&stats.subspace))
        .collect())
}

/// The values, be they left out, and then the other tables that a subspace has.
fn kinds(tablebase: &Tablebase, stats: &SubspaceStats) -> Vec<TableKind> {
    let record = tablebase.tables().manifest().record(stats.subspace);
    let values = tablebase.tables().kind_of_values();
    let is_there =
        |kind| kind == values || record.is_some_and(|record| record.seal(kind).is_some());
    TableKind::ALL.into_iter().filter(|&kind| is_there(kind)).collect()
}

struct Check<'a> {
    tablebase: &'a Tablebase,
    manifest: &'a Path,
    options: &'a VerifyOptions,
    samples: u32,
    /// The files that have a finding of their own.
    damaged: BTreeSet<PathBuf>,
    /// The subspaces that a compact or pocket database has no table for.
    left_out: BTreeSet<Subspace>,
    report: VerifyReport,
}

impl Check<'_> {
    /// Notes a file's fault, once a file.
    fn note(&mut self, error: Error) -> Result<(), Error> {
        let finding = match error {
            // What a solved subspace leads to was solved before it.
            Error::NotSolved { .. } => {
                let problem = format!("it records tables that rest on one that it lacks: {error}");
                Finding { file: self.manifest.to_owned(), position: None, problem, damage: None }
            }
            error => Finding::of(error)?,
        };
        if self.damaged.insert(finding.file.clone()) {
            self.report.findings.push(finding);
        }
        Ok(())
    }

    fn checksums(&mut self, solved: &[SubspaceStats]) -> Result<(), Error> {
        let mut tables = Vec::new();
        for stats in solved {
            tables.extend(
                kinds(self.tablebase, stats).into_iter().map(|kind| (stats.subspace, kind)),
            );
        }
        let test = |&(subspace, kind): &_| self.tablebase.tables().check(subspace, kind);
        let results: Vec<_> = tables.par_iter().with_max_len(1).map(test).collect();
        for ((subspace, _), result) in tables.into_iter().zip(results) {
            self.report.tables += usize::from(!matches!(result, Ok(false)));
            match result {
                Ok(stored) => self.left_out.extend((!stored).then_some(subspace)),
                Err(error) => self.note(error)?,
            }
        }
        Ok(())
    }

    /// The positions that [`Check::subspace`] will report as progress.
    fn work(&self, subspace: Subspace) -> u64 {
        let board = self.tablebase.rules().board();
        match (self.options.full, self.left_out.contains(&subspace)) {
            (true, _) if board.is_small() => Numbering::of(board, subspace).entries() as u64,
            (true, _) => {
                // The middle rings of a class have as many each.
                let around = |alike: &'static [_]| {
                    alike.len() as u64 * positions_around(on_board(subspace), &alike[0])
                };
                RINGS.classes.iter().map(|class| around(class.orbits())).sum()
            }
            (false, left_out) => u64::from(if left_out { 0 } else { self.samples }),
        }
    }

    /// `false` if a damaged table kept part of it from being checked.
    fn subspace(
        &mut self,
        stats: &SubspaceStats,
        advance: &(impl Fn(u64) + Sync),
    ) -> Result<bool, Error> {
        let (tablebase, subspace) = (self.tablebase, stats.subspace);
        let mut distances = kinds(tablebase, stats).split_off(1);
        distances.retain(|kind| self.options.metric.is_none_or(|richest| kind.metric() <= richest));
        let is_stored = !self.left_out.contains(&subspace);
        let mut problems = vec![figures::inspect(tablebase, stats, &distances)];
        let mut tallies = Vec::new();
        if self.options.full {
            let is_small = tablebase.rules().board().is_small();
            let values = match is_small {
                true => small::sweep(tablebase, subspace, &distances, advance),
                false => bitwise::sweep(tablebase, subspace, &distances, advance),
            };
            let recount = if is_small { small::recount } else { recount_distances };
            problems.push(values.map(|(swept, found)| {
                tallies = swept;
                figures::audit(tablebase, stats, TableKind::Wdl, &found)
            }));
            problems.extend(distances.iter().map(|&kind| {
                Ok(figures::audit(tablebase, stats, kind, &recount(tablebase, subspace, kind)?))
            }));
            self.report.recounted += usize::from(problems.iter().all(Result::is_ok));
            // The sweep reads whole blocks, so it takes a sample to show that probes find the same.
            if is_stored && tallies.iter().all(|tally| tally.bad == 0) {
                let sample = self.sample(subspace, &distances, &|_| ()).into_iter();
                tallies.extend(sample.map(|tally| Tally { positions: 0, ..tally }));
            }
        } else if is_stored {
            tallies = self.sample(subspace, &distances, advance);
        }

        let (mut listed, mut errors) = (Vec::new(), Vec::new());
        for tally in tallies {
            self.report.positions += tally.positions;
            self.report.bad_positions += tally.bad;
            listed.extend(tally.listed.into_iter().take(LISTED - listed.len()));
            errors.extend(tally.errors);
        }
        self.report.findings.extend(listed);
        self.report.subspaces += usize::from(is_stored);
        for problems in problems {
            match problems {
                Ok(problems) => {
                    self.report.findings.extend(problems.into_iter().map(|problem| Finding {
                        file: self.manifest.to_owned(),
                        position: None,
                        problem,
                        damage: None,
                    }))
                }
                Err(error) => errors.push(error),
            }
        }
        let whole = errors.is_empty();
        errors.into_iter().try_for_each(|error| self.note(error))?;
        Ok(whole)
    }

    fn sample(
        &self,
        subspace: Subspace,
        distances: &[TableKind],
        advance: &(impl Fn(u64) + Sync),
    ) -> Vec<Tally> {
        let examine = |batch| {
            let size = BATCH.min(self.samples - batch * BATCH) as usize;
            let boards =
                boards::sample(self.tablebase.rules().board(), subspace, self.options.seed, batch)
                    .take(size);
            let tally = children::examine(self.tablebase, subspace, distances, boards);
            advance(tally.positions);
            tally
        };
        (0..self.samples.div_ceil(BATCH)).into_par_iter().map(examine).collect()
    }
}
