//! What a position looks to be worth, with no search.

use merels::{Points, Position, Side};

/// b4, d2, d6 and f4, which have four neighbours.
const CROSSINGS: u32 = 0x00_aa00;

const FEATURES: usize = 11;

/// What [`features`] are worth for the side to move and for the other, with no stones in hand, up
/// to four, up to ten, and more. They are 40 times the log odds of an ordinal regression on the
/// values of 400,000 positions from `merels sample --from-games --seed 2`.
const WEIGHTS: [[[i32; FEATURES]; 2]; 4] = [
    [
        [77, 10, 12, -32, 11, -4, 106, 60, 58, 1, 346],
        [-72, -8, -12, 34, -7, 0, -71, -61, -41, -8, -309],
    ],
    [
        [67, 9, 12, -17, 91, 48, 19, 15, 37, 7, 0],
        [-67, -17, -9, 34, -35, -67, -26, -41, -37, -4, 0],
    ],
    [
        [83, 18, 11, -32, 116, 107, 16, 5, 45, 6, 0],
        [-83, -22, -3, 39, -30, -95, -28, -9, -46, -4, 0],
    ],
    [
        [117, 26, -20, 8, 191, 11, 31, 0, 79, 14, 0],
        [-117, -26, 30, -19, 5, -163, -33, 0, -117, -15, 0],
    ],
];

/// The regression's constant at each stage.
const BIAS: [i32; 4] = [-33, 68, 32, 7];

fn features(position: &Position, side: Side) -> [u8; FEATURES] {
    let (rules, stones, empty) = (position.rules(), position.stones(side), position.empty());
    let (all, room) = (stones.len() + position.hand(side), rules.neighbours(stones) & empty);
    let (free, threats) = (rules.neighbours(empty) & stones, rules.closing_points(stones) & empty);
    // A slide closes a mill only from off its line.
    let is_open = |&point: &_| {
        let mut beside = (rules.neighbours(point) & stones).iter();
        beside.any(|from| rules.closing_points(stones - Points::from(from)).contains(point))
    };
    let open_mills = (threats & room).iter().filter(is_open).count();
    let flies = merels::Subspace::new(all, 0, 0, 0).flies(&rules);
    let slides = |count: u8| if flies { 0 } else { count };
    [
        all,
        slides(room.len()),
        slides(free.len()),
        slides(3_u8.saturating_sub(room.len())),
        u8::from(!threats.is_empty()),
        u8::from(threats.len() > 1),
        u8::from(open_mills > 0),
        u8::from(open_mills > 1),
        // A closed mill that can open again.
        u8::from(!(rules.in_mills(stones) & free).is_empty()),
        (stones.bits() & CROSSINGS).count_ones() as u8,
        u8::from(flies),
    ]
}

/// For the side to move.
pub fn guess(position: &Position) -> i32 {
    let stage = match position.hand(Side::White) + position.hand(Side::Black) {
        0 => 0,
        1..=4 => 1,
        5..=10 => 2,
        _ => 3,
    };
    let features = [position.turn(), !position.turn()].map(|side| features(position, side));
    let terms = features.as_flattened().iter().zip(WEIGHTS[stage].as_flattened());
    BIAS[stage] + terms.map(|(&feature, weight)| i32::from(feature) * weight).sum::<i32>()
}
