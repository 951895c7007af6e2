//! Comparing a database with a table of positions and values.

use super::{Change, Diff};
use crate::notation::read_position;
use crate::sheet::{Column, Row, Rows, Source, header};
use crate::{Error, Position, Subspace, Tablebase, Value};
use std::path::Path;

/// The rows that are probed together, which bounds the memory.
const ROWS_AT_ONCE: usize = 1 << 16;

/// The names of a table's two columns, in any case.
#[derive(Clone, Copy, Debug)]
pub struct Columns<'a> {
    /// That of the positions.
    pub position: &'a str,
    /// That of their values for the side to move: `win`, `draw` and `loss`, or `1`, `0` and `-1`.
    pub value: &'a str,
}

/// Compares each row of a CSV file, or of standard input for `-`, unless it is outside some
/// `subspaces`. `refuse` is told the line of each row that cannot be compared, and why. If it
/// fails, so does the comparison.
pub fn table<E: From<Error>>(
    base: &Tablebase,
    (path, columns): (&Path, Columns),
    subspaces: &[Subspace],
    mut refuse: impl FnMut(u64, Error) -> Result<(), E>,
) -> Result<Diff, E> {
    subspaces.iter().try_for_each(|&subspace| base.require_subspace(subspace))?;
    let unread = |source| Error::Io { file: path.to_owned(), source };
    let mut source = Source::open(path).map_err(unread)?;
    let header = header::find(&mut source, columns.position, base.rules(), true).map_err(unread)?;
    let header = header.ok_or_else(|| Error::Input(header::missing(columns.position)))?;
    let [positions, values] = [columns.position, columns.value]
        .map(|name| Column::new(&header, name).map_err(Error::Input));
    let (positions, values) = (positions?, values?);
    let read = |row: &Row| -> Result<(Position, Value), Error> {
        let position = read_position(&positions.read(row).map_err(Error::Input)?, base.rules())?;
        Ok((position, values.read(row).and_then(|text| read_value(&text)).map_err(Error::Input)?))
    };
    let (mut diff, mut rows) =
        (Diff::default(), Rows::new(source, header.separator).skip(1).peekable());
    while rows.peek().is_some() {
        let mut round = Vec::new();
        for row in rows.by_ref().take(ROWS_AT_ONCE) {
            let row = row.map_err(unread)?;
            round.extend((!row.is_empty()).then(|| (row.line, read(&row))));
        }
        let is_wanted =
            |position: &Position| subspaces.is_empty() || subspaces.contains(&position.subspace());
        round.retain(|(_, claim)| claim.as_ref().map_or(true, |(position, _)| is_wanted(position)));
        let asked =
            Vec::from_iter(round.iter().filter_map(|(_, claim)| Some(claim.as_ref().ok()?.0)));
        let mut answers = base
            .batch(&asked, |position| Ok(base.value(position)))
            .map_err(Error::from)?
            .into_iter();
        for (line, claim) in round {
            match claim
                .and_then(|claim| Ok((claim, answers.next().expect("each claim was asked")?)))
            {
                Ok(((position, claimed), own)) => {
                    diff.add(position.subspace(), Change(own, claimed), 1);
                    diff.note(position, Change(own, claimed), Some(line));
                }
                Err(error) => {
                    diff.bad_rows += 1;
                    refuse(line, error)?;
                }
            }
        }
    }
    if diff.total.compared + diff.bad_rows == 0 {
        let which = if subspaces.is_empty() { "" } else { " of those subspaces" };
        return Err(Error::Input(format!(
            "the table has no row{which}, so there is nothing to compare"
        ))
        .into());
    }
    Ok(diff)
}

fn read_value(text: &str) -> Result<Value, String> {
    let (word, number) = (text.trim().to_lowercase(), text.trim().replace('−', "-").parse::<f64>());
    let is_meant =
        |value: &Value| word == value.to_string() || number == Ok(f64::from(*value as u8) - 1.0);
    [Value::Loss, Value::Draw, Value::Win].into_iter().find(is_meant).ok_or_else(|| {
        let shown = String::from_iter(text.trim().chars().take(40));
        format!(
            "{shown:?} is not a value; write win, draw or loss, or 1, 0 or -1, for the side to move"
        )
    })
}
