use super::*;
use crate::index::Symmetry;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The result of every operation on the same seeded input.
#[inline(always)]
fn results(lanes: impl Lanes, seed: u64) -> Vec<Line> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let lines: [Line; 8] = std::array::from_fn(|_| Line(random.random()));
    let mask = [0, !0, random.random::<u64>()][(seed as usize % 10).min(2)];
    let (a, b) = (lines[0], lines[1]);
    let control = random.random::<u64>() & 0x8787_8787_8787_8787;
    let mut packed = [0; 64];
    lanes.compress(a, mask, &mut packed);
    packed[mask.count_ones() as usize..].fill(0);
    let mut results = vec![
        lanes.and(a, b),
        lanes.or(a, b),
        lanes.xor(a, b),
        lanes.max_bytes(a, b),
        lanes.keep_bytes(a, mask),
        lanes.splat(lanes.at_least(a, a.bytes()[3])),
        lanes.splat(lanes.equal(a, a.bytes()[40])),
        lanes.splat(lanes.shuffle_word(mask, control)),
        lanes.shuffle_bytes(a, control),
        lanes.shuffle_words(&a, control),
        lanes.turn_bits(a, &Turn::by(Symmetry::new(seed as usize))),
        lanes.transpose_bits(a),
        lanes.transpose_bytes(a),
        lanes.expand(&a.bytes(), mask),
        Line::from_bytes(packed),
    ];
    results.extend(lanes.transpose_words(lines));
    results
}

#[test]
fn every_path_agrees_with_the_portable_one() {
    for path in Simd::available() {
        for seed in 0..500 {
            let found = dispatch!(path, |lanes| results(lanes, seed));
            assert_eq!(found, results(Portable, seed), "{} with seed {seed}", path.name());
        }
    }
}

#[test]
fn the_portable_path_moves_what_it_says() {
    let line = Line::from_bytes(std::array::from_fn(|byte| byte as u8));
    assert_eq!(Portable.transpose_bytes(line).bytes()[8 * 2 + 5], 8 * 5 + 2);
    assert_eq!(Portable.transpose_bits(Line([1 << (8 * 2 + 5); 8])), Line([1 << (8 * 5 + 2); 8]));
    assert_eq!((Portable.at_least(line, 62), Portable.equal(line, 9)), (3 << 62, 1 << 9));
    let (mask, mut packed) = (0x8000_0100_0000_0006, [0; 64]);
    Portable.compress(line, mask, &mut packed);
    assert_eq!(packed[..4], [1, 2, 40, 63]);
    assert_eq!(Portable.expand(&packed, mask), Portable.keep_bytes(line, mask));
}

#[test]
fn a_path_that_is_not_there_is_refused_by_name() {
    let refusal = Simd::choose(Some("mmx")).unwrap_err().to_string();
    assert!(refusal.contains("mmx") && refusal.contains("portable"), "{refusal}");
}
