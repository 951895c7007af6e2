//! Lines of play. Of moves that are equally good, each side makes the one that looks best, so a
//! mill is closed or stopped where that costs nothing. What is still tied goes by name.

use super::rank::{lacks_distance, moves_by_name};
use super::replies::{SIGHT, sort_by_appeal};
use super::{Merit, RankedMove, Tablebase, gather, haste};
use crate::Error;
use merels_game::{Metric, Move, Position, Value};

impl Tablebase {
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

    /// Play that shows a win: until the loser has lost a stone or the game, or for `plies` plies.
    /// It is empty in a draw. Any database will do.
    ///
    /// Every move keeps the value. The winner takes a stone as soon as it safely can. The loser
    /// stops a mill if it can, closes one if it can, and otherwise holds out.
    pub fn winning_line(&self, start: &Position, plies: usize) -> Result<Vec<Move>, Error> {
        let (mut line, mut position, mut past) = (Vec::new(), *start, Vec::new());
        let mut value = self.value(start)?;
        while value != Value::Draw && line.len() < plies {
            let ply = match value {
                Value::Win => self.attack(&position, &past)?,
                _ => self.defence(&position)?,
            };
            let Some(ply) = ply else { break };
            line.push(ply);
            if value == Value::Win && !ply.removed().is_empty() {
                break;
            }
            (position, value) = (position.play_unchecked(ply), -value);
            past.push(position.key());
        }
        Ok(line)
    }

    /// A best move, with no regard to traps.
    fn first_best(&self, position: &Position, depth: Metric) -> Result<Option<Move>, Error> {
        let goal = self.evaluate(position, depth)?;
        if lacks_distance(position, &goal) {
            let wins = goal.value == Value::Win;
            return if wins { self.attack(position, &[]) } else { self.defence(position) };
        }
        let moves = by_appeal(position, moves_by_name(position));
        if goal.value != Value::Draw {
            return self.first_in_time(position, moves, depth);
        }
        if goal.draw_rank.is_some() {
            let ranked = self.evaluate_moves(position, depth)?;
            let best = ranked.chunk_by(|a, b| Merit::of(a) == Merit::of(b)).next();
            let is_best =
                |ply: &Move| best.is_some_and(|best| best.iter().any(|one| one.ply == *ply));
            return Ok(moves.into_iter().find(is_best));
        }
        first(moves, |ply| Ok(self.value_of(&position.play_unchecked(ply))? == Value::Draw))
    }

    /// The first of some moves that keeps a decided position's value and its distance.
    fn first_in_time(
        &self,
        position: &Position,
        moves: Vec<Move>,
        depth: Metric,
    ) -> Result<Option<Move>, Error> {
        if let Some(countdown) = self.countdown(position)? {
            return first(moves, |ply| countdown.is_kept_by(ply));
        }
        let goal = self.evaluate(position, depth)?;
        first(moves, |ply| {
            Ok((goal.value == Value::Loss || self.wins_with(position, ply)?)
                && self.evaluate_move(position, ply, depth)?.leading_distance()
                    == goal.leading_distance())
        })
    }

    fn wins_with(&self, position: &Position, ply: Move) -> Result<bool, Error> {
        Ok(!self.reaches(&position.play_unchecked(ply), Value::Draw)?)
    }

    /// Whether the database can tell how far the next removal is.
    fn counts_down(&self, position: &Position) -> Result<bool, Error> {
        Ok(position.subspace().is_movement() && self.depth(position)? >= self.metric_for_play())
    }

