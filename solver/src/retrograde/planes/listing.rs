//! Positions one by one, for when they are too few to be worth a plane.

use super::columns::distinct_columns;
use super::layout::Frame;
use crate::index::{ORBITS, Orbit, Spot, Symmetry, kept};
use crate::retrograde::simd::{Simd, Vector, dispatch, ones, place_of, spread, with_h};

/// A position of a known sheet, in half the room of a [`Spot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry(u32);

impl Entry {
    #[inline(always)]
    pub(crate) fn of(spot: Spot) -> Entry {
        Entry((spot.outer.index() << 16 | spot.inner.index() << 6 | spot.place()) as u32)
    }

    #[inline(always)]
    pub(crate) fn spot(self, middle: Orbit) -> Spot {
        let (bits, identity) = (self.0 as usize, Symmetry::IDENTITY);
        let (outer, inner) = (Orbit::new(bits >> 16), Orbit::new(bits >> 6 & 1023));
        Spot { middle, outer, inner, h: identity, k: identity }.at(bits & 63)
    }
}

/// Positions of upper matrices, by sheet. A position may be there in more than one image.
#[derive(Default)]
pub(crate) struct Listing {
    /// Empty if there are none, as in most plies of most chains.
    sheets: Vec<Vec<Entry>>,
    length: usize,
}

impl Listing {
    pub(crate) fn len(&self) -> usize {
        self.length
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Gives a sheet its entries.
    pub(crate) fn set(&mut self, middle: Orbit, entries: Vec<Entry>) {
        if !entries.is_empty() {
            self.sheets.resize_with(ORBITS, Vec::new);
            debug_assert!(self.sheets[middle.index()].is_empty());
            self.length += entries.len();
            self.sheets[middle.index()] = entries;
        }
    }

    pub(crate) fn entries(&self, middle: Orbit) -> &[Entry] {
        self.sheets.get(middle.index()).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn spots(&self, middle: Orbit) -> impl Iterator<Item = Spot> {
        self.entries(middle).iter().map(move |entry| entry.spot(middle))
    }
}

impl FromIterator<(Orbit, Vec<Entry>)> for Listing {
    fn from_iter<I: IntoIterator<Item = (Orbit, Vec<Entry>)>>(sheets: I) -> Listing {
        let mut listing = Listing::default();
        sheets.into_iter().for_each(|(middle, entries)| listing.set(middle, entries));
        listing
    }
}

/// About how many positions a sparse matrix of bits has: 0 only if it has none. Lists them too, if asked.
pub(crate) fn count(
    simd: Simd,
    frame: Frame,
    bits: &[Vector],
    mut list: Option<&mut Vec<Entry>>,
) -> usize {
    dispatch!(simd, |lanes| {
        let (distinct, mut count) = (distinct_columns(frame.columns), 0);
        for (outer, row) in frame.rows.orbits().zip(bits.chunks_exact(frame.width())) {
            let kept = with_h(kept(frame.middle, outer));
            for (at, (&vector, &distinct)) in row.iter().zip(distinct).enumerate() {
                let vector = lanes.and(vector, lanes.and(distinct, kept));
                let occupied = !lanes.equal(vector, 0);
                count += occupied.count_ones() as usize;
                if let Some(list) = list.as_mut().filter(|_| occupied != 0) {
                    let (bytes, first) = (vector.bytes(), frame.columns.orbit(8 * at).index());
                    for byte in ones(occupied) {
                        for inner in ones(bytes[byte % 64].into()).map(|column| first + column) {
                            if outer.index() <= inner {
                                list.push(Entry(
                                    (outer.index() << 16 | inner << 6 | place_of(byte)) as u32,
                                ));
                            }
                        }
                    }
                }
            }
        }
        count
    })
}

/// By a stabiliser and `g`: the symmetries that give the same ring as `g` does.
static COSETS: [[u8; 8]; 256] = {
    let (mut cosets, mut entry) = ([[0; 8]; 256], 0);
    while entry < 256 * 8 * 8 {
        let (stabiliser, g, j) = (entry / 64, entry / 8 % 8, entry % 8);
        let product = Symmetry::new(g).after(Symmetry::new(j));
        cosets[stabiliser][g] |= ((stabiliser >> j & 1) as u8) << product.index();
        entry += 1;
    }
    cosets
};

impl Spot {
    /// The places of its tile that hold the same board, or an image of it.
    #[inline(always)]
    fn images(self) -> u64 {
        let coset = |g: Symmetry, ring: Orbit| COSETS[usize::from(ring.stabiliser().0)][g.index()];
        let images =
            |h, k| spread(coset(h, self.outer)) & u64::from_le_bytes([coset(k, self.inner); 8]);
        let turned =
            self.middle.stabiliser().iter().skip(1).map(|a| images(a * self.h, a * self.k));
        turned.fold(images(self.h, self.k), |all, more| all | more)
    }

    /// Visits each tile of an upper matrix that has this position, with its places `8h + k` there.
    #[inline(always)]
    pub(crate) fn each_copy(self, mut visit: impl FnMut(Spot, u64)) {
        let spot = self.upper();
        visit(spot, spot.images());
        if spot.outer.class() == spot.inner.class() {
            visit(spot.mirrored(), spot.mirrored().images());
        }
    }

    /// The same spot for all images of a board.
    pub(crate) fn canonical(self) -> Spot {
        let spot = self.upper();
        let mirrored = if spot.outer == spot.inner { spot.mirrored().images() } else { 0 };
        spot.at((spot.images() | mirrored).trailing_zeros() as usize)
    }

    /// The same board with the colours exchanged.
    #[inline]
    pub(crate) fn recoloured(self) -> Spot {
        let (first, second) = self.stones();
        Spot::of(second, first)
    }
}
