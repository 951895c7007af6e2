//! Sanmill's settings of the rules, which its engine protocol and some records have.
//!
//! Those that Merels can follow stand in [the table of options](crate::RuleOption). Here are the
//! rest, of which it plays one value only.

use super::{Point, RuleOption, Rules, Variant};

/// The setting of the no-capture limit, with 0 for none.
pub const LIMIT: &str = "NMoveRule";
pub(crate) const FULL_BOARD: &str = "BoardFullAction";
pub(crate) const NO_RETURN: &str = "RestrictRepeatedMillsFormation";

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

static FIXED: &[Setting] = &[
    Setting::number(
        FULL_BOARD,
        (0, 4),
        |rules| Some(4 * u16::from(rules.full_board_draws())),
        |_, _| {},
    )
    .only_if(|rules| usize::from(rules.hands().total()) == Point::all().count()),
    fixed!("flyPieceCount", 3..=4).only_if(|rules| rules.flying),
    fixed!("PiecesAtLeastCount", 3..=5),
    fixed!("StalemateAction", 0..=5),
    fixed!("MillFormationActionInPlacingPhase", 0..=5),
    fixed!("IsDefenderMoveFirst"),
    fixed!(NO_RETURN),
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
    /// The settings that those rules do not follow, each with the value that they have.
    pub unplayed: Vec<(&'static Setting, u16)>,
}

impl Asked {
    /// `value` gives what each setting has been set to. Where it gives `None`, `rules` stand.
    pub fn new(mut rules: Rules, value: impl Fn(&Setting) -> Option<u16>) -> Asked {
        let given = || Setting::all().filter_map(|setting| Some((setting, value(setting)?)));
        given().for_each(|(setting, value)| (setting.set)(&mut rules, value));
        let unplayed = given().filter(|(setting, _)| (setting.matters)(&rules)).filter_map(
            |(setting, value)| Some((setting, setting.value(&rules).filter(|&own| own != value)?)),
        );
        Asked { unplayed: unplayed.collect(), rules }
    }
}

/// How Sanmill's game of a variant's name differs from Merels', if it does.
pub fn difference(variant: Variant) -> Option<&'static str> {
    match variant {
        Variant::Standard => None,
        Variant::Lasker => Some("there a side flies only with an empty hand"),
        Variant::Morabaraba => Some(
            "there a stone that has closed a mill may not go straight back to close another, and \
             10 plies without a removal draw once a side has three stones",
        ),
    }
}
