//! Which placement to try first. A bad guess costs time, and never changes an answer.

use crate::verify::Stones;
use merels_game::{Points, Position};

const MIDDLES: u32 = 0xaa_aaaa;
const CROSSINGS: u32 = 0x00_aa00;

/// What [`features`] are worth for the side that has just placed, and for the side to move, with
/// no stones in hand, up to two, up to six, and more. They were fitted to pick a move that keeps
/// the value in random openings of the standard game.
const WEIGHTS: [[[i32; 10]; 2]; 4] = [
    [[0, 12, 9, 3, 6, 1, 3, 36, 1, 4], [-40, -24, -34, -6, -4, -16, -3, -25, -32, 3]],
    [[0, 16, 22, 7, 7, 4, 2, 20, 1, 9], [-33, -53, -40, -5, 0, -19, -3, -2, -14, 1]],
    [[0, 33, 43, 11, 8, 11, 2, 11, -4, 8], [-47, -72, -86, -7, -2, -16, -6, 1, -6, 6]],
    [[0, 23, 67, 19, 8, 9, 1, 20, 18, 18], [-58, -101, -87, -16, 0, -15, -4, -13, 5, 6]],
];

fn clockwise(set: u32, steps: u32) -> u32 {
    Stones(set.into()).shifted(steps).0 as u32
}

/// The points with a line whose other two points are one in `a` and one in `b`: for the line that
/// a point ends clockwise or is the middle of, for the one that it begins, and for its spoke.
fn lines(a: u32, b: u32, spokes: u32) -> [u32; 3] {
    let both = |x, y| clockwise(a, x) & clockwise(b, y) | clockwise(b, x) & clockwise(a, y);
    let across = |a: u32, b: u32| (a << 8 | a >> 16) & (b << 16 | b >> 8) & spokes;
    [
        both(1, 7) & MIDDLES | both(1, 2) & !MIDDLES,
        both(7, 6) & !MIDDLES,
        across(a, b) | across(b, a),
    ]
}

fn features(position: &Position, stones: Points) -> [u32; 10] {
    let stones = stones.ring_bits();
    let board = position.rules().rings();
    let (empty, spokes) = (position.empty().ring_bits(), u32::from(board.spokes) * 0x01_0101);
    let [ending, beginning, spoke] = lines(stones, stones, spokes);
    let closing = ending | beginning | spoke;
    let threats = (closing & empty).count_ones();
    let [a, b, c] = lines(stones, empty, spokes).map(|half_open| half_open & empty);

    // A slide closes a mill only from off its line.
    let (behind, ahead) = (clockwise(stones, 1), clockwise(stones, 7));
    let beside = (stones << 8 | stones >> 8) & spokes;
    let open_mills = ending & (beside | ahead & !MIDDLES)
        | beginning & (behind | beside)
        | spoke & (behind | ahead);
    let free = board.neighbours(Points::masked(empty)).ring_bits() & stones;
    [
        stones.count_ones(),
        u32::from(threats > 0),
        u32::from(threats > 1),
        (board.neighbours(Points::masked(stones)).ring_bits() & empty).count_ones(),
        free.count_ones(),
        // A point that would make two threats at once.
        u32::from(a & b | a & c | b & c != 0),
        (a | b | c).count_ones(),
        u32::from(open_mills & empty != 0),
        // A closed mill that can open again.
        u32::from(closing & free != 0),
        (stones & CROSSINGS).count_ones(),
    ]
}

/// How good a position looks for the side that has just placed a stone.
pub(super) fn promise(child: &Position) -> i32 {
    let stage = match child.subspace().mover_hand + child.subspace().other_hand {
        0 => 0,
        1..=2 => 1,
        3..=6 => 2,
        _ => 3,
    };
    let features = [features(child, child.other()), features(child, child.mover())];
    let terms = features.as_flattened().iter().zip(WEIGHTS[stage].as_flattened());
    terms.map(|(&feature, weight)| feature as i32 * weight).sum()
}
