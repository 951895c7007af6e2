//! Why a position is won, and why a move is a mistake.
//!
//! An explanation starts from a [line that shows the win](Tablebase::winning_line). A [`Motif`] is
//! named only if its definition holds on that line, and each sentence states what was tested.

mod finish;
mod motif;
mod words;

pub use motif::Motif;

use crate::notation::{Labels, write_move};
use crate::{Error, Move, Position, Tablebase, Value};
use finish::Win;
use merels_tables::tablebase::sort_by_appeal;
use serde::Serialize;
use words::Words;

/// The most plies of a line that explains.
pub const LONGEST_EXPLANATION: usize = 40;

/// Why a move lowers its player's value.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// For a move that loses, the moves that punish it, starting with the opponent's.
    pub refutation: Vec<String>,
    /// For a move that turns a win into a draw, the winning line that was there in its place.
    pub missed: Vec<String>,
    /// The pattern behind the mistake. `None` if the win is long and quiet.
    pub motif: Option<Motif>,
    /// The reason, for a beginner.
    pub why: String,
}

/// How a won or lost position is decided.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// Play until the loser has lost a stone or the game.
    pub line: Vec<String>,
    /// The pattern that the line ends in. `None` if the win is long and quiet.
    pub motif: Option<Motif>,
    /// The same in words.
    pub why: String,
}

impl Plan {
    /// `None` in a draw, and once the game is over.
    pub fn of(
        base: &Tablebase,
        position: &Position,
        labels: Labels,
    ) -> Result<Option<Plan>, Error> {
        let line = base.winning_line(position, LONGEST_EXPLANATION)?;
        let winner = crate::answer::winner(position, base.value(position)?);
        Ok(winner.filter(|_| !line.is_empty()).map(|winner| {
            let win = Win::new(position, line, winner);
            let why = Words::new(&win, labels).plan();
            Plan { line: names(&win.line, labels), motif: win.motif(), why }
        }))
    }
}

/// A move that lowers its player's value, with what is known of it.
pub(crate) struct Slip<'a> {
    pub position: &'a Position,
    pub played: Move,
    pub before: Value,
    pub after: Value,
    /// The moves that keep the value, best first. There is at least one.
    pub better: &'a [Move],
}

impl Slip<'_> {
    pub(crate) fn explain(&self, base: &Tablebase, labels: Labels) -> Result<Explanation, Error> {
        // A sentence names the move that a person would find first.
        let mut better = self.better.to_vec();
        better.sort_by_key(Move::name_order);
        sort_by_appeal(self.position, &mut better, |&ply| ply);
        Slip { better: &better, ..*self }.explain_by_first(base, labels)
    }

    fn explain_by_first(&self, base: &Tablebase, labels: Labels) -> Result<Explanation, Error> {
        let loses = self.after == Value::Loss;
        let win = if loses { self.refutation(base)? } else { self.missed_win(base)? };
        let words = Words::new(&win, labels);
        // A mill that is punished at once matters more than one that was passed over.
        let is_quick = loses && win.motif().is_some() && win.line.len() <= 3;
        let (motif, why) = match (self.right_stone(), self.missed_mill().filter(|_| !is_quick)) {
            (Some(right), _) => (Some(Motif::WrongStone), words.wrong_stone(self, right)),
            (_, Some(mill)) => (Some(Motif::MissedMill), words.missed_mill(self, mill)),
            _ if loses => (win.motif(), words.refutation(self)),
            _ => (win.motif(), words.missed_win()),
        };
        let line = names(&win.line, labels);
        let (refutation, missed) = if loses { (line, Vec::new()) } else { (Vec::new(), line) };
        Ok(Explanation { refutation, missed, motif, why })
    }

    fn refutation(&self, base: &Tablebase) -> Result<Win, Error> {
        let after = self.position.play_unchecked(self.played);
        Ok(Win::new(&after, base.winning_line(&after, LONGEST_EXPLANATION)?, after.turn()))
    }

    fn missed_win(&self, base: &Tablebase) -> Result<Win, Error> {
        let mut line = match self.right_stone() {
            Some(right) => vec![right],
            None => base.winning_line(self.position, LONGEST_EXPLANATION)?,
        };
        // The database knows nothing of a repetition that has ruled out its own choice.
        if line.first().is_none_or(|first| !self.better.contains(first)) {
            line = vec![self.better[0]];
            if !self.position.strikes(line[0]) {
                let after = self.position.play_unchecked(line[0]);
                line.extend(base.winning_line(&after, LONGEST_EXPLANATION - 1)?);
            }
        }
        Ok(Win::new(self.position, line, self.position.turn()))
    }

    /// The same mill with a removal that keeps the value.
    fn right_stone(&self) -> Option<Move> {
        let is_same_mill = |ply: &&Move| ply.landing() == self.played.landing();
        self.better.iter().find(is_same_mill).copied()
    }

    /// A mill that keeps the value, where the move closed none.
    fn missed_mill(&self) -> Option<Move> {
        let mills = self.position.open_mills();
        let closes = |ply: &&Move| {
            ply.target().is_some_and(|to| mills.contains(to)) && self.position.strikes(**ply)
        };
        self.better.iter().find(closes).copied().filter(|_| self.played.removed().is_empty())
    }
}

fn names(line: &[Move], labels: Labels) -> Vec<String> {
    line.iter().map(|&ply| write_move(ply, labels)).collect()
}
