//! Between tiles and units. A row of tiles is a row of units for each `h`, so this is a
//! transposition of bytes.

use crate::index::{Orbit, Row, Shape, rows};
use crate::retrograde::planes::{Cell, Layout, MOST_WIDTH};
use crate::retrograde::simd::{Line, Simd, dispatch};

/// Room for the longest row of units.
const RUN: usize = 8 * MOST_WIDTH;

/// Sets `units` to a byte for each kept unit of a block of bits, XORed with `flip`.
pub(super) fn from_tiles(
    simd: Simd,
    layout: &Layout,
    middle: Orbit,
    (block, flip): (&[Line], u64),
    units: &mut Vec<u8>,
) {
    units.resize(Shape::of(layout.stones.0, layout.stones.1).units(middle), 0);
    let mut runs = [[0u64; MOST_WIDTH]; 8];
    dispatch!(simd, |lanes| {
        for row in rows(layout.stones, middle) {
            for (across, line) in block[layout.row(middle, row.outer)].iter().enumerate() {
                let Line(by_h) = lanes.transpose_bytes(lanes.xor(*line, lanes.splat(flip)));
                runs.iter_mut().zip(by_h).for_each(|(run, word)| run[across] = word);
            }
            let ranks = row.ranks();
            for (h, run) in row.runs() {
                units[run].copy_from_slice(
                    &bytemuck::cast_ref::<_, [u8; RUN]>(&runs[h.index()])[ranks.clone()],
                );
            }
        }
    })
}

/// Writes the units of some rows as tiles of bits.
pub(super) fn to_tiles(simd: Simd, rows: &[Row], units: &[u8], matrix: &mut [Line]) {
    dispatch!(simd, |lanes| {
        for row in rows {
            let (mut runs, ranks) = ([[0u64; MOST_WIDTH]; 8], row.ranks());
            for (h, run) in row.runs() {
                bytemuck::cast_mut::<_, [u8; RUN]>(&mut runs[h.index()])[ranks.clone()]
                    .copy_from_slice(&units[run]);
            }
            let width = Cell::Bit.width(row.inner.len());
            for (across, line) in matrix[row.outer.rank() * width..][..width].iter_mut().enumerate()
            {
                *line = lanes.transpose_bytes(Line(std::array::from_fn(|h| runs[h][across])));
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

/// The 64 bytes from `at` on. Buffers end in a line to spare, so that they are always there.
#[inline(always)]
pub(super) fn window(bytes: &mut [u8], at: usize) -> &mut [u8; 64] {
    &mut bytes[at..at + 64].as_chunks_mut().0[0]
}
