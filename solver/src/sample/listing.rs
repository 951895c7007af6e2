//! Every class that fits, in the order of the tables.

use super::filter::Filter;
use super::scan::BlockScan;
use super::workers::Workers;
use super::{Sample, SampleError};
use crate::Position;
use merels_tables::index::{Numbering, Shape, Spot};
use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// A round begins no further block once it has this many positions, which bounds the memory.
const ENOUGH: usize = 1 << 17;

/// The most blocks of a round, so that rare positions come out as they are found.
const MOST_BLOCKS: usize = 1024;

pub(super) struct Listing {
    filters: VecDeque<Filter>,
    /// The first filter's next block.
    block: usize,
    has_listed: bool,
}

impl Listing {
    pub(super) fn new(filters: Vec<Filter>) -> Listing {
        Listing { filters: filters.into(), block: 0, has_listed: false }
    }

    /// What the next blocks hold, which may be nothing. `None` at the end.
    pub(super) fn round(
        &mut self,
        workers: &mut Workers,
    ) -> Result<Option<Vec<Sample>>, SampleError> {
        let Some(filter) = self.filters.front() else {
            return if self.has_listed { Ok(None) } else { Err(SampleError::all_tried()) };
        };
        let (base, found) = (workers.base, AtomicUsize::new(0));
        let scan = BlockScan::new(base, filter, filter.is_demanding())?;
        let list = |&block: &usize| {
            let mut samples = Vec::new();
            for entry in scan.sift(block)? {
                let kept = filter.position(entry.stones);
                let (position, _) = kept.canonical();
                if share_entry(&kept, &position) {
                    let fitting = filter
                        .admit(base, Sample { position, evaluation: base.probe(&position)? })?;
                    // One that owes a removal has the other side to move, and so another least image.
                    let turned =
                        |found: Sample| Sample { position: found.position.canonical().0, ..found };
                    samples.extend(fitting.map(|found| {
                        if found.position.owed() > 0 { turned(found) } else { found }
                    }));
                }
            }
            found.fetch_add(samples.len(), Relaxed);
            Ok(samples)
        };
        let blocks: Vec<usize> = (self.block..scan.blocks()).take(MOST_BLOCKS).collect();
        let listed = workers.map_until(&blocks, 1, list, || found.load(Relaxed) >= ENOUGH)?;
        self.block += listed.len();
        self.has_listed |= found.into_inner() > 0;
        if self.block == scan.blocks() {
            self.block = 0;
            self.filters.pop_front();
        }
        Ok(Some(listed.concat()))
    }
}

/// Of a class's entries, the one that holds its canonical board speaks for it.
fn share_entry(one: &Position, other: &Position) -> bool {
    if one.board().is_small() {
        let numbering = Numbering::of(one.board(), one.subspace());
        return numbering.number(one.mover(), one.other())
            == numbering.number(other.mover(), other.other());
    }
    let entry = |position: &Position| {
        let shape = Shape::of(position.subspace().mover, position.subspace().other);
        let slot = shape.slot(Spot::of(position.mover(), position.other()));
        (slot.block, slot.unit, slot.inner.least(slot.k))
    };
    entry(one) == entry(other)
}
