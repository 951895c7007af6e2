//! Positions one by one, for when they are too few to be worth a plane.

use super::columns::distinct_columns;
use super::layout::Frame;
use crate::simd::{Simd, Vector, dispatch, ones, place_of, with_h};
use merels_tables::index::{ORBITS, Orbit, Spot, Symmetry, kept};

/// A position of a known sheet, in half the room of a [`Spot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ListedSpot(u32);

impl ListedSpot {
    #[inline(always)]
    pub(crate) fn of(spot: Spot) -> ListedSpot {
        ListedSpot((spot.outer.index() << 16 | spot.inner.index() << 6 | spot.place()) as u32)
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
    sheets: Vec<Vec<ListedSpot>>,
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
    pub(crate) fn set(&mut self, middle: Orbit, entries: Vec<ListedSpot>) {
        if !entries.is_empty() {
            self.sheets.resize_with(ORBITS, Vec::new);
            debug_assert!(self.sheets[middle.index()].is_empty());
            self.length += entries.len();
            self.sheets[middle.index()] = entries;
        }
    }

    pub(crate) fn entries(&self, middle: Orbit) -> &[ListedSpot] {
        self.sheets.get(middle.index()).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn spots(&self, middle: Orbit) -> impl Iterator<Item = Spot> {
        self.entries(middle).iter().map(move |entry| entry.spot(middle))
    }
}

impl FromIterator<(Orbit, Vec<ListedSpot>)> for Listing {
    fn from_iter<I: IntoIterator<Item = (Orbit, Vec<ListedSpot>)>>(sheets: I) -> Listing {
        let mut listing = Listing::default();
        sheets.into_iter().for_each(|(middle, entries)| listing.set(middle, entries));
        listing
    }
}

/// An estimate looks at one vector in this many, which no row's width shares a factor with.
const SAMPLED: usize = 7;

/// About how many positions a sparse matrix of bits has, and at least 1.
pub(crate) fn estimate(simd: Simd, frame: Frame, bits: &[Vector]) -> usize {
    let sample = bits.iter().skip(frame.middle.index() % SAMPLED).step_by(SAMPLED);
    let occupied = dispatch!(simd, |lanes| {
        let mut occupied = 0;
        for &vector in sample {
            occupied += lanes.equal(vector, 0).count_zeros() as usize;
        }
        occupied
    });
    // A plane has about three cells for every two positions.
    1 + occupied * SAMPLED * 2 / 3
}

/// Appends the positions of a sparse matrix of bits, and gives their number.
pub(crate) fn list_all(
    simd: Simd,
    frame: Frame,
    bits: &[Vector],
    list: &mut Vec<ListedSpot>,
) -> usize {
    let (distinct, before) = (distinct_columns(frame.columns), list.len());
    dispatch!(simd, |lanes| {
        for (outer, row) in frame.rows.orbits().zip(bits.chunks_exact(frame.width())) {
            let kept = with_h(kept(frame.middle, outer));
            for (at, (&vector, &distinct)) in row.iter().zip(distinct).enumerate() {
                let vector = lanes.and(vector, lanes.and(distinct, kept));
                let (bytes, first) = (vector.bytes(), frame.columns.orbit(8 * at).index());
                for byte in ones(!lanes.equal(vector, 0)) {
                    for inner in ones(bytes[byte % 64].into()).map(|column| first + column) {
                        if outer.index() <= inner {
                            let spot = outer.index() << 16 | inner << 6 | place_of(byte);
                            list.push(ListedSpot(spot as u32));
                        }
                    }
                }
            }
        }
    });
    list.len() - before
}
