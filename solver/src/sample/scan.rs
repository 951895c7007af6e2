//! The boards that pass a filter in one block of a table, found from the block's bits and not by probes.

use super::filter::Filter;
use crate::{Error, Metric, Points, Tablebase, Value};
use merels_game::Outcome;
use merels_tables::format::{DistanceBlock, SMALL_BLOCK_ENTRIES, TableFile, ValueBlock};
use merels_tables::index::{Entry, Numbering, Orbit, Shape, Slot, Spot, Symmetries, Symmetry};

/// A board that a table keeps.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) stones: (Points, Points),
    /// How many boards it stands for, all of them its images. Each board has one entry, and a class
    /// with a symmetric ring may have several.
    pub(super) boards: u8,
}

pub(super) struct BlockScan<'a> {
    base: &'a Tablebase,
    filter: &'a Filter,
    shape: &'static Shape,
    /// On a small board, the order in the place of the shape.
    numbering: Option<Numbering>,
    /// `None` if the database leaves the table out.
    values: Option<&'a TableFile>,
    /// Whether it heeds the filter's demands too.
    is_strict: bool,
}

impl<'a> BlockScan<'a> {
    /// It passes the filter's values within all its ranges.
    pub(super) fn new(
        base: &'a Tablebase,
        filter: &'a Filter,
        is_strict: bool,
    ) -> Result<BlockScan<'a>, Error> {
        let shape = Shape::of(filter.subspace.mover, filter.subspace.other);
        let board = base.rules().board();
        let numbering = board.is_small().then(|| Numbering::of(board, filter.subspace));
        let values = base.tables().table(filter.subspace, Metric::Wdl)?;
        Ok(BlockScan { base, filter, shape, numbering, values, is_strict })
    }

    pub(super) fn blocks(&self) -> usize {
        self.numbering
            .map_or(self.shape.blocks(), |order| order.entries().div_ceil(SMALL_BLOCK_ENTRIES))
    }

    /// Whether it has to probe each board after all, which is some hundred times as slow.
    pub(super) fn probes(&self) -> bool {
        self.values.is_none() || self.is_strict || self.numbering.is_some()
    }

    pub(super) fn sift(&self, block: usize) -> Result<Vec<Candidate>, Error> {
        if let Some(numbering) = self.numbering {
            return self.probe_each(numbering, block);
        }
        let (masks, mut entries) = (self.masks(block)?, Vec::new());
        if masks.iter().all(|&mask| mask == 0) {
            return Ok(entries);
        }
        let middle = self.shape.middle_of(block);
        let mut failed = Ok(());
        self.shape.each_run(middle, self.shape.units_of(middle, block), |row, h, rank, units| {
            for (&mask, rank) in masks[units].iter().zip(rank..).filter(|&(&mask, _)| mask != 0) {
                let (outer, inner) = (row.outer, row.inner.orbit(rank));
                let boards = row.boards(middle, h, inner);
                for k in Symmetries(mask & inner.distinct().0).iter() {
                    let stones = Spot { middle, outer, inner, h, k }.stones();
                    match failed.as_ref().map_or(Ok(false), |()| self.passes(stones)) {
                        Ok(passes) => {
                            entries.extend(passes.then_some(Candidate { stones, boards }))
                        }
                        Err(error) => failed = Err(error),
                    }
                }
            }
        });
        failed.map(|()| entries)
    }

    fn probe_each(&self, numbering: Numbering, block: usize) -> Result<Vec<Candidate>, Error> {
        let mut entries = Vec::new();
        for number in (block * SMALL_BLOCK_ENTRIES..numbering.entries()).take(SMALL_BLOCK_ENTRIES) {
            let Entry { mover, other, boards } = numbering.entry(number);
            if self.passes((mover, other))? && self.filter.is_in_range(self.base, (mover, other))? {
                entries.push(Candidate { stones: (mover, other), boards });
            }
        }
        Ok(entries)
    }

    /// For each unit of a block, the `k` that its bits do not rule out.
    fn masks(&self, block: usize) -> Result<Vec<u8>, Error> {
        let middle = self.shape.middle_of(block);
        let Some(file) = self.values else {
            return Ok(vec![u8::MAX; self.shape.units_of(middle, block).len()]);
        };
        let mut values = ValueBlock::default();
        values.read(file, middle, block)?;
        let [losses, draws, wins] = [Value::Loss, Value::Draw, Value::Win]
            .map(|value| if self.filter.values.contains(&value) { u8::MAX } else { 0 });
        let units = values.won().iter().zip(values.lost());
        let mut masks: Vec<u8> =
            units.map(|(won, lost)| won & wins | lost & losses | !(won | lost) & draws).collect();
        let slot = Slot { middle, block, unit: 0, inner: Orbit::default(), k: Symmetry::IDENTITY };
        for &(metric, range) in &self.filter.ranges {
            if masks.iter().all(|&mask| mask == 0) {
                break;
            }
            let (tables, subspace) = (&self.base.tables(), self.filter.subspace);
            let file = tables.table(subspace, metric)?;
            let file = file.ok_or_else(|| tables.not_solved(subspace, metric))?;
            let mut distances = DistanceBlock::default();
            distances.read(file, metric.into(), slot, &values)?;
            let [won, lost] = Outcome::BOTH.map(|outcome| {
                distances.such_that(metric.into(), outcome, |plies| range.contains(plies))
            });
            let near = won.iter().zip(lost).flat_map(|(won, lost)| (won | lost).to_le_bytes());
            masks.iter_mut().zip(near).for_each(|(mask, near)| *mask &= near);
        }
        Ok(masks)
    }

    fn passes(&self, stones: (Points, Points)) -> Result<bool, Error> {
        if !self.probes() {
            return Ok(true);
        }
        let position = self.filter.position(stones);
        let value = self.base.value(&position)?;
        // Distances are slow to read, and the bits of the block have passed them.
        Ok(self.filter.values.contains(&value)
            && (!self.is_strict || self.filter.meets_demands(self.base, position, value)?))
    }
}
