//! Trying a path before a solve trusts it. Emulators and hypervisors do claim instructions that
//! they get wrong.

use super::lanes::{Lanes, Portable};
use super::shuffle::Shuffle;
use super::vector::Vector;
use merels_tables::index::Symmetry;

/// Enough for every shuffle, several times. It takes under a millisecond.
const ROUNDS: usize = 256;

#[inline(always)]
pub(super) fn agrees_with_portable(lanes: impl Lanes) -> bool {
    let mut agrees = true;
    for round in 0..ROUNDS {
        agrees &= results(lanes, round) == portable_results(round);
    }
    agrees
}

/// Not inlined, so that it is compiled without the instructions that are on trial.
#[inline(never)]
fn portable_results(round: usize) -> Vec<Vector> {
    results(Portable, round)
}

/// The result of every operation on the same seeded input.
#[inline(always)]
fn results(lanes: impl Lanes, round: usize) -> Vec<Vector> {
    let mut random = fastrand::Rng::with_seed(round as u64);
    let mut vectors = [(); 8].map(|()| Vector([(); 8].map(|()| random.u64(..))));
    let mask = [0, !0, random.u64(..)][(round % 10).min(2)];
    let control = random.u64(..) & 0x8787_8787_8787_8787;
    let ([a, b, ..], g, j) = (vectors, Symmetry::new(round), Symmetry::new(round / 8));
    let mut packed = [0; 64];
    lanes.compress(a, mask, &mut packed);
    packed[mask.count_ones() as usize..].fill(0);
    let mut columns = [Vector::ZERO; 8];
    lanes.mirror_square(vectors.each_ref(), columns.each_mut());
    lanes.transpose_across(&mut vectors);
    let mut results = vec![
        lanes.select(vectors[0], a, b),
        lanes.xor(a, b),
        lanes.flag_at_least(a, a.bytes()[3]),
        lanes.flag_bit(a, round),
        lanes.flag_bytes(mask),
        lanes.for_table(&a),
        lanes.for_plane(&a),
        lanes.mirror(&a),
        lanes.look_up(random.u128(..).to_le_bytes(), lanes.and(a, lanes.splat(0x8f))),
        Vector([
            lanes.equal(a, a.bytes()[40]),
            lanes.shuffle_word(mask, control),
            0,
            0,
            0,
            0,
            0,
            0,
        ]),
        lanes.max_bytes(a, b),
        lanes.shuffle_bytes(a, control),
        lanes.shuffle_words(lanes.load(&a, Shuffle::of(j)), Shuffle::of(j)),
        lanes.turn_bytes(a, g),
        lanes.transpose_bits(a),
        lanes.transpose_bytes(&a),
        lanes.expand(&a.bytes(), mask),
        Vector::from_bytes(packed),
        lanes.add_products(vectors[0], a, b),
        bytemuck::cast([lanes.totals([a, b, vectors[0], vectors[1]]); 4]),
    ];
    results.extend(vectors.into_iter().chain(columns));
    results
}
