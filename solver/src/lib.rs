//! Perfect play for Nine Men's Morris, Lasker Morris and Morabaraba.
//!
//! [`Tablebase`] answers from a directory that `merels solve`, or [`solve`], has written. This
//! solves the game with three stones a side, and asks about a position from two threads:
//!
//! ```
//! # #[cfg(feature = "solve")] {
//! use merels::{Distance, Rules, SolveOptions, Tablebase, Value, notation};
//!
//! let mut rules = Rules::default();
//! rules.stones = 3;
//! let directory = tempfile::tempdir()?;
//! merels::solve(directory.path(), &SolveOptions::new(rules), |_progress| {})?;
//!
//! let base = Tablebase::open(directory.path())?;
//! let position = notation::read_position("WW..B.B.......W......B.. w 0 0", base.rules())?;
//! let (worth, moves) = std::thread::scope(|scope| {
//!     let worth = scope.spawn(|| base.probe(&position));
//!     let moves = base.rank_moves(&position);
//!     (worth.join().expect("no panic"), moves)
//! });
//! let (worth, best) = (worth?, moves?[0]);
//! assert_eq!((worth.value, worth.dtc), (Value::Win, Some(Distance(1))));
//! assert_eq!(best.ply.to_string(), "g4-g7xa1");
//! assert_eq!(position.play(best.ply)?.outcome(), Some(Value::Loss));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
// Parts of these two serve only the solver.
#[cfg_attr(not(feature = "solve"), allow(dead_code, unused_imports))]
mod format;
mod game;
#[cfg_attr(not(feature = "solve"), allow(dead_code, unused_imports))]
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
#[cfg(feature = "unstable-kernels")]
#[doc(hidden)]
pub use retrograde::unstable_kernels;
#[cfg(feature = "solve")]
pub use retrograde::{Progress, SolveOptions, SolveReport, solve};
pub use tablebase::{DistanceStats, Longest, RankedMove, Stats, SubspaceStats, Tablebase};
