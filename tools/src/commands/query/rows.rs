//! The rows of a table, each with the line on which it begins.

use super::source::Numbered;
use csv::{ReaderBuilder, StringRecord, Trim};
use merels::notation::MAX_LINE_BYTES;
use std::io::{self, Cursor, Read};

pub struct Row {
    pub line: u64,
    pub cells: StringRecord,
    /// Why its cells cannot be trusted.
    pub damage: Option<String>,
}

pub struct Rows<L>(csv::Reader<Feed<L>>);

impl<L: Iterator<Item = io::Result<Numbered>>> Rows<L> {
    pub fn new(lines: L, separator: u8) -> Rows<L> {
        let feed = Feed { lines, line: Cursor::default(), row: Progress::default() };
        let mut format = ReaderBuilder::new();
        format.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
        Rows(format.from_reader(feed))
    }

    pub fn lines(&mut self) -> &mut L {
        &mut self.0.get_mut().lines
    }
}

impl<L: Iterator<Item = io::Result<Numbered>>> Iterator for Rows<L> {
    type Item = io::Result<Row>;

    fn next(&mut self) -> Option<io::Result<Row>> {
        let mut cells = StringRecord::new();
        let found = self.0.read_record(&mut cells);
        let Progress { line, damage, .. } = std::mem::take(&mut self.0.get_mut().row);
        match found {
            Ok(found) => found.then(|| Ok(Row { line: line.unwrap_or(1), cells, damage })),
            Err(error) => Some(Err(io::Error::other(error))),
        }
    }
}

/// Hands the parser one line at a time, so that what it has been given is the row that it is on.
struct Feed<L> {
    lines: L,
    line: Cursor<String>,
    row: Progress,
}

#[derive(Default)]
struct Progress {
    line: Option<u64>,
    bytes: usize,
    damage: Option<String>,
}

impl<L: Iterator<Item = io::Result<Numbered>>> Read for Feed<L> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            // Every line is given its end, so a row that meets the end of the text is in a quote.
            let is_too_long = self.row.bytes > MAX_LINE_BYTES;
            let next = if is_too_long { None } else { self.lines.next().transpose()? };
            let Some((number, text)) = next else {
                let reach = format!(" within the limit of {MAX_LINE_BYTES} bytes");
                self.row.damage = Some(format!(
                    "a quoted cell is not closed{}, so the rows after it are not read; end it with \"",
                    if is_too_long { &reach } else { "" }
                ));
                return Ok(0);
            };
            let text = text.unwrap_or_else(|damage| {
                self.row.damage = Some(damage);
                " ".to_owned()
            });
            if !text.is_empty() || self.row.line.is_some() {
                self.row.line.get_or_insert(number);
                self.row.bytes += text.len() + 1;
            }
            self.line = Cursor::new(text + "\n");
        }
        self.line.read(buffer)
    }
}
