//! Rules and positions, written briefly.

#[path = "../../game/tests/common.rs"]
mod briefly;

pub use briefly::{position, rules};

use fastrand::Rng;
use merels::{Metric, Point, Position, Rules, SolveOptions, Subspace, Tablebase};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

pub fn has_dtm(rules: Rules) -> bool {
    rules.no_capture_limit.is_none()
}

/// A database of the whole game with every metric that the rules allow, unless `change` says else.
pub fn solved(rules: Rules, change: impl FnOnce(&mut SolveOptions)) -> TempDir {
    let directory = TempDir::new().unwrap();
    let mut options = SolveOptions::new(rules);
    options.kind = if has_dtm(rules) { Metric::Dtm } else { Metric::Dtc }.into();
    change(&mut options);
    merels::solve(directory.path(), &options, |_| std::ops::ControlFlow::Continue(())).unwrap();
    directory
}

/// The bytes of each file in a directory, by name.
pub fn files_of(directory: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let entries = fs::read_dir(directory).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

/// Seeded positions from every subspace.
pub fn samples(base: &Tablebase, count: usize) -> Vec<Position> {
    let (rules, mut chance) = (base.rules(), Rng::with_seed(1993));
    let sample = |_| board_of(rules, *chance.choice(rules.subspaces()).unwrap(), &mut chance);
    (0..count).map(sample).collect()
}

/// Any board of a subspace.
pub fn board_of(rules: Rules, counts: Subspace, chance: &mut Rng) -> Position {
    let mut all: Vec<Point> = Point::all().collect();
    chance.shuffle(&mut all);
    let [white, black] = [(0, counts.mover), (12, counts.other)]
        .map(|(from, count)| all[from..][..count.into()].iter().copied().collect());
    position(rules, white, black, [counts.mover_hand, counts.other_hand], 0)
}
