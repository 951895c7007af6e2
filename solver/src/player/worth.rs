//! What a move is worth in a game, where repetition and the limit can draw what the table wins.

use crate::{Error, Move, Position, Tablebase, Value};
use merels_game::Game;
use std::collections::HashMap;

/// The plies after a move within which a forced repetition is seen.
const SIGHT: u8 = 3;

/// A copy of a game in which moves are tried and taken back.
pub(crate) struct Trial<'a> {
    pub(crate) tablebase: &'a Tablebase,
    pub(crate) game: Game,
    /// What [`Trial::beats_limit`] has found, by key and plies left.
    in_time: HashMap<(u64, u16), bool>,
}

impl<'a> Trial<'a> {
    pub(crate) fn new(tablebase: &'a Tablebase, game: &Game) -> Trial<'a> {
        let mut copy = game.clone();
        copy.resume();
        if game.half_made().is_some() {
            // An undo would take back the half-made move too, and its removal makes the history moot.
            copy = Game::new(*game.position());
            copy.set_draw_rules(game.draw_rules());
        }
        Trial { tablebase, game: copy, in_time: HashMap::new() }
    }

    /// Looks at the game after a legal move.
    pub(crate) fn after<R>(&mut self, ply: Move, look: impl FnOnce(&mut Trial<'a>) -> R) -> R {
        self.game.play_unchecked(ply);
        let seen = look(self);
        self.game.undo();
        seen
    }

    /// The value of a legal move for the side that makes it.
    pub(crate) fn worth_of(&mut self, ply: Move) -> Result<Value, Error> {
        self.after(ply, |trial| trial.standing(SIGHT)).map(|value| -value)
    }

    /// The value of an unfinished game for the side to move: that of its best move.
    pub(crate) fn value(&mut self) -> Result<Value, Error> {
        let position = *self.game.position();
        let mut best = Value::Loss;
        if self.tablebase.value(&position)? == Value::Draw {
            return Ok(Value::Draw);
        }
        for ply in position.moves() {
            best = best.max(self.worth_of(ply)?);
        }
        Ok(best)
    }

    /// The value for the side to move, with an eye to repetitions within `sight` plies.
    fn standing(&mut self, sight: u8) -> Result<Value, Error> {
        let position = *self.game.position();
        if let Some(ending) = self.game.ending() {
            return Ok(ending.value_for(position.turn()));
        }
        let value = self.tablebase.value(&position)?;
        if value == Value::Draw || self.is_too_late()? {
            return Ok(Value::Draw);
        }
        if !self.game.nears_repetition(sight) {
            return Ok(value);
        }
        // The winner needs one move that keeps the win, and the loser one that draws.
        let goal = value.max(Value::Draw);
        for ply in position.moves() {
            if -self.after(ply, |trial| trial.standing(sight - 1))? == goal {
                return Ok(goal);
            }
        }
        Ok(value.min(Value::Draw))
    }

    /// Whether the limit draws a won or lost game before its next removal or block.
    pub(crate) fn is_too_late(&mut self) -> Result<bool, Error> {
        let position = *self.game.position();
        match self.game.plies_left() {
            Some(left) if position.owed() == 0 => Ok(!self.beats_limit(&position, left)?),
            _ => Ok(false),
        }
    }

    /// Whether the winner gets its removal or block with `left` plies to go.
    fn beats_limit(&mut self, position: &Position, left: u16) -> Result<bool, Error> {
        let base = self.tablebase;
        if !self.game.draw_rules().limit_beats_block {
            return base.converts_within(position, left);
        }
        if left == 0 || !base.converts_within(position, left)? {
            return Ok(false);
        }
        if base.converts_within(position, left - 1)? {
            return Ok(true);
        }
        // It comes on the very last ply, and `dtc` does not say whether as a removal or as a block.
        // So this follows the lines that have no ply to spare, of which there are few.
        if let Some(&known) = self.in_time.get(&(position.key(), left)) {
            return Ok(known);
        }
        let wins = base.value(position)? == Value::Win;
        let mut is_in_time = !wins;
        for ply in position.moves() {
            let after = position.play_unchecked(ply);
            let keeps_result = !wins || base.value(&after)? == Value::Loss;
            if keeps_result && (ply.converts() || self.beats_limit(&after, left - 1)?) == wins {
                is_in_time = wins;
                break;
            }
        }
        self.in_time.insert((position.key(), left), is_in_time);
        Ok(is_in_time)
    }
}
