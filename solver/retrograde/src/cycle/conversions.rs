//! Counting to conversion, where every exit takes effect at ply 1. Values alone are found this way too.

use super::chain::{Chain, Count, Cycle, Frontier, SheetCount};
use super::frontier::sift;
use super::history::{History, LAYER_BITS};
use crate::planes::{ListedSpot, Listing, Matrix, Plane};
use crate::sides::Sides;
use crate::simd::{Simd, Vector};
use crate::sweep::kernels::combine;
use crate::workers::{Phase, Workers};
use merels_game::Outcome;
use merels_game::Position;
use merels_tables::index::{Orbit, Spot};
use std::sync::Arc;

/// Solves a chain. `planes` are the winner's positions that no exit wins, which become those that
/// are not won, and a plane for the loser's lost ones. `exposed` are the loser's that no exit saves.
/// With planes for their `layers`, the plies are remembered too.
pub(crate) fn count_to_conversion(
    workers: &Workers,
    cycle: Cycle,
    planes: Sides<&mut Plane>,
    exposed: &Plane,
    mut layers: Option<Sides<[&mut Plane; LAYER_BITS]>>,
) -> Sides<History> {
    workers.fill(Phase::Sweeps, planes.loser, Vector::ZERO);
    for plane in layers.iter_mut().flat_map(|layers| layers.as_mut().both()).flatten() {
        workers.fill(Phase::Sweeps, plane, Vector::ZERO);
    }
    let is_counted = layers.is_some() || cycle.limit().is_some();
    let histories = Sides { winner: History::all_at(1), loser: History::default() };
    let count = Conversions { simd: cycle.simd, exposed, layers, histories };
    let mut chain = Chain {
        cycle,
        workers,
        count,
        planes: Sides { winner: planes.winner, loser: planes.loser },
    };
    if !cycle.is_drawn() {
        // Where plies do not matter, those who cannot move at all are found along with ply 2.
        let forced = if is_counted { first_plies(&mut chain) } else { Frontier::none() };
        // The wins by an exit are not counted. If they are few, ply 2 is worth listing.
        chain.run(2, Sides { winner: Frontier::Dense(1), loser: forced });
    }
    chain.count.histories
}

/// A loser with no move in the cycle is either blocked, at ply 0, or forced to take an exit, at
/// ply 1. Decides both, and the wins by blocking, and gives the forced.
fn first_plies(chain: &mut Chain<Conversions>) -> Frontier {
    let (stuck, Cycle { rules, subspaces, winner, .. }) = (chain.find_stuck(1), chain.cycle);
    let (mut blocked, mut forced) = (Listing::default(), Listing::default());
    for middle in Orbit::all() {
        let is_blocked = |entry: &ListedSpot| {
            let (other, mover) = winner.order(entry.spot(middle).stones());
            Position::new_unchecked(rules, subspaces.loser, mover, other).outcome().is_some()
        };
        let (at_once, later) = stuck.entries(middle).iter().copied().partition(is_blocked);
        blocked.set(middle, at_once);
        forced.set(middle, later);
    }
    chain.win(1, &blocked, &Listing::default());
    chain.count.record(chain.workers, Outcome::Lost, 0, &Arc::new(blocked));
    Frontier::Listed(Arc::new(forced))
}

struct Conversions<'a> {
    simd: Simd,
    exposed: &'a Plane,
    layers: Option<Sides<[&'a mut Plane; LAYER_BITS]>>,
    histories: Sides<History>,
}

struct ConversionSheet<'a> {
    simd: Simd,
    /// For the loser only.
    exposed: Option<&'a [Vector]>,
    /// The planes that the number of this sweep's layer has a bit for.
    marks: Vec<&'a mut [Vector]>,
}

impl Count for Conversions<'_> {
    fn entrants(&mut self, _: &Workers, _: u16, _: &Plane, _: usize) -> Option<Listing> {
        Some(Listing::default())
    }

    fn is_spent(&self, _: u16) -> bool {
        true
    }

    fn keep_exposed(&self, _: u16, spots: &mut Vec<Spot>) {
        sift(self.exposed, spots, |bit| bit != 0);
    }

    fn needs_list(&self, outcome: Outcome, ply: u16) -> bool {
        self.layers.is_some() && !self.histories[outcome].has_layer_for(outcome, ply)
    }

    fn sheets(&mut self, outcome: Outcome, ply: u16) -> Vec<impl SheetCount> {
        let (simd, exposed) = (self.simd, (outcome == Outcome::Lost).then_some(self.exposed));
        let sheet = |middle| ConversionSheet {
            simd,
            exposed: exposed.map(|plane| plane.vectors(middle)),
            marks: Vec::new(),
        };
        let mut sheets: Vec<ConversionSheet> = Orbit::all().map(sheet).collect();
        if let Some(layers) = &mut self.layers
            && let Some(layer) = self.histories[outcome].add_layer(outcome, ply)
        {
            for (_, plane) in
                layers[outcome].iter_mut().enumerate().filter(|(bit, _)| layer >> bit & 1 == 1)
            {
                sheets
                    .iter_mut()
                    .zip(plane.sheets_mut())
                    .for_each(|(sheet, marks)| sheet.marks.push(marks));
            }
        }
        sheets
    }

    fn record(&mut self, _: &Workers, outcome: Outcome, ply: u16, decided: &Arc<Listing>) {
        if self.layers.is_some() {
            self.histories[outcome].add_list(ply, decided);
        }
    }
}

impl SheetCount for ConversionSheet<'_> {
    fn judge(&self, matrix: &Matrix, found: &mut [Vector]) {
        if let Some(exposed) = self.exposed {
            combine(self.simd, found, &exposed[matrix.vectors.clone()], |escapes, exposed| {
                exposed & !escapes
            });
        }
    }

    fn mark(&mut self, matrix: &Matrix, new: &[Vector]) {
        for marks in &mut self.marks {
            combine(self.simd, &mut marks[matrix.vectors.clone()], new, |marks, new| marks | new);
        }
    }
}
