//! Work that is shared among threads, with results in its own order, under the caller's eye.

use super::SampleError;
use crate::{Error, Tablebase};
use merels_tables::threads::by_shares;
use std::ops::ControlFlow::{self, Break, Continue};

type Watch<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

pub(super) struct Workers<'a> {
    pub(super) base: &'a Tablebase,
    threads: usize,
    watch: Watch<'a>,
}

impl<'a> Workers<'a> {
    pub(super) fn new(base: &'a Tablebase, watch: Watch<'a>) -> Workers<'a> {
        Workers { base, threads: base.most_threads(), watch }
    }

    /// Does `work` for each item. A thread takes `share` at a time, which should be brief.
    pub(super) fn map<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        share: usize,
        work: impl Fn(&I) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, SampleError> {
        self.map_until(items, share, work, || false)
    }

    /// As [`Workers::map`], for only the first items: no share is begun once `is_enough`.
    pub(super) fn map_until<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        share: usize,
        work: impl Fn(&I) -> Result<T, Error> + Sync,
        is_enough: impl Fn() -> bool + Sync,
    ) -> Result<Vec<T>, SampleError> {
        let work = |items: &[I]| {
            let results: Result<Vec<T>, Error> = items.iter().map(&work).collect();
            if results.is_err() || is_enough() { Break(results) } else { Continue(results) }
        };
        let mut is_broken_off = false;
        let watch = || {
            is_broken_off = (self.watch)().is_break();
            if is_broken_off || is_enough() { Break(()) } else { Continue(()) }
        };
        let done = by_shares(self.threads, (items, share), work, watch);
        if is_broken_off {
            return Err(SampleError::Interrupted);
        }
        let mut all = Vec::new();
        for results in done {
            all.extend(results?);
        }
        Ok(all)
    }
}
