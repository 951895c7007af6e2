//! Merels' databases: where each position is kept, what the bytes mean, and how they are read.
//!
//! Programs use it through the `merels` crate. Its public modules serve the solver and the checks.
//!
//! | Module | Job |
//! |---|---|
//! | [`index`] | The symmetries of the board, and the order of positions in a table |
//! | [`format`](mod@format) | The manifest, and the blocks of each kind of table |
//! | [`tablebase`] | Values, distances and best moves, from those blocks |
//! | [`threads`] | Sharing work out where a fork forbids a pool |

mod database_kind;
mod error;
pub mod format;
pub mod index;
pub mod tablebase;
pub mod threads;

pub use database_kind::DatabaseKind;
pub use error::{Damage, Error, Remedy};
pub use merels_db::{Memory, Source, Storage};
pub use tablebase::{
    BatchError, Counts, DistanceStats, Longest, OpenOptions, RankStats, RankedMove, Stats,
    SubspaceStats, Tablebase,
};
