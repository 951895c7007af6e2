//! Symmetries as shuffles.

use crate::index::Symmetry;

/// The permutation that gives place `k` the content of place `g⁻¹k`, in the forms that paths need.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    /// For the bits of a byte: the image of its low and of its high half.
    pub(super) halves: [[u8; 16]; 2],
    /// The same as a matrix over GF(2), last row first.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub(super) matrix: u64,
}

static TURNS: [Turn; 8] = {
    let mut turns = [Turn { halves: [[0; 16]; 2], matrix: 0 }; 8];
    let mut entry = 0;
    while entry < 8 * 8 * 16 {
        let (g, from, half) = (entry / 128, entry / 16 % 8, entry % 16);
        let to = Symmetry::new(g).after(Symmetry::new(from)).index();
        turns[g].halves[from / 4][half] |= ((half >> (from % 4) & 1) as u8) << to;
        turns[g].matrix |= 1 << (8 * (7 - to) + from);
        entry += 1;
    }
    turns
};

static CONTROLS: [[u64; 8]; 8] = {
    let mut controls = [[0; 8]; 8];
    let mut entry = 0;
    while entry < 8 * 8 * 8 {
        let (g, j, h) = (entry / 64, entry / 8 % 8, entry % 8);
        let from = Symmetry::new(g).inverse().after(Symmetry::new(h)).after(Symmetry::new(j));
        controls[g][j] |= (from.index() as u64) << (8 * h);
        entry += 1;
    }
    controls
};

impl Turn {
    #[inline(always)]
    pub(crate) fn by(g: Symmetry) -> Turn {
        TURNS[g.index()]
    }
}

/// The shuffle control that gives place `h` the content of place `g⁻¹hj`.
#[inline(always)]
pub(crate) fn control(g: Symmetry, j: Symmetry) -> u64 {
    CONTROLS[g.index()][j.index()]
}
