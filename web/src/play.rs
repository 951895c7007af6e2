//! A game against the database.

use super::{Problem, Query};
use merels::answer::Hint;
use merels::notation::{Labels, Record, write_record};
use merels::play::{Level, Player};
use merels::{Rules, Tablebase};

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

pub(super) fn hint(base: &Tablebase, query: &Query) -> Result<String, Problem> {
    Ok(Hint::in_words(base, &query.game(base.rules())?, Labels::Coordinates)?)
}

/// The game as a file.
pub(super) fn record(rules: Rules, query: &Query) -> Result<String, Problem> {
    let levels = if query.levels.is_empty() { &query.level } else { &query.levels };
    let levels = levels.split(' ').map(|level| Ok(level.parse::<Level>()?.name()));
    let levels = levels.collect::<Result<Vec<_>, Problem>>()?.join(", then ");
    let mut record = Record::against_engine(&query.game(rules)?, query.side, levels);
    if !query.date.is_empty() {
        record.tags.insert(0, ("Date".to_owned(), query.date.clone()));
    }
    Ok(write_record(&record, Labels::Coordinates))
}
