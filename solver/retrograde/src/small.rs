//! A small board's database: the plain solver's answers, as tables.

use crate::error::{Resource, Shortage, SolveError};
use crate::machine::free_memory;
use crate::options::{Progress, SolveOptions, SolveReport};
use crate::output::{OutputDirectory, Solved};
use crate::packing::{Histogram, PackedDistances, PackedValues};
use crate::plan::{Goal, Job, jobs};
use crate::sides::Sides;
use crate::{report_of, spot_check};
use merels_db::{Blocks, Compressor};
use merels_game::{Outcome, Rules, Subspace, Value};
use merels_plain::{Score, Scores, Solution};
use merels_tables::format::{SMALL_BLOCK_ENTRIES, SmallBlock, TableKind, small_digest};
use merels_tables::index::Numbering;
use rayon::prelude::*;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

pub(crate) fn solve(
    directory: &Path,
    options: &SolveOptions,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<SolveReport, SolveError> {
    options.check()?;
    let (began, rules, threads) = (Instant::now(), options.rules, options.pool()?);
    let mut output = threads.install(|| OutputDirectory::inspect(directory, options))?;
    let jobs = jobs(&rules, Goal::of(options), &output);
    check_memory(options, &jobs)?;
    let tables = Vec::from_iter(jobs.iter().flat_map(|job| &job.tables).copied());
    tables.iter().try_for_each(|&(subspace, kind)| output.check_free(subspace, kind))?;
    output.create()?;
    let report = report_of(&output, &tables);

    // Whatever is on disk already is solved again in memory, which takes seconds.
    let metric = tables.iter().map(|(_, kind)| kind.metric()).fold(options.kind.metric(), Ord::max);
    let mut solution = Solution::new(rules, metric);
    let effort =
        |job: &Job| if job.pass() == TableKind::Wdl { 8 } else { 1 } * entries(&rules, job);
    let (mut done, total) = (0, jobs.iter().map(effort).sum());
    for job in &jobs {
        let (subspace, metric) = (job.subspaces[0], job.richest().metric());
        if progress(Progress { subspace, metric, ranking: false, pocketing: false, done, total })
            .is_break()
        {
            return Err(SolveError::Stopped);
        }
        let solved = threads.install(|| {
            solution.solve(subspace);
            let pack =
                |&(subspace, kind): &_| pack(&rules, subspace, kind, solution.table(subspace));
            job.tables.par_iter().map(pack).collect::<io::Result<_>>()
        });
        output.commit(solved.map_err(SolveError::NoMemory)?)?;
        done += effort(job);
    }
    output.wait()?;
    threads.install(|| spot_check::check(directory))?;
    let phases = vec![("the plain solver", began.elapsed())];
    Ok(SolveReport { simd: "portable", threads: threads.current_num_threads(), phases, ..report })
}

fn entries(rules: &Rules, job: &Job) -> u64 {
    job.subspaces.iter().map(|&own| Numbering::of(rules.board(), own).entries() as u64).sum()
}

/// All scores stay in memory, and beside them the moves of one job.
fn check_memory(options: &SolveOptions, jobs: &[Job]) -> Result<(), Shortage> {
    let rules = &options.rules;
    let each =
        rules.subspaces().iter().filter(|own| options.up_to.is_none_or(|most| own.is_up_to(most)));
    let scores: u64 = each.map(|&own| 4 * Numbering::of(rules.board(), own).entries() as u64).sum();
    let moves =
        |job: &Job| if job.subspaces.iter().any(|own| own.flies(rules)) { 400 } else { 100 };
    let needed =
        jobs.iter().map(|job| scores + moves(job) * entries(rules, job)).max().unwrap_or(0);
    let (resource, available) = match options.memory {
        Some(allowed) => (Resource::AllowedMemory, allowed),
        None => (Resource::Memory, free_memory()),
    };
    let shortage =
        Shortage { resource, needed, available, fitting_metric: None, fitting_stones: None };
    if needed <= available { Ok(()) } else { Err(shortage) }
}

fn pack(
    rules: &Rules,
    subspace: Subspace,
    kind: TableKind,
    scores: &[Scores],
) -> io::Result<Solved> {
    let score =
        |scores: &Scores| if kind == TableKind::Dtm { scores.mate } else { scores.conversion };
    let entry = |score: Score| match kind {
        TableKind::Wdl => score.value() as u16,
        _ => score.distance().map_or(0, |plies| plies.0),
    };
    let entries = Vec::from_iter(scores.iter().map(score).map(entry));
    let (blocks, digest) = (compress(&entries)?, small_digest(&entries));
    let histograms = histograms(Numbering::of(rules.board(), subspace), scores.iter().map(score));
    let mut solved = Solved { subspace, values: None, distances: Vec::new() };
    if kind == TableKind::Wdl {
        let boards = histograms.map(|histogram| histogram.boards.iter().sum());
        solved.values = Some(PackedValues { blocks, boards, digest });
    } else {
        solved
            .distances
            .push((kind, PackedDistances { blocks, codebook: None, digest, histograms }));
    }
    Ok(solved)
}

fn compress(entries: &[u16]) -> io::Result<Vec<Blocks>> {
    let runs = entries.par_chunks(16 * SMALL_BLOCK_ENTRIES).map(|run| {
        let (mut compressor, mut blocks) = (Compressor::new(1)?, Blocks::default());
        for [low, high] in run.chunks(SMALL_BLOCK_ENTRIES).map(SmallBlock::halves) {
            compressor.push(&mut blocks, &[&low, &high])?;
        }
        Ok(blocks)
    });
    runs.collect()
}

fn histograms(numbering: Numbering, scores: impl Iterator<Item = Score>) -> Sides<Histogram> {
    let mut histograms = Sides::<Histogram>::default();
    for (number, score) in scores.enumerate() {
        let Some(plies) = score.distance().map(|plies| usize::from(plies.0)) else { continue };
        let own =
            &mut histograms[if score.value() == Value::Win { Outcome::Won } else { Outcome::Lost }];
        if own.boards.len() <= plies {
            let entry = numbering.entry(number);
            own.boards.resize(plies + 1, 0);
            own.longest = Some((entry.mover, entry.other));
        }
        own.boards[plies] += u64::from(numbering.boards(number));
    }
    histograms
}
