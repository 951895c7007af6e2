//! A batch without a header: the position on each line, and files that are no list of positions.

use super::header;
use super::source::Source;
use merels::Rules;
use merels::notation::{Cause, read_position};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::borrow::Cow;
use std::io;

pub const AS_TABLE: &str =
    "a table needs a header with a column named position, or one chosen with --column NAME";

const OTHER_JSON: &str = "this is JSON, in no format that Merels reads; it reads a position a line \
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

/// The one complaint about a JSON document of many lines, if `source` is at the start of one.
pub fn json_document(source: &mut Source) -> io::Result<Option<String>> {
    let Some(line) = source.next().transpose()? else { return Ok(None) };
    let opens = line.text().is_ok_and(|text| {
        let goes_on = serde_json::from_str::<IgnoredAny>(&text).is_err_and(|error| error.is_eof());
        // A sampled line that was cut short spoils only itself.
        goes_on && text.trim().starts_with(['{', '[']) && !text.trim().starts_with("{\"position\"")
    });
    let complaint = opens.then(|| format!("line {}: {OTHER_JSON}", line.number));
    source.put_back([line].into_iter());
    Ok(complaint)
}

/// The one complaint about a file in which no line is in a known format. Reads up to the first that is.
pub fn unknown_format(source: Source, rules: Rules) -> io::Result<Option<String>> {
    let mut first = None;
    for line in source {
        let line = line?;
        let complaint = match line.text() {
            Err(error) => error.to_string(),
            Ok(text) if is_comment(&text) => continue,
            Ok(text) => match position_in(&text).map(|text| read_position(&text, rules)) {
                Err(complaint) => complaint,
                Ok(Err(error))
                    if error.cause == Cause::UnknownFormat
                        && !header::holds_position(&text, rules) =>
                {
                    format!("{error}; {AS_TABLE}")
                }
                Ok(_) => return Ok(None),
            },
        };
        first.get_or_insert_with(|| format!("line {}: {complaint}", line.number));
    }
    Ok(first)
}
