//! A value with its distance to mate as one byte, greater when better: no move, quick losses, slow
//! losses, the draw, slow wins, quick wins. The best move is then a maximum.

/// The longest distance whose parent still has a code.
pub(crate) const LONGEST: u16 = 252;

pub(crate) const DRAW: u8 = 128;

/// For an even number of plies. Past the longest it stays a loss.
pub(crate) fn loss(plies: u16) -> u8 {
    (1 + plies / 2).min(127) as u8
}

/// For an odd number of plies. Past the longest it stays a win.
pub(crate) fn win(plies: u16) -> u8 {
    255 - (plies / 2).min(126) as u8
}

/// 0 for a draw.
#[inline(always)]
pub(crate) fn distance(code: u8) -> u8 {
    match code {
        DRAW => 0,
        ..DRAW => code.wrapping_sub(1).wrapping_mul(2),
        _ => !code << 1 | 1,
    }
}
