//! Puzzles: drawing some by lot, and judging the moves that are tried in one.

mod attempt;
mod draw;
mod stage;

pub(super) use attempt::Attempt;
pub(super) use draw::draw;
pub(super) use stage::Stage;

use merels::explain::Motif;
use serde::Deserialize;
use std::ops::RangeInclusive;

/// The motifs that take more than one move to see.
pub(super) const THEMES: [Motif; 6] = [
    Motif::DoubleThreat,
    Motif::UnstoppableMill,
    Motif::ReopenedMill,
    Motif::RunningMill,
    Motif::Zugzwang,
    Motif::Blockade,
];

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum PuzzleKind {
    /// Exactly one move holds the draw.
    #[default]
    Only,
    /// A win in so many moves; or, while stones are in hand, the only move that wins.
    Win,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Difficulty {
    #[default]
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    /// The moves of the win; or those that it takes to refute the most tempting of the wrong tries.
    fn moves(self) -> RangeInclusive<u16> {
        match self {
            Difficulty::Easy => 2..=2,
            Difficulty::Medium => 3..=4,
            Difficulty::Hard => 5..=7,
        }
    }
}
