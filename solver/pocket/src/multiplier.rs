//! The products of the model's second layer, of which a compiler makes slow code.

use wide::{i16x8, i32x4};

/// Multiplies units by weights. A caller that has enabled wider vectors brings its own.
pub trait Multiplier: Copy {
    /// The dot products of `units` with four rows of the same length, which follow one another.
    fn four_dots(self, units: &[[i16; 32]], rows: &[[i16; 32]]) -> [i32; 4];
}

/// With the vectors that every processor of its kind has.
#[derive(Clone, Copy)]
pub(crate) struct Usual;

impl Usual {
    /// For lengths that are multiples of 8.
    #[inline(always)]
    pub(crate) fn dot(units: &[i16], weights: &[i16]) -> i32 {
        let mut sums = i32x4::ZERO;
        for (&units, &weights) in units.as_chunks().0.iter().zip(weights.as_chunks().0) {
            sums += i16x8::from(units).dot(i16x8::from(weights));
        }
        sums.reduce_add()
    }
}

impl Multiplier for Usual {
    #[inline(always)]
    fn four_dots(self, units: &[[i16; 32]], rows: &[[i16; 32]]) -> [i32; 4] {
        let mut dots = [0; 4];
        for (row, dot) in dots.iter_mut().enumerate() {
            *dot = Usual::dot(units.as_flattened(), rows[row * units.len()..].as_flattened());
        }
        dots
    }
}
