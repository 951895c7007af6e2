//! What the AVX2 and AVX-512 paths share.

use super::vector::Vector;

/// Methods that run intrinsics on registers.
macro_rules! on_registers {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves that the processor has the instructions, and none reads or writes
            // through a pointer.
            bytemuck::cast(unsafe { $body })
        }
    )*};
}
pub(super) use on_registers;

/// A byte shuffle reaches across 16 bytes, so every second word must look 8 further.
pub(super) const SECOND_WORDS: Vector = {
    let eights = 0x0808_0808_0808_0808;
    Vector([0, eights, 0, eights, 0, eights, 0, eights])
};

/// A hint that something will soon be read.
#[inline(always)]
#[allow(unsafe_code)]
pub(super) fn prefetch<T>(address: *const T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has the instruction, and it neither reads nor faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}
