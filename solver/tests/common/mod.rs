//! Rules and positions, written briefly.

#![allow(dead_code, reason = "each test binary uses a part")]

use fastrand::Rng;
use merels::{
    AllInMills, Hands, Metric, Point, Points, Position, Removals, Rules, Setup, Side, SolveOptions,
    Subspace, Tablebase, Variant,
};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

/// Rules from words such as `lasker stones=4 no-flying per-mill protected limit=6`.
pub fn rules(words: &str) -> Rules {
    let mut rules = Rules::default();
    for word in words.split_whitespace() {
        match word.split_once('=').unwrap_or((word, "")) {
            ("standard", _) => {}
            ("lasker", _) => rules = Rules::new(Variant::Lasker),
            ("morabaraba", _) => rules = Rules::new(Variant::Morabaraba),
            ("stones", stones) => {
                let (white, black) = stones.split_once('-').unwrap_or((stones, stones));
                let [white, black] = [white, black].map(|hand| hand.parse().unwrap());
                rules = rules.with_hands(Hands { white, black });
            }
            ("no-flying", _) => rules.flying = false,
            ("per-mill", _) => rules.removals = Removals::PerMill,
            ("protected", _) => rules.all_in_mills = AllInMills::Protected,
            ("limit", plies) => rules.no_capture_limit = Some(plies.parse().unwrap()),
            _ => panic!("{word} is no rule"),
        }
    }
    rules
}

/// Points by name, such as `a7 d7`.
pub fn points(names: &str) -> Points {
    names.split_whitespace().map(|name| Point::from_name(name).unwrap()).collect()
}

/// A position with White to move, unless a handicap leaves only Black. The mover's parts come first.
pub fn position(
    rules: Rules,
    mover: Points,
    other: Points,
    [mover_hand, other_hand]: [u8; 2],
    clock: u16,
) -> Position {
    let mut setup = Setup::default();
    let counts = Subspace { mover: mover.len(), other: other.len(), mover_hand, other_hand };
    (setup.turn, setup.clock) = (counts.turn(&rules), clock);
    let (own, theirs) = ((mover, mover_hand), (other, other_hand));
    ((setup.white, setup.white_hand), (setup.black, setup.black_hand)) =
        if setup.turn == Side::White { (own, theirs) } else { (theirs, own) };
    Position::new(rules, setup).unwrap()
}

pub fn has_dtm(rules: Rules) -> bool {
    rules.no_capture_limit.is_none()
}

/// A database of the whole game with every metric that the rules allow, unless `change` says else.
pub fn solved(rules: Rules, change: impl FnOnce(&mut SolveOptions)) -> TempDir {
    let directory = TempDir::new().unwrap();
    let mut options = SolveOptions::new(rules);
    options.metric = if has_dtm(rules) { Metric::Dtm } else { Metric::Dtc };
    change(&mut options);
    merels::solve(directory.path(), &options, |_| {}).unwrap();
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
