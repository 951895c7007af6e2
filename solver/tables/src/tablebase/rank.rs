//! Which move is best.

use super::replies::{SIGHT, sort_by_appeal};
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
    /// For a move that draws, the chance that an opponent who sees two moves ahead then loses.
    /// It is `None` where `losing_replies` is.
    pub trap: Option<f64>,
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
    traps: Reverse<Traps>,
}

/// How the opponent may go wrong. The greatest is the best.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Traps {
    /// The [trap](RankedMove::trap) in whole per cent. A slighter one is not worth a stone.
    percent: u8,
    keeps_stones: bool,
    /// The bits of the trap, and of the share of replies that lose. They sort as the numbers do.
    trap: u64,
    losing_replies: u64,
}

/// What tells won or lost moves apart where their distance does not.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Outlook {
    /// The winner takes no stone with this move; or the loser lets the winning reply take one.
    yields: bool,
    /// The loser leaves a mill open.
    ignores_mill: bool,
    /// The `dtc` that the placements end in, once that is in sight; or the one that begins after
    /// a removal.
    dtc_ahead: i32,
    /// The moves in which the winner can force a stone, if that is in sight.
    moves_to_strike: u8,
    /// The fewer ways there are to keep the win, the stubborner the defence.
    winning_replies: u32,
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
            traps: Reverse(Traps::default()),
        }
    }

    /// For a draw, whose only plies are those that it presses for.
    pub fn without_rank(self) -> Merit {
        Merit { draw_rank: Reverse(None), plies: 0, ..self }
    }

    /// With no regard to how the opponent may go wrong.
    pub fn without_traps(self) -> Merit {
        Merit { traps: Reverse(Traps::default()), ..self }
    }

    /// As if the opponent were as likely to make one reply as another.
    pub fn by_losing_replies(self) -> Merit {
        let losing_replies = self.traps.0.losing_replies;
        Merit { traps: Reverse(Traps { losing_replies, ..Traps::default() }), ..self }
    }
}

/// Whether a position is won or lost, and yet has no distance because stones are in hand.
pub(super) fn lacks_distance(position: &Position, found: &Evaluation) -> bool {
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

    /// Whether exactly one move keeps a position's `value`.
    #[doc(hidden)]
    pub fn has_only_move(&self, position: &Position, value: Value) -> Result<bool, Error> {
        let mut holding = 0;
        for ply in position.moves() {
            let holds =
                value == Value::Loss || -self.value(&position.play_unchecked(ply))? == value;
            holding += u8::from(holds);
            if holding > 1 {
                break;
            }
        }
        Ok(holding == 1)
    }

    /// Every legal step, best first. One that leaves a removal owed is worth its best removal.
    pub fn steps(&self, position: &Position) -> Result<Vec<(Step, Evaluation)>, Error> {
        Ok(by_steps(position, self.moves(position)?))
    }

    /// As [`Tablebase::moves`], but of moves with equal value, rank and distance, those that set the
    /// best [trap](RankedMove::trap) come first, and then those that look best. It looks one ply further.
    ///
    /// A won or lost placement with no distance goes first by what the database can show: the
    /// winner removes a stone if it can, and the loser puts that off and leaves the fewest wins.
    pub fn rank_moves(&self, position: &Position) -> Result<Vec<RankedMove>, Error> {
        let merits = self.merits(position, self.moves_by_worth(position)?)?;
        Ok(merits.into_iter().map(|(_, ranked)| ranked).collect())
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
            ranked.push(RankedMove { ply, evaluation, losing_replies: None, trap: None, pressing });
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
        mut moves: Vec<RankedMove>,
    ) -> Result<Vec<(Merit, RankedMove)>, Error> {
        sort_by_appeal(position, &mut moves, |ranked| ranked.ply);
        let (mut merits, countdown) = (Vec::new(), self.countdown(position)?);
        gather(moves, |mut ranked| {
            let (value, child) = (ranked.evaluation.value, position.play_unchecked(ranked.ply));
            let replies = self.replies(&child, -value)?;
            ranked.losing_replies = replies.share_that_lose();
            ranked.trap = (value == Value::Draw).then(|| replies.chance_of_losing()).flatten();
            let mut merit = Merit::of(&ranked);
            let (takes_nothing, leaves_mill) =
                (ranked.ply.removed().is_empty(), child.can_force(1));
            let trap = ranked.trap.unwrap_or(0.0);
            merit.traps = Reverse(Traps {
                percent: (100.0 * trap).round() as u8,
                keeps_stones: value != Value::Draw || !takes_nothing || !leaves_mill,
                trap: trap.to_bits(),
                losing_replies: ranked.losing_replies.unwrap_or(0.0).to_bits(),
            });
            if lacks_distance(position, &ranked.evaluation) {
                let wins = value == Value::Win;
                let forced = wins.then(|| position.moves_to_strike(ranked.ply, SIGHT + 1));
                merit.outlook = Outlook {
                    yields: wins && takes_nothing || replies.win_with_removal(),
                    ignores_mill: !wins && leaves_mill,
                    dtc_ahead: haste(value, self.dtc_ahead(&child)?),
                    moves_to_strike: forced.flatten().unwrap_or(u8::MAX),
                    winning_replies: replies.count(Value::Win),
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
    pub(super) fn dtc_ahead(&self, position: &Position) -> Result<Option<Distance>, Error> {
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

pub(super) fn moves_by_name(position: &Position) -> Vec<Move> {
    let mut moves = Vec::from_iter(position.moves());
    moves.sort_by_cached_key(Move::name_order);
    moves
}
