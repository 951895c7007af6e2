//! The moves on the outer and middle rings, for one matrix. Those on the inner ring are their
//! mirror image.

use super::edits::{Edit, Edits, Kind};
use super::kernels::{Gate, Rows, Step, mirror};
use crate::index::{Class, Orbit, Symmetry};
use crate::retrograde::planes::{Cell, Plane};
use crate::retrograde::simd::{Line, Simd, control, spread};

/// The planes that moves lead to, by how many mills they close. `None` leaves those moves out.
pub(crate) type Sources<'a> = [Option<&'a Plane>; 3];

/// The planes that an edit with `mills` along its ring reads. On a spoke there may be one more.
fn passes(
    sources: Sources<'_>,
    mills: usize,
    on_spoke: bool,
) -> impl Iterator<Item = (&Plane, Gate)> {
    let (without, with) = (sources[mills], sources[(mills + 1).min(2)]);
    let same = without.map(std::ptr::from_ref) == with.map(std::ptr::from_ref);
    let passes = if on_spoke && !same {
        [(without, Gate::Outside), (with, Gate::Inside)]
    } else {
        [(without, Gate::All), (None, Gate::All)]
    };
    passes.into_iter().filter_map(|(plane, gate)| Some((plane?, gate)))
}

/// One matrix of the result, while moves are added to it.
pub(super) struct Half<'a> {
    pub(super) edits: &'a Edits,
    pub(super) rows: Rows,
    pub(super) middle: Orbit,
    pub(super) outer: Class,
    pub(super) inner: Class,
    pub(super) lines: &'a mut [Line],
}

impl Edit {
    #[inline(always)]
    pub(super) fn step(&self, g: Symmetry) -> Step<'static> {
        Step::ungated(self.row.into(), self.source_row.into(), control(g, self.turn))
    }
}

impl Half<'_> {
    /// Whether this matrix should take the moves that are their own mirror image.
    pub(super) fn is_upper(&self) -> bool {
        self.outer <= self.inner
    }

    pub(super) fn on_outer(&mut self, kind: Kind, sources: Sources) {
        let spokes = &self.edits.spokes[kind.mills_of().unwrap_or(0)];
        let beside = &spokes.stone_at_image[self.middle.index()];
        let columns = &spokes.beside_outer[self.inner.index()];
        for (mills, lists) in self.edits.of_class(kind, self.outer).iter().enumerate() {
            for list in lists {
                let Some(first) = list.first() else { continue };
                let can_fill =
                    self.edits.on_spoke(first.point) && beside[usize::from(first.point)] != 0;
                for (plane, gate) in passes(sources, mills, can_fill && kind.mills_of().is_some()) {
                    let steps = list.iter().map(|edit| {
                        let point = usize::from(edit.point & 7);
                        Step {
                            gate: spread(beside[point]),
                            columns: &columns[point],
                            ..edit.step(Symmetry::IDENTITY)
                        }
                    });
                    let source = plane.matrix(self.middle, first.to.class());
                    self.rows.gather(self.lines, source, Symmetry::IDENTITY, gate, steps);
                }
            }
        }
    }

    pub(super) fn on_middle(&mut self, kind: Kind, sources: Sources) {
        let spokes = &self.edits.spokes[kind.mills_of().unwrap_or(0)];
        for edit in self.edits.of_orbit(kind, self.middle) {
            let on_spoke = self.edits.on_spoke(edit.point) && kind.mills_of().is_some();
            let (point, control) =
                (usize::from(edit.point & 7), control(edit.turn, Symmetry::IDENTITY));
            for (plane, gate) in passes(sources, edit.mills.into(), on_spoke) {
                let source = plane.matrix(edit.to, self.outer);
                if gate == Gate::All {
                    let as_one_row = Rows { width: source.len(), ..self.rows };
                    as_one_row.gather(
                        self.lines,
                        source,
                        edit.turn,
                        gate,
                        [Step::ungated(0, 0, control)].into_iter(),
                    );
                    continue;
                }
                let columns = &spokes.beside_middle[self.inner.index()][point];
                let outers = spokes.image_has_stone[self.outer.range()].iter().enumerate();
                let steps = outers.map(|(row, has)| Step {
                    row,
                    source_row: row,
                    control,
                    gate: spread(has[point]),
                    columns,
                });
                self.rows.gather(self.lines, source, edit.turn, gate, steps);
            }
        }
    }

    /// Slides between the middle and the outer ring. None closes the spoke that it runs along.
    pub(super) fn along_spokes(&mut self, sources: Sources) {
        let edits = self.edits;
        for (in_middle, in_outer) in [(Kind::Lift, Kind::Drop), (Kind::Drop, Kind::Lift)] {
            for edit in edits
                .of_orbit(in_middle, self.middle)
                .iter()
                .filter(|edit| edits.on_spoke(edit.point))
            {
                for (mills, lists) in edits.of_class(in_outer, self.outer).iter().enumerate() {
                    let list = &lists[usize::from(edit.point % 2)];
                    let Some(first) = list.first() else { continue };
                    let Some(plane) = sources[mills + usize::from(edit.mills)] else { continue };
                    let steps = list.iter().map(|outer| {
                        let step = outer.step(edit.turn);
                        let apart =
                            edits.apart[usize::from(outer.point & 7)][usize::from(edit.point & 7)];
                        Step { control: step.control | apart, ..step }
                    });
                    self.rows.gather(
                        self.lines,
                        plane.matrix(edit.to, first.to.class()),
                        edit.turn,
                        Gate::All,
                        steps,
                    );
                }
            }
        }
    }
}

/// One thread's room for a matrix and its mirror image, which keeps the work in its own cache.
pub(crate) struct Scratch<'a> {
    pub(super) edits: &'a Edits,
    pub(crate) simd: Simd,
    pub(super) cell: Cell,
    pub(crate) spare: [Vec<Line>; 2],
    pub(super) whole: Vec<Line>,
}

impl<'a> Scratch<'a> {
    pub(crate) fn new(edits: &'a Edits, simd: Simd, cell: Cell) -> Scratch<'a> {
        let largest = Class::all().map(Class::len).max().unwrap_or(0);
        let matrix = || vec![Line::ZERO; largest * cell.width(largest)];
        Scratch { edits, simd, cell, spare: [matrix(), matrix()], whole: matrix() }
    }

    pub(crate) fn rows(&self, inner: Class) -> Rows {
        Rows { simd: self.simd, cell: self.cell, width: self.cell.width(inner.len()) }
    }

    /// An empty matrix in one of the spare buffers.
    pub(super) fn half(
        &mut self,
        spare: usize,
        middle: Orbit,
        (outer, inner): (Class, Class),
    ) -> Half<'_> {
        let rows = self.rows(inner);
        let lines = &mut self.spare[spare][..outer.len() * rows.width];
        lines.fill(Line::ZERO);
        Half { edits: self.edits, rows, middle, outer, inner, lines }
    }

    /// Writes a matrix with the moves of `add` on all three rings.
    pub(super) fn both_halves(
        &mut self,
        target: &mut [Line],
        middle: Orbit,
        (outer, inner): (Class, Class),
        add: impl Fn(&mut Half),
    ) {
        add(&mut self.half(0, middle, (outer, inner)));
        if outer != inner {
            add(&mut self.half(1, middle, (inner, outer)));
        }
        let opposite = &self.spare[usize::from(outer != inner)];
        mirror(self.simd, self.cell, (outer, inner), target, Some(&self.spare[0]), opposite);
    }
}
