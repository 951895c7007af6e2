//! Alpha-beta through the placement phase, as questions with the answer yes or no.

use super::admit;
use super::order::promise;
use super::table::{Question, Table};
use merels_game::{Move, Position, Value};
use merels_tables::{Error, Tablebase};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Threads share out the moves of positions with at least this many stones in hand.
const SHARED_HANDS: u8 = 11;

pub(super) struct Search<'a> {
    tablebase: &'a Tablebase,
    pub(super) table: Table,
    pub(super) positions: AtomicU64,
    pub(super) probes: AtomicU64,
    progress: &'a (dyn Fn(u64) + Sync),
}

/// What one thread has done, and its room to work.
#[derive(Default)]
struct Worker {
    positions: u64,
    probes: u64,
    moves: Vec<Move>,
}

/// What the opponent must be denied if the mover is to reach `goal`.
fn denied(goal: Value) -> Value {
    if goal == Value::Win { Value::Draw } else { Value::Win }
}

impl<'a> Search<'a> {
    /// Refuses rules that it cannot search, and a database that lacks a movement table.
    pub(super) fn new(
        tablebase: &'a Tablebase,
        progress: &'a (dyn Fn(u64) + Sync),
    ) -> Result<Search<'a>, Error> {
        let rules = tablebase.rules();
        admit(rules).map_err(|unprovable| Error::Input(unprovable.to_string()))?;
        // The largest first, so that the error's command adds all that is missing.
        for &subspace in rules.subspaces().iter().rev().filter(|subspace| subspace.is_movement()) {
            tablebase.tables().depth(subspace)?;
        }
        // 512 MiB for nine stones: four times what the proof of the standard game fills.
        let table = Table::new(1 << (rules.hands().total() + 11))?;
        let (positions, probes) = Default::default();
        Ok(Search { tablebase, table, positions, probes, progress })
    }

    pub(super) fn value(&self, position: &Position) -> Result<Value, Error> {
        Ok(match self.task(position, Value::Draw)? {
            false => Value::Loss,
            true if self.task(position, Value::Win)? => Value::Win,
            true => Value::Draw,
        })
    }

    fn task(&self, position: &Position, goal: Value) -> Result<bool, Error> {
        self.tablebase.heed_cancel()?;
        let mut worker = Worker::default();
        let answer = self.reaches(position, goal, Question::new(position, goal), &mut worker);
        self.probes.fetch_add(worker.probes, Relaxed);
        (self.progress)(self.positions.fetch_add(worker.positions, Relaxed) + worker.positions);
        answer
    }

    /// Whether the side to move can get `goal` or better.
    fn reaches(
        &self,
        position: &Position,
        goal: Value,
        question: Question,
        worker: &mut Worker,
    ) -> Result<bool, Error> {
        if position.subspace().is_lost() {
            return Ok(false);
        }
        if let Some(answer) = self.table.answer(question) {
            return Ok(answer);
        }
        let answer = if position.subspace().is_movement() {
            worker.probes += 1;
            self.tablebase.value(position)? >= goal
        } else {
            worker.positions += 1;
            self.has_move_to(position, goal, worker)?
        };
        self.table.record(question, answer);
        Ok(answer)
    }

    fn has_move_to(
        &self,
        position: &Position,
        goal: Value,
        worker: &mut Worker,
    ) -> Result<bool, Error> {
        worker.moves.clear();
        position.moves().for_each(|ply| worker.moves.push(ply));
        let denied = denied(goal);
        let children = worker.moves.iter().map(|&ply| position.play_unchecked(ply));
        let mut open: Vec<_> =
            children.map(|child| (child, Question::new(&child, denied))).collect();
        // A move into a position that is settled already keeps the proof small, so look at all first.
        let mut settled = false;
        open.retain(|&(child, question)| {
            let answer =
                if child.subspace().is_lost() { Some(false) } else { self.table.answer(question) };
            settled |= answer == Some(false);
            answer.is_none()
        });
        if settled {
            return Ok(true);
        }
        open.sort_by_cached_key(|(child, _)| Reverse(promise(child)));

        // Tries for a win nearly all fail, so after the best one they can run side by side.
        let hands = position.subspace().mover_hand + position.subspace().other_hand;
        let shared = goal == Value::Win && hands >= SHARED_HANDS;
        let (alone, together) = open.split_at(if shared { open.len().min(1) } else { open.len() });
        for (child, question) in alone {
            if !self.reaches(child, denied, *question, worker)? {
                return Ok(true);
            }
        }
        if together.is_empty() {
            return Ok(false);
        }
        let answers =
            together.par_iter().with_max_len(1).map(|(child, _)| self.task(child, denied));
        answers.find_any(|answer| !matches!(answer, Ok(true))).transpose().map(|no| no.is_some())
    }
}
