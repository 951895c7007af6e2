//! The NEON path: the byte shuffles. The compiler finds NEON forms of the plain operations itself.
#![allow(unsafe_code)]

use super::{Lanes, Line, Turn};
use bytemuck::cast;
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
    fn look_up(self, table: [u8; 16], places: [u8; 16]) -> [u8; 16] {
        // SAFETY: `self` proves that the processor has the instruction, which takes no pointer.
        cast(unsafe { vqtbl1q_u8(cast(table), cast(places)) })
    }

    #[inline(always)]
    fn each_register(line: Line, change: impl Fn([u8; 16]) -> [u8; 16]) -> Line {
        cast(cast::<Line, [[u8; 16]; 4]>(line).map(change))
    }
}

impl Lanes for Neon {
    fn name(self) -> &'static str {
        "neon"
    }

    #[inline(always)]
    fn shuffle_word(self, word: u64, control: u64) -> u64 {
        cast::<_, [u64; 2]>(self.look_up(cast([word, 0]), cast([control, 0])))[0]
    }

    #[inline(always)]
    fn shuffle_bytes(self, line: Line, control: u64) -> Line {
        let places = cast([control, control | 0x0808_0808_0808_0808]);
        Neon::each_register(line, |bytes| self.look_up(bytes, places))
    }

    #[inline(always)]
    fn turn_bits(self, line: Line, turn: &Turn) -> Line {
        Neon::each_register(line, |bytes| {
            // SAFETY: `self` proves that the processor has the instructions, and none takes a pointer.
            cast(unsafe {
                let low = vqtbl1q_u8(cast(turn.halves[0]), vandq_u8(cast(bytes), vdupq_n_u8(15)));
                vorrq_u8(low, vqtbl1q_u8(cast(turn.halves[1]), vshrq_n_u8::<4>(cast(bytes))))
            })
        })
    }
}
