//! The loops over lines. Each is written once, and compiled for every vector path.

use crate::index::{Class, Symmetry};
use crate::retrograde::planes::{Cell, MOST_WIDTH};
use crate::retrograde::simd::{Lanes, Line, Simd, Turn, control, dispatch};

/// How many lines ahead of their use source lines are asked for.
const LEAD: usize = 32;

/// Joins one row of a source into one row of a target.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub(crate) row: usize,
    pub(crate) source_row: usize,
    /// Which `h` of the source each `h` of the target takes.
    pub(crate) control: u64,
    /// The gate is this word ANDed with a word for each tile of the row.
    pub(crate) gate: u64,
    pub(crate) columns: &'a [Line],
}

impl Step<'_> {
    #[inline(always)]
    pub(crate) fn ungated(row: usize, source_row: usize, control: u64) -> Step<'static> {
        Step { row, source_row, control, gate: 0, columns: &[] }
    }
}

/// Which positions a step applies to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gate {
    All,
    Inside,
    Outside,
}

/// The shape of the rows that a kernel works on.
#[derive(Clone, Copy)]
pub(crate) struct Rows {
    pub(crate) simd: Simd,
    pub(crate) cell: Cell,
    pub(crate) width: usize,
}

impl Rows {
    /// Runs the steps, giving each `k` of the target the source's `g⁻¹k`.
    #[inline]
    pub(crate) fn gather<'a>(
        self,
        target: &mut [Line],
        source: &[Line],
        g: Symmetry,
        gate: Gate,
        steps: impl Iterator<Item = Step<'a>> + Clone,
    ) {
        let (turned, gated) = (g != Symmetry::IDENTITY, gate != Gate::All);
        let how = (self.width, g, if gate == Gate::Outside { !0 } else { 0 });
        dispatch!(self.simd, |lanes| match (self.cell, turned, gated) {
            (Cell::Bit, false, false) =>
                gather_bits::<false, false>(lanes, target, source, how, steps),
            (Cell::Bit, false, true) =>
                gather_bits::<false, true>(lanes, target, source, how, steps),
            (Cell::Bit, true, false) =>
                gather_bits::<true, false>(lanes, target, source, how, steps),
            (Cell::Bit, true, true) => gather_bits::<true, true>(lanes, target, source, how, steps),
            (Cell::Byte, _, false) => gather_bytes::<false>(lanes, target, source, how, steps),
            (Cell::Byte, _, true) => gather_bytes::<true>(lanes, target, source, how, steps),
        })
    }
}

#[inline(always)]
fn gather_bits<'a, const TURNED: bool, const GATED: bool>(
    lanes: impl Lanes,
    target: &mut [Line],
    source: &[Line],
    (width, g, flip): (usize, Symmetry, u64),
    steps: impl Iterator<Item = Step<'a>> + Clone,
) {
    let (turn, flip) = (Turn::by(g), lanes.splat(flip));
    // Rows come in no order that the processor can foresee, and mostly from main memory.
    let mut later = steps.clone().map(|step| step.source_row);
    for row in later.by_ref().take(LEAD / width) {
        source[row * width..][..width].iter().for_each(|line| lanes.prefetch(line));
    }
    for step in steps {
        let target = &mut target[step.row * width..][..width];
        let ahead = &source[later.next().unwrap_or(step.source_row) * width..][..width];
        let source = &source[step.source_row * width..][..width];
        let columns = if GATED { &step.columns[..width] } else { source };
        for (((target, source), column), ahead) in
            target.iter_mut().zip(source).zip(columns).zip(ahead)
        {
            lanes.prefetch(ahead);
            let mut line = lanes.shuffle_bytes(*source, step.control);
            if TURNED {
                line = lanes.turn_bits(line, &turn);
            }
            if GATED {
                line = lanes.and(line, lanes.xor(lanes.and(lanes.splat(step.gate), *column), flip));
            }
            *target = lanes.or(*target, line);
        }
    }
}

