//! One module a command, each with its `Args` and its `run`.

pub mod completions;
pub mod diff;
pub mod openings;
pub mod play;
pub mod prove;
pub mod query;
pub mod review;
pub mod sample;
pub mod serve;
pub mod solve;
pub mod stats;
pub mod uci;
pub mod variants;
pub mod verify;
