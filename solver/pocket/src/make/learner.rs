//! The model in floating point, and how it learns: Adam, on the bits that its guesses would cost.
//!
//! The layers are run in integers, with the weights rounded as a table stores them. That is several
//! times as quick, and most entries are guessed well enough to need no more.
//!
//! Each sum has a fixed order, so every vector path arrives at the same weights.

use super::Lesson;
use crate::network::{FIRST_SCALE, HEAD_SCALE, HIDDEN, MOST_FIRST, MOST_HIDDEN, with_width};
use crate::{Contents, FEATURES, Features, HEADS, Multiplier, Weights};
use fastrand::Rng;

const FIRST_CEILING: f32 = MOST_FIRST as f32 / FIRST_SCALE as f32;
const HIDDEN_CEILING: f32 = MOST_HIDDEN as f32 / FIRST_SCALE as f32;
/// What a byte can hold.
const MOST_WEIGHT: f32 = i8::MAX as f32 / FIRST_SCALE as f32;

/// An entry with less error than this is learnt from only now and then, and then the more.
const SLIGHT: f32 = 0.3;

/// Where the parts are in one list of numbers: the biases, the heads, and then the rows.
const HEADS_AT: usize = HIDDEN;
const ROWS_AT: usize = HEADS_AT + HEADS * (HIDDEN + 1);

/// What 1 is in the slopes of the features' rows.
const SLOPE_SCALE: f32 = 512.0;

/// For each head, its noes and its yeses.
pub type Answers = [[f64; 2]; HEADS];

/// A model while it is trained.
pub struct Learner {
    width: usize,
    weights: Vec<f32>,
    /// The slope of the cost, summed since the last step.
    slopes: Vec<f32>,
    /// Those of the features' rows while they are summed. In 16 bits they fit the processor's cache.
    short_slopes: Vec<i16>,
    /// Running means of the slopes, and of their squares.
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
    /// Its layers follow each step, and its heads are set last.
    rounded: Weights,
}

impl Learner {
    /// With random weights, and heads that guess by these counts of answers.
    pub fn at_random(width: usize, answers: &Answers, chance: &mut Rng) -> Learner {
        let second = 1.5 / (width as f32).sqrt();
        let mut rows = Vec::new();
        for (count, spread) in [(FEATURES * width, 0.1), (HIDDEN * width, second)] {
            rows.extend((0..count).map(|_| spread * (2.0 * chance.f32() - 1.0)));
        }
        Learner::new(width, [0.1; HIDDEN], answers, rows)
    }

    /// The same, but with another table's layers.
    pub fn starting_from(known: &Weights, answers: &Answers) -> Learner {
        let scaled = |weight: i16| f32::from(weight) / FIRST_SCALE as f32;
        let rows = known.rows().map(|weight| scaled(weight.into())).collect();
        Learner::new(known.width, known.biases.map(scaled), answers, rows)
    }

    /// Each head begins by guessing from its counts of noes and yeses alone. What is common in one
    /// table can be very rare in the next, and would take long to unlearn.
    fn new(width: usize, biases: [f32; HIDDEN], answers: &Answers, rows: Vec<f32>) -> Learner {
        let mut weights = biases.to_vec();
        for [no, yes] in answers {
            weights.extend([0.0; HIDDEN]);
            weights.push(((yes + 0.1) / (no + 0.1)).log2() as f32);
        }
        weights.extend(rows);
        let [slopes, means, squares] = [(); 3].map(|()| vec![0.0; weights.len()]);
        let (rounded, short_slopes) = (Weights::blank(width), vec![0; FEATURES * width]);
        let mut learner =
            Learner { width, weights, slopes, short_slopes, means, squares, steps: 0, rounded };
        learner.round_layers();
        learner
    }

    #[inline(always)]
    fn round_layers(&mut self) {
        let round = |weight: f32| nearest(weight * FIRST_SCALE as f32);
        self.rounded.set_rows(&self.weights[ROWS_AT..], |weight| round(weight) as i8);
        self.rounded.biases = std::array::from_fn(|unit| round(self.weights[unit]));
    }

    /// The weights as a table stores them.
    pub fn finish(mut self) -> Weights {
        let heads = self.weights[HEADS_AT..].iter().map(|weight| weight * HEAD_SCALE as f32);
        let rounded = self.rounded.heads.as_flattened_mut().iter_mut();
        rounded.zip(heads).for_each(|(rounded, weight)| *rounded = weight.round() as i16);
        self.rounded
    }

