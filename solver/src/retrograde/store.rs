//! The solved planes that stay in memory, and which to drop first.

use super::plan::Job;
use super::planes::{Cell, Plane};
use crate::Subspace;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

/// A plane of a solved subspace, as its parents read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Set {
    Lost,
    NotWon,
    /// The mate code that a move to each position earns.
    Mate,
}

impl Set {
    pub(crate) fn cell(self) -> Cell {
        if self == Set::Mate { Cell::Byte } else { Cell::Bit }
    }
}

#[derive(Default)]
pub(super) struct Store {
    planes: HashMap<(Subspace, Set), Arc<Plane>>,
    /// The jobs that have yet to read each subspace, soonest first.
    uses: HashMap<(Subspace, Cell), VecDeque<usize>>,
}

impl Store {
    pub(super) fn new(jobs: &[Job]) -> Store {
        let mut store = Store::default();
        for (number, job) in jobs.iter().enumerate() {
            for &child in &job.reads {
                store.uses.entry((child, job.cell())).or_default().push_back(number);
            }
        }
        store
    }

    fn next_use(&self, (subspace, set): (Subspace, Set)) -> Option<usize> {
        self.uses.get(&(subspace, set.cell()))?.front().copied()
    }

    pub(super) fn get(&self, subspace: Subspace, set: Set) -> Option<Arc<Plane>> {
        self.planes.get(&(subspace, set)).cloned()
    }

    /// Keeps a plane, if anything will read it and it is not here already.
    pub(super) fn keep(&mut self, subspace: Subspace, set: Set, plane: Arc<Plane>) {
        if self.next_use((subspace, set)).is_some() {
            self.planes.entry((subspace, set)).or_insert(plane);
        }
    }

    /// Drops the planes that a job was the last to read.
    pub(super) fn finish(&mut self, job: &Job) {
        for &child in &job.reads {
            let uses = self.uses.entry((child, job.cell())).or_default();
            uses.pop_front();
            if uses.is_empty() {
                self.planes
                    .retain(|&(subspace, set), _| (subspace, set.cell()) != (child, job.cell()));
            }
        }
    }

    /// Drops the idle plane whose next use is furthest off. False if all are in use.
    pub(super) fn evict(&mut self) -> bool {
        let idle = self.planes.iter().filter(|(_, plane)| Arc::strong_count(plane) == 1);
        let furthest = idle.map(|(&key, _)| key).max_by_key(|&key| (self.next_use(key), key.0));
        furthest.and_then(|key| self.planes.remove(&key)).is_some()
    }
}
