//! Telling a table from a position a line: the search for a header that names the positions' column.

use super::line;
use super::rows::{Row, Rows, cells_of};
use super::source::{Source, is_blank};
use crate::notation::{MAX_LINE_BYTES, decode_text, read_position};
use crate::{NamedGame, Rules};
use std::io;

/// The name of the column of positions, unless another is asked for.
pub const USUAL_COLUMN: &str = "position";

/// The most lines in which a header is looked for, blank ones aside.
const HEAD_LINES: usize = 100;

const SEPARATORS: [u8; 3] = *b",;\t";

/// A table of one column shows no separator, and its positions may hold any of them.
pub const NO_SEPARATOR: u8 = 0x1f;

pub struct Header {
    pub row: Row,
    pub separator: u8,
}

/// Finds the header above the first position, and leaves `source` at it. Without one, `source` is
/// left as it was. Unless `waits`, only the lines that arrive with the first are looked at.
pub fn find(
    source: &mut Source,
    column: &str,
    rules: Rules,
    waits: bool,
) -> io::Result<Option<Header>> {
    let (mut head, mut bytes, mut first_position) = (Vec::new(), 0, None);
    let mut filled = 0;
    while filled < HEAD_LINES && bytes < MAX_LINE_BYTES && first_position.is_none() {
        if !(waits || filled == 0 || source.has_arrived()) {
            break;
        }
        let Some(line) = source.next().transpose()? else { break };
        bytes += 1 + line.bytes.as_ref().map_or(MAX_LINE_BYTES, Vec::len);
        if line.text().is_ok_and(|text| !line::is_comment(&text) && holds_position(&text, rules)) {
            first_position = Some(line);
        } else {
            filled += usize::from(!is_blank(&line));
            head.push(line);
        }
    }
    let candidates = SEPARATORS.into_iter().flat_map(|separator| {
        let rows = Rows::new(head.iter().cloned().map(Ok), separator).flatten();
        let headers =
            rows.filter(|row| row.damage.is_none() && places(row, column).next().is_some());
        headers.map(move |row| Header { row, separator })
    });
    // A title may be the very word, but the header is wider than it or below it.
    let mut header = candidates.max_by_key(|header| (header.row.cells.len(), header.row.line));
    if let Some(header) = &mut header {
        head.retain(|line| line.number >= header.row.line);
        if header.row.cells.len() == 1 {
            header.separator = NO_SEPARATOR;
        }
    }
    source.put_back(head.into_iter().chain(first_position));
    Ok(header)
}

/// The complaint if [`find`] finds none.
pub fn missing(column: &str) -> String {
    format!(
        "no column is named {column:?}; the header must stand above the first position and \
         within the first {HEAD_LINES} lines, with commas, semicolons or tabs between its names"
    )
}

/// The names in a row's cells, in lower case.
pub fn names(row: &Row) -> impl Iterator<Item = String> {
    row.cells.iter().map(|cell| decode_text(cell).trim().trim_matches('"').to_lowercase())
}

/// The indices of the cells that have this name, in any letter case.
pub fn places(row: &Row, column: &str) -> impl Iterator<Item = usize> {
    let column = column.trim().to_lowercase();
    names(row).enumerate().filter(move |(_, name)| *name == column).map(|(place, _)| place)
}

/// Whether a line is a position, or has one among its cells.
pub fn holds_position(text: &str, rules: Rules) -> bool {
    let is_position = |text: &str| read_position(text, rules).is_ok();
    let has_one = |separator| {
        let cells = || cells_of(text.as_bytes(), separator).unwrap_or_default();
        text.as_bytes().contains(&separator)
            && cells().iter().any(|cell| is_position(&String::from_utf8_lossy(cell)))
    };
    line::position_in(text).is_ok_and(|text| is_position(&text))
        || SEPARATORS.into_iter().any(has_one)
}

/// Whether a line that is no position looks like a table's: a header, or a position among cells.
pub fn is_tabular(text: &str, rules: Rules) -> bool {
    let has_cells = text.bytes().any(|byte| SEPARATORS.contains(&byte));
    let is_words = || !text.contains(|c: char| c.is_ascii_digit());
    (has_cells && (is_words() || holds_position(text, rules)))
        || text.trim().eq_ignore_ascii_case(USUAL_COLUMN)
}

/// Whether a line has a position's four fields in four cells, and a number in a fifth.
pub fn has_fifth_cell(text: &str) -> bool {
    let mut cells =
        text.split(SEPARATORS.map(char::from)).map(|cell| cell.trim_matches([' ', '"']));
    cells.next().is_some_and(|board| {
        NamedGame::all().iter().any(|game| board.len() == usize::from(game.rules().board().size()))
    }) && cells.nth(3).is_some_and(|cell| cell.parse::<u64>().is_ok())
}
