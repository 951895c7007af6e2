//! The AVX-512 path: Ice Lake, Zen 4 and later.
#![allow(unsafe_code)]

use super::{Lanes, Line, Turn};
use bytemuck::cast;
use std::arch::x86_64::*;

/// Exists only where the processor has every feature that `enter` enables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Avx512> {
        let found = super::avx2::Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("gfni");
        found.then_some(Avx512(()))
    }
}

/// Methods that run intrinsics on registers.
macro_rules! on_registers {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves that the processor has the instructions, and none reads or writes
            // through a pointer.
            cast(unsafe { $body })
        }
    )*};
}
pub(super) use on_registers;

/// A byte shuffle reaches across 16 bytes, so every second word must look 8 further.
const SECOND_WORDS: Line = {
    let eights = 0x0808_0808_0808_0808;
    Line([0, eights, 0, eights, 0, eights, 0, eights])
};

const TRANSPOSED_BYTES: [u8; 64] = {
    let (mut places, mut byte) = ([0; 64], 0);
    while byte < 64 {
        places[byte] = (byte % 8 * 8 + byte / 8) as u8;
        byte += 1;
    }
    places
};

impl Lanes for Avx512 {
    fn name(self) -> &'static str {
        "avx512"
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,gfni")]
        #[target_feature(
            enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq"
        )]
        fn enabled<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { enabled(body) }
    }

    on_registers! {
        fn prefetch(line: &Line) -> () { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(line).cast()) }
        fn splat(word: u64) -> Line { _mm512_set1_epi64(word as i64) }
        fn and(a: Line, b: Line) -> Line { _mm512_and_si512(cast(a), cast(b)) }
        fn or(a: Line, b: Line) -> Line { _mm512_or_si512(cast(a), cast(b)) }
        fn xor(a: Line, b: Line) -> Line { _mm512_xor_si512(cast(a), cast(b)) }
        fn max_bytes(a: Line, b: Line) -> Line { _mm512_max_epu8(cast(a), cast(b)) }
        fn keep_bytes(line: Line, mask: u64) -> Line { _mm512_maskz_mov_epi8(mask, cast(line)) }
        fn at_least(line: Line, least: u8) -> u64 {
            _mm512_cmpge_epu8_mask(cast(line), _mm512_set1_epi8(least as i8))
        }
        fn equal(line: Line, byte: u8) -> u64 {
            _mm512_cmpeq_epu8_mask(cast(line), _mm512_set1_epi8(byte as i8))
        }
        fn shuffle_bytes(line: Line, control: u64) -> Line {
            let control = _mm512_or_si512(_mm512_set1_epi64(control as i64), cast(SECOND_WORDS));
            _mm512_shuffle_epi8(cast(line), control)
        }
        fn shuffle_words(line: &Line, control: u64) -> Line {
            let control = _mm512_cvtepi8_epi64(_mm_cvtsi64_si128(control as i64));
            let taken = _mm512_cmpge_epi64_mask(control, _mm512_setzero_si512());
            _mm512_maskz_permutexvar_epi64(taken, control, cast(*line))
        }
        fn turn_bits(line: Line, turn: &Turn) -> Line {
            _mm512_gf2p8affine_epi64_epi8::<0>(cast(line), _mm512_set1_epi64(turn.matrix as i64))
        }
        fn transpose_bits(line: Line) -> Line {
            // As the matrix, applied to the unit vectors; the instruction wants its last row first.
            let reverse = _mm512_or_si512(_mm512_set1_epi64(0x0001_0203_0405_0607), cast(SECOND_WORDS));
            let units = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
            _mm512_gf2p8affine_epi64_epi8::<0>(units, _mm512_shuffle_epi8(cast(line), reverse))
        }
        fn transpose_bytes(line: Line) -> Line {
            _mm512_permutexvar_epi8(cast(TRANSPOSED_BYTES), cast(line))
        }
        fn transpose_words(lines: [Line; 8]) -> [Line; 8] {
            let mut rows: [__m512i; 8] = cast(lines);
            for low in [0, 2, 4, 6] {
                let (a, b) = (rows[low], rows[low + 1]);
                (rows[low], rows[low + 1]) = (_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b));
            }
            for (low, high) in [(0, 2), (1, 3), (4, 6), (5, 7), (0, 4), (1, 5), (2, 6), (3, 7)] {
                let (a, b) = (rows[low], rows[high]);
                rows[low] = _mm512_shuffle_i64x2::<0b10_00_10_00>(a, b);
                rows[high] = _mm512_shuffle_i64x2::<0b11_01_11_01>(a, b);
            }
            rows
        }
        fn expand(bytes: &[u8; 64], mask: u64) -> Line { _mm512_maskz_expand_epi8(mask, cast(*bytes)) }
    }

    #[inline(always)]
    fn compress(self, line: Line, mask: u64, out: &mut [u8; 64]) {
        // SAFETY: `self` proves that the processor has the instruction, which takes no pointer.
        *out = cast(unsafe { _mm512_maskz_compress_epi8(mask, cast(line)) });
    }
}
