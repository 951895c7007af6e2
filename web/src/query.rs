//! The parameters of a request, and the game that they name.

use super::{Problem, puzzle};
use merels::explain::Motif;
use merels::notation::{Record, read_game};
use merels::play::Game;
use merels::{Error, Rules, Side, Value};
use serde::Deserialize;

/// How the players ended a game that its last position does not end.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum End {
    WhiteResigned,
    BlackResigned,
    Agreed,
}

/// The parameters of every route. Each takes those that it needs.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Query {
    pub position: String,
    moves: String,
    /// How many of the moves are on the board; all, if there are not that many.
    ply: Option<usize>,
    end: Option<End>,
    /// What a record says besides its moves: its result, and a variant that may have other rules.
    result: String,
    variant: Option<String>,
    /// Whether a view looks past its moves' values, at their replies and the best line; and
    /// whether a review explains its mistakes.
    pub deep: bool,
    /// Whether a view has no values, and so reads no table.
    pub bare: bool,
    /// The opponent: its side, level and seed.
    pub side: Side,
    pub level: String,
    /// For its record: the levels that have replied, in order and with spaces between, and the day.
    pub levels: String,
    pub date: String,
    /// The player whose mistakes a summary counts, unless it is empty.
    pub player: String,
    pub seed: u64,
    pub kind: puzzle::PuzzleKind,
    pub difficulty: puzzle::Difficulty,
    pub theme: Option<Motif>,
    /// The name of a puzzle's stage, unless any will do.
    pub ending: String,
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
            _ if self.end.is_some() => Record::from(&self.whole_game(&record)?).result,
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
            None => self.whole_game(record),
        }
    }

    fn whole_game(&self, record: &Record) -> Result<Game, Problem> {
        let mut game = record.game()?;
        let ended = match self.end {
            Some(End::WhiteResigned) => game.resign(Side::White),
            Some(End::BlackResigned) => game.resign(Side::Black),
            Some(End::Agreed) => game.agree_draw(),
            None => Ok(()),
        };
        ended.map(|()| game).map_err(Problem::input)
    }
}
