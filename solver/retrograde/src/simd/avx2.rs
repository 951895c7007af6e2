//! The AVX2 path: a vector is two registers.
#![allow(unsafe_code)]

use super::lanes::Lanes;
use super::shuffle::{MIRROR, Shuffle, TRANSPOSED, turn_control};
use super::vector::Vector;
use super::x86::{SECOND_WORDS, on_registers, prefetch};
use bytemuck::{cast, cast_mut, cast_ref};
use merels_tables::index::Symmetry;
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

/// `body` for the low and then the high register of each named vector.
macro_rules! both {
    (|$($vector:ident),+| $body:expr) => {{
        $(let $vector: [__m256i; 2] = cast($vector);)+
        [{ $(let $vector = $vector[0];)+ $body }, { $(let $vector = $vector[1];)+ $body }]
    }};
}

impl Avx2 {
    #[inline(always)]
    fn mirror_halves<const HALF: usize>(self, rows: [&Vector; 8], columns: &mut [&mut Vector; 8]) {
        let mut square: [__m256i; 8] = cast([0u64; 32]);
        // Spelt out, since a loop that is not unrolled would keep the square in memory.
        macro_rules! exchange {
            ($apart:literal, $mask:literal: $($low:literal)+) => {$(
                [square[$low], square[$low + $apart]] = self.exchange_bits([square[$low], square[$low + $apart]], $apart, $mask);
            )+};
        }
        for (row, register) in square.iter_mut().enumerate() {
            *register = self.mirror_half(rows[row], HALF);
        }
        exchange!(1, 0x55: 0 2 4 6);
        exchange!(2, 0x33: 0 1 4 5);
        exchange!(4, 0x0f: 0 1 2 3);
        for (column, &register) in square.iter().enumerate() {
            cast_mut::<_, [__m256i; 2]>(columns[column])[HALF] = register;
        }
    }

