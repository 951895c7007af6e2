//! Choosing a move in a game: perfectly, or by level.

mod foresight;
mod level;
mod ties;
mod worth;

pub use level::Level;
pub use ties::Ties;
pub(crate) use worth::Trial;

use crate::game::Game;
use crate::tablebase::{Merit, gather, haste};
use crate::{Error, Move, RankedMove, Step, Tablebase, Value};
use fastrand::Rng;
use foresight::{Foresight, MOST_DETOURS};
use std::cmp::Reverse;

/// Plays from a database, with an eye to the game's draw rules.
///
/// The same level, seed and games give the same moves on every system.
#[derive(Clone, Debug)]
pub struct Player {
    level: Level,
    ties: Ties,
    chance: Rng,
    /// Whether it plays wins out against the no-capture limit, which reads one block after another.
    pub(crate) has_foresight: bool,
}

/// What a move is worth in a game. The least is the best, and the fields count in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Preference {
    value: Reverse<Value>,
    /// Among moves that the draw rules make equal, what the opponent must still guard against.
    /// A move that ends the game in a draw ranks between the table's draws and its losses.
    prospect: Reverse<(Value, bool)>,
    /// Under a limit this comes before `dtm`: the shortest mate may put off a removal too long.
    dtc: i32,
    dtm: i32,
    /// The count that begins after this move.
    next_dtc: i32,
    merit: Merit,
}

impl Player {
    /// A player whose ties and random moves follow from the seed.
    pub fn new(level: Level, seed: u64) -> Player {
        Player { level, ties: Ties::default(), chance: Rng::with_seed(seed), has_foresight: true }
    }

    /// The same player, with another way of choosing among drawn moves.
    #[cfg(feature = "unstable-kernels")]
    #[doc(hidden)]
    pub fn with_ties(self, ties: Ties) -> Player {
        Player { ties, ..self }
    }

    /// How well it plays.
    pub fn level(&self) -> Level {
        self.level
    }

    /// A move of [`Game::position`], which is only the removals if the last is half made.
    ///
    /// `None` if there is no legal move. A game that its draw rules have ended still gets one, in
    /// case nobody claims the draw. It needs what [`Tablebase::require_play`] asks for.
    pub fn choose(&mut self, tablebase: &Tablebase, game: &Game) -> Result<Option<Move>, Error> {
        tablebase.require_play(game.position())?;
        let is_careless = self.chance.f64() < self.level.share_at_random();
        if is_careless {
            return Ok(game.position().moves().min_by_key(|_| self.chance.u32(..)));
        }
        Ok(best(tablebase, game, (self.ties, self.has_foresight), 1, || self.chance.u32(..))?.pop())
    }

    /// The first step of [`Player::choose`]. Ask again for each removal.
    pub fn choose_step(
        &mut self,
        tablebase: &Tablebase,
        game: &Game,
    ) -> Result<Option<Step>, Error> {
        let chosen = self.choose(tablebase, game)?;
        Ok(chosen.and_then(|ply| game.position().orders(ply).first()?.first().copied()))
    }

    /// All the moves that perfect play chooses among, by name.
    pub fn best_moves(tablebase: &Tablebase, game: &Game) -> Result<Vec<Move>, Error> {
        Player::all_best(tablebase, game, true)
    }

    pub(crate) fn all_best(
        tablebase: &Tablebase,
        game: &Game,
        has_foresight: bool,
    ) -> Result<Vec<Move>, Error> {
        tablebase.require_play(game.position())?;
        best(tablebase, game, (Ties::default(), has_foresight), usize::MAX, || 0)
    }
}

/// At most `most` of the best moves, in the order of the lots that are drawn for them.
fn best(
    tablebase: &Tablebase,
    game: &Game,
    (draws, has_foresight): (Ties, bool),
    most: usize,
    mut lot: impl FnMut() -> u32,
) -> Result<Vec<Move>, Error> {
    let mut trial = Trial::new(tablebase, game);
    let mut moves = Vec::new();
    gather(tablebase.merits(game.position())?, |(merit, ranked)| {
        let merit = if ranked.evaluation.value == Value::Draw { draws.heed(merit) } else { merit };
        moves.push((preference(&mut trial, merit, &ranked)?, lot(), ranked.ply));
        Ok(())
    })?;
    moves.sort_by_key(|&(preference, lot, _)| (preference, lot));
    let ties = || moves.chunk_by(|a, b| a.0 == b.0);
    let mut foresight = Foresight::new(trial);
    for detours in (0..=MOST_DETOURS).filter(|_| has_foresight) {
        for wins in ties().take_while(|ties| ties[0].0.value.0 == Value::Win) {
            let mut in_time = Vec::new();
            for &(.., ply) in wins {
                if in_time.len() < most && foresight.wins_in_time(ply, detours)? {
                    in_time.push(ply);
                }
            }
            if !in_time.is_empty() {
                return Ok(in_time);
            }
        }
    }
    Ok(ties().next().unwrap_or_default().iter().take(most).map(|&(.., ply)| ply).collect())
}

fn preference(trial: &mut Trial, merit: Merit, ranked: &RankedMove) -> Result<Preference, Error> {
    let (tablebase, found) = (trial.tablebase, ranked.evaluation);
    let limit = trial.game.draw_rules().no_capture_limit;
    let (after, ending) =
        trial.after(ranked.ply, |trial| (*trial.game.position(), trial.game.ending()));
    let draws_at_once = ending.is_some_and(|ending| ending.winner().is_none());
    let begins_count = ranked.ply.converts() && found.value != Value::Draw;
    let next_dtc = if begins_count { tablebase.dtc_ahead(&after)? } else { None };
    let is_too_long = next_dtc.zip(limit).is_some_and(|(dtc, limit)| dtc.0 > limit);
    let is_drawn = is_too_long || found.value == Value::Draw;
    Ok(Preference {
        value: Reverse(if is_drawn { Value::Draw } else { trial.worth_of(ranked.ply)? }),
        prospect: Reverse(if draws_at_once { (Value::Draw, false) } else { (found.value, true) }),
        dtc: haste(found.value, if limit.is_some() { found.dtc } else { found.leading_distance() }),
        dtm: haste(found.value, found.dtm),
        next_dtc: haste(
            found.value,
            next_dtc.filter(|_| found.dtc.is_some() || found.dtm.is_some()),
        ),
        merit,
    })
}
