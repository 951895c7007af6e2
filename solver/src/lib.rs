//! Perfect play for Nine Men's Morris and its family.
//!
//! [`Tablebase`] answers from a directory that `merels solve`, or [`solve`], has written. This
//! solves the game with three stones a side, and asks about a position from two threads:
//!
//! ```
//! # #[cfg(feature = "solve")] {
//! use merels::{Distance, Rules, SolveOptions, Tablebase, Value, notation};
//! use std::ops::ControlFlow;
//!
//! let mut rules = Rules::default();
//! rules.stones = 3;
//! let directory = tempfile::tempdir()?;
//! merels::solve(directory.path(), &SolveOptions::new(rules), |_| ControlFlow::Continue(()))?;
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
pub mod diagram;
pub mod diff;
pub mod explain;
pub mod exploit;
pub mod openings;
#[cfg(feature = "solve")]
pub mod options;
mod player;
pub mod review;
pub mod sample;
#[cfg(feature = "csv")]
#[doc(hidden)]
pub mod sheet;
#[cfg(feature = "solve")]
pub mod variants;

pub mod play {
    //! A game with its history, and a player for it.

    pub use crate::player::{Level, Player, Ties};
    pub use merels_game::{DrawRules, Game, GameOver};
}

pub use merels_check::{prove, verify};
pub use merels_game::{
    AllInMills, BadCounts, BadOption, Ban, Board, Distance, DrawRank, Ending, Evaluation, Hands,
    IllegalMove, Illegality, Impossibility, ImpossiblePosition, Metric, MillReturn, Move, Moves,
    NamedGame, Point, Points, Position, Removals, RuleOption, Rules, Setup, Side, Step, Subspace,
    Symmetry, Takes, UnplayedGame, UnsupportedRules, Value, Variant, notation, sanmill,
};
#[cfg(feature = "solve")]
pub use merels_retrograde::{
    Progress, Resource, Shortage, SolveError, SolveOptions, SolveReport, UnsupportedOptions, solve,
};
pub use merels_tables::{
    BatchError, Counts, Damage, DatabaseKind, DistanceStats, Error, Longest, Memory, OpenOptions,
    RankStats, RankedMove, Remedy, Source, Stats, Storage, SubspaceStats, Tablebase,
};
