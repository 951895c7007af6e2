//! A game's review, in the words and marks of `merels review`.

use super::{Problem, Query};
use merels::Tablebase;
use merels::notation::Labels;
use merels::review::Review;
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
        let review = Review::new(base, &query.record(base.rules())?, Labels::Coordinates)?;
        let marks = review.mistakes.iter().map(|mistake| (mistake.ply, mistake.mark().symbol()));
        Ok(Reviewed { marks: marks.collect(), summary_in_words: review.summary_in_words(), review })
    }
}
