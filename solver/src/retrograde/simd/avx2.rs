//! The AVX2 path: a line is two registers.
#![allow(unsafe_code)]

use super::avx512::on_registers;
use super::{Lanes, Line, Turn};
use bytemuck::cast;
use std::arch::x86_64::*;

/// Exists only where the processor has every feature that `enter` enables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Avx2(()))
    }
}

/// `body` for the low and then the high register of each named line.
macro_rules! both {
    (|$($line:ident),+| $body:expr) => {{
        $(let $line: [__m256i; 2] = cast($line);)+
        [{ $(let $line = $line[0];)+ $body }, { $(let $line = $line[1];)+ $body }]
    }};
}

/// A byte shuffle reaches across 16 bytes, so every second word must look 8 further.
const SECOND_WORDS: [u64; 4] = [0, 0x0808_0808_0808_0808, 0, 0x0808_0808_0808_0808];

impl Lanes for Avx2 {
    fn name(self) -> &'static str {
        "avx2"
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { enabled(body) }
    }

    on_registers! {
        fn prefetch(line: &Line) -> () { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(line).cast()) }
        fn splat(word: u64) -> Line { [_mm256_set1_epi64x(word as i64); 2] }
        fn and(a: Line, b: Line) -> Line { both!(|a, b| _mm256_and_si256(a, b)) }
        fn or(a: Line, b: Line) -> Line { both!(|a, b| _mm256_or_si256(a, b)) }
        fn xor(a: Line, b: Line) -> Line { both!(|a, b| _mm256_xor_si256(a, b)) }
        fn max_bytes(a: Line, b: Line) -> Line { both!(|a, b| _mm256_max_epu8(a, b)) }
        fn keep_bytes(line: Line, mask: u64) -> Line {
            let owners = Line(const {
                let one = 0x0101_0101_0101_0101;
                [0, one, 2 * one, 3 * one, 4 * one, 5 * one, 6 * one, 7 * one]
            });
            let mask = _mm256_set1_epi64x(mask as i64);
            let bits = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
            both!(|line, owners| {
                let own = _mm256_and_si256(_mm256_shuffle_epi8(mask, owners), bits);
                _mm256_and_si256(line, _mm256_cmpeq_epi8(own, bits))
            })
        }
        fn at_least(line: Line, least: u8) -> u64 {
            let least = _mm256_set1_epi8(least as i8);
            both!(|line| _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_max_epu8(line, least), line)))
        }
        fn shuffle_word(word: u64, control: u64) -> u64 {
            let (word, control) = (_mm_cvtsi64_si128(word as i64), _mm_cvtsi64_si128(control as i64));
            _mm_cvtsi128_si64(_mm_shuffle_epi8(word, control))
        }
        fn shuffle_bytes(line: Line, control: u64) -> Line {
            let control = _mm256_or_si256(_mm256_set1_epi64x(control as i64), cast(SECOND_WORDS));
            both!(|line| _mm256_shuffle_epi8(line, control))
        }
        fn turn_bits(line: Line, turn: &Turn) -> Line {
            let low = _mm256_broadcastsi128_si256(cast(turn.halves[0]));
            let high = _mm256_broadcastsi128_si256(cast(turn.halves[1]));
            let half = _mm256_set1_epi8(15);
            both!(|line| {
                let upper = _mm256_and_si256(_mm256_srli_epi16::<4>(line), half);
                let lower = _mm256_and_si256(line, half);
                _mm256_or_si256(_mm256_shuffle_epi8(low, lower), _mm256_shuffle_epi8(high, upper))
            })
        }
        fn transpose_bits(line: Line) -> Line {
            both!(|line| {
                let mut words = line;
                for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0xcccc_0000_cccc), (28, 0xf0f0_f0f0)] {
                    let shift = _mm_cvtsi64_si128(shift);
                    let differ = _mm256_xor_si256(words, _mm256_srl_epi64(words, shift));
                    let differ = _mm256_and_si256(differ, _mm256_set1_epi64x(mask));
                    words = _mm256_xor_si256(_mm256_xor_si256(words, differ), _mm256_sll_epi64(differ, shift));
                }
                words
            })
        }
        fn transpose_bytes(line: Line) -> Line {
            // Interleave the bytes of two words, then the pairs of four, then the fours of all.
            let pairs = cast([[0u8, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]; 2]);
            let [a, b] = both!(|line| _mm256_shuffle_epi8(line, pairs));
            let even = _mm256_permute2x128_si256::<0x20>(a, b);
            let odd = _mm256_permute2x128_si256::<0x31>(a, b);
            let fours = [_mm256_unpacklo_epi16(even, odd), _mm256_unpackhi_epi16(even, odd)];
            both!(|fours| _mm256_permutevar8x32_epi32(fours, cast([0u32, 4, 1, 5, 2, 6, 3, 7])))
        }
        fn transpose_words(lines: [Line; 8]) -> [Line; 8] {
            let rows: [[__m256i; 2]; 8] = cast(lines);
            let mut out = rows;
            for (down, across) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let [a, b, c, d] = [0, 1, 2, 3].map(|row| rows[4 * down + row][across]);
                let evens = (_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d));
                let odds = (_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d));
                for (row, (top, bottom)) in [(0, evens), (1, odds)] {
                    out[4 * across + row][down] = _mm256_permute2x128_si256::<0x20>(top, bottom);
                    out[4 * across + row + 2][down] = _mm256_permute2x128_si256::<0x31>(top, bottom);
                }
            }
            out
        }
    }
}
