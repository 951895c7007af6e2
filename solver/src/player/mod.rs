//! Choosing a move in a game: perfectly, or by level.

mod fallible;
mod level;
mod preference;
mod standstill;
mod ties;
mod worth;

pub use level::Level;
pub use ties::Ties;
pub(crate) use worth::Trial;

use crate::{Error, Evaluation, Move, RankedMove, Side, Step, Tablebase, Value};
use fallible::Skill;
use fastrand::Rng;
use merels_game::Game;
use merels_tables::tablebase::by_steps;

/// Plays from a database, with an eye to the game's draw rules.
///
/// The same level, seed and games give the same moves on every system.
#[derive(Clone, Debug)]
pub struct Player {
    level: Level,
    ties: Ties,
    chance: Rng,
}

impl Player {
    /// A player whose ties and random moves follow from the seed.
    pub fn new(level: Level, seed: u64) -> Player {
        Player { level, ties: Ties::default(), chance: Rng::with_seed(seed) }
    }

    /// The same player, with another way of choosing among drawn moves.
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
    /// case nobody claims the draw. It needs what [`Tablebase::require_play`] asks for, but the levels
    /// `Easy` and `Random` read no table.
    pub fn choose(&mut self, tablebase: &Tablebase, game: &Game) -> Result<Option<Move>, Error> {
        if !matches!(self.level, Level::Easy | Level::Random) {
            tablebase.require_play(game.position())?;
        }
        if let Some(skill) = Skill::of(self.level, &mut self.chance) {
            return skill.choose(tablebase, game, &mut self.chance);
        }
        if self.level == Level::Random {
            return Ok(game.position().moves().min_by_key(|_| self.chance.u32(..)));
        }
        Ok(best(tablebase, game, self.ties)?.into_iter().min_by_key(|_| self.chance.u32(..)))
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

    /// All the moves that perfect play chooses among, those that look best first.
    pub fn best_moves(tablebase: &Tablebase, game: &Game) -> Result<Vec<Move>, Error> {
        tablebase.require_play(game.position())?;
        best(tablebase, game, Ties::default())
    }

    /// As [`Tablebase::rank_moves`], but in a game: a move is a draw if repetition or the limit
    /// makes it one, and the first move is one that perfect play chooses.
    pub fn rank_moves(tablebase: &Tablebase, game: &Game) -> Result<Vec<RankedMove>, Error> {
        let legal = tablebase.moves_by_worth(game.position())?;
        let moves = preference::rank(tablebase, (game, legal), Ties::default())?;
        Ok(moves.into_iter().map(|(_, ranked)| ranked).collect())
    }

    /// The same by steps. One that leaves a removal owed is worth its best removal.
    pub fn rank_steps(
        tablebase: &Tablebase,
        game: &Game,
    ) -> Result<Vec<(Step, Evaluation)>, Error> {
        Ok(by_steps(game.position(), Player::rank_moves(tablebase, game)?))
    }

    /// What a game is worth to the side to move. It is a draw if the limit comes before the next
    /// removal, or if a repetition can be forced in the next four plies.
    pub fn value(tablebase: &Tablebase, game: &Game) -> Result<Value, Error> {
        match game.ending() {
            Some(ending) => Ok(ending.value_for(game.position().turn())),
            None => Trial::new(tablebase, game).value(),
        }
    }

    /// Whether it takes a draw when it plays `side`. It does unless it can win.
    pub fn accepts_draw(
        &self,
        tablebase: &Tablebase,
        game: &Game,
        side: Side,
    ) -> Result<bool, Error> {
        let value = Player::value(tablebase, game)?;
        let own = if side == game.position().turn() { value } else { -value };
        Ok(game.ending().is_none() && own != Value::Win)
    }

    /// Whether it offers a draw. It does while the game is drawn and has gone 50 plies or more
    /// without a removal or a placement. From then on it also plays for a repetition, if no limit
    /// would end the game.
    pub fn offers_draw(&self, tablebase: &Tablebase, game: &Game) -> Result<bool, Error> {
        Ok(game.ending().is_none()
            && standstill::stands_still(game)
            && Player::value(tablebase, game)? == Value::Draw)
    }
}

fn best(tablebase: &Tablebase, game: &Game, ties: Ties) -> Result<Vec<Move>, Error> {
    let moves =
        preference::rank(tablebase, (game, preference::candidates(tablebase, game)?), ties)?;
    let best = moves.chunk_by(|a, b| a.0 == b.0).next().unwrap_or_default();
    Ok(best.iter().map(|(_, ranked)| ranked.ply).collect())
}
