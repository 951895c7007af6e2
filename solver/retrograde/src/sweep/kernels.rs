//! Loops over whole matrices. Each is written once, and compiled for every vector path.

use crate::planes::{Cell, Frame, Spare};
use crate::simd::{Lanes, Simd, Vector, bytes, bytes_mut, dispatch};

/// Joins the positions that a matrix of bits has.
pub(crate) fn join_where(
    simd: Simd,
    frame: Frame,
    target: &mut [Vector],
    source: &[Vector],
    mask: &[Vector],
) {
    let (width, mask_width) = (frame.width(), Frame { cell: Cell::Bit, ..frame }.width());
    let rows = target.chunks_exact_mut(width).zip(source.chunks_exact(width));
    dispatch!(simd, |lanes| {
        for ((target, source), mask) in rows.zip(mask.chunks_exact(mask_width)) {
            for (at, (target, &source)) in target.iter_mut().zip(source).enumerate() {
                *target = match frame.cell {
                    Cell::Bit => lanes.or(*target, lanes.and(source, mask[at])),
                    Cell::Byte => lanes
                        .max_bytes(*target, lanes.and(source, lanes.flag_bit(mask[at / 8], at))),
                };
            }
        }
    })
}

/// The mirror image of a matrix: its rows become columns, and `h` changes places with `k`.
pub(crate) fn mirror(simd: Simd, frame: Frame, source: &[Vector]) -> Spare {
    let (width, new_width) = (frame.width(), frame.mirrored().width());
    // The columns that pad the last vector become rows, which are written and then cut off.
    let mut spare = Spare::new(frame.columns.len().next_multiple_of(8) * new_width);
    let (target, source) = (&mut *spare, &source[..frame.len()]);
    dispatch!(simd, |lanes| match (frame.cell, if lanes.has_vectors() { new_width } else { 0 }) {
        (Cell::Byte, _) => mirror_bytes(lanes, target, source, width, new_width),
        (_, 10) => mirror_bits(lanes, target, source, width, 10),
        (_, 8) => mirror_bits(lanes, target, source, width, 8),
        (_, 5) => mirror_bits(lanes, target, source, width, 5),
        (_, 3) => mirror_bits(lanes, target, source, width, 3),
        _ => mirror_bits(lanes, target, source, width, new_width),
    });
    spare.truncate(frame.mirrored().len());
    spare
}

#[inline(always)]
fn mirror_bits(
    lanes: impl Lanes,
    target: &mut [Vector],
    source: &[Vector],
    width: usize,
    new_width: usize,
) {
    let last_row = source.len() - width;
    for across in 0..new_width {
        let row = |row: usize| &source[((8 * across + row) * width).min(last_row)..][..width];
        let [a, b, c, d, e, f, g, h] =
            [row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)];
        for down in 0..width {
            for line in 0..8 {
                lanes.prefetch(a.as_ptr().wrapping_add(8 * (width + down) + line));
            }
            let mut rest = &mut target[8 * down * new_width..][..8 * new_width];
            let mut next = || {
                let new_row;
                (new_row, rest) = std::mem::take(&mut rest).split_at_mut(new_width);
                &mut new_row[across]
            };
            let rows =
                [&a[down], &b[down], &c[down], &d[down], &e[down], &f[down], &g[down], &h[down]];
            lanes.mirror_square(
                rows,
                [next(), next(), next(), next(), next(), next(), next(), next()],
            );
        }
    }
}

#[inline(always)]
fn mirror_bytes(
    lanes: impl Lanes,
    target: &mut [Vector],
    source: &[Vector],
    width: usize,
    new_width: usize,
) {
    for (across, row) in source.chunks_exact(width).enumerate() {
        for (down, vector) in row.iter().enumerate() {
            lanes.prefetch(std::ptr::from_ref(vector).wrapping_add(32));
            target[down * new_width + across] = lanes.mirror(vector);
        }
    }
}

