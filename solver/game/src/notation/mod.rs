//! Positions, moves and game records as text.
//!
//! The readers detect the format, and refuse what is ambiguous or illegal with a [`ReadError`]
//! that names the field or the move.
//!
//! ```
//! use merels_game::notation::{Labels, read_moves, read_position, write_move};
//!
//! let position = read_position("O*******/O*@*****/O******* b p p 3 6 1 7", Default::default())?;
//! assert_eq!(position.to_string(), ".W..W..W.....B.......... b 6 7");
//!
//! let moves = read_moves("3... B4 4. a1!", &position)?;
//! assert_eq!(write_move(moves[0], Labels::Numbers), "11");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod encoding;
mod engine;
mod error;
mod field;
mod games;
mod lexer;
mod lines;
mod malom;
mod mfen;
mod moves;
mod pending;
mod position;
mod read;
mod record;
mod remarks;
mod sanmill;
mod settings;
mod survey;
mod text;
mod token;
mod turns;
mod variant;

pub use actions::{ACTIONS, read_action, write_action};
pub use encoding::decode_text;
pub use error::{Cause, Field, ReadError};
pub use games::{GameInFile, Games, rules_of_record};
pub use lines::{ByteLine, ByteLines, Line, Lines, MAX_LINE_BYTES};
pub use moves::{Labels, MAX_PLIES, read_move, read_moves, spellings, write_move};
pub use read::{read_game, read_position};
pub use record::{Mark, Note, Record, write_record};
pub use sanmill::write_sanmill_fen;
pub use text::steers_display;
