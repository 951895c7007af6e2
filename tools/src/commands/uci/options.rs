//! The options that a client may set, under Sanmill's names. A switch is held as 0 or 1.

use super::quoted;
use merels::play::Level;
use merels::{AllInMills, Removals, Rules, Variant};
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Setting {
    pub name: &'static str,
    /// The least and the most of a number; `None` for a switch.
    range: Option<(u64, u64)>,
}

const fn switch(name: &'static str) -> Setting {
    Setting { name, range: None }
}

const fn number(name: &'static str, least: u64, most: u64) -> Setting {
    Setting { name, range: Some((least, most)) }
}

const SKILL: Setting = number("SkillLevel", 0, 30);
const SEED: Setting = number("Seed", 0, u32::MAX as u64);
pub const LIMIT: Setting = number("NMoveRule", 0, u16::MAX as u64);
pub const ENDGAME_LIMIT: Setting = number("EndgameNMoveRule", 0, u16::MAX as u64);
pub const REPETITION: Setting = switch("ThreefoldRepetitionRule");
pub const STONES: Setting = number("PiecesCount", 3, 12);
pub const FLYING: Setting = switch("MayFly");
pub const DIAGONALS: Setting = switch("HasDiagonalLines");
pub const MIXED_PHASES: Setting = switch("MayMoveInPlacingPhase");
pub const PER_MILL: Setting = switch("MayRemoveMultiple");
pub const FULL_BOARD: Setting = number("BoardFullAction", 0, 4);
pub const FLYING_STONES: Setting = number("flyPieceCount", 3, 4);
pub const FROM_MILLS: Setting = switch("MayRemoveFromMillsAlways");

/// The `BoardFullAction` that draws.
pub const FULL_BOARD_DRAWS: u64 = 4;

/// Rules of which Merels plays only the least value.
pub const FIXED: [Setting; 12] = [
    FLYING_STONES,
    FROM_MILLS,
    number("PiecesAtLeastCount", 3, 5),
    number("StalemateAction", 0, 5),
    number("MillFormationActionInPlacingPhase", 0, 5),
    switch("IsDefenderMoveFirst"),
    switch("RestrictRepeatedMillsFormation"),
    switch("OneTimeUseMill"),
    switch("StopPlacingWhenTwoEmptySquares"),
    switch("CustodianCaptureEnabled"),
    switch("InterventionCaptureEnabled"),
    switch("LeapCaptureEnabled"),
];

impl Setting {
    pub fn least(self) -> u64 {
        self.range.map_or(0, |(least, _)| least)
    }

    pub fn write(self, value: u64) -> String {
        if self.range.is_some() { value.to_string() } else { (value == 1).to_string() }
    }

    fn read(self, text: &str) -> Result<u64, String> {
        let Some((least, most)) = self.range else {
            return match text.to_ascii_lowercase().as_str() {
                "true" | "1" | "yes" | "on" => Ok(1),
                "false" | "0" | "no" | "off" => Ok(0),
                _ => Err("true or false".to_owned()),
            };
        };
        let value = text.parse().ok().filter(|value| (least..=most).contains(value));
        value.ok_or_else(|| format!("a whole number from {least} to {most}"))
    }
}

pub struct Options {
    /// The database's rules, which the defaults spell.
    pub rules: Rules,
    defaults: Vec<(Setting, u64)>,
    sent: HashMap<Setting, u64>,
    /// The rules whose last value could not be read. Play waits until each has been set again.
    unread: Vec<Setting>,
}

