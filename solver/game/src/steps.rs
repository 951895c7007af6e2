//! Making a move a step at a time: the landing, and then each removal.

use super::{IllegalMove, Move, Points, Position, Step, Subspace};

impl Position {
    /// Every legal step: the removals if one is owed, and else the placements, slides and flights.
    pub fn steps(&self) -> Vec<Step> {
        if self.owed > 0 {
            return self.removable(self.other).iter().map(Step::Remove).collect();
        }
        let mut steps: Vec<Step> = self.moves().filter_map(|ply| ply.landing()).collect();
        steps.dedup();
        steps
    }

    /// The position after a step. While a removal is [owed](Position::owed), the turn stays.
    pub fn step(&self, step: Step) -> Result<Position, IllegalMove> {
        let ply = Move::from(step);
        let may_take = (ply.removed - self.removable(self.other)).is_empty();
        let due = self.removals_due(ply.from, ply.to).filter(|_| may_take);
        let owed = due.ok_or_else(|| self.refuse(ply))? - ply.removed.len();
        let after = self.play_unchecked(ply);
        if owed == 0 || self.removable(after.mover).is_empty() {
            return Ok(after);
        }
        let Subspace { mover, other, mover_hand, other_hand } = after.counts;
        let counts = Subspace::new(other, mover, other_hand, mover_hand);
        let (mover, other, bans) = (after.other, after.mover, [after.bans[1], after.bans[0]]);
        Ok(Position { mover, other, counts, owed, clock: 0, bans, ..*self })
    }

    /// Each order of steps that makes a legal move. Of two removals, the first can open a mill or
    /// leave only mills, so both orders need not be legal.
    pub fn orders(&self, ply: Move) -> Vec<Vec<Step>> {
        if !self.is_legal(ply) {
            return Vec::new();
        }
        let may_begin = (ply.removed & self.removable(self.other)).iter();
        let mut orders: Vec<Vec<Step>> = Vec::new();
        for first in may_begin {
            let second = ply.removed - Points::from(first);
            if (second - self.removable(self.other - Points::from(first))).is_empty() {
                let removals = [first].into_iter().chain(second.iter()).map(Step::Remove);
                orders.push(ply.landing().into_iter().chain(removals).collect());
            }
        }
        if ply.removed.is_empty() {
            orders.push(ply.landing().into_iter().collect());
        }
        orders
    }
}
