//! The patterns that have a name.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A pattern that decides a game. `docs/review.md` has the same definitions.
///
/// It prints as words, such as `two threats at once`, and serialises as `double-threat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Motif {
    /// The winner closes a mill with its next move.
    OpenMill,
    /// The winner threatens mills at two or more points, and has a mill or a blockade after every reply.
    DoubleThreat,
    /// A stone leaves one mill to close another, and could go straight back.
    RunningMill,
    /// The winner opens a mill of its own, and cannot be kept from closing it again.
    ReopenedMill,
    /// The winner threatens one mill, and has a mill or a blockade after every reply.
    UnstoppableMill,
    /// The loser is left with no move.
    Blockade,
    /// The winner threatens no mill, but has a mill or a blockade after every reply.
    Zugzwang,
    /// The same mill would have kept the value, had it taken another stone.
    WrongStone,
    /// The move closed no mill, and a mill would have kept the value.
    MissedMill,
}

impl fmt::Display for Motif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Motif::OpenMill => "an open mill",
            Motif::DoubleThreat => "two threats at once",
            Motif::RunningMill => "a running mill",
            Motif::ReopenedMill => "a reopened mill",
            Motif::UnstoppableMill => "an unstoppable mill",
            Motif::Blockade => "a blockade",
            Motif::Zugzwang => "zugzwang",
            Motif::WrongStone => "the wrong stone",
            Motif::MissedMill => "a missed mill",
        })
    }
}
