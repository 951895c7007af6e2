//! The parameters of a request, and the game that they name.

use super::{Problem, puzzle};
use crate::game::Game;
use crate::notation::{Record, read_game};
use crate::{Error, Rules, Side, Value};
use serde::Deserialize;

/// The parameters of every route. Each takes those that it needs.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Query {
    pub position: String,
    moves: String,
    /// How many of the moves are on the board; all, if there are not that many.
    ply: Option<usize>,
    /// What a record says besides its moves: its result, and a variant that may have other rules.
    result: String,
    variant: Option<String>,
    /// Whether a view looks past its moves' values, at their replies and the best line.
    pub deep: bool,
    /// The opponent: its side, level and seed.
    pub side: Side,
    pub level: String,
    pub seed: u64,
    pub kind: puzzle::Kind,
    pub difficulty: puzzle::Difficulty,
    /// What a diagram shows.
    pub values: bool,
    pub numbers: bool,
}

impl Query {
    /// The game that the moves make from the position, or from the empty board if that is blank.
    pub fn record(&self, rules: Rules) -> Result<Record, Problem> {
        let start = Some(self.position.trim()).filter(|text| !text.is_empty());
        let mut record = read_game(start, &self.moves, rules)?;
        record.assumed_variant = self.variant.clone();
        record.result = match self.result.as_str() {
            "1-0" => Some(Value::Win),
            "0-1" => Some(Value::Loss),
            "1/2-1/2" => Some(Value::Draw),
            _ => None,
        };
        Ok(record)
    }

    /// That game as far as it is on the board.
    pub fn game(&self, rules: Rules) -> Result<Game, Problem> {
        self.game_of(&self.record(rules)?)
    }

    /// As [`Query::game`], for a caller that has read the record already.
    pub fn game_of(&self, record: &Record) -> Result<Game, Problem> {
        match self.ply.filter(|&ply| ply < record.moves.len()) {
            Some(ply) => Ok(Game::replay(record.start, &record.moves[..ply]).map_err(Error::from)?),
            None => Ok(record.game()?),
        }
    }
}
