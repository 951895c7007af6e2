//! The inner loop of coding a block, on a vector path.

use crate::simd::{Lanes, Vector};
use merels_db::Sieve;

#[derive(Clone, Copy)]
pub(super) struct VectorSieve<L>(pub(super) L);

impl<L: Lanes> Sieve for VectorSieve<L> {
    #[inline(always)]
    fn sift(self, bytes: &[u8; 64], usual: &[u8; 64], kept: &mut [u8; 64]) -> u64 {
        let (lanes, bytes) = (self.0, Vector::from_bytes(*bytes));
        let differ = !lanes.equal(lanes.xor(bytes, Vector::from_bytes(*usual)), 0);
        if differ != 0 {
            lanes.compress(bytes, differ, kept);
        }
        differ
    }
}
