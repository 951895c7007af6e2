//! The long tail of a cycle, where a ply decides too little to pay for a sweep: position by
//! position, from those that the last ply decided.

use crate::game::Board;
use crate::index::{Orbit, Spot, Symmetry, kept};
use crate::retrograde::planes::{Matrix, Plane, copies};
use crate::retrograde::simd::{Line, spread};
use crate::retrograde::sweep::kernels::words_mut;
use crate::{Points, Rules, Subspace};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

/// Positions in one batch: enough for their memory reads to overlap.
const BATCH: usize = 256;

/// How one side moves without leaving the cycle.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    board: Board,
    allowed: bool,
    flies: bool,
    protected: bool,
}

/// The stones of one side that are still to be tried, and the points left for the current one.
#[derive(Clone, Copy)]
struct Cursor {
    own: u32,
    enemy: u32,
    untried: u32,
    stone: u32,
    targets: u32,
    /// Whether a mill would take nothing, and so stay in the cycle.
    harmless: bool,
}

fn lowest(set: &mut u32) -> u32 {
    let bit = *set & set.wrapping_neg();
    *set ^= bit;
    bit
}

impl Motion {
    pub(super) fn of(rules: &Rules, subspace: Subspace) -> Motion {
        Motion {
            board: rules.board(),
            allowed: subspace.moves_stones(rules),
            flies: subspace.flies(rules),
            protected: rules.protects_mills(),
        }
    }

    #[inline(always)]
    fn cursor(&self, own: Points, enemy: Points) -> Cursor {
        let harmless = enemy.is_empty() || self.protected && self.board.in_mills(enemy) == enemy;
        let movable = if self.flies { own } else { own & self.board.neighbours(!(own | enemy)) };
        let untried = if self.allowed { movable.0 } else { 0 };
        Cursor { own: own.0, enemy: enemy.0, untried, stone: 0, targets: 0, harmless }
    }

    /// The side's stones after its next slide or flight, and the point that the stone is on then.
    #[inline(always)]
    fn shift(&self, cursor: &mut Cursor) -> Option<(Points, u32)> {
        while cursor.targets == 0 {
            cursor.stone = Some(lowest(&mut cursor.untried)).filter(|&stone| stone != 0)?;
            let reach =
                if self.flies { Points::ALL } else { self.board.neighbours(Points(cursor.stone)) };
            cursor.targets = reach.0 & !(cursor.own | cursor.enemy);
        }
        let target = lowest(&mut cursor.targets);
        Some((Points(cursor.own ^ cursor.stone | target), target))
    }

    /// The position after the next move that stays in the cycle.
    #[inline(always)]
    fn next_child(&self, cursor: &mut Cursor) -> Option<Spot> {
        loop {
            let (own, target) = self.shift(cursor)?;
            if cursor.harmless || self.board.in_mills(own).0 & target == 0 {
                return Some(Spot::of(Points(cursor.enemy), own));
            }
        }
    }

    /// The positions from which this side can have moved to `spots`.
    fn parents(&self, spots: &[Spot]) -> Vec<Spot> {
        let mut parents = Vec::with_capacity(16 * spots.len());
        for spot in spots {
            let (enemy, own) = spot.stones();
            let mut cursor = self.cursor(own, enemy);
            if !cursor.harmless {
                cursor.untried &= !self.board.in_mills(own).0;
            }
            while let Some((before, _)) = self.shift(&mut cursor) {
                parents.push(Spot::of(before, enemy));
            }
        }
        parents
    }

    /// Those of `spots` from which every move in the cycle leads out of `not_won`.
    fn without_escape(&self, spots: &[Spot], not_won: &Plane) -> Vec<Spot> {
        let start = |&spot: &Spot| {
            let (own, enemy) = spot.stones();
            (spot, self.cursor(own, enemy))
        };
        let mut alive: Vec<(Spot, Cursor)> = spots.iter().map(start).collect();
        let (mut trapped, mut children) = (Vec::new(), Vec::with_capacity(alive.len()));
        // One move of each at a time: most have an escape among their first few.
        while !alive.is_empty() {
            children.clear();
            alive.retain_mut(|(spot, cursor)| {
                let child = self.next_child(cursor);
                match child {
                    Some(child) => children.push(child),
                    None => trapped.push(*spot),
                }
                child.is_some()
            });
            sift(not_won.read(&children), &mut alive, |not_won| not_won == 0);
        }
        trapped
    }

    /// The positions, not yet won, that can move to one of `losses`.
    pub(super) fn wins(&self, losses: &[Spot], not_won: &Plane) -> Vec<Spot> {
        in_batches(losses, |batch| {
            let mut parents = self.parents(batch);
            sift(not_won.read(&parents), &mut parents, |not_won| not_won == 1);
            parents
        })
    }

