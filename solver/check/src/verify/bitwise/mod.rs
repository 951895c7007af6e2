//! Every value of a subspace, held against its moves some hundreds of boards at a time.
//!
//! Boards are turned until their middle ring is one of 954 representatives. The boards round one of
//! those are a *sheet*, with a row for each outer ring and a column for each inner ring that makes
//! up the numbers of stones:
//!
//! ```text
//!                       inner ring: orbit 0    orbit 1    orbit 2
//!                            turn k 01234567   01234567   01234567
//!     outer ring: orbit 0, turn h 0 ········   ········   ········  <- a row
//!                                 1 ········   ········   ········
//!                                 :    a tile of 8 by 8
//!                                 7 ········   ········   ········
//!                 orbit 1, turn h 0 ········   ········   ········
//!                                 :            \ a cell /
//! ```
//!
//! A move on the outer and middle rings, such as d7-d6, is legal for a whole row or for none of it,
//! and leaves the inner ring alone. So it leads from a row to a row of the child's sheets, column
//! for column, and taking the better value is an OR of the two. If the new middle ring has to be
//! turned, the columns turn with it, within each cell. Whether d7-d6 closes the mill d7-d6-d5
//! depends on the column, so there a mask chooses between two rows: the child's own, and one that
//! holds the best removal, worked out beforehand in the same way.
//!
//! Exchanging the outer and inner rings keeps a board's value and transposes a sheet. So moves on
//! the inner ring are never made: a board gets the better of its own result and that image's.

mod bans;
mod cells;
mod columns;
mod entries;
mod moves;
mod sheet;
mod stored;

use super::boards::{Tile, on_board, positions_around, tiles};
use super::children::{Tally, examine};
use super::recount::{Part, Recount};
use super::rings::{Orbit, RINGS};
use super::{Finding, LISTED};
use cells::Values;
use entries::Entries;
use merels_game::{Points, Position, Subspace};
use merels_tables::format::TableKind;
use merels_tables::{Error, Tablebase};
use moves::{Among, Moves};
use rayon::prelude::*;
use twox_hash::XxHash3_128;

/// Holds every stored bit of a subspace's values against its moves, and counts and digests them.
/// The boards that pass then have their entries in the tables of `distances` examined, one at a time.
pub(super) fn sweep(
    tablebase: &Tablebase,
    subspace: Subspace,
    distances: &[TableKind],
    advance: &(impl Fn(u64) + Sync),
) -> Result<(Vec<Tally>, Recount), Error> {
    let entries = Entries::of(tablebase.tables(), subspace)?;
    // A value that is left out is its children's by definition, so only the recount can test it.
    let is_stored = matches!(entries, Entries::Stored(..));
    let (moves, error) = match is_stored.then(|| entries::moves(tablebase.tables(), subspace)) {
        Some(Err(error)) => (None, Some(error)),
        moves => (moves.and_then(Result::ok), None),
    };
    let around = |middle| {
        let stored = entries.around(middle)?;
        let check = |moves| compare(tablebase, moves, distances, middle, &stored);
        let tally = moves.as_ref().map(check).transpose()?.unwrap_or_default();
        advance(positions_around(on_board(subspace), middle));
        Ok((tally, count(subspace, middle, &stored)))
    };
    let results: Result<(Vec<_>, Vec<_>), Error> =
        RINGS.orbits.par_iter().with_max_len(1).map(around).collect();
    let (mut tallies, parts) = results?;
    tallies[0].errors.extend(error);
    Ok((tallies, Recount::of(parts)))
}

