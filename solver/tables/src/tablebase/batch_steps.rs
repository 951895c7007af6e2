//! Every step of many positions in one call.
//!
//! A position's moves lead to many blocks, which the moves of other positions lead to as well. So it
//! is the moves of all of them that are sorted by block, and each block is decoded once.

use super::{BatchError, Merit, RankedMove, Tablebase};
use crate::Error;
use merels_game::{Evaluation, Move, Position, Step, Value};

impl Tablebase {
    /// For each position, every legal step with its value for the side that makes it, in no
    /// particular order. One that leaves a removal owed is worth its best removal.
    ///
    /// It reads values alone, on several threads, and takes about 70 bytes a move meanwhile.
    pub fn step_values(
        &self,
        positions: &[Position],
    ) -> Result<Vec<Vec<(Step, Value)>>, BatchError> {
        self.worth_of_steps(
            positions,
            |position, ply, all| Ok(-self.value_among(&position.play_unchecked(ply), all)?),
            |_, &value| -value,
        )
    }

    /// As [`Tablebase::step_values`], with all that [`Tablebase::steps`] tells of each step.
    pub fn step_evaluations(
        &self,
        positions: &[Position],
    ) -> Result<Vec<Vec<(Step, Evaluation)>>, BatchError> {
        self.worth_of_steps(
            positions,
            |position, ply, _| self.evaluate_move(position, ply, self.depth(position)?),
            |ply, &evaluation| {
                // Only moves that remove are compared, and all of those press alike.
                let ranked = RankedMove {
                    ply,
                    evaluation,
                    losing_replies: None,
                    trap: None,
                    pressing: None,
                };
                (Merit::of(&ranked), ply.name_order())
            },
        )
    }

    /// `worth` is also told how many moves there are in all. Of the moves that begin with a step,
    /// the one of least `rank` counts.
    fn worth_of_steps<T: Copy + Send, R: Ord>(
        &self,
        positions: &[Position],
        worth: impl Fn(&Position, Move, usize) -> Result<T, Error> + Sync,
        rank: impl Fn(Move, &T) -> R,
    ) -> Result<Vec<Vec<(Step, T)>>, BatchError> {
        let (mut moves, mut ends) = (Vec::new(), Vec::with_capacity(positions.len()));
        let admitted = positions.iter().enumerate().try_for_each(|(index, position)| {
            self.admit(position).map_err(|error| BatchError { index, error })?;
            position.moves().for_each(|ply| moves.push((index, ply)));
            ends.push(moves.len());
            Ok(())
        });
        let worths = self.by_block(
            &moves,
            |&(index, ply)| positions[index].play_unchecked(ply),
            |&(index, ply)| worth(&positions[index], ply, moves.len()),
        );
        let worths =
            worths.map_err(|failed| BatchError { index: moves[failed.index].0, ..failed })?;
        admitted?;
        let (mut start, mut best) = (0, Vec::<(Step, usize)>::new());
        let steps_of = |(position, end): (&Position, usize)| {
            let rank = |number: usize| rank(moves[number].1, &worths[number]);
            let first = std::mem::replace(&mut start, end);
            for (&(_, ply), number) in moves[first..end].iter().zip(first..) {
                // Only moves that remove can share a step.
                let mut offer = |step| {
                    let shared = if ply.removed().is_empty() { &mut [] } else { &mut best[..] };
                    match shared.iter_mut().rfind(|(known, _)| *known == step) {
                        Some((_, known)) if rank(number) < rank(*known) => *known = number,
                        Some(_) => {}
                        None => best.push((step, number)),
                    }
                };
                match ply.landing() {
                    Some(step) => offer(step),
                    None => position.orders(ply).iter().for_each(|order| offer(order[0])),
                }
            }
            best.drain(..).map(|(step, number)| (step, worths[number])).collect()
        };
        Ok(positions.iter().zip(ends).map(steps_of).collect())
    }
}
