//! The opponent.

use super::game::Game;
use clap::ValueEnum;
use merels::{Distance, Error, Move, Position, RankedMove, Tablebase, Value};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use std::cmp::Reverse;

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    /// Never errs
    Perfect,
    /// Plays one move in ten at random
    Hard,
    /// Plays one move in four at random
    Medium,
    /// Plays every other move at random
    Easy,
    /// Plays every move at random
    Random,
}

impl Level {
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    fn share_at_random(self) -> f64 {
        match self {
            Level::Perfect => 0.0,
            Level::Hard => 0.1,
            Level::Medium => 0.25,
            Level::Easy => 0.5,
            Level::Random => 1.0,
        }
    }
}

pub struct Engine {
    pub tablebase: Tablebase,
    pub level: Level,
    pub chance: ChaCha8Rng,
}

/// What a move is worth in a game with repetition and a no-capture limit. The least is the best.
///
/// The winner shortens each measure and the loser stretches it. `dtc` comes before `dtm`, since
/// the shortest mate may put off a removal until the limit has drawn the game.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Preference {
    value: Reverse<Value>,
    dtc: i32,
    /// Whether the count that starts after this move outlasts the limit.
    next_too_long: i32,
    dtm: i32,
    next_dtc: i32,
    losing_replies: Reverse<f64>,
}

impl Engine {
    /// A move at the engine's level, in a game that is not over.
    pub fn choose(&mut self, game: &Game) -> Result<Option<Move>, Error> {
        let choices = if self.chance.random_bool(self.level.share_at_random()) {
            game.position().legal_moves()
        } else {
            self.best_of(game, &self.tablebase.rank_moves(game.position())?)?
        };
        Ok(choices.choose(&mut self.chance).copied())
    }

    /// Those of `moves` that perfect play chooses among.
    pub fn best_of(&self, game: &Game, moves: &[RankedMove]) -> Result<Vec<Move>, Error> {
        let mut judged = Vec::new();
        for ranked in moves {
            judged.push((self.preference(game, ranked)?, ranked.ply));
        }
        let preferences = judged.iter().map(|&(preference, _)| preference);
        let best = preferences.reduce(|best, other| if other < best { other } else { best });
        judged.retain(|&(preference, _)| Some(preference) == best);
        Ok(judged.into_iter().map(|(_, ply)| ply).collect())
    }

    fn preference(&self, game: &Game, ranked: &RankedMove) -> Result<Preference, Error> {
        let after = game.position().play(ranked.ply)?;
        let repeats = game.occurrences(&after) >= 2;
        let value = if repeats { Value::Draw } else { ranked.evaluation.value };
        let sign = match value {
            Value::Win => 1,
            Value::Draw => 0,
            Value::Loss => -1,
        };
        let plies = |distance: Option<Distance>| sign * distance.map_or(0, |plies| plies.0.into());
        let next = if value == Value::Draw { None } else { self.next_dtc(&after)? };
        Ok(Preference {
            value: Reverse(value),
            dtc: plies(ranked.evaluation.dtc),
            next_too_long: sign * i32::from(next.is_some_and(|next| next.0 > game.limit())),
            dtm: plies(ranked.evaluation.dtm),
            next_dtc: plies(next),
            // A draw by repetition gives the opponent no more chances to err.
            losing_replies: Reverse(if repeats {
                -1.0
            } else {
                ranked.losing_replies.unwrap_or(1.0)
            }),
        })
    }

    /// The `dtc` of a decided position. With one stone left to place there is none yet, so this
    /// looks past that placement: a side's own last placement may be the one before it.
    fn next_dtc(&self, position: &Position) -> Result<Option<Distance>, Error> {
        let found = self.tablebase.probe(position)?;
        let counts = position.subspace();
        if found.dtc.is_some() || (counts.mover_hand, counts.other_hand) != (1, 0) {
            return Ok(found.dtc);
        }
        let mut distances = Vec::new();
        for ply in position.legal_moves() {
            let after = self.tablebase.probe(&position.play(ply)?)?;
            distances.extend(after.dtc.filter(|_| -after.value == found.value));
        }
        let distances = distances.into_iter();
        Ok(if found.value == Value::Win { distances.min() } else { distances.max() })
    }
}
