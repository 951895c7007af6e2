//! Where a database differs from another, or from another solver's values.

mod databases;
#[cfg(feature = "csv")]
mod table;

pub use databases::databases;
#[cfg(feature = "csv")]
pub use table::{Columns, table};

use crate::{Counts, Position, Subspace, Value};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

/// The most examples of each kind of change.
const EXAMPLES: usize = 3;

/// The outcome of a comparison of A with B. It serialises to the JSON of `merels diff`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// [`Counts::Classes`] between databases. `None` for a table, whose rows are counted.
    pub counts: Option<Counts>,
    /// The figures of all subspaces together.
    #[serde(flatten)]
    pub total: Tally,
    /// Those of each subspace that was compared.
    pub subspaces: Vec<SubspaceTally>,
    /// The first few positions with each kind of change.
    pub examples: Vec<Example>,
    /// The rows of a table that could not be compared.
    pub bad_rows: u64,
}

/// How many positions differ, and how.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// All that were compared.
    pub compared: u64,
    /// Those whose values differ.
    pub different: u64,
    /// The same by kind. A kind that does not occur is left out.
    pub changes: BTreeMap<Change, u64>,
}

/// The figures of one subspace.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SubspaceTally {
    /// Its stone counts.
    #[serde(flatten)]
    pub subspace: Subspace,
    /// Its figures.
    #[serde(flatten)]
    pub tally: Tally,
}

/// A position's value in A, and in B. It prints as `draw-win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change(pub Value, pub Value);

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

impl Serialize for Change {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

/// A position whose values differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// Under A's rules.
    pub position: Position,
    /// Its value in A.
    pub a: Value,
    /// Its value in B.
    pub b: Value,
    /// The line of a table that it is on.
    pub line_number: Option<u64>,
}

impl Tally {
    fn add(&mut self, change: Change, count: u64) {
        self.compared += count;
        if change.0 != change.1 && count > 0 {
            self.different += count;
            *self.changes.entry(change).or_default() += count;
        }
    }
}

impl Diff {
    fn add(&mut self, subspace: Subspace, change: Change, count: u64) {
        let place = self
            .subspaces
            .binary_search_by_key(&subspace, |known| known.subspace)
            .unwrap_or_else(|place| {
                self.subspaces.insert(place, SubspaceTally { subspace, tally: Tally::default() });
                place
            });
        self.subspaces[place].tally.add(change, count);
        self.total.add(change, count);
    }

    fn note(&mut self, position: Position, Change(a, b): Change, line_number: Option<u64>) {
        let alike = || self.examples.iter().filter(|known| (known.a, known.b) == (a, b));
        if a != b
            && alike().count() < EXAMPLES
            && alike().all(|known| known.position.class_key() != position.class_key())
        {
            let place = self.examples.partition_point(|known| (known.a, known.b) <= (a, b));
            self.examples.insert(place, Example { position, a, b, line_number });
        }
    }
}
