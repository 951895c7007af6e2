//! Rules and positions, written briefly.

use merels_game::{Points, Position, RuleOption, Rules, Setup, Side, Subspace, Takes};

/// Rules from words such as `lasker stones=4 no-flying per-mill protected limit=6`: each is an
/// option, an option with its value, or one of an option's own words.
pub fn rules(words: &str) -> Rules {
    let option = |word: &str| {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        let has_word =
            |option: &&RuleOption| matches!(option.takes, Takes::Word(all) if all.contains(&word));
        let named = RuleOption::named(if name == "limit" { "no-capture-limit" } else { name });
        let by_word = || (RuleOption::all().iter().find(has_word).unwrap(), word.to_owned());
        named.map_or_else(by_word, |option| (option, value.to_owned()))
    };
    Rules::from_options(&Vec::from_iter(words.split_whitespace().map(option))).unwrap()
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
