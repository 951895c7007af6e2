//! The kinds of table that a subspace can have.

use crate::Metric;
use std::fmt;

/// It prints as the end of the table's file name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Wdl,
    Dtc,
    Dtm,
    /// The rank of each draw.
    Rank,
    /// For each draw whose mover resists, the moves for which it can put off a removal.
    Hold,
    /// A model and its corrections, in the place of all the others.
    Pocket,
}

impl Kind {
    pub(crate) const ALL: [Kind; 6] =
        [Kind::Wdl, Kind::Dtc, Kind::Dtm, Kind::Rank, Kind::Hold, Kind::Pocket];

    /// Whether it has an entry for each draw, where distances have one for each win and loss.
    pub(crate) fn is_of_draws(self) -> bool {
        matches!(self, Kind::Rank | Kind::Hold)
    }

    /// The least metric of a database that has such tables.
    pub(crate) fn metric(self) -> Metric {
        match self {
            Kind::Wdl | Kind::Pocket => Metric::Wdl,
            Kind::Dtc | Kind::Rank | Kind::Hold => Metric::Dtc,
            Kind::Dtm => Metric::Dtm,
        }
    }
}

impl From<Metric> for Kind {
    fn from(metric: Metric) -> Kind {
        match metric {
            Metric::Wdl => Kind::Wdl,
            Metric::Dtc => Kind::Dtc,
            Metric::Dtm => Kind::Dtm,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Kind::Rank => f.pad("rank"),
            Kind::Hold => f.pad("hold"),
            Kind::Pocket => f.pad("pocket"),
            _ => self.metric().fmt(f),
        }
    }
}
