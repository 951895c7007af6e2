//! Whether a plan fits the memory and the disk, before any work is done.

use super::bans;
use super::error::{Resource, Shortage};
use super::machine::{free_disk, free_memory, memory_limit};
use super::output::{MOST_WAITING_BYTES, OutputDirectory};
use super::plan::{Goal, Job, Schedule, Task, fit, jobs, recipes};
use super::planes::{Cell, Layout};
use super::run::Plan;
use merels_game::{Metric, Rules};
use merels_tables::format::TableKind;
use merels_tables::format::rank_deciders;
use std::path::Path;

const MB: u64 = 1_000_000;

/// Unless told otherwise a solve keeps no more planes than this. More would spare it little
/// reloading, and the first touch of memory is not free either.
const AMPLE_FOR_VALUES: u64 = 4_600 * MB;
const AMPLE_FOR_CODES: u64 = 6_800 * MB;

/// What the machine and the user allow.
#[derive(Clone, Copy)]
pub(super) struct Room {
    memory: u64,
    /// Whether the user set the memory.
    is_chosen: bool,
    disk: u64,
    threads: u64,
}

/// What a plan takes at the least.
struct Need {
    planes: u64,
    /// Lists of positions, packed tables on their way to the disk, and each thread's spare room.
    besides: u64,
    disk: u64,
}

impl Room {
    pub(super) fn find(directory: &Path, memory: Option<u64>, threads: usize) -> Room {
        let limit = memory_limit(threads);
        Room {
            memory: memory.unwrap_or_else(free_memory).min(limit),
            is_chosen: memory.is_some_and(|chosen| chosen <= limit),
            disk: free_disk(directory),
            threads: threads as u64,
        }
    }

    /// The plan for a goal, or a refusal that says what would fit.
    pub(super) fn plan(
        &self,
        rules: &Rules,
        goal: Goal,
        output: &OutputDirectory,
    ) -> Result<Plan, Shortage> {
        let jobs = jobs(rules, goal, output);
        let need = self.need(rules, &jobs);
        if !self.fits(&need) {
            return Err(self.shortage(rules, goal, output, &need));
        }
        let (spare, probing) = (self.memory - need.besides, bans::probing_bytes(rules, &jobs));
        let extra = ((spare - need.planes) / 2).min(probing.end() - probing.start());
        let (spare, probing_bytes) = (spare - extra, (probing.start() + extra) as usize);
        // A tenth is held back for what the estimate of the rest misses.
        let allowed = (spare - spare / 10).max(need.planes);
        let sharing = recipes(rules, &jobs, true);
        let tasks = if least(&sharing) <= allowed { sharing } else { recipes(rules, &jobs, false) };
        let pass = |task: &Task| jobs[task.job].pass();
        let fitted = tasks.chunk_by(|a, b| pass(a) == pass(b)).flat_map(|tasks| {
            let ample =
                if pass(&tasks[0]) == TableKind::Wdl { AMPLE_FOR_VALUES } else { AMPLE_FOR_CODES };
            fit(tasks, if self.is_chosen { allowed } else { allowed.min(ample) })
        });
        let tasks = Vec::from_iter(fitted);
        let mut schedule = Schedule::new(&tasks);
        schedule.make_room(self.threads as usize, allowed);
        Ok(Plan { jobs, tasks, schedule, probing_bytes })
    }

    fn fits(&self, need: &Need) -> bool {
        need.planes + need.besides <= self.memory && need.disk <= self.disk
    }

    fn need(&self, rules: &Rules, jobs: &[Job]) -> Need {
        let mut need = Need { planes: least(&recipes(rules, jobs, false)), besides: 0, disk: 0 };
        let probing = *bans::probing_bytes(rules, jobs).start();
        for job in jobs {
            let of_bytes = Layout::of((job.subspaces[0].mover, job.subspaces[0].other), Cell::Byte);
            let packed: u64 = job
                .tables
                .iter()
                .map(|&(subspace, kind)| packed_bytes(subspace.boards() / 16, kind))
                .sum();
            // Lists hold up to one position in twelve, and packing spells out several sheets in bytes.
            let lists = if job.cyclic { job.positions() / 3 } else { 0 };
            let spare = 2 * MB + 8 * of_bytes.largest_sheet();
            let waiting = (MOST_WAITING_BYTES as u64).min(4 * packed);
            need.besides = need
                .besides
                .max(24 * MB + probing + lists + 2 * packed + waiting + self.threads * spare);
            need.disk += packed;
        }
        need
    }

    fn shortage(
        &self,
        rules: &Rules,
        goal: Goal,
        output: &OutputDirectory,
        need: &Need,
    ) -> Shortage {
        let fits = |goal| self.fits(&self.need(rules, &jobs(rules, goal, output)));
        let mut poorer = Metric::ALL
            .into_iter()
            .rev()
            .filter(|&metric| metric < goal.metric && !rules.has_limit())
            .filter(|&metric| !goal.draw_ranks || metric > Metric::Wdl);
        let stones = rules.hands().larger();
        let most = goal.up_to.map_or(stones, |(a, b)| a.max(b).min(stones + 1) - 1);
        let memory = if self.is_chosen { Resource::AllowedMemory } else { Resource::Memory };
        let (resource, needed, available) = match need.disk > self.disk {
            true => (Resource::Disk, need.disk, self.disk),
            false => (memory, need.planes + need.besides, self.memory),
        };
        Shortage {
            resource,
            needed,
            available,
            fitting_metric: poorer.find(|&metric| fits(Goal { metric, ..goal })),
            fitting_stones: (3..=most)
                .rev()
                .filter(|_| !goal.draw_ranks || rank_deciders(rules).next().is_none())
                .find(|&stones| fits(Goal { up_to: Some((stones, stones)), ..goal })),
        }
    }
}

/// The memory that tasks take for planes if they keep none that they can reload.
fn least(tasks: &[Task]) -> u64 {
    Schedule::new(&fit(tasks, 0)).limit()
}

/// A little above the whole game's averages.
fn packed_bytes(positions: u64, kind: TableKind) -> u64 {
    let bits_a_hundred = match kind {
        TableKind::Wdl => 55,
        TableKind::Dtc => 100,
        TableKind::Dtm => 350,
        TableKind::Rank => 150,
        TableKind::Hold => 100,
        TableKind::Pocket => 20,
    };
    positions * bits_a_hundred / 800 + (16 << 10)
}
