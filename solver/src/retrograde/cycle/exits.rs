//! When the moves that leave a cycle take effect.

use super::frontier::{Collector, sift};
use crate::format::Outcome;
use crate::index::{Orbit, Spot};
use crate::retrograde::mate_code;
use crate::retrograde::planes::{Matrix, Plane};
use crate::retrograde::simd::{Line, Simd, dispatch};
use crate::retrograde::sweep::kernels::{combine, words_mut};
use crate::retrograde::sweep::{Order, for_each_block};

pub(crate) trait Exits: Sync {
    /// Whether anything can have this outcome at this ply.
    fn allows(&self, outcome: Outcome, ply: u16) -> bool;

    /// The positions whose exits change their outlook at this ply, or `None` if they are too many
    /// to list. `own` is the winner's plane of positions not won, or the loser's of lost ones.
    fn entrants(
        &mut self,
        simd: Simd,
        outcome: Outcome,
        ply: u16,
        own: &Plane,
    ) -> Option<Vec<Spot>>;

    /// Whether no exit is left to take effect.
    fn are_spent(&self) -> bool;

    /// Turns a matrix of what a sweep found into the positions that have the outcome by now. For
    /// wins the sweep found a winning move; for losses, an escape.
    fn judge(
        &self,
        simd: Simd,
        outcome: Outcome,
        ply: u16,
        place: (Orbit, &Matrix),
        found: &mut [Line],
    );

    /// Keeps those of the loser's positions whose every exit loses by this ply.
    fn keep_exposed(&self, ply: u16, spots: &mut Vec<Spot>);
}

/// Counting to conversion: every exit takes effect at ply 1.
pub(crate) struct Conversions {
    /// The loser's positions with no exit that draws or wins.
    pub(crate) exposed: Plane,
}

impl Exits for Conversions {
    fn allows(&self, _: Outcome, _: u16) -> bool {
        true
    }

    fn entrants(&mut self, _: Simd, _: Outcome, _: u16, _: &Plane) -> Option<Vec<Spot>> {
        Some(Vec::new())
    }

    fn are_spent(&self) -> bool {
        true
    }

    fn judge(
        &self,
        simd: Simd,
        outcome: Outcome,
        _: u16,
        (middle, matrix): (Orbit, &Matrix),
        found: &mut [Line],
    ) {
        if outcome == Outcome::Lost {
            combine(simd, found, self.exposed.matrix(middle, matrix.outer), |escapes, exposed| {
                exposed & !escapes
            });
        }
    }

    fn keep_exposed(&self, _: u16, spots: &mut Vec<Spot>) {
        sift(self.exposed.read(spots), spots, |exposed| exposed == 1);
    }
}

/// Counting to mate: each exit takes effect at its own distance.
pub(crate) struct Mates<'a> {
    /// The code of each position's best exit: the winner's, then the loser's.
    best: [&'a Plane; 2],
    /// The entrants of all later plies, last first, from when they are few enough.
    later: [Option<Vec<(u8, Spot)>>; 2],
    /// Listing reads a whole plane, so a try that failed is not repeated at once.
    next_try: [u16; 2],
    most_listed: usize,
}

impl<'a> Mates<'a> {
    pub(crate) fn new(best: [&'a Plane; 2], positions: u64) -> Mates<'a> {
        Mates {
            best,
            later: [None, None],
            next_try: [0; 2],
            most_listed: positions as usize / 64 + 64,
        }
    }

    /// Sets `tiles` to a function of each and of its positions whose code is in `low..=high`.
    #[inline]
    fn with_codes(
        &self,
        simd: Simd,
        outcome: Outcome,
        (middle, matrix): (Orbit, &Matrix),
        (low, high): (u8, u8),
        tiles: &mut [Line],
        with: impl Fn(u64, u64) -> u64,
    ) {
        let codes = self.best[outcome as usize]
            .matrix(middle, matrix.outer)
            .chunks_exact(matrix.inner.len());
        dispatch!(simd, |lanes| {
            for (row, codes) in tiles.chunks_exact_mut(matrix.width).zip(codes) {
                for (tile, &codes) in words_mut(row).iter_mut().zip(codes) {
                    let above = if high == u8::MAX { 0 } else { lanes.at_least(codes, high + 1) };
                    *tile = with(*tile, lanes.at_least(codes, low) & !above);
                }
            }
        })
    }

    fn list(&self, simd: Simd, outcome: Outcome, ply: u16, own: &Plane) -> Option<Vec<(u8, Spot)>> {
        let (codes, decided) = match outcome {
            Outcome::Won => ((mate_code::DRAW + 1, mate_code::win(ply)), 0),
            Outcome::Lost => ((mate_code::loss(ply), mate_code::DRAW - 1), !0),
        };
        let collector = Collector::new(self.most_listed);
        for_each_block(Order::ByMover, Orbit::all(), Vec::new, |tiles, middle, _| {
            for (matrix, _) in own.layout.pairs(middle).take_while(|_| !collector.is_full()) {
                tiles.clear();
                tiles.extend_from_slice(own.matrix(middle, matrix.outer));
                self.with_codes(simd, outcome, (middle, matrix), codes, tiles, |own, later| {
                    (own ^ decided) & later
                });
                collector.add(middle, matrix, tiles);
            }
        });
        let spots = collector.finish()?;
        let plies = self.best[outcome as usize].read(&spots).into_iter().map(mate_code::distance);
        let mut later: Vec<(u8, Spot)> = plies.zip(spots).collect();
        later.sort_by_key(|&(ply, _)| std::cmp::Reverse(ply));
        Some(later)
    }
}

impl Exits for Mates<'_> {
    fn allows(&self, outcome: Outcome, ply: u16) -> bool {
        (ply % 2 == 1) == (outcome == Outcome::Won)
    }

    fn entrants(
        &mut self,
        simd: Simd,
        outcome: Outcome,
        ply: u16,
        own: &Plane,
    ) -> Option<Vec<Spot>> {
        let side = outcome as usize;
        if self.later[side].is_none() && ply >= self.next_try[side] {
            self.later[side] = self.list(simd, outcome, ply, own);
            self.next_try[side] = ply + 4;
        }
        let later = self.later[side].as_mut()?;
        let due = later.drain(later.partition_point(|&(at, _)| u16::from(at) > ply)..);
        // Earlier ones were met by a sweep.
        Some(due.filter(|&(at, _)| u16::from(at) == ply).map(|(_, spot)| spot).collect())
    }

    fn are_spent(&self) -> bool {
        self.later.iter().all(|later| later.as_ref().is_some_and(Vec::is_empty))
    }

    fn judge(
        &self,
        simd: Simd,
        outcome: Outcome,
        ply: u16,
        place: (Orbit, &Matrix),
        found: &mut [Line],
    ) {
        match outcome {
            Outcome::Won => self.with_codes(
                simd,
                outcome,
                place,
                (mate_code::win(ply), u8::MAX),
                found,
                |wins, exits| wins | exits,
            ),
            Outcome::Lost => self.with_codes(
                simd,
                outcome,
                place,
                (0, mate_code::loss(ply)),
                found,
                |escapes, exposed| exposed & !escapes,
            ),
        }
    }

    fn keep_exposed(&self, ply: u16, spots: &mut Vec<Spot>) {
        sift(self.best[Outcome::Lost as usize].read(spots), spots, |code| {
            code <= mate_code::loss(ply)
        });
    }
}
