//! A game in progress, with the draws that depend on its history.

use crate::answer::{self, CUSTOMARY_LIMIT};
use merels::notation::Record;
use merels::{Error, Move, Position, Setup, Side, Value};

pub struct Game {
    /// The start, and the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

/// How a game ended.
pub struct Ending {
    pub for_white: Value,
    pub words: String,
}

impl Game {
    pub fn new(start: Position) -> Game {
        Game { positions: vec![start], moves: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn play(&mut self, ply: Move) -> Result<(), Error> {
        self.positions.push(self.position().play(ply)?);
        self.moves.push(ply);
        Ok(())
    }

    /// Goes back to before a side's last move, and gives that move.
    pub fn take_back(&mut self, side: Side) -> Option<Move> {
        let earlier = &self.positions[..self.moves.len()];
        let index = earlier.iter().rposition(|position| position.turn() == side)?;
        self.positions.truncate(index + 1);
        self.moves.drain(index..).next()
    }

    /// The plies without a removal that draw this game.
    pub fn limit(&self) -> u16 {
        self.position().rules().no_capture_limit.unwrap_or(CUSTOMARY_LIMIT)
    }

    /// How often a position has stood on the board.
    pub fn occurrences(&self, position: &Position) -> usize {
        let wanted = without_clock(position);
        self.positions.iter().filter(|earlier| without_clock(earlier) == wanted).count()
    }

    pub fn ending(&self) -> Option<Ending> {
        let position = self.position();
        // A removal or a block on the last ply of the limit still counts, so this comes first.
        if let Some((value, words)) = position.outcome().zip(answer::ending(position)) {
            let for_white = if position.turn() == Side::White { value } else { -value };
            return Some(Ending { for_white, words });
        }
        let why = if self.occurrences(position) >= 3 {
            "the position has come up three times".to_owned()
        } else if position.setup().clock >= self.limit() {
            format!("{} plies without a removal", self.limit())
        } else {
            return None;
        };
        Some(Ending { for_white: Value::Draw, words: format!("The game is drawn: {why}") })
    }

    pub fn record(&self) -> Record {
        let mut record = Record::new(self.positions[0], self.moves.clone());
        record.result = self.ending().map(|ending| ending.for_white);
        record
    }
}

fn without_clock(position: &Position) -> Setup {
    let mut setup = position.setup();
    setup.clock = 0;
    setup
}
