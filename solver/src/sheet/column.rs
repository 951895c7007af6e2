//! One column of a table, found by its name.

use super::Row;
use super::header::{self, Header, NO_SEPARATOR};
use crate::notation::decode_text;

pub struct Column {
    name: String,
    place: usize,
    /// The header's.
    width: usize,
    separator: u8,
}

impl Column {
    pub fn new(header: &Header, name: &str) -> Result<Column, String> {
        let (line, width) = (header.row.line, header.row.cells.len());
        let separator = if header.separator == NO_SEPARATOR { b',' } else { header.separator };
        match header::places(&header.row, name).collect::<Vec<_>>()[..] {
            [place] => Ok(Column { name: name.to_owned(), place, width, separator }),
            [] => Err(format!(
                "line {line}: the header has no column named {name:?}; add one, or rename one"
            )),
            _ => Err(format!(
                "line {line}: more than one column is named {name:?}; rename all but one"
            )),
        }
    }

    /// Its cell in a row, or why that cannot be trusted.
    pub fn read(&self, row: &Row) -> Result<String, String> {
        let text = decode_text(row.cells.get(self.place).unwrap_or_default());
        if let Some(damage) = &row.damage {
            Err(damage.clone())
        } else if row.surplus(self.width).next().is_some() {
            Err(format!(
                "the row has {} cells and the header {}, so its columns may be shifted; put a cell \
                 that holds {:?} in quotes",
                row.cells.len(),
                self.width,
                char::from(self.separator)
            ))
        } else if text.trim().is_empty() {
            Err(format!(
                "the cell in column {:?} is empty; fill it in, or delete the row",
                self.name
            ))
        } else {
            Ok(text.into())
        }
    }
}
