//! A solved plane as it is with some plies on the clock.

use crate::planes::{Colour, Plane};
use crate::simd::{byte_of, bytes_mut, ones};
use crate::workers::{Phase, Workers};
use merels_game::{Distance, Metric, Outcome, Subspace};
use merels_tables::format::{DistanceBlock, ValueBlock};
use merels_tables::index::{Orbit, Slot, Spot, Symmetry};
use merels_tables::{Error, Tablebase};

/// Makes draws of the wins, or of the losses, that take at least `too_many` plies. `from` has the
/// positions that are not won or those that are lost, with the side to move in the colour `mover`.
pub(crate) fn draw_the_slow(
    workers: &Workers,
    tablebase: &Tablebase,
    (subspace, outcome, too_many): (Subspace, Outcome, Distance),
    (from, mover): (&Plane, Colour),
    into: &mut Plane,
) -> Result<(), Error> {
    let layout = into.layout;
    let sheets =
        workers.each_sheet(Phase::Bans, Colour::First, into.sheets_mut(), |middle, sheet| {
            sheet.copy_from_slice(from.vectors(middle));
            let stored = if mover == Colour::First { middle } else { middle.swapped() };
            each_slow(tablebase, (subspace, outcome, too_many), stored, |spot| {
                let spot = if mover == Colour::First { spot } else { spot.recoloured() };
                spot.each_copy(|copy, places| {
                    let (byte, bit) = layout.bit(copy);
                    for place in ones(places) {
                        let cell = &mut bytes_mut(sheet)[byte / 64 * 64 + byte_of(place)];
                        *cell = if outcome == Outcome::Won { *cell | bit } else { *cell & !bit };
                    }
                });
            })
        });
    sheets.into_iter().collect()
}

/// Visits those positions round one middle ring of a table.
fn each_slow(
    tablebase: &Tablebase,
    (subspace, outcome, too_many): (Subspace, Outcome, Distance),
    middle: Orbit,
    mut visit: impl FnMut(Spot),
) -> Result<(), Error> {
    let tables = tablebase.tables();
    let open =
        |metric| tables.table(subspace, metric)?.ok_or_else(|| tables.not_solved(subspace, metric));
    let (of_values, of_distances) = (open(Metric::Wdl)?, open(Metric::Dtc)?);
    let (shape, mut values, mut distances) =
        (of_values.shape(), ValueBlock::default(), DistanceBlock::default());
    for block in shape.blocks_of(middle) {
        let slot = Slot { middle, block, unit: 0, inner: Orbit::default(), k: Symmetry::IDENTITY };
        values.read(of_values, middle, block)?;
        distances.read(of_distances, Metric::Dtc.into(), slot, &values)?;
        let slow = distances.such_that(Metric::Dtc.into(), outcome, |plies| plies >= too_many);
        let slow = Vec::from_iter(slow.into_iter().flat_map(u64::to_le_bytes));
        shape.each_run(middle, shape.units_of(middle, block), |row, h, first, units| {
            for (&unit, rank) in slow[units].iter().zip(first..).filter(|&(&unit, _)| unit != 0) {
                let (outer, inner) = (row.outer, row.inner.orbit(rank));
                ones(unit.into())
                    .for_each(|k| visit(Spot { middle, outer, inner, h, k: Symmetry::new(k) }));
            }
        });
    }
    Ok(())
}
