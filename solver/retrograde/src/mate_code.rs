//! A value with its distance to mate as one byte, greater when worse for the side to move:
//!
//! ```text
//! 1      2      ..  127      128    129      ..  254     255
//! win 1  win 3      win 253  draw   loss 252     loss 2  loss 0
//! ```
//!
//! So the best move leads to the greatest code, and 0 is left to mean that there is no move. The
//! two codes beside the draw stand for all longer distances too; `cycle/long.rs` tells those apart.

pub(crate) const DRAW: u8 = 128;
pub(crate) const LONG_WIN: u8 = 1 + (LONG_PLIES / 2) as u8;
pub(crate) const LONG_LOSS: u8 = 255 - (LONG_PLIES / 2) as u8;

/// The least distance that shares its code with others. Any lower even number gives the same tables,
/// which is how to try long distances on a small game.
pub(crate) const LONG_PLIES: u16 = 252;

/// The code of a win in an odd number of plies, or of a loss in an even number.
#[inline(always)]
pub(crate) fn of_half(is_win: bool, half_plies: u8) -> u8 {
    let half = half_plies.min((LONG_PLIES / 2) as u8);
    if is_win { 1 + half } else { 255 - half }
}

/// The least distance that has this code; 0 for a draw.
#[inline(always)]
pub(crate) fn distance(code: u8) -> u8 {
    match code {
        DRAW => 0,
        ..DRAW => (code << 1).wrapping_sub(1),
        _ => !code << 1,
    }
}

/// A position's code, from the greatest that it can move to.
#[inline(always)]
pub(crate) fn before(greatest: u8) -> u8 {
    if greatest >= DRAW { greatest.wrapping_neg() } else { (!greatest).max(LONG_LOSS) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(plies: u16) -> u8 {
        of_half(plies % 2 == 1, (plies / 2).min(u8::MAX.into()) as u8)
    }

    #[test]
    fn a_parent_is_one_ply_further_from_mate() {
        assert_eq!((before(0), before(DRAW)), (of(0), DRAW));
        for plies in 0..600 {
            assert_eq!(before(of(plies)), of(plies + 1));
            assert_eq!(u16::from(distance(of(plies))), plies.min(LONG_PLIES + plies % 2));
        }
        assert_eq!((of(LONG_PLIES), of(LONG_PLIES + 1)), (LONG_LOSS, LONG_WIN));
    }
}
