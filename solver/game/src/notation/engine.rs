//! The line that a client sends to an engine: `position fen FEN moves d6 f4`.

use super::text::{is_blank, unwrapped, words};

pub(super) const EMPTY_BOARD: &str = "startpos";

/// The two halves of such a line. A plain position is one with no moves.
pub(super) struct Halves<'a> {
    /// `None` for `startpos`.
    pub(super) start: Option<&'a str>,
    pub(super) moves: Option<&'a str>,
}

pub(super) fn split(text: &str) -> Halves<'_> {
    let text = unwrapped(text);
    let text = after(text, "position").unwrap_or(text);
    let text = after(text, "fen").unwrap_or(text);
    let mut marks = text.match_indices("moves").map(|(place, _)| text.split_at(place));
    let halves = marks.find_map(|(start, rest)| {
        Some((start, after(rest, "moves").filter(|_| start.ends_with(is_blank))?))
    });
    let start = halves.map_or(text, |(start, _)| start);
    Halves {
        start: (!words(start).eq([EMPTY_BOARD])).then_some(start),
        moves: halves.map(|(_, moves)| moves),
    }
}

/// What follows `word`, if the text begins with it.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    let is_word =
        head.eq_ignore_ascii_case(word) && (rest.is_empty() || rest.starts_with(is_blank));
    is_word.then(|| rest.trim_start_matches(is_blank))
}
