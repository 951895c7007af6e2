//! A table of positions, and the same table with the answers as further columns.

use super::cells::{as_text, for_terminal, in_ascii, is_formula};
use super::header::{self, Header, NO_SEPARATOR};
use super::label::{Label, Labeller, Refusal};
use super::rows::Row;
use crate::failure::Failure;
use crate::terminal::grouped;
use csv::WriterBuilder;
use merels::notation::decode_text;
use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::iter;

/// Short rows are filled up to the header's width: with so many empty cells in all, and so many
/// more for each row. Without a limit, output would grow as the header's width times the rows.
const FILLED_CELLS: usize = 1_000_000;
const FILLED_CELLS_A_ROW: usize = 256;

pub struct Sheet {
    /// The headings of the columns that Merels adds.
    headings: Vec<String>,
    /// How many columns are the user's.
    width: usize,
    /// The index of the positions, and their column's name.
    column: (usize, String),
    /// What parts the cells that are read, and those that are written.
    separators: (u8, u8),
    is_on_terminal: bool,
}

impl Sheet {
    pub fn new(header: &Header, column: &str, labeller: &Labeller) -> Result<Sheet, Failure> {
        let [place] = header::places(&header.row, column).collect::<Vec<_>>()[..] else {
            return Err(Failure::input(format!(
                "line {}: more than one column is named {column:?}; rename all but one",
                header.row.line
            )));
        };
        let taken: HashSet<String> = header::names(&header.row).collect();
        let names = labeller.headings().chain(labeller.fen.then_some("fen")).chain(["error"]);
        // A program that reads columns by name would lose one of two that are named alike.
        let unused = |name: &str| {
            let mut name = name.to_owned();
            while taken.contains(&name) {
                name.insert_str(0, "merels_");
            }
            name
        };
        let written = if header.separator == NO_SEPARATOR { b',' } else { header.separator };
        Ok(Sheet {
            headings: names.map(unused).collect(),
            width: header.row.cells.len(),
            column: (place, column.to_owned()),
            separators: (header.separator, written),
            is_on_terminal: io::stdout().is_terminal(),
        })
    }

    pub fn label(&self, row: &Row, labeller: &Labeller) -> Result<Label, Refusal> {
        let (place, name) = &self.column;
        let position = decode_text(row.cells.get(*place).unwrap_or_default());
        let error = if let Some(damage) = &row.damage {
            damage.clone()
        } else if self.surplus(row).next().is_some() {
            format!(
                "the row has {} cells and the header {}, so its columns may be shifted; put a cell \
                 that holds {:?} in quotes",
                row.cells.len(),
                self.width,
                char::from(self.separators.1)
            )
        } else if position.trim().is_empty() {
            format!("the cell in column {name:?} is empty; fill it in, or delete the row")
        } else {
            return labeller.label(&position, row.line);
        };
        Err(Refusal::input(row.line, error))
    }

    /// The cells that no heading stands above.
    fn surplus<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a [u8]> {
        row.cells.iter().skip(self.width).filter(|cell| !cell.trim_ascii().is_empty())
    }

    /// A check for each row in turn, which fails once too many empty cells would have been added.
    pub fn fill_limit(&self) -> impl FnMut(&Row) -> Result<(), Failure> {
        let mut left = FILLED_CELLS;
        move |row| {
            let missing = self.width.saturating_sub(row.cells.len());
            let rest = left.saturating_add(FILLED_CELLS_A_ROW).checked_sub(missing);
            left = rest.ok_or_else(|| {
                Failure::input(format!(
                    "line {}: the header has {} columns and the rows far fewer, and filling them up \
                     passes the limit of {} empty cells and {FILLED_CELLS_A_ROW} more a row, so the \
                     rest is not read; delete the unused columns, or use --json",
                    row.line,
                    grouped(self.width as u64),
                    grouped(FILLED_CELLS as u64)
                ))
            })?;
            Ok(())
        }
    }

    /// Excel takes a table for UTF-8 only if it has a byte order mark.
    pub fn write_header(&self, out: &mut Vec<u8>, row: &Row, is_marked: bool) -> io::Result<()> {
        if is_marked && !self.is_on_terminal {
            out.extend("\u{feff}".as_bytes());
        }
        self.write(out, row, &self.headings)
    }

    pub fn write_row(
        &self,
        out: &mut Vec<u8>,
        row: &Row,
        label: &Result<Label, Refusal>,
    ) -> io::Result<()> {
        let found = label.iter().flat_map(|label| label.cells().chain(label.fen.clone()));
        let mut answers: Vec<String> = found.collect();
        answers.resize(self.headings.len() - 1, String::new());
        answers
            .push(label.as_ref().map_or_else(|refusal| refusal.error.clone(), |_| String::new()));
        self.write(out, row, &answers)
    }

    /// Writes the user's cells and then Merels'. The row's own bytes are copied where they can be.
    fn write(&self, out: &mut Vec<u8>, row: &Row, added: &[String]) -> io::Result<()> {
        let (read, separator) = self.separators;
        let verbatim = row.verbatim.as_ref().filter(|bytes| {
            // A table of one column gets commas between its cells, so its own need quotes.
            let is_cut_anew = read != separator && bytes.contains(&separator);
            !(self.is_on_terminal
                || is_cut_anew
                || row.cells.len() > self.width
                || row.cells.iter().any(is_formula))
        });
        let copied = verbatim.map_or(0, |bytes| {
            out.extend(bytes.iter().chain([&separator]));
            row.cells.len()
        });
        let shown =
            |cell: &[u8]| if self.is_on_terminal { for_terminal(cell) } else { cell.to_vec() };
        let own = row.cells.iter().chain(iter::repeat(&[][..])).take(self.width).skip(copied);
        let added = added.iter().map(|text| in_ascii(text));
        let cells = own.map(shown).chain(added).chain(self.surplus(row).map(shown));
        let mut format = WriterBuilder::new();
        let mut writer = format.delimiter(separator).buffer_capacity(256).from_writer(out);
        writer.write_record(cells.map(as_text))?;
        writer.flush()
    }
}

/// Whether a row asks nothing: it is empty, or the fence of a block of code.
pub fn is_empty(row: &Row) -> bool {
    let is_fence = row.cells.len() == 1 && row.cells[0].trim_ascii() == b"```";
    let is_blank = |cell| decode_text(cell).trim().is_empty();
    row.damage.is_none() && (is_fence || row.cells.iter().all(is_blank))
}
