//! The ways of choosing among drawn moves, which `docs/internals/benchmarks.md` compares.

use merels_tables::tablebase::Merit;

/// What tells drawn moves apart before the seed does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ties {
    /// Nothing.
    Random,
    /// The share of the opponent's replies that lose.
    LosingReplies,
    /// The chance that a fallible opponent goes wrong.
    Traps,
    /// The rank, and progress for a side that presses.
    Ranks,
    /// Ranks where the database has them, and then traps.
    #[default]
    Both,
}

impl Ties {
    /// As much of a drawn move's merit as is heeded.
    pub(super) fn heed(self, merit: Merit) -> Merit {
        match self {
            Ties::Random => merit.without_rank().without_traps(),
            Ties::LosingReplies => merit.without_rank().by_losing_replies(),
            Ties::Traps => merit.without_rank(),
            Ties::Ranks => merit.without_traps(),
            Ties::Both => merit,
        }
    }
}
