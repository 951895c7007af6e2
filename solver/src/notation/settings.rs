//! Sanmill's settings, as lines of `Name = value` above a record.

use super::error::{Cause, ReadError};
use super::text::{is_blank, quote};
use super::variant::{Tag, other_rules};
use crate::{Point, Removals, Rules, Variant};

const STONES: &str = "PiecesCount";
const FLYING: &str = "MayFly";
const DIAGONALS: &str = "HasDiagonalLines";
const MIXED_PHASES: &str = "MayMoveInPlacingPhase";
const PER_MILL: &str = "MayRemoveMultiple";
const FLYING_STONES: &str = "FlyPieceCount";
const NO_RETURN: &str = "RestrictRepeatedMillsFormation";

/// Rules that Merels plays with one value only. A switch that is off is 0.
const FIXED: [(&str, u8); 14] = [
    (FLYING_STONES, 3),
    (NO_RETURN, 0),
    ("PiecesAtLeastCount", 3),
    ("MayRemoveFromMillsAlways", 0),
    ("StalemateAction", 0),
    ("MillFormationActionInPlacingPhase", 0),
    ("HasBannedLocations", 0),
    ("MayOnlyRemoveUnplacedPieceInPlacingPhase", 0),
    ("IsDefenderMoveFirst", 0),
    ("OneTimeUseMill", 0),
    ("StopPlacingWhenTwoEmptySquares", 0),
    ("CustodianCaptureEnabled", 0),
    ("InterventionCaptureEnabled", 0),
    ("LeapCaptureEnabled", 0),
];

/// The settings of one block that are rules, each under its usual name.
#[derive(Default)]
pub(super) struct Settings(Vec<Tag>);

/// The name and the value on a line that is one setting, be it a rule or not.
pub(super) fn setting_in(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once(['=', ':'])?;
    let (name, value) = (name.trim_matches(is_blank), value.trim_matches(is_blank));
    let is_word = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric());
    let is_plain = line.contains('=')
        && name.starts_with(char::is_alphabetic)
        && is_word(name)
        && is_word(value)
        && [name, value].iter().all(|word| Point::from_name(word).is_none());
    (is_plain || rule_named(name).is_some()).then_some((name, value))
}

fn rule_named(name: &str) -> Option<&'static str> {
    let rules = [STONES, FLYING, DIAGONALS, MIXED_PHASES, PER_MILL];
    let mut rules = rules.into_iter().chain(FIXED.map(|(name, _)| name));
    let found = rules.find(|rule| rule.eq_ignore_ascii_case(name));
    found.or(name.eq_ignore_ascii_case("PieceCount").then_some(STONES))
}

impl Settings {
    /// Keeps a setting if it is a rule.
    pub(super) fn add(&mut self, name: &str, value: &str, line: u64) {
        let Some(name) = rule_named(name) else { return };
        self.0.retain(|known| known.name != name);
        self.0.push(Tag { name: name.to_owned(), value: value.to_owned(), line });
    }

    pub(super) fn has_rules(&self) -> bool {
        !self.0.is_empty()
    }

    /// Refuses settings of other rules; what they leave unsaid is as in `rules`. Gives Sanmill's
    /// name for their game if that is not quite Merels'.
    pub(super) fn check(&self, rules: Rules) -> Result<Option<&'static str>, ReadError> {
        let refuse = |setting: &Tag, needs| {
            let claim = format!("its setting {} is {}", setting.name, quote(&setting.value));
            other_rules(&claim, rules, needs).on_line(setting.line)
        };
        let (mut needs, mut first_change) = (rules, None);
        for setting in &self.0 {
            needs = applied(needs, &setting.name, value_of(setting)?);
            first_change = first_change.or((needs != rules).then_some(setting));
        }
        let is_on =
            |name| self.0.iter().any(|setting| setting.name == name && value_of(setting) == Ok(1));
        for setting in &self.0 {
            let value = value_of(setting)?;
            let is_unplayed = match setting.name.as_str() {
                FLYING_STONES if !needs.flying => false,
                // This is Sanmill's Morabaraba, which gets a notice.
                NO_RETURN if needs.variant == Variant::Morabaraba => false,
                MIXED_PHASES => value != 0 && is_on(DIAGONALS),
                name => FIXED.iter().any(|&(fixed, only)| fixed == name && value != only),
            };
            if is_unplayed {
                return Err(refuse(setting, None));
            }
        }
        match first_change.filter(|_| needs != rules) {
            Some(setting) => Err(refuse(setting, needs.check().is_ok().then_some(needs))),
            None if is_on(MIXED_PHASES) => Ok(Some("Lasker Morris")),
            None if is_on(NO_RETURN) => Ok(Some("Morabaraba")),
            None => Ok(is_on(DIAGONALS).then_some("Twelve Men's Morris")),
        }
    }
}

fn applied(rules: Rules, name: &str, value: u8) -> Rules {
    let is_on = value != 0;
    let switched = |variant| match (is_on, rules.variant == variant) {
        (true, _) => Rules { variant, ..rules },
        (false, true) => Rules { variant: Variant::Standard, ..rules },
        (false, false) => rules,
    };
    match name {
        STONES => Rules { stones: value, handicap: 0, ..rules },
        FLYING => Rules { flying: is_on, ..rules },
        PER_MILL if is_on => Rules { removals: Removals::PerMill, ..rules },
        PER_MILL => Rules { removals: Removals::One, ..rules },
        DIAGONALS => switched(Variant::Morabaraba),
        MIXED_PHASES => switched(Variant::Lasker),
        _ => rules,
    }
}

fn value_of(setting: &Tag) -> Result<u8, ReadError> {
    match setting.value.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Ok(1),
        "false" | "no" | "off" => Ok(0),
        number => number.parse().map_err(|_| {
            let (name, value) = (&setting.name, quote(&setting.value));
            let words =
                format!("its setting {name} is {value}; write true, false or a number up to 12");
            ReadError::new(Cause::Malformed, words).on_line(setting.line)
        }),
    }
}