    /// Takes one step, from a batch of entries.
    #[inline(always)]
    pub fn learn(
        &mut self,
        multiplier: impl Multiplier,
        (contents, batch): (Contents, &[Lesson]),
        rate: f32,
        chance: &mut Rng,
    ) {
        with_width!(self.width, |WIDTH| for &entry in batch {
            self.add_slopes::<WIDTH>(multiplier, (contents, entry), chance);
        });
        for (slope, short) in self.slopes[ROWS_AT..].iter_mut().zip(&mut self.short_slopes) {
            *slope = f32::from(std::mem::take(short)) / SLOPE_SCALE;
        }
        self.steps += 1;
        let (keep_mean, keep_square) = (0.9f32, 0.99f32);
        let rate =
            rate * (1.0 - keep_square.powi(self.steps)).sqrt() / (1.0 - keep_mean.powi(self.steps));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, slope), (mean, square)) in
            self.weights.iter_mut().zip(&mut self.slopes).zip(moments)
        {
            // The tiny terms keep idle weights' moments from the slow numbers next to zero.
            *mean = keep_mean * *mean + (1.0 - keep_mean) * *slope + 1e-20;
            *square = keep_square * *square + (1.0 - keep_square) * *slope * *slope + 1e-20;
            *weight -= rate * *mean / (square.sqrt() + 1e-4);
            *slope = 0.0;
        }
        for weight in &mut self.weights[ROWS_AT..] {
            *weight = weight.clamp(-MOST_WEIGHT, MOST_WEIGHT);
        }
        self.round_layers();
    }

    #[inline(always)]
    fn add_slopes<const WIDTH: usize>(
        &mut self,
        multiplier: impl Multiplier,
        (contents, entry): (Contents, Lesson),
        chance: &mut Rng,
    ) {
        let Learner { weights, slopes, short_slopes, rounded, .. } = self;
        let row = |number: usize| ROWS_AT + number * WIDTH..ROWS_AT + (number + 1) * WIDTH;
        let features = [Features::of_two_rings(entry.board), Features::of_the_rest(entry.board)];
        let first = rounded.first_layer(&rounded.add_rows(&[0; WIDTH], &features[0]), &features[1]);
        let hidden = scaled(&rounded.second_layer(multiplier, &first).hidden);

        let (mut back, mut all_errors) = ([0.0; HIDDEN], 0.0);
        contents.questions(
            entry.verdict,
            #[inline(always)]
            |question, truth| {
                let head = HEADS_AT + question.head() * (HIDDEN + 1);
                let odds = weights[head + HIDDEN] + dot(&hidden, &weights[head..][..HIDDEN]);
                let error = 1.0 / (1.0 + (-odds.clamp(-30.0, 30.0)).exp2()) - f32::from(truth);
                add(&mut back, error, &weights[head..][..HIDDEN]);
                add(&mut slopes[head..][..HIDDEN], error, &hidden);
                slopes[head + HIDDEN] += error;
                all_errors += error.abs();
            },
        );
        if all_errors <= SLIGHT * chance.f32() {
            return;
        }

        let first = scaled(&first);
        let (boost, mut further) = ((SLIGHT / all_errors).max(1.0), [0.0; WIDTH]);
        for unit in (0..HIDDEN).filter(|&unit| 0.0 < hidden[unit] && hidden[unit] < HIDDEN_CEILING)
        {
            let slope = boost * back[unit];
            slopes[unit] += slope;
            add(&mut further, slope, &weights[row(FEATURES + unit)]);
            add(&mut slopes[row(FEATURES + unit)], slope, &first);
        }
        let mut short = [0; WIDTH];
        for ((short, slope), unit) in short.iter_mut().zip(further).zip(first) {
            let slope = nearest((slope * SLOPE_SCALE).clamp(-32767.0, 32767.0));
            *short = if 0.0 < unit && unit < FIRST_CEILING { slope } else { 0 };
        }
        for features in &features {
            for feature in features.iter() {
                for (sum, &slope) in short_slopes[feature * WIDTH..][..WIDTH].iter_mut().zip(&short)
                {
                    *sum = sum.saturating_add(slope);
                }
            }
        }
    }
}

/// For a number within 16 bits. Unlike `round` and a cast, this becomes vector code.
#[inline(always)]
fn nearest(number: f32) -> i16 {
    (number + 1.5 * (1 << 23) as f32).to_bits() as i16
}

#[inline(always)]
fn scaled<const N: usize>(units: &[i16; N]) -> [f32; N] {
    let mut scaled = [0.0; N];
    for (scaled, &unit) in scaled.iter_mut().zip(units) {
        *scaled = f32::from(unit) / FIRST_SCALE as f32;
    }
    scaled
}

#[inline(always)]
fn add(sums: &mut [f32], times: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += times * term;
    }
}

#[inline(always)]
fn dot(units: &[f32; HIDDEN], weights: &[f32]) -> f32 {
    let mut fours = [0.0; 4];
    for (units, weights) in units.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0) {
        for lane in 0..4 {
            fours[lane] += units[lane] * weights[lane];
        }
    }
    (fours[0] + fours[2]) + (fours[1] + fours[3])
}
