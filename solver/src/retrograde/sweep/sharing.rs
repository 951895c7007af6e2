//! Sharing the blocks of a plane out among threads.

use crate::index::{Orbit, Ring, Symmetry};
use std::sync::{LazyLock, Mutex, PoisonError};

/// Blocks that read the same sources should follow one another, to find them in the cache.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// For work that leaves the mover's stones where they are.
    ByMover,
    /// For work that leaves the other side's stones where they are.
    ByOther,
}

static ORDERS: LazyLock<[Vec<Orbit>; 2]> = LazyLock::new(|| {
    [|ring: Ring| ring, Ring::swapped].map(|view| {
        let mut order: Vec<Orbit> = Orbit::all().collect();
        order.sort_by_cached_key(|orbit| {
            let images = Symmetry::all().map(|g| view(orbit.ring()).turned(g));
            images.map(|ring| (ring.mover, ring.other.count_ones(), ring.other)).min()
        });
        order
    })
});

/// Runs `work` on each middle ring with its item. Every thread has one `scratch`, and takes the
/// next block in the order when it is free, so that all stay in the same part of the plane.
pub(crate) fn for_each_block<T: Send, S>(
    order: Order,
    items: impl IntoIterator<Item = T>,
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, Orbit, T) + Sync,
) {
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    let queue = ORDERS[order as usize]
        .iter()
        .filter_map(|&middle| Some((middle, items[middle.index()].take()?)));
    let queue = Mutex::new(queue);
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    rayon::broadcast(|_| {
        let mut own = None;
        while let Some((middle, item)) = next() {
            work(own.get_or_insert_with(&scratch), middle, item);
        }
    });
}
