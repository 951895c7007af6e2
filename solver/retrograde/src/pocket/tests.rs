//! The model on each vector path, with answers that are made up.

use crate::simd::{Simd, dispatch};
use crate::spot_check::board;
use fastrand::Rng;
use merels_game::{Rules, Subspace};
use merels_pocket::make::{Learner, Lesson};
use merels_pocket::{Contents, Prediction, Stones, Verdict, Weights};

const CONTENTS: Contents = Contents { has_wins: false, bands: None };

/// The mover is said to lose if it has no mill.
fn entries(count: usize, chance: &mut Rng) -> Vec<Lesson> {
    let entry = |_| {
        let stones = board(Subspace::new(9, 8, 0, 0), chance);
        let is_lost = Rules::default().board().in_mills(stones.0).is_empty();
        let verdict = if is_lost { Verdict::Lost(0) } else { Verdict::Neither };
        Lesson { board: Stones::new(stones), verdict }
    };
    (0..count).map(entry).collect()
}

/// Whether each guess is right, and how sure it is.
fn guesses(simd: Simd, weights: &Weights, entries: &[Lesson]) -> Vec<(bool, u8)> {
    let mut guesses = Vec::new();
    for entry in entries {
        let network = dispatch!(simd, |_lanes| weights.look_at(entry.board));
        CONTENTS.questions(entry.verdict, |question, truth| {
            let Prediction { yes, sureness } = network.guess(question);
            guesses.push((yes == truth, sureness));
        });
    }
    guesses
}

#[test]
fn every_vector_path_learns_and_guesses_alike() {
    let mut chance = Rng::with_seed(1);
    let (lessons, unseen) = (entries(40_000, &mut chance), entries(1000, &mut chance));
    let outcome = |simd: Simd| {
        let mut chance = Rng::with_seed(2);
        let mut learner = Learner::at_random(32, &[[1.0; 2]; _], &mut chance);
        for batch in lessons.chunks(200) {
            dispatch!(simd, |_lanes| learner.learn(CONTENTS, batch, 0.01, &mut chance));
        }
        (learner.rounded(), guesses(simd, &learner.rounded(), &unseen))
    };
    let outcomes = Vec::from_iter(Simd::available().into_iter().map(outcome));
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
    assert!(outcomes[0].1.iter().filter(|guess| guess.0).count() > 990);
}
