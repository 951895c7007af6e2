//! Reviews and reasons, in the words and marks of `merels review`.

use super::records::read_reviewed_games;
use super::{Problem, Query};
use merels::explain::Plan;
use merels::notation::Labels;
use merels::play::Player;
use merels::review::{Mistake, Overview, Report, Review};
use merels::{Tablebase, Value};
use merels_tables::tablebase::gather;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub(super) struct Reviewed {
    #[serde(flatten)]
    review: Review,
    /// `?` or `??`, by the ply of each mistake.
    marks: BTreeMap<usize, &'static str>,
    /// A sentence for each side.
    summary_in_words: [String; 2],
}

impl Reviewed {
    pub(super) fn new(base: &Tablebase, query: &Query) -> Result<Reviewed, Problem> {
        let make = if query.deep { Review::new } else { Review::at_a_glance };
        let review = make(base, &query.record(base.rules())?, Labels::Coordinates)?;
        let marks = review.mistakes.iter().map(|mistake| (mistake.ply, mistake.mark().symbol()));
        Ok(Reviewed { marks: marks.collect(), summary_in_words: review.summary_in_words(), review })
    }
}

/// Why the last move was a mistake, or else how the position is decided.
#[derive(Serialize)]
pub(super) struct Reasons {
    mistake: Option<Mistake>,
    plan: Option<Plan>,
}

impl Reasons {
    pub(super) fn new(base: &Tablebase, query: &Query) -> Result<Reasons, Problem> {
        let game = query.game(base.rules())?;
        let mistake = Mistake::last_of(base, &game, Labels::Coordinates)?;
        let is_decided = mistake.is_none() && Player::value(base, &game)? != Value::Draw;
        let plan =
            if is_decided { Plan::of(base, game.position(), Labels::Coordinates)? } else { None };
        Ok(Reasons { mistake, plan })
    }
}

#[derive(Serialize)]
pub(super) struct Summary {
    #[serde(flatten)]
    report: Report,
    kinds: Vec<(String, u64)>,
}

/// What the games of a text have in common.
pub(super) fn summary(base: &Tablebase, query: &Query, text: &[u8]) -> Result<Summary, Problem> {
    let mut overview = Overview::new(Some(query.player.as_str()).filter(|name| !name.is_empty()));
    let games = read_reviewed_games(text, base.rules())?.into_iter();
    let records = games.map(|game| Ok((game.number, game.record?)));
    gather(records.collect::<Result<Vec<_>, Problem>>()?, |(number, record)| {
        if overview.wants(&record) {
            overview.add(number, &Review::new(base, &record, Labels::Coordinates)?);
        }
        Ok(())
    })?;
    let report = overview.report()?;
    Ok(Summary { kinds: report.kinds(), report })
}