fn compare(
    tablebase: &Tablebase,
    moves: &Moves,
    distances: &[TableKind],
    middle: &'static Orbit,
    stored: &[Values],
) -> Result<Tally, Error> {
    let (subspace, given) = (moves.subspace, given_by(tablebase, moves, middle)?);
    let all = || tiles(on_board(subspace), middle).zip(stored.iter().zip(&given));
    let mut tally = Tally::default();
    let has_draws = distances.iter().any(|kind| kind.is_of_draws());
    if !distances.is_empty() {
        let passed = all().flat_map(|(tile, (stored, given))| {
            let decided = stored.won() & given.won() | stored.lost() & given.lost();
            let drawn = !(stored.won() | stored.lost() | given.won() | given.lost());
            let listed = if has_draws { decided | drawn } else { decided };
            let turns = tile.distinct().filter(move |&(h, k)| listed >> (8 * h + k) & 1 == 1);
            turns.map(move |(h, k)| tile.board(h, k).sides())
        });
        tally = examine(tablebase, subspace, distances, passed);
    }
    for (tile, (&stored, &given)) in all() {
        if stored != given {
            list(&mut tally, tablebase, subspace, tile, [stored, given]);
        }
    }
    Ok(Tally { positions: positions_around(on_board(subspace), middle), ..tally })
}

/// The values that the moves give a middle ring's tiles, in order.
fn given_by(
    tablebase: &Tablebase,
    moves: &Moves,
    middle: &'static Orbit,
) -> Result<Vec<Values>, Error> {
    let (tiles, most) =
        (tiles(on_board(moves.subspace), middle), moves.sheet(middle, Among::AllMoves));
    if !moves.rules.bans_returns() || moves.moving.is_empty() {
        return Ok(tiles.map(|tile| most.best(tile)).collect());
    }
    let least = moves.sheet(middle, Among::Unbannable);
    let blank = Position::new_unchecked(moves.rules, moves.subspace, Points::NONE, Points::NONE);
    tiles
        .map(|tile| bans::settle(tablebase, (&blank, tile), [least.best(tile), most.best(tile)]))
        .collect()
}

/// Notes each board of a tile that is wrong in any of its copies.
#[cold]
fn list(
    tally: &mut Tally,
    tablebase: &Tablebase,
    subspace: Subspace,
    tile: Tile,
    [stored, given]: [Values; 2],
) {
    let mut seen = [[false; 8]; 8];
    for (h, k) in (0..64).map(|place| (place / 8, place % 8)) {
        let (stored, given) = (stored.value(h, k), given.value(h, k));
        let seen = &mut seen[tile.outer.firsts[h]][tile.inner.firsts[k]];
        if stored == given || std::mem::replace(seen, true) {
            continue;
        }
        tally.bad += 1;
        if tally.listed.len() < LISTED {
            let (mover, other) = tile.board(h, k).sides();
            let position = Position::new_unchecked(tablebase.rules(), subspace, mover, other);
            let is_hidden = tablebase.value(&position).is_ok_and(|probed| probed != stored);
            let what = if is_hidden { "a symmetric copy of it" } else { "it" };
            tally.listed.push(Finding {
                damage: None,
                file: tablebase.tables().path(subspace, TableKind::Wdl),
                position: Some(position),
                problem: format!("{what} is stored as a {stored}, but its moves give a {given}"),
            });
        }
    }
}

fn count(subspace: Subspace, middle: &'static Orbit, stored: &[Values]) -> Part {
    let mut words = vec![[0; 8]; 2 * stored.len()];
    let (mut wins, mut losses, mut all) = (0, 0, 0);
    for (place, (tile, values)) in tiles(on_board(subspace), middle).zip(stored).enumerate() {
        let (won, lost, boards) = (values.won(), values.lost(), tile.boards());
        (words[place], words[stored.len() + place]) = (won.to_le_bytes(), lost.to_le_bytes());
        wins += boards * u64::from(won.count_ones());
        losses += boards * u64::from(lost.count_ones());
        all += boards * 64;
    }
    Part {
        hash: XxHash3_128::oneshot(words.as_flattened()),
        sixty_fourths: [losses, all - wins - losses, wins].map(|boards| vec![boards]),
    }
}
