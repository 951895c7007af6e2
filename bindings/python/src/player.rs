//! A player.

use crate::arguments::{choice, count};
use crate::errors::{Fault, warn_if_inexact};
use crate::game::Game;
use crate::signals::interruptible;
use crate::tablebase::Tablebase;
use merels::notation::write_action;
use merels::play;
use pyo3::prelude::*;

#[pyclass(module = "merels._core")]
pub struct Player(play::Player);

/// Lets a player think, without the GIL and until Ctrl-C. It works on copies, so that no other
/// thread finds the player or the game borrowed.
fn think<T: Send>(
    (player, base, game): (&Bound<Player>, &Tablebase, &Bound<Game>),
    work: impl Fn(&mut play::Player, &merels::Tablebase, &play::Game) -> Result<T, merels::Error> + Sync,
) -> Result<T, Fault> {
    let (before, game) = (player.borrow().0.clone(), game.borrow().0.clone());
    let (answer, after) = interruptible(player.py(), &base.0, 1, |base| {
        let mut player = before.clone();
        Ok((work(&mut player, base, &game)?, player))
    })?;
    player.borrow_mut().0 = after;
    Ok(answer)
}

#[pymethods]
impl Player {
    #[new]
    fn new(level: &str, seed: i128) -> Result<Player, Fault> {
        Ok(Player(play::Player::new(level.parse()?, count("seed", seed)?)))
    }

    fn choose(
        this: &Bound<Self>,
        base: &Tablebase,
        game: &Bound<Game>,
    ) -> Result<Option<String>, Fault> {
        warn_if_inexact(&game.borrow().0)?;
        Ok(think((this, base, game), play::Player::choose)?.map(|ply| ply.to_string()))
    }

    fn choose_action(
        this: &Bound<Self>,
        base: &Tablebase,
        game: &Bound<Game>,
    ) -> Result<Option<u16>, Fault> {
        warn_if_inexact(&game.borrow().0)?;
        Ok(think((this, base, game), play::Player::choose_step)?.map(write_action))
    }

    fn accepts_draw(
        this: &Bound<Self>,
        base: &Tablebase,
        game: &Bound<Game>,
        side: &str,
    ) -> Result<bool, Fault> {
        let side = choice("side", side)?;
        think((this, base, game), |player, base, game| player.accepts_draw(base, game, side))
    }

    fn offers_draw(
        this: &Bound<Self>,
        base: &Tablebase,
        game: &Bound<Game>,
    ) -> Result<bool, Fault> {
        think((this, base, game), |player, base, game| player.offers_draw(base, game))
    }
}
