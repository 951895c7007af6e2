//! The 64 bytes that every kernel works on.

use bytemuck::{Pod, Zeroable};

/// A cache line, as eight *words*. In a plane it has a byte for each position of a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Vector(pub(crate) [u64; 8]);

impl Vector {
    pub(crate) const ZERO: Vector = Vector([0; 8]);
    pub(crate) const FULL: Vector = Vector([!0; 8]);

    #[inline(always)]
    pub(crate) fn from_bytes(bytes: [u8; 64]) -> Vector {
        bytemuck::cast(bytes)
    }

    #[inline(always)]
    pub(crate) fn bytes(self) -> [u8; 64] {
        bytemuck::cast(self)
    }

    #[inline(always)]
    pub(crate) fn count_ones(self) -> u32 {
        self.0.into_iter().map(u64::count_ones).sum()
    }
}

#[inline(always)]
pub(crate) fn bytes(vectors: &[Vector]) -> &[u8] {
    bytemuck::cast_slice(vectors)
}

#[inline(always)]
pub(crate) fn bytes_mut(vectors: &mut [Vector]) -> &mut [u8] {
    bytemuck::cast_slice_mut(vectors)
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}