#[inline(always)]
fn gather_bytes<'a, const GATED: bool>(
    lanes: impl Lanes,
    target: &mut [Line],
    source: &[Line],
    (width, g, flip): (usize, Symmetry, u64),
    steps: impl Iterator<Item = Step<'a>> + Clone,
) {
    let turn = control(g, Symmetry::IDENTITY);
    for step in steps {
        let target = &mut target[step.row * width..][..width];
        let source = &source[step.source_row * width..][..width];
        let columns: &[u64] = bytemuck::cast_slice(step.columns);
        for (tile, (target, source)) in target.iter_mut().zip(source).enumerate() {
            let mut line = lanes.shuffle_bytes(lanes.shuffle_words(source, step.control), turn);
            if GATED {
                line = lanes.keep_bytes(line, step.gate & columns[tile] ^ flip);
            }
            *target = lanes.max_bytes(*target, line);
        }
    }
}

/// Writes the mirror image of `source`, joined with `base` if there is one. The target has a row
/// for each orbit of `outer`, and the source one for each of `inner`.
pub(crate) fn mirror(
    simd: Simd,
    cell: Cell,
    (outer, inner): (Class, Class),
    target: &mut [Line],
    base: Option<&[Line]>,
    source: &[Line],
) {
    let (width, source_width) = (cell.width(inner.len()), cell.width(outer.len()));
    let (target, source) =
        (&mut target[..outer.len() * width], &source[..inner.len() * source_width]);
    let base = base.unwrap_or_default();
    dispatch!(simd, |lanes| match cell {
        Cell::Bit => {
            for down in 0..source_width {
                for across in 0..width {
                    // Rows past the end are padding: they read as zero, and are not written.
                    let mut lines = [Line::ZERO; 8];
                    for (row, line) in lines.iter_mut().enumerate() {
                        let from = source.get((8 * across + row) * source_width + down);
                        *line = lanes.transpose_bits(*from.unwrap_or(&Line::ZERO));
                    }
                    let lines = lanes.transpose_words(lines);
                    for (row, line) in lines.iter().enumerate() {
                        let at = (8 * down + row) * width + across;
                        if let Some(target) = target.get_mut(at) {
                            *target = lanes.or(*line, *base.get(at).unwrap_or(&Line::ZERO));
                        }
                    }
                }
            }
        }
        Cell::Byte => {
            for (row, target) in target.chunks_exact_mut(width).enumerate() {
                for (tile, target) in target.iter_mut().enumerate() {
                    let line = lanes.transpose_bytes(source[tile * source_width + row]);
                    *target =
                        lanes.max_bytes(line, *base.get(row * width + tile).unwrap_or(&Line::ZERO));
                }
            }
        }
    })
}

/// A row of bits with every position set, and its padding clear.
pub(crate) fn full_row(inner: Class) -> [Line; MOST_WIDTH] {
    let mut row = [Line::ZERO; MOST_WIDTH];
    bytemuck::cast_slice_mut::<Line, u64>(&mut row)[..inner.len()].fill(!0);
    row
}

/// Writes the positions that a matrix of bits lacks.
pub(crate) fn complement(simd: Simd, inner: Class, target: &mut [Line], source: &[Line]) {
    let (full, width) = (full_row(inner), Cell::Bit.width(inner.len()));
    dispatch!(simd, |lanes| {
        for (target, source) in target.chunks_exact_mut(width).zip(source.chunks_exact(width)) {
            for ((target, source), full) in target.iter_mut().zip(source).zip(&full) {
                *target = lanes.xor(*source, *full);
            }
        }
    })
}

/// Changes two runs of words in step. The compiler turns a simple `change` into vector code.
#[inline]
pub(crate) fn zip_words(
    simd: Simd,
    a: &mut [Line],
    b: &mut [Line],
    change: impl Fn(&mut u64, &mut u64),
) {
    dispatch!(simd, |_lanes| {
        let (a, b) = (words_mut(a), words_mut(b));
        a.iter_mut().zip(b).for_each(|(a, b)| change(a, b));
    })
}

/// Replaces each word by a function of it and of its fellow in `source`.
#[inline]
pub(crate) fn combine(
    simd: Simd,
    target: &mut [Line],
    source: &[Line],
    with: impl Fn(u64, u64) -> u64,
) {
    dispatch!(simd, |_lanes| {
        for (target, source) in words_mut(target).iter_mut().zip(words(source)) {
            *target = with(*target, *source);
        }
    })
}

#[inline(always)]
pub(crate) fn words(lines: &[Line]) -> &[u64] {
    bytemuck::cast_slice(lines)
}

#[inline(always)]
pub(crate) fn words_mut(lines: &mut [Line]) -> &mut [u64] {
    bytemuck::cast_slice_mut(lines)
}
