//! How a database is opened.

use crate::format::Manifest;
use merels_game::Metric;
use std::num::NonZeroUsize;

/// The choices of [`Tablebase::open_with`](crate::Tablebase::open_with). Change the default.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpenOptions {
    /// About the most memory that decoded blocks may take: 160 MiB by default. It is taken as it
    /// is needed, and a few blocks are kept even at 0.
    pub cache_bytes: usize,
    /// The most threads of a call with many positions. By default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Sees only the movement subspaces with at most these stones for the two sides, such as
    /// `(5, 5)`. The other tables are then not solved, and their files need not be there.
    pub up_to: Option<(u8, u8)>,
    /// Likewise, sees no table of a richer metric than this. Under a limit on plies, values
    /// depend on `dtc`, so its tables are still needed.
    pub metric: Option<Metric>,
    /// Whether it sees the ranks of draws, as it does by default unless the metric is `wdl`.
    pub draw_ranks: bool,
}

impl Default for OpenOptions {
    fn default() -> OpenOptions {
        OpenOptions {
            cache_bytes: 160 << 20,
            threads: None,
            up_to: None,
            metric: None,
            draw_ranks: true,
        }
    }
}

impl OpenOptions {
    /// Forgets the tables that are not to be seen. What is left rests on none of them.
    pub(super) fn narrow(&self, manifest: &mut Manifest) {
        manifest
            .subspaces
            .retain(|record| self.up_to.is_none_or(|most| record.subspace.is_up_to(most)));
        let is_seen = |metric| self.metric.is_none_or(|richest| metric <= richest);
        let needs_dtc = is_seen(Metric::Dtc) || manifest.rules.has_limit();
        for record in &mut manifest.subspaces {
            record.dtc.take_if(|_| !needs_dtc);
            record.dtm.take_if(|_| !is_seen(Metric::Dtm));
            if !(self.draw_ranks && is_seen(Metric::Dtc)) {
                (record.own_rank, record.rank, record.hold) = (None, None, None);
            }
        }
    }
}
