//! The tables that a subspace's moves lead to, as its mover sees them.

use super::cells::{Values, WON};
use super::moves::{Among, Landings, Moves, removal};
use super::sheet::{MiddleBoards, Sheets};
use super::stored;
use crate::verify::Stones;
use crate::verify::boards::{Tile, on_board, tiles};
use crate::verify::rings::{Orbit, RINGS, Turn};
use merels_game::{Distance, Metric, Points, Position, Subspace, Value};
use merels_tables::Error;
use merels_tables::format::TableFile;
use merels_tables::tablebase::Tables;
use std::array;

/// Where the values of a subspace come from.
pub(super) enum Entries {
    Stored(Subspace, TableFile),
    /// A compact database leaves the table out, so they are what its moves give.
    LeftOut(Moves),
}

impl Entries {
    pub(super) fn of(tables: &Tables, subspace: Subspace) -> Result<Entries, Error> {
        Ok(match tables.open_apart(subspace, Metric::Wdl)? {
            Some(file) => Entries::Stored(subspace, file),
            None => Entries::LeftOut(moves(tables, subspace)?),
        })
    }

    /// The values of a middle ring's tiles, in order.
    pub(super) fn around(&self, middle: &'static Orbit) -> Result<Vec<Values>, Error> {
        match self {
            Entries::Stored(subspace, file) => stored::read(file, on_board(*subspace), middle),
            Entries::LeftOut(moves) => {
                let sheet = moves.sheet(middle, Among::AllMoves);
                Ok(tiles(on_board(moves.subspace), middle).map(|tile| sheet.best(tile)).collect())
            }
        }
    }
}

/// Reads all that the values of a subspace follow from.
pub(super) fn moves(tables: &Tables, subspace: Subspace) -> Result<Moves, Error> {
    let rules = tables.rules();
    let landings = |placed, allowed| match allowed {
        true => Ply { tables, subspace, placed }.landings(),
        false => Ok(Vec::new()),
    };
    let placing = landings(true, subspace.places())?;
    Ok(Moves { rules, subspace, placing, moving: landings(false, subspace.moves_stones(&rules))? })
}

/// The placements of a subspace, or its slides and flights.
struct Ply<'a> {
    tables: &'a Tables,
    subspace: Subspace,
    placed: bool,
}

impl Ply<'_> {
    fn landings(&self) -> Result<Landings, Error> {
        // Two mills take five stones, and no slide: that leaves one of the stone's lines open.
        let rules = self.tables.rules();
        let mills = match self.subspace.mover + u8::from(self.placed) {
            0..3 => 0,
            5.. if self.placed || self.subspace.flies(&rules) => rules.most_removals(),
            _ => 1,
        };
        self.owing(mills.min(self.subspace.other), 0)
    }

    /// What each board is worth once `removed` stones are gone, with 0 to `most` removals to come.
    fn owing(&self, most: u8, removed: u8) -> Result<Landings, Error> {
        let (rules, child) = (self.tables.rules(), self.subspace.after(self.placed, removed));
        let taken = if most == 0 { Vec::new() } else { self.owing(most - 1, removed + 1)? };
        let is_on_the_clock = !self.placed && removed == 0 && child.has_dtc(&rules);
        let mut owing = vec![seen_by_parent(self.tables, child, is_on_the_clock)?];
        for taken in taken {
            let spared = rules.protects_mills().then_some(&owing[0]);
            owing.push(removal(&rules, (child.other, child.mover), &taken, spared)?);
        }
        Ok(owing)
    }
}

/// The orbit of a representative with the colours exchanged, and the turn that gives that ring.
fn recoloured(orbit: &Orbit) -> (&'static Orbit, Turn) {
    let place = RINGS.place(Stones(orbit.images[0].0.rotate_left(32)));
    (&RINGS.orbits[usize::from(place.orbit)], place.turn.into())
}

/// A subspace's values for the side that has just moved, with that side as the mover.
fn seen_by_parent(
    tables: &Tables,
    child: Subspace,
    is_on_the_clock: bool,
) -> Result<Sheets, Error> {
    let entries = (!child.is_lost()).then(|| Entries::of(tables, child)).transpose()?;
    let limit = child.limit(&tables.rules()).filter(|_| is_on_the_clock);
    let recoloured: Vec<_> = RINGS.orbits.iter().map(recoloured).collect();
    Sheets::new(|middle| {
        let mut sheet = MiddleBoards::new((child.other, child.mover), middle);
        let Some(entries) = &entries else {
            sheet.fill(WON);
            return Ok(sheet);
        };
        // With the colours exchanged a representative may be a turn `s` of one. Turn `h` of such a
        // ring, round this middle ring, is turn `g·h·s⁻¹` in the child's table.
        let theirs = recoloured[middle.number].0;
        let g = recoloured[theirs.number].1;
        let inverse = |turn| RINGS.undo(turn, 0);
        let times = |last, first| RINGS.undo(inverse(last), first);
        let sources: [[Turn; 8]; 8] =
            array::from_fn(|s| array::from_fn(|h| times(g, times(h, inverse(s)))));
        for (tile, mut values) in tiles(on_board(child), theirs).zip(entries.around(theirs)?) {
            if let Some(limit) = limit {
                values = within(limit - 1, tables, child, tile, values)?;
            }
            let ((outer, of_outer), (inner, of_inner)) =
                (recoloured[tile.outer.number], recoloured[tile.inner.number]);
            if (g, of_outer) != (0, 0) {
                values = values.reordered(&sources[of_outer]);
            }
            if (g, of_inner) != (0, 0) {
                values = values.inside_out().reordered(&sources[of_inner]).inside_out();
            }
            sheet.put_both(outer, inner, values.negated());
        }
        Ok(sheet)
    })
}

/// Tables hold values with nothing on the clock. Those that take more plies than are left are draws.
fn within(
    plies: u16,
    tables: &Tables,
    subspace: Subspace,
    tile: Tile,
    mut values: Values,
) -> Result<Values, Error> {
    let blank = Position::new_unchecked(tables.rules(), subspace, Points::NONE, Points::NONE);
    for (h, k) in (0..64).map(|place| (place / 8, place % 8)) {
        if values.value(h, k) != Value::Draw {
            let (mover, other) = tile.board(h, k).sides();
            let position = blank.with_stones_unchecked(mover, other);
            if tables.distance(&position, Metric::Dtc)? > Distance(plies) {
                values = values.with(h, k, Value::Draw);
            }
        }
    }
    Ok(values)
}
