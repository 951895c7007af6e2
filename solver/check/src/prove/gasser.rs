//! The figures of Ralph Gasser's two papers: "Applying Retrograde Analysis to Nine Men's Morris",
//! and "Solving Nine Men's Morris" (Games of No Chance, 1996).

use super::reachable::classes_with_possible_mills;
use crate::verify::distinct_positions;
use merels_game::{Metric, Rules, Subspace, Value};
use merels_tables::{Error, Stats, SubspaceStats, Tablebase};
use serde::Serialize;

/// His table of endings: the stones of the side to move and of the other, and the classes that are
/// won, drawn and lost.
const ENDINGS: [((u8, u8), [u64; 3]); 11] = [
    ((4, 3), [75_397, 681_906, 3_095]),
    ((3, 4), [102_281, 658_117, 0]),
    ((4, 4), [159, 3_225_409, 29]),
    ((5, 3), [580_660, 1_999_730, 0]),
    ((3, 5), [6_301, 2_564_412, 9_677]),
    ((5, 4), [9_889, 10_300_599, 8]),
    ((4, 5), [51, 10_308_935, 1_510]),
    ((6, 3), [2_752_371, 4_122_949, 0]),
    ((3, 6), [0, 6_683_320, 192_000]),
    ((6, 4), [5_985_293, 19_780_495, 4]),
    ((4, 6), [22, 24_115_798, 1_649_972]),
];

const MOVEMENT_POSITIONS: u64 = 7_673_759_269;

/// A figure that Gasser published, beside the same figure from this database.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// What is measured, in words.
    pub name: String,
    /// His figure: a value, or a number in digits.
    pub published: String,
    /// Ours, written the same way. `None` if the database lacks the metric.
    pub computed: Option<String>,
    /// The metric that the database needs for it.
    pub metric: Metric,
    /// Why the two are expected to differ, if they are.
    pub note: Option<&'static str>,
}

impl Figure {
    fn new<T: ToString>(name: impl Into<String>, published: T, computed: Option<T>) -> Figure {
        let (published, computed) =
            (published.to_string(), computed.map(|found| found.to_string()));
        Figure { name: name.into(), published, computed, metric: Metric::Wdl, note: None }
    }

    fn because(self, note: &'static str) -> Figure {
        Figure { note: Some(note), ..self }
    }

    /// Whether the two differ, and no reason is known.
    pub fn is_unexplained(&self) -> bool {
        self.note.is_none()
            && self.computed.as_ref().is_some_and(|computed| *computed != self.published)
    }
}

/// Fewer stones at the start change no ending, so a smaller game has his figures for those it has.
pub(super) fn figures(value: Value, tablebase: &Tablebase) -> Result<Vec<Figure>, Error> {
    let (rules, stats) = (tablebase.rules(), tablebase.stats());
    if rules.with_hands(Rules::default().hands()) != Rules::default() {
        return Ok(Vec::new());
    }
    let is_his_game = rules == Rules::default();
    let mut figures = Vec::from_iter(
        is_his_game.then(|| Figure::new("Value of the game", Value::Draw, Some(value))),
    );
    figures.extend(records(&stats));
    figures.extend(endings(tablebase, &stats)?);
    if is_his_game {
        figures.extend(positions(&stats));
    }
    Ok(figures)
}

fn ending(stats: &Stats, (mover, other): (u8, u8)) -> Option<&SubspaceStats> {
    stats.subspaces.iter().find(|found| found.subspace == Subspace::new(mover, other, 0, 0))
}

fn records(stats: &Stats) -> impl Iterator<Item = Figure> {
    // In 3-3 the first removal ends the game, so the two distances are the same.
    let records = [
        ("Longest loss in 3-3, in plies", (3, 3), Metric::Dtc, Value::Loss, 26),
        ("Longest win in 6-4, in plies", (6, 4), Metric::Dtm, Value::Win, 157),
        ("Longest win to a first mill in 8-7, in plies", (8, 7), Metric::Dtc, Value::Win, 187),
    ];
    records.into_iter().filter_map(|(name, stones, metric, value, plies)| {
        let found = ending(stats, stones)?;
        let distances = if metric == Metric::Dtm { &found.dtm } else { &found.dtc };
        let longest =
            distances.as_ref().and_then(|all| all.maxima()[usize::from(value == Value::Loss)]);
        Some(Figure { metric, ..Figure::new(name, plies, longest.map(|longest| longest.0)) })
    })
}

fn endings(tablebase: &Tablebase, stats: &Stats) -> Result<Vec<Figure>, Error> {
    let wanted = ENDINGS.iter().map(|&(stones, _)| stones).chain([(3, 3), (5, 5)]);
    let solved = Vec::from_iter(wanted.filter_map(|stones| Some(ending(stats, stones)?.subspace)));
    let (classes, mut figures) = (tablebase.class_stats(&solved, |_| {})?, Vec::new());
    if let Some(found) = ending(&classes, (3, 3)) {
        let percent = (100.0 * found.shares()[0]).round() as u8;
        figures.push(Figure::new("Wins in 3-3, in per cent", 83, Some(percent)));
    }
    for (stones @ (mover, other), published) in ENDINGS {
        let Some(found) = ending(&classes, stones) else { continue };
        let computed = [("Wins", found.wins), ("Draws", found.draws), ("Losses", found.losses)];
        for ((kind, computed), published) in computed.into_iter().zip(published) {
            figures.push(Figure::new(
                format!("{kind} in {mover}-{other}"),
                published,
                Some(computed),
            ));
        }
    }
    figures.extend(ending(&classes, (5, 5)).map(|found| {
        Figure::new("Losses in 5-5", 4_295, Some(found.losses))
            .because("His wins, draws and losses of 5-5 add up to 490 more than it has classes, so some must count twice")
    }));
    Ok(figures)
}

fn positions(stats: &Stats) -> [Figure; 4] {
    let count = |counted: fn((u8, u8)) -> bool| {
        let subspaces = stats.subspaces.iter().map(|found| found.subspace);
        let chosen = subspaces.filter(|s| s.is_movement() && counted((s.mover, s.other)));
        Some(chosen.map(distinct_positions).sum::<u64>())
    };
    [
        Figure::new("Positions in 4-4", 3_225_597, count(|counts| counts == (4, 4))),
        Figure::new("Positions in 6-5 and 5-6", 144_232_144, count(|counts| matches!(counts, (6, 5) | (5, 6)))),
        Figure::new("Positions in all movement databases", MOVEMENT_POSITIONS, count(|_| true))
            .because("He leaves out boards with more mills than the other side has lost stones, and Merels keeps them"),
        Figure::new("The same without impossible mills", MOVEMENT_POSITIONS, Some(classes_with_possible_mills(9)))
            .because("He does not give his exact rule. This one keeps a board if each side's mills can all be touched by as few points as the other side has lost stones"),
    ]
}
