//! Which move is best.

use super::{Tablebase, gather};
use crate::Error;
use merels_game::{Distance, DrawRank, Evaluation, Metric, Move, Position, Step, Value};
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
    /// from [`Tablebase::moves`], which does not look, and in the three plies of placement where it
    /// would take a pocket database seconds.
    pub losing_replies: Option<f64>,
    /// For a ranked draw in which the move forces a better ending than the one on the board: the
    /// plies up to and including the next removal, if the opponent holds out at that rank. Only
    /// the moves with the fewest make progress.
    pub pressing: Option<Distance>,
}

/// The one definition of "best". The least is the best, and the fields count in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    value: Reverse<Value>,
    draw_rank: Reverse<Option<DrawRank>>,
    /// The leading distance, as [`haste`] signs it; or the plies that a side presses for; or, in a
    /// pocket database, 1 for a move that does not keep countdown.
    plies: i32,
    outlook: Outlook,
    /// The bits of the share of replies that lose, which sort as the share does.
    traps: Reverse<u64>,
}

/// What tells won or lost moves apart where their distance does not.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Outlook {
    /// The winner takes no stone with this move; or the loser lets the winning reply take one.
    yields: bool,
    /// The `dtc` that the placements end in, once that is in sight; or the one that begins after
    /// a removal.
    dtc_ahead: i32,
    /// The fewer ways there are to keep the win, the stubborner the defence.
    winning_replies: u32,
}

/// What the opponent can make of a move.
#[derive(Default)]
struct Replies {
    all: u32,
    losing: u32,
    winning: u32,
    wins_with_removal: bool,
}

/// A distance signed so that less is better: the winner shortens it and the loser stretches it.
pub fn haste(value: Value, distance: Option<Distance>) -> i32 {
    let plies = distance.map_or(0, |plies| i32::from(plies.0));
    if value == Value::Win { plies } else { -plies }
}

impl Merit {
    /// As far as value, rank and distance tell.
    pub(super) fn of(RankedMove { evaluation, pressing, .. }: &RankedMove) -> Merit {
        Merit {
            value: Reverse(evaluation.value),
            draw_rank: Reverse(evaluation.draw_rank),
            plies: haste(evaluation.value, evaluation.leading_distance())
                + haste(Value::Win, *pressing),
            outlook: Outlook::default(),
            traps: Reverse(0),
        }
    }

    /// For a draw, whose only plies are those that it presses for.
    pub fn without_rank(self) -> Merit {
        Merit { draw_rank: Reverse(None), plies: 0, ..self }
    }

    /// With no regard to the share of replies that lose.
    pub fn without_traps(self) -> Merit {
        Merit { traps: Reverse(0), ..self }
    }
}

/// Whether a position is won or lost, and yet has no distance because stones are in hand.
fn lacks_distance(position: &Position, found: &Evaluation) -> bool {
    found.value != Value::Draw
        && found.dtm.is_none()
        && !position.subspace().has_dtc(&position.rules())
}

impl Tablebase {
    /// Every legal move with its worth, best first. Ties go by name.
    ///
    /// Always playing the first wins every won game, unless the database has values alone. A pocket
    /// database has no distances to sort by, so it searches for a move that makes progress, or that
    /// holds out longest, and puts that first. [`Tablebase::step_values`] spares that search.
    pub fn moves(&self, position: &Position) -> Result<Vec<RankedMove>, Error> {
        let mut moves = self.moves_by_worth(position)?;
        if let Some(countdown) = self.countdown(position)? {
            for place in 0..moves.len() {
                if countdown.is_kept_by(moves[place].ply)? {
                    moves[..=place].rotate_right(1);
                    break;
                }
            }
        }
        Ok(moves)
    }

    /// As [`Tablebase::moves`], but in a pocket database the first need not make progress.
    #[doc(hidden)]
    pub fn moves_by_worth(&self, position: &Position) -> Result<Vec<RankedMove>, Error> {
        self.evaluate_moves(position, self.depth(position)?)
    }

