//! What tasks hand on besides planes.

use crate::cycle::History;
use crate::cycle::long::Long;
use crate::plan::Name;
use crate::sides::Sides;
use merels_game::{DrawRank, Subspace};
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

#[derive(Default)]
pub(super) struct Notes {
    /// From a chain to its job's packing, by the plane that each belongs to.
    histories: Mutex<HashMap<Name, History>>,
    /// They are few, and are kept to the end.
    long: RwLock<HashMap<Subspace, Long>>,
    /// From the manifest to the chain that ranks an ending's draws.
    ranks: Mutex<HashMap<Subspace, DrawRank>>,
}

impl Notes {
    pub(super) fn keep_histories(&self, names: Sides<Name>, histories: Sides<History>) {
        self.histories
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(names.both().into_iter().zip(histories.both()));
    }

    pub(super) fn take_history(&self, name: Name) -> Option<History> {
        self.histories.lock().unwrap_or_else(PoisonError::into_inner).remove(&name)
    }

    pub(super) fn keep_rank(&self, ending: Subspace, rank: DrawRank) {
        self.ranks.lock().unwrap_or_else(PoisonError::into_inner).insert(ending, rank);
    }

    pub(super) fn rank(&self, ending: Subspace) -> DrawRank {
        self.ranks.lock().unwrap_or_else(PoisonError::into_inner)[&ending]
    }

    pub(super) fn keep_long(&self, subspace: Subspace, long: Long) {
        if !long.0.is_empty() {
            self.long.write().unwrap_or_else(PoisonError::into_inner).insert(subspace, long);
        }
    }

    pub(super) fn long(&self) -> RwLockReadGuard<'_, HashMap<Subspace, Long>> {
        self.long.read().unwrap_or_else(PoisonError::into_inner)
    }
}