    /// The winner's move. With no distance to go by, it avoids the positions with the `past` keys.
    fn attack(&self, position: &Position, past: &[u64]) -> Result<Option<Move>, Error> {
        if let Some(strike) = self.winning_strike(position)? {
            return Ok(Some(strike));
        }
        let wins = |ply| self.wins_with(position, ply);
        let mut moves = moves_by_name(position);
        moves.retain(|&ply| !position.strikes(ply));
        let mut moves = by_appeal(position, moves);
        // A threat that cannot be met needs no distances, which are slow to read.
        let is_decisive = |ply| {
            let after = position.play_unchecked(ply);
            let reply =
                if after.must_allow(1) && wins(ply)? { self.defence(&after)? } else { None };
            reply.map_or(Ok(false), |reply| {
                Ok(self.winning_strike(&after.play_unchecked(reply))?.is_some())
            })
        };
        if let Some(threat) = first(moves.clone(), is_decisive)? {
            return Ok(Some(threat));
        }
        if self.counts_down(position)? {
            return self.first_in_time(position, moves, self.metric_for_play());
        }
        if let Some(last) = self.last_placement(position, &moves, Value::Win)? {
            return Ok(Some(last));
        }
        let is_old = |ply| past.contains(&position.play_unchecked(ply).key());
        let forces = |ply| !is_old(ply) && position.play_unchecked(ply).must_allow(SIGHT);
        if let Some(ply) = first(moves.clone(), |ply| Ok(forces(ply) && wins(ply)?))? {
            return Ok(Some(ply));
        }
        moves.sort_by_key(|&ply| is_old(ply));
        first(moves, wins)
    }

    fn winning_strike(&self, position: &Position) -> Result<Option<Move>, Error> {
        let mut strikes = Vec::from_iter(position.moves().filter(|&ply| position.strikes(ply)));
        strikes.sort_by_key(Move::name_order);
        first(by_appeal(position, strikes), |ply| self.wins_with(position, ply))
    }

    /// The loser's move.
    fn defence(&self, position: &Position) -> Result<Option<Move>, Error> {
        let flaws =
            |ply: Move| (position.play_unchecked(ply).can_force(1), ply.removed().is_empty());
        let mut moves = moves_by_name(position);
        let Some(least) = moves.iter().map(|&ply| flaws(ply)).min() else { return Ok(None) };
        moves.retain(|&ply| flaws(ply) == least);
        let moves = by_appeal(position, moves);
        // Only where the end is out of sight does it take a distance to choose.
        let is_safe = |&ply: &Move| {
            ply.removed().is_empty() && !position.play_unchecked(ply).can_force(SIGHT)
        };
        let safe = Vec::from_iter(moves.iter().copied().filter(is_safe));
        let stubborn = match safe.len() {
            0 | 1 => None,
            _ if self.counts_down(position)? => {
                self.first_in_time(position, safe.clone(), self.metric_for_play())?
            }
            _ => self.last_placement(position, &safe, Value::Loss)?,
        };
        Ok(stubborn.or(safe.first().or(moves.first()).copied()))
    }

    /// The best of some moves by the `dtc` that they lead to, if they end the placing.
    fn last_placement(
        &self,
        position: &Position,
        moves: &[Move],
        value: Value,
    ) -> Result<Option<Move>, Error> {
        let mut distances = Vec::new();
        gather(moves, |&ply| {
            let after = position.play_unchecked(ply);
            if self.counts_down(&after)?
                && (value == Value::Loss || self.wins_with(position, ply)?)
            {
                distances.push((haste(value, self.dtc_ahead(&after)?), ply));
            }
            Ok(())
        })?;
        Ok(distances.into_iter().min_by_key(|&(plies, _)| plies).map(|(_, ply)| ply))
    }
}

fn by_appeal(position: &Position, mut moves: Vec<Move>) -> Vec<Move> {
    sort_by_appeal(position, &mut moves, |&ply| ply);
    moves
}

/// As `find`, with the patience of [`gather`].
fn first(
    moves: Vec<Move>,
    fits: impl Fn(Move) -> Result<bool, Error>,
) -> Result<Option<Move>, Error> {
    let mut found = None;
    gather(moves, |ply| {
        if found.is_none() && fits(ply)? {
            found = Some(ply);
        }
        Ok(())
    })?;
    Ok(found)
}
