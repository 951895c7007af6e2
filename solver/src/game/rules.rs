//! A rule set, as data.

use super::Board;
use crate::Error;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The game that is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Variant {
    /// Nine Men's Morris: all stones are placed before any moves.
    Standard,
    /// Lasker Morris: ten stones, and each turn a choice between placing and moving.
    Lasker,
    /// Morabaraba: twelve stones, diagonal lines, and a full board is a draw.
    Morabaraba,
}

/// How many stones a move removes when it closes two mills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Removals {
    /// One.
    One,
    /// Two, one after the other.
    PerMill,
}

/// What a mill takes when all the enemy's stones are in mills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AllInMills {
    /// Any of them.
    Any,
    /// Nothing.
    Protected,
}

/// A rule set. Start from [`Rules::new`] or the default, Gasser's rules, and change fields;
/// whatever takes rules refuses those that fail [`Rules::check`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The game.
    pub variant: Variant,
    /// Stones a side, from 3 to 12.
    pub stones: u8,
    /// Whether a side with three stones may move to any empty point.
    pub flying: bool,
    /// What closing two mills at once removes.
    pub removals: Removals,
    /// What a mill takes when every enemy stone is in a mill.
    pub all_in_mills: AllInMills,
    /// The number of slides or flights in a row, without a removal, that draws the game.
    pub no_capture_limit: Option<u16>,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::new(Variant::Standard)
    }
}

impl Rules {
    /// The usual rules of a variant.
    pub fn new(variant: Variant) -> Rules {
        Rules {
            variant,
            stones: match variant {
                Variant::Standard => 9,
                Variant::Lasker => 10,
                Variant::Morabaraba => 12,
            },
            flying: true,
            removals: Removals::One,
            all_in_mills: AllInMills::Any,
            no_capture_limit: None,
        }
    }

    /// Refuses rules that Merels does not support.
    pub fn check(&self) -> Result<(), Error> {
        let problem = if !(3..=12).contains(&self.stones) {
            format!("--stones {} is not supported; choose 3 to 12", self.stones)
        } else if self.no_capture_limit == Some(0) {
            "--no-capture-limit 0 allows no move; choose 1 or more, or leave it out".to_owned()
        } else if self.variant == Variant::Morabaraba && self.removals == Removals::PerMill {
            "--removals per-mill is not supported with --variant morabaraba, where one stone \
             can close three mills; leave one of them out"
                .to_owned()
        } else {
            return Ok(());
        };
        Err(Error::Input(problem))
    }

    /// The options of `merels solve` that choose these rules; none for the standard game.
    pub fn options(&self) -> Vec<String> {
        let usual = Rules::new(self.variant);
        let options = [
            (self.variant == Variant::Lasker).then(|| "--variant lasker".to_owned()),
            (self.variant == Variant::Morabaraba).then(|| "--variant morabaraba".to_owned()),
            (self.stones != usual.stones).then(|| format!("--stones {}", self.stones)),
            (!self.flying).then(|| "--no-flying".to_owned()),
            (self.removals == Removals::PerMill).then(|| "--removals per-mill".to_owned()),
            self.protects_mills().then(|| "--all-in-mills protected".to_owned()),
            self.no_capture_limit.map(|plies| format!("--no-capture-limit {plies}")),
        ];
        options.into_iter().flatten().collect()
    }

    pub(crate) fn board(&self) -> Board {
        match self.variant {
            Variant::Morabaraba => Board::DIAGONALS,
            Variant::Standard | Variant::Lasker => Board::PLAIN,
        }
    }

    /// Whether a side may move a stone while it has others in hand.
    pub(crate) fn mixes_phases(&self) -> bool {
        self.variant == Variant::Lasker
    }

    pub(crate) fn full_board_draws(&self) -> bool {
        self.variant == Variant::Morabaraba
    }

    pub(crate) fn protects_mills(&self) -> bool {
        self.all_in_mills == AllInMills::Protected
    }

    pub(crate) fn most_removals(&self) -> u8 {
        match self.removals {
            Removals::One => 1,
            Removals::PerMill => 2,
        }
    }
}

/// The rules in words, such as `Nine Men's Morris (6 stones, no flying)`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.variant {
            Variant::Standard => "Nine Men's Morris",
            Variant::Lasker => "Lasker Morris",
            Variant::Morabaraba => "Morabaraba",
        })?;
        let usual = Rules::new(self.variant);
        let changes = [
            (self.stones != usual.stones).then(|| format!("{} stones", self.stones)),
            (!self.flying).then(|| "no flying".to_owned()),
            (self.removals == Removals::PerMill).then(|| "a removal for each mill".to_owned()),
            self.protects_mills().then(|| "mills always protected".to_owned()),
            self.no_capture_limit
                .map(|plies| format!("a draw after {plies} plies without a removal")),
        ];
        let changes: Vec<String> = changes.into_iter().flatten().collect();
        if changes.is_empty() {
            return Ok(());
        }
        write!(f, " ({})", changes.join(", "))
    }
}
