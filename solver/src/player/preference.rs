//! The order in which perfect play likes the moves of a game.

use super::{Ties, Trial, standstill};
use crate::{Error, RankedMove, Tablebase, Value};
use merels_game::Game;
use merels_tables::tablebase::{Merit, gather, haste};
use std::cmp::Reverse;

/// What a move is worth in a game. The least is the best, and the fields count in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Preference {
    value: Reverse<Value>,
    /// Among moves that the draw rules make equal, what the opponent must still guard against.
    /// A move that ends the game in a draw ranks between the table's draws and its losses.
    prospect: Reverse<(Value, bool)>,
    /// Under a limit this comes before `dtm`: the shortest mate may put off a removal too long.
    dtc: i32,
    /// Nothing is given up to end a standstill but the traps.
    progress: Merit,
    familiarity: Reverse<(usize, usize)>,
    merit: Merit,
}

/// The moves that can be the best. While stones are being placed no draw rule can end the game, so
/// those are the ones that keep the value, and the replies to the others need no look.
pub(super) fn candidates(tablebase: &Tablebase, game: &Game) -> Result<Vec<RankedMove>, Error> {
    let (position, mut moves) = (game.position(), tablebase.moves_by_worth(game.position())?);
    if !position.subspace().has_dtc(&position.rules()) {
        let best = moves.first().map(|best| best.evaluation.value);
        moves.retain(|ranked| Some(ranked.evaluation.value) == best);
    }
    Ok(moves)
}

/// Some legal moves with their worth in the game, best first.
pub(super) fn rank(
    tablebase: &Tablebase,
    (game, legal): (&Game, Vec<RankedMove>),
    ties: Ties,
) -> Result<Vec<(Preference, RankedMove)>, Error> {
    let (mut trial, mut moves) = (Trial::new(tablebase, game), Vec::new());
    gather(tablebase.merits(game.position(), legal)?, |(merit, mut ranked)| {
        let found = ranked.evaluation;
        let merit = if found.value == Value::Draw { ties.heed(merit) } else { merit };
        let preference = preference(&mut trial, merit, &ranked)?;
        if preference.value.0 != found.value {
            ranked.evaluation = found.drawn();
        }
        moves.push((preference, ranked));
        Ok(())
    })?;
    moves.sort_by_key(|&(preference, _)| preference);
    Ok(moves)
}

fn preference(trial: &mut Trial, merit: Merit, ranked: &RankedMove) -> Result<Preference, Error> {
    let (ply, found) = (ranked.ply, ranked.evaluation);
    let is_drawn = found.value == Value::Draw;
    let steers = is_drawn && standstill::needs_repetition(&trial.game);
    let ending = trial.after(ply, |trial| trial.game.ending());
    let draws_at_once = ending.is_some_and(|ending| ending.winner().is_none()) && !steers;
    let is_limited = trial.game.plies_left().is_some();
    Ok(Preference {
        value: Reverse(if is_drawn { Value::Draw } else { trial.worth_of(ply)? }),
        prospect: Reverse(if draws_at_once { (Value::Draw, false) } else { (found.value, true) }),
        dtc: haste(found.value, found.dtc.filter(|_| is_limited)),
        progress: merit.without_traps(),
        familiarity: Reverse(if steers {
            standstill::familiarity(&trial.game, ply)
        } else {
            (0, 0)
        }),
        merit,
    })
}
