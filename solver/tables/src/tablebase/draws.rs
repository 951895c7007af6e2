//! What ranked draws say: how good a draw is, who presses, and how that side makes progress.

use super::Tablebase;
use crate::Error;
use merels_game::{Distance, DrawRank, Evaluation, Move, Position, Side, Subspace, Value};

/// A draw in which one side can force a better ending than the stones that are left would give.
pub struct Pressure {
    /// The side that presses.
    pub side: Side,
    /// That side's stones and the other's; `None` if they are equal.
    pub ending: Option<(u8, u8)>,
}

impl Tablebase {
    /// Whether any of its draws have ranks, which a solve adds on request.
    pub fn has_draw_ranks(&self) -> bool {
        self.tables.has_ranks
    }

    /// Adds its rank to the worth of a position that owes no removal.
    pub(super) fn with_rank(
        &self,
        position: &Position,
        mut found: Evaluation,
    ) -> Result<Evaluation, Error> {
        found.has_ranks = self.has_draw_ranks();
        let is_due = found.value == Value::Draw
            && found.draw_rank.is_none()
            && self.tables.own_rank(position.subspace()).is_some();
        if is_due {
            found.draw_rank = Some(self.tables.rank(position)?);
        }
        Ok(found)
    }

    /// See [`RankedMove::pressing`](super::RankedMove::pressing).
    pub(super) fn pressing(
        &self,
        position: &Position,
        ply: Move,
        rank: Option<DrawRank>,
    ) -> Result<Option<Distance>, Error> {
        let own =
            self.tables.own_rank(position.subspace()).filter(|_| position.subspace().is_movement());
        if own.is_none() || rank <= own {
            return Ok(None);
        }
        let hold =
            if ply.converts() { 0 } else { self.tables.hold(&position.play_unchecked(ply))? };
        Ok(Some(Distance(1 + 2 * hold)))
    }

    /// Who presses in a draw of this rank, unless it is stable.
    #[doc(hidden)]
    pub fn pressure(&self, position: &Position, rank: DrawRank) -> Option<Pressure> {
        let Subspace { mover, other, mover_hand, other_hand } = position.subspace();
        let own =
            self.tables.own_rank(Subspace::new(mover + mover_hand, other + other_hand, 0, 0))?;
        let (side, forced) =
            if rank > own { (position.turn(), rank) } else { (!position.turn(), -rank) };
        let mut records = self.tables.manifest().subspaces.iter();
        let ending = records.find(|record| forced.0 != 0 && record.own_rank == Some(forced));
        let ending = ending.map(|record| (record.subspace.mover, record.subspace.other));
        (rank != own).then_some(Pressure { side, ending })
    }
}
