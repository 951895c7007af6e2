//! A rule set, as data.

use super::{Board, Hands, Points};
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
// Manifests store it. So a new field is left out while it has its default, as `handicap` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The game.
    pub variant: Variant,
    /// Stones a side, from 3 to 12. With a handicap they are White's.
    pub stones: u8,
    /// How many stones more than White Black has, or fewer if it is negative.
    /// [`Rules::hands`] and [`Rules::with_hands`] speak of both sides' stones instead.
    #[serde(default, skip_serializing_if = "is_even")]
    pub handicap: i8,
    /// Whether a side with three stones may move to any empty point.
    pub flying: bool,
    /// What closing two mills at once removes.
    pub removals: Removals,
    /// What a mill takes when every enemy stone is in a mill.
    pub all_in_mills: AllInMills,
    /// The number of slides or flights in a row, without a removal, that draws the game.
    pub no_capture_limit: Option<u16>,
}

fn is_even(handicap: &i8) -> bool {
    *handicap == 0
}

/// Why Merels does not play a rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum UnsupportedRules {
    /// The number of stones is not from 3 to 12.
    #[error("a game of {0} stones a side is not supported; choose 3 to 12")]
    Stones(u8),
    /// The no-capture limit is 0.
    #[error("a no-capture limit of 0 allows no move; choose 1 or more, or no limit")]
    ZeroLimit,
    /// Morabaraba was given a removal for each mill.
    #[error(
        "a removal for each mill is not supported in Morabaraba, where one stone can close three \
         mills; choose one or the other"
    )]
    PerMillMorabaraba,
    /// A handicap was given a no-capture limit of 1, outside Lasker Morris.
    #[error(
        "a no-capture limit of 1 is not supported with a handicap, where it could draw a game \
         while stones are being placed; choose 2 or more"
    )]
    HandicapAtOnePly,
}

impl UnsupportedRules {
    /// The [names](crate::RuleOption::name) of the options that are at fault.
    pub fn options(self) -> &'static [&'static str] {
        match self {
            UnsupportedRules::Stones(_) => &["stones"],
            UnsupportedRules::ZeroLimit | UnsupportedRules::HandicapAtOnePly => {
                &["no-capture-limit"]
            }
            UnsupportedRules::PerMillMorabaraba => &["removals", "variant"],
        }
    }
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
            handicap: 0,
            flying: true,
            removals: Removals::One,
            all_in_mills: AllInMills::Any,
            no_capture_limit: None,
        }
    }

    /// The stones that each side begins with.
    pub fn hands(&self) -> Hands {
        Hands { white: self.stones, black: self.stones.saturating_add_signed(self.handicap) }
    }

    /// The same rules, with these stones to begin with.
    ///
    /// ```
    /// let rules = merels_game::Rules::default().with_hands("8-9".parse()?);
    /// assert_eq!(merels_game::Position::start(rules)?.to_string(), "........................ w 8 9");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_hands(self, Hands { white, black }: Hands) -> Rules {
        let handicap = (i16::from(black) - i16::from(white)).clamp(i8::MIN.into(), i8::MAX.into());
        Rules { stones: white, handicap: handicap as i8, ..self }
    }

    /// Refuses rules that Merels does not support.
    pub fn check(&self) -> Result<(), UnsupportedRules> {
        let Hands { white, black } = self.hands();
        if let Some(stones) = [white, black].into_iter().find(|n| !Hands::STARTS.contains(n)) {
            Err(UnsupportedRules::Stones(stones))
        } else if self.no_capture_limit == Some(0) {
            Err(UnsupportedRules::ZeroLimit)
        } else if self.variant == Variant::Morabaraba && self.removals == Removals::PerMill {
            Err(UnsupportedRules::PerMillMorabaraba)
        } else if white != black && self.no_capture_limit == Some(1) && !self.mixes_phases() {
            Err(UnsupportedRules::HandicapAtOnePly)
        } else {
            Ok(())
        }
    }

    /// The board's lines of three points, on each of which a mill can stand.
    pub fn lines(&self) -> impl Iterator<Item = Points> + use<> {
        self.board().lines()
    }

    /// Every point one slide away from a point, or from any point of a set.
    #[inline]
    pub fn neighbours(&self, points: impl Into<Points>) -> Points {
        self.board().neighbours(points.into())
    }

    /// Those of one side's stones that stand in a mill.
    #[inline]
    pub fn in_mills(&self, stones: Points) -> Points {
        self.board().in_mills(stones)
    }

    /// The points, empty or not, that would make a mill with two of one side's stones.
    #[inline]
    pub fn closing_points(&self, stones: Points) -> Points {
        self.board().closing(stones)
    }

    /// The board that is played on.
    #[inline]
    pub fn board(&self) -> Board {
        match self.variant {
            Variant::Morabaraba => Board::DIAGONALS,
            Variant::Standard | Variant::Lasker => Board::PLAIN,
        }
    }

    /// Whether a side may move a stone while it has others in hand.
    #[inline]
    pub fn mixes_phases(&self) -> bool {
        self.variant == Variant::Lasker
    }

    /// Whether a full board is a draw. Otherwise the side to move is blocked.
    #[inline]
    pub fn full_board_draws(&self) -> bool {
        self.variant == Variant::Morabaraba
    }

    /// Whether a stone in a mill is safe even when all of its side's stones are in mills.
    #[inline]
    pub fn protects_mills(&self) -> bool {
        self.all_in_mills == AllInMills::Protected
    }

    /// The most stones that one move removes.
    #[inline]
    pub fn most_removals(&self) -> u8 {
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
        let changes = Vec::from_iter(self.options().filter_map(|(option, _)| option.words(self)));
        if changes.is_empty() {
            return Ok(());
        }
        write!(f, " ({})", changes.join(", "))
    }
}