    /// Every legal step, best first. One that leaves a removal owed is worth its best removal.
    pub fn steps(&self, position: &Position) -> Result<Vec<(Step, Evaluation)>, Error> {
        Ok(by_steps(position, self.moves(position)?))
    }

    /// As [`Tablebase::moves`], but of moves with equal value, rank and distance, those that leave the
    /// opponent the largest share of losing replies come first. It looks one ply further.
    ///
    /// A won or lost placement with no distance goes first by what the database can show: the
    /// winner removes a stone if it can, and the loser puts that off and leaves the fewest wins.
    pub fn rank_moves(&self, position: &Position) -> Result<Vec<RankedMove>, Error> {
        let merits = self.merits(position, self.moves_by_worth(position)?)?;
        Ok(merits.into_iter().map(|(_, ranked)| ranked).collect())
    }

    /// Best play for at most `plies` plies, starting with the first of [`Tablebase::rank_moves`].
    /// It is empty if the database has values alone, since those do not make progress.
    pub fn line(&self, position: &Position, plies: usize) -> Result<Vec<Move>, Error> {
        let has_line = self.depth(position)? >= self.metric_for_play() && plies > 0;
        let ranked = if has_line { self.rank_moves(position)? } else { Vec::new() };
        self.line_of(position, &ranked, plies)
    }

    /// As [`Tablebase::line`], for moves that are ranked already.
    #[doc(hidden)]
    pub fn line_of(
        &self,
        position: &Position,
        ranked: &[RankedMove],
        plies: usize,
    ) -> Result<Vec<Move>, Error> {
        let depth = self.depth(position)?;
        let (mut line, mut position) = (Vec::new(), *position);
        while depth >= self.metric_for_play() && line.len() < plies {
            let best = if line.is_empty() {
                ranked.first().map(|best| best.ply)
            } else {
                self.first_best(&position, depth)?
            };
            let Some(best) = best else { break };
            line.push(best);
            position = position.play_unchecked(best);
        }
        Ok(line)
    }

    /// The first best move by name, with no regard to traps.
    pub(crate) fn first_best(
        &self,
        position: &Position,
        depth: Metric,
    ) -> Result<Option<Move>, Error> {
        let goal = self.evaluate(position, depth)?;
        if lacks_distance(position, &goal) {
            let moves = self.moves_by_worth(position)?;
            let moves = moves.into_iter().filter(|ranked| ranked.evaluation.value == goal.value);
            let merits = self.merits(position, moves.collect())?.into_iter();
            let best =
                merits.min_by_key(|(merit, ranked)| (merit.outlook, ranked.ply.name_order()));
            return Ok(best.map(|(_, ranked)| ranked.ply));
        }
        if let Some(countdown) = self.countdown(position)? {
            for ply in moves_by_name(position) {
                if countdown.is_kept_by(ply)? {
                    return Ok(Some(ply));
                }
            }
        }
        if goal.draw_rank.is_some() {
            return Ok(self.evaluate_moves(position, depth)?.first().map(|best| best.ply));
        }
        // The position's own worth tells when to stop looking.
        let mut best = None;
        gather(moves_by_name(position), |ply| {
            let is_best = best.is_none()
                && -self.value_of(&position.play_unchecked(ply))? == goal.value
                && self.evaluate_move(position, ply, depth)?.leading_distance()
                    == goal.leading_distance();
            best = best.or(is_best.then_some(ply));
            Ok(())
        })?;
        Ok(best)
    }

    pub(super) fn evaluate_moves(
        &self,
        position: &Position,
        depth: Metric,
    ) -> Result<Vec<RankedMove>, Error> {
        let mut ranked = Vec::new();
        gather(moves_by_name(position), |ply| {
            let evaluation = self.evaluate_move(position, ply, depth)?;
            let pressing = self.pressing(position, ply, evaluation.draw_rank)?;
            ranked.push(RankedMove { ply, evaluation, losing_replies: None, pressing });
            Ok(())
        })?;
        ranked.sort_by_key(Merit::of);
        Ok(ranked)
    }