    /// The positions that are lost now that `wins` are won or `entrants` have no safe exit.
    pub(super) fn losses(
        &self,
        wins: &[Spot],
        entrants: &[Spot],
        not_won: &Plane,
        keep_exposed: impl Fn(&mut Vec<Spot>) + Sync,
    ) -> Vec<Spot> {
        let mut lost = in_batches(wins, |batch| {
            let mut parents = self.parents(batch);
            keep_exposed(&mut parents);
            self.without_escape(&parents, not_won)
        });
        lost.extend(in_batches(entrants, |batch| self.without_escape(batch, not_won)));
        lost
    }
}

fn in_batches(spots: &[Spot], find: impl Fn(&[Spot]) -> Vec<Spot> + Sync + Send) -> Vec<Spot> {
    spots.par_chunks(BATCH).map(find).collect::<Vec<_>>().concat()
}

/// Keeps the items whose cell passes a test, with no branch on what cannot be predicted.
#[inline]
pub(super) fn sift<T: Copy>(cells: Vec<u8>, items: &mut Vec<T>, passes: impl Fn(u8) -> bool) {
    let mut kept = 0;
    for (place, cell) in cells.into_iter().enumerate() {
        items[kept] = items[place];
        kept += usize::from(passes(cell));
    }
    items.truncate(kept);
}

/// Gives every copy of each spot the bit `to`, and returns one spot for each position that changed.
pub(super) fn settle(plane: &mut Plane, mut spots: Vec<Spot>, to: bool) -> Vec<Spot> {
    if spots.is_empty() {
        return spots;
    }
    spots.par_sort_unstable_by_key(|spot| spot.middle.index() << 10 | spot.outer.index());
    let (layout, mut blocks) = plane.blocks_mut();
    let groups = spots.chunk_by(|a, b| a.middle == b.middle);
    let groups: Vec<_> =
        groups.map(|group| (std::mem::take(&mut blocks[group[0].middle.index()]), group)).collect();
    let changed = groups.into_par_iter().map(|(block, group): (&mut [Line], _)| {
        let tiles = words_mut(block);
        let changes = |&spot: &Spot| {
            let fresh =
                (tiles[layout.tile(spot)] >> (8 * spot.h.index() + spot.k.index()) & 1 == 1) != to;
            for (spot, mask) in fresh.then(|| copies(spot)).into_iter().flatten() {
                let tile = &mut tiles[layout.tile(spot)];
                *tile = if to { *tile | mask } else { *tile & !mask };
            }
            fresh
        };
        group.iter().copied().filter(changes).collect()
    });
    changed.collect::<Vec<Vec<Spot>>>().concat()
}

/// Gathers the positions of a sweep from all threads, unless they prove too many.
pub(super) struct Collector {
    most: usize,
    count: AtomicUsize,
    spots: Mutex<Vec<Spot>>,
}

impl Collector {
    pub(super) fn new(most: usize) -> Collector {
        Collector { most, count: AtomicUsize::new(0), spots: Mutex::default() }
    }

    pub(super) fn is_full(&self) -> bool {
        self.count.load(Ordering::Relaxed) > self.most
    }

    /// Adds the positions of an upper matrix of bits, nearly all of them once.
    pub(super) fn add(&self, middle: Orbit, matrix: &Matrix, lines: &[Line]) {
        if self.is_full() {
            return;
        }
        let mut found = Vec::new();
        for (at, line) in lines
            .iter()
            .enumerate()
            .filter(|(_, line)| line.0.iter().fold(0, |any, tile| any | tile) != 0)
        {
            let outer = matrix.outer.orbit(at / matrix.width);
            let kept = spread(kept(middle, outer).0);
            let mut tiles =
                (0..8).fold(0, |tiles, tile| tiles | u32::from(line.0[tile] != 0) << tile);
            while tiles != 0 {
                let tile = lowest(&mut tiles).trailing_zeros() as usize;
                let inner = matrix.inner.orbit(8 * (at % matrix.width) + tile);
                let mut bits = line.0[tile] & kept & u64::from_le_bytes([inner.distinct().0; 8]);
                while bits != 0 && outer <= inner {
                    let bit = bits.trailing_zeros() as usize;
                    found.push(Spot {
                        middle,
                        outer,
                        inner,
                        h: Symmetry::new(bit / 8),
                        k: Symmetry::new(bit),
                    });
                    bits &= bits - 1;
                }
            }
        }
        if !found.is_empty() {
            self.count.fetch_add(found.len(), Ordering::Relaxed);
            self.spots.lock().unwrap_or_else(PoisonError::into_inner).append(&mut found);
        }
    }

    /// `None` if there were too many.
    pub(super) fn finish(self) -> Option<Vec<Spot>> {
        (!self.is_full()).then(|| self.spots.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}
