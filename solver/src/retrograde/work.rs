//! What the steps of a solve share: rules, kernels, memory and the planes solved so far.

pub(crate) use super::clock::Phase;
pub(crate) use super::store::Set;

use super::archive::Archive;
use super::clock::{Clock, Timing};
use super::planes::{Cell, Layout, Plane, Pool};
use super::simd::{Line, Simd};
use super::store::Store;
use super::sweep::kernels::full_row;
use super::sweep::{Edits, Order, Pull, Scratch, for_each_block, removal};
use super::tables::{unpack_mates, unpack_values};
use crate::{Error, Metric, Rules, Subspace};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) struct Work {
    pub(crate) rules: Rules,
    pub(crate) simd: Simd,
    pub(super) clock: Clock,
    pub(crate) edits: Edits,
    pool: Arc<Pool>,
    /// The most bytes that planes should take.
    budget: u64,
    store: Mutex<Store>,
    archive: Mutex<Archive>,
}

impl Work {
    pub(super) fn new(
        rules: Rules,
        simd: Simd,
        clock: Clock,
        budget: u64,
        store: Store,
        archive: Archive,
    ) -> Work {
        let (store, archive) = (Mutex::new(store), Mutex::new(archive));
        Work {
            rules,
            simd,
            clock,
            edits: Edits::new(rules.board()),
            pool: Arc::default(),
            budget,
            store,
            archive,
        }
    }

    pub(super) fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn archive(&self) -> MutexGuard<'_, Archive> {
        self.archive.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn enter(&self, phase: Phase) -> Timing<'_> {
        self.clock.enter(phase)
    }

    pub(crate) fn scratch(&self, cell: Cell) -> Scratch<'_> {
        Scratch::new(&self.edits, self.simd, cell)
    }

    /// A plane of undefined content. Solved planes make way for it if memory is short.
    pub(crate) fn plane(&self, layout: Layout) -> Result<Plane, Error> {
        Plane::new(&self.pool, layout, |bytes| {
            while self.pool.lent_bytes() + bytes > self.budget && self.store().evict() {}
        })
    }

    /// A plane with this word in all its tiles.
    pub(crate) fn filled(&self, layout: Layout, word: u64) -> Result<Plane, Error> {
        let mut plane = self.plane(layout)?;
        let (layout, blocks) = plane.blocks_mut();
        for_each_block(
            Order::ByMover,
            blocks,
            || (),
            |(), middle, block| {
                if word == 0 || layout.cell == Cell::Byte {
                    return block.fill(Line([word; 8]));
                }
                for matrix in layout.matrices(middle) {
                    let row =
                        full_row(matrix.inner).map(|line| Line(line.0.map(|tile| tile & word)));
                    let rows = block[matrix.lines()].chunks_exact_mut(matrix.width);
                    rows.for_each(|target| target.copy_from_slice(&row[..matrix.width]));
                }
            },
        );
        Ok(plane)
    }

    pub(crate) fn copy(&self, original: &Plane) -> Result<Plane, Error> {
        let mut plane = self.plane(original.layout.clone())?;
        for_each_block(
            Order::ByMover,
            plane.blocks_mut().1,
            || (),
            |(), middle, block| {
                block.copy_from_slice(original.block(middle));
            },
        );
        Ok(plane)
    }

    /// A plane of a subspace that is solved, from memory or else from its files.
    pub(super) fn solved(&self, subspace: Subspace, set: Set) -> Result<Arc<Plane>, Error> {
        if subspace.is_lost() {
            // All ones is lost, not won, and the code of a win in one for whoever moved here.
            return self
                .filled(Layout::new((subspace.mover, subspace.other), set.cell()), !0)
                .map(Arc::new);
        }
        if let Some(plane) = self.store().get(subspace, set) {
            return Ok(plane);
        }
        let _phase = self.enter(Phase::Reloading);
        let values = self.archive().open(subspace, Metric::Wdl)?;
        let planes = if set == Set::Mate {
            let distances = self.archive().open(subspace, Metric::Dtm)?;
            vec![(set, unpack_mates(self, subspace, &values, &distances)?)]
        } else {
            [Set::NotWon, Set::Lost]
                .into_iter()
                .zip(unpack_values(self, subspace, &values)?)
                .collect()
        };
        let planes: Vec<(Set, Arc<Plane>)> =
            planes.into_iter().map(|(set, plane)| (set, Arc::new(plane))).collect();
        planes.iter().for_each(|(set, plane)| self.store().keep(subspace, *set, plane.clone()));
        Ok(planes[usize::from(set == Set::Lost)].1.clone())
    }

    /// The boards on which a side that has moved, and taken `removed` stones, gets into `set` with
    /// the removals that it still owes.
    fn after_removals(
        &self,
        subspace: Subspace,
        placed: bool,
        set: Set,
        (removed, owed): (u8, u8),
    ) -> Result<Arc<Plane>, Error> {
        let here = subspace.after(placed, removed);
        if owed == 0 || here.mover == 0 {
            return self.solved(here, set);
        }
        let taken = self.after_removals(subspace, placed, set, (removed + 1, owed - 1))?;
        // A slide or flight that takes nothing is no exit.
        let may_end_here = self.rules.protects_mills() && (placed || removed > 0);
        let untouched = may_end_here.then(|| self.solved(here, set)).transpose()?;
        let layout = Layout::new((here.mover, here.other), set.cell());
        removal(self, layout, Some(&taken), untouched.as_deref()).map(Arc::new)
    }

    /// Runs `with` on the placements and captures that lead from a subspace into `set`.
    pub(crate) fn with_exits<R>(
        &self,
        subspace: Subspace,
        set: Set,
        with: impl FnOnce(&Pull) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let captures = subspace.moves_stones(&self.rules)
            && subspace.other > 0
            && subspace.most_mills(&self.rules, false) > 0;
        let motion =
            captures.then(|| self.after_removals(subspace, false, set, (0, 1))).transpose()?;
        let mut drops = Vec::new();
        if subspace.places() {
            // Most mills first: making those planes needs others, which can go before the rest come.
            for mills in (0..=subspace.most_mills(&self.rules, true)).rev() {
                drops.push(self.after_removals(subspace, true, set, (0, mills))?);
            }
        }
        let drops = [0, 1, 2]
            .map(|mills| drops.iter().rev().nth(mills).or(drops.first()).map(|plane| &**plane));
        with(&Pull::new(
            self,
            subspace,
            set.cell(),
            drops,
            [None, motion.as_deref(), motion.as_deref()],
        )?)
    }
}
