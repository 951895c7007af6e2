//! Positions, moves and game records as text.
//!
//! The readers detect the format, and refuse what is ambiguous or illegal with an
//! [`Error::Input`](crate::Error::Input) that names the field or the move.
//!
//! ```
//! use merels::notation::{Labels, read_moves, read_position, write_move};
//!
//! let position = read_position("O*******/O*@*****/O******* b p p 3 6 1 7", Default::default())?;
//! assert_eq!(position.to_string(), ".W..W..W.....B.......... b 6 7");
//!
//! let moves = read_moves("3... B4 4. a1!", &position)?;
//! assert_eq!(write_move(moves[0], Labels::Numbers), "11");
//! # Ok::<(), merels::Error>(())
//! ```

mod draft;
mod games;
mod illegal;
mod lexer;
mod lines;
mod moves;
mod position;
mod record;
mod sanmill;
mod survey;
mod turns;

pub use games::{Game, Games};
pub use lines::{Line, Lines, MAX_LINE_BYTES};
pub use moves::{Labels, MAX_PLIES, read_move, read_moves, write_move};
pub use position::read_position;
pub use record::{Mark, Note, Record, write_record};
pub use sanmill::write_sanmill_fen;

/// A user's text for a message: quoted, cut short, and with control characters escaped.
fn quote(text: &str) -> String {
    let shown: String = text.chars().take(60).collect();
    let cut = if shown.len() < text.len() { "..." } else { "" };
    format!("{:?}", shown + cut)
}

/// Whether a character only takes up room: any space, or one of no width.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}')
}

/// Whether a character is a quotation mark, plain or from a word processor.
fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}