/// Replaces each byte by a function of it and of its fellow. The compiler turns a simple one into
/// vector code, if it holds copies of what it needs and not references.
#[inline]
pub(crate) fn combine(
    simd: Simd,
    target: &mut [Vector],
    source: &[Vector],
    with: impl Fn(u8, u8) -> u8 + Copy,
) {
    debug_assert_eq!(target.len(), source.len());
    dispatch!(simd, |_lanes| {
        let (pairs, own) = (bytes_mut(target).iter_mut().zip(bytes(source)), with);
        for (target, &source) in pairs {
            *target = own(*target, source);
        }
    })
}

/// Keeps those of `found` whose bit in `own` is still `undecided`, and flips them there. Tells
/// whether there were any. So a position is new at one ply only.
///
/// ```text
/// own before   0 0 1 1    with 0 for undecided
/// found        0 1 0 1
/// found after  0 1 0 0
/// own after    0 1 1 1
/// ```
pub(crate) fn settle(simd: Simd, own: &mut [Vector], found: &mut [Vector], undecided: u8) -> bool {
    dispatch!(simd, |lanes| {
        let (undecided, mut any) = (lanes.splat(undecided), Vector::ZERO);
        for (own, found) in own.iter_mut().zip(found) {
            *found = lanes.without(*found, lanes.xor(*own, undecided));
            *own = lanes.xor(*own, *found);
            any = lanes.or(any, *found);
        }
        lanes.equal(any, 0) != !0
    })
}

/// Joins a whole matrix.
pub(crate) fn join_all(simd: Simd, cell: Cell, target: &mut [Vector], source: &[Vector]) {
    match cell {
        Cell::Bit => combine(simd, target, source, |a, b| a | b),
        Cell::Byte => combine(simd, target, source, u8::max),
    }
}

/// How [`compare`] puts what it finds into what was there.
#[derive(Clone, Copy)]
pub(crate) enum Keep {
    /// The positions whose byte is at least the bound.
    AtLeast,
    /// Those of them that were there.
    AtLeastAndOld,
    /// Those of them that were not there.
    AtLeastButNotOld,
    /// The positions that were there, and whose byte is below the bound.
    BelowAndOld,
    /// The positions that were there, or whose byte is below the bound.
    BelowOrOld,
}

/// Changes a matrix of bits by comparing one of bytes with a bound.
pub(crate) fn compare(
    simd: Simd,
    frame: Frame,
    (bits, cells): (&mut [Vector], &[Vector]),
    bound: u8,
    keep: Keep,
) {
    dispatch!(simd, |lanes| {
        let (columns, bound, keep) = (frame.columns.len(), bound, keep);
        for (bits, cells) in
            bits.chunks_exact_mut(columns.div_ceil(8)).zip(cells.chunks_exact(columns))
        {
            for (bits, cells) in bits.iter_mut().zip(cells.chunks(8)) {
                let mut found = Vector::ZERO;
                for column in 0..8 {
                    let Some(cells) = cells.get(column) else { break };
                    lanes.prefetch(std::ptr::from_ref(cells).wrapping_add(32));
                    found = lanes.or(
                        found,
                        lanes.and(lanes.flag_at_least(*cells, bound), lanes.splat(1 << column)),
                    );
                }
                *bits = match keep {
                    Keep::AtLeast => found,
                    Keep::AtLeastAndOld => lanes.and(found, *bits),
                    Keep::AtLeastButNotOld => lanes.without(found, *bits),
                    Keep::BelowAndOld => lanes.without(*bits, found),
                    Keep::BelowOrOld => lanes.or(*bits, lanes.not(found)),
                };
            }
        }
    })
}

/// Sets the bytes of the positions that a matrix of bits has.
pub(crate) fn assign(
    simd: Simd,
    frame: Frame,
    (cells, bits): (&mut [Vector], &[Vector]),
    byte: u8,
) {
    dispatch!(simd, |lanes| {
        let (columns, byte) = (frame.columns.len(), lanes.splat(byte));
        for (bits, cells) in
            bits.chunks_exact(columns.div_ceil(8)).zip(cells.chunks_exact_mut(columns))
        {
            for (&bits, cells) in bits.iter().zip(cells.chunks_mut(8)) {
                if lanes.equal(bits, 0) == !0 {
                    continue;
                }
                for column in 0..8 {
                    let Some(cells) = cells.get_mut(column) else { break };
                    *cells = lanes.select(lanes.flag_bit(bits, column), byte, *cells);
                }
            }
        }
    })
}
