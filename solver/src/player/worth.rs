//! What a move is worth in a game, where repetition and the limit can draw what the table wins.

use crate::game::Game;
use crate::{Error, Move, Tablebase, Value};

/// The plies after a move within which a forced repetition is seen.
const SIGHT: u8 = 3;

/// A copy of a game in which moves are tried and taken back.
pub(crate) struct Trial<'a> {
    pub(crate) tablebase: &'a Tablebase,
    pub(crate) game: Game,
}

impl<'a> Trial<'a> {
    pub(crate) fn new(tablebase: &'a Tablebase, game: &Game) -> Trial<'a> {
        if game.half_made().is_none() {
            return Trial { tablebase, game: game.clone() };
        }
        // An undo would take back the half-made move too, and its removal makes the history moot.
        let mut owing = Game::new(*game.position());
        owing.set_draw_rules(game.draw_rules());
        Trial { tablebase, game: owing }
    }

    /// Looks at the game after a legal move.
    pub(crate) fn after<R>(&mut self, ply: Move, look: impl FnOnce(&mut Trial<'a>) -> R) -> R {
        self.game.advance(ply, self.game.position().play_unchecked(ply));
        let seen = look(self);
        self.game.undo();
        seen
    }

    /// The value of a legal move for the side that makes it.
    pub(crate) fn worth_of(&mut self, ply: Move) -> Result<Value, Error> {
        self.after(ply, |trial| trial.standing(SIGHT)).map(|value| -value)
    }

    /// The value for the side to move.
    fn standing(&mut self, sight: u8) -> Result<Value, Error> {
        let position = *self.game.position();
        if let Some(ending) = self.game.ending() {
            return Ok(ending.value_for(position.turn));
        }
        let found = self.tablebase.probe(&position)?;
        if found.value == Value::Draw || self.game.outlasts_limit(&found) {
            return Ok(Value::Draw);
        }
        if !self.game.nears_repetition(sight) {
            return Ok(found.value);
        }
        // The winner needs one move that keeps the win, and the loser one that draws.
        let goal = found.value.max(Value::Draw);
        for ply in position.moves() {
            if -self.after(ply, |trial| trial.standing(sight - 1))? == goal {
                return Ok(goal);
            }
        }
        Ok(found.value.min(Value::Draw))
    }
}
