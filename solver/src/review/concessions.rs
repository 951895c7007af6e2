//! Moves that keep a draw, but a poorer one than was to be had.

use super::Ply;
use crate::answer::{alternatives, ending};
use crate::notation::{Labels, write_move};
use crate::{DrawRank, Error, Move, Position, Side, Tablebase};
use serde::Serialize;

/// A move that lowers the rank of its player's draw. It is no mistake, as the value stays.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Concession {
    /// Its number.
    pub ply: usize,
    /// The move as it is written.
    #[serde(rename = "move")]
    pub name: String,
    /// The side that made it.
    pub side: Side,
    /// The rank for `side` before it.
    pub before: DrawRank,
    /// The rank for `side` after it.
    pub after: DrawRank,
    /// The moves that would have kept the rank, best first.
    pub better: Vec<String>,
    /// All that in words.
    pub text: String,
}

impl Concession {
    /// Judges a move, which was `played` from `position`.
    pub(super) fn of(
        tablebase: &Tablebase,
        (position, played): (&Position, Move),
        ply: &Ply,
        labels: Labels,
    ) -> Result<Option<Concession>, Error> {
        let ranks = ply.before.draw_rank.zip(ply.after.draw_rank);
        let Some((before, after)) = ranks.filter(|(before, after)| after < before) else {
            return Ok(None);
        };
        let keeping = tablebase.moves_by_worth(position)?.into_iter();
        let keeping = keeping.filter(|ranked| ranked.evaluation.draw_rank == Some(before));
        let keeping = Vec::from_iter(keeping.map(|ranked| ranked.ply));
        let better = keeping.iter().map(|&ply| write_move(ply, labels)).collect();
        let had = tablebase.pressure(position, before).filter(|had| had.side == ply.side);
        let given = tablebase.pressure(&position.play_unchecked(played), -after);
        let cost = match (had, given.filter(|given| given.side != ply.side)) {
            (Some(had), _) => {
                format!("Lets the pressure go: {} could force {}", had.side, ending(&had))
            }
            (None, Some(given)) => {
                format!("Gives ground: {} can now force {}", given.side, ending(&given))
            }
            (None, None) => "Settles for a poorer ending".to_owned(),
        };
        let text = format!(
            "{cost}. The better draw is kept by {}",
            alternatives(position, &keeping, labels)
        );
        let Ply { ply, side, .. } = *ply;
        Ok(Some(Concession {
            ply,
            name: write_move(played, labels),
            side,
            before,
            after,
            better,
            text,
        }))
    }
}
