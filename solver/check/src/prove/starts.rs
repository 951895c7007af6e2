//! The value of every start, even or with a handicap, from one set of movement tables.

use super::search::Search;
use merels_game::{Hands, Points, Position, Subspace, Value};
use merels_tables::{Error, Tablebase};
use serde::Serialize;

/// The empty board with White to move, and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Start {
    /// The stones that each side begins with.
    #[serde(flatten)]
    pub hands: Hands,
    /// For White.
    pub value: Value,
}

/// As [`prove`](super::prove), for each start from three stones a side up to the database's own.
/// They come in order of White's stones, and then of Black's.
///
/// What a position is worth does not depend on the start that led to it, so all starts share the
/// movement tables and one search.
pub fn prove_starts(
    tablebase: &Tablebase,
    progress: impl Fn(u64) + Sync,
) -> Result<Vec<Start>, Error> {
    let (rules, search) = (tablebase.rules(), Search::new(tablebase, &progress)?);
    let (fewest, most) = (*Hands::STARTS.start(), rules.hands());
    let all = (fewest..=most.white)
        .flat_map(|white| (fewest..=most.black).map(move |black| Hands { white, black }));
    all.clone().try_for_each(|hands| rules.with_hands(hands).check())?;
    let refuse = |why: super::Unprovable| Error::Input(why.to_string());
    all.clone().try_for_each(|hands| super::admit(rules.with_hands(hands)).map_err(refuse))?;
    all.map(|hands| {
        // These counts need not arise under the database's rules, but those that they end in do.
        let counts = Subspace::new(0, 0, hands.white, hands.black);
        let value =
            search.value(&Position::new_unchecked(rules, counts, Points::NONE, Points::NONE))?;
        Ok(Start { hands, value })
    })
    .collect()
}
