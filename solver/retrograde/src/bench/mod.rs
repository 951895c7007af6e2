//! The solver's parts, for the benchmarks. Nothing here is a stable interface.

mod replay;

pub use replay::Trace;

use super::output::OutputDirectory;
use super::packing::{Effort, pack_values, unpack_codes, unpack_values};
use super::planes::{Cell, Colour, Frame, Layout, Plane, Sheet, Spare};
use super::sides::Sides;
use super::simd::Simd;
use super::sweep::{ByMills, Mover, Pull, Removal, Sheltered, Source};
use super::workers::Workers;
use crate::{SolveError, SolveOptions};
use merels_game::Outcome;
use merels_game::{Position, Subspace};
use merels_tables::Error;
use merels_tables::format::TableKind;
use merels_tables::index::{Orbit, Shape, Spot};
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

/// The block and unit of a position, as one number.
pub fn index(position: &Position) -> usize {
    let slot = Shape::of(position.subspace().mover, position.subspace().other)
        .slot(Spot::of(position.mover(), position.other()));
    slot.block ^ slot.unit
}

/// Hands over each kernel on each vector path, with its name and the positions that it covers.
/// The directory must hold a game of at least five stones, with `dtm`.
pub fn for_each_kernel(
    directory: &Path,
    options: &SolveOptions,
    mut visit: impl FnMut(&str, u64, &dyn Fn() -> Result<(), Error>),
) -> Result<(), Error> {
    let (mut output, pool) = (OutputDirectory::inspect(directory, options)?, Arc::default());
    let subspace = |mover, other| Subspace::new(mover, other, 0, 0);
    for simd in Simd::available() {
        let mut run = |name: &str, (first, second), kernel: &dyn Fn() -> Result<(), Error>| {
            visit(
                &format!("{name}/{}", simd.name()),
                subspace(first, second).boards() / 16,
                kernel,
            );
        };
        let mut unpacker = |stones: (u8, u8), cell, outcome| {
            let mut open = |kind| output.open(subspace(stones.0, stones.1), kind);
            let (layout, values, mates) =
                (Layout::of(stones, cell), open(TableKind::Wdl)?, open(TableKind::Dtm)?);
            Ok::<_, Error>(move |middle| match cell {
                Cell::Bit => unpack_values(simd, layout, (&values, outcome), middle),
                Cell::Byte => unpack_codes(simd, layout, &values, (&mates, TableKind::Dtm), middle),
            })
        };
        let load = |stones, cell, unpack: &dyn Fn(Orbit) -> Result<Sheet<'static>, Error>| {
            let mut plane =
                Plane::new(&pool, Layout::of(stones, cell)).map_err(SolveError::NoMemory)?;
            for (middle, sheet) in Orbit::all().zip(plane.sheets_mut()) {
                sheet.copy_from_slice(&unpack(middle)?.vectors);
            }
            Ok::<_, Error>(plane)
        };
        let mover = Mover { simd, board: options.rules.rings(), colour: Colour::Second };
        for (cell, cells) in [(Cell::Bit, "bits"), (Cell::Byte, "bytes")] {
            let mut plane = |stones| load(stones, cell, &unpacker(stones, cell, Outcome::Lost)?);
            let (even, uneven, taken) = (plane((5, 5))?, plane((5, 3))?, plane((4, 5))?);
            let still = Pull {
                mover,
                placements: ByMills::NONE,
                motion: ByMills::NONE,
                flies: false,
                harmless: None,
            };
            let into = |plane| ByMills::quiet(Source::Plane(plane));
            for (moves, stones, pull) in [
                ("slides", (5, 5), Pull { motion: into(&even), ..still }),
                ("flights", (5, 3), Pull { motion: into(&uneven), flies: true, ..still }),
                ("placements", (5, 4), Pull { placements: into(&even), ..still }),
            ] {
                run(&format!("{moves} of {cells}"), stones, &|| {
                    make_all(stones, cell, |frame| pull.matrix(frame))
                });
            }
            let victim = Mover { colour: Colour::First, ..mover };
            let removal = Removal {
                victim,
                taken: Source::Plane(&taken),
                sheltered: Some(Sheltered::TakesAny),
            };
            run(&format!("removals of {cells}"), (5, 5), &|| {
                make_all((5, 5), cell, |frame| removal.matrix(frame))
            });
            let unpack = unpacker((5, 5), cell, Outcome::Lost)?;
            run(&format!("unpacking {cells}"), (5, 5), &|| {
                Orbit::all().try_for_each(|middle| unpack(middle).map(drop))
            });
        }
        let mut plane = |outcome| load((5, 5), Cell::Bit, &unpacker((5, 5), Cell::Bit, outcome)?);
        let planes = Sides { winner: plane(Outcome::Won)?, loser: plane(Outcome::Lost)? };
        run("packing values", (5, 5), &|| {
            let sheets = |middle| planes.as_ref().map(|plane| plane.sheet(middle));
            black_box(pack_values(
                &Workers::of_one(),
                simd,
                (subspace(5, 5), Effort::Quick),
                sheets,
            ));
            Ok(())
        });
    }
    Ok(())
}

fn make_all(stones: (u8, u8), cell: Cell, make: impl Fn(Frame) -> Spare) -> Result<(), Error> {
    let matrices = Orbit::all().flat_map(|middle| Layout::of(stones, cell).matrices(middle));
    matrices.for_each(|matrix| drop(black_box(make(matrix.frame))));
    Ok(())
}
