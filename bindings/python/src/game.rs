//! A game with its history.

use crate::arguments::{Moves, choice, optional_count, step, word};
use crate::errors::{Fault, input};
use crate::position::Position;
use crate::rules::Rules;
use merels::notation::{Labels, Record, read_game, read_move, write_record};
use merels::play::{self, DrawRules};
use merels::{Ending, Error};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// A game: a start, by default the empty board under the standard rules, and the moves from it.
///
/// A third repetition draws, unless `repetition` is false. The game has the no-capture limit of its
/// rules. `no_capture_limit` sets a lower one, under which a `Player` may miss a win.
#[pyclass(module = "merels")]
#[derive(Clone)]
pub struct Game(pub play::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start=None, moves=Moves::default(), *, repetition=true, no_capture_limit=None))]
    fn new(
        start: Option<Position>,
        moves: Moves,
        repetition: bool,
        no_capture_limit: Option<i128>,
    ) -> Result<Game, Fault> {
        let text = start.map(|start| start.0.to_string());
        let rules = start.map_or_else(Rules::default, |start| Rules(start.0.rules()));
        let mut record = read_game(text.as_deref(), &moves.0, rules.0)?;
        // Its text leaves the clock out, unless the rules have a limit.
        record.start = start.map_or(record.start, |start| start.0);
        let (mut game, mut draws) = (record.game()?, DrawRules::NONE);
        draws.repetition = repetition;
        draws.no_capture_limit = optional_count("no_capture_limit", no_capture_limit)?;
        if draws.no_capture_limit == Some(0) {
            return Err(input(merels::UnsupportedRules::ZeroLimit));
        }
        game.set_draw_rules(draws);
        Ok(Game(game))
    }

    /// The position before the first move.
    #[getter]
    fn start(&self) -> Position {
        Position(*self.0.start())
    }

    /// The position on the board.
    #[getter]
    fn position(&self) -> Position {
        Position(*self.0.position())
    }

    /// The start, and the position after each whole move.
    #[getter]
    fn positions(&self) -> Vec<Position> {
        self.0.positions().iter().copied().map(Position).collect()
    }

    /// The moves so far. The last may still owe its removal.
    #[getter]
    fn moves(&self) -> Vec<String> {
        let moves = self.0.moves().iter().copied().chain(self.0.half_made());
        moves.map(|ply| ply.to_string()).collect()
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

    /// Those of its position, or none if the game has ended.
    fn legal_moves(&self) -> Vec<String> {
        if self.0.ending().is_some() { Vec::new() } else { self.position().legal_moves() }
    }

    /// Those of its position, or none if the game has ended.
    fn legal_actions(&self) -> Vec<u16> {
        if self.0.ending().is_some() { Vec::new() } else { self.position().legal_actions() }
    }

    /// Makes a move. An IllegalMoveError says why it cannot be made.
    fn play(&mut self, r#move: &str) -> Result<(), Fault> {
        Ok(self.0.play(read_move(r#move, self.0.position())?)?)
    }

    /// Makes an action. While a removal is owed, the turn stays.
    fn step(&mut self, action: i128) -> Result<(), Fault> {
        Ok(self.0.step(step(action, self.0.position())?)?)
    }

    /// Ends the game as a loss for "white" or "black".
    fn resign(&mut self, side: &str) -> Result<(), Fault> {
        Ok(self.0.resign(choice("side", side)?).map_err(Error::from)?)
    }

    /// Ends the game as a draw that both sides have agreed to.
    fn agree_draw(&mut self) -> Result<(), Fault> {
        Ok(self.0.agree_draw().map_err(Error::from)?)
    }

    /// Takes back the last move and gives it, or None at the start. A resignation or an agreed
    /// draw goes with it.
    fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|ply| ply.to_string())
    }

    /// Another game that goes on from here by itself.
    fn copy(&self) -> Game {
        self.clone()
    }

    /// The game as a record that `merels review` and Sanmill read.
    fn record(&self) -> String {
        write_record(&Record::from(&self.0), Labels::Coordinates)
    }

    fn _repr_svg_(&self) -> String {
        self.position().svg()
    }

    #[expect(clippy::type_complexity, reason = "pickle fixes the shape")]
    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((Position, Vec<String>), Bound<'py, PyDict>)> {
        let (draws, keywords) = (self.0.draw_rules(), PyDict::new(py));
        keywords.set_item("repetition", draws.repetition)?;
        keywords.set_item("no_capture_limit", draws.no_capture_limit)?;
        Ok(((self.start(), self.moves()), keywords))
    }

    /// The side that has resigned, or "agreed".
    fn __getstate__(&self) -> Option<String> {
        match self.0.ending()? {
            Ending::Resignation(side) => Some(word(side)),
            Ending::Agreement => Some("agreed".to_owned()),
            _ => None,
        }
    }

    fn __setstate__(&mut self, state: &str) -> Result<(), Fault> {
        if state == "agreed" { self.agree_draw() } else { self.resign(state) }
    }

    fn __repr__(&self) -> String {
        format!("Game({}, '{}')", self.start().__repr__(), self.moves().join(" "))
    }
}
