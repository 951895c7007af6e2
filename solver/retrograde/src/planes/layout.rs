//! Where a plane keeps each position.

use super::pool::SLAB_BYTES;
use crate::simd::byte_of;
use merels_tables::index::{Class, Orbit, Spot};
use std::ops::Range;
use std::sync::OnceLock;

/// Vectors in the longest row of bits.
pub(crate) const MOST_WIDTH: usize = 10;

/// What a plane holds for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Cell {
    Bit,
    Byte,
}

/// Which positions a matrix holds. Its rows are the outer ring, and its columns the inner one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) cell: Cell,
    pub(crate) middle: Orbit,
    pub(crate) rows: Class,
    pub(crate) columns: Class,
}

impl Frame {
    /// Vectors in a row.
    #[inline]
    pub(crate) fn width(self) -> usize {
        match self.cell {
            Cell::Bit => self.columns.len().div_ceil(8),
            Cell::Byte => self.columns.len(),
        }
    }

    /// Vectors in all.
    pub(crate) fn len(self) -> usize {
        self.rows.len() * self.width()
    }

    pub(crate) fn is_upper(self) -> bool {
        self.rows <= self.columns
    }

    /// Whether it is its own mirror image.
    pub(crate) fn is_diagonal(self) -> bool {
        self.rows == self.columns
    }

    pub(crate) fn mirrored(self) -> Frame {
        Frame { rows: self.columns, columns: self.rows, ..self }
    }
}

/// A matrix of a sheet.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    pub(crate) frame: Frame,
    pub(crate) vectors: Range<usize>,
}

/// A matrix's first vector in its sheet, and the vectors in each of its rows.
#[derive(Clone, Copy, Default)]
struct Start {
    vector: u16,
    width: u16,
}

pub(crate) struct Layout {
    /// The stones of the first and the second colour on the board.
    pub(crate) stones: (u8, u8),
    pub(crate) cell: Cell,
    /// By middle class: the outer and inner class of each matrix, and the vectors in all.
    splits: Vec<(Vec<(Class, Class)>, usize)>,
    /// By middle and outer class. It is padded so that a mask stands in for a bounds check.
    starts: [[Start; 64]; 64],
    /// By middle orbit: the sheet's slab, and its first vector there.
    pub(super) homes: Vec<(usize, usize)>,
    pub(super) slabs: usize,
}

