//! Distances to mate that are too long for a code.
//!
//! The standard game has none, and other games few. So planes only say "252 plies or more", which
//! keeps every value right, and the true distances of those positions are worked out here, one by
//! one. That needs no plane: whatever decides a long distance is long itself, or 251 plies.

use crate::mate_code::{LONG_LOSS, LONG_PLIES, LONG_WIN};
use crate::planes::{Cell, Frame, Matrix, Sheet, Spare, list_all};
use crate::simd::{Simd, bytes};
use crate::sweep::kernels::{Keep, compare};
use crate::workers::{Phase, Workers};
use merels_game::{Position, Rules, Subspace};
use merels_tables::index::{Orbit, Spot};
use std::collections::HashMap;

/// The long distances of one subspace, sorted by canonical spot, with the mover's stones first.
#[derive(Default)]
pub(crate) struct Long(pub(crate) Vec<(Spot, u16)>);

impl Long {
    fn find(&self, spot: Spot) -> Option<usize> {
        self.0.binary_search_by_key(&spot, |&(spot, _)| spot).ok()
    }

    pub(crate) fn of_sheet(&self, middle: Orbit) -> &[(Spot, u16)] {
        let later = &self.0[self.0.partition_point(|(spot, _)| spot.middle < middle)..];
        &later[..later.partition_point(|(spot, _)| spot.middle == middle)]
    }
}

/// The positions of a sheet whose code is a long one, in order, each with its least distance.
pub(crate) fn saturated(simd: Simd, codes: &Sheet) -> Vec<(Spot, u16)> {
    let mut entries = Vec::new();
    for Matrix { frame, vectors } in codes.layout.matrices(codes.middle) {
        let (codes, frame) = (&codes.vectors[vectors], Frame { cell: Cell::Bit, ..frame });
        for code in [LONG_WIN, LONG_LOSS] {
            let mut found = Spare::new(frame.len());
            compare(simd, frame, (&mut found, codes), code, Keep::AtLeast);
            compare(simd, frame, (&mut found, codes), code + 1, Keep::BelowAndOld);
            list_all(simd, frame, &found, &mut entries);
        }
    }
    let least = |spot: Spot| {
        LONG_PLIES + u16::from(bytes(&codes.vectors)[codes.layout.byte(spot)] == LONG_WIN)
    };
    let spots = entries.into_iter().map(|entry| entry.spot(codes.middle).canonical());
    let mut found: Vec<(Spot, u16)> = spots.map(|spot| (spot, least(spot))).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// A long position of the subspaces at hand.
struct Node {
    is_win: bool,
    /// What its exits, and its children that are not long, make of its distance.
    bound: u16,
    /// Its long children in the cycle that count, as places among the nodes.
    children: Vec<u32>,
}

/// Replaces the least distances of one subspace, or the two of a cycle, by the true ones.
/// It fails with a position that its children do not bear out.
pub(crate) fn resolve(
    workers: &Workers,
    rules: Rules,
    own: &mut [(Subspace, Long)],
    earlier: &HashMap<Subspace, Long>,
) -> Result<(), Position> {
    let node = |subspace: Subspace, &(spot, least): &(Spot, u16)| {
        let ((mover, other), is_win) = (spot.stones(), least % 2 == 1);
        let position = Position::new_unchecked(rules, subspace, mover, other);
        let mut node =
            Node { is_win, bound: if is_win { u16::MAX } else { least }, children: Vec::new() };
        for child in position.moves().map(|ply| position.play_unchecked(ply)) {
            let side = own.iter().position(|(subspace, _)| *subspace == child.subspace());
            let Some(long) = side.map(|side| &own[side].1).or(earlier.get(&child.subspace()))
            else {
                continue;
            };
            let found = long.find(Spot::of(child.mover(), child.other()).canonical());
            let Some(place) = found.filter(|&place| long.0[place].1 % 2 != least % 2) else {
                continue;
            };
            match side {
                Some(side) => node.children.push((side * own[0].1.0.len() + place) as u32),
                None => node.bound = node.better(node.bound, long.0[place].1),
            }
        }
        node
    };
    let batches =
        own.iter().flat_map(|(subspace, long)| long.0.chunks(1000).map(|batch| (*subspace, batch)));
    let nodes = workers.each(Phase::Frontier, batches.collect(), |(subspace, batch)| {
        Vec::from_iter(batch.iter().map(|entry| node(subspace, entry)))
    });
    let distances = shortest_forced(&Vec::from_iter(nodes.into_iter().flatten()));
    let entries = own
        .iter_mut()
        .flat_map(|(subspace, long)| long.0.iter_mut().map(|entry| (*subspace, entry)));
    for ((subspace, (spot, plies)), found) in entries.zip(distances) {
        *plies = found;
        if found == u16::MAX {
            let (mover, other) = spot.stones();
            return Err(Position::new_unchecked(rules, subspace, mover, other));
        }
    }
    Ok(())
}

impl Node {
    /// The winner takes the shorter way, and the loser the longer.
    fn better(&self, so_far: u16, child: u16) -> u16 {
        let through = child.saturating_add(1);
        if self.is_win { so_far.min(through) } else { so_far.max(through) }
    }
}

/// Starts with every distance endless, and shortens them until none changes.
fn shortest_forced(nodes: &[Node]) -> Vec<u16> {
    let (mut distances, mut changed) = (vec![u16::MAX; nodes.len()], true);
    while std::mem::take(&mut changed) {
        for (place, node) in nodes.iter().enumerate() {
            let children = node.children.iter().map(|&child| distances[child as usize]);
            let found = children.fold(node.bound, |so_far, child| node.better(so_far, child));
            changed |= std::mem::replace(&mut distances[place], found) != found;
        }
    }
    distances
}
