//! A value with the rank of its draw as one byte, greater when worse for the side to move:
//!
//! ```text
//! 1    ..  127     128     129      ..  255
//! win      rank 1  rank 0  rank -1      loss
//! ```
//!
//! As with mate codes, the best move leads to the greatest, and 0 means that there is no move.

pub(crate) const WIN: u8 = 1;
pub(crate) const LOSS: u8 = 255;

/// A position's code, from the greatest that it can move to.
#[inline(always)]
pub(crate) fn before(greatest: u8) -> u8 {
    greatest.max(WIN).wrapping_neg()
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels_game::DrawRank;
    use merels_tables::format::{HIGHEST_RANK, rank_byte, rank_of_byte};

    #[test]
    fn a_parent_has_the_opposite_worth() {
        assert_eq!([0, WIN, LOSS].map(before), [LOSS, LOSS, WIN]);
        for rank in (-HIGHEST_RANK.0..=HIGHEST_RANK.0).map(DrawRank) {
            assert_eq!(rank_of_byte(before(rank_byte(rank))), -rank);
        }
    }
}
