//! Making a pocket table, from the true answers about its positions.
//!
//! The functions that do the work are always inlined, so that they get the vector instructions
//! that their caller has enabled.

mod equations;
mod learner;

pub use learner::{Answers, Learner};

use crate::network::with_width;
use crate::{Contents, Corrections, Features, Multiplier, Prediction, Stones, Verdict, Weights};
use equations::ribbon;

/// A board, and what a table must say of it.
#[derive(Clone, Copy)]
pub struct Lesson {
    /// The board.
    pub board: Stones,
    /// The truth.
    pub verdict: Verdict,
}

/// A question about a position, as the model and as the full tables answer it.
struct Asked {
    key: u64,
    board: Stones,
    guess: Prediction,
    truth: bool,
}

impl Asked {
    fn is_miss(&self) -> bool {
        self.guess.yes != self.truth
    }
}

/// Room to work out corrections in, which is used again from block to block.
#[derive(Default)]
pub struct Corrector {
    asked: Vec<Asked>,
    /// The places of those that have passed every test so far.
    passing: Vec<u32>,
    /// Those of them that have no test left.
    doubted: Vec<u32>,
}

impl Corrector {
    /// The corrections that make a model right about these boards. It tries their filter on every
    /// one and their flips on all that pass it, and fails with a board that they get wrong.
    #[inline(always)]
    pub fn correct(
        &mut self,
        multiplier: impl Multiplier,
        (contents, lessons): (Contents, &[Lesson]),
        weights: &Weights,
    ) -> Result<Corrections, Stones> {
        with_width!(weights.width, |WIDTH| self.ask::<WIDTH>(
            multiplier,
            (contents, lessons),
            weights
        ));
        let misses = Vec::from_iter(self.asked.iter().filter(|one| one.is_miss()));
        let tests = misses.iter().flat_map(|miss| Corrections::tests(miss.key, miss.guess));
        let filter = ribbon(&Vec::from_iter(tests.map(|test| (test, true))));
        sift(&self.asked, &filter, &mut self.passing, &mut self.doubted);
        let doubted = self.doubted.iter().map(|&place| &self.asked[place as usize]);
        let flips = ribbon(&Vec::from_iter(doubted.clone().map(|one| (one.key, one.is_miss()))));
        let corrections = Corrections { filter, flips };
        // Any other is a right guess that the filter lets stand.
        for one in doubted.chain(misses) {
            if corrections.answer(one.key, one.guess) != one.truth {
                return Err(one.board);
            }
        }
        Ok(corrections)
    }

    #[inline(always)]
    fn ask<const WIDTH: usize>(
        &mut self,
        multiplier: impl Multiplier,
        (contents, lessons): (Contents, &[Lesson]),
        weights: &Weights,
    ) {
        self.asked.clear();
        for run in lessons.chunk_by(|one, next| one.board.shares_two_rings(next.board)) {
            let shared = weights.add_rows(&[0; WIDTH], &Features::of_two_rings(run[0].board));
            for &Lesson { board, verdict } in run {
                let first = weights.first_layer(&shared, &Features::of_the_rest(board));
                let network = weights.second_layer(multiplier, &first);
                contents.questions(
                    verdict,
                    #[inline(always)]
                    |question, truth| {
                        let (key, guess) = (question.key(board), network.guess(question));
                        self.asked.push(Asked { key, board, guess, truth });
                    },
                );
            }
        }
    }
}

/// Lists the questions that a filter doubts, as [`Corrections::doubts`] would. Each test is passed by
/// even chance, which no branch could foresee, so all take their first test, then their second.
#[inline(always)]
fn sift(asked: &[Asked], filter: &[u8], passing: &mut Vec<u32>, doubted: &mut Vec<u32>) {
    passing.clear();
    passing.extend(0..asked.len() as u32);
    doubted.resize(asked.len() + 1, 0);
    let (mut test, mut done) = (0, 0);
    while !passing.is_empty() {
        let mut left = 0;
        test += 1;
        for at in 0..passing.len() {
            let place = passing[at];
            let Asked { key, guess, .. } = asked[place as usize];
            let passes = crate::ribbon::bit(filter, Corrections::test(key, test));
            (passing[left], doubted[done]) = (place, place);
            left += usize::from((guess.sureness >= test) & passes);
            done += usize::from(guess.sureness < test);
        }
        passing.truncate(left);
    }
    doubted.truncate(done);
}
