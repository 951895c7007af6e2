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

    /// Hands `take` each matrix of one block of the result, in the mover's colours.
    pub(crate) fn block(
        &self,
        scratch: &mut Scratch,
        middle: Orbit,
        upper_only: bool,
        mut take: impl FnMut(&Matrix, &mut [Line]),
    ) {
        let (seen_as, g) = middle.ring().swapped().locate();
        for (upper, lower) in self.layout.pairs(middle) {
            let classes = (swapped(upper.outer), swapped(upper.inner));
            scratch.both_halves(seen_as, classes, |half| self.add_moves(half));
            take(upper, scratch.recolour(upper, g, 0));
            if !upper_only && !lower.is_upper() {
                take(lower, scratch.recolour(lower, g, 1));
            }
        }
    }

    /// The whole result; for bits, optionally its complement.
    pub(crate) fn plane(&self, work: &Work, complemented: bool) -> Result<Plane, Error> {
        let mut plane = work.plane(self.layout.clone())?;
        let scratch = || work.scratch(self.layout.cell);
        for_each_block(Order::ByOther, plane.blocks_mut().1, scratch, |scratch, middle, block| {
            self.block(scratch, middle, false, |matrix, lines| match complemented {
                true => complement(work.simd, matrix.inner, &mut block[matrix.lines()], lines),
                false => block[matrix.lines()].copy_from_slice(lines),
            });
        });
        Ok(plane)
    }
}

impl Scratch<'_> {
    /// One of the two whole matrices with its colours exchanged, which `g` does to the middle ring.
    /// Rings keep their rank unless both sides have equal stones on them; rows are cheap to
    /// reorder, so columns are reordered as the rows of the mirror image.
    fn recolour(&mut self, matrix: &Matrix, g: Symmetry, which: usize) -> &mut [Line] {
        let (outer, inner, size) = (matrix.outer, matrix.inner, matrix.lines().len());
        let (edits, rows, mirror_rows) = (self.edits, self.rows(inner), self.rows(outer));
        let reorder =
            |rows: super::kernels::Rows, class: Class, g, target: &mut [Line], source: &[Line]| {
                target[..class.len() * rows.width].fill(Line::ZERO);
                let steps = edits.of_class(Kind::Swap, class)[0][0].iter().map(|edit| edit.step(g));
                rows.gather(target, source, g, Gate::All, steps);
            };
        let [first, second] = &mut self.spare;
        if swapped(inner) != inner {
            reorder(rows, outer, g, first, &self.whole[which]);
            return &mut first[..size];
        }
        let opposite = if outer == inner { which } else { 1 - which };
        reorder(mirror_rows, inner, g, first, &self.whole[opposite]);
        mirror(self.simd, self.cell, (outer, inner), second, None, first);
        if swapped(outer) != outer {
            return &mut second[..size];
        }
        reorder(rows, outer, Symmetry::IDENTITY, first, second);
        &mut first[..size]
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
