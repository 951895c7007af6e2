//! A strong but fallible opponent: a search that deepens until it has seen so many positions.
//!
//! It is principal variation search, with a transposition table, moves ordered by their history,
//! late quiet moves searched less deeply, and removals followed to the end.

use crate::guess::guess;
use merels::play::Game;
use merels::{Error, Move, Position, Tablebase, Value};
use std::cmp::Reverse;

const WON: i32 = 20_000;
const ENDLESS: i32 = 30_000;
const MOST_DEPTH: i32 = 60;
const TABLE_BITS: u32 = 16;

/// What the search has found of a position: its score is within `least..=most`.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    best: Option<Move>,
    depth: i16,
    least: i16,
    most: i16,
}

enum Stop {
    OutOfPositions,
    Failed(Error),
}

pub struct Opponent<'a> {
    endgames: &'a Tablebase,
    /// The positions that it looks at for a move, and those that are left of them.
    budget: u32,
    left: u32,
    /// It varies each guess a little, so that no two opponents play the same game.
    taste: u64,
    table: Vec<Entry>,
    /// By origin, the hand last, and target: how much such moves have cut the search short.
    history: [[u32; 24]; 25],
    /// The keys of the game's positions, and then of those on the way to the one being searched.
    path: Vec<u64>,
    /// The moves of each position on that way.
    moves: Vec<(Reverse<u32>, Move)>,
    deepest: i32,
}

fn mixed(key: u64) -> u64 {
    (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<'a> Opponent<'a> {
    pub fn new(endgames: &'a Tablebase, budget: u32, taste: u64) -> Opponent<'a> {
        let (table, history) = (vec![Entry::default(); 1 << TABLE_BITS], [[0; 24]; 25]);
        let (path, moves) = Default::default();
        Opponent { endgames, budget, left: 0, taste, table, history, path, moves, deepest: 0 }
    }

    /// The plies of the last search that it finished.
    pub fn depth(&self) -> i32 {
        self.deepest
    }

    /// `None` if there is no legal move.
    pub fn choose(&mut self, game: &Game) -> Result<Option<Move>, Error> {
        let position = game.position();
        self.history.as_flattened_mut().iter_mut().for_each(|credit| *credit /= 4);
        self.left = self.budget;
        let mut best = position.moves().next();
        for depth in 1..=MOST_DEPTH {
            self.path = game.positions().iter().map(Position::key).collect();
            self.moves.clear();
            match self.try_moves(position, depth, [-ENDLESS, ENDLESS], &mut best) {
                Ok(_) => self.deepest = depth,
                Err(Stop::OutOfPositions) => break,
                Err(Stop::Failed(error)) => return Err(error),
            }
        }
        Ok(best)
    }

    /// The score for the side to move. One outside the window is only a bound.
    fn score(&mut self, position: &Position, depth: i32, window: [i32; 2]) -> Result<i32, Stop> {
        self.left = self.left.checked_sub(1).ok_or(Stop::OutOfPositions)?;
        let (key, [floor, ceiling]) = (position.key(), window);
        let mut recent = self.path.iter().rev().take(position.clock().into());
        let known = match position.outcome() {
            None if recent.any(|&earlier| earlier == key) => Some(Value::Draw),
            None if self.endgames.covers(position) => {
                Some(self.endgames.value(position).map_err(Stop::Failed)?)
            }
            outcome => outcome,
        };
        match known {
            Some(Value::Win) => return Ok(WON + depth),
            Some(Value::Draw) => return Ok(0),
            Some(Value::Loss) => return Ok(-WON - depth),
            None if depth <= 0 => return self.settle(position, window),
            None => {}
        }
        let place = (mixed(key) >> (64 - TABLE_BITS)) as usize;
        let entry = Some(self.table[place]).filter(|entry| entry.key == key).unwrap_or_default();
        if i32::from(entry.depth) >= depth {
            let [least, most] = [entry.least, entry.most].map(i32::from);
            if least >= ceiling || least == most {
                return Ok(least);
            } else if most <= floor {
                return Ok(most);
            }
        }
        let mut best = entry.best;
        self.path.push(key);
        let score = self.try_moves(position, depth, window, &mut best)?;
        self.path.pop();
        let least = if score > floor { score } else { -ENDLESS } as i16;
        let most = if score < ceiling { score } else { ENDLESS } as i16;
        self.table[place] = Entry { key, best, depth: depth as i16, least, most };
        Ok(score)
    }

    /// Searches `best` first, and replaces it whenever a move raises the floor.
    fn try_moves(
        &mut self,
        position: &Position,
        depth: i32,
        [mut floor, ceiling]: [i32; 2],
        best: &mut Option<Move>,
    ) -> Result<i32, Stop> {
        let first = self.moves.len();
        for ply in position.moves() {
            let promise = match ply {
                _ if Some(ply) == *best => u32::MAX,
                _ if !ply.removed().is_empty() => u32::MAX - 1,
                _ => *self.credit(ply),
            };
            self.moves.push((Reverse(promise), ply));
        }
        self.moves[first..].sort_by_key(|&(promise, _)| promise);
        let mut most = -ENDLESS;
        for tried in 0..self.moves.len() - first {
            let ply = self.moves[first + tried].1;
            let child = position.play_unchecked(ply);
            let is_late = tried >= 3 && depth >= 3 && ply.removed().is_empty();
            let saved = if is_late { 1 + i32::from(tried >= 8 && depth >= 5) } else { 0 };
            let mut score = ENDLESS;
            if tried > 0 {
                score = -self.score(&child, depth - 1 - saved, [-floor - 1, -floor])?;
            }
            if score > floor && (tried == 0 || saved > 0 || score < ceiling) {
                score = -self.score(&child, depth - 1, [-ceiling, -floor])?;
            }
            most = most.max(score);
            if score > floor {
                (floor, *best) = (score, Some(ply));
            }
            if floor >= ceiling {
                let credit = self.credit(ply);
                *credit = credit.saturating_add(depth.pow(2) as u32);
                break;
            }
        }
        self.moves.truncate(first);
        Ok(most)
    }

    /// The guess, unless a removal does better.
    fn settle(&mut self, position: &Position, [floor, ceiling]: [i32; 2]) -> Result<i32, Stop> {
        let mut most = guess(position) + (mixed(position.key() ^ self.taste) >> 61) as i32 - 4;
        let threats = position.rules().closing_points(position.stones(position.turn()));
        if most >= ceiling || (threats & position.empty()).is_empty() {
            return Ok(most);
        }
        for ply in position.moves().filter(|ply| !ply.removed().is_empty()) {
            let window = [-ceiling, -floor.max(most)];
            most = most.max(-self.score(&position.play_unchecked(ply), 0, window)?);
            if most >= ceiling {
                break;
            }
        }
        Ok(most)
    }

    fn credit(&mut self, ply: Move) -> &mut u32 {
        let [from, to] = [ply.origin(), ply.target()].map(|point| point.map(|at| at.bit().into()));
        &mut self.history[from.unwrap_or(24)][to.unwrap_or(0)]
    }
}
