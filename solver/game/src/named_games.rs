//! The games that have a name, and those of Sanmill's that Merels refuses.

use super::{MillReturn, Removals, Rules, Variant};

/// A rule set that `--variant` takes by name.
#[derive(Debug)]
#[non_exhaustive]
pub struct NamedGame {
    /// In lower case, with hyphens.
    pub name: &'static str,
    /// What people call it.
    pub title: &'static str,
    /// Its rules in words, where they are not those of the standard game.
    pub about: &'static str,
    variant: Variant,
    change: fn(&mut Rules),
}

macro_rules! games {
    ($($name:literal, $title:literal, $variant:ident, $change:expr, $about:literal;)+) => {
        pub(crate) const NAMES: &[&str] = &[$($name),+];
        static GAMES: &[NamedGame] = &[$(NamedGame {
            name: $name,
            title: $title,
            about: $about,
            variant: Variant::$variant,
            change: $change,
        }),+];
    };
}

// Each variant's own game comes before the others of that variant.
games! {
    "standard", "Nine Men's Morris", Standard, |_| {},
        "Nine stones a side. A mill removes one stone, and three stones fly";
    "tournament", "Tournament Nine Men's Morris", Standard, |rules| rules.removals = Removals::PerMill,
        "Two mills at once remove two stones, as the world federation and PlayOK have it";
    "lasker", "Lasker Morris", Lasker, |_| {},
        "Ten stones. Each turn a side places or moves, and three stones fly even with some in hand";
    "sanmill-lasker", "Sanmill's Lasker Morris", Lasker, |rules| rules.fly_after_placing = true,
        "Lasker Morris, but a side flies only with an empty hand";
    "morabaraba", "Morabaraba", Morabaraba, |_| {},
        "Twelve stones, on the board with diagonals. A full board is a draw";
    "sanmill-morabaraba", "Sanmill's Morabaraba", Morabaraba,
        |rules| (rules.mill_return, rules.endgame_limit) = (MillReturn::BannedWhileWhole, Some(10)),
        "Morabaraba, but a stone that has closed a mill may not go straight back to close another, \
         and 10 plies without a removal draw once a side has three stones";
    "twelve", "Twelve Men's Morris", Morabaraba, |rules| rules.set_full_board(false),
        "Twelve stones, on the board with diagonals. A full board loses for White, who is to move";
    "eleven", "Eleven Men's Morris", Morabaraba, |rules| (rules.stones, rules.fly_at) = (11, 4),
        "Eleven stones, on the board with diagonals. Four stones fly, as do three";
    "seven", "Seven Men's Morris", Seven, |_| {},
        "Seven stones, on two rings with a centre. No flying";
    "six", "Six Men's Morris", Six, |_| {}, "Six stones, on two rings. No flying";
    "five", "Five Men's Morris", Six, |rules| rules.stones = 5, "Five stones, on two rings. No flying";
    "three", "Three Men's Morris", Three, |_| {},
        "Three stones, on three points by three. The first line wins. No flying";
    "achi", "Achi", Three, |rules| rules.stones = 4,
        "Four stones, on three points by three. The first line wins. No flying";
}

/// One of Sanmill's games that Merels does not play.
#[derive(Debug)]
#[non_exhaustive]
pub struct UnplayedGame {
    /// In lower case, with hyphens.
    pub name: &'static str,
    /// What people call it.
    pub title: &'static str,
    /// What stands in the way.
    pub why: &'static str,
}

const OTHER_REMOVALS: &str = "it has removals from the hand or after placing, captures without a mill, \
                              or a side that moves twice";
const SHUT_POINTS: &str = "a removed stone's point stays shut while stones are placed, which makes \
                           up to 10^13 positions";
const USED_MILLS: &str = "it remembers every mill, which makes up to 10^15 positions";

static UNPLAYED: [UnplayedGame; 9] = {
    const fn game(name: &'static str, title: &'static str, why: &'static str) -> UnplayedGame {
        UnplayedGame { name, title, why }
    }
    [
        game("dooz", "Dooz", OTHER_REMOVALS),
        game("nerenchi", "Nerenchi", OTHER_REMOVALS),
        game("el-filja", "El Filja", OTHER_REMOVALS),
        game("mul-mulan", "Mul-Mulan", OTHER_REMOVALS),
        game("cham-gonu", "Cham Gonu", SHUT_POINTS),
        game("zhi-qi", "Zhi Qi", SHUT_POINTS),
        game("cheng-san-qi", "Cheng San Qi", SHUT_POINTS),
        game("da-san-qi", "Da San Qi", SHUT_POINTS),
        game("one-time-mill", "One-Time Mill", USED_MILLS),
    ]
};

/// A name as it is compared: its letters and digits, in lower case.
pub(crate) fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

impl NamedGame {
    /// Every one, the standard game first.
    pub fn all() -> &'static [NamedGame] {
        GAMES
    }

    /// The one with this name.
    pub fn named(name: &str) -> Option<&'static NamedGame> {
        GAMES.iter().find(|game| game.name == name)
    }

    /// The one that has just these rules.
    pub fn with_rules(rules: &Rules) -> Option<&'static NamedGame> {
        GAMES.iter().find(|game| game.rules() == *rules)
    }

    /// A variant's own game.
    pub fn of(variant: Variant) -> &'static NamedGame {
        GAMES.iter().find(|game| game.variant == variant).expect("each variant has a game")
    }

    /// Its rules.
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::new(self.variant);
        (self.change)(&mut rules);
        rules
    }
}

impl UnplayedGame {
    /// Every one.
    pub fn all() -> &'static [UnplayedGame] {
        &UNPLAYED
    }

    /// The one with this name or title, however it is spaced.
    pub fn named(name: &str) -> Option<&'static UnplayedGame> {
        UNPLAYED.iter().find(|game| letters(game.name) == letters(name))
    }

    /// The refusal, as a sentence with no full stop.
    pub fn refusal(&self) -> String {
        format!("Merels does not play {}, as {}", self.title, self.why)
    }
}
