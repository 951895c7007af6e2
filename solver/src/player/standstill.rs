//! Drawn games that have stood still, and how they come to an end where no limit ends them.

use crate::{Move, Position};
use merels_game::Game;

/// The plies without a removal or a placement after which a game has stood still.
const STANDSTILL: u16 = 50;

pub(super) fn stands_still(game: &Game) -> bool {
    game.position().clock() >= STANDSTILL
}

/// Whether a drawn game should be steered to a repetition, since nothing else would end it.
pub(super) fn needs_repetition(game: &Game) -> bool {
    let draws = game.draw_rules();
    stands_still(game) && draws.repetition && draws.no_capture_limit.is_none()
}

/// How near a move comes to repeating: how often the position after it has stood, and then how
/// often the mover's own stones have stood so, which leads it to go back and forth.
pub(super) fn familiarity(game: &Game, ply: Move) -> (usize, usize) {
    let (mover, after) = (game.position().turn(), game.position().play_unchecked(ply));
    let has_same_stones = |then: &&Position| then.stones(mover) == after.stones(mover);
    (game.occurrences(&after), game.recent_positions().iter().filter(has_same_stones).count())
}
