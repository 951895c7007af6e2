//! Whether a win stays within the no-capture limit at every later stage.
//!
//! A `dtc` tells only of the next removal. To see further, the win is played out against the
//! defence that holds out longest, and against each removal that the defender could make. That is
//! no proof: only a database solved with the limit has one, and it needs no foresight.

use super::Trial;
use crate::{Error, Evaluation, Metric, Move, Position, Side, Value};
use std::collections::HashMap;

/// The most moves of a play-out in which the winner passes over its quickest.
pub(super) const MOST_DETOURS: u8 = 2;

/// The probes that are spent on one choice. What they do not show is taken to be too slow.
/// Few wins are at risk, so this is what a move can afford when no block is cached.
const BUDGET: usize = 500;

/// The same, once a play-out has outlasted the limit, and so the win is known to be at risk.
const BUDGET_AT_RISK: usize = 20_000;

/// With more stones in hand, the stages are too far off to be told apart.
const MOST_IN_HAND: u8 = 4;

pub(super) struct Foresight<'a> {
    trial: Trial<'a>,
    winner: Side,
    /// The winner's and the loser's stones wherever the database has a stage that is too long.
    hazards: Vec<(u8, u8)>,
    /// By key, clock and detours.
    known: HashMap<(u64, u16, u8), bool>,
    probes: usize,
    budget: usize,
}

impl<'a> Foresight<'a> {
    /// For the side to move.
    pub(super) fn new(trial: Trial<'a>) -> Foresight<'a> {
        let limit = trial.game.draw_rules().no_capture_limit;
        let hazards = limit.map(|limit| trial.tablebase.tables.wins_longer_than(limit));
        let (winner, hazards) = (trial.game.position().turn, hazards.unwrap_or_default());
        Foresight { trial, winner, hazards, known: HashMap::new(), probes: 0, budget: BUDGET }
    }

    /// Whether the winner is still in time after a move, of either side, that keeps the value.
    pub(super) fn wins_in_time(&mut self, ply: Move, detours: u8) -> Result<bool, Error> {
        let after = self.trial.game.position().play_unchecked(ply);
        self.trial.game.advance(ply, after);
        let is_in_time = self.is_in_time(&after, detours);
        self.trial.game.undo();
        is_in_time
    }

    fn is_in_time(&mut self, position: &Position, detours: u8) -> Result<bool, Error> {
        let game = &self.trial.game;
        if let Some(ending) = game.ending() {
            return Ok(ending.winner().is_some());
        }
        let found = self.trial.tablebase.probe(position)?;
        if game.outlasts_limit(&found) {
            self.budget = BUDGET_AT_RISK;
            return Ok(false);
        }
        let mates = found.dtm.zip(game.plies_left()).is_some_and(|(dtm, left)| dtm.0 <= left);
        let in_hand = position.counts.mover_hand + position.counts.other_hand;
        if mates
            || !self.has_hazard_ahead(position)
            || found.dtc.is_none() && in_hand > MOST_IN_HAND
        {
            return Ok(true);
        }
        let question = (position.key(), position.clock, detours);
        if let Some(&known) = self.known.get(&question) {
            return Ok(known);
        }
        if !self.affords(1) {
            return Ok(false);
        }
        let is_in_time = if position.turn == self.winner {
            self.has_way(position, &found, detours)?
        } else {
            self.overcomes(position, &found, detours)?
        };
        self.known.insert(question, is_in_time);
        Ok(is_in_time)
    }

    fn affords(&mut self, probes: usize) -> bool {
        self.probes += probes;
        self.probes <= self.budget
    }

    fn has_hazard_ahead(&self, position: &Position) -> bool {
        let stones = |side| position.stones(side).len() + position.hand(side);
        let now = (stones(self.winner), stones(!self.winner));
        // The present stage is known to be short enough, but a placement begins another.
        let is_ahead = |stage| stage != now || !position.counts.is_movement();
        self.hazards.iter().any(|&stage| stage.0 <= now.0 && stage.1 <= now.1 && is_ahead(stage))
    }

    /// Whether one of the winner's moves is in time. The quickest are tried first.
    fn has_way(
        &mut self,
        position: &Position,
        found: &Evaluation,
        detours: u8,
    ) -> Result<bool, Error> {
        let mut slower = Vec::new();
        for ply in position.moves() {
            if !may_be_on_course(found, ply) {
                slower.push(ply);
            } else if !self.keeps_win(position, ply)? {
                continue;
            } else if !self.is_on_course(position, found, ply)? {
                slower.push(ply);
            } else if self.wins_in_time(ply, detours)? {
                return Ok(true);
            }
        }
        for ply in slower {
            if detours > 0
                && self.keeps_win(position, ply)?
                && self.wins_in_time(ply, detours - 1)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a move can be shown to win, with the probes that are left.
    fn keeps_win(&mut self, position: &Position, ply: Move) -> Result<bool, Error> {
        Ok(self.affords(1)
            && self.trial.tablebase.value(&position.play_unchecked(ply))? == Value::Loss)
    }

    /// Whether the winner is in time against each of the defences that are looked at.
    fn overcomes(
        &mut self,
        position: &Position,
        found: &Evaluation,
        detours: u8,
    ) -> Result<bool, Error> {
        if found.dtc.is_none() {
            // It weighs each reply to each move.
            if !self.affords(position.moves().count().pow(2)) {
                return Ok(false);
            }
            let stubbornest = self.trial.tablebase.first_best(position, Metric::Dtc)?;
            return stubbornest.map_or(Ok(true), |ply| self.wins_in_time(ply, detours));
        }
        let mut has_longest = false;
        for ply in position.moves() {
            let is_longest = !has_longest
                && may_be_on_course(found, ply)
                && self.is_on_course(position, found, ply)?;
            has_longest |= is_longest;
            let is_tried = is_longest
                || !ply.removed.is_empty()
                || self.trial.after(ply, |trial| trial.game.ending().is_some());
            if is_tried && !self.wins_in_time(ply, detours)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a move that keeps the value has the position's own `dtc`.
    fn is_on_course(
        &mut self,
        position: &Position,
        found: &Evaluation,
        ply: Move,
    ) -> Result<bool, Error> {
        self.probes += 1;
        Ok(self.trial.tablebase.evaluate_move(position, ply, Metric::Dtc)?.dtc == found.dtc)
    }
}

/// What can be told of [`Foresight::is_on_course`] without a probe: a conversion has a `dtc` of 1.
fn may_be_on_course(found: &Evaluation, ply: Move) -> bool {
    !ply.converts() || found.dtc.is_none_or(|dtc| dtc.0 == 1)
}
