//! The ply at which each position of one outcome was decided, counting to conversion.
//!
//! A byte a position would be too slow to update and too large to keep. But the first few sweeps
//! decide nearly all, so each of those is a *layer*, whose number takes a few bits a position.
//! The rest is kept as the lists that the frontier needs anyway.

use super::chain::usual_outcome;
use crate::packing::Distances;
use crate::planes::{Cell, Colour, Listing, Plane, Spare};
use crate::sides::Sides;
use crate::simd::{Simd, Vector, dispatch};
use crate::sweep::seen_by_mover;
use merels_game::Outcome;
use merels_tables::format::LONG;
use merels_tables::index::Orbit;
use std::sync::Arc;

/// The planes that hold the number of a position's layer.
pub(crate) const LAYER_BITS: usize = 3;

/// The numbers of the layers in turn. A sweep writes a plane for each set bit, so few come first.
const NUMBERS: [usize; 1 << LAYER_BITS] = [0, 1, 2, 4, 3, 5, 6, 7];

#[derive(Default)]
pub(crate) struct History {
    /// The ply of each layer.
    layers: Vec<u8>,
    /// Later lists overrule earlier ones, and all overrule the layers.
    lists: Vec<(u16, Arc<Listing>)>,
}

impl History {
    /// With one layer, to which every position belongs that is not recorded otherwise.
    pub(crate) fn all_at(ply: u8) -> History {
        History { layers: vec![ply], lists: Vec::new() }
    }

    pub(super) fn has_layer_for(&self, outcome: Outcome, ply: u16) -> bool {
        self.layers.len() < 1 << LAYER_BITS && ply < LONG.into() && outcome == usual_outcome(ply)
    }

    /// The number of a new layer for a sweep, if there is room for one.
    pub(super) fn add_layer(&mut self, outcome: Outcome, ply: u16) -> Option<usize> {
        self.has_layer_for(outcome, ply).then(|| {
            self.layers.push(ply as u8);
            NUMBERS[self.layers.len() - 1]
        })
    }

    pub(super) fn add_list(&mut self, ply: u16, decided: &Arc<Listing>) {
        // Only the blocked, at ply 0, overrule an earlier list.
        debug_assert!(ply == 0 || self.lists.last().is_none_or(|&(last, _)| last <= ply));
        self.lists.push((ply, decided.clone()));
    }
}

/// All that is known of a subspace's wins, or of its losses.
pub(crate) struct Recorded<'a> {
    /// The mover's colour in the planes and lists.
    pub(crate) mover: Colour,
    /// The positions that are not won, or those that are lost.
    pub(crate) values: &'a Plane,
    /// None if there is only one layer.
    pub(crate) layers: Vec<&'a Plane>,
    pub(crate) history: History,
}

/// One sheet's distances.
pub(crate) fn distances_to_conversion<'a>(
    simd: Simd,
    recorded: &Sides<Recorded<'a>>,
    middle: Orbit,
) -> Distances<'a> {
    let values = recorded.as_ref().map(|side| seen_by_mover(simd, side.values, side.mover, middle));
    let layers = recorded.as_ref().map(|side| {
        Vec::from_iter(
            side.layers.iter().map(|plane| seen_by_mover(simd, plane, side.mover, middle)),
        )
    });
    let (of_bits, of_bytes) = (values.winner.layout, values.winner.layout.with(Cell::Byte));
    // By a layer's number, with the next bit set for a loss.
    let mut plies = [0; 16];
    for (outcome, first) in [(Outcome::Won, 0), (Outcome::Lost, 1 << LAYER_BITS)] {
        let layers = NUMBERS.iter().zip(&recorded[outcome].history.layers);
        layers.for_each(|(&number, &ply)| plies[first + number] = ply);
    }
    let mut bytes = Spare::new(of_bytes.len(middle));
    dispatch!(simd, |lanes| {
        let (not_won, lost, tiles) = (&*values.winner.vectors, &*values.loser.vectors, &mut *bytes);
        let marks = layers.winner.iter().zip(&layers.loser);
        let marks = Vec::from_iter(marks.map(|(wins, losses)| (&*wins.vectors, &*losses.vectors)));
        for outer in of_bits.matrices(middle).flat_map(|matrix| matrix.frame.rows.orbits()) {
            for (at, tiles) in
                of_bits.row(middle, outer).zip(tiles[of_bytes.row(middle, outer)].chunks_mut(8))
            {
                // A vector for each bit of that index, which is then turned into one for each column.
                let mut square = [Vector::ZERO; 8];
                for (bit, (wins, losses)) in square.iter_mut().zip(&marks) {
                    *bit = lanes.for_table(&lanes.or(wins[at], losses[at]));
                }
                square[LAYER_BITS] = lanes.for_table(&lost[at]);
                square[7] = lanes.for_table(&lanes.without(not_won[at], lost[at]));
                lanes.transpose_across(&mut square);
                for (tile, &index) in tiles.iter_mut().zip(&square) {
                    *tile = lanes.look_up(plies, index);
                }
            }
        }
    });

    let mut singles = Vec::new();
    for Recorded { mover, history, .. } in recorded.as_ref().both() {
        for (ply, listing) in &history.lists {
            match mover {
                Colour::First => singles.extend(listing.spots(middle).map(|spot| (spot, *ply))),
                Colour::Second => singles.extend(
                    listing.spots(middle.swapped()).map(|spot| (spot.recoloured().upper(), *ply)),
                ),
            }
        }
    }
    Distances { values, bytes, singles }
}
