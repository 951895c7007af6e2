//! The model and its corrections, on answers that are made up.

use super::entries::Entry;
use super::equations::ribbon;
use super::learner::Learner;
use crate::format::pocket::{Board, Contents, Corrections, Guess, Verdict, Weights};
use crate::retrograde::sample::board;
use crate::retrograde::simd::{Simd, dispatch};
use crate::{Rules, Subspace};
use fastrand::Rng;

const CONTENTS: Contents = Contents { has_wins: false, bands: None };

/// The mover is said to lose if it has no mill.
fn entries(count: usize, chance: &mut Rng) -> Vec<Entry> {
    let entry = |_| {
        let stones = board(Subspace::new(9, 8, 0, 0), chance);
        let is_lost = Rules::default().board().in_mills(stones.0).is_empty();
        let verdict = if is_lost { Verdict::Lost(0) } else { Verdict::Neither };
        Entry { board: Board::new(stones), verdict }
    };
    (0..count).map(entry).collect()
}

/// Whether each guess is right, and how sure it is.
fn guesses(simd: Simd, weights: &Weights, entries: &[Entry]) -> Vec<(bool, u8)> {
    let mut guesses = Vec::new();
    for entry in entries {
        let network = dispatch!(simd, |_lanes| weights.look_at(entry.board));
        CONTENTS.questions(entry.verdict, |question, truth| {
            let Guess { yes, sureness } = network.guess(question);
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

/// A hash whose bits had a fixed sum would let a short filter pass every key.
#[test]
fn a_filter_passes_other_keys_by_even_chance() {
    let sure = Guess { yes: false, sureness: 1 };
    for count in 100..135 {
        let tests = (0..count).flat_map(|key| Corrections::tests(key, sure));
        let filter = ribbon(&Vec::from_iter(tests.map(|test| (test, true))));
        let corrections = Corrections { filter, flips: Vec::new() };
        let passed = (1000..2000).filter(|&key| corrections.doubts(key, sure)).count();
        assert!((400..600).contains(&passed), "{count}");
    }
}

#[test]
fn a_ribbon_gives_each_key_its_bit_in_little_more_than_a_bit() {
    let mut chance = Rng::with_seed(3);
    for count in [0, 1, 127, 128, 129, 1000, 30_000] {
        let bits = Vec::from_iter((0..count).map(|key| (key as u64, chance.bool())));
        let corrections = Corrections { filter: Vec::new(), flips: ribbon(&bits) };
        let unsure = Guess { yes: false, sureness: 0 };
        assert!(bits.iter().all(|&(key, bit)| corrections.answer(key, unsure) == bit));
        assert!(corrections.flips.len() <= 20 + count * 105 / 800, "{count}");
    }
}
