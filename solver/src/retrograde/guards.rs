//! Whether a plan fits the memory and the disk, before any work is done.

use super::machine::{free_disk, free_memory};
use super::plan::{Goal, Job};
use super::planes::{Cell, Layout, SLAB_BYTES};
use crate::{Error, Metric, Rules};
use std::collections::HashMap;
use std::path::Path;

const GB: u64 = 1_000_000_000;

/// What the machine and the user allow.
#[derive(Clone, Copy)]
pub(super) struct Room {
    memory: u64,
    /// Whether the user set the memory.
    chosen: bool,
    disk: u64,
    threads: u64,
}

/// What a plan takes at the least.
#[derive(Clone, Copy, Default)]
struct Need {
    planes: u64,
    /// Frontiers, packed tables on their way to the disk, and each thread's buffers.
    besides: u64,
    disk: u64,
}

impl Room {
    pub(super) fn find(directory: &Path, memory: Option<u64>) -> Room {
        let (free, disk) = (free_memory(), free_disk(directory));
        let chosen = memory.filter(|&chosen| chosen <= free);
        Room {
            memory: chosen.unwrap_or(free),
            chosen: chosen.is_some(),
            disk,
            threads: rayon::current_num_threads() as u64,
        }
    }

    fn fits(&self, need: Need) -> bool {
        need.planes + need.besides <= self.memory && need.disk <= self.disk
    }

    /// The bytes that planes may take, or a refusal that says what would fit.
    pub(super) fn budget(
        &self,
        rules: &Rules,
        goal: Goal,
        jobs: &[Job],
        plan: impl Fn(Goal) -> Vec<Job>,
    ) -> Result<u64, Error> {
        let need = self.need(rules, jobs);
        if self.fits(need) {
            // More than this saves little reloading.
            let ample =
                if jobs.iter().any(|job| job.cell() == Cell::Byte) { 10 * GB } else { 5 * GB };
            let spare = self.memory - need.besides;
            // A tenth is held back for what the estimate misses.
            let most = (spare - spare / 10).min(if self.chosen { u64::MAX } else { ample });
            return Ok(most.max(need.planes));
        }
        let shortage = if need.disk > self.disk {
            format!(
                "about {} of disk, and {} is free; make room",
                needed(need.disk),
                size(self.disk)
            )
        } else {
            let (limit, mend) = if self.chosen {
                ("--memory allows", "raise it")
            } else {
                ("there is", "free some")
            };
            format!(
                "about {} of memory, and {limit} {}; {mend}",
                needed(need.planes + need.besides),
                size(self.memory)
            )
        };
        let metrics = Metric::ALL
            .into_iter()
            .rev()
            .filter(|&metric| metric < goal.metric && rules.no_capture_limit.is_none());
        let poorer = metrics.map(|metric| (Goal { metric, ..goal }, format!("--metric {metric}")));
        let most = goal.up_to.map_or(rules.stones, |(a, b)| a.max(b).min(rules.stones + 1) - 1);
        let smaller = (3..=most)
            .rev()
            .map(|n| (Goal { up_to: Some((n, n)), ..goal }, format!("--up-to {n}-{n}")));
        let fits = |(goal, _): &(Goal, String)| self.fits(self.need(rules, &plan(*goal)));
        let fitting: Vec<String> = poorer
            .filter(fits)
            .take(1)
            .chain(smaller.filter(fits).take(1))
            .map(|(_, options)| options)
            .collect();
        let instead = match fitting.is_empty() {
            true => "no smaller solve would fit either".to_owned(),
            false => format!("{} would fit", fitting.join(" or ")),
        };
        Err(Error::Unable(format!("this solve needs {shortage}. As it is, {instead}")))
    }

    fn need(&self, rules: &Rules, jobs: &[Job]) -> Need {
        let mut sizes = HashMap::new();
        let mut need = Need::default();
        for job in jobs {
            let [bits, bytes] = [Cell::Bit, Cell::Byte].map(|cell| {
                let shapes = job
                    .subspaces
                    .iter()
                    .chain(&job.reads)
                    .map(|subspace| (subspace.mover, subspace.other));
                let sizes = shapes.map(|stones| {
                    *sizes
                        .entry((stones, cell))
                        .or_insert_with(|| Layout::new(stones, cell).bytes())
                });
                sizes.max().unwrap_or(0)
            });
            let (of_bits, of_bytes) = planes_at_once(rules, job);
            let in_slabs = |bytes: u64| bytes + bytes / 100 + SLAB_BYTES as u64;
            need.planes = need.planes.max(of_bits * in_slabs(bits) + of_bytes * in_slabs(bytes));
            let (lists, buffers) =
                if job.cell() == Cell::Byte { (6 * bits, 12 << 20) } else { (2 * bits, 6 << 20) };
            need.besides = need.besides.max((32 << 20) + lists + self.threads * buffers);
            for &(subspace, metric) in &job.tables {
                // Hundredths of a bit a position: a little above the whole game's averages.
                let share = match metric {
                    Metric::Wdl => 65,
                    Metric::Dtc => 100,
                    Metric::Dtm => 350,
                };
                need.disk += subspace.boards() / 16 * share / 800 + (16 << 10);
            }
        }
        need
    }
}

/// The most planes of bits, and of bytes, that a job holds at one time.
fn planes_at_once(rules: &Rules, job: &Job) -> (u64, u64) {
    let options = u64::from(rules.protects_mills())
        + u64::from(rules.most_removals() - 1)
        + u64::from(rules.mixes_phases());
    match (job.cyclic, job.metric()) {
        (false, Metric::Dtm) => (0, 2 + options),
        (false, _) => (4 + options, 0),
        // Both sides' two planes, the exposed one, and a child's two as it is reloaded.
        (true, Metric::Wdl) => (8 + options, 0),
        // A history is half a plane for each bit of its plies.
        (true, Metric::Dtc) => (13 + options, 0),
        (true, Metric::Dtm) => (12 + options, 3 + options),
    }
}

/// Rounded up, so that what it names is enough.
fn needed(bytes: u64) -> String {
    size(bytes.next_multiple_of(if bytes < GB { 1_000_000 } else { GB / 10 }))
}

fn size(bytes: u64) -> String {
    match bytes {
        GB.. => format!("{:.1} GB", bytes as f64 / 1e9),
        1_000_000.. => format!("{:.0} MB", bytes as f64 / 1e6),
        _ => format!("{bytes} bytes"),
    }
}
