//! Why a text was refused, as facts and in words.

use crate::{IllegalMove, ImpossiblePosition, Rules, Side};
use std::fmt;

/// A position, move or record that cannot be read. It prints as the cause and the mend.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReadError {
    /// What is wrong.
    pub cause: Cause,
    /// The rules that the text was written for, where it shows them and Merels plays them.
    pub needs: Option<Rules>,
    /// The game's place in its file, counted from 1.
    pub game: Option<u64>,
    /// The line of the fault in a file or a list of moves, counted from 1.
    pub line: Option<u64>,
    pub(super) words: String,
}

/// What is wrong with a text. Plies count from 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// A field of a position is missing or malformed, or belongs to another game.
    Field(Field),
    /// Each field is well formed, but no game has that position.
    Impossible(Box<ImpossiblePosition>),
    /// What stands in the place of a ply is not one.
    #[non_exhaustive]
    NotAMove {
        /// The ply that was due.
        ply: usize,
        /// What was written.
        text: String,
    },
    /// A move is well formed but not legal.
    #[non_exhaustive]
    Illegal {
        /// Its place.
        ply: usize,
        /// The move, its position and the reason.
        error: Box<IllegalMove>,
    },
    /// A turn number or a gap shows that a move was left out or repeated.
    #[non_exhaustive]
    Numbering {
        /// The ply that was due.
        ply: usize,
    },
    /// A tag or a setting says that the game was played under other rules.
    OtherRules,
    /// The text is in none of the formats that Merels reads.
    UnknownFormat,
    /// The text around the moves is broken: a tag, a comment, a line that is not text.
    Malformed,
    /// A position, a list of moves or a game is past a limit on its size.
    TooLong,
}

/// A part of a position, in whichever format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Field {
    /// The name of the format or of its version.
    Version,
    /// The cells.
    Board,
    /// The side to move.
    Turn,
    /// The phase of the game, or the action that is due.
    Phase,
    /// A side's stones in hand.
    Hand(Side),
    /// The count of a side's stones on the board.
    OnBoard(Side),
    /// The removals that are owed.
    Removals,
    /// The plies since the last removal or placement.
    Clock,
    /// A move that is banned.
    Ban,
    /// How a finished game ended.
    Outcome,
    /// A field that Merels has no use for, or one too many.
    Other,
}

impl ReadError {
    pub(super) fn new(cause: Cause, words: impl Into<String>) -> ReadError {
        ReadError { cause, needs: None, game: None, line: None, words: words.into() }
    }

    pub(super) fn on_line(self, line: u64) -> ReadError {
        ReadError { line: Some(line), ..self }
    }

    pub(super) fn needing(self, rules: Option<Rules>) -> ReadError {
        ReadError { needs: rules.filter(|rules| rules.check().is_ok()), ..self }
    }

    pub(super) fn and(mut self, more: &str) -> ReadError {
        self.words.push_str(more);
        self
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((game, line)) = self.game.zip(self.line) {
            write!(f, "game {game}, line {line}: ")?;
        }
        f.write_str(&self.words)
    }
}

impl std::error::Error for ReadError {}

impl From<ImpossiblePosition> for ReadError {
    fn from(error: ImpossiblePosition) -> ReadError {
        let words = error.to_string();
        ReadError::new(Cause::Impossible(Box::new(error)), words)
    }
}
