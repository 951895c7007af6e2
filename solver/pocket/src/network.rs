//! The model: a network of two small layers, in integers, so that every machine guesses alike.

use super::{FEATURES, Features, HEADS, Question, Stones};
use wide::{i16x8, i32x4};

/// The units of the second layer. The first has a table's own width.
pub(crate) const HIDDEN: usize = 16;
const WIDTHS: [usize; 5] = [0, 32, 64, 128, 256];

/// What 1 is in the two layers' weights and units, and in the heads' weights.
pub(crate) const FIRST_SCALE: i32 = 64;
pub(crate) const HEAD_SCALE: i32 = 256;

/// The ceilings of the two layers' units, which keep every sum within its type.
pub(crate) const MOST_FIRST: i16 = 127;
pub(crate) const MOST_HIDDEN: i32 = 1023;

const MOST_SURENESS: u32 = 24;

/// Runs `body` with the width as a constant, which lets a layer stay in registers.
macro_rules! with_width {
    ($width:expr, |$name:ident| $body:expr) => {
        with_width!($width, $name, $body, 0 32 64 128 256)
    };
    ($width:expr, $name:ident, $body:expr, $($each:literal)+) => {
        match $width {
            $($each => {
                const $name: usize = $each;
                $body
            })+
            _ => unreachable!("weights have one of the widths"),
        }
    };
}
#[cfg(feature = "make")]
pub(crate) use with_width;

/// The model's guess at the answer to a question.
#[derive(Clone, Copy)]
pub struct Prediction {
    /// The answer that it expects.
    pub yes: bool,
    /// The odds in its favour are at least 2 to this power.
    pub sureness: u8,
}

/// All that a table's model has learnt.
#[derive(Clone, PartialEq)]
pub struct Weights {
    /// The units of the first layer.
    pub width: usize,
    /// A row for each feature, and then one for each hidden unit. They are stored as bytes.
    pub(crate) rows: Vec<i16>,
    pub(crate) biases: [i16; HIDDEN],
    /// A weight for each hidden unit, and then a bias.
    pub(crate) heads: [[i16; HIDDEN + 1]; HEADS],
}

impl Weights {
    pub(super) const MOST_BYTES: usize = Weights::size(WIDTHS[WIDTHS.len() - 1]);

    const fn size(width: usize) -> usize {
        (FEATURES + HIDDEN) * width + 2 * (HIDDEN + HEADS * (HIDDEN + 1))
    }

    /// The length tells the width.
    pub(super) fn parse(bytes: &[u8]) -> Option<Weights> {
        let width = WIDTHS.into_iter().find(|&width| Weights::size(width) == bytes.len())?;
        let (rows, rest) = bytes.split_at((FEATURES + HIDDEN) * width);
        let word = |at: usize| i16::from_le_bytes([rest[2 * at], rest[2 * at + 1]]);
        Some(Weights {
            width,
            rows: rows.iter().map(|&byte| i16::from(byte as i8)).collect(),
            biases: std::array::from_fn(word),
            heads: std::array::from_fn(|head| {
                std::array::from_fn(|unit| word(HIDDEN + head * (HIDDEN + 1) + unit))
            }),
        })
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        let words = self.biases.iter().chain(self.heads.as_flattened());
        let rows = self.rows.iter().map(|&weight| weight as u8);
        rows.chain(words.flat_map(|word| word.to_le_bytes())).collect()
    }

    /// Runs the layers that all questions about a board share.
    #[inline(always)]
    pub fn look_at(&self, board: Stones) -> Network<'_> {
        let sums = with_width!(self.width, |WIDTH| self.second_layer::<WIDTH>(board));
        let mut hidden = [0; HIDDEN];
        for unit in 0..HIDDEN {
            let sum = sums[unit] + i32::from(self.biases[unit]) * FIRST_SCALE + FIRST_SCALE / 2;
            hidden[unit] = (sum >> FIRST_SCALE.ilog2()).clamp(0, MOST_HIDDEN) as i16;
        }
        Network { weights: self, hidden }
    }

    #[inline(always)]
    fn second_layer<const WIDTH: usize>(&self, board: Stones) -> [i32; HIDDEN] {
        let mut sums = [0; HIDDEN];
        if WIDTH == 0 {
            return sums;
        }
        let row = |number: usize| &self.rows[number * WIDTH..][..WIDTH];
        let mut first = [0i16; WIDTH];
        for feature in Features::of(board).iter() {
            for (unit, &weight) in first.iter_mut().zip(row(feature)) {
                // It cannot overflow, and a check would keep debug builds from vectors.
                *unit = unit.wrapping_add(weight);
            }
        }
        for unit in &mut first {
            *unit = (*unit).clamp(0, MOST_FIRST);
        }
        for (number, sum) in sums.iter_mut().enumerate() {
            *sum = dot(&first, row(FEATURES + number));
        }
        sums
    }
}

/// For lengths that are multiples of 8. The compiler makes a third of this speed of a plain loop.
#[inline(always)]
fn dot(units: &[i16], weights: &[i16]) -> i32 {
    let mut sums = i32x4::ZERO;
    for (&units, &weights) in units.as_chunks().0.iter().zip(weights.as_chunks().0) {
        sums += i16x8::from(units).dot(i16x8::from(weights));
    }
    sums.reduce_add()
}

/// The model, once it has looked at a board.
pub struct Network<'a> {
    weights: &'a Weights,
    hidden: [i16; HIDDEN],
}

impl Network<'_> {
    /// Its guess at one question about that board.
    #[inline(always)]
    pub fn guess(&self, question: Question) -> Prediction {
        let head = &self.weights.heads[question.head()];
        // The logarithm, to base 2, of the odds of a yes.
        let odds = dot(&self.hidden, &head[..HIDDEN]) + i32::from(head[HIDDEN]) * FIRST_SCALE;
        let sureness = odds.unsigned_abs() / (FIRST_SCALE * HEAD_SCALE) as u32;
        Prediction { yes: odds > 0, sureness: sureness.min(MOST_SURENESS) as u8 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels_game::Points;
    use twox_hash::XxHash3_64;

    /// The features and the arithmetic are part of the format, and no tiny table has layers.
    #[test]
    fn what_a_model_makes_of_a_board_never_changes() {
        let noise = |number: usize| XxHash3_64::oneshot(&(number as u64).to_le_bytes());
        let mut seen = Vec::new();
        for width in WIDTHS {
            let bytes =
                Vec::from_iter((0..Weights::size(width)).map(|at| (noise(at) as i8 / 4) as u8));
            let weights = Weights::parse(&bytes).unwrap();
            assert_eq!(weights.bytes(), bytes);
            for bits in (0..500).map(noise) {
                let (stones, sides) =
                    (Points::masked(bits as u32 >> 8), Points::masked((bits >> 40) as u32));
                let hidden = weights.look_at(Stones::new((stones & sides, stones & !sides))).hidden;
                seen.extend(hidden.iter().flat_map(|unit| unit.to_le_bytes()));
            }
        }
        assert_eq!(XxHash3_64::oneshot(&seen), 10_783_848_458_555_767_809);
    }
}
