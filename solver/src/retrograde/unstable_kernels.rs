//! The solver's parts, for the benchmarks. Nothing here is a stable interface.

use super::archive::Archive;
use super::clock::Clock;
use super::planes::Cell;
use super::simd::Simd;
use super::store::Store;
use super::sweep::{Pull, Sources, removal};
use super::tables::{pack_values, unpack_mates, unpack_values};
use super::work::{Set, Work};
use crate::index::{Shape, Spot};
use crate::{Error, Metric, Position, SolveOptions, Subspace};
use std::path::Path;

/// The block and unit of a position, as one number.
pub fn index(position: &Position) -> usize {
    let slot = Shape::of(position.counts.mover, position.counts.other)
        .slot(Spot::of(position.mover, position.other));
    slot.block ^ slot.unit
}

/// Hands over each kernel on each vector path, with its name and the positions that it covers.
/// The directory must hold a game of at least five stones, with `dtm`.
pub fn for_each_kernel(
    directory: &Path,
    options: &SolveOptions,
    mut visit: impl FnMut(&str, u64, &dyn Fn() -> Result<(), Error>),
) -> Result<(), Error> {
    let [sliding, flying, placing] =
        [(5, 0), (3, 0), (4, 1)].map(|(mover, hand)| Subspace::new(mover, 5, hand, 0));
    for simd in Simd::available() {
        let archive = Archive::inspect(directory, options)?;
        let work =
            &Work::new(options.rules, simd, Clock::start(), u64::MAX, Store::default(), archive);
        let mut run = |name: &str, over: Subspace, kernel: &dyn Fn() -> Result<(), Error>| {
            visit(&format!("{name}/{}", simd.name()), over.boards() / 16, kernel);
        };
        for (set, cells) in [(Set::Lost, "bits"), (Set::Mate, "bytes")] {
            let pull = |subspace, cell: Cell, drops: Sources, motion: Sources| {
                Pull::new(work, subspace, cell, drops, motion)?.plane(work, false).map(drop)
            };
            let (even, uneven) =
                (work.solved(sliding, set)?, work.solved(flying.after(false, 0), set)?);
            let taken = work.solved(sliding.after(false, 1), set)?;
            run(&format!("slides of {cells}"), sliding, &|| {
                pull(sliding, set.cell(), [None; 3], [Some(&even), None, None])
            });
            run(&format!("flights of {cells}"), flying, &|| {
                pull(flying, set.cell(), [None; 3], [Some(&uneven), None, None])
            });
            run(&format!("placements of {cells}"), placing, &|| {
                pull(placing, set.cell(), [Some(&even), None, None], [None; 3])
            });
            run(&format!("removals of {cells}"), sliding, &|| {
                removal(work, even.layout.clone(), Some(&taken), None).map(drop)
            });
        }
        let values = work.archive().open(sliding, Metric::Wdl)?;
        let mates = work.archive().open(sliding, Metric::Dtm)?;
        let [not_won, lost] = unpack_values(work, sliding, &values)?;
        run("packing values", sliding, &|| pack_values(work, &not_won, &lost, 1).map(drop));
        run("unpacking values", sliding, &|| unpack_values(work, sliding, &values).map(drop));
        run("unpacking distances", sliding, &|| {
            unpack_mates(work, sliding, &values, &mates).map(drop)
        });
    }
    Ok(())
}
