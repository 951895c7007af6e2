//! The rows of a table, as bytes, each with the line on which it begins.

use super::source::Source;
use crate::notation::{ByteLine, MAX_LINE_BYTES, decode_text};
use csv::{ByteRecord, ReaderBuilder};
use std::collections::VecDeque;
use std::io::{self, Cursor, Read};
use std::mem;

pub struct Row {
    pub line: u64,
    pub cells: ByteRecord,
    /// The row as it was written, if other programs will find the same cells in that.
    pub verbatim: Option<Vec<u8>>,
    /// Why its cells cannot be trusted.
    pub damage: Option<String>,
}

impl Row {
    /// Whether it asks nothing: it is empty, or the fence of a block of code.
    pub fn is_empty(&self) -> bool {
        let is_fence = self.cells.len() == 1 && self.cells[0].trim_ascii() == b"```";
        let is_blank = |cell| decode_text(cell).trim().is_empty();
        self.damage.is_none() && (is_fence || self.cells.iter().all(is_blank))
    }

    /// The cells beyond a header of this width.
    pub fn surplus(&self, width: usize) -> impl Iterator<Item = &[u8]> {
        self.cells.iter().skip(width).filter(|cell| !cell.trim_ascii().is_empty())
    }
}

pub struct Rows<L> {
    parser: csv::Reader<Feed<L>>,
    separator: u8,
}

impl<L: Iterator<Item = io::Result<ByteLine>>> Rows<L> {
    pub fn new(lines: L, separator: u8) -> Rows<L> {
        let (again, chunk, row) = Default::default();
        Rows { parser: parser(Feed { lines, again, chunk, row }, separator), separator }
    }

    fn read(&mut self) -> io::Result<Option<Row>> {
        let mut cells = ByteRecord::new();
        if !self.parser.read_byte_record(&mut cells)? {
            return Ok(None);
        }
        let feed = self.parser.get_mut();
        let Progress { lines, bytes, is_unclosed, .. } = mem::take(&mut feed.row);
        if lines.len() > 1 {
            // The parser was given LF for every line end.
            cells = cells_of(&bytes, self.separator)?;
            let is_whole = lines.iter().all(|line| line.bytes.is_some());
            if is_unclosed || !is_whole || !quotes_pair_up(&bytes, &cells) {
                feed.again = lines.into();
                return self.read();
            }
        }
        let mut row = Row { line: lines[0].number, cells, verbatim: None, damage: None };
        if lines[0].bytes.is_none() {
            row.damage = lines[0].text().err().map(|error| error.to_string());
        } else if is_unclosed {
            row.cells = cells_of(&bytes, self.separator)?;
            row.damage = Some(format!(
                "a quoted cell is not closed within its row, which has a limit of {MAX_LINE_BYTES} \
                 bytes; end the cell with \""
            ));
        } else if row.cells.iter().any(is_cut_quotation) {
            row.cells =
                cells_of(&without_space_before_quotes(&bytes, self.separator), self.separator)?;
        } else {
            row.verbatim = Some(bytes);
        }
        Ok(Some(row))
    }
}

impl Rows<Source> {
    /// Whether the next row has begun to arrive.
    pub fn has_arrived(&mut self) -> bool {
        let feed = self.parser.get_mut();
        !feed.again.is_empty() || feed.lines.has_arrived()
    }
}

impl<L: Iterator<Item = io::Result<ByteLine>>> Iterator for Rows<L> {
    type Item = io::Result<Row>;

    fn next(&mut self) -> Option<io::Result<Row>> {
        self.read().transpose()
    }
}

fn parser<R: Read>(source: R, separator: u8) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(source)
}

/// The cells of one row.
pub fn cells_of(row: &[u8], separator: u8) -> io::Result<ByteRecord> {
    let mut cells = ByteRecord::new();
    parser(row, separator).read_byte_record(&mut cells)?;
    Ok(cells)
}

/// Whether each cell with a line break ends at its closing quote. If not, its opening quote was a
/// stray one, and the parser has taken in the rows up to the next quoted cell.
fn quotes_pair_up(row: &[u8], cells: &ByteRecord) -> bool {
    let row = String::from_utf8_lossy(row);
    let mut broken = cells.iter().filter(|cell| cell.iter().any(|byte| b"\r\n".contains(byte)));
    let rest = broken.try_fold(&*row, |rest, cell| {
        let quoted = String::from_utf8_lossy(cell.trim_ascii_end()).replace('"', "\"\"");
        Some(rest.split_once(&quoted)?.1)
    });
    rest.is_some()
}

/// Whether a cell is the first piece of `, "Berg, Anna"`. To the parser a quote after a space is text.
fn is_cut_quotation(cell: &[u8]) -> bool {
    let quotes = || cell.iter().filter(|&&byte| byte == b'"').count();
    cell.starts_with(b" ") && cell.trim_ascii_start().starts_with(b"\"") && quotes() % 2 == 1
}

fn without_space_before_quotes(row: &[u8], separator: u8) -> Vec<u8> {
    let mut is_quoted = false;
    let pieces = row.split_inclusive(|&byte| byte == separator).map(|piece| {
        let opens = !is_quoted && piece.trim_ascii_start().starts_with(b"\"");
        if opens || is_quoted {
            is_quoted ^= piece.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        }
        if opens { piece.trim_ascii_start() } else { piece }
    });
    pieces.flatten().copied().collect()
}

/// Hands the parser one line at a time, so that what it has been given is the row that it is on.
struct Feed<L> {
    lines: L,
    /// The lines that a stray quote took in. Each is now one row, so none is read a third time.
    again: VecDeque<ByteLine>,
    chunk: Cursor<Vec<u8>>,
    row: Progress,
}

/// The row that the parser is on.
#[derive(Default)]
struct Progress {
    lines: Vec<ByteLine>,
    /// Its lines with the line ends between them.
    bytes: Vec<u8>,
    is_one_line: bool,
    is_unclosed: bool,
}

impl<L: Iterator<Item = io::Result<ByteLine>>> Feed<L> {
    fn next_chunk(&mut self) -> io::Result<Vec<u8>> {
        let has_begun = !self.row.lines.is_empty();
        while !(has_begun && (self.row.is_one_line || self.row.bytes.len() > MAX_LINE_BYTES)) {
            self.row.is_one_line = !self.again.is_empty();
            let next = self.again.pop_front().map(Ok).or_else(|| self.lines.next());
            let Some(line) = next.transpose()? else { break };
            let bytes = line.bytes.as_deref().unwrap_or(b" ");
            if has_begun {
                self.row.bytes.extend(line.break_before);
            } else if bytes.trim_ascii().is_empty() && line.bytes.is_some() {
                continue;
            }
            self.row.bytes.extend(bytes);
            let chunk = [bytes, b"\n"].concat();
            self.row.lines.push(line);
            return Ok(chunk);
        }
        // Every line is given its end, so a row that wants more is in a quote, which this closes.
        self.row.is_unclosed = has_begun;
        Ok(if has_begun { b"\"\n".into() } else { Vec::new() })
    }
}

impl<L: Iterator<Item = io::Result<ByteLine>>> Read for Feed<L> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            self.chunk = Cursor::new(self.next_chunk()?);
        }
        self.chunk.read(buffer)
    }
}
