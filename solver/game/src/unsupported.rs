//! The rule sets that Merels refuses, each with its reason.

use super::{Board, Hands, Removals, Rules};

/// Why Merels does not play a rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum UnsupportedRules {
    /// The number of stones is not from 3 to 12.
    #[error("a game of {0} stones a side is not supported; choose 3 to 12")]
    Stones(u8),
    /// There are more stones than the board's points, which are this many.
    #[error("the board has only {0} points; choose no more stones than that, both sides' together")]
    Crowded(u8),
    /// The no-capture limit is 0.
    #[error("a no-capture limit of 0 allows no move; choose 1 or more, or no limit")]
    ZeroLimit,
    /// The endgame limit is 0.
    #[error("an endgame limit of 0 allows no move; choose 1 or more, or no limit")]
    ZeroEndgameLimit,
    /// A removal for each mill, on the board of Morabaraba or of Seven Men's Morris.
    #[error(
        "a removal for each mill is not supported in Morabaraba or Seven Men's Morris, where one \
         stone can close three mills; choose one or the other"
    )]
    ThreeMills,
    /// A handicap was given a no-capture limit of 1, outside Lasker Morris.
    #[error(
        "a no-capture limit of 1 is not supported with a handicap, where it could draw a game \
         while stones are being placed; choose 2 or more"
    )]
    HandicapAtOnePly,
    /// The stones at which a side flies are not from 3 to 12.
    #[error("a side cannot begin to fly at {0} stones; choose 3 to 12")]
    FlyAt(u8),
    /// There is a rule of flying, and no flying.
    #[error("a rule of flying is set, but no side flies; allow flying, or leave that rule out")]
    Grounded,
    /// Stones in mills are both always and never safe.
    #[error("a stone in a mill cannot be both protected and free to take; choose one or the other")]
    ProtectedAndFree,
    /// There is a rule of removals in a game that the first line wins.
    #[error(
        "the first line wins this game and nothing is removed; leave out the rules of removals"
    )]
    NoRemovals,
    /// A ban, under rules in which a slide can close a mill and take nothing.
    #[error(
        "a ban on going back is not supported with protected mills or in Lasker Morris, where a \
         slide can close a mill and take nothing, so that tables would have to hold every ban; \
         choose one or the other"
    )]
    BanWithoutRemoval,
}

impl UnsupportedRules {
    /// The [names](crate::RuleOption::name) of the options that may be at fault.
    pub fn options(self) -> &'static [&'static str] {
        use UnsupportedRules::*;
        match self {
            Stones(_) => &["stones"],
            Crowded(_) => &["stones", "variant"],
            ZeroLimit | HandicapAtOnePly => &["no-capture-limit"],
            ZeroEndgameLimit => &["endgame-limit"],
            ThreeMills => &["removals", "variant"],
            FlyAt(_) | Grounded => &["fly-at", "fly-after-placing"],
            ProtectedAndFree => &["take-any", "all-in-mills"],
            NoRemovals => &["removals", "all-in-mills", "take-any", "mill-return", "variant"],
            BanWithoutRemoval => &["mill-return", "all-in-mills", "variant"],
        }
    }
}

impl Rules {
    /// Refuses rules that Merels does not support.
    pub fn check(&self) -> Result<(), UnsupportedRules> {
        use UnsupportedRules::*;
        let (Hands { white, black }, board) = (self.hands(), self.board());
        let (per_mill, protected) = (self.removals == Removals::PerMill, self.protects_mills());
        Err(if let Some(stones) = [white, black].into_iter().find(|n| !Hands::STARTS.contains(n)) {
            Stones(stones)
        } else if white + black > board.size() {
            Crowded(board.size())
        } else if self.no_capture_limit == Some(0) {
            ZeroLimit
        } else if self.endgame_limit == Some(0) {
            ZeroEndgameLimit
        } else if per_mill && matches!(board, Board::Diagonals | Board::Seventeen) {
            ThreeMills
        } else if white != black && self.no_capture_limit == Some(1) && !self.mixes_phases() {
            HandicapAtOnePly
        } else if !Hands::STARTS.contains(&self.fly_at) {
            FlyAt(self.fly_at)
        } else if !self.flying && (self.fly_at != 3 || self.fly_after_placing) {
            Grounded
        } else if protected && self.take_any {
            ProtectedAndFree
        } else if self.first_line_wins()
            && (per_mill || protected || self.take_any || self.bans_returns())
        {
            NoRemovals
        } else if self.bans_returns() && (protected || self.mixes_phases()) {
            BanWithoutRemoval
        } else {
            return Ok(());
        })
    }
}
