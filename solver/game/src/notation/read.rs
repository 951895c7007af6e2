//! A position with the moves that follow it, as a person or a program gives them.

use super::error::ReadError;
use super::moves::{End, read_list};
use super::record::Record;
use super::text::is_blank;
use super::{engine, position};
use crate::{Position, Rules, Setup};

/// Reads a position in Merels' own format, a Sanmill FEN of any age, an MFEN or Malom's clipboard.
/// An engine's line, `position fen FEN moves d6 f4`, gives the position after its moves.
pub fn read_position(text: &str, rules: Rules) -> Result<Position, ReadError> {
    let halves = engine::split(text);
    let start = read_start(halves.start, rules)?;
    halves.moves.map_or(Ok(start), |moves| Ok(read_list(moves, &start, End::MayOwe)?.end))
}

/// Reads the game that `moves` make from a position, or from the empty board. The last move may
/// close a mill and leave its removal owing, which [`Record::end`] then shows.
///
/// ```
/// let game = merels_game::notation::read_game(None, "d6 f4 d7 g4 d5", Default::default())?;
/// assert_eq!(game.moves.len(), 4);
/// assert_eq!(game.end()?.to_string(), ".W..W..W.....BB......... w 6 7 x");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_game(position: Option<&str>, moves: &str, rules: Rules) -> Result<Record, ReadError> {
    let halves = engine::split(position.unwrap_or(engine::EMPTY_BOARD));
    let mut start = read_start(halves.start, rules)?;
    let mut played = read_list(halves.moves.unwrap_or_default(), &start, End::MayOwe)?;
    if !moves.chars().all(is_blank) {
        let mut before = played.moves;
        if !played.open_mill.is_empty() {
            // The removal is a move of its own from there.
            (start, before) = (played.end, Vec::new());
        }
        played = read_list(moves, &played.end, End::MayOwe)?;
        played.moves.splice(..0, before);
    }
    Ok(Record::played(start, played))
}

/// A position with no moves after it, or the empty board.
pub(super) fn read_start(text: Option<&str>, rules: Rules) -> Result<Position, ReadError> {
    let empty = Setup::start(rules);
    text.map_or_else(|| Ok(Position::new(rules, empty)?), |text| position::read(text, rules))
}
