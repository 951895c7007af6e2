//! The scores of a position with a ban, which no table has.
//!
//! A ban ends with its side's next move, so alpha-beta soon comes to positions that have none.

use crate::{Score, Scores, Solution, without_moves};
use merels_game::{Metric, Position};

/// The scores between which a search must be exact. Beyond them a bound will do.
type Window = (Score, Score);

const EVERY_SCORE: Window = (Score(-i16::MAX), Score(i16::MAX));
/// Just wide enough to tell a win, a draw and a loss apart.
const VALUE_ONLY: Window = (Score(-1), Score(1));

impl Solution {
    /// After an exit, the distance to the next conversion is not needed.
    pub(crate) fn search_bans(&self, position: &Position, follows_exit: bool) -> Scores {
        let conversion =
            self.search(position, Metric::Dtc, if follows_exit { VALUE_ONLY } else { EVERY_SCORE });
        let mate =
            (self.metric == Metric::Dtm).then(|| self.search(position, Metric::Dtm, EVERY_SCORE));
        Scores { conversion, mate: mate.unwrap_or(conversion) }
    }

    fn search(&self, position: &Position, metric: Metric, (floor, ceiling): Window) -> Score {
        let pick =
            |scores: Scores| if metric == Metric::Dtm { scores.mate } else { scores.conversion };
        // A ban can only harm its side, so a mover that has none gets at least what the table says.
        let mut best = match position.ban(position.turn()) {
            None => pick(self.look_up(&position.without_bans())),
            Some(_) => pick(without_moves(position)),
        };
        if !position.has_ban() {
            return best;
        }
        // Quiet moves come first, as they set no new ban.
        let moves = |converts| position.moves().filter(move |ply| ply.converts() == converts);
        for ply in moves(false).chain(moves(true)) {
            if best >= ceiling {
                break;
            }
            let window = match ply.converts() && metric == Metric::Dtc {
                true => VALUE_ONLY,
                // It is a ply wider, as the child is a ply nearer the end.
                false => (
                    Score(-ceiling.0.saturating_add(1)),
                    Score((-floor.max(best).0).saturating_add(1)),
                ),
            };
            let found = self.search(&position.play_unchecked(ply), metric, window);
            best = best.max(pick(Scores::both(found).before(ply.converts())));
        }
        best
    }
}
