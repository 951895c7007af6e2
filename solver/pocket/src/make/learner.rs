//! The model in floating point, and how it learns: Adam, on the bits that its guesses would cost.
//!
//! Each sum has a fixed order, so every vector path arrives at the same weights.

use super::Lesson;
use crate::network::{FIRST_SCALE, HEAD_SCALE, HIDDEN, MOST_FIRST, MOST_HIDDEN, with_width};
use crate::{Contents, FEATURES, Features, HEADS, Weights};
use fastrand::Rng;

const FIRST_CEILING: f32 = MOST_FIRST as f32 / FIRST_SCALE as f32;
const HIDDEN_CEILING: f32 = MOST_HIDDEN as f32 / FIRST_SCALE as f32;
/// What a byte can hold.
const MOST_WEIGHT: f32 = i8::MAX as f32 / FIRST_SCALE as f32;

/// An entry with less error than this is learnt from only now and then, and then the more.
const SLIGHT: f32 = 0.1;

/// Where the parts are in one list of numbers: the biases, the heads, and then the rows.
const HEADS_AT: usize = HIDDEN;
const ROWS_AT: usize = HEADS_AT + HEADS * (HIDDEN + 1);

/// For each head, its noes and its yeses.
pub type Answers = [[f64; 2]; HEADS];

/// A model while it is trained.
pub struct Learner {
    width: usize,
    weights: Vec<f32>,
    /// The slope of the cost, summed since the last step.
    slopes: Vec<f32>,
    /// Running means of the slopes, and of their squares.
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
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
        let rows = known.rows.iter().copied().map(scaled).collect();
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
        Learner { width, weights, slopes, means, squares, steps: 0 }
    }

    /// The weights as a table stores them.
    pub fn rounded(&self) -> Weights {
        let round = |at: usize, scale: i32| (self.weights[at] * scale as f32).round() as i16;
        Weights {
            width: self.width,
            rows: (ROWS_AT..self.weights.len()).map(|at| round(at, FIRST_SCALE)).collect(),
            biases: std::array::from_fn(|unit| round(unit, FIRST_SCALE)),
            heads: std::array::from_fn(|head| {
                std::array::from_fn(|unit| round(HEADS_AT + head * (HIDDEN + 1) + unit, HEAD_SCALE))
            }),
        }
    }

    /// Takes one step, from a batch of entries.
    #[inline(always)]
    pub fn learn(&mut self, contents: Contents, batch: &[Lesson], rate: f32, chance: &mut Rng) {
        with_width!(self.width, |WIDTH| for &entry in batch {
            self.add_slopes::<WIDTH>(contents, entry, chance);
        });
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
    }

    #[inline(always)]
    fn add_slopes<const WIDTH: usize>(
        &mut self,
        contents: Contents,
        entry: Lesson,
        chance: &mut Rng,
    ) {
        let Learner { weights, slopes, .. } = self;
        let row = |number: usize| ROWS_AT + number * WIDTH..ROWS_AT + (number + 1) * WIDTH;
        let features = Features::of(entry.board);
        let mut first = [0.0; WIDTH];
        for feature in features.iter() {
            add(&mut first, 1.0, &weights[row(feature)]);
        }
        for unit in &mut first {
            *unit = unit.clamp(0.0, FIRST_CEILING);
        }
        let mut hidden = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let sum = weights[unit] + dot(&first, &weights[row(FEATURES + unit)]);
            hidden[unit] = sum.clamp(0.0, HIDDEN_CEILING);
        }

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

        let (boost, mut further) = ((SLIGHT / all_errors).max(1.0), [0.0; WIDTH]);
        for unit in (0..HIDDEN).filter(|&unit| 0.0 < hidden[unit] && hidden[unit] < HIDDEN_CEILING)
        {
            let slope = boost * back[unit];
            slopes[unit] += slope;
            add(&mut further, slope, &weights[row(FEATURES + unit)]);
            add(&mut slopes[row(FEATURES + unit)], slope, &first);
        }
        for (slope, &unit) in further.iter_mut().zip(&first) {
            *slope = if 0.0 < unit && unit < FIRST_CEILING { *slope } else { 0.0 };
        }
        for feature in features.iter() {
            add(&mut slopes[row(feature)], 1.0, &further);
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f32], times: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += times * term;
    }
}

/// For lengths that are multiples of 16.
#[inline(always)]
fn dot(units: &[f32], weights: &[f32]) -> f32 {
    let mut lanes = [0.0; 16];
    for (units, weights) in units.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += units[lane] * weights[lane];
        }
    }
    // Or the compiler narrows the loop to the vectors that suit the last sums.
    let lanes = std::hint::black_box(lanes);
    let eights: [f32; 8] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 8]);
    let fours: [f32; 4] = std::array::from_fn(|lane| eights[lane] + eights[lane + 4]);
    (fours[0] + fours[2]) + (fours[1] + fours[3])
}