    on_registers! {
        fn within_words(vector: Vector, control: [u8; 64]) -> Vector {
            both!(|vector, control| _mm256_shuffle_epi8(vector, control))
        }
        fn mirror_half(vector: &Vector, half: usize) -> __m256i {
            let register = cast_ref::<_, [__m256i; 2]>(vector)[half];
            // Only the two quarter turns, words 1 and 3, are not their own inverses.
            let register = if half == 0 { _mm256_permute4x64_epi64::<0b01_10_11_00>(register) } else { register };
            let control = _mm256_and_si256(cast::<_, [__m256i; 2]>(MIRROR)[half], _mm256_set1_epi8(7));
            _mm256_shuffle_epi8(register, _mm256_or_si256(control, cast::<_, [__m256i; 2]>(SECOND_WORDS)[0]))
        }
        fn exchange_bits(pair: [__m256i; 2], apart: usize, mask: i8) -> [__m256i; 2] {
            let ([low, high], apart) = (pair, _mm_cvtsi64_si128(apart as i64));
            let differ = _mm256_and_si256(_mm256_xor_si256(_mm256_srl_epi64(low, apart), high), _mm256_set1_epi8(mask));
            [_mm256_xor_si256(low, _mm256_sll_epi64(differ, apart)), _mm256_xor_si256(high, differ)]
        }
    }
}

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

    #[inline(always)]
    fn turn_bytes(self, vector: Vector, g: Symmetry) -> Vector {
        self.shuffle_bytes(vector, turn_control(g))
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
        prefetch(address);
    }

    #[inline(always)]
    fn load(self, vector: &Vector, shuffle: Shuffle) -> Vector {
        let registers: &[__m256i; 2] = cast_ref(vector);
        cast([registers[shuffle.crosses % 2], registers[(shuffle.crosses % 2) ^ 1]])
    }

    #[inline(always)]
    fn for_table(self, vector: &Vector) -> Vector {
        self.transpose_bytes(&self.within_words(self.transpose_bytes(vector), TRANSPOSED[0]))
    }

    #[inline(always)]
    fn for_plane(self, vector: &Vector) -> Vector {
        self.transpose_bytes(&self.within_words(self.transpose_bytes(vector), TRANSPOSED[1]))
    }

    #[inline(always)]
    fn mirror(self, vector: &Vector) -> Vector {
        cast([self.mirror_half(vector, 0), self.mirror_half(vector, 1)])
    }

    /// Half of each vector at a time, which is what fits the registers.
    #[inline(always)]
    fn mirror_square(self, rows: [&Vector; 8], mut columns: [&mut Vector; 8]) {
        self.mirror_halves::<0>(rows, &mut columns);
        self.mirror_halves::<1>(rows, &mut columns);
    }

    on_registers! {
        fn splat(byte: u8) -> Vector { [_mm256_set1_epi8(byte as i8); 2] }
        fn and(a: Vector, b: Vector) -> Vector { both!(|a, b| _mm256_and_si256(a, b)) }
        fn or(a: Vector, b: Vector) -> Vector { both!(|a, b| _mm256_or_si256(a, b)) }
        fn xor(a: Vector, b: Vector) -> Vector { both!(|a, b| _mm256_xor_si256(a, b)) }
        fn max_bytes(a: Vector, b: Vector) -> Vector { both!(|a, b| _mm256_max_epu8(a, b)) }
        fn flag_equal(a: Vector, b: Vector) -> Vector { both!(|a, b| _mm256_cmpeq_epi8(a, b)) }
        fn flag_bytes(mask: u64) -> Vector {
            let owners = Vector(const {
                let one = 0x0101_0101_0101_0101;
                [0, one, 2 * one, 3 * one, 4 * one, 5 * one, 6 * one, 7 * one]
            });
            let mask = _mm256_set1_epi64x(mask as i64);
            let bits = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
            both!(|owners| _mm256_cmpeq_epi8(_mm256_and_si256(_mm256_shuffle_epi8(mask, owners), bits), bits))
        }
        fn equal(vector: Vector, byte: u8) -> u64 {
            both!(|vector| _mm256_movemask_epi8(_mm256_cmpeq_epi8(vector, _mm256_set1_epi8(byte as i8))))
        }
        fn shuffle_word(word: u64, control: u64) -> u64 {
            let (word, control) = (_mm_cvtsi64_si128(word as i64), _mm_cvtsi64_si128(control as i64));
            _mm_cvtsi128_si64(_mm_shuffle_epi8(word, control))
        }
        fn shuffle_bytes(vector: Vector, control: u64) -> Vector {
            let second_words = cast::<_, [__m256i; 2]>(SECOND_WORDS)[0];
            let control = _mm256_or_si256(_mm256_set1_epi64x(control as i64), second_words);
            both!(|vector| _mm256_shuffle_epi8(vector, control))
        }
        fn look_up(table: [u8; 16], vector: Vector) -> Vector {
            both!(|vector| _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(table)), vector))
        }
        fn shuffle_words(loaded: Vector, shuffle: Shuffle) -> Vector {
            let places = shuffle.half_words;
            both!(|loaded, places| _mm256_permutevar8x32_epi32(loaded, places))
        }
        fn add_products(sums: Vector, a: Vector, b: Vector) -> Vector {
            both!(|sums, a, b| _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)))
        }
        fn totals(sums: [Vector; 4]) -> [i32; 4] {
            let [a, b, c, d]: [[__m256i; 2]; 4] = cast(sums);
            let (a, b) = (_mm256_add_epi32(a[0], a[1]), _mm256_add_epi32(b[0], b[1]));
            let (c, d) = (_mm256_add_epi32(c[0], c[1]), _mm256_add_epi32(d[0], d[1]));
            let halves = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256::<1>(halves))
        }
        fn transpose_bits(vector: Vector) -> Vector {
            both!(|vector| {
                let mut words = vector;
                for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0xcccc_0000_cccc), (28, 0xf0f0_f0f0)] {
                    let shift = _mm_cvtsi64_si128(shift);
                    let differ = _mm256_xor_si256(words, _mm256_srl_epi64(words, shift));
                    let differ = _mm256_and_si256(differ, _mm256_set1_epi64x(mask));
                    words = _mm256_xor_si256(_mm256_xor_si256(words, differ), _mm256_sll_epi64(differ, shift));
                }
                words
            })
        }
        fn transpose_bytes(vector: &Vector) -> Vector {
            // Interleave the bytes of two words, then the pairs of four, then the fours of all.
            let [a, b, c, d]: [__m128i; 4] = cast(*vector);
            let apart = [_mm256_set_m128i(c, a), _mm256_set_m128i(d, b)];
            let pairs = cast([[0u8, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]; 2]);
            let [even, odd] = both!(|apart| _mm256_shuffle_epi8(apart, pairs));
            let fours = [_mm256_unpacklo_epi16(even, odd), _mm256_unpackhi_epi16(even, odd)];
            both!(|fours| _mm256_permutevar8x32_epi32(fours, cast([0u32, 4, 1, 5, 2, 6, 3, 7])))
        }
    }
}
