//! All that the page asks, whether a server answers it or WebAssembly in the browser.
//!
//! It serves the page alone, and may change in any release.

mod play;
mod problem;
mod puzzle;
mod records;
mod setup;
mod view;

pub use problem::{Fault, Problem};
pub use records::{RECORD_BYTES, entries, read_games, too_much};

use super::Statistics;
use crate::diagram::Diagram;
use crate::notation::{Labels, Record, read_game};
use crate::review::Review;
use crate::{Rules, Side, Tablebase};
use serde::{Deserialize, Serialize};

/// The parameters of every route. Each takes those that it needs.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Query {
    position: String,
    moves: String,
    /// How many of the moves are on the board; all, if there are not that many.
    ply: Option<usize>,
    /// Whether a view looks past its moves' values, at their replies and the best line.
    deep: bool,
    /// The opponent: its side, level and seed.
    side: Side,
    level: String,
    seed: u64,
    kind: puzzle::Kind,
    difficulty: puzzle::Difficulty,
    /// What a diagram shows.
    values: bool,
    numbers: bool,
}

impl Query {
    /// The game that the moves make from the position, or from the empty board if that is blank.
    fn record(&self, rules: Rules) -> Result<Record, Problem> {
        let start = Some(self.position.trim()).filter(|text| !text.is_empty());
        Ok(read_game(start, &self.moves, rules)?)
    }

    /// That game as far as it is on the board.
    fn shown(&self, rules: Rules) -> Result<Record, Problem> {
        let mut record = self.record(rules)?;
        if let Some(ply) = self.ply.filter(|&ply| ply < record.moves.len()) {
            record.moves.truncate(ply);
            record.open_mill.clear();
        }
        Ok(record)
    }
}

/// The JSON for a route such as `view`, with a query string; `None` if there is no such route.
/// Only `records` has a body.
pub fn answer(
    base: &Tablebase,
    route: &str,
    query: &str,
    body: &[u8],
) -> Result<Option<String>, Problem> {
    let query: Query = serde_urlencoded::from_str(query)
        .map_err(|why| Problem::input(format!("the query cannot be read: {why}")))?;
    let rules = base.rules();
    match route {
        "game" => json(view::Board::new(rules)?),
        "view" => json(view::View::new(base, &query)?),
        "stats" => json(Statistics::from(base.stats())),
        "records" => json(records::list(body, rules)?),
        "review" => json(Review::new(base, &query.record(rules)?, Labels::Coordinates)?),
        "reply" => json(play::reply(base, &query)?),
        "hint" => json(play::hint(base, &query)?),
        "record" => json(play::record(rules, &query)?),
        "fit" => json(setup::fit(rules, &query.position)?),
        "puzzle" => json(puzzle::draw(base, &query)?),
        "attempt" => json(puzzle::Attempt::new(base, &query)?),
        "diagram" => {
            let position = query.shown(rules)?.end()?;
            let plain = || Ok(Diagram::new(&position));
            let diagram =
                if query.values { Diagram::with_values(base, &position) } else { plain() };
            let labels = if query.numbers { Labels::Numbers } else { Labels::Coordinates };
            json(diagram?.labelled(labels).to_string())
        }
        _ => Ok(None),
    }
}

fn json(answer: impl Serialize) -> Result<Option<String>, Problem> {
    serde_json::to_string(&answer).map(Some).map_err(|why| Problem::new(Fault::Failed, why))
}
