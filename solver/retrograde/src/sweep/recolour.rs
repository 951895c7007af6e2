//! Exchanging the colours of a sheet.

use super::edits::{EditKind, Edits};
use super::gather::{Edited, Reads, gather};
use super::kernels::mirror;
use super::source::matrix_of;
use crate::planes::{Colour, Frame, Plane, Sheet, Spare, Vectors};
use crate::simd::{Simd, Vector};
use merels_tables::index::{Orbit, Symmetry};

/// The sheet with this middle ring, from the one that has the same boards in the other colours.
pub(crate) fn recolour(simd: Simd, middle: Orbit, source: &Sheet) -> Sheet<'static> {
    let (source_middle, g) = middle.ring().swapped().locate();
    debug_assert_eq!(source_middle, source.middle);
    let layout = source.layout.recoloured();
    let mut sheet = Spare::new(layout.len(middle));
    let rows_into = |target: &mut [Vector], frame: Frame, source: &[Vector], g| {
        let batches = Edits::of(EditKind::Recolour, Colour::First).of_class(frame.rows);
        target.fill(Vector::ZERO);
        gather(simd, frame, target, Edited::Both(g), Reads::All(source), &batches[0].links);
    };
    for matrix in layout.matrices(middle) {
        let (frame, target) = (matrix.frame, &mut sheet[matrix.vectors]);
        let seen = Frame {
            middle: source_middle,
            rows: frame.rows.swapped(),
            columns: frame.columns.swapped(),
            ..frame
        };
        let source = |frame| matrix_of(simd, source.layout, &source.vectors, frame);
        if seen.columns != frame.columns {
            rows_into(target, frame, &source(seen), g);
        } else {
            // With as many stones of each colour the columns change order, which only rows can do.
            let mut across = Spare::new(seen.mirrored().len());
            rows_into(&mut across, seen.mirrored(), &source(seen.mirrored()), g);
            rows_into(target, frame, &mirror(simd, seen.mirrored(), &across), Symmetry::IDENTITY);
        }
    }
    Sheet { layout, middle, vectors: Vectors::Made(sheet) }
}

/// A sheet as tables see it, with the mover's stones first.
pub(crate) fn seen_by_mover(simd: Simd, plane: &Plane, mover: Colour, middle: Orbit) -> Sheet<'_> {
    match mover {
        Colour::First => plane.sheet(middle),
        Colour::Second => recolour(simd, middle, &plane.sheet(middle.swapped())),
    }
}
