//! Counting to mate, where each exit takes effect at its own ply. Two plies are a step of the codes.

use super::chain::{Chain, Count, Cycle, Frontier, SheetCount, usual_outcome};
use super::codes::Codes;
use crate::mate_code::{self, DRAW, LONG_PLIES};
use crate::packing::Distances;
use crate::planes::{Cell, Colour, Frame, Listing, Matrix, Plane, Sheet, Spare, Vectors};
use crate::sides::Sides;
use crate::simd::{Simd, Vector, bytes_mut, dispatch};
use crate::sweep::kernels::{Keep, compare};
use crate::sweep::seen_by_mover;
use crate::workers::{Phase, Workers};
use merels_game::Outcome;
use merels_tables::index::{Orbit, Spot};
use std::sync::Arc;

/// Solves a chain. Afterwards the winner's wins and the loser's losses have their true codes, and
/// no other position of the loser's has that of a loss. `planes` are bits to work in.
pub(crate) fn count_to_mate(
    workers: &Workers,
    cycle: Cycle,
    planes: Sides<&mut Plane>,
    codes: Sides<&mut Plane>,
) {
    workers.fill(Phase::Sweeps, planes.winner, Vector::FULL);
    workers.fill(Phase::Sweeps, planes.loser, Vector::ZERO);
    let count = Mates(Codes::new(&cycle, codes, LONG_PLIES / 2));
    let mut chain = Chain {
        cycle,
        workers,
        count,
        planes: Sides { winner: planes.winner, loser: planes.loser },
    };
    if !cycle.is_drawn() {
        let blocked = Frontier::Listed(chain.find_stuck(0));
        chain.run(1, Sides { winner: Frontier::none(), loser: blocked });
    }
    chain.count.0.spare_the_rest(workers, chain.planes.loser, DRAW);
}

struct Mates<'a>(Codes<'a>);

impl Count for Mates<'_> {
    fn entrants(
        &mut self,
        workers: &Workers,
        ply: u16,
        own: &Plane,
        most: usize,
    ) -> Option<Listing> {
        self.0.entrants(workers, (usual_outcome(ply), ply / 2), own, most)
    }

    fn is_spent(&self, _: u16) -> bool {
        self.0.is_spent()
    }

    fn keep_exposed(&self, ply: u16, spots: &mut Vec<Spot>) {
        self.0.keep_exposed(ply / 2, spots);
    }

    fn needs_list(&self, _: Outcome, _: u16) -> bool {
        false
    }

    fn sheets(&mut self, outcome: Outcome, ply: u16) -> Vec<impl SheetCount> {
        self.0.sheets(outcome, ply / 2)
    }

    fn record(&mut self, workers: &Workers, outcome: Outcome, ply: u16, decided: &Arc<Listing>) {
        self.0.record(workers, (outcome, ply / 2), decided);
    }
}

/// One sheet's distances, from a plane of codes in which the mover has this colour.
pub(crate) fn distances_to_mate(
    simd: Simd,
    plane: &Plane,
    mover: Colour,
    middle: Orbit,
) -> Distances<'static> {
    let codes = seen_by_mover(simd, plane, mover, middle);
    let layout = codes.layout.with(Cell::Bit);
    let mut values = Sides::from_fn(|_| Spare::new(layout.len(middle)));
    let mut bytes = Spare::new(codes.vectors.len());
    for Matrix { frame, vectors } in codes.layout.matrices(middle) {
        let (codes, bits) = (&codes.vectors[vectors.clone()], layout.matrix(frame));
        let frame = Frame { cell: Cell::Bit, ..frame };
        compare(simd, frame, (&mut values.winner[bits.clone()], codes), DRAW, Keep::AtLeast);
        compare(simd, frame, (&mut values.loser[bits], codes), DRAW + 1, Keep::AtLeast);
        let bytes = &mut bytes[vectors];
        dispatch!(simd, |lanes| {
            for (tile, codes) in bytes.iter_mut().zip(codes) {
                *tile = lanes.for_table(codes);
            }
            bytes_mut(bytes).iter_mut().for_each(|code| *code = mate_code::distance(*code));
        });
    }
    let values = values.map(|bits| Sheet { layout, middle, vectors: Vectors::Made(bits) });
    Distances { values, bytes, singles: Vec::new() }
}