impl Layout {
    pub(crate) fn of(stones: (u8, u8), cell: Cell) -> &'static Layout {
        static KNOWN: [[[OnceLock<Box<Layout>>; 2]; 13]; 13] =
            [const { [const { [const { OnceLock::new() }; 2] }; 13] }; 13];
        KNOWN[usize::from(stones.0)][usize::from(stones.1)][cell as usize]
            .get_or_init(|| Box::new(Layout::new(stones, cell)))
    }

    fn new(stones: (u8, u8), cell: Cell) -> Layout {
        let mut starts = [[Start::default(); 64]; 64];
        let splits = Class::all().map(|middle| {
            let (splits, mut end) = (Vec::from_iter(middle.splits(stones)), 0);
            for &(rows, columns) in &splits {
                let frame = Frame { cell, middle: middle.orbit(0), rows, columns };
                let vector = u16::try_from(end).expect("a sheet is under 4 MiB");
                starts[middle.index()][rows.index()] =
                    Start { vector, width: frame.width() as u16 };
                end += frame.len();
            }
            (splits, end)
        });
        let splits: Vec<_> = splits.collect();
        // Each sheet goes in the first slab that has room for it.
        let mut filled = vec![0];
        let homes = Orbit::all().map(|middle| {
            let length = splits[middle.class().index()].1;
            let has_room = |filled: &usize| 64 * (filled + length) <= SLAB_BYTES;
            let slab = filled.iter().position(has_room).unwrap_or(filled.len());
            filled.resize(filled.len().max(slab + 1), 0);
            filled[slab] += length;
            (slab, filled[slab] - length)
        });
        let homes = homes.collect();
        Layout { stones, cell, splits, starts, homes, slabs: filled.len() }
    }

    /// The same positions with the colours exchanged.
    pub(crate) fn recoloured(&self) -> &'static Layout {
        Layout::of((self.stones.1, self.stones.0), self.cell)
    }

    pub(crate) fn with(&self, cell: Cell) -> &'static Layout {
        Layout::of(self.stones, cell)
    }

    /// The memory that a plane takes.
    pub(crate) fn bytes(&self) -> u64 {
        self.slabs as u64 * SLAB_BYTES as u64
    }

    /// The bytes of its largest sheet.
    pub(crate) fn largest_sheet(&self) -> u64 {
        self.splits.iter().map(|&(_, length)| 64 * length as u64).max().unwrap_or(0)
    }

    /// Vectors in a sheet.
    pub(crate) fn len(&self, middle: Orbit) -> usize {
        self.splits[middle.class().index()].1
    }

    pub(crate) fn matrices(&self, middle: Orbit) -> impl Iterator<Item = Matrix> {
        self.splits[middle.class().index()].0.iter().map(move |&(rows, columns)| {
            let frame = Frame { cell: self.cell, middle, rows, columns };
            Matrix { frame, vectors: self.matrix(frame) }
        })
    }

    /// A matrix's first vector and its width, by the numbers of its middle class and its rows'.
    #[inline(always)]
    pub(super) fn start(&self, middle: usize, rows: usize) -> (usize, usize) {
        let start = self.starts[middle % 64][rows % 64];
        (start.vector.into(), start.width.into())
    }

    /// The vectors of an upper matrix in its sheet.
    pub(crate) fn matrix(&self, frame: Frame) -> Range<usize> {
        debug_assert!(frame.is_upper());
        debug_assert_eq!(
            Class::inner(self.stones, frame.middle.class(), frame.rows),
            Some(frame.columns)
        );
        let (start, width) = self.start(frame.middle.class().index(), frame.rows.index());
        start..start + frame.rows.len() * width
    }

    /// The vectors of a row in its sheet.
    #[inline(always)]
    pub(crate) fn row(&self, middle: Orbit, outer: Orbit) -> Range<usize> {
        let (start, width) = self.start(middle.class().index(), outer.class().index());
        let start = start + outer.rank() * width;
        start..start + width
    }

    /// In a sheet of bits: the byte that holds a spot of an upper matrix, and the spot's bit in it.
    #[inline(always)]
    pub(crate) fn bit(&self, spot: Spot) -> (usize, u8) {
        debug_assert!(self.cell == Cell::Bit && spot.outer.class() <= spot.inner.class());
        let (row, column) = (self.row(spot.middle, spot.outer).start, spot.inner.rank());
        (64 * (row + column / 8) + byte_of(spot.place()), 1 << (column % 8))
    }

    /// In a sheet of bytes: the byte of a spot of an upper matrix.
    #[inline(always)]
    pub(crate) fn byte(&self, spot: Spot) -> usize {
        debug_assert!(self.cell == Cell::Byte && spot.outer.class() <= spot.inner.class());
        64 * (self.row(spot.middle, spot.outer).start + spot.inner.rank()) + byte_of(spot.place())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sheets_fit_their_slabs_and_matrices_fill_their_sheets() {
        for stones in (0..=12).flat_map(|first| (0..=12).map(move |second| (first, second))) {
            let layout = Layout::new(stones, Cell::Byte);
            for (middle, &(slab, start)) in Orbit::all().zip(&layout.homes) {
                assert!(slab < layout.slabs && 64 * (start + layout.len(middle)) <= SLAB_BYTES);
                let end = layout.matrices(middle).fold(0, |end, matrix| {
                    assert_eq!(matrix.vectors.start, end);
                    matrix.vectors.end
                });
                assert_eq!(end, layout.len(middle));
            }
        }
    }
}
