//! Positions as rows of bytes, which is how arrays cross to and from NumPy.
//!
//! A row is the `ROW` of `_positions.py`: 24 cells, both hands, the turn, the removals owed and a
//! little-endian clock. Python's `bytes` cannot change, so threads read them without the GIL.

use crate::errors::{Fault, input};
use crate::forks::detached;
use crate::position::{Position, Row, row_of};
use crate::rules::Rules;
use merels::{Error, Point, Points, Setup, Side};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// The cells and the turn are in range, as Python has checked them before it narrowed them to bytes.
fn read(row: &Row, rules: merels::Rules, bits: &[u32; 24]) -> Result<merels::Position, Error> {
    let &[ref cells @ .., white_hand, black_hand, turn, owed, low, high] = row;
    let stones = |side| {
        let own = cells.iter().zip(bits).map(|(&cell, bit)| bit * u32::from(cell == side));
        Points::from_bits(own.sum()).unwrap_or_default()
    };
    let mut setup = Setup::default();
    (setup.white, setup.black) = (stones(1), stones(2));
    (setup.white_hand, setup.black_hand) = (white_hand, black_hand);
    setup.turn = if turn == 0 { Side::White } else { Side::Black };
    (setup.owed, setup.clock) = (owed, u16::from_le_bytes([low, high]));
    Ok(merels::Position::new(rules, setup)?)
}

/// `first` is the number that errors give the first of these rows.
pub fn read_all(
    rows: &[u8],
    rules: merels::Rules,
    first: usize,
) -> Result<Vec<merels::Position>, Fault> {
    let mut bits = [0; 24];
    bits.iter_mut().zip(Point::all()).for_each(|(bit, point)| *bit = 1 << point.bit());
    let rows = rows.as_chunks().0;
    let mut positions = Vec::with_capacity(rows.len());
    for (row, number) in rows.iter().zip(first..) {
        positions.push(read(row, rules, &bits).map_err(|error| Fault::Row(number, error))?);
    }
    Ok(positions)
}

#[pyfunction]
pub fn check_rows(py: Python<'_>, rows: &[u8], rules: Rules) -> Result<(), Fault> {
    detached(py, || read_all(rows, rules.0, 0).map(drop))
}

#[pyfunction]
pub fn unpack(row: &[u8], rules: Rules) -> Result<Position, Fault> {
    read_all(row, rules.0, 0)?.pop().map(Position).ok_or_else(|| input("the row is cut short"))
}

/// The rows of positions or their texts, and their rules: those given, or else the first one's.
#[pyfunction]
pub fn pack(positions: &Bound<'_, PyAny>, mut rules: Option<Rules>) -> PyResult<(Vec<u8>, Rules)> {
    let mut rows = Vec::new();
    for (number, given) in positions.try_iter()?.enumerate() {
        let given = given?;
        let position = if let Ok(position) = given.cast::<Position>() {
            position.get().0
        } else if let Ok(text) = given.extract::<String>() {
            let read = merels::notation::read_position(&text, rules.unwrap_or_default().0);
            read.map_err(|error| Fault::Row(number, error.into()))?
        } else {
            let kind = given.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "row {number} is of type {kind}, and neither a Position nor its text; \
                 an array of boards goes with hands and turn"
            )));
        };
        let (own, all) = (position.rules(), rules.get_or_insert(Rules(position.rules())).0);
        if own != all {
            let why =
                format!("the position is of {own}, and not of {all}; make it with those rules");
            return Err(Fault::Row(number, Error::Input(why)).into());
        }
        rows.extend(row_of(&position));
    }
    Ok((rows, rules.unwrap_or_default()))
}
