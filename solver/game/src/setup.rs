//! Making a position from its parts, and the checks that it could arise.

use super::known_rules::KnownRules;
use super::{Ban, Board, Hands, Point, Points, Position, Rules, Side, Subspace, UnsupportedRules};
use std::fmt;

/// The parts of a position, not yet checked. Fill in the default and pass it to [`Position::new`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// White's stones on the board.
    pub white: Points,
    /// Black's stones on the board.
    pub black: Points,
    /// The side to move.
    pub turn: Side,
    /// Stones that White has still to place.
    pub white_hand: u8,
    /// Stones that Black has still to place.
    pub black_hand: u8,
    /// Plies since the last removal or placement.
    pub clock: u16,
    /// Removals that the side to move owes for the mills it has just closed.
    pub owed: u8,
    /// The move that White may not make on its next turn.
    pub white_ban: Option<Ban>,
    /// The same for Black.
    pub black_ban: Option<Ban>,
    /// The board that it is printed on. A position's board is that of its rules.
    pub board: Board,
}

/// A setup that no game can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImpossiblePosition {
    /// The rules that it was held against.
    pub rules: Rules,
    /// What was given.
    pub setup: Setup,
    /// Its first fault.
    pub reason: Impossibility,
}

/// Why a setup is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Impossibility {
    /// The rules themselves are refused.
    Rules(UnsupportedRules),
    /// This side has a stone that is on no point of the board.
    OffBoard(Side),
    /// Both sides have a stone on this point.
    SharedPoint(Point),
    /// This side has more stones, on the board and in hand, than the rules give it.
    TooManyStones(Side),
    /// The side that has just moved had already lost.
    AlreadyOver,
    /// More removals are owed than the rules ever give.
    TooManyRemovals,
    /// Removals are owed for mills that are not there.
    NoMill,
    /// A removal is owed, and no stone may be taken.
    NothingToTake,
    /// No game has the stone counts that the owed removals lead to.
    CountsAfterRemoval,
    /// The rules ban no such move on this board.
    Ban(Ban),
    /// No game has these stone counts with this side to move.
    Counts,
}

impl Position {
    /// The empty board, with White to move.
    pub fn start(rules: Rules) -> Result<Position, ImpossiblePosition> {
        Position::new(rules, Setup::start(rules))
    }

    /// Checks a setup. The error names the part that is impossible.
    pub fn new(rules: Rules, setup: Setup) -> Result<Position, ImpossiblePosition> {
        let setup = Setup { board: rules.board(), ..setup };
        let refuse = |reason| ImpossiblePosition { rules, setup, reason };
        rules.check().map_err(|unsupported| refuse(Impossibility::Rules(unsupported)))?;
        let ((mover, mover_hand), (other, other_hand)) =
            (setup.side(setup.turn), setup.side(!setup.turn));
        let counts = Subspace::new(mover.len(), other.len(), mover_hand, other_hand);
        let most_plies = if setup.owed == 0 { counts.most_on_the_clock(&rules) } else { 0 };
        let position = Position {
            mover,
            other,
            counts,
            turn: setup.turn,
            owed: setup.owed,
            clock: setup.clock.min(most_plies),
            bans: [setup.turn, !setup.turn]
                .map(|side| [setup.white_ban, setup.black_ban][side as usize]),
            rules: KnownRules::of(&rules),
        };
        position.impossibility().map_or(Ok(position), |reason| Err(refuse(reason)))
    }

    /// A position from two [bitboards](Points::bits) and two hands, White's first.
    pub fn from_bitboards(
        rules: Rules,
        bitboards: [u32; 2],
        [white_hand, black_hand]: [u8; 2],
        turn: Side,
    ) -> Result<Position, ImpossiblePosition> {
        let (board, stones) = (rules.board(), bitboards.map(|bits| rules.board().points_of(bits)));
        let [white, black] = stones.map(Option::unwrap_or_default);
        let setup = Setup { white, black, turn, white_hand, black_hand, board, ..Setup::default() };
        let stray = Side::BOTH.into_iter().zip(stones).find(|(_, stones)| stones.is_none());
        match stray {
            Some((side, _)) => {
                Err(ImpossiblePosition { rules, setup, reason: Impossibility::OffBoard(side) })
            }
            None => Position::new(rules, setup),
        }
    }

    /// Its parts, to change and check again.
    pub fn setup(&self) -> Setup {
        Setup {
            white: self.stones(Side::White),
            black: self.stones(Side::Black),
            turn: self.turn,
            white_hand: self.hand(Side::White),
            black_hand: self.hand(Side::Black),
            clock: self.clock,
            owed: self.owed,
            white_ban: self.ban(Side::White),
            black_ban: self.ban(Side::Black),
            board: self.board(),
        }
    }

