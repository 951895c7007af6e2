//! The figures of Ralph Gasser, "Solving Nine Men's Morris" (Games of No Chance, 1996).

use crate::verify::distinct_positions;
use merels_game::{Metric, Subspace, Value};
use merels_tables::Stats;
use serde::Serialize;

/// A figure that Gasser published, beside the same figure from this database.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// What is measured, in words.
    pub name: &'static str,
    /// His figure: a value, or a number in digits.
    pub published: String,
    /// Ours, written the same way. `None` if the database lacks the metric.
    pub computed: Option<String>,
    /// The metric that the database needs for it.
    pub metric: Metric,
    /// Why the two are expected to differ, if they are.
    pub note: Option<&'static str>,
}

fn figure<T: ToString>(
    name: &'static str,
    published: T,
    computed: Option<T>,
    metric: Metric,
) -> Figure {
    let (published, computed) = (published.to_string(), computed.map(|found| found.to_string()));
    Figure { name, published, computed, metric, note: None }
}

pub(super) fn figures(value: Value, stats: &Stats) -> Vec<Figure> {
    let solved = |mover, other| {
        stats.subspaces.iter().find(|found| found.subspace == Subspace::new(mover, other, 0, 0))
    };
    // In 3-3 the first removal ends the game, so the two distances are the same.
    let loss = solved(3, 3).and_then(|found| found.dtc.as_ref()?.longest_loss);
    let mate = solved(6, 4).and_then(|found| found.dtm.as_ref()?.longest_win);
    let mill = solved(8, 7).and_then(|found| found.dtc.as_ref()?.longest_win);
    let [loss, mate, mill] = [loss, mate, mill].map(|longest| Some(longest?.distance.0));
    let positions = |name, published, counted: fn((u8, u8)) -> bool| {
        let subspaces = stats.subspaces.iter().map(|found| found.subspace);
        let chosen = subspaces.filter(|s| s.is_movement() && counted((s.mover, s.other)));
        figure(name, published, Some(chosen.map(distinct_positions).sum::<u64>()), Metric::Wdl)
    };
    vec![
        figure("Value of the game", Value::Draw, Some(value), Metric::Wdl),
        figure("Longest loss in 3-3, in plies", 26, loss, Metric::Dtc),
        figure("Longest win in 6-4, in plies", 157, mate, Metric::Dtm),
        figure("Longest win to a first mill in 8-7, in plies", 187, mill, Metric::Dtc),
        positions("Positions in 4-4", 3_225_597, |counts| counts == (4, 4)),
        positions("Positions in 6-5 and 5-6", 144_232_144, |counts| {
            matches!(counts, (6, 5) | (5, 6))
        }),
        Figure {
            note: Some("Gasser left out positions that no game can reach, and Merels keeps them"),
            ..positions("Positions in all movement databases", 7_673_759_269, |_| true)
        },
    ]
}
