//! Where a plane keeps each tile.
//!
//! A *block* holds one middle ring. In it, a *matrix* holds one outer class with the inner class
//! that completes the stones: a row for each outer orbit, a tile for each inner one. Both orders of
//! the two rings are there, and so is every image of a symmetric ring, so that moves need no
//! lookups. The tiles that pad a row of bits to whole lines are always zero.

use crate::index::{CLASSES, Class, Orbit, Spot};
use std::ops::Range;

/// Lines in the longest row of bits.
pub(crate) const MOST_WIDTH: usize = 10;

/// What a plane holds for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Bit,
    Byte,
}

impl Cell {
    /// Lines in a row of this many tiles.
    pub(crate) fn width(self, tiles: usize) -> usize {
        match self {
            Cell::Bit => tiles.div_ceil(8),
            Cell::Byte => tiles,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Matrix {
    pub(crate) outer: Class,
    pub(crate) inner: Class,
    /// Lines in a row.
    pub(crate) width: usize,
    start: usize,
    end: usize,
}

impl Matrix {
    /// Its lines in its block.
    pub(crate) fn lines(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether tables keep it, rather than its mirror image.
    pub(crate) fn is_upper(&self) -> bool {
        self.outer <= self.inner
    }
}

#[derive(Clone)]
pub(crate) struct Layout {
    /// The mover's and the other side's stones on the board.
    pub(crate) stones: (u8, u8),
    pub(crate) cell: Cell,
    /// By middle class, in the order of the outer class. Mirror images are in reverse order.
    matrices: Vec<Vec<Matrix>>,
    /// By middle and outer class: the first line, and the width.
    places: Vec<[(u32, u32); CLASSES]>,
}

impl Layout {
    pub(crate) fn new(stones: (u8, u8), cell: Cell) -> Layout {
        let mut places = vec![[(0, 0); CLASSES]; CLASSES];
        let matrices = Class::all().map(|middle| {
            let mut end = 0;
            let matrices = Class::all().filter_map(|outer| {
                let inner = Class::inner(stones, middle, outer)?;
                let (start, width) = (end, cell.width(inner.len()));
                end += outer.len() * width;
                places[middle.index()][outer.index()] = (start as u32, width as u32);
                Some(Matrix { outer, inner, width, start, end })
            });
            matrices.collect()
        });
        Layout { stones, cell, matrices: matrices.collect(), places }
    }

    /// The same without the matrices that mirror others.
    pub(crate) fn upper(mut self) -> Layout {
        self.matrices.iter_mut().for_each(|matrices| matrices.retain(Matrix::is_upper));
        self
    }

    pub(crate) fn matrices(&self, middle: Orbit) -> &[Matrix] {
        &self.matrices[middle.class().index()]
    }

    /// Each upper matrix with its mirror image, which may be itself. Not for an upper layout.
    pub(crate) fn pairs(&self, middle: Orbit) -> impl Iterator<Item = (&Matrix, &Matrix)> {
        let matrices = self.matrices(middle);
        matrices.iter().zip(matrices.iter().rev()).take_while(|(upper, _)| upper.is_upper())
    }

    pub(crate) fn block_lines(&self, middle: Orbit) -> usize {
        self.matrices(middle).last().map_or(0, |matrix| matrix.end)
    }

    pub(crate) fn bytes(&self) -> u64 {
        Orbit::all().map(|middle| 64 * self.block_lines(middle) as u64).sum()
    }

    /// The lines of a matrix in its block. It is empty if the classes leave no inner ring.
    #[inline]
    pub(crate) fn matrix(&self, middle: Orbit, outer: Class) -> Range<usize> {
        let (start, width) = self.places[middle.class().index()][outer.index()];
        start as usize..start as usize + outer.len() * width as usize
    }

    /// The lines of a row in its block.
    #[inline(always)]
    pub(crate) fn row(&self, middle: Orbit, outer: Orbit) -> Range<usize> {
        let (start, width) = self.places[middle.class().index()][outer.class().index()];
        let start = start as usize + outer.rank() * width as usize;
        start..start + width as usize
    }

    /// A spot's tile in its block: a word of bits, or a line of bytes.
    #[inline(always)]
    pub(crate) fn tile(&self, spot: Spot) -> usize {
        let tiles_a_line = if self.cell == Cell::Bit { 8 } else { 1 };
        self.row(spot.middle, spot.outer).start * tiles_a_line + spot.inner.rank()
    }
}
