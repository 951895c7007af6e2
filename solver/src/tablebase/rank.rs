//! Which move is best.

use super::Tablebase;
use crate::{Error, Evaluation, Metric, Move, Position, Value};
use std::cmp::Reverse;

/// A legal move with its worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub ply: Move,
    /// For the side that makes the move. Distances include the move.
    pub evaluation: Evaluation,
    /// The share of the opponent's replies that lose, from 0 to 1. `None` if there is no reply,
    /// and from [`Tablebase::moves`], which does not look.
    pub losing_replies: Option<f64>,
}

impl RankedMove {
    /// The one definition of "best", least first: value, then quick wins and slow losses.
    fn preference(&self) -> (Reverse<Value>, i32) {
        let plies = self.evaluation.leading_distance().map_or(0, |plies| i32::from(plies.0));
        let value = self.evaluation.value;
        (Reverse(value), if value == Value::Win { plies } else { -plies })
    }
}

impl Tablebase {
    /// Every legal move with its worth, best first. Ties go by name.
    pub fn moves(&self, position: &Position) -> Result<Vec<RankedMove>, Error> {
        self.evaluate_moves(position, self.depth(position)?)
    }

    /// As [`Tablebase::moves`], but of moves with equal value and distance, those that leave the
    /// opponent the largest share of losing replies come first. It looks one ply further.
    pub fn rank_moves(&self, position: &Position) -> Result<Vec<RankedMove>, Error> {
        let mut ranked = self.moves(position)?;
        for candidate in &mut ranked {
            let child = position.play_unchecked(candidate.ply);
            candidate.losing_replies = self.losing_share(&child, -candidate.evaluation.value)?;
        }
        // A move that leaves no reply has set the best trap there is.
        let share = |candidate: &RankedMove| candidate.losing_replies.unwrap_or(1.0);
        ranked.sort_by(|a, b| {
            a.preference().cmp(&b.preference()).then(share(b).total_cmp(&share(a)))
        });
        Ok(ranked)
    }

    /// Best play for at most `plies` plies, starting with the first of [`Tablebase::rank_moves`].
    /// It is empty without distances, since values alone do not make progress.
    pub fn line(&self, position: &Position, plies: usize) -> Result<Vec<Move>, Error> {
        let depth = self.depth(position)?;
        let (mut line, mut position) = (Vec::new(), *position);
        while depth > Metric::Wdl && line.len() < plies {
            let best = if line.is_empty() {
                self.rank_moves(&position)?.first().map(|best| best.ply)
            } else {
                self.first_best(&position, depth)?
            };
            let Some(best) = best else { break };
            line.push(best);
            position = position.play_unchecked(best);
        }
        Ok(line)
    }

    /// The first best move by name. The position's own worth tells when to stop looking.
    fn first_best(&self, position: &Position, depth: Metric) -> Result<Option<Move>, Error> {
        let goal = self.evaluate(position, depth)?;
        for ply in moves_by_name(position) {
            if -self.value_of(&position.play_unchecked(ply))? == goal.value
                && self.evaluate_move(position, ply, depth)?.leading_distance()
                    == goal.leading_distance()
            {
                return Ok(Some(ply));
            }
        }
        Ok(None)
    }

    pub(super) fn evaluate_moves(
        &self,
        position: &Position,
        depth: Metric,
    ) -> Result<Vec<RankedMove>, Error> {
        let mut ranked = Vec::new();
        for ply in moves_by_name(position) {
            ranked.push(RankedMove {
                ply,
                evaluation: self.evaluate_move(position, ply, depth)?,
                losing_replies: None,
            });
        }
        ranked.sort_by_key(RankedMove::preference);
        Ok(ranked)
    }

    fn losing_share(&self, position: &Position, value: Value) -> Result<Option<f64>, Error> {
        let replies = position.legal_moves();
        let mut losing = 0;
        for &reply in &replies {
            let loses = value == Value::Loss
                || self.value_of(&position.play_unchecked(reply))? == Value::Win;
            losing += u32::from(loses);
        }
        Ok((!replies.is_empty()).then(|| f64::from(losing) / replies.len() as f64))
    }
}

fn moves_by_name(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(Move::to_string);
    moves
}
