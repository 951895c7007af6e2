//! Text in columns.

use std::io::{self, Write};

/// Writes rows in columns. `alignment` has a `<` or a `>` for each column. The first row is the
/// heading, and a column with nothing under its heading is left out.
pub fn write(out: &mut impl Write, alignment: &str, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| {
        let widths = || rows.iter().map(|row| row[column].chars().count());
        widths().max().filter(|_| widths().skip(1).any(|width| width > 0))
    };
    let widths: Vec<Option<usize>> = (0..alignment.len()).map(width).collect();
    for row in rows {
        let columns = row.iter().zip(&widths).zip(alignment.chars());
        let cells = columns.filter_map(|((cell, width), side)| {
            width.map(|width| match side {
                '<' => format!("{cell:<width$}"),
                _ => format!("{cell:>width$}"),
            })
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

/// A row of headings.
pub fn heading(names: &[&str]) -> Vec<String> {
    names.iter().map(ToString::to_string).collect()
}

/// A cell that is empty if there is nothing to show.
pub fn cell(content: Option<impl ToString>) -> String {
    content.map(|content| content.to_string()).unwrap_or_default()
}

/// A share from 0 to 1, in whole per cent.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
