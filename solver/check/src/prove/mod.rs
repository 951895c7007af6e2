//! Gasser's proof, run again: a search from the empty board down to the movement tables.
//!
//! It uses the plain move generator and reads no placement table, so it is a second way to the
//! value of the game. Afterwards it holds its answers against those tables, if they are there.

mod gasser;
mod order;
mod reachable;
mod search;
mod starts;
mod table;

pub use gasser::Figure;
pub use starts::{Start, prove_starts};

use crate::verify::{Finding, Stones};
use merels_game::{Metric, Move, Position, Rules, Value};
use merels_tables::{Error, Tablebase};
use search::Search;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use table::Table;

const MOST_STONES: u8 = 9;

/// How many of the search's answers are held against the placement tables.
const COMPARED: usize = 100_000;

/// The most disagreements that are listed.
const LISTED: usize = 20;

/// What the search found.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// The value of the game for White, who begins.
    pub value: Value,
    /// The first moves that differ by more than a symmetry, with their values for White.
    #[serde(rename = "moves", serialize_with = "as_objects")]
    pub first_moves: Vec<(Move, Value)>,
    /// Positions whose moves were searched. Threads race, so it varies from run to run.
    pub positions: u64,
    /// Values read from movement tables.
    pub probes: u64,
    /// Answers of the search that were held against placement tables; 0 without such tables.
    pub compared: u64,
    /// The first few of those that the tables contradict.
    pub disagreements: Vec<Finding>,
    /// Gasser's figures beside this database's. Empty if there is a disagreement, or if the rules
    /// differ from his in more than the stones.
    #[serde(rename = "gasser")]
    pub figures: Vec<Figure>,
}

fn as_objects<S: serde::Serializer>(moves: &[(Move, Value)], to: S) -> Result<S::Ok, S::Error> {
    #[derive(serde::Serialize)]
    struct FirstMove {
        r#move: Move,
        value: Value,
    }
    to.collect_seq(moves.iter().map(|&(r#move, value)| FirstMove { r#move, value }))
}

/// Finds the value of the game from the movement tables alone, on rayon's threads.
///
/// `progress` is told now and then how many positions have been searched. It refuses what [`admit`] does.
pub fn prove(tablebase: &Tablebase, progress: impl Fn(u64) + Sync) -> Result<Proof, Error> {
    let (rules, search) = (tablebase.rules(), Search::new(tablebase, &progress)?);
    let start = Position::start(rules)?;
    let (mut first_moves, mut seen) = (Vec::new(), BTreeSet::new());
    for ply in start.moves() {
        let child = start.play_unchecked(ply);
        if seen.insert(Stones::new(child.mover(), child.other()).least_image()) {
            first_moves.push((ply, -search.value(&child)?));
        }
    }
    let value = first_moves.iter().map(|&(_, value)| value).fold(Value::Loss, Value::max);
    let mut proof = Proof {
        value,
        first_moves,
        positions: search.positions.into_inner(),
        probes: search.probes.into_inner(),
        compared: 0,
        disagreements: Vec::new(),
        figures: Vec::new(),
    };
    proof.compare_all(tablebase, &start, &search.table)?;
    if proof.disagreements.is_empty() {
        proof.figures = gasser::figures(value, tablebase)?;
    }
    Ok(proof)
}

/// Why a game cannot be proved by a search. Its database can still be verified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unprovable {
    /// Stones move while others are in hand.
    #[error(
        "prove does not support Lasker Morris, where stones move while others are in hand, so \
         that no search of fixed depth reaches the movement tables"
    )]
    Lasker,
    /// A side has this many stones, which is more than nine.
    #[error("prove does not support {0} stones, since the search is too deep beyond {MOST_STONES}")]
    Stones(u8),
    /// The board is a small one.
    #[error(
        "prove does not support a small board, whose every position a full verify checks in seconds"
    )]
    SmallBoard,
    /// With a handicap, a ban can arise while stones are being placed.
    #[error(
        "prove does not support a handicap with a ban on going back, as its search remembers no bans"
    )]
    Bans,
}

/// Whether [`prove`] takes a game on.
pub fn admit(rules: Rules) -> Result<(), Unprovable> {
    if rules.board().is_small() {
        Err(Unprovable::SmallBoard)
    } else if rules.bans_returns() && rules.handicap != 0 {
        Err(Unprovable::Bans)
    } else if rules.mixes_phases() {
        Err(Unprovable::Lasker)
    } else if rules.hands().larger() > MOST_STONES {
        Err(Unprovable::Stones(rules.hands().larger()))
    } else {
        Ok(())
    }
}

impl Proof {
    fn compare_all(
        &mut self,
        tablebase: &Tablebase,
        start: &Position,
        table: &Table,
    ) -> Result<(), Error> {
        self.compare(tablebase, start, self.value..=self.value)?;
        for (ply, value) in self.first_moves.clone() {
            self.compare(tablebase, &start.play_unchecked(ply), -value..=-value)?;
        }
        let answers = table.answers().map(|(question, yes)| (question.parts(start.rules()), yes));
        let placing = answers.filter(|((position, _), _)| !position.subspace().is_movement());
        for ((position, goal), yes) in placing.take(COMPARED) {
            let proved = match (goal, yes) {
                (_, true) => goal..=Value::Win,
                (Value::Win, false) => Value::Loss..=Value::Draw,
                (_, false) => Value::Loss..=Value::Loss,
            };
            self.compare(tablebase, &position, proved)?;
        }
        Ok(())
    }

    fn compare(
        &mut self,
        tablebase: &Tablebase,
        position: &Position,
        proved: RangeInclusive<Value>,
    ) -> Result<(), Error> {
        let stored = match tablebase.value(position) {
            Err(Error::NotSolved { .. }) => return Ok(()),
            stored => stored?,
        };
        self.compared += 1;
        if !proved.contains(&stored) && self.disagreements.len() < LISTED {
            let (least, most) = proved.into_inner();
            let proved =
                if least == most { least.to_string() } else { format!("{least} or a {most}") };
            self.disagreements.push(Finding {
                damage: None,
                file: tablebase.tables().path(position.subspace(), Metric::Wdl),
                position: Some(*position),
                problem: format!("the table has a {stored}, but the search gives a {proved}"),
            });
        }
        Ok(())
    }
}
