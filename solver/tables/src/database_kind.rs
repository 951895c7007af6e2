//! What a database holds.

use merels_game::Metric;
use std::path::PathBuf;

/// What a solve makes. A later one can add distances or ranks, but not to a compact or pocket one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DatabaseKind {
    /// Values. A no-capture limit needs `dtc`, so there it stores that too.
    Wdl,
    /// Values, without the tables that a short look-ahead recovers.
    Compact,
    /// Values, and distances to the next removal.
    Dtc,
    /// Those, and distances to mate.
    Dtm,
    /// As `Dtc`, and the ranks of draws.
    DtcWithDrawRanks,
    /// As `Dtm`, and the ranks of draws.
    DtmWithDrawRanks,
    /// Every value and perfect play in a few percent of the space, with no distances.
    Pocket {
        /// A database of the same rules, with `dtc`, to make it from. That is only read. Without
        /// one, the solve makes such a database first, and then removes it.
        from: Option<PathBuf>,
    },
}

impl DatabaseKind {
    /// The richest metric that is solved to make it.
    pub fn metric(&self) -> Metric {
        match self {
            DatabaseKind::Wdl | DatabaseKind::Compact => Metric::Wdl,
            DatabaseKind::Dtm | DatabaseKind::DtmWithDrawRanks => Metric::Dtm,
            _ => Metric::Dtc,
        }
    }

    /// Whether it is `Compact`.
    pub fn is_compact(&self) -> bool {
        *self == DatabaseKind::Compact
    }

    /// Whether it is a `Pocket`.
    pub fn is_pocket(&self) -> bool {
        matches!(self, DatabaseKind::Pocket { .. })
    }

    /// Whether it has the ranks of draws.
    pub fn has_draw_ranks(&self) -> bool {
        matches!(self, DatabaseKind::DtcWithDrawRanks | DatabaseKind::DtmWithDrawRanks)
    }
}

/// Full tables of a metric, and of those before it.
impl From<Metric> for DatabaseKind {
    fn from(metric: Metric) -> DatabaseKind {
        match metric {
            Metric::Wdl => DatabaseKind::Wdl,
            Metric::Dtc => DatabaseKind::Dtc,
            Metric::Dtm => DatabaseKind::Dtm,
        }
    }
}
