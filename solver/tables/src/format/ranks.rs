//! The ranks of endings, and the byte of a rank. `docs/draws.md` has the definitions.

use super::{Manifest, TableKind};
use merels_game::{DrawRank, Rules, Subspace};
use std::cmp::Ordering;

/// The endings of the standard game that favour their mover, from rank 1 up, as in Gévay and
/// Danner's Malom. That is the order of the formula, except that they moved 9-8 down.
#[rustfmt::skip]
const STANDARD: [(u8, u8); 21] = [
    (5, 4), (3, 4), (9, 8), (5, 3), (6, 4), (6, 5), (6, 3),
    (8, 7), (7, 6), (7, 3), (7, 5), (8, 6), (9, 7), (7, 4),
    (8, 5), (8, 3), (9, 6), (8, 4), (9, 5), (9, 4), (9, 3),
];

/// Twelve stones make this many pairs of unequal endings.
pub const HIGHEST_RANK: DrawRank = DrawRank(45);

/// Greater when worse for the side to move, like the solver's other bytes.
#[inline]
pub fn rank_byte(rank: DrawRank) -> u8 {
    128u8.wrapping_sub(rank.0 as u8)
}

/// The rank that has this [`rank_byte`].
#[inline]
pub fn rank_of_byte(byte: u8) -> DrawRank {
    DrawRank(128u8.wrapping_sub(byte) as i8)
}

impl TableKind {
    /// What a byte of a table of draws stands for.
    pub fn number(self, byte: u8) -> i16 {
        if self == TableKind::Rank { rank_of_byte(byte).0.into() } else { byte.into() }
    }
}

/// The subspaces whose counts of wins, draws and losses decide the ranks of endings.
pub fn rank_deciders(rules: &Rules) -> impl Iterator<Item = Subspace> + use<> {
    let all = if *rules == Rules::default() { &[] } else { rules.subspaces() };
    all.iter().copied().filter(|subspace| subspace.is_movement())
}

impl Manifest {
    /// The rank that endless play in a subspace pays its mover; 0 where it cannot go on for ever.
    /// `None` until all that decide it are solved.
    pub fn rank_of_ending(&self, subspace: Subspace) -> Option<DrawRank> {
        let order = self.favourable_endings()?;
        let rank = |ending| (1..).zip(&order).find(|&(_, &at)| at == ending).map_or(0, |at| at.0);
        Some(DrawRank(rank(subspace) - rank(subspace.after(false, 0))))
    }

    /// Those in which a side scores over a half, whoever is to move, the poorest first.
    fn favourable_endings(&self) -> Option<Vec<Subspace>> {
        if self.rules == Rules::default() {
            return Some(STANDARD.map(|(mover, other)| Subspace::new(mover, other, 0, 0)).to_vec());
        }
        let mut scores = Vec::new();
        for ending in rank_deciders(&self.rules) {
            let (own, theirs) = (self.record(ending)?, self.record(ending.after(false, 0))?);
            let halves = u128::from(2 * (own.wins + theirs.losses) + own.draws + theirs.draws);
            let boards = u128::from(2 * ending.boards());
            scores.extend((halves > boards).then_some((halves, boards, ending)));
        }
        scores.sort_by(|a, b| Ordering::then((a.0 * b.1).cmp(&(b.0 * a.1)), a.2.cmp(&b.2)));
        Some(scores.into_iter().map(|(.., ending)| ending).collect())
    }
}
