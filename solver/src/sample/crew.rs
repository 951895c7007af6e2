//! Work that is shared among threads, with results in its own order, under the caller's eye.

use super::SampleError;
use crate::tablebase::on_threads;
use crate::{Error, Tablebase};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

type Watch<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

pub(super) struct Crew<'a> {
    pub(super) base: &'a Tablebase,
    threads: usize,
    watch: Watch<'a>,
}

impl<'a> Crew<'a> {
    pub(super) fn new(base: &'a Tablebase, watch: Watch<'a>) -> Crew<'a> {
        Crew { base, threads: base.most_threads(), watch }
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

    /// As [`Crew::map`], for only the first items: no share is begun once `is_enough`.
    pub(super) fn map_until<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        share: usize,
        work: impl Fn(&I) -> Result<T, Error> + Sync,
        is_enough: impl Fn() -> bool + Sync,
    ) -> Result<Vec<T>, SampleError> {
        let (taken, is_over) = (AtomicUsize::new(0), AtomicBool::new(false));
        let toil = |watch: Watch| {
            let mut done = Vec::new();
            while watch().is_continue() && !is_over.load(Relaxed) && !is_enough() {
                let number = taken.fetch_add(1, Relaxed);
                let Some(items) = items.chunks(share).nth(number) else { break };
                let results: Result<Vec<T>, Error> = items.iter().map(&work).collect();
                is_over.fetch_or(results.is_err(), Relaxed);
                done.push((number, results));
            }
            done
        };
        let mut is_broken_off = false;
        let mut watch = || {
            let verdict = (self.watch)();
            is_broken_off = verdict.is_break();
            is_over.fetch_or(is_broken_off, Relaxed);
            verdict
        };
        let threads = self.threads.min(items.len().div_ceil(share));
        let unwatched = || toil(&mut || ControlFlow::Continue(()));
        let done = on_threads(threads, unwatched, || toil(&mut watch));
        if is_broken_off {
            return Err(SampleError::Interrupted);
        }
        let mut done: Vec<_> = done.into_iter().flatten().collect();
        done.sort_unstable_by_key(|&(number, _)| number);
        let mut all = Vec::new();
        for (_, results) in done {
            all.extend(results?);
        }
        Ok(all)
    }
}
