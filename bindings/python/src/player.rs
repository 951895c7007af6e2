//! A player.

use crate::arguments::{choice, count};
use crate::errors::{Fault, warn_if_inexact};
use crate::game::Game;
use crate::tablebase::Tablebase;
use merels::notation::write_action;
use merels::play;
use pyo3::prelude::*;

/// It keeps the GIL, so that no other thread finds the game borrowed.
#[pyclass(module = "merels._core")]
pub struct Player(play::Player);

#[pymethods]
impl Player {
    #[new]
    fn new(level: &str, seed: i128) -> Result<Player, Fault> {
        Ok(Player(play::Player::new(level.parse()?, count("seed", seed)?)))
    }

    fn choose(&mut self, base: &Tablebase, game: &Game) -> Result<Option<String>, Fault> {
        warn_if_inexact(&game.0)?;
        Ok(self.0.choose(&base.0, &game.0)?.map(|ply| ply.to_string()))
    }

    fn choose_action(&mut self, base: &Tablebase, game: &Game) -> Result<Option<u16>, Fault> {
        warn_if_inexact(&game.0)?;
        Ok(self.0.choose_step(&base.0, &game.0)?.map(write_action))
    }

    fn accepts_draw(&self, base: &Tablebase, game: &Game, side: &str) -> Result<bool, Fault> {
        Ok(self.0.accepts_draw(&base.0, &game.0, choice("side", side)?)?)
    }

    fn offers_draw(&self, base: &Tablebase, game: &Game) -> Result<bool, Fault> {
        Ok(self.0.offers_draw(&base.0, &game.0)?)
    }
}