impl Options {
    pub fn new(rules: Rules) -> Options {
        let limit = rules.no_capture_limit.unwrap_or(0).into();
        let is_morabaraba = rules.variant == Variant::Morabaraba;
        let mut defaults = vec![
            (SKILL, 30),
            (SEED, 0),
            (LIMIT, limit),
            (ENDGAME_LIMIT, limit),
            (REPETITION, 1),
            (STONES, rules.stones.into()),
            (FLYING, rules.flying.into()),
            (DIAGONALS, is_morabaraba.into()),
            (MIXED_PHASES, (rules.variant == Variant::Lasker).into()),
            (PER_MILL, (rules.removals == Removals::PerMill).into()),
            (FULL_BOARD, if is_morabaraba { FULL_BOARD_DRAWS } else { 0 }),
        ];
        defaults.extend(FIXED.map(|setting| (setting, setting.least())));
        Options { rules, defaults, sent: HashMap::new(), unread: Vec::new() }
    }

    /// The lines that answer `uci`. A client may send each default back, so an option is left out
    /// if no value of it spells the database's rules.
    pub fn offers(&self) -> impl Iterator<Item = String> {
        let is_spelt = |setting| match setting {
            STONES => self.rules.handicap == 0,
            FROM_MILLS => self.rules.all_in_mills == AllInMills::Any,
            _ => true,
        };
        self.defaults.iter().filter(move |(setting, _)| is_spelt(*setting)).map(
            |&(setting, value)| {
                let (name, value) = (setting.name, setting.write(value));
                match setting.range {
                    None => format!("option name {name} type check default {value}"),
                    Some((least, most)) => {
                        format!(
                            "option name {name} type spin default {value} min {least} max {most}"
                        )
                    }
                }
            },
        )
    }

    /// Obeys `name NAME value VALUE`, and gives the seed if that is what was set.
    pub fn set(&mut self, text: &str) -> Result<Option<u64>, String> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut halves = words.splitn(2, |word| word.eq_ignore_ascii_case("value"));
        let name = match halves.next() {
            Some([first, name @ ..]) if first.eq_ignore_ascii_case("name") => name,
            _ => return Err("no option is set; write setoption name NAME value VALUE".to_owned()),
        };
        // Chess clients write `Skill Level`.
        let joined = name.concat();
        let joined = if joined.eq_ignore_ascii_case("PieceCount") { STONES.name } else { &joined };
        let mut settings = self.defaults.iter().map(|&(setting, _)| setting);
        let setting = settings.find(|setting| setting.name.eq_ignore_ascii_case(joined));
        let setting =
            setting.ok_or_else(|| format!("unused option: {}", quoted(&name.join(" "))))?;
        let text = halves.next().unwrap_or_default().join(" ");
        self.unread.retain(|&unread| unread != setting);
        let value = setting.read(&text).map_err(|wanted| {
            self.unread.extend(Some(setting).filter(|setting| ![SKILL, SEED].contains(setting)));
            format!("{} is not set, as {} is not {wanted}", setting.name, quoted(&text))
        })?;
        self.sent.insert(setting, value);
        Ok((setting == SEED).then_some(value))
    }

    pub fn unread(&self) -> &[Setting] {
        &self.unread
    }

    /// A limit on plies, of which 0 means none.
    pub fn limit(&self, setting: Setting) -> Option<u16> {
        u16::try_from(self.get(setting)).ok().filter(|&plies| plies > 0)
    }

    pub fn sent(&self, setting: Setting) -> Option<u64> {
        self.sent.get(&setting).copied()
    }

    pub fn get(&self, setting: Setting) -> u64 {
        let default = self.defaults.iter().find(|(known, _)| *known == setting);
        // Unless it is sent, the limit of the endgame is the other one.
        if setting == ENDGAME_LIMIT {
            return self.sent(setting).unwrap_or_else(|| self.get(LIMIT));
        }
        self.sent(setting).or(default.map(|&(_, value)| value)).expect("each has a default")
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) == 1
    }

    /// Sanmill's match runner sends 14 unless it is told otherwise, so that must be perfect.
    pub fn level(&self) -> Level {
        match self.get(SKILL) {
            0 => Level::Random,
            1..=3 => Level::Easy,
            4..=6 => Level::Medium,
            7..=9 => Level::Hard,
            _ => Level::Perfect,
        }
    }
}
