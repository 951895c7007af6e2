//! Between the rows of a sheet and the units of a table.

use crate::planes::{MOST_WIDTH, Sheet};
use crate::simd::{Lanes, Simd, Vector, dispatch};
use merels_tables::index::{Row, Shape, rows};
use twox_hash::XxHash3_128;

/// Room for the longest run of a byte a unit.
const RUN: usize = 8 * MOST_WIDTH;

/// Writes a byte for each unit of a sheet of bits, XORed with `flip`. `also` sees each row with its
/// vectors, in which each byte is a unit.
#[inline(always)]
pub(super) fn from_sheet(
    lanes: impl Lanes,
    (sheet, flip): (&Sheet, u8),
    units: &mut [u8],
    mut also: impl FnMut(&Row, &[Vector]),
) {
    let (layout, vectors) = (sheet.layout, &*sheet.vectors);
    debug_assert_eq!(units.len(), Shape::of(layout.stones.0, layout.stones.1).units(sheet.middle));
    let (mut turned, mut runs) = ([Vector::ZERO; MOST_WIDTH], [[0u64; MOST_WIDTH]; 8]);
    for row in rows(layout.stones, sheet.middle) {
        let vectors = &vectors[layout.row(sheet.middle, row.outer)];
        let turned = &mut turned[..vectors.len()];
        // In one loop these would be too long a chain for the processor to overlap with the next.
        for (turned, vector) in turned.iter_mut().zip(vectors) {
            *turned = lanes.for_table(vector);
        }
        for turned in turned.iter_mut() {
            *turned = lanes.transpose_bits(lanes.xor(*turned, lanes.splat(flip)));
        }
        also(&row, turned);
        for (at, turned) in turned.iter().enumerate() {
            runs.iter_mut().zip(turned.0).for_each(|(run, word)| run[at] = word);
        }
        for (h, run) in row.runs() {
            units[run].copy_from_slice(
                &bytemuck::cast_ref::<_, [u8; RUN]>(&runs[h.index()])[row.ranks()],
            );
        }
    }
}

/// Writes the units of some rows into an empty matrix of bits.
pub(super) fn to_matrix(simd: Simd, rows: &[Row], units: &[u8], matrix: &mut [Vector]) {
    dispatch!(simd, |lanes| {
        for row in rows {
            let (mut runs, width) = ([[0u64; MOST_WIDTH]; 8], row.inner.len().div_ceil(8));
            for (h, run) in row.runs() {
                bytemuck::cast_mut::<_, [u8; RUN]>(&mut runs[h.index()])[row.ranks()]
                    .copy_from_slice(&units[run]);
            }
            for (at, vector) in matrix[row.outer.rank() * width..][..width].iter_mut().enumerate() {
                *vector = lanes
                    .for_plane(&lanes.transpose_bits(Vector(std::array::from_fn(|h| runs[h][at]))));
            }
        }
    })
}

/// The masks of eight units at a time, the last filled up with zeros.
#[inline(always)]
pub(super) fn masks(units: &[u8]) -> impl Iterator<Item = u64> {
    let (whole, rest) = units.as_chunks::<8>();
    let last = (!rest.is_empty())
        .then(|| rest.iter().rev().fold(0, |mask, &unit| mask << 8 | u64::from(unit)));
    whole.iter().map(|&mask| u64::from_le_bytes(mask)).chain(last)
}

/// The 64 bytes from `at` on. Buffers end in a vector to spare, so that they are always there.
#[inline(always)]
pub(super) fn window(bytes: &mut [u8], at: usize) -> &mut [u8; 64] {
    &mut bytes[at..at + 64].as_chunks_mut().0[0]
}

/// A table's digest, from those of its sheets.
pub(super) fn digest(parts: impl Iterator<Item = u128>) -> String {
    let bytes: Vec<u8> = parts.flat_map(u128::to_le_bytes).collect();
    format!("{:032x}", XxHash3_128::oneshot(&bytes))
}
