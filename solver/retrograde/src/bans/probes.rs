//! The finished tables, as the searches of a solve probe them.
//!
//! Chains of bans lead all over the subspaces with a few stones less, so the searches are quick only
//! if most of those stay decoded. They take turns at one large cache.

use crate::plan::Job;
use merels_game::{Rules, Subspace};
use merels_tables::Tablebase;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

/// The least and the most memory that is worth giving to probes.
pub(crate) fn probing_bytes(rules: &Rules, jobs: &[Job]) -> RangeInclusive<u64> {
    let largest = jobs.iter().map(|job| job.subspaces[0].boards()).max();
    let within = |most: u64| {
        largest
            .filter(|_| rules.bans_returns())
            .map_or(0, |boards| (boards / 4).clamp(16 << 20, most))
    };
    within(256 << 20)..=within(2_400_000_000)
}

/// The database that the last search used.
#[derive(Default)]
pub(crate) struct Probes(Mutex<Option<Tablebase>>);

impl Probes {
    /// Lends it to one search at a time. If it lacks a table that is `needed`, `newer` takes its place.
    pub(crate) fn lend<T>(
        &self,
        newer: Tablebase,
        mut needed: impl Iterator<Item = Subspace>,
        search: impl FnOnce(&Tablebase) -> T,
    ) -> T {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|old| {
            needed.any(|subspace| old.tables().manifest().record(subspace).is_none())
        });
        search(kept.get_or_insert(newer))
    }
}
