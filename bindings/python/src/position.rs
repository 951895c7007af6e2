//! A position.

use crate::arguments::{Moves, step, word};
use crate::errors::Fault;
use crate::rows::{owner, row_of};
use crate::rules::Rules;
use merels::diagram::Diagram;
use merels::notation::{
    ACTIONS, read_action, read_game, read_move, write_action, write_sanmill_fen,
};
use merels::{Side, Symmetry};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// A position, which never changes: by default the empty board under the standard rules.
///
/// `text` is as a position prints, such as "........................ w 9 9", or a Sanmill FEN, an
/// MFEN or Malom's clipboard. `moves` are made from there, and may end on a mill that still owes its
/// removal. Counts of stones that no game can reach are an InputError. Only the counts are judged, so
/// an arrangement that no game leads to is accepted.
#[pyclass(module = "merels", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub merels::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text=None, moves=Moves::default(), *, rules=None))]
    fn new(text: Option<&str>, moves: Moves, rules: Option<Rules>) -> Result<Position, Fault> {
        Ok(Position(read_game(text, &moves.0, rules.unwrap_or_default().0)?.end()?))
    }

    /// The rules that it is played under.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    /// A cell for each of `rules.points`: 0 empty, 1 White and 2 Black.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Vec::from_iter(self.0.board().points().map(|point| owner(&self.0, point))))
    }

    /// The stones that White and Black have still to place.
    #[getter]
    fn hands(&self) -> (u8, u8) {
        (self.0.hand(Side::White), self.0.hand(Side::Black))
    }

    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> String {
        word(self.0.turn())
    }

    /// The removals that the side to move owes for the mills that it has just closed.
    #[getter]
    fn removals(&self) -> u8 {
        self.0.owed()
    }

    /// The plies since the last removal or placement.
    #[getter]
    fn clock(&self) -> u16 {
        self.0.clock()
    }

    /// The move that White may not make next, such as "d7-a7", and then Black's. None where there is no ban.
    #[getter]
    fn bans(&self) -> (Option<String>, Option<String>) {
        Side::BOTH.map(|side| self.0.ban(side).map(|ban| ban.to_string())).into()
    }

    /// Whether the side to move may take a stone to any empty point.
    #[getter]
    fn flies(&self) -> bool {
        self.0.flies()
    }

    /// The stones on the board and then in hand, the mover's first, such as "8-7-0-1".
    #[getter]
    fn subspace(&self) -> String {
        self.0.subspace().to_string()
    }

    /// The position as Sanmill writes it.
    #[getter]
    fn fen(&self) -> String {
        write_sanmill_fen(&self.0)
    }

    /// How the game has ended, in words, or None if it goes on.
    #[getter]
    fn ending(&self) -> Option<String> {
        self.0.ending().map(|ending| ending.to_string())
    }

    /// "white" or "black" if that side has won, and else None.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.0.ending()?.winner().map(word)
    }

    /// Every legal move with its removal, such as "d6", "a1-d1" or "d5xg4", by name.
    pub fn legal_moves(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.0.moves().map(|ply| ply.to_string()));
        names.sort_unstable();
        names
    }

    /// Every legal action in OpenSpiel's numbering, in order. A removal is an action of its own.
    pub fn legal_actions(&self) -> Vec<u16> {
        let mut actions = Vec::from_iter(self.0.steps().into_iter().map(write_action));
        actions.sort_unstable();
        actions
    }

    /// What an action stands for here, such as "d6", "a1-d1" or "xg4", be it legal or not.
    fn action_name(&self, action: i128) -> Result<String, Fault> {
        Ok(step(action, &self.0)?.to_string())
    }

    /// The position after a move. An IllegalMoveError says why it cannot be made.
    fn play(&self, r#move: &str) -> Result<Position, Fault> {
        Ok(Position(self.0.play(read_move(r#move, &self.0)?)?))
    }

    /// The position after an action. While a removal is owed, the turn stays.
    fn step(&self, action: i128) -> Result<Position, Fault> {
        Ok(Position(self.0.step(step(action, &self.0)?)?))
    }

    /// Its images under the board's 16 or 8 symmetries, which all have its value. The first is itself.
    fn symmetries(&self) -> Vec<Position> {
        self.0.board().symmetries().map(|symmetry| Position(self.0.transformed(symmetry))).collect()
    }

    /// The one image that stands for them all. With `colours` it also stands for their twins with the
    /// colours exchanged, and has White to move, unless a handicap rules that out.
    #[pyo3(signature = (*, colours = false))]
    fn canonical(&self, colours: bool) -> Position {
        Position(if colours { canonical(&self.0) } else { self.0.canonical().0 })
    }

    /// A drawing of it, which is also how Jupyter shows it.
    pub fn svg(&self) -> String {
        Diagram::new(&self.0).to_string()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let unpack = py.import("merels._core")?.getattr("unpack")?;
        (unpack, (row_of(&self.0).to_vec(), self.rules())).into_pyobject(py)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    pub fn __repr__(&self) -> String {
        let rules = Some(self.rules()).filter(|&rules| rules != Rules::default());
        let rules = rules.map(|rules| format!(", rules={}", rules.__repr__()));
        format!("Position('{}'{})", self.0, rules.unwrap_or_default())
    }
}

/// The position that stands for all its images in either colours.
pub fn canonical(position: &merels::Position) -> merels::Position {
    position.seen_as(merels::Side::White).unwrap_or(*position).canonical().0
}

/// For each symmetry, the image of each action. One that the board has no points for is its own.
#[pyfunction]
pub fn action_images(rules: Rules) -> Result<Vec<Vec<u16>>, Fault> {
    let start = merels::Position::start(rules.0).map_err(crate::errors::input)?;
    let images = |symmetry: Symmetry| {
        let image = |action| symmetry.of_move(read_action(action, &start)?.into()).landing();
        (0..ACTIONS).map(|action| image(action).map_or(action, write_action)).collect()
    };
    Ok(start.board().symmetries().map(images).collect())
}
