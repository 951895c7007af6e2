//! The options that give a position, and those that say how its points are written.

use merels::notation::{Labels, read_moves, read_position};
use merels::{Error, Move, Position, Rules};

#[derive(clap::Args)]
pub struct PositionOptions {
    /// A position, such as "........................ w 9 9", a Sanmill FEN or an MFEN
    /// [default: the empty board]
    #[arg(allow_negative_numbers = true)]
    position: Vec<String>,

    /// Moves to make first, such as "d6 f4 b4" or "1. 5 14 2. 11"
    #[arg(long)]
    moves: Option<String>,
}

impl PositionOptions {
    /// The position that was given, and the moves from it.
    pub fn read(&self, rules: Rules) -> Result<(Position, Vec<Move>), Error> {
        // A position that is pasted without quotes arrives as several words.
        let start = match &self.position[..] {
            [] => Position::start(rules)?,
            words => read_position(&words.join(" "), rules)?,
        };
        Ok((start, read_moves(self.moves.as_deref().unwrap_or_default(), &start)?))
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
