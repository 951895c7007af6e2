//! The values that moves give under a ban on going back.
//!
//! A ban can only harm its side. So a board is worth at most what all its moves give if bans are
//! ignored, and at least what its unbannable moves give. Where the two differ, the move generator decides.

use super::cells::Values;
use crate::verify::boards::Tile;
use merels_game::{Position, Value};
use merels_tables::{Error, Tablebase};

/// A tile's true values, from those two bounds. `blank` is any position of its subspace.
pub(super) fn settle(
    tablebase: &Tablebase,
    (blank, tile): (&Position, Tile),
    [least, most]: [Values; 2],
) -> Result<Values, Error> {
    let mut values = most;
    for (h, k) in (0..if least == most { 0 } else { 64 }).map(|place| (place / 8, place % 8)) {
        let bounds = [least, most].map(|bound| bound.value(h, k));
        // A symmetric ring repeats boards.
        let first = (tile.outer.firsts[h], tile.inner.firsts[k]);
        if first != (h, k) && bounds[0] != bounds[1] {
            values = values.with(h, k, values.value(first.0, first.1));
        } else if bounds[0] != bounds[1] {
            let (mover, other) = tile.board(h, k).sides();
            values = values.with(
                h,
                k,
                between(tablebase, &blank.with_stones_unchecked(mover, other), bounds)?,
            );
        }
    }
    Ok(values)
}

fn between(
    tablebase: &Tablebase,
    position: &Position,
    [mut best, most]: [Value; 2],
) -> Result<Value, Error> {
    let children = position.moves().map(|ply| position.play_unchecked(ply));
    // Only a stone that lands in a mill can have been left out of the lower bound.
    let has_closed =
        |after: &Position| !(after.board().in_mills(after.other()) - position.mover()).is_empty();
    for after in children.filter(has_closed) {
        while best < most && !tablebase.reaches(&after, -best)? {
            best = if best == Value::Loss { Value::Draw } else { Value::Win };
        }
    }
    Ok(best)
}
