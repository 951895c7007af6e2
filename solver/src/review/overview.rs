//! What many games have in common.

use super::{Mistake, Phase, Review};
use crate::explain::Motif;
use crate::notation::Record;
use crate::{Error, Position, Side};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The most positions that are followed. Past that, only those are counted that have come up already.
const FOLLOWED_POSITIONS: usize = 200_000;

/// The most positions that a report lists.
const LISTED_POSITIONS: usize = 10;

/// The most names of other players that are kept, to suggest.
const SUGGESTED_NAMES: usize = 10;

/// Adds up the mistakes of many reviews, for both sides or for one player.
#[derive(Clone, Debug, Default)]
pub struct Overview {
    report: Report,
    /// By the key of the position's class, with the count of games at its last mistake.
    positions: HashMap<u64, (Recurring, u64)>,
    other_names: BTreeSet<String>,
}

/// The mistakes of many games.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Whose moves count. `None` for everybody's.
    pub player: Option<String>,
    /// The games that count.
    pub games: u64,
    /// The moves that count.
    pub moves: u64,
    /// The mistakes among them.
    pub mistakes: u64,
    /// The mistakes in each phase.
    pub by_phase: BTreeMap<Phase, u64>,
    /// The mistakes with each motif.
    pub by_motif: BTreeMap<Motif, u64>,
    /// The mistakes with no motif, where the win is long and quiet.
    pub quiet: u64,
    /// The positions with a mistake in more than one game, the most frequent first.
    pub recurring: Vec<Recurring>,
}

/// A position that went wrong in several games. Its images under symmetry count as the same.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Recurring {
    /// As it first came up.
    pub position: Position,
    /// The games with a mistake in it.
    pub games: u64,
    /// The number of the first of them.
    pub first_game: u64,
    /// The mistake that was made there.
    #[serde(rename = "move")]
    pub name: String,
    /// The better moves, in a sentence.
    pub advice: String,
}

impl Overview {
    /// With a player, it counts the moves of each side whose tag has that name, in any case.
    pub fn new(player: Option<&str>) -> Overview {
        let report = Report { player: player.map(str::to_owned), ..Report::default() };
        Overview { report, ..Overview::default() }
    }

    /// Whether a game counts, and so is worth a review.
    pub fn wants(&mut self, record: &Record) -> bool {
        !self.sides(record.tags.iter().map(|(tag, name)| (tag, name))).is_empty()
    }

    /// The sides that count in a game with these tags. It notes who else played.
    fn sides<'a>(&mut self, tags: impl IntoIterator<Item = (&'a String, &'a String)>) -> Vec<Side> {
        let Some(player) = &self.report.player else { return Side::BOTH.into() };
        let mut sides = Vec::new();
        for (tag, name) in tags {
            let side =
                Side::BOTH.into_iter().find(|side| tag.eq_ignore_ascii_case(&side.to_string()));
            if name.trim().to_lowercase() == player.trim().to_lowercase() {
                sides.extend(side);
            } else if side.is_some() && self.other_names.len() < SUGGESTED_NAMES {
                self.other_names.insert(name.clone());
            }
        }
        sides
    }

    /// Counts the game with this number in its file.
    pub fn add(&mut self, number: u64, review: &Review) {
        let sides = self.sides(&review.tags);
        self.report.games += u64::from(!sides.is_empty());
        self.report.moves +=
            review.moves.iter().filter(|ply| sides.contains(&ply.side)).count() as u64;
        for mistake in review.mistakes.iter().filter(|mistake| sides.contains(&mistake.side)) {
            self.report.mistakes += 1;
            *self.report.by_phase.entry(mistake.phase).or_default() += 1;
            match mistake.explanation.motif {
                Some(motif) => *self.report.by_motif.entry(motif).or_default() += 1,
                None => self.report.quiet += 1,
            }
            self.follow(number, mistake);
        }
    }

    fn follow(&mut self, first_game: u64, mistake: &Mistake) {
        let position = mistake.position;
        let key = position.class_key();
        if let Some((known, last)) = self.positions.get_mut(&key) {
            known.games += u64::from(*last != self.report.games);
            *last = self.report.games;
        } else if self.positions.len() < FOLLOWED_POSITIONS {
            let (name, advice) = (mistake.name.clone(), mistake.advice.clone());
            let first = Recurring { position, games: 1, first_game, name, advice };
            self.positions.insert(key, (first, self.report.games));
        }
    }

    /// It fails if a player was named who has no game.
    pub fn report(self) -> Result<Report, Error> {
        if let Some(player) = self.report.player.as_ref().filter(|_| self.report.games == 0) {
            let names = Vec::from_iter(self.other_names.iter().map(|name| format!("{name:?}")));
            return Err(Error::Input(match &names[..] {
                [] => format!(
                    "no game names its players, so none is {player:?}’s; add White and Black tags"
                ),
                _ => format!(
                    "no game has the player {player:?}; choose one such as {}",
                    names.join(", ")
                ),
            }));
        }
        let positions = self.positions.into_values().map(|(known, _)| known);
        let mut recurring = Vec::from_iter(positions.filter(|known| known.games > 1));
        recurring
            .sort_by_key(|known| (Reverse(known.games), known.first_game, known.position.key()));
        recurring.truncate(LISTED_POSITIONS);
        Ok(Report { recurring, ..self.report })
    }
}

impl Report {
    /// Each kind of mistake in words with its count, the most frequent first.
    pub fn kinds(&self) -> Vec<(String, u64)> {
        let named = self.by_motif.iter().map(|(motif, &count)| (motif.to_string(), count));
        let quiet = (self.quiet > 0).then(|| ("a long and quiet win".to_owned(), self.quiet));
        let mut kinds = Vec::from_iter(named.chain(quiet));
        kinds.sort_by_key(|&(_, count)| Reverse(count));
        kinds
    }
}
