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

pub mod answer;
pub mod command_line;
pub mod diagram;
mod error;
// Parts of these two serve only the solver.
#[cfg_attr(not(feature = "solve"), allow(dead_code, unused_imports))]
mod format;
mod game;
#[cfg_attr(not(feature = "solve"), allow(dead_code, unused_imports))]
mod index;
pub mod notation;
mod player;
pub mod prove;
#[cfg(feature = "solve")]
mod retrograde;
pub mod review;
pub mod sample;
mod tablebase;
pub mod verify;

// `Game` stays out of the root, where it would clash with `notation::Game` under glob imports.
pub mod play {
    //! A game with its history, and a player for it.

    pub use crate::game::{DrawRules, Game, GameOver};
    #[cfg(feature = "unstable-kernels")]
    #[doc(hidden)]
    pub use crate::player::Ties;
    pub use crate::player::{Level, Player};
}

pub use error::{Damage, Error, Remedy};
pub use game::{
    AllInMills, Distance, DrawRank, Ending, Evaluation, Hands, IllegalMove, Illegality,
    Impossibility, ImpossiblePosition, Metric, Move, Moves, Point, Points, Position, Removals,
    Rules, Setup, Side, Step, Subspace, Symmetry, UnsupportedRules, Value, Variant,
};
pub use merels_db::{Memory, Source, Storage};
#[cfg(feature = "unstable-kernels")]
#[doc(hidden)]
pub use retrograde::unstable_kernels;
#[cfg(feature = "solve")]
pub use retrograde::{
    Progress, Resource, Shortage, SolveError, SolveOptions, SolveReport, UnsupportedOptions, solve,
    try_solve,
};
pub use tablebase::{
    BatchError, DistanceStats, Longest, OpenOptions, RankStats, RankedMove, Stats, SubspaceStats,
    Tablebase,
};
