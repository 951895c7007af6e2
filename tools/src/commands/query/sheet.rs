//! A table of positions, and the same table with the answers as further columns.

use super::header::{self, Header, NO_SEPARATOR};
use super::label::{Label, Labeller, Refusal};
use super::rows::Row;
use crate::failure::Failure;
use crate::terminal::safe;
use csv::WriterBuilder;
use std::{io, iter};

pub struct Sheet {
    /// The header as it is written.
    headings: Vec<String>,
    /// How many of the headings are the user's.
    width: usize,
    /// The index of the positions.
    column: usize,
    separator: u8,
}

impl Sheet {
    pub fn new(header: &Header, column: &str, labeller: &Labeller) -> Result<Sheet, Failure> {
        let [place] = header::places(&header.row, column).collect::<Vec<_>>()[..] else {
            return Err(Failure::input(format!(
                "line {}: more than one column is named {column:?}; rename all but one",
                header.row.line
            )));
        };
        let mut headings: Vec<String> = header.row.cells.iter().map(str::to_owned).collect();
        let width = headings.len();
        for name in labeller.headings().chain(labeller.fen.then_some("fen")).chain(["error"]) {
            // A program that reads columns by name would lose one of two that are named alike.
            let mut name = name.to_owned();
            while header::places(&header.row, &name).next().is_some() {
                name.insert_str(0, "merels_");
            }
            headings.push(name);
        }
        let separator = if header.separator == NO_SEPARATOR { b',' } else { header.separator };
        Ok(Sheet { headings, width, column: place, separator })
    }

    pub fn label(&self, row: &Row, labeller: &Labeller) -> Result<Label, Refusal> {
        let position = row.cells.get(self.column).unwrap_or_default();
        let error = if let Some(damage) = &row.damage {
            damage.clone()
        } else if self.surplus(row).next().is_some() {
            format!(
                "the row has {} cells and the header {}, so its columns may be shifted; put a cell \
                 that holds {:?} in quotes",
                row.cells.len(),
                self.width,
                char::from(self.separator)
            )
        } else if position.is_empty() {
            let name = &self.headings[self.column];
            format!("the cell in column {name:?} is empty; fill it in, or delete the row")
        } else {
            return labeller.label(position, row.line);
        };
        Err(Refusal::input(row.line, error))
    }

    /// The cells that no heading stands above.
    fn surplus<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        row.cells.iter().skip(self.width).filter(|cell| !cell.is_empty())
    }

    pub fn write_header(&self, out: &mut Vec<u8>) -> io::Result<()> {
        self.write(out, self.headings.iter().map(String::as_str))
    }

    pub fn write_row(
        &self,
        out: &mut Vec<u8>,
        row: &Row,
        label: &Result<Label, Refusal>,
    ) -> io::Result<()> {
        let found = label.iter().flat_map(|label| label.cells().chain(label.fen.clone()));
        let mut answers: Vec<String> = found.collect();
        answers.resize(self.headings.len() - self.width - 1, String::new());
        answers.extend([label
            .as_ref()
            .map_or_else(|refusal| refusal.error.clone(), |_| String::new())]);
        let own = row.cells.iter().chain(iter::repeat("")).take(self.width);
        self.write(out, own.chain(answers.iter().map(String::as_str)).chain(self.surplus(row)))
    }

    fn write<'a>(&self, out: &mut Vec<u8>, cells: impl Iterator<Item = &'a str>) -> io::Result<()> {
        let mut format = WriterBuilder::new();
        let mut writer = format.delimiter(self.separator).buffer_capacity(256).from_writer(out);
        writer.write_record(cells.map(as_text))?;
        writer.flush()
    }
}

/// A cell that neither a spreadsheet nor a terminal will obey. An apostrophe marks a cell as text.
fn as_text(cell: &str) -> String {
    let is_number = cell.replacen(',', ".", 1).parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_number;
    let mut text = String::from(if is_formula { "'" } else { "" });
    for piece in cell.split_inclusive(['\n', '\t']) {
        let words = piece.trim_end_matches(['\n', '\t']);
        text.extend([&safe(words), &piece[words.len()..]]);
    }
    text
}
