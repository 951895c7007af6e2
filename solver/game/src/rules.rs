//! A rule set, as data.

use super::{Board, Hands, NamedGame, Points, Rings};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A board and a way to play on it. A [`NamedGame`] is one of these with its options.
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
    /// Three Men's Morris: nine points, no removals and no flying. The first line of three wins.
    Three,
    /// Six Men's Morris: two rings, and no flying.
    Six,
    /// Seven Men's Morris: two rings with a centre, and no flying.
    Seven,
}

/// What a full board is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FullBoard {
    Draw,
    Loss,
}

/// Whether a stone that has just closed a mill by a slide or flight may go straight back, on its
/// side's next turn, to close another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MillReturn {
    /// It may.
    #[default]
    Allowed,
    /// It may not. This is the rule of Mind Sports South Africa.
    Banned,
    /// It may not while it still stands in a mill. This is Sanmill's rule.
    BannedWhileWhole,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub handicap: i8,
    /// Whether a side with few stones may move to any empty point.
    pub flying: bool,
    /// What closing two mills at once removes.
    pub removals: Removals,
    /// What a mill takes when every enemy stone is in a mill.
    pub all_in_mills: AllInMills,
    /// The number of slides or flights in a row, without a removal, that draws the game.
    pub no_capture_limit: Option<u16>,
    /// The most stones, board and hand together, with which a side flies.
    #[serde(default = "three", skip_serializing_if = "is_three")]
    pub fly_at: u8,
    /// Whether a side flies only with an empty hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fly_after_placing: bool,
    /// Whether a mill may take a stone from a mill at any time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub take_any: bool,
    /// Set only if it is not the variant's own, so that a game has one value of this type.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) full_board: Option<FullBoard>,
    /// Whether a stone may go straight back from one mill to another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mill_return: MillReturn,
    /// The plies without a removal that draw, once all stones are placed and a side has three.
    #[serde(default, skip_serializing_if = "is_default")]
    pub endgame_limit: Option<u16>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn three() -> u8 {
    3
}

fn is_three(stones: &u8) -> bool {
    *stones == three()
}

impl Variant {
    #[inline]
    fn board(self) -> Board {
        match self {
            Variant::Standard | Variant::Lasker => Board::Plain,
            Variant::Morabaraba => Board::Diagonals,
            Variant::Three => Board::Nine,
            Variant::Six => Board::Sixteen,
            Variant::Seven => Board::Seventeen,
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
                Variant::Three => 3,
                Variant::Six => 6,
                Variant::Seven => 7,
            },
            handicap: 0,
            flying: !variant.board().is_small(),
            removals: Removals::One,
            all_in_mills: AllInMills::Any,
            no_capture_limit: None,
            fly_at: three(),
            fly_after_placing: false,
            take_any: false,
            full_board: None,
            mill_return: MillReturn::Allowed,
            endgame_limit: None,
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

    /// The board's lines of three points, on each of which a mill can stand.
    pub fn lines(&self) -> impl Iterator<Item = Points> + use<> {
        self.board().lines().into_iter()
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
        self.variant.board()
    }

    /// The large board's rings, for code that serves no other board.
    #[doc(hidden)]
    #[inline]
    pub fn rings(&self) -> Rings {
        self.board().rings().expect("a large board")
    }

    /// Whether a line of three wins at once, and nothing is ever removed.
    #[inline]
    pub fn first_line_wins(&self) -> bool {
        self.variant == Variant::Three
    }

    /// Whether a move can leave its side with a [`Ban`](crate::Ban).
    #[inline]
    pub fn bans_returns(&self) -> bool {
        self.mill_return != MillReturn::Allowed
    }

    /// Whether plies without a removal can draw a game, so that values depend on their count.
    #[inline]
    pub fn has_limit(&self) -> bool {
        self.no_capture_limit.is_some() | self.endgame_limit.is_some()
    }

    /// Whether a side may move a stone while it has others in hand.
    #[inline]
    pub fn mixes_phases(&self) -> bool {
        self.variant == Variant::Lasker
    }

    /// Whether a full board is a draw. Otherwise the side to move is blocked.
    #[inline]
    pub fn full_board_draws(&self) -> bool {
        self.full_board.map_or(self.variant == Variant::Morabaraba, |full| full == FullBoard::Draw)
    }

    pub(crate) fn set_full_board(&mut self, draws: bool) {
        let result = if draws { FullBoard::Draw } else { FullBoard::Loss };
        self.full_board = (draws != Rules::new(self.variant).full_board_draws()).then_some(result);
    }

    /// Whether there are stones enough to fill the board.
    pub(crate) fn can_fill_board(&self) -> bool {
        self.hands().total() == self.board().size()
    }

    pub(crate) fn stop_flying(&mut self) {
        (self.flying, self.fly_at, self.fly_after_placing) = (false, three(), false);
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
        if let Some(game) = NamedGame::with_rules(self) {
            return f.write_str(game.title);
        }
        f.write_str(NamedGame::of(self.variant).title)?;
        let changes = Vec::from_iter(self.options().filter_map(|(option, _)| option.words(self)));
        write!(f, " ({})", changes.join(", "))
    }
}
