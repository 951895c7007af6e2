//! The draws that depend on a game's history.

use super::Rules;

/// The draws that a game is played with, beyond what its [`Rules`] hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DrawRules {
    /// Whether the third occurrence of a position draws.
    pub repetition: bool,
    /// The slides or flights in a row, without a removal, that draw. If the rules have a limit of
    /// their own, the lower one holds. Play is exact only under the limit that a database was
    /// solved with: see [`Game::exact_rules`](super::Game::exact_rules).
    pub no_capture_limit: Option<u16>,
    /// Whether the limit also draws a game in which its last ply blocks a side, as Sanmill's
    /// referee has it. Otherwise that block wins.
    pub limit_beats_block: bool,
}

impl DrawRules {
    /// The plies without a removal after which many apps draw a game.
    pub const CUSTOMARY_LIMIT: u16 = 100;

    /// Play goes on for as long as the rules let it.
    pub const NONE: DrawRules =
        DrawRules { repetition: false, no_capture_limit: None, limit_beats_block: false };

    /// Repetition, and the rules' own limit if they have one.
    pub fn of(rules: &Rules) -> DrawRules {
        DrawRules { repetition: true, no_capture_limit: rules.no_capture_limit, ..DrawRules::NONE }
    }
}
