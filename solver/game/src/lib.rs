//! The rules of Nine Men's Morris and its family: positions, moves, games and their
//! [`notation`]. It needs no database, and reads no file.
//!
//! ```
//! use merels_game::notation::read_move;
//! use merels_game::{Game, Position, Rules};
//!
//! let mut game = Game::new(Position::start(Rules::default())?);
//! for name in ["d6", "f4", "d7", "g4"] {
//!     game.play(read_move(name, game.position())?)?;
//! }
//! let removals: Vec<_> = game.position().removals().map(|ply| ply.to_string()).collect();
//! assert_eq!(removals, ["d5xg4", "d5xf4"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start with |
//! |---|---|
//! | Choose the rules | [`Rules`], with [`NamedGame`] and [`RuleOption`] for their names |
//! | Search | [`Position::moves`], [`Position::play_unchecked`], [`Position::key`] |
//! | See threats, with no database | [`Position::threats`], [`Position::can_force`] |
//! | Keep a game, with its draws | [`Game`] |
//! | Read and write positions and records | [`notation`] |

mod ban;
mod board;
mod draw_rules;
mod ending;
mod graph;
mod hands;
mod history;
mod illegal;
mod known_rules;
mod moves;
mod named_games;
pub mod notation;
mod ply;
mod point;
mod position;
mod rings;
mod rule_options;
mod rules;
pub mod sanmill;
mod setup;
mod steps;
mod subspace;
mod symmetry;
mod tactics;
mod unsupported;
mod value;

pub use ban::Ban;
pub use board::Board;
pub use draw_rules::DrawRules;
pub use ending::{Ending, GameOver};
pub use hands::{BadCounts, Hands};
pub use history::Game;
pub use illegal::{IllegalMove, Illegality};
pub use moves::Moves;
pub use named_games::{NamedGame, UnplayedGame};
pub use ply::{Move, Step};
pub use point::{Point, Points};
pub use position::{Position, Side};
pub use rings::Rings;
pub use rule_options::{BadOption, RuleOption, Takes};
pub use rules::{AllInMills, MillReturn, Removals, Rules, Variant};
pub use setup::{Impossibility, ImpossiblePosition, Setup};
pub use subspace::Subspace;
pub use symmetry::Symmetry;
pub use unsupported::UnsupportedRules;
pub use value::{Distance, DrawRank, Evaluation, Metric, Outcome, Value};
