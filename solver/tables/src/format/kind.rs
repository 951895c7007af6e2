//! The kinds of table that a subspace can have.

use merels_game::Metric;
use std::fmt;

/// It prints as the end of the table's file name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TableKind {
    /// Values.
    Wdl,
    /// Distances to conversion.
    Dtc,
    /// Distances to mate.
    Dtm,
    /// The rank of each draw.
    Rank,
    /// For each draw whose mover resists, the moves for which it can put off a removal.
    Hold,
    /// A model and its corrections, in the place of all the others.
    Pocket,
}

impl TableKind {
    /// Every kind.
    pub const ALL: [TableKind; 6] = [
        TableKind::Wdl,
        TableKind::Dtc,
        TableKind::Dtm,
        TableKind::Rank,
        TableKind::Hold,
        TableKind::Pocket,
    ];

    /// Whether it has an entry for each draw, where distances have one for each win and loss.
    pub fn is_of_draws(self) -> bool {
        matches!(self, TableKind::Rank | TableKind::Hold)
    }

    /// The least metric of a database that has such tables.
    pub fn metric(self) -> Metric {
        match self {
            TableKind::Wdl | TableKind::Pocket => Metric::Wdl,
            TableKind::Dtc | TableKind::Rank | TableKind::Hold => Metric::Dtc,
            TableKind::Dtm => Metric::Dtm,
        }
    }
}

impl From<Metric> for TableKind {
    fn from(metric: Metric) -> TableKind {
        match metric {
            Metric::Wdl => TableKind::Wdl,
            Metric::Dtc => TableKind::Dtc,
            Metric::Dtm => TableKind::Dtm,
        }
    }
}

impl fmt::Display for TableKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TableKind::Rank => f.pad("rank"),
            TableKind::Hold => f.pad("hold"),
            TableKind::Pocket => f.pad("pocket"),
            _ => self.metric().fmt(f),
        }
    }
}
