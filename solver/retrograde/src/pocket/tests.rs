//! The model on each vector path, with answers that are made up.

use super::kernels::{correct, learn};
use crate::simd::Simd;
use crate::spot_check::board;
use fastrand::Rng;
use merels_game::{Points, Rules, Subspace};
use merels_pocket::make::{Corrector, Learner, Lesson};
use merels_pocket::{Contents, Prediction, Stones, Verdict, Weights};

const CONTENTS: Contents = Contents { has_wins: false, bands: None };

/// The mover is said to lose if it has no mill.
fn entries(count: usize, chance: &mut Rng) -> Vec<Lesson> {
    let entry = |_| {
        let stones = board(Rules::default().board(), Subspace::new(9, 8, 0, 0), chance);
        let is_lost = Rules::default().rings().in_mills(stones.0).is_empty();
        let verdict = if is_lost { Verdict::Lost(0) } else { Verdict::Neither };
        Lesson { board: Stones::new(stones), verdict }
    };
    (0..count).map(entry).collect()
}

/// Whether each guess is right, and how sure it is.
fn guesses(weights: &Weights, entries: &[Lesson]) -> Vec<(bool, u8)> {
    let mut guesses = Vec::new();
    for entry in entries {
        let network = weights.look_at(entry.board);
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
            learn(simd, &mut learner, (CONTENTS, batch), 0.01, &mut chance);
        }
        let weights = learner.finish();
        (guesses(&weights, &unseen), weights)
    };
    let outcomes = Vec::from_iter(Simd::available().into_iter().map(outcome));
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
    assert!(outcomes[0].0.iter().filter(|guess| guess.0).count() > 990);
}

/// Corrections are made by sums that boards share and by tests in rounds, and read with neither.
#[test]
fn corrections_made_on_any_path_give_a_probe_the_truth() {
    let mut chance = Rng::with_seed(3);
    let mut lessons = entries(1500, &mut chance);
    for lesson in lessons.clone() {
        let (mover, other) = lesson.board.stones();
        let inner = Points::masked(0xff_0000);
        if mover & inner != other & inner {
            let exchanged = ((mover - inner) | (other & inner), (other - inner) | (mover & inner));
            lessons.push(Lesson { board: Stones::new(exchanged), ..lesson });
        }
    }
    let two_rings = |stones: Points| stones.ring_bits() as u16;
    lessons.sort_by_key(|lesson| <[_; 2]>::from(lesson.board.stones()).map(two_rings));
    for (width, simd) in [32, 64, 128, 256]
        .into_iter()
        .flat_map(|width| Simd::available().into_iter().map(move |simd| (width, simd)))
    {
        let (mut learner, all) =
            (Learner::at_random(width, &[[1.0; 2]; _], &mut chance), (CONTENTS, &lessons[..]));
        for batch in lessons.chunks(100) {
            learn(simd, &mut learner, (CONTENTS, batch), 0.02, &mut chance);
        }
        let weights = learner.finish();
        let Ok(corrections) = correct(simd, &mut Corrector::default(), all, &weights) else {
            panic!("a width of {width} on {}", simd.name())
        };
        for lesson in &lessons {
            let network = weights.look_at(lesson.board);
            CONTENTS.questions(lesson.verdict, |question, truth| {
                assert_eq!(
                    corrections.answer(question.key(lesson.board), network.guess(question)),
                    truth
                );
            });
        }
    }
}
