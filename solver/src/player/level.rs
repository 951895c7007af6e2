//! How well a player plays.

use crate::Error;
use std::fmt;
use std::str::FromStr;

/// How often a player picks any legal move at random. On its other turns it plays perfectly.
///
/// It prints, and is read, as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Never.
    #[default]
    Perfect,
    /// One move in ten.
    Hard,
    /// One move in four.
    Medium,
    /// Every other move.
    Easy,
    /// Every move.
    Random,
}

impl Level {
    /// Every level, the strongest first.
    pub const ALL: &[Level] =
        &[Level::Perfect, Level::Hard, Level::Medium, Level::Easy, Level::Random];

    /// Its name, such as `perfect`.
    pub fn name(self) -> &'static str {
        match self {
            Level::Perfect => "perfect",
            Level::Hard => "hard",
            Level::Medium => "medium",
            Level::Easy => "easy",
            Level::Random => "random",
        }
    }

    /// The share of its moves that are picked at random, from 0 to 1.
    pub fn share_at_random(self) -> f64 {
        match self {
            Level::Perfect => 0.0,
            Level::Hard => 0.1,
            Level::Medium => 0.25,
            Level::Easy => 0.5,
            Level::Random => 1.0,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level, Error> {
        let levels = || Level::ALL.iter().copied();
        levels().find(|level| level.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let names: Vec<_> = levels().map(Level::name).collect();
            Error::Input(format!("{text:?} is not a level; choose one of {}", names.join(", ")))
        })
    }
}
