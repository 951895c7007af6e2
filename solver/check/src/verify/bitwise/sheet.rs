//! The values of all boards with one middle ring, as rows that are combined whole.

use super::cells::{Cell, Values, turned};
use super::columns::{Columns, Mask, Run};
use crate::verify::Stones;
use crate::verify::boards::{Tile, tiles};
use crate::verify::rings::{CLASSES, Counts, Orbit, RINGS, Turn};
use merels_tables::Error;
use rayon::prelude::*;

/// The rows of one class of outer ring: eight for each orbit, all as wide.
#[derive(Clone, Copy, Default)]
struct Band {
    start: u32,
    width: u32,
}

pub(super) struct MiddleBoards {
    counts: Counts,
    middle: &'static Orbit,
    bands: [Band; CLASSES],
    runs: Vec<Run>,
}

/// A sheet for each middle orbit, and so a value for every board with the same counts.
pub(super) struct Sheets(Vec<MiddleBoards>);

/// The boards that differ only on the inner ring.
pub(super) struct InnerBoards<'a> {
    /// What stands on the outer and middle rings.
    pub(super) near: Stones,
    pub(super) columns: &'static Columns,
    /// The points that no other row answers for. A move within the middle ring is the same with the
    /// other two rings exchanged, so half the rows can leave it out.
    pub(super) own_points: u16,
    runs: &'a mut [Run],
}

impl MiddleBoards {
    /// A loss everywhere, which is the value of having no move.
    pub(super) fn new(counts: Counts, middle: &'static Orbit) -> MiddleBoards {
        let (mut bands, mut length) = ([Band::default(); CLASSES], 0);
        for (outer, inner) in RINGS.splits(counts, middle) {
            let width = Columns::of(inner).width;
            bands[outer.number] = Band { start: length as u32, width: width as u32 };
            length += 8 * outer.orbits().len() * width;
        }
        MiddleBoards { counts, middle, bands, runs: vec![[0; 8]; length] }
    }

    pub(super) fn fill(&mut self, cell: Cell) {
        self.runs.fill([cell; 8]);
    }

    /// The first run of an outer orbit's eight rows, and their width.
    #[inline]
    fn rows_of(&self, class: usize, rank: usize) -> (usize, usize) {
        let Band { start, width } = self.bands[class];
        (start as usize + 8 * rank * width as usize, width as usize)
    }

    #[inline(always)]
    fn get(&self, outer: &Orbit, inner: &Orbit) -> Values {
        let ((start, width), cells) =
            (self.rows_of(outer.class, outer.rank), self.runs.as_flattened());
        Values::from_fn(|h| cells[8 * (start + h * width) + inner.rank])
    }

    #[inline(always)]
    fn put(&mut self, outer: &Orbit, inner: &Orbit, values: Values) {
        let ((start, width), cells) =
            (self.rows_of(outer.class, outer.rank), self.runs.as_flattened_mut());
        (0..8).for_each(|h| cells[8 * (start + h * width) + inner.rank] = values.cell(h));
    }

    /// Sets a tile, and its image with the outer and inner rings exchanged.
    #[inline]
    pub(super) fn put_both(&mut self, outer: &Orbit, inner: &Orbit, values: Values) {
        self.put(inner, outer, values.inside_out());
        self.put(outer, inner, values);
    }

    /// The better of a tile and that image, which is how moves on the inner ring come in.
    #[inline]
    pub(super) fn best(&self, Tile { outer, inner, .. }: Tile) -> Values {
        self.get(outer, inner) | self.get(inner, outer).inside_out()
    }

    /// Makes every tile its [`MiddleBoards::best`].
    pub(super) fn complete(&mut self) {
        tiles(self.counts, self.middle)
            .for_each(|tile| self.put_both(tile.outer, tile.inner, self.best(tile)));
    }

    pub(super) fn turn_inside_out(&mut self) {
        for Tile { outer, inner, .. } in tiles(self.counts, self.middle) {
            let (upper, lower) = (self.get(outer, inner), self.get(inner, outer));
            self.put(outer, inner, lower.inside_out());
            self.put(inner, outer, upper.inside_out());
        }
    }

    pub(super) fn for_each_row(&mut self, mut visit: impl FnMut(&mut InnerBoards)) {
        let (middle, mut rest) = (self.middle.images[0].0 << 8, &mut self.runs[..]);
        for (outer, inner) in RINGS.splits(self.counts, self.middle) {
            let columns = Columns::of(inner);
            let own_points = if outer.number <= inner.number { 0xffff } else { 0x00ff };
            for ring in outer.orbits().iter().flat_map(|orbit| orbit.images) {
                let runs;
                (runs, rest) = rest.split_at_mut(columns.width);
                visit(&mut InnerBoards {
                    near: Stones(middle | ring.0),
                    columns,
                    own_points,
                    runs,
                });
            }
        }
    }
}

impl Sheets {
    pub(super) fn new(
        sheet: impl Fn(&'static Orbit) -> Result<MiddleBoards, Error> + Sync + Send,
    ) -> Result<Sheets, Error> {
        RINGS.orbits.par_iter().with_max_len(1).map(sheet).collect::<Result<_, _>>().map(Sheets)
    }
}

impl InnerBoards<'_> {
    /// Its values as they are now.
    pub(super) fn keep(&self) -> Vec<Run> {
        self.runs.to_vec()
    }

    /// Gives the boards of a mask those values again.
    pub(super) fn restore(&mut self, kept: &[Run], mask: Mask) {
        let old = kept.as_flattened().iter().zip(mask.runs.as_flattened());
        for (cell, (&old, picked)) in self.runs.as_flattened_mut().iter_mut().zip(old) {
            *cell &= old | !(picked ^ mask.flip);
        }
    }

    /// Lets the boards of a mask have the value that `sheets` gives them with `near` as their outer
    /// and middle rings, where that is better.
    #[inline]
    pub(super) fn reach(&mut self, sheets: &Sheets, near: Stones, mask: Mask) {
        let middle = RINGS.place(Stones(near.0 >> 8));
        self.reach_turned(&sheets.0[usize::from(middle.orbit)], middle.turn.into(), near, mask);
    }

    /// The same from one sheet, whose middle ring turned by `g` is that of `near`.
    pub(super) fn reach_turned(&mut self, sheet: &MiddleBoards, g: Turn, near: Stones, mask: Mask) {
        let outer = RINGS.place(near);
        let (start, width) = sheet.rows_of(outer.class.into(), outer.rank.into());
        debug_assert_eq!(width, self.runs.len(), "the inner ring has not changed");
        let source = &sheet.runs[start + RINGS.undo(g, outer.turn.into()) * width..][..width];
        // A loop for each turn, so that its shifts are constants.
        const LOOPS: [Merge; 8] = [
            merge::<0>, merge::<1>, merge::<2>, merge::<3>, merge::<4>, merge::<5>, merge::<6>,
            merge::<7>,
        ];
        LOOPS[g % 8](self.runs, source, mask);
    }
}

type Merge = fn(&mut [Run], &[Run], Mask);

fn merge<const G: Turn>(row: &mut [Run], source: &[Run], mask: Mask) {
    let offers = source.as_flattened().iter().zip(mask.runs.as_flattened());
    for (cell, (&offer, picked)) in row.as_flattened_mut().iter_mut().zip(offers) {
        *cell |= turned(offer, G) & (picked ^ mask.flip);
    }
}
