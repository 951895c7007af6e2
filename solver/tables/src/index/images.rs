//! The spots that hold one board. A symmetric ring makes several of them the same.

use super::{Orbit, Spot, Symmetry};

/// A word whose bytes are all ones where the mask has a bit.
#[inline(always)]
fn spread(mask: u8) -> u64 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let bits = (u64::from(mask) * EACH_BYTE) & 0x8040_2010_0804_0201;
    ((bits + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE) * 0xff
}

/// By a stabiliser and `g`: the symmetries that give the same ring as `g` does.
static COSETS: [[u8; 8]; 256] = {
    let (mut cosets, mut entry) = ([[0; 8]; 256], 0);
    while entry < 256 * 8 * 8 {
        let (stabiliser, g, j) = (entry / 64, entry / 8 % 8, entry % 8);
        let product = Symmetry::new(g).after(Symmetry::new(j));
        cosets[stabiliser][g] |= ((stabiliser >> j & 1) as u8) << product.index();
        entry += 1;
    }
    cosets
};

impl Spot {
    /// The places of its tile that hold the same board, or an image of it.
    #[inline(always)]
    fn images(self) -> u64 {
        let coset = |g: Symmetry, ring: Orbit| COSETS[usize::from(ring.stabiliser().0)][g.index()];
        let images =
            |h, k| spread(coset(h, self.outer)) & u64::from_le_bytes([coset(k, self.inner); 8]);
        let turned =
            self.middle.stabiliser().iter().skip(1).map(|a| images(a * self.h, a * self.k));
        turned.fold(images(self.h, self.k), |all, more| all | more)
    }

    /// Visits each tile of an upper matrix that has this position, with its places `8h + k` there.
    #[inline(always)]
    pub fn each_copy(self, mut visit: impl FnMut(Spot, u64)) {
        let spot = self.upper();
        visit(spot, spot.images());
        if spot.outer.class() == spot.inner.class() {
            visit(spot.mirrored(), spot.mirrored().images());
        }
    }

    /// The same spot for all images of a board.
    pub fn canonical(self) -> Spot {
        let spot = self.upper();
        let mirrored = if spot.outer == spot.inner { spot.mirrored().images() } else { 0 };
        spot.at((spot.images() | mirrored).trailing_zeros() as usize)
    }

    /// The same board with the colours exchanged.
    #[inline]
    pub fn recoloured(self) -> Spot {
        let (first, second) = self.stones();
        Spot::of(second, first)
    }
}
