//! The rules and the notation, with no database.
//!
//! The tests are one binary, so that they are linked once and can share what they solve.

mod bans;
mod common;
mod family;
mod moves;
mod notation;
mod perft;
mod rule_options;
mod search;
mod tactics;

use merels_game::{Point, Points};

/// Points by name, such as `a7 d7`.
fn points(names: &str) -> Points {
    names.split_whitespace().map(|name| Point::from_name(name).unwrap()).collect()
}
