//! Reading CSV tables and lists of positions, as people really save them.
//!
//! It serves the command and [`diff`](crate::diff), and may change in any release.

#![allow(missing_docs, reason = "it is no part of the public interface")]

mod column;
pub mod header;
pub mod line;
mod rows;
mod source;

pub use column::Column;
pub use rows::{Row, Rows};
pub use source::Source;
