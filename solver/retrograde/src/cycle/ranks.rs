//! Ranking draws.
//!
//! Endless play pays each side the rank of its own subspace. So to force a higher rank is to force
//! an exit that gives at least that: a chain, in which such exits count as wins. The sets nest, so
//! one chain serves all. It starts from the real wins, and for each rank in turn, from the highest
//! down to the side's own, lets the exits of that rank in and runs until nothing more is decided.
//!
//! ```text
//!          wins | rank 21                   | rank 20             | ..  | own rank + 1
//! ply           | 1      2      3     4  .. | 1      2      3  .. |
//! winner        | exits         ->          | exits         ->    |
//! loser         |        exits        ->    |        exits        |
//! ```
//!
//! Half the ply at which a position of the loser's is decided is its *hold*. A side that always
//! moves to the least hold of its rank cannot be kept from an exit.

use super::chain::{Chain, Count, Cycle, Frontier, SheetCount, usual_outcome};
use super::codes::{CodeSheet, Codes};
use super::marks::{Marks, mark_listed};
use crate::packing::Distances;
use crate::planes::{Cell, Colour, Frame, Listing, Matrix, Plane, Sheet, Spare, Vectors};
use crate::rank_code::{LOSS, WIN};
use crate::sides::Sides;
use crate::simd::{Simd, Vector, bytes_mut, dispatch};
use crate::sweep::kernels::{Keep, combine, compare};
use crate::workers::{Phase, Workers};
use merels_game::DrawRank;
use merels_game::Outcome;
use merels_tables::format::{HIGHEST_RANK, rank_byte};
use merels_tables::index::Spot;
use std::sync::Arc;

/// Solves a chain whose winner's subspace has the rank `own`. `values` are its positions that are
/// not won and the loser's that are lost. Afterwards those where the winner wins or presses, and
/// where the loser loses or resists, have their true codes, and no other of the loser's is worse
/// than stable.
pub(crate) fn rank_draws(
    workers: &Workers,
    (cycle, own): (Cycle, DrawRank),
    values: Sides<&mut Plane>,
    codes: Sides<&mut Plane>,
    holds: &mut Plane,
) {
    let (simd, not_won) = (cycle.simd, &*values.winner);
    workers.fill(Phase::Sweeps, holds, Vector::ZERO);
    let sheets = Marks::of(simd, codes.winner, WIN);
    workers.each_sheet(Phase::Sweeps, Colour::First, sheets, |middle, mut codes| {
        for Matrix { frame, vectors } in not_won.layout.matrices(middle) {
            let mut won = Spare::new(frame.len());
            combine(simd, &mut won, &not_won.vectors(middle)[vectors], |_, not_won| !not_won);
            codes.mark(frame, &won);
        }
    });

    let step = |rank: DrawRank| u16::from(rank_byte(rank) - WIN);
    let (first, last) = (step(HIGHEST_RANK), step(own) - 1);
    let codes = Codes::new(&cycle, Sides { winner: codes.winner, loser: codes.loser }, last);
    let count = Ranks { simd, codes, step: first, holds };
    let mut chain = Chain {
        cycle,
        workers,
        count,
        planes: Sides { winner: values.winner, loser: values.loser },
    };
    for step in first..=last {
        chain.count.step = step;
        chain.run(1, Sides::from_fn(|_| Frontier::none()));
    }
    chain.count.codes.spare_the_rest(workers, chain.planes.loser, rank_byte(-own));
}

struct Ranks<'a> {
    simd: Simd,
    codes: Codes<'a>,
    /// That of the rank at hand.
    step: u16,
    holds: &'a mut Plane,
}

/// The last ply at which exits take effect.
const EXITS: u16 = 2;

/// A hold too long for its byte is refused when it is packed.
fn hold(ply: u16) -> u8 {
    (ply / 2).min(u8::MAX.into()) as u8
}

impl Count for Ranks<'_> {
    fn entrants(
        &mut self,
        workers: &Workers,
        ply: u16,
        own: &Plane,
        most: usize,
    ) -> Option<Listing> {
        if ply > EXITS {
            return Some(Listing::default());
        }
        self.codes.entrants(workers, (usual_outcome(ply), self.step), own, most)
    }

    fn is_spent(&self, ply: u16) -> bool {
        ply > EXITS
    }

    fn keep_exposed(&self, _: u16, spots: &mut Vec<Spot>) {
        self.codes.keep_exposed(self.step, spots);
    }

    fn needs_list(&self, _: Outcome, _: u16) -> bool {
        false
    }

    fn sheets(&mut self, outcome: Outcome, ply: u16) -> Vec<impl SheetCount> {
        let holds = Marks::of(self.simd, self.holds, hold(ply)).into_iter();
        let holds = holds.map(|holds| (outcome == Outcome::Lost).then_some(holds));
        let sheets = self.codes.sheets(outcome, self.step).into_iter().zip(holds);
        sheets.map(|(codes, holds)| RankSheet { codes, holds }).collect()
    }

    fn record(&mut self, workers: &Workers, outcome: Outcome, ply: u16, decided: &Arc<Listing>) {
        self.codes.record(workers, (outcome, self.step), decided);
        if outcome == Outcome::Lost {
            mark_listed(workers, self.simd, self.holds, decided, hold(ply));
        }
    }
}

struct RankSheet<'a> {
    codes: CodeSheet<'a>,
    /// For the loser only.
    holds: Option<Marks<'a>>,
}

impl SheetCount for RankSheet<'_> {
    fn judge(&self, matrix: &Matrix, found: &mut [Vector]) {
        self.codes.judge(matrix, found);
    }

    fn mark(&mut self, matrix: &Matrix, new: &[Vector]) {
        self.codes.mark(matrix, new);
        self.holds.iter_mut().for_each(|holds| holds.mark(matrix.frame, new));
    }
}

/// One sheet of a table of draws: its `holds`, or else its ranks. The draws stand for the wins.
pub(crate) fn entries_of_draws(
    simd: Simd,
    codes: &Sheet,
    holds: Option<&Sheet>,
) -> Distances<'static> {
    let (layout, middle) = (codes.layout.with(Cell::Bit), codes.middle);
    let mut decided = Spare::new(layout.len(middle));
    let mut bytes = Spare::new(codes.vectors.len());
    for Matrix { frame, vectors } in codes.layout.matrices(middle) {
        let (entries, codes) =
            (&holds.unwrap_or(codes).vectors[vectors.clone()], &codes.vectors[vectors.clone()]);
        let (decided, frame) =
            (&mut decided[layout.matrix(frame)], Frame { cell: Cell::Bit, ..frame });
        compare(simd, frame, (decided, codes), LOSS, Keep::AtLeast);
        compare(simd, frame, (decided, codes), WIN + 1, Keep::BelowOrOld);
        let (bytes, are_ranks) = (&mut bytes[vectors], holds.is_none());
        dispatch!(simd, |lanes| {
            for (tile, entries) in bytes.iter_mut().zip(entries) {
                *tile = lanes.for_table(entries);
            }
            if are_ranks {
                let of_draw = |code| if code == WIN || code == LOSS { 0 } else { code };
                bytes_mut(bytes).iter_mut().for_each(|code| *code = of_draw(*code));
            }
        });
    }
    let values = Sides { winner: decided, loser: Spare::filled(layout.len(middle), Vector::ZERO) };
    let values = values.map(|bits| Sheet { layout, middle, vectors: Vectors::Made(bits) });
    Distances { values, bytes, singles: Vec::new() }
}
