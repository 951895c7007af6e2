//! The parts of a game that puzzles come from.

use merels::{Position, Subspace, Tablebase};
use std::fmt;

/// It prints as `placing`, or as `5-4`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Placing,
    /// The stones of the side that has more, and of the other.
    Ending(u8, u8),
}

impl Stage {
    /// Those that a database can play. Games seldom see lopsided endings, or all stones scattered.
    pub(crate) fn all(base: &Tablebase) -> Vec<Stage> {
        let endings =
            (3..=7).flat_map(|more| [Stage::Ending(more, more - 1), Stage::Ending(more, more)]);
        let endings = endings.filter(|stage| !stage.subspaces(base).is_empty());
        let is_whole =
            Position::start(base.rules()).is_ok_and(|start| base.require_play(&start).is_ok());
        is_whole.then_some(Stage::Placing).into_iter().chain(endings).collect()
    }

    /// The solved subspaces of an ending.
    pub(super) fn subspaces(self, base: &Tablebase) -> Vec<Subspace> {
        let Stage::Ending(more, fewer) = self else { return Vec::new() };
        let mut both = vec![Subspace::new(more, fewer, 0, 0), Subspace::new(fewer, more, 0, 0)];
        both.dedup();
        both.retain(|&one| fewer >= 3 && base.require_subspace(one).is_ok());
        both
    }

    pub(crate) fn in_words(self) -> String {
        match self {
            Stage::Placing => "placing".to_owned(),
            Stage::Ending(more, fewer) => format!("{more} stones against {fewer}"),
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Stage::Placing => f.write_str("placing"),
            Stage::Ending(more, fewer) => write!(f, "{more}-{fewer}"),
        }
    }
}
