//! Making a pocket table, from the true answers about its positions.
//!
//! The functions that do the work are always inlined, so that they get the vector instructions
//! that their caller has enabled.

mod equations;
mod learner;

pub use learner::{Answers, Learner};

use crate::{Contents, Corrections, Prediction, Stones, Verdict, Weights};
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

/// Room to work out corrections in, which is used again from block to block.
#[derive(Default)]
pub struct Corrector(Vec<Asked>);

impl Corrector {
    /// The corrections that make a model right about these boards. It tries them on every one, and
    /// fails with a board that they get wrong.
    #[inline(always)]
    pub fn correct(
        &mut self,
        contents: Contents,
        lessons: &[Lesson],
        weights: &Weights,
    ) -> Result<Corrections, Stones> {
        let asked = &mut self.0;
        asked.clear();
        for &Lesson { board, verdict } in lessons {
            let network = weights.look_at(board);
            contents.questions(
                verdict,
                #[inline(always)]
                |question, truth| {
                    let (key, guess) = (question.key(board), network.guess(question));
                    asked.push(Asked { key, board, guess, truth });
                },
            );
        }
        let misses = asked.iter().filter(|one| one.guess.yes != one.truth);
        let tests = misses.flat_map(|miss| Corrections::tests(miss.key, miss.guess));
        let filter = ribbon(&Vec::from_iter(tests.map(|test| (test, true))));
        let filtered = Corrections { filter, flips: Vec::new() };
        let mut doubted = Vec::new();
        for one in asked.iter() {
            if filtered.doubts(one.key, one.guess) {
                doubted.push((one.key, one.guess.yes != one.truth));
            }
        }
        let corrections = Corrections { flips: ribbon(&doubted), ..filtered };
        for one in asked.iter() {
            if corrections.answer(one.key, one.guess) != one.truth {
                return Err(one.board);
            }
        }
        Ok(corrections)
    }
}
