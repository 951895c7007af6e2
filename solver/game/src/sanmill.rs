//! Sanmill's settings of the rules, which its engine protocol and some records have.
//!
//! Those that Merels can follow belong to a row of [the table of options](crate::RuleOption), and
//! apply in the order of those rows. Of the rest it plays one value only.

use super::{
    AllInMills, Board, DrawRules, MillReturn, NamedGame, Removals, RuleOption, Rules, Variant,
};

/// The setting of the no-capture limit, with 0 for none.
pub const LIMIT: &str = "NMoveRule";
/// The setting of the endgame limit, which counts only if it is lower than the other.
pub const ENDGAME_LIMIT: &str = "EndgameNMoveRule";

/// One of Sanmill's settings. A switch has the value 0 or 1.
#[derive(Debug)]
pub struct Setting {
    /// Its name.
    pub name: &'static str,
    /// The least and the greatest value of a number; `None` for a switch.
    pub range: Option<(u16, u16)>,
    get: fn(&Rules) -> Option<u16>,
    set: fn(&mut Rules, u16),
    matters: fn(&Rules) -> bool,
}

macro_rules! fixed {
    ($name:expr) => {
        Setting::switch($name, |_| Some(0), |_, _| {})
    };
    ($name:expr, $least:literal..=$most:literal) => {
        Setting::number($name, ($least, $most), |_| Some($least), |_, _| {})
    };
}

pub(crate) const VARIANT: &[Setting] = &[
    // Sanmill's Lasker Morris flies only with an empty hand, so no value means the other.
    Setting::switch(
        "MayMoveInPlacingPhase",
        |rules| match (rules.mixes_phases(), rules.flying && !rules.fly_after_placing) {
            (true, true) => None,
            (mixes, _) => Some(mixes.into()),
        },
        |rules, on| {
            if on != 0 || rules.mixes_phases() {
                rules.fly_after_placing = on != 0 && rules.flying;
            }
            switch_variant(rules, Variant::Lasker, on);
        },
    ),
    Setting::switch(
        "HasDiagonalLines",
        |rules| rules.board().rings().map(|_| (rules.board() == Board::Diagonals).into()),
        |rules, on| {
            if rules.board().is_small() {
                *rules = Rules::default();
            }
            switch_variant(rules, Variant::Morabaraba, on);
        },
    ),
];

pub(crate) const STONES: &[Setting] = &[Setting::number(
    "PiecesCount",
    (3, 12),
    |rules| (rules.handicap == 0).then_some(rules.stones.into()),
    |rules, stones| (rules.stones, rules.handicap) = (stones.min(255) as u8, 0),
)];

pub(crate) const FLYING: &[Setting] = &[Setting::switch(
    "MayFly",
    |rules| Some(rules.flying.into()),
    |rules, on| match (on != 0, rules.flying) {
        (false, _) => rules.stop_flying(),
        (true, false) => (rules.flying, rules.fly_after_placing) = (true, rules.mixes_phases()),
        (true, true) => {}
    },
)];

pub(crate) const REMOVALS: &[Setting] = &[Setting::switch(
    "MayRemoveMultiple",
    |rules| Some((rules.removals == Removals::PerMill).into()),
    |rules, on| rules.removals = if on != 0 { Removals::PerMill } else { Removals::One },
)];

pub(crate) const NO_CAPTURE_LIMIT: &[Setting] = &[Setting::number(
    LIMIT,
    (0, u16::MAX),
    |rules| Some(rules.no_capture_limit.unwrap_or(0)),
    |rules, plies| allow(&mut rules.no_capture_limit, plies),
)
.only_if(|_| false)];

pub(crate) const FLY_AT: &[Setting] = &[Setting::number(
    "flyPieceCount",
    (3, 12),
    |rules| Some(rules.fly_at.into()),
    |rules, stones| rules.fly_at = if rules.flying { stones.min(255) as u8 } else { rules.fly_at },
)
.only_if(|rules| rules.flying)];

// No value of it protects a side whose stones are all in mills.
pub(crate) const TAKE_ANY: &[Setting] = &[Setting::switch(
    "MayRemoveFromMillsAlways",
    |rules| (!rules.protects_mills()).then_some(rules.take_any.into()),
    |rules, on| (rules.take_any, rules.all_in_mills) = (on != 0, AllInMills::Any),
)];

// With 1 to 3 stones are removed, and play goes on.
pub(crate) const FULL_BOARD: &[Setting] = &[Setting::number(
    "BoardFullAction",
    (0, 4),
    |rules| Some(4 * u16::from(rules.full_board_draws())),
    |rules, action| {
        if rules.can_fill_board() && matches!(action, 0 | 4) {
            rules.set_full_board(action == 4);
        }
    },
)
.only_if(Rules::can_fill_board)];

pub(crate) const MILL_RETURN: &[Setting] = &[Setting::switch(
    "RestrictRepeatedMillsFormation",
    |rules| (rules.mill_return != MillReturn::Banned).then_some(rules.bans_returns().into()),
    |rules, on| {
        rules.mill_return =
            if on != 0 { MillReturn::BannedWhileWhole } else { MillReturn::Allowed };
    },
)];

