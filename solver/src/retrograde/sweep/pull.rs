//! Placements, slides and flights into given planes.

use super::edits::Kind;
use super::half::Half;
use super::kernels::{Gate, complement, mirror};
use super::{Order, Scratch, Sources, for_each_block};
use crate::index::{Class, Orbit, Symmetry};
use crate::retrograde::planes::{Cell, Layout, Matrix, Plane};
use crate::retrograde::simd::Line;
use crate::retrograde::work::Work;
use crate::{Error, Subspace};

/// The moves of one subspace that lead into some planes.
pub(crate) struct Pull<'a> {
    pub(crate) layout: Layout,
    drops: Sources<'a>,
    motion: Sources<'a>,
    /// For a side that flies: the boards with one stone in the air that can land well on the
    /// middle or inner ring, and those that can on the outer ring.
    landings: Option<[Plane; 2]>,
}

/// How a matrix of a pull came about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Made {
    Directly,
    ByMirror,
}

fn swapped(class: Class) -> Class {
    let (mover, other) = class.counts();
    Class::of(other.into(), mover.into()).unwrap_or(class)
}

fn only(plane: &Plane) -> Sources<'_> {
    [Some(plane), None, None]
}

impl<'a> Pull<'a> {
    pub(crate) fn new(
        work: &Work,
        subspace: Subspace,
        cell: Cell,
        drops: Sources<'a>,
        motion: Sources<'a>,
    ) -> Result<Pull<'a>, Error> {
        let motion = if subspace.moves_stones(&work.rules) { motion } else { [None; 3] };
        let flies = subspace.flies(&work.rules) && motion.iter().any(Option::is_some);
        let landings = flies.then(|| {
            landings(work, Layout::new((subspace.other, subspace.mover - 1), cell), motion)
        });
        Ok(Pull {
            layout: Layout::new((subspace.mover, subspace.other), cell),
            drops,
            motion,
            landings: landings.transpose()?,
        })
    }

    fn add_moves(&self, half: &mut Half) {
        let within_rings = if self.landings.is_some() { Kind::Hop } else { Kind::Slide };
        for (kind, sources) in [(Kind::Drop, self.drops), (within_rings, self.motion)] {
            if sources.iter().any(Option::is_some) {
                half.on_outer(kind, sources);
                if half.is_upper() {
                    half.on_middle(kind, sources);
                }
            }
        }
        if let Some([elsewhere, on_outer]) = &self.landings {
            half.on_outer(Kind::Lift, only(elsewhere));
            half.on_middle(Kind::Lift, only(on_outer));
        } else if self.motion.iter().any(Option::is_some) {
            half.along_spokes(self.motion);
        }
    }

    /// Hands `take` each matrix of one block of the result, in the mover's colours. Of two mirror
    /// images, the second is made from the first as `take` leaves it.
    pub(crate) fn block(
        &self,
        scratch: &mut Scratch,
        middle: Orbit,
        upper_only: bool,
        mut take: impl FnMut(&Matrix, &mut [Line], Made),
    ) {
        let (seen_as, g) = middle.ring().swapped().locate();
        let (simd, cell, mut whole) =
            (scratch.simd, scratch.cell, std::mem::take(&mut scratch.whole));
        for (upper, lower) in self.layout.pairs(middle) {
            // Exchanging colours reorders the orbits of a class with equal sides. That is cheap for
            // rows, so such a class is made the outer one; if both are such, each has its turn.
            let reorders = |class: Class| swapped(class) == class;
            let (mut first, mut second) =
                if reorders(upper.inner) { (lower, upper) } else { (upper, lower) };
            scratch.both_halves(
                &mut whole,
                seen_as,
                (swapped(first.outer), swapped(first.inner)),
                |half| self.add_moves(half),
            );
            if g != Symmetry::IDENTITY || reorders(first.outer) {
                scratch.swap_rows(&mut whole, first, g);
            }
            if reorders(first.inner) {
                (first, second) = (second, first);
                mirror(simd, cell, (first.outer, first.inner), &mut scratch.spare[0], None, &whole);
                std::mem::swap(&mut whole, &mut scratch.spare[0]);
                scratch.swap_rows(&mut whole, first, Symmetry::IDENTITY);
            }
            if first.is_upper() || !upper_only {
                take(first, &mut whole[..first.lines().len()], Made::Directly);
            }
            if first.outer != first.inner && (second.is_upper() || !upper_only) {
                let opposite = &mut scratch.spare[0][..second.lines().len()];
                mirror(simd, cell, (second.outer, second.inner), opposite, None, &whole);
                take(second, opposite, Made::ByMirror);
            }
        }
        scratch.whole = whole;
    }

    /// The whole result; for bits, optionally its complement.
    pub(crate) fn plane(&self, work: &Work, complemented: bool) -> Result<Plane, Error> {
        let mut plane = work.plane(self.layout.clone())?;
        let scratch = || work.scratch(self.layout.cell);
        for_each_block(Order::ByOther, plane.blocks_mut().1, scratch, |scratch, middle, block| {
            self.block(scratch, middle, false, |matrix, lines, _| match complemented {
                true => complement(work.simd, matrix.inner, &mut block[matrix.lines()], lines),
                false => block[matrix.lines()].copy_from_slice(lines),
            });
        });
        Ok(plane)
    }
}

impl Scratch<'_> {
    /// Exchanges the colours of the outer ring, and of a middle ring that this turns by `g`.
    fn swap_rows(&mut self, lines: &mut Vec<Line>, matrix: &Matrix, g: Symmetry) {
        let (rows, target) = (self.rows(matrix.inner), &mut self.spare[0]);
        target[..matrix.lines().len()].fill(Line::ZERO);
        let steps =
            self.edits.of_class(Kind::Swap, matrix.outer)[0][0].iter().map(|edit| edit.step(g));
        rows.gather(target, lines, g, Gate::All, steps);
        std::mem::swap(lines, target);
    }
}

/// A flight between rings is a lift, then a drop. The two must be on different rings, or a stone
/// could land where it stood.
fn landings(work: &Work, layout: Layout, sources: Sources) -> Result<[Plane; 2], Error> {
    let (mut elsewhere, mut on_outer) = (work.plane(layout.clone())?, work.plane(layout.clone())?);
    let blocks = elsewhere.blocks_mut().1.into_iter().zip(on_outer.blocks_mut().1);
    for_each_block(
        Order::ByMover,
        blocks,
        || work.scratch(layout.cell),
        |scratch, middle, (elsewhere, on_outer)| {
            for matrix in layout.matrices(middle) {
                let mut half = scratch.half(0, middle, (matrix.outer, matrix.inner));
                half.on_outer(Kind::Drop, sources);
                on_outer[matrix.lines()].copy_from_slice(half.lines);
                half.on_middle(Kind::Drop, sources);
                let opposite = &mut elsewhere[layout.matrix(middle, matrix.inner)];
                mirror(
                    work.simd,
                    layout.cell,
                    (matrix.inner, matrix.outer),
                    opposite,
                    None,
                    half.lines,
                );
            }
        },
    );
    Ok([elsewhere, on_outer])
}
