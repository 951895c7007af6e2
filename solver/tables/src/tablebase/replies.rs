//! What the opponent can make of a move, and how likely a person is to go wrong.

use super::{Tablebase, gather};
use crate::Error;
use merels_game::{Move, Position, Value};
use std::cmp::Reverse;

/// The opponent's moves that the player whom traps are set for sees ahead.
pub(super) const SIGHT: u8 = 2;

/// The legal moves of a position, each with its value. There are none where it did not look.
pub(super) struct Replies {
    position: Position,
    moves: Vec<(Move, Value)>,
}

impl Tablebase {
    /// `value` is the position's.
    pub(super) fn replies(&self, position: &Position, value: Value) -> Result<Replies, Error> {
        let mut replies = Replies { position: *position, moves: Vec::new() };
        let after = position.subspace().after(position.subspace().places(), 0);
        if self.is_pocket() && value != Value::Loss && merels_pocket::is_far_from_tables(after) {
            return Ok(replies);
        }
        gather(position.moves(), |reply| {
            let after = position.play_unchecked(reply);
            let worth = match self.pocket() {
                _ if value == Value::Loss => value,
                Some(pocket) => -pocket.value(&after, -value, Value::Win)?,
                None => -self.value_of(&after)?,
            };
            replies.moves.push((reply, worth));
            Ok(())
        })?;
        Ok(replies)
    }

    /// The chance that a player who sees two moves ahead loses a drawn position with its next
    /// move: the [trap](super::RankedMove::trap) of the move that led here.
    pub fn trap(&self, position: &Position) -> Result<Option<f64>, Error> {
        match self.value(position)? {
            Value::Draw => Ok(self.replies(position, Value::Draw)?.chance_of_losing()),
            _ => Ok(None),
        }
    }
}

impl Replies {
    pub(super) fn count(&self, value: Value) -> u32 {
        self.moves.iter().filter(|&&(_, worth)| worth == value).count() as u32
    }

    pub(super) fn win_with_removal(&self) -> bool {
        self.moves.iter().any(|&(ply, worth)| worth == Value::Win && !ply.removed().is_empty())
    }

    pub(super) fn share_that_lose(&self) -> Option<f64> {
        let all = self.moves.len();
        (all > 0).then(|| f64::from(self.count(Value::Loss)) / all as f64)
    }

    /// The player makes no move that it sees to lose, and chooses among the rest by their looks.
    pub(super) fn chance_of_losing(&self) -> Option<f64> {
        let is_seen = |ply| self.position.play_unchecked(ply).can_force(SIGHT);
        let choices =
            self.moves.iter().filter(|&&(ply, worth)| worth != Value::Loss || !is_seen(ply));
        let (choices, worths): (Vec<Move>, Vec<Value>) = choices.copied().unzip();
        if !worths.contains(&Value::Loss) {
            return (!self.moves.is_empty()).then_some(0.0);
        }
        let odds = self.position.odds(&choices, SIGHT).into_iter().map(f64::from);
        let losing = odds.clone().zip(worths).filter(|&(_, worth)| worth == Value::Loss);
        Some(losing.map(|(odds, _)| odds).sum::<f64>() / odds.sum::<f64>())
    }
}

/// Puts the moves that look best first. Those that look alike keep their order.
pub fn sort_by_appeal<T>(position: &Position, moves: &mut [T], ply: impl Fn(&T) -> Move) {
    moves.sort_by_cached_key(|each| Reverse(position.appeal(ply(each), SIGHT)));
}
