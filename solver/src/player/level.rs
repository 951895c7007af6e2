//! How well a player plays.

use crate::Error;
use std::fmt;
use std::str::FromStr;

/// How well a player plays. A weaker level sees fewer moves ahead, and goes wrong only beyond them.
///
/// It prints, and is read, as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// It never errs.
    #[default]
    Perfect,
    /// It sees three moves ahead.
    Hard,
    /// It sees two moves ahead.
    Medium,
    /// It sees its own mills, and most of the opponent's.
    Easy,
    /// It makes any legal move.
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

    /// How it plays, in a few words.
    pub fn about(self) -> &'static str {
        match self {
            Level::Perfect => "never errs",
            Level::Hard => "sees three moves ahead",
            Level::Medium => "sees two moves ahead",
            Level::Easy => "sees one move ahead, mostly",
            Level::Random => "makes any legal move",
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
