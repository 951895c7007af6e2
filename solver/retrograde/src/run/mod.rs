//! Running a plan.
//!
//! The calling thread starts whatever the schedule allows. Each task has a thread to itself, which
//! mostly waits while the workers do its pieces; so when one task has no more pieces to give out,
//! the workers go on with another's.

mod notes;
mod pack;
mod perform;
mod planes;

pub(crate) use perform::Setting;

use super::bans::Probes;
use super::error::SolveError;
use super::mate_code::LONG_PLIES;
use super::output::OutputDirectory;
use super::plan::{Job, Schedule, Set, Task, Work};
use super::workers::{Round, Workers};
use merels_game::Subspace;
use merels_tables::Error;
use merels_tables::format::TableKind;
use notes::Notes;
use perform::{Files, perform, reload};
use planes::PlaneStore;
use rayon::ThreadPool;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// The longest that the caller goes without an [`Event`].
const TICK: Duration = Duration::from_millis(100);

pub(crate) enum Event {
    Started(usize),
    /// With its times.
    Finished(usize, Vec<Round>),
    Waiting,
}

pub(crate) struct Plan {
    pub(crate) jobs: Vec<Job>,
    pub(crate) tasks: Vec<Task>,
    pub(crate) schedule: Schedule,
    /// What the searches of bans may take for their probes.
    pub(crate) probing_bytes: usize,
}

/// Runs every task, unless `watch` breaks off, and hands their tables to the output. Gives the most
/// bytes that planes took.
pub(crate) fn run(
    setting: Setting,
    Plan { jobs, tasks, schedule, probing_bytes }: &Plan,
    thread_pool: &ThreadPool,
    output: &mut OutputDirectory,
    watch: &mut dyn FnMut(Event) -> ControlFlow<()>,
) -> Result<u64, SolveError> {
    let (mut schedule, mut store, notes, stop) =
        (schedule.clone(), PlaneStore::default(), &Notes::default(), &AtomicBool::new(false));
    let (most_running, (sender, receiver)) = (thread_pool.current_num_threads(), mpsc::channel());
    let probes = &Probes::default();
    let mut watch = |event| if watch(event).is_break() { Err(SolveError::Stopped) } else { Ok(()) };
    thread::scope(|scope| {
        let mut running = 0;
        let mut direct = || loop {
            while running < most_running
                && let Some(number) = schedule.start()
            {
                let Task { job, work } = &tasks[number];
                let files = if let Work::Reload(name, set) = *work {
                    Some((name, open(output, name.subspace, set)?))
                } else {
                    None
                };
                if let Work::Ranks { codes, .. } = work {
                    let ending = codes.winner.subspace;
                    notes.keep_rank(ending, output.rank_of_ending(ending)?);
                }
                let finished = match work {
                    // What is known of bans takes up to a quarter as much again as the cache.
                    Work::Bans { .. } => Some(output.tablebase(probing_bytes / 5 * 4)?),
                    Work::Clock { .. } => Some(output.tablebase(0)?),
                    _ => None,
                };
                let (planes, sender) =
                    (store.lend(work).map_err(SolveError::NoMemory)?, sender.clone());
                let task = move || {
                    let workers = Workers::new(Some(thread_pool), stop);
                    let outcome = catch_unwind(AssertUnwindSafe(|| match &files {
                        Some((name, files)) => {
                            Ok(reload(&workers, setting.simd, *name, files, &planes, notes)
                                .map(|()| Vec::new())?)
                        }
                        None => perform(
                            &workers,
                            setting,
                            (&jobs[*job], work),
                            &planes,
                            (notes, probes, finished),
                        ),
                    }));
                    // Nobody listens once the solve has failed.
                    let _ = sender.send((number, planes, outcome, workers.rounds()));
                };
                thread::Builder::new().spawn_scoped(scope, task).map_err(SolveError::NoThreads)?;
                running += 1;
                watch(Event::Started(number))?;
            }
            if running == 0 {
                return Ok(());
            }
            let Ok((number, planes, outcome, rounds)) = receiver.recv_timeout(TICK) else {
                watch(Event::Waiting)?;
                continue;
            };
            running -= 1;
            store.take_back(planes, &schedule.finish(number));
            let solved = outcome.unwrap_or_else(|panic| resume_unwind(panic))?;
            if !solved.is_empty() {
                output.commit(solved)?;
            }
            watch(Event::Finished(number, rounds))?;
        };
        let outcome: Result<(), SolveError> = direct();
        stop.store(true, Ordering::Relaxed);
        outcome
    })?;
    Ok(store.pool.free_bytes())
}

fn open(output: &mut OutputDirectory, subspace: Subspace, set: Set) -> Result<Files, Error> {
    let values = output.open(subspace, TableKind::Wdl)?;
    let codes =
        (set.kind() != TableKind::Wdl).then(|| output.open(subspace, set.kind())).transpose()?;
    let distances = output.manifest().record(subspace).and_then(|record| record.dtm.as_ref());
    let has_long = set == Set::Mates
        && distances.is_some_and(|dtm| dtm.wins.len().max(dtm.losses.len()) > LONG_PLIES.into());
    Ok(Files { values, codes, kind: set.kind(), has_long })
}
