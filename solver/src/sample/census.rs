//! Where in its table the boards of a rare kind are, so that the nth can be found at once.

use super::SampleError;
use super::filter::Filter;
use super::scan::{BlockScan, Candidate};
use super::workers::Workers;
use crate::{Error, Tablebase};
use std::borrow::Cow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub(super) struct Census {
    /// Whether it counts only boards that meet the demands.
    pub(super) is_strict: bool,
    pub(super) boards: u64,
    parts: Vec<Part>,
}

/// A block that holds some of the boards.
pub(super) struct Part {
    /// The boards of all earlier blocks.
    pub(super) before: u64,
    block: usize,
    /// Its entries, if there was room. Otherwise the block is sifted again.
    kept: Option<Box<[Candidate]>>,
}

impl Census {
    /// Reads the whole table. `room` is how many more entries may be kept.
    pub(super) fn take(
        workers: &mut Workers,
        filter: &Filter,
        is_strict: bool,
        room: &AtomicUsize,
    ) -> Result<Census, SampleError> {
        let scan = BlockScan::new(workers.base, filter, is_strict)?;
        let blocks: Vec<usize> = (0..scan.blocks()).collect();
        let counted = workers.map(&blocks, if scan.probes() { 1 } else { 64 }, |&block| {
            let entries = scan.sift(block)?;
            let boards: u64 = entries.iter().map(|entry| u64::from(entry.boards)).sum();
            let taken = room.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(entries.len()));
            Ok((boards, taken.is_ok().then(|| entries.into())))
        })?;
        let mut census = Census { is_strict, boards: 0, parts: Vec::new() };
        for (block, (boards, kept)) in counted.into_iter().enumerate() {
            census.parts.extend((boards > 0).then_some(Part {
                before: census.boards,
                block,
                kept,
            }));
            census.boards += boards;
        }
        if census.boards > filter.candidates
            || filter.is_plain() && census.boards < filter.candidates
        {
            return Err(filter.miscounted(workers.base).into());
        }
        Ok(census)
    }

    /// The part that holds the board of this rank, which is less than [`Census::boards`].
    pub(super) fn part_of(&self, rank: u64) -> &Part {
        &self.parts[self.parts.partition_point(|part| part.before <= rank) - 1]
    }

    pub(super) fn entries<'a>(
        &self,
        base: &Tablebase,
        filter: &Filter,
        part: &'a Part,
    ) -> Result<Cow<'a, [Candidate]>, Error> {
        match &part.kept {
            Some(kept) => Ok(Cow::Borrowed(kept)),
            None => BlockScan::new(base, filter, self.is_strict)?.sift(part.block).map(Cow::Owned),
        }
    }
}
