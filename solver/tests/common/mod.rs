//! Rules and positions, written briefly.

#![allow(dead_code, reason = "each test binary uses a part")]

use merels::{
    AllInMills, Metric, Point, Points, Position, Removals, Rules, Setup, Side, SolveOptions,
    Variant,
};
use tempfile::TempDir;

/// Rules from words such as `lasker stones=4 no-flying per-mill protected limit=6`.
pub fn rules(words: &str) -> Rules {
    let mut rules = Rules::default();
    for word in words.split_whitespace() {
        match word.split_once('=').unwrap_or((word, "")) {
            ("standard", _) => {}
            ("lasker", _) => rules = Rules::new(Variant::Lasker),
            ("morabaraba", _) => rules = Rules::new(Variant::Morabaraba),
            ("stones", stones) => rules.stones = stones.parse().unwrap(),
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

/// A position with White to move.
pub fn position(
    rules: Rules,
    white: Points,
    black: Points,
    hands: [u8; 2],
    clock: u16,
) -> Position {
    let mut setup = Setup::default();
    (setup.white, setup.black, setup.turn) = (white, black, Side::White);
    (setup.white_hand, setup.black_hand, setup.clock) = (hands[0], hands[1], clock);
    Position::new(rules, setup).unwrap()
}

pub fn has_dtm(rules: Rules) -> bool {
    rules.no_capture_limit.is_none() && rules.variant != Variant::Lasker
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
