//! Training a model and correcting it, compiled for each vector path.

use crate::simd::{Lanes, Simd, Vector, dispatch};
use bytemuck::cast;
use fastrand::Rng;
use merels_pocket::make::{Corrector, Learner, Lesson};
use merels_pocket::{Contents, Corrections, Multiplier, Stones, Weights};

/// As [`Learner::learn`].
pub(super) fn learn(
    simd: Simd,
    learner: &mut Learner,
    batch: (Contents, &[Lesson]),
    rate: f32,
    chance: &mut Rng,
) {
    dispatch!(simd, |lanes| learner.learn(VectorMultiplier(lanes), batch, rate, chance))
}

/// As [`Corrector::correct`].
pub(super) fn correct(
    simd: Simd,
    corrector: &mut Corrector,
    lessons: (Contents, &[Lesson]),
    weights: &Weights,
) -> Result<Corrections, Stones> {
    dispatch!(simd, |lanes| corrector.correct(VectorMultiplier(lanes), lessons, weights))
}

#[derive(Clone, Copy)]
struct VectorMultiplier<L>(L);

impl<L: Lanes> Multiplier for VectorMultiplier<L> {
    #[inline(always)]
    fn four_dots(self, units: &[[i16; 32]], rows: &[[i16; 32]]) -> [i32; 4] {
        let mut sums = [Vector::ZERO; 4];
        for (at, &units_at) in units.iter().enumerate() {
            for (row, sums) in sums.iter_mut().enumerate() {
                *sums =
                    self.0.add_products(*sums, cast(units_at), cast(rows[row * units.len() + at]));
            }
        }
        self.0.totals(sums)
    }
}
