//! The step between closing a mill and the next position: choosing a stone to take.

use super::edits::Kind;
use super::half::Half;
use super::kernels::{Gate, Step, mirror, words_mut};
use super::{Order, for_each_block};
use crate::game::Board;
use crate::index::{Orbit, Symmetry};
use crate::retrograde::planes::{Layout, MOST_WIDTH, Plane};
use crate::retrograde::simd::{Line, control};
use crate::retrograde::work::Work;
use crate::{Error, Points};

/// The plane of boards where the best removal leads into `taken`. Where mills are protected, boards
/// with nothing to take lead to themselves in `untouched`. `None` leaves a case out.
pub(crate) fn removal(
    work: &Work,
    layout: Layout,
    taken: Option<&Plane>,
    untouched: Option<&Plane>,
) -> Result<Plane, Error> {
    let from_mills = taken.filter(|_| !work.rules.protects_mills());
    let add_removals = |half: &mut Half| {
        if taken.is_some() {
            half.on_outer(Kind::Take, [taken, None, None]);
            if half.is_upper() {
                half.on_middle(Kind::Take, [taken, None, None]);
            }
        }
        if from_mills.or(untouched).is_some() {
            half.where_all_in_mills(from_mills, untouched);
        }
    };
    let mut plane = work.plane(layout)?;
    let (layout, blocks) = plane.blocks_mut();
    for_each_block(
        Order::ByOther,
        blocks,
        || work.scratch(layout.cell),
        |scratch, middle, block| {
            for (upper, lower) in layout.pairs(middle) {
                let (earlier, later) = block.split_at_mut(upper.lines().end);
                let whole = &mut earlier[upper.lines()];
                scratch.both_halves(whole, middle, (upper.outer, upper.inner), add_removals);
                if !lower.is_upper() {
                    let opposite = &mut later[lower.lines().start - upper.lines().end..];
                    mirror(
                        work.simd,
                        layout.cell,
                        (lower.outer, lower.inner),
                        opposite,
                        None,
                        whole,
                    );
                }
            }
        },
    );
    Ok(plane)
}

/// The mover's stones that stand in no mill along their ring.
fn loose(orbit: Orbit) -> u8 {
    let stones = orbit.ring().mover;
    stones & !Board::PLAIN.in_mills(Points(stones.into())).0 as u8
}

impl Half<'_> {
    fn where_all_in_mills(&mut self, taken: Option<&Plane>, untouched: Option<&Plane>) {
        let (edits, middle, identity) = (self.edits, self.middle, Symmetry::IDENTITY);
        if loose(middle) & !edits.board.spokes != 0 {
            return;
        }
        for outer in self.outer.orbits() {
            let Some(columns) = self.all_in_mills(outer) else { continue };
            let same_row = |g| Step::ungated(outer.rank(), outer.rank(), control(g, identity));
            let mut add = |source: &[Line], g, step: Step| {
                let step = Step { gate: !0, columns: &columns, ..step };
                self.rows.gather(self.lines, source, g, Gate::Inside, [step].into_iter());
            };
            if let Some(plane) = untouched {
                add(plane.matrix(middle, outer.class()), identity, same_row(identity));
            }
            let Some(plane) = taken else { continue };
            for edit in edits.of_orbit(Kind::Take, outer) {
                add(plane.matrix(middle, edit.to.class()), identity, edit.step(identity));
            }
            for edit in edits.of_orbit(Kind::Take, middle) {
                add(plane.matrix(edit.to, outer.class()), edit.turn, same_row(edit.turn));
            }
        }
    }

    /// The positions of a row where all the mover's stones are in mills; `None` for most rows.
    fn all_in_mills(&self, outer: Orbit) -> Option<[Line; MOST_WIDTH]> {
        let spokes = self.edits.board.spokes;
        if loose(outer) & !spokes != 0 {
            return None;
        }
        let mut row = None;
        for h in Symmetry::all() {
            // A stone in no ring mill needs its spoke full.
            let needed = h.of_points(loose(outer)) | loose(self.middle);
            let offered = h.of_points(outer.ring().mover) & self.middle.ring().mover & spokes;
            if needed & !offered != 0 {
                continue;
            }
            for inner in self.inner.orbits() {
                let (stones, loose) = (inner.ring().mover, loose(inner));
                if loose & !spokes != 0 || loose != 0 && offered == 0 {
                    continue;
                }
                let fits = |k: &Symmetry| {
                    needed & !k.of_points(stones) | k.of_points(loose) & !offered == 0
                };
                let byte = Symmetry::all().filter(fits).fold(0, |byte, k| byte | 1 << k.index());
                if byte != 0 {
                    words_mut(row.get_or_insert([Line::ZERO; MOST_WIDTH]))[inner.rank()] |=
                        byte << (8 * h.index());
                }
            }
        }
        row
    }
}
