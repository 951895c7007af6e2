//! Room to work in, which each thread uses again while it is still in that thread's cache.

use crate::simd::Vector;
use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

thread_local! {
    static FREE: RefCell<Vec<Vec<Vector>>> = const { RefCell::new(Vec::new()) };
}

/// Vectors that go back to their thread when dropped.
pub(crate) struct Spare {
    room: Vec<Vector>,
    length: usize,
}

impl Spare {
    /// With whatever their last user left in them.
    pub(crate) fn new(length: usize) -> Spare {
        let mut room = FREE.with_borrow_mut(Vec::pop).unwrap_or_default();
        if room.len() < length {
            room = vec![Vector::ZERO; length.next_power_of_two()];
        }
        Spare { room, length }
    }

    pub(crate) fn filled(length: usize, with: Vector) -> Spare {
        let mut spare = Spare::new(length);
        spare.fill(with);
        spare
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }
}

impl Drop for Spare {
    fn drop(&mut self) {
        FREE.with_borrow_mut(|free| free.push(std::mem::take(&mut self.room)));
    }
}

impl Deref for Spare {
    type Target = [Vector];
    #[inline]
    fn deref(&self) -> &[Vector] {
        &self.room[..self.length]
    }
}

impl DerefMut for Spare {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Vector] {
        &mut self.room[..self.length]
    }
}

/// Vectors as a plane keeps them, or else a rearranged copy.
pub(crate) enum Vectors<'a> {
    Kept(&'a [Vector]),
    Made(Spare),
}

impl Deref for Vectors<'_> {
    type Target = [Vector];
    #[inline]
    fn deref(&self) -> &[Vector] {
        match self {
            Vectors::Kept(vectors) => vectors,
            Vectors::Made(spare) => spare,
        }
    }
}
