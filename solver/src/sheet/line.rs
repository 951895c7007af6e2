//! What one line of a list of positions asks.

use serde::Deserialize;
use serde::de::IgnoredAny;
use std::borrow::Cow;

/// The complaint about JSON that is no position.
pub const OTHER_JSON: &str = "this is JSON, in no format that Merels reads; it reads a position a line \
     (its own, a Sanmill FEN, an MFEN, Malom's clipboard or an engine's line), a CSV table with a \
     column named position, or an object a line with the text \"position\", as merels sample --json \
     prints";

/// A line of `merels sample --json`, or of an earlier batch.
#[derive(Deserialize)]
struct Sampled {
    position: String,
}

/// Whether a line asks nothing: it is blank, a comment, or the fence of a block of code.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
}

/// The position's text, without a comment or the answer that Merels printed after it.
pub fn position_in(line: &str) -> Result<Cow<'_, str>, String> {
    let line = line.trim();
    if line.starts_with('{') {
        let sampled = serde_json::from_str::<Sampled>(line.trim_end_matches(','));
        let refuse = |error: serde_json::Error| {
            // The parser counts lines within this one, which would contradict the file's.
            let fault = error.to_string().replace("line 1 column", "column");
            format!("{OTHER_JSON} ({fault})")
        };
        return sampled.map(|sampled| sampled.position.into()).map_err(refuse);
    }
    if line.starts_with('[') && serde_json::from_str::<IgnoredAny>(line).is_ok() {
        return Err(OTHER_JSON.to_owned());
    }
    // A spreadsheet may have saved the answers again, with quotes and other separators.
    let separators = ['\t', ' ', ',', ';'];
    let is_tail = |&(place, mark): &(usize, &str)| {
        let cell = line[place + 1..].split(separators).next().unwrap_or_default();
        let is_value = |value: &&str| cell.trim_matches('"').eq_ignore_ascii_case(value);
        ["win", "draw", "loss"].iter().any(is_value)
            || (cell.starts_with('#') && mark.trim().is_empty())
    };
    let end = line.match_indices(separators).find(is_tail).map_or(line.len(), |(place, _)| place);
    Ok(line[..end].into())
}
