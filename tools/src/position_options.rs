//! The options that give a position, and those that say how its points are written.

use crate::failure::Failure;
use merels::notation::{Labels, ReadError, Record, read_game, read_moves, read_position};
use merels::{Move, Position, Rules};
use merels_advice::explain_text;
use std::ffi::OsString;

#[derive(clap::Args)]
pub struct PositionOptions {
    /// A position, such as "........................ w 9 9", a Sanmill FEN, an MFEN, Malom's
    /// clipboard or an engine's position line [default: the empty board]
    #[arg(allow_negative_numbers = true)]
    position: Vec<String>,

    /// Moves to make first, such as "d6 f4 b4" or "1. 5 14 2. 11"
    #[arg(long)]
    moves: Option<String>,
}

impl PositionOptions {
    /// The game that was given, which may end on a mill whose removal is still owed.
    pub fn game(&self, rules: Rules) -> Result<Record, ReadError> {
        // A position that is pasted without quotes arrives as several words.
        let position = (!self.position.is_empty()).then(|| self.position.join(" "));
        read_game(position.as_deref(), self.moves.as_deref().unwrap_or_default(), rules)
    }

    /// The position that was given, and whole moves from it.
    pub fn read(&self, rules: Rules) -> Result<(Position, Vec<Move>), ReadError> {
        let game = self.game(rules)?;
        if game.open_mill.is_empty() {
            return Ok((game.start, game.moves));
        }
        // An engine's line may owe a removal, as any position may. A list of moves is told of it.
        let start = match &self.position[..] {
            [] => game.start,
            words => read_position(&words.join(" "), rules)?,
        };
        Ok((start, read_moves(self.moves.as_deref().unwrap_or_default(), &start)?))
    }
}

/// Malom's clipboard can begin with `-1,`, which would pass for an option but for a space before it.
pub fn shield(argument: OsString) -> OsString {
    let clipboard = argument.to_str().filter(|text| text.starts_with("-1,"));
    clipboard.map(|text| format!(" {text}").into()).unwrap_or(argument)
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Failure {
        Failure::input(explain_text(&error))
    }
}

#[derive(clap::Args)]
pub struct LabelOptions {
    /// Write points as the numbers 1 to 24, and not as coordinates
    #[arg(long)]
    numbers: bool,
}

impl LabelOptions {
    pub fn labels(&self) -> Labels {
        if self.numbers { Labels::Numbers } else { Labels::Coordinates }
    }
}
