//! A table of positions, and the same table with the answers as further columns.

use super::cells::{as_text, for_terminal, in_ascii, is_formula};
use super::label::{Label, Labeller, Refusal};
use crate::failure::Failure;
use crate::terminal::grouped;
use csv::WriterBuilder;
use merels::sheet::header::{self, Header, NO_SEPARATOR};
use merels::sheet::{Column, Row};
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
    /// That of the positions.
    column: Column,
    /// What parts the cells that are read, and those that are written.
    separators: (u8, u8),
    is_on_terminal: bool,
}

impl Sheet {
    pub fn new(header: &Header, column: &str, labeller: &Labeller) -> Result<Sheet, Failure> {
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
            column: Column::new(header, column).map_err(Failure::input)?,
            separators: (header.separator, written),
            is_on_terminal: io::stdout().is_terminal(),
        })
    }

    pub fn label(&self, row: &Row, labeller: &Labeller) -> Result<Label, Refusal> {
        let position = self.column.read(row).map_err(|error| Refusal::input(row.line, error))?;
        labeller.label(&position, row.line)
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
        let cells = own.map(shown).chain(added).chain(row.surplus(self.width).map(shown));
        let mut format = WriterBuilder::new();
        let mut writer = format.delimiter(separator).buffer_capacity(256).from_writer(out);
        writer.write_record(cells.map(as_text))?;
        writer.flush()
    }
}