    fn impossibility(&self) -> Option<Impossibility> {
        let is_off = |&side: &Side| !(self.stones(side) - self.rules.points).is_empty();
        if let Some(side) = Side::BOTH.into_iter().find(is_off) {
            return Some(Impossibility::OffBoard(side));
        }
        if let Some(point) = (self.mover & self.other).pop() {
            return Some(Impossibility::SharedPoint(point));
        }
        let stones = |side| self.stones(side).len().saturating_add(self.hand(side));
        let given = self.rules.hands();
        if let Some(side) = Side::BOTH.into_iter().find(|&side| stones(side) > given.of(side)) {
            return Some(Impossibility::TooManyStones(side));
        }
        if stones(!self.turn) < 3 {
            return Some(Impossibility::AlreadyOver);
        }
        let idle = |side| self.ban(side).filter(|&ban| !self.is_binding(side, ban));
        if let Some(ban) = Side::BOTH.into_iter().find_map(idle) {
            return Some(Impossibility::Ban(ban));
        }
        let arises = |removed| self.rules.has(self.counts.after(false, removed), !self.turn);
        if self.owed == 0 {
            return (!self.rules.has(self.counts, self.turn)).then_some(Impossibility::Counts);
        }
        let board = self.board();
        let mills = self.mover.iter().map(|point| board.mills_through(self.mover, point));
        if self.owed > self.rules.most_removals() {
            Some(Impossibility::TooManyRemovals)
        } else if mills.max().unwrap_or(0) < self.owed {
            Some(Impossibility::NoMill)
        } else if self.removable(self.other).is_empty() {
            Some(Impossibility::NothingToTake)
        } else if !arises(self.owed.min(self.counts.other)) {
            Some(Impossibility::CountsAfterRemoval)
        } else {
            // Between two removals only the counts after the second need be those of a whole ply.
            (!arises(0) && !arises(1)).then_some(Impossibility::Counts)
        }
    }
}

impl Setup {
    pub(crate) fn start(rules: Rules) -> Setup {
        let Hands { white, black } = rules.hands();
        Setup { white_hand: white, black_hand: black, board: rules.board(), ..Setup::default() }
    }

    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, with_clock: bool) -> fmt::Result {
        let cell = |point| match (self.white.contains(point), self.black.contains(point)) {
            (true, _) => 'W',
            (_, true) => 'B',
            _ => '.',
        };
        let cells: String = self.board.points().map(cell).collect();
        let turn = if self.turn == Side::White { 'w' } else { 'b' };
        write!(f, "{cells} {turn} {} {}", self.white_hand, self.black_hand)?;
        if with_clock {
            write!(f, " {}", self.clock)?;
        }
        if self.owed > 0 {
            write!(f, " {}", "x".repeat(self.owed.into()))?;
        }
        [self.white_ban, self.black_ban]
            .iter()
            .flatten()
            .try_for_each(|ban| write!(f, " ban:{ban}"))
    }

    /// A side's stones on the board, and its hand.
    fn side(&self, side: Side) -> (Points, u8) {
        match side {
            Side::White => (self.white, self.white_hand),
            Side::Black => (self.black, self.black_hand),
        }
    }
}

/// As a [`Position`] prints, but with its clock whenever that is not 0.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, self.clock > 0)
    }
}

impl fmt::Display for ImpossiblePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, Setup { turn, owed, .. }) = (self.rules, self.setup);
        let has = |side| {
            let (placed, hand) = self.setup.side(side);
            format!("{side} has {} on the board and {hand} in hand", placed.len())
        };
        let removal = |why| {
            format!(
                "the pending removal says that {turn} owes {owed}, but {why}; \
                 mend the board or drop the removal"
            )
        };
        let why = match self.reason {
            Impossibility::Rules(unsupported) => return unsupported.fmt(f),
            Impossibility::OffBoard(side) => {
                let last = rules.board().size() - 1;
                format!("{side}'s bitboard has a stone off the board; use bits 0 to {last}")
            }
            Impossibility::SharedPoint(point) => format!("both sides have a stone on {point}"),
            Impossibility::TooManyStones(side) => format!(
                "{}, but these rules give {} {} stones; mend the board or {side}'s hand",
                has(side),
                if rules.handicap == 0 { "a side" } else { "it" },
                rules.hands().of(side)
            ),
            Impossibility::AlreadyOver => format!(
                "{} has fewer than three stones, so the game ended before {turn}'s turn; \
                 mend the board, the hands or the side to move",
                !turn
            ),
            Impossibility::Ban(ban) if rules.bans_returns() => format!(
                "{ban} cannot be banned, as it is no move from a mill that has just been closed \
                 to another; mend the ban or leave it out"
            ),
            Impossibility::Ban(ban) => {
                format!("{ban} is given as banned, but {rules} has no bans; leave it out")
            }
            Impossibility::TooManyRemovals => removal("these rules never give that many removals"),
            Impossibility::NoMill => removal("it has not closed the mills for that"),
            Impossibility::NothingToTake => removal("there is no stone that it may take"),
            Impossibility::CountsAfterRemoval => {
                removal("no game has the stone counts that this leads to")
            }
            Impossibility::Counts => format!(
                "no game of {rules} has {turn} to move while {} and {}; \
                 mend the hands or the side to move",
                has(Side::White),
                has(Side::Black)
            ),
        };
        write!(f, "impossible position: {why}")
    }
}

impl std::error::Error for ImpossiblePosition {}
