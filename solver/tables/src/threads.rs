//! Sharing work among threads that end with the call. So a forked process finds no dead pool, and
//! a system without threads does the work on the caller's.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::{panic, thread};

/// Does `work` for each `share` of the items, on at most so many threads, and gives the results in
/// order. Only the first shares are done if `work` breaks, or `watch` does.
///
/// `watch` is called on this thread, before each share that this thread takes.
pub fn by_shares<I: Sync, T: Send>(
    threads: usize,
    (items, share): (&[I], usize),
    work: impl Fn(&[I]) -> ControlFlow<T, T> + Sync,
    mut watch: impl FnMut() -> ControlFlow<()>,
) -> Vec<T> {
    let (taken, is_over) = (AtomicUsize::new(0), AtomicBool::new(false));
    let take_shares = |watch: &mut dyn FnMut() -> ControlFlow<()>| {
        let mut done = Vec::new();
        while !is_over.load(Relaxed) && watch().is_continue() {
            let number = taken.fetch_add(1, Relaxed);
            let Some(items) = items.chunks(share).nth(number) else { break };
            let flow = work(items);
            is_over.fetch_or(flow.is_break(), Relaxed);
            let (ControlFlow::Continue(result) | ControlFlow::Break(result)) = flow;
            done.push((number, result));
        }
        is_over.store(true, Relaxed);
        done
    };
    let mut done = thread::scope(|scope| {
        let unwatched = || take_shares(&mut || ControlFlow::Continue(()));
        let start = |_| thread::Builder::new().spawn_scoped(scope, unwatched).ok();
        let others = Vec::from_iter((1..threads.min(items.len().div_ceil(share))).map_while(start));
        let mut done = take_shares(&mut watch);
        for other in others {
            done.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        done
    });
    done.sort_unstable_by_key(|&(number, _)| number);
    done.into_iter().map(|(_, result)| result).collect()
}
