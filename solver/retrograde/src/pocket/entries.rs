//! What the full tables say of each position that a pocket table holds.

use crate::simd::{Simd, dispatch};
use merels_game::Outcome;
use merels_game::{Distance, Position, Rules, Subspace, Value};
use merels_pocket::make::Lesson;
use merels_pocket::{Contents, Stones, Verdict};
use merels_tables::format::{DistanceBlock, TableFile, TableKind, ValueBlock};
use merels_tables::index::{Orbit, Shape, Slot, Spot, Symmetries, Symmetry};
use merels_tables::{Error, Tablebase};
use rayon::prelude::*;
use std::ops::Range;

/// A whole table of values, decoded.
struct Values {
    subspace: Subspace,
    shape: &'static Shape,
    blocks: Vec<ValueBlock>,
}

impl Values {
    fn read(full: &Tablebase, subspace: Subspace) -> Result<Values, Error> {
        let file = open(full, subspace, TableKind::Wdl)?;
        let read = |block| {
            let mut values = ValueBlock::default();
            values.read(&file, file.shape().middle_of(block), block).map(|()| values)
        };
        let blocks = (0..file.shape().blocks()).into_par_iter().map(read);
        Ok(Values { subspace, shape: file.shape(), blocks: blocks.collect::<Result<_, _>>()? })
    }

    #[inline(always)]
    fn of(&self, position: &Position) -> Value {
        let slot = self.shape.slot(Spot::of(position.mover(), position.other()));
        self.blocks[slot.block].value(slot.unit, slot.k)
    }
}

fn open(full: &Tablebase, subspace: Subspace, kind: TableKind) -> Result<TableFile, Error> {
    let file = full.tables().open_apart(subspace, kind)?;
    file.ok_or_else(|| full.tables().not_solved(subspace, kind.metric()))
}

/// The full tables of one subspace, and the values of those that its removals lead to.
pub(super) struct Entries {
    pub(super) rules: Rules,
    pub(super) subspace: Subspace,
    pub(super) contents: Contents,
    values: TableFile,
    dtc: Option<TableFile>,
    after_removals: Vec<Values>,
}

impl Entries {
    pub(super) fn open(full: &Tablebase, subspace: Subspace) -> Result<Entries, Error> {
        let rules = full.rules();
        let children = subspace.children(&rules).into_iter();
        let after_removals = children
            .filter(|child| child.mover < subspace.other && !child.is_lost())
            .map(|child| Values::read(full, child));
        Ok(Entries {
            rules,
            subspace,
            contents: Contents::of(subspace, &rules),
            values: open(full, subspace, TableKind::Wdl)?,
            dtc: subspace
                .is_movement()
                .then(|| open(full, subspace, TableKind::Dtc))
                .transpose()?,
            after_removals: after_removals.collect::<Result<_, _>>()?,
        })
    }

    pub(super) fn shape(&self) -> &'static Shape {
        self.values.shape()
    }

    /// Appends the entries of some of the full tables' blocks. `pick` narrows down which of each
    /// unit's positions are looked at.
    pub(super) fn list(
        &self,
        simd: Simd,
        blocks: Range<usize>,
        pick: &mut dyn FnMut(Symmetries) -> Symmetries,
        entries: &mut Vec<Lesson>,
    ) -> Result<(), Error> {
        let shape = self.shape();
        let (mut values, mut distances) = (ValueBlock::default(), DistanceBlock::default());
        for block in blocks {
            let middle = shape.middle_of(block);
            let first = Slot { middle, block, unit: 0, inner: Orbit::new(0), k: Symmetry::new(0) };
            values.read(&self.values, middle, block)?;
            if let Some(dtc) = &self.dtc {
                distances.read(dtc, TableKind::Dtc, first, &values)?;
            }
            let mut is_whole = true;
            shape.each_run(middle, shape.units_of(middle, block), |row, h, rank, units| {
                // For the instructions that count and find bits.
                dispatch!(simd, |_lanes| for (unit, rank) in units.zip(rank..) {
                    let inner = row.inner.orbit(rank);
                    for k in pick(inner.distinct()).iter() {
                        let value = values.value(unit, k);
                        let mut dtc = None;
                        if self.dtc.is_some() && value != Value::Draw {
                            dtc = distances
                                .distance(TableKind::Dtc, Slot { unit, inner, k, ..first });
                            is_whole &= dtc.is_some();
                        }
                        let stones = Spot { middle, outer: row.outer, inner, h, k }.stones();
                        let position =
                            Position::new_unchecked(self.rules, self.subspace, stones.0, stones.1);
                        let verdict = self.verdict(&position, value, dtc);
                        entries.extend(
                            verdict.map(|verdict| Lesson { board: Stones::new(stones), verdict }),
                        );
                    }
                })
            });
            if let Some(dtc) = self.dtc.as_ref().filter(|_| !is_whole) {
                return Err(dtc.malformed(block));
            }
        }
        Ok(())
    }

    /// `None` where the table is asked nothing that matters.
    #[inline(always)]
    fn verdict(&self, position: &Position, value: Value, dtc: Option<Distance>) -> Option<Verdict> {
        let band = |outcome| Some(self.contents.bands?.of(outcome, dtc?.0));
        let has_wins = self.contents.has_wins;
        match value {
            Value::Loss if dtc == Some(Distance(0)) => None,
            Value::Loss => Some(Verdict::Lost(band(Outcome::Lost).unwrap_or(0))),
            Value::Win if dtc == Some(Distance(1)) && self.wins_by_removal(position) => None,
            Value::Win if has_wins => band(Outcome::Won).map(Verdict::Won),
            _ if self.has_removal(position, Value::Draw) => has_wins.then_some(Verdict::Escapes),
            _ => Some(Verdict::Neither),
        }
    }

    /// For a win in one ply, which else blocks the other side. A slide fills just one point.
    #[inline(always)]
    fn wins_by_removal(&self, position: &Position) -> bool {
        let room = self.rules.rings().neighbours(position.other()) & position.empty();
        room.len() > 1 || self.has_removal(position, Value::Win)
    }

    /// Whether a move that removes a stone is worth at least this.
    #[inline(always)]
    fn has_removal(&self, position: &Position, least: Value) -> bool {
        for ply in position.removals() {
            let child = position.play_unchecked(ply);
            let values =
                self.after_removals.iter().find(|values| values.subspace == child.subspace());
            let value = if let Some(values) = values { values.of(&child) } else { Value::Loss };
            if -value >= least {
                return true;
            }
        }
        false
    }
}
