//! Perfect play for Nine Men's Morris.

mod error;
mod format;
mod game;
mod index;
pub mod notation;
pub mod prove;
#[cfg(feature = "solve")]
mod retrograde;
mod tablebase;
pub mod verify;

pub use error::Error;
pub use game::{
    AllInMills, Distance, Evaluation, Metric, Move, Point, Points, Position, Removals, Rules,
    Setup, Side, Subspace, Value, Variant,
};
#[cfg(feature = "solve")]
pub use retrograde::{Progress, SolveOptions, SolveReport, solve};
pub use tablebase::{DistanceStats, Longest, RankedMove, Stats, SubspaceStats, Tablebase};
