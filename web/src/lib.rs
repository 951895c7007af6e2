//! All that the page asks, whether a server answers it or WebAssembly in the browser.
//!
//! It serves the page alone, and may change in any release.

#[cfg(feature = "files")]
mod files;
mod play;
mod problem;
mod puzzle;
mod query;
mod records;
mod review;
mod rules;
mod setup;
mod view;

#[cfg(feature = "files")]
pub use files::file;
pub use problem::{Fault, Problem};
pub use records::{RECORD_BYTES, entries, read_reviewed_games, too_much};

use merels::Tablebase;
use merels::diagram::Diagram;
use merels::notation::Labels;
use query::Query;
use serde::Serialize;

/// The JSON for a route such as `view`, with a query string; `None` if there is no such route.
/// Only `records` and `summary` have a body.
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
        "game" => json(view::GameInfo::new(base)?),
        "view" => json(view::View::new(base, &query)?),
        "stats" => json(base.stats()),
        "records" => json(records::list(body, rules)?),
        "review" => json(review::Reviewed::new(base, &query)?),
        "reasons" => json(review::Reasons::new(base, &query)?),
        "summary" => json(review::summary(base, &query, body)?),
        "reply" => json(play::reply(base, &query)?),
        "hint" => json(play::hint(base, &query)?),
        "offers-draw" => json(play::offers_draw(base, &query)?),
        "accepts-draw" => json(play::accepts_draw(base, &query)?),
        "record" => json(play::record(rules, &query)?),
        "fit" => json(setup::fit(rules, &query.position)?),
        "read" => json(setup::read(rules, &query.position)?),
        "position" => json(query.game(rules)?.position()),
        "puzzles" => json(puzzle::draw(base, &query)?),
        "attempt" => json(puzzle::Attempt::new(base, &query)?),
        "diagram" => {
            let position = *query.game(rules)?.position();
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