pub(crate) const ENDGAME: &[Setting] = &[Setting::number(
    ENDGAME_LIMIT,
    (0, u16::MAX),
    |rules| Some(rules.endgame_limit.or(rules.no_capture_limit).unwrap_or(0)),
    |rules, plies| allow(&mut rules.endgame_limit, plies),
)
.only_if(|_| false)];

/// A game can have a lower limit than its rules, but cannot go on past theirs.
fn allow(limit: &mut Option<u16>, plies: u16) {
    *limit = limit.filter(|_| plies > 0).map(|own| own.max(plies));
}

fn switch_variant(rules: &mut Rules, variant: Variant, on: u16) {
    if on != 0 || rules.variant == variant {
        // What a full board is has a setting of its own.
        let draws = rules.full_board_draws();
        rules.variant = if on != 0 { variant } else { Variant::Standard };
        rules.set_full_board(draws);
    }
}

static FIXED: &[Setting] = &[
    fixed!("PiecesAtLeastCount", 3..=5),
    fixed!("StalemateAction", 0..=5),
    fixed!("MillFormationActionInPlacingPhase", 0..=5),
    fixed!("IsDefenderMoveFirst"),
    fixed!("OneTimeUseMill"),
    fixed!("StopPlacingWhenTwoEmptySquares"),
    fixed!("CustodianCaptureEnabled"),
    fixed!("InterventionCaptureEnabled"),
    fixed!("LeapCaptureEnabled"),
    fixed!("HasBannedLocations"),
    fixed!("MayOnlyRemoveUnplacedPieceInPlacingPhase"),
];

impl Setting {
    /// `get` gives `None` for rules that no value spells, and `set` comes as near as Merels can.
    pub(crate) const fn switch(
        name: &'static str,
        get: fn(&Rules) -> Option<u16>,
        set: fn(&mut Rules, u16),
    ) -> Setting {
        Setting { name, range: None, get, set, matters: |_| true }
    }

    pub(crate) const fn number(
        name: &'static str,
        range: (u16, u16),
        get: fn(&Rules) -> Option<u16>,
        set: fn(&mut Rules, u16),
    ) -> Setting {
        Setting { range: Some(range), ..Setting::switch(name, get, set) }
    }

    /// Under other rules than these, any value will do.
    pub(crate) const fn only_if(self, matters: fn(&Rules) -> bool) -> Setting {
        Setting { matters, ..self }
    }

    /// Every setting of the rules.
    pub fn all() -> impl Iterator<Item = &'static Setting> {
        RuleOption::all().iter().flat_map(|option| option.sanmill).chain(FIXED)
    }

    /// The setting with this name, in any case.
    pub fn named(name: &str) -> Option<&'static Setting> {
        let name = if name.eq_ignore_ascii_case("PieceCount") { "PiecesCount" } else { name };
        Setting::all().find(|setting| setting.name.eq_ignore_ascii_case(name))
    }

    /// Its value under these rules, unless none of its values means them.
    pub fn value(&self, rules: &Rules) -> Option<u16> {
        (self.get)(rules)
    }
}

/// A switch in any of Sanmill's spellings.
pub fn read_switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" => Some(true),
        "false" | "0" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// The rules that some settings ask for, as nearly as Merels has them.
#[derive(Debug)]
#[non_exhaustive]
pub struct Asked {
    /// They have yet to pass [`Rules::check`].
    pub rules: Rules,
    /// The same with just the endgame limit that was asked for. A database of `rules` can play
    /// such a game, but a win of its own may come too late.
    pub with_endgame_limit: Rules,
    /// The settings that those rules do not follow, each with the value that they have.
    pub unplayed: Vec<(&'static Setting, u16)>,
}

impl Asked {
    /// `value` gives what each setting has been set to. Where it gives `None`, `rules` stand.
    pub fn new(mut rules: Rules, value: impl Fn(&Setting) -> Option<u16>) -> Asked {
        let (held, before) = (rules.endgame_limit, rules);
        let given = || Setting::all().filter_map(|setting| Some((setting, value(setting)?)));
        given().for_each(|(setting, value)| (setting.set)(&mut rules, value));
        if rules != before && !rules.can_fill_board() {
            rules.full_board = None;
        }
        let unplayed = given().filter(|(setting, _)| (setting.matters)(&rules)).filter_map(
            |(setting, value)| Some((setting, setting.value(&rules).filter(|&own| own != value)?)),
        );
        let plies =
            |name| given().find(|(setting, _)| setting.name == name).map(|(_, plies)| plies);
        let limit = plies(LIMIT).filter(|&plies| plies > 0).unwrap_or(DrawRules::CUSTOMARY_LIMIT);
        let is_lower = |plies: &u16| (1..limit).contains(plies) || Some(*plies) == held;
        let endgame_limit = plies(ENDGAME_LIMIT).map_or(held, |plies| Some(plies).filter(is_lower));
        let with_endgame_limit = Rules { endgame_limit, ..rules };
        Asked { unplayed: unplayed.collect(), with_endgame_limit, rules }
    }
}

/// The game that Sanmill means by a variant's name, where that is not the variant's own.
pub fn namesake(variant: Variant) -> Option<&'static NamedGame> {
    NamedGame::named(&format!("sanmill-{}", NamedGame::of(variant).name))
}
