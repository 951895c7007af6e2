//! The AVX-512 path: Ice Lake, Zen 4 and later.
#![allow(unsafe_code)]

use super::lanes::Lanes;
use super::shuffle::{Shuffle, turn_control};
use super::vector::Vector;
use super::x86::{SECOND_WORDS, on_registers, prefetch};
use bytemuck::cast;
use merels_tables::index::Symmetry;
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

    #[inline(always)]
    fn turn_bytes(self, vector: Vector, g: Symmetry) -> Vector {
        self.shuffle_bytes(vector, turn_control(g))
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
        prefetch(address);
    }

    on_registers! {
        fn splat(byte: u8) -> Vector { _mm512_set1_epi8(byte as i8) }
        fn and(a: Vector, b: Vector) -> Vector { _mm512_and_si512(cast(a), cast(b)) }
        fn or(a: Vector, b: Vector) -> Vector { _mm512_or_si512(cast(a), cast(b)) }
        fn xor(a: Vector, b: Vector) -> Vector { _mm512_xor_si512(cast(a), cast(b)) }
        fn max_bytes(a: Vector, b: Vector) -> Vector { _mm512_max_epu8(cast(a), cast(b)) }
        fn flag_equal(a: Vector, b: Vector) -> Vector {
            _mm512_movm_epi8(_mm512_cmpeq_epu8_mask(cast(a), cast(b)))
        }
        fn flag_bytes(mask: u64) -> Vector { _mm512_movm_epi8(mask) }
        fn equal(vector: Vector, byte: u8) -> u64 {
            _mm512_cmpeq_epu8_mask(cast(vector), _mm512_set1_epi8(byte as i8))
        }
        fn shuffle_bytes(vector: Vector, control: u64) -> Vector {
            let control = _mm512_or_si512(_mm512_set1_epi64(control as i64), cast(SECOND_WORDS));
            _mm512_shuffle_epi8(cast(vector), control)
        }
        fn look_up(table: [u8; 16], vector: Vector) -> Vector {
            _mm512_shuffle_epi8(_mm512_broadcast_i32x4(cast(table)), cast(vector))
        }
        fn shuffle_words(loaded: Vector, shuffle: Shuffle) -> Vector {
            _mm512_permutexvar_epi32(cast(shuffle.half_words), cast(loaded))
        }
        fn permute(vector: &Vector, from: &[u8; 64]) -> Vector { _mm512_permutexvar_epi8(cast(*from), cast(*vector)) }
        fn transpose_bits(vector: Vector) -> Vector {
            // As the matrix, applied to the unit vectors; the instruction wants its last row first.
            let reverse = _mm512_or_si512(_mm512_set1_epi64(0x0001_0203_0405_0607), cast(SECOND_WORDS));
            let units = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
            _mm512_gf2p8affine_epi64_epi8::<0>(units, _mm512_shuffle_epi8(cast(vector), reverse))
        }
        fn transpose_bytes(vector: &Vector) -> Vector {
            _mm512_permutexvar_epi8(cast(TRANSPOSED_BYTES), cast(*vector))
        }
        fn add_products(sums: Vector, a: Vector, b: Vector) -> Vector {
            _mm512_add_epi32(cast(sums), _mm512_madd_epi16(cast(a), cast(b)))
        }
        fn expand(bytes: &[u8; 64], mask: u64) -> Vector { _mm512_maskz_expand_epi8(mask, cast(*bytes)) }
    }

    #[inline(always)]
    fn compress(self, vector: Vector, mask: u64, out: &mut [u8; 64]) {
        // SAFETY: `self` proves that the processor has the instruction, which takes no pointer.
        *out = cast(unsafe { _mm512_maskz_compress_epi8(mask, cast(vector)) });
    }
}
