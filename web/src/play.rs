//! A game against the database.

use super::{Problem, Query};
use merels::answer::Hint;
use merels::notation::{Labels, Record, write_record};
use merels::play::Player;
use merels::{Move, Rules, Tablebase};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Advice {
    verdict: String,
    best: Vec<String>,
}

/// The opponent's move, unless there is none.
pub(super) fn reply(base: &Tablebase, query: &Query) -> Result<Option<String>, Problem> {
    let game = query.game(base.rules())?;
    Ok(opponent(query)?.choose(base, &game)?.map(|ply| game.whole(ply).to_string()))
}

pub(super) fn offers_draw(base: &Tablebase, query: &Query) -> Result<bool, Problem> {
    Ok(opponent(query)?.offers_draw(base, &query.game(base.rules())?)?)
}

pub(super) fn accepts_draw(base: &Tablebase, query: &Query) -> Result<bool, Problem> {
    Ok(opponent(query)?.accepts_draw(base, &query.game(base.rules())?, query.side)?)
}

fn opponent(query: &Query) -> Result<Player, Problem> {
    Ok(Player::new(query.level.parse()?, query.seed))
}

pub(super) fn hint(base: &Tablebase, query: &Query) -> Result<Advice, Problem> {
    let game = query.game(base.rules())?;
    let Hint { verdict, best, .. } = Hint::new(base, &game)?;
    let name = |&ply: &Move| game.whole(ply).to_string();
    Ok(Advice { verdict, best: best.iter().map(name).collect() })
}

/// The game as a file.
pub(super) fn record(rules: Rules, query: &Query) -> Result<String, Problem> {
    let game = query.game(rules)?;
    let record =
        Record::against_engine(&game, query.side, query.level.parse::<merels::play::Level>()?);
    Ok(write_record(&record, Labels::Coordinates))
}
