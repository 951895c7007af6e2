//! The model: a network of two small layers, in integers, so that every machine guesses alike.

use super::multiplier::{Multiplier, Usual};
use super::{FEATURES, Features, HEADS, Question, Stones};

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

/// What makes a weight's byte unsigned.
const OFFSET: u16 = 128;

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
    /// A row for each feature, of half the width: the low bytes are the weights of the first half of
    /// the units, and the high bytes those of the second, each with [`OFFSET`] added. So twice as
    /// many rows fit the processor's cache.
    pairs: Vec<u16>,
    /// A row for each hidden unit.
    second: Vec<i16>,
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
        let mut weights = Weights::blank(width);
        weights.set_rows(rows, |byte| byte as i8);
        weights.biases = std::array::from_fn(word);
        weights.heads = std::array::from_fn(|head| {
            std::array::from_fn(|unit| word(HIDDEN + head * (HIDDEN + 1) + unit))
        });
        Some(weights)
    }

    pub(crate) fn blank(width: usize) -> Weights {
        let (pairs, second) = (vec![0; FEATURES * width / 2], vec![0; HIDDEN * width]);
        Weights { width, pairs, second, biases: [0; _], heads: [[0; _]; _] }
    }

    /// From a row for each feature, and then one for each hidden unit.
    #[inline(always)]
    pub(crate) fn set_rows<T: Copy>(&mut self, rows: &[T], weight: impl Fn(T) -> i8) {
        let ((first, second), half) = (rows.split_at(FEATURES * self.width), self.width / 2);
        let unsigned = |from: T| (weight(from) as u16).wrapping_add(OFFSET);
        for feature in 0..FEATURES {
            let (low, high) = first[feature * self.width..][..self.width].split_at(half);
            for ((pair, &low), &high) in self.pairs[feature * half..].iter_mut().zip(low).zip(high)
            {
                *pair = unsigned(low) | unsigned(high) << 8;
            }
        }
        for (own, &from) in self.second.iter_mut().zip(second) {
            *own = weight(from).into();
        }
    }

    /// As [`Weights::set_rows`] takes them.
    pub(crate) fn rows(&self) -> impl Iterator<Item = i8> {
        let halves =
            self.pairs.chunks((self.width / 2).max(1)).flat_map(|row| [(row, 0), (row, 8)]);
        let first = halves.flat_map(|(row, shift)| row.iter().map(move |pair| pair >> shift));
        let first = first.map(|byte| byte.wrapping_sub(OFFSET) as i8);
        first.chain(self.second.iter().map(|&weight| weight as i8))
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        let words = self.biases.iter().chain(self.heads.as_flattened());
        let rows = self.rows().map(|weight| weight as u8);
        rows.chain(words.flat_map(|word| word.to_le_bytes())).collect()
    }

    /// Runs the layers that all questions about a board share.
    pub fn look_at(&self, board: Stones) -> Network<'_> {
        with_width!(self.width, |WIDTH| {
            let shared = self.add_rows(&[0; WIDTH], &Features::of_two_rings(board));
            self.second_layer(Usual, &self.first_layer(&shared, &Features::of_the_rest(board)))
        })
    }

    /// Some sums with the rows of more features added.
    ///
    /// Pairs are summed whole, and their high bytes again apart, from which the low ones follow.
    /// Nothing else overflows, and a check would keep debug builds from vectors.
    #[inline(always)]
    pub(crate) fn add_rows<const WIDTH: usize>(
        &self,
        sums: &[i16; WIDTH],
        features: &Features,
    ) -> [i16; WIDTH] {
        /// The pairs whose sums fit the registers.
        const MOST_AT_ONCE: usize = 64;
        let (half, offsets) = (WIDTH / 2, OFFSET * features.iter().len() as u16);
        let (mut added, at_once) = ([0; WIDTH], half.min(MOST_AT_ONCE));
        for first in (0..half).step_by(MOST_AT_ONCE) {
            let (mut whole, mut high) = ([0u16; MOST_AT_ONCE], [0u16; MOST_AT_ONCE]);
            let rows = &self.pairs[..FEATURES * half];
            for feature in features.iter() {
                let pairs = &rows[feature * half..(feature + 1) * half][first..first + at_once];
                for at in 0..at_once {
                    whole[at] = whole[at].wrapping_add(pairs[at]);
                    high[at] = high[at].wrapping_add(pairs[at] >> 8);
                }
            }
            for at in 0..at_once {
                let low = whole[at].wrapping_sub(high[at] << 8);
                for (unit, sum) in [(first + at, low), (half + first + at, high[at])] {
                    added[unit] = sums[unit].wrapping_add(sum.wrapping_sub(offsets) as i16);
                }
            }
        }
        added
    }

    /// Its units, from the sums of the other features and these last ones.
    #[inline(always)]
    pub(crate) fn first_layer<const WIDTH: usize>(
        &self,
        sums: &[i16; WIDTH],
        features: &Features,
    ) -> [i16; WIDTH] {
        let mut units = self.add_rows(sums, features);
        for unit in &mut units {
            *unit = (*unit).clamp(0, MOST_FIRST);
        }
        units
    }

    #[inline(always)]
    pub(crate) fn second_layer<const WIDTH: usize>(
        &self,
        multiplier: impl Multiplier,
        first: &[i16; WIDTH],
    ) -> Network<'_> {
        let (mut hidden, rows) = ([0; HIDDEN], &self.second[..HIDDEN * WIDTH]);
        for (group, hidden) in hidden.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let rows = &rows[4 * group * WIDTH..][..4 * WIDTH];
            let sums = multiplier.four_dots(first.as_chunks().0, rows.as_chunks().0);
            for unit in 0..4 {
                let bias = i32::from(self.biases[4 * group + unit]) * FIRST_SCALE + FIRST_SCALE / 2;
                let sum = sums[unit].wrapping_add(bias);
                hidden[unit] = (sum >> FIRST_SCALE.ilog2()).clamp(0, MOST_HIDDEN) as i16;
            }
        }
        Network { weights: self, hidden }
    }
}

/// The model, once it has looked at a board.
pub struct Network<'a> {
    weights: &'a Weights,
    pub(crate) hidden: [i16; HIDDEN],
}

impl Network<'_> {
    /// Its guess at one question about that board.
    #[inline(always)]
    pub fn guess(&self, question: Question) -> Prediction {
        let head = &self.weights.heads[question.head()];
        // The logarithm, to base 2, of the odds of a yes.
        let odds =
            Usual::dot(&self.hidden, &head[..HIDDEN]) + i32::from(head[HIDDEN]) * FIRST_SCALE;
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
                let hidden = weights.look_at(Stones::new((stones & sides, stones - sides))).hidden;
                seen.extend(hidden.iter().flat_map(|unit| unit.to_le_bytes()));
            }
        }
        assert_eq!(XxHash3_64::oneshot(&seen), 10_783_848_458_555_767_809);
    }
}
