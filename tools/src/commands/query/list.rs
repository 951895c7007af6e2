//! A batch without a header: the position on each line, and files that are no list of positions.

use merels::Rules;
use merels::notation::{Cause, read_position};
use merels::sheet::line::{OTHER_JSON, is_comment, position_in};
use merels::sheet::{Source, header};
use serde::de::IgnoredAny;
use std::io;

pub const AS_TABLE: &str =
    "a table needs a header with a column named position, or one chosen with --column NAME";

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
