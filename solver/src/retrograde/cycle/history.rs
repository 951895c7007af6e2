//! The ply at which each position was decided.

use crate::format::{LONG, Outcome};
use crate::index::{ORBITS, Orbit, Spot, Symmetry};
use crate::retrograde::planes::{Cell, Layout, Plane, copies};
use crate::retrograde::simd::{Line, dispatch};
use crate::retrograde::sweep::kernels::words;
use crate::retrograde::tables::Tiles;
use crate::retrograde::work::Work;
use crate::{Error, Subspace};

/// A byte a position would be too slow to update and too large to keep. So a sweep ORs what it
/// decides into a plane for each bit of its ply, and single positions go on a list.
pub(crate) struct History {
    layout: Layout,
    /// By bit of [`History::code`], made when first needed.
    bits: [Option<Plane>; 8],
    /// By middle ring. Later entries overrule the planes.
    singles: Vec<Vec<(Spot, u16)>>,
}

impl History {
    /// Until it is told otherwise, it has every win at ply 1 and every loss at ply 0.
    pub(crate) fn new(subspace: Subspace) -> History {
        let layout = Layout::new((subspace.mover, subspace.other), Cell::Bit).upper();
        History { layout, bits: Default::default(), singles: vec![Vec::new(); ORBITS] }
    }

    /// Wins are nearly all odd and losses even, so this spares the plane of the lowest bit.
    fn code(outcome: Outcome, ply: u8) -> u8 {
        ply ^ u8::from(outcome == Outcome::Won)
    }

    /// For each middle ring, the blocks that a sweep must OR its upper matrices into.
    pub(crate) fn marks(
        &mut self,
        work: &Work,
        outcome: Outcome,
        ply: u8,
    ) -> Result<Vec<Vec<&mut [Line]>>, Error> {
        let mut marks: Vec<Vec<&mut [Line]>> = Orbit::all().map(|_| Vec::new()).collect();
        let code = History::code(outcome, ply);
        for (_, plane) in self.bits.iter_mut().enumerate().filter(|(bit, _)| code >> bit & 1 == 1) {
            let plane = match plane {
                Some(plane) => plane,
                None => plane.insert(work.filled(self.layout.clone(), 0)?),
            };
            marks.iter_mut().zip(plane.blocks_mut().1).for_each(|(marks, block)| marks.push(block));
        }
        Ok(marks)
    }

    /// For a subspace with no move in a cycle, where all is decided at ply 1.
    pub(crate) fn lost_at_once(&mut self, work: &Work, lost: &Plane) -> Result<(), Error> {
        for (middle, marks) in Orbit::all().zip(self.marks(work, Outcome::Lost, 1)?) {
            marks
                .into_iter()
                .for_each(|marks| marks.copy_from_slice(&lost.block(middle)[..marks.len()]));
        }
        Ok(())
    }

    pub(super) fn note(&mut self, spots: &[Spot], ply: u16) {
        spots.iter().for_each(|&spot| self.singles[spot.middle.index()].push((spot, ply)));
    }

    /// Writes the distances of one block's upper matrices, given which positions are won.
    pub(crate) fn distances(&self, work: &Work, middle: Orbit, layout: &Layout, tiles: &mut Tiles) {
        let planes =
            self.bits.iter().enumerate().filter_map(|(bit, plane)| Some((bit, plane.as_ref()?)));
        let planes: Vec<(u64, &[u64])> = planes
            .map(|(bit, plane)| (0x0101_0101_0101_0101 << bit, words(plane.block(middle))))
            .collect();
        let (not_won, block) = (words(&tiles.not_won), &mut tiles.distances);
        dispatch!(work.simd, |lanes| {
            for outer in layout.matrices(middle).iter().flat_map(|matrix| matrix.outer.orbits()) {
                let first = 8 * self.layout.row(middle, outer).start;
                let row = &mut block[layout.row(middle, outer)];
                for (line, tile) in row.iter_mut().zip(&not_won[first..]) {
                    *line = lanes.keep_bytes(lanes.splat(0x0101_0101_0101_0101), !tile);
                }
                for &(bit, plane) in &planes {
                    for (line, &tile) in row.iter_mut().zip(&plane[first..]) {
                        *line = lanes.xor(*line, lanes.keep_bytes(lanes.splat(bit), tile));
                    }
                }
            }
            for &(spot, ply) in &self.singles[middle.index()] {
                for (spot, mask) in copies(spot) {
                    if spot.outer <= spot.inner {
                        let line = &mut block[layout.tile(spot)];
                        let byte = lanes.splat(u64::from_le_bytes([ply.min(LONG.into()) as u8; 8]));
                        *line =
                            lanes.or(lanes.keep_bytes(*line, !mask), lanes.keep_bytes(byte, mask));
                        if ply >= LONG.into() {
                            let bits = (0..64).filter(|bit| mask >> bit & 1 == 1);
                            tiles.long.extend(bits.map(|bit| {
                                (
                                    Spot {
                                        h: Symmetry::new(bit / 8),
                                        k: Symmetry::new(bit),
                                        ..spot
                                    },
                                    ply,
                                )
                            }));
                        }
                    }
                }
            }
        })
    }
}
