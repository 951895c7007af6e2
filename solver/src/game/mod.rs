//! The game itself: points, rules as data, positions, moves, and a game with its history.

mod board;
mod draw_rules;
mod ending;
mod hands;
mod history;
mod illegal;
mod moves;
mod ply;
mod point;
mod position;
mod rules;
mod setup;
mod steps;
mod subspace;
mod symmetry;
mod value;

pub(crate) use board::Board;
pub use draw_rules::DrawRules;
pub use ending::{Ending, GameOver};
pub use hands::Hands;
pub use history::Game;
pub use illegal::{IllegalMove, Illegality};
pub use moves::Moves;
pub use ply::{Move, Step};
pub use point::{Point, Points};
pub use position::{Position, Side};
pub use rules::{AllInMills, Removals, Rules, UnsupportedRules, Variant};
pub use setup::{Impossibility, ImpossiblePosition, Setup};
pub use subspace::Subspace;
pub use symmetry::Symmetry;
pub use value::{Distance, DrawRank, Evaluation, Metric, Value};
