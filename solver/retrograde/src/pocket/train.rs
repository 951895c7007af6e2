//! Training a table's model: how large, on which entries, and for how long.

use super::entries::Entries;
use super::kernels::learn;
use super::{Context, SolveError};
use fastrand::Rng;
use merels_pocket::make::{Answers, Learner, Lesson};
use merels_pocket::{HEADS, Question, Weights};
use merels_tables::index::Symmetries;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// A model pays for its weights and its time only where there is much to save. So its width goes
/// by the bytes that a table would take with each head's answers merely counted.
const WIDTHS: [(f64, usize); 5] = [(0.0, 0), (64e3, 32), (1.5e6, 64), (4e6, 128), (10e6, 256)];

/// The positions from which those bytes are estimated.
const PILOT: usize = 200_000;

/// Entries to learn from, for each of those bytes; and their least and greatest number.
const LESSONS_A_BYTE: f64 = 3.0;
const LESSONS: (usize, usize) = (2_000_000, 48_000_000);

const BATCH: usize = 2048;

/// The rate of learning at the start: from nothing, from another table's model, and with no layers.
const RATES: [f32; 3] = [0.006, 0.004, 0.01];

/// The latest model of each width. Tables are alike enough that the next learns fastest from there.
#[derive(Default)]
pub(super) struct Trainer(BTreeMap<usize, Weights>);

impl Trainer {
    pub(super) fn remember(&mut self, weights: Weights) {
        self.0.insert(weights.width, weights);
    }

    pub(super) fn train(
        &mut self,
        context: &Context,
        entries: &Entries,
    ) -> Result<Weights, SolveError> {
        let positions = entries.subspace.boards().div_ceil(16) as usize;
        let stride = (positions / PILOT).max(1);
        let pilot = sample(context, entries, stride)?;
        let bytes = entropy(&count(entries, &pilot)) * stride as f64;
        let width = WIDTHS.iter().rfind(|&&(least, _)| bytes >= least).map_or(0, |found| found.1);
        let wanted = ((bytes * LESSONS_A_BYTE) as usize).clamp(LESSONS.0, LESSONS.1);
        let mut chance = Rng::with_seed(entries.subspace.slot() as u64);
        let (mut lessons, steps) = match width {
            0 => (pilot, 2 * PILOT / BATCH),
            _ => {
                (sample(context, entries, (pilot.len() * stride).div_ceil(wanted))?, wanted / BATCH)
            }
        };
        chance.shuffle(&mut lessons);

        let answers = count(entries, &lessons);
        let (mut learner, rate) = match self.0.get(&width) {
            _ if width == 0 => (Learner::at_random(width, &answers, &mut chance), RATES[2]),
            Some(known) => (Learner::starting_from(known, &answers), RATES[1]),
            None => (Learner::at_random(width, &answers, &mut chance), RATES[0]),
        };
        for (step, batch) in lessons.chunks(BATCH).cycle().take(steps).enumerate() {
            context.heed_stop()?;
            let rate = rate * (1.0 - step as f32 / steps as f32);
            learn(context.simd, &mut learner, (entries.contents, batch), rate, &mut chance);
        }
        let weights = learner.finish();
        self.remember(weights.clone());
        Ok(weights)
    }
}

/// The entries among about one position in `stride`, whatever the threads.
fn sample(context: &Context, entries: &Entries, stride: usize) -> Result<Vec<Lesson>, SolveError> {
    let shape = entries.shape();
    let sample_block = |block| {
        context.heed_stop()?;
        let mut chance = Rng::with_seed(block as u64);
        let mut gap = chance.u64(..stride as u64);
        let mut pick = |unit: Symmetries| {
            if let Some(left) = gap.checked_sub(unit.len().into()) {
                gap = left;
                return Symmetries::default();
            }
            let is_due = |_: &_| {
                let was = gap;
                gap = gap.checked_sub(1).unwrap_or_else(|| chance.u64(..2 * stride as u64 - 1));
                was == 0
            };
            unit.iter().filter(is_due).collect()
        };
        let mut picked = Vec::new();
        entries.list(context.simd, shape.covered_by(block), &mut pick, &mut picked)?;
        picked.shrink_to_fit();
        Ok(picked)
    };
    let blocks = (0..shape.pocket_blocks()).into_par_iter().map(sample_block);
    Ok(blocks.collect::<Result<Vec<_>, SolveError>>()?.concat())
}

fn count(entries: &Entries, sample: &[Lesson]) -> Answers {
    let mut answers = [[0.0; 2]; HEADS];
    for entry in sample {
        let count = |question: Question, truth| answers[question.head()][usize::from(truth)] += 1.0;
        entries.contents.questions(entry.verdict, count);
    }
    answers
}

/// In bytes.
fn entropy(answers: &[[f64; 2]]) -> f64 {
    let bits = |count: f64| count * count.max(1.0).log2();
    answers.iter().map(|&[no, yes]| bits(no + yes) - bits(no) - bits(yes)).sum::<f64>() / 8.0
}
