//! The NEON path: the byte shuffles. The compiler finds NEON forms of the plain operations itself.
#![allow(unsafe_code)]

use super::lanes::Lanes;
use super::shuffle::turn_control;
use super::vector::Vector;
use bytemuck::cast;
use merels_tables::index::Symmetry;
use std::arch::aarch64::*;

/// Exists only where the processor has NEON.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Neon> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }

    /// The bytes of `table` at `places`; zero where a place is past its end.
    #[inline(always)]
    fn pick(self, table: [u8; 16], places: [u8; 16]) -> [u8; 16] {
        // SAFETY: `self` proves that the processor has the instruction, which takes no pointer.
        cast(unsafe { vqtbl1q_u8(cast(table), cast(places)) })
    }
}

impl Lanes for Neon {
    fn name(self) -> &'static str {
        "neon"
    }

    #[inline(always)]
    fn shuffle_word(self, word: u64, control: u64) -> u64 {
        cast::<_, [u64; 2]>(self.pick(cast([word, 0]), cast([control, 0])))[0]
    }

    #[inline(always)]
    fn shuffle_bytes(self, vector: Vector, control: u64) -> Vector {
        let places = cast([control, control | 0x0808_0808_0808_0808]);
        cast(cast::<Vector, [[u8; 16]; 4]>(vector).map(|bytes| self.pick(bytes, places)))
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], vector: Vector) -> Vector {
        cast(cast::<Vector, [[u8; 16]; 4]>(vector).map(|places| self.pick(table, places)))
    }

    #[inline(always)]
    fn permute(self, vector: &Vector, from: &[u8; 64]) -> Vector {
        let table: uint8x16x4_t = cast(*vector);
        // SAFETY: `self` proves that the processor has the instruction, which takes no pointer.
        cast(cast::<_, [uint8x16_t; 4]>(*from).map(|from| unsafe { vqtbl4q_u8(table, from) }))
    }

    #[inline(always)]
    fn turn_bytes(self, vector: Vector, g: Symmetry) -> Vector {
        self.shuffle_bytes(vector, turn_control(g))
    }
}
