//! The game itself: points, rules as data, positions and moves.

mod board;
mod moves;
mod point;
mod position;
mod rules;
mod subspace;
mod value;

pub(crate) use board::Board;
pub use moves::Move;
pub use point::{Point, Points};
pub use position::{Position, Setup, Side};
pub use rules::{AllInMills, Removals, Rules, Variant};
pub use subspace::Subspace;
pub use value::{Distance, Evaluation, Metric, Value};
