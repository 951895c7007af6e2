//! Rows of bits that pick out columns.

use super::layout::MOST_WIDTH;
use crate::simd::{Lanes, Portable, Vector, spread};
use merels_tables::index::{Class, Orbit, Symmetries, Symmetry};
use std::sync::LazyLock;

/// Room for the longest row of bits.
pub(crate) type BitRow = [Vector; MOST_WIDTH];

/// The row that has, for each column's orbit and each `h`, the `k` that `picks` gives.
pub(crate) fn row_of(columns: Class, picks: impl Fn(Orbit, Symmetry) -> Symmetries) -> BitRow {
    let mut row = [Vector::ZERO; MOST_WIDTH];
    for (column, orbit) in columns.orbits().enumerate() {
        for (word, h) in row[column / 8].0.iter_mut().zip(Symmetry::all()) {
            *word |= spread(picks(orbit, h).0) & 0x0101_0101_0101_0101 << (column % 8);
        }
    }
    row.map(|vector| Portable.for_plane(&vector))
}

/// The row that has each inner ring once: no padding, and no second image of a symmetric ring.
pub(crate) fn distinct_columns(columns: Class) -> &'static BitRow {
    static ROWS: LazyLock<Vec<BitRow>> = LazyLock::new(|| {
        Class::all().map(|class| row_of(class, |orbit, _| orbit.distinct())).collect()
    });
    &ROWS[columns.index()]
}
