//! Positions as rows of bytes, which is how arrays cross to and from NumPy.
//!
//! A row is the `ROW` of `_positions.py`: 24 cells, both hands, the turn, the removals owed and a
//! little-endian clock. A small board leaves the last cells empty, and a ban is a mark on its two cells.
//! Python's `bytes` cannot change, so threads read them without the GIL.

use crate::errors::{Fault, input};
use crate::forks::detached;
use crate::position::{Position, canonical};
use crate::rules::Rules;
use merels::notation::{ACTIONS, write_action};
use merels::review::Phase;
use merels::{Ban, Error, Point, Points, Setup, Side};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// The bits of a cell that say whose stone is there.
const OWNER: u8 = 3;

/// By side, the bit of the two cells that its ban names.
const BANNED: [u8; 2] = [4, 8];

/// A position as bytes.
pub type Row = [u8; 30];

pub fn row_of(position: &merels::Position) -> Row {
    let (setup, mut row) = (position.setup(), Row::default());
    let bans = [setup.white_ban, setup.black_ban];
    for (cell, point) in row.iter_mut().zip(position.board().points()) {
        *cell = owner(position, point);
        for (ban, bit) in bans.iter().zip(BANNED) {
            *cell |= bit * u8::from(ban.is_some_and(|ban| point == ban.from || point == ban.to));
        }
    }
    let [low, high] = setup.clock.to_le_bytes();
    let turn = u8::from(setup.turn == Side::Black);
    row[24..].copy_from_slice(&[setup.white_hand, setup.black_hand, turn, setup.owed, low, high]);
    row
}

/// 0 for an empty point, 1 for White and 2 for Black.
pub fn owner(position: &merels::Position, point: Point) -> u8 {
    let [white, black] = Side::BOTH.map(|side| u8::from(position.stones(side).contains(point)));
    white + 2 * black
}

/// The cells and the turn are in range, as Python has checked them before it narrowed them to bytes.
/// `points` has each cell's point, as a set.
fn read(row: &Row, rules: merels::Rules, points: &[Points]) -> Result<merels::Position, Error> {
    let &[ref cells @ .., white_hand, black_hand, turn, owed, low, high] = row;
    let with = |bit: u8| {
        let own = cells
            .iter()
            .zip(points)
            .map(|(&cell, &point)| if cell & bit != 0 { point } else { Points::NONE });
        own.fold(Points::NONE, |all, point| all | point)
    };
    let mut setup = Setup::default();
    (setup.white, setup.black) = (with(1), with(2));
    if rules.bans_returns() {
        let stones = with(OWNER);
        let ban = |ends: Points| {
            Some(Ban { from: (ends & stones).iter().next()?, to: (ends - stones).iter().next()? })
        };
        [setup.white_ban, setup.black_ban] = BANNED.map(with).map(ban);
    }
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
    let points = Vec::from_iter(rules.board().points().map(Points::from));
    let rows = rows.as_chunks().0;
    let mut positions = Vec::with_capacity(rows.len());
    for (row, number) in rows.iter().zip(first..) {
        positions.push(read(row, rules, &points).map_err(|error| Fault::Row(number, error))?);
    }
    Ok(positions)
}

#[pyfunction]
pub fn check_rows(py: Python<'_>, rows: &[u8], rules: Rules) -> Result<(), Fault> {
    detached(py, || read_all(rows, rules.0, 0).map(drop))
}

/// Some bytes for each row, one after another.
fn for_each_row<B: IntoIterator<Item = u8>>(
    py: Python<'_>,
    rows: &[u8],
    rules: Rules,
    bytes: impl Fn(&merels::Position) -> B + Sync,
) -> Result<Vec<u8>, Fault> {
    detached(py, || Ok(read_all(rows, rules.0, 0)?.iter().flat_map(&bytes).collect()))
}

#[pyfunction]
pub fn canonical_rows(py: Python<'_>, rows: &[u8], rules: Rules) -> Result<Vec<u8>, Fault> {
    for_each_row(py, rows, rules, |position| {
        // Only under a limit does the clock tell positions apart.
        row_of(&canonical(&if rules.0.has_limit() { *position } else { position.without_clock() }))
    })
}

/// A byte for each action of each row, which is 1 if it is legal.
#[pyfunction]
pub fn legal_actions(py: Python<'_>, rows: &[u8], rules: Rules) -> Result<Vec<u8>, Fault> {
    for_each_row(py, rows, rules, |position| {
        let mut legal = [0; ACTIONS as usize];
        position.steps().into_iter().for_each(|step| legal[usize::from(write_action(step))] = 1);
        legal
    })
}

/// For each row, its place in `PHASES` of `_report.py`.
#[pyfunction]
pub fn phases(py: Python<'_>, rows: &[u8], rules: Rules) -> Result<Vec<u8>, Fault> {
    for_each_row(py, rows, rules, |position| {
        [if position.owed() > 0 { 3 } else { Phase::of(position) as u8 }]
    })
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