    /// Some of [`Tablebase::moves_by_worth`], each with its merit, best first.
    #[doc(hidden)]
    pub fn merits(
        &self,
        position: &Position,
        moves: Vec<RankedMove>,
    ) -> Result<Vec<(Merit, RankedMove)>, Error> {
        let (mut merits, countdown) = (Vec::new(), self.countdown(position)?);
        gather(moves, |mut ranked| {
            let (value, child) = (ranked.evaluation.value, position.play_unchecked(ranked.ply));
            let replies = self.replies(&child, -value)?;
            ranked.losing_replies =
                (replies.all > 0).then(|| f64::from(replies.losing) / f64::from(replies.all));
            let mut merit = Merit::of(&ranked);
            // A move that leaves no reply has set the best trap there is.
            merit.traps = Reverse(ranked.losing_replies.unwrap_or(1.0).to_bits());
            if lacks_distance(position, &ranked.evaluation) {
                let is_idle = value == Value::Win && ranked.ply.removed().is_empty();
                merit.outlook = Outlook {
                    yields: is_idle || replies.wins_with_removal,
                    dtc_ahead: haste(value, self.dtc_ahead(&child)?),
                    winning_replies: replies.winning,
                };
            } else if value != Value::Draw && ranked.ply.converts() {
                merit.outlook.dtc_ahead = haste(value, self.dtc_ahead(&child)?);
            }
            if let Some(countdown) =
                countdown.as_ref().filter(|countdown| countdown.value() == value)
            {
                merit.plies = i32::from(!countdown.is_kept_by(ranked.ply)?);
                merit.outlook.dtc_ahead = haste(value, self.dtc_ahead(&child)?);
            }
            merits.push((merit, ranked));
            Ok(())
        })?;
        merits.sort_by_key(|&(merit, _)| merit);
        Ok(merits)
    }

    fn replies(&self, position: &Position, value: Value) -> Result<Replies, Error> {
        let mut replies = Replies::default();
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
            replies.all += 1;
            replies.losing += u32::from(worth == Value::Loss);
            replies.winning += u32::from(worth == Value::Win);
            replies.wins_with_removal |= worth == Value::Win && !reply.removed().is_empty();
            Ok(())
        })?;
        Ok(replies)
    }

    /// The `dtc` of a decided position; from a pocket database, the least that it can be.
    fn dtc_at_least(
        &self,
        position: &Position,
        found: Evaluation,
    ) -> Result<Option<Distance>, Error> {
        match self.pocket_with_bands() {
            Some(pocket) => pocket.least_dtc(position),
            None => Ok(found.dtc),
        }
    }

    /// That of a position that may have stones in hand. With one stone left to place there is none yet, so this
    /// looks past that placement.
    fn dtc_ahead(&self, position: &Position) -> Result<Option<Distance>, Error> {
        let found = self.probe(position)?;
        if found.dtc.is_some()
            || (position.subspace().mover_hand, position.subspace().other_hand) != (1, 0)
        {
            return self.dtc_at_least(position, found);
        }
        let mut distances = Vec::new();
        gather(position.moves().map(|ply| position.play_unchecked(ply)), |child| {
            if -self.value_of(&child)? == found.value {
                distances.extend(self.dtc_at_least(&child, self.probe(&child)?)?);
            }
            Ok(())
        })?;
        Ok(distances.into_iter().min_by_key(|&dtc| haste(found.value, Some(dtc))))
    }
}

/// The first steps of ranked moves, each with the worth of the best move that it begins.
pub fn by_steps(position: &Position, moves: Vec<RankedMove>) -> Vec<(Step, Evaluation)> {
    let mut steps: Vec<(Step, Evaluation)> = Vec::new();
    for ranked in moves {
        for order in position.orders(ranked.ply) {
            if steps.iter().all(|&(step, _)| step != order[0]) {
                steps.push((order[0], ranked.evaluation));
            }
        }
    }
    steps
}

fn moves_by_name(position: &Position) -> Vec<Move> {
    let mut moves = Vec::from_iter(position.moves());
    moves.sort_by_cached_key(Move::name_order);
    moves
}
