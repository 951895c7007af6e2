//! The options that a client may set, under Sanmill's names. A switch is held as 0 or 1.

use super::quoted;
use merels::Rules;
use merels::play::Level;
use merels::sanmill::{ENDGAME_LIMIT, LIMIT, Setting, read_switch};

pub const SKILL: &str = "SkillLevel";
pub const SEED: &str = "Seed";
pub const REPETITION: &str = "ThreefoldRepetitionRule";

struct UciOption {
    name: &'static str,
    /// The least and the most of a number; `None` for a switch.
    range: Option<(u64, u64)>,
    /// `None` if no value means the database's rules. A client may send each default back, so
    /// such an option is not offered.
    default: Option<u64>,
    sent: Option<u64>,
    /// Its last value could not be read.
    is_unread: bool,
}

impl UciOption {
    fn write(&self, value: u64) -> String {
        if self.range.is_some() { value.to_string() } else { (value == 1).to_string() }
    }

    fn read(&self, text: &str) -> Result<u64, String> {
        let Some((least, most)) = self.range else {
            return read_switch(text).map(u64::from).ok_or("true or false".to_owned());
        };
        let value = text.parse().ok().filter(|value| (least..=most).contains(value));
        value.ok_or_else(|| format!("a whole number from {least} to {most}"))
    }
}

pub struct Options {
    /// The database's rules, which the defaults spell.
    pub rules: Rules,
    all: Vec<UciOption>,
}

impl Options {
    pub fn new(rules: Rules) -> Options {
        let own = [
            (SKILL, Some((0, 30)), Some(30)),
            (SEED, Some((0, u32::MAX.into())), Some(0)),
            (REPETITION, None, Some(1)),
        ];
        let of_rules = Setting::all().map(|setting| {
            let range = setting.range.map(|(least, most)| (least.into(), most.into()));
            (setting.name, range, setting.value(&rules))
        });
        let all = own.into_iter().chain(of_rules).map(|(name, range, default)| UciOption {
            name,
            range,
            default: default.map(u64::from),
            sent: None,
            is_unread: false,
        });
        Options { rules, all: all.collect() }
    }

    /// The lines that answer `uci`.
    pub fn offers(&self) -> impl Iterator<Item = String> {
        self.all.iter().filter_map(|option| {
            let (name, value) = (option.name, option.write(option.default?));
            Some(match option.range {
                None => format!("option name {name} type check default {value}"),
                Some((least, most)) => {
                    format!("option name {name} type spin default {value} min {least} max {most}")
                }
            })
        })
    }

    /// Obeys `name NAME value VALUE`, and gives the seed if that is what was set.
    pub fn set(&mut self, text: &str) -> Result<Option<u64>, String> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut halves = words.splitn(2, |word| word.eq_ignore_ascii_case("value"));
        let words = match halves.next() {
            Some([first, name @ ..]) if first.eq_ignore_ascii_case("name") => name,
            _ => return Err("no option is set; write setoption name NAME value VALUE".to_owned()),
        };
        // Chess clients write `Skill Level`.
        let name = words.concat();
        let name = Setting::named(&name).map_or(&*name, |setting| setting.name);
        let option = self.all.iter_mut().find(|option| option.name.eq_ignore_ascii_case(name));
        let option =
            option.ok_or_else(|| format!("unused option: {}", quoted(&words.join(" "))))?;
        let text = halves.next().unwrap_or_default().join(" ");
        let value = option.read(&text);
        option.is_unread = value.is_err();
        option.sent = Some(value.map_err(|wanted| {
            format!("{} is not set, as {} is not {wanted}", option.name, quoted(&text))
        })?);
        Ok(option.sent.filter(|_| option.name == SEED))
    }

    /// The rules whose last value could not be read. Play waits until each has been set again.
    pub fn unread(&self) -> impl Iterator<Item = &'static str> {
        let unread = self.all.iter().filter(|option| option.is_unread).map(|option| option.name);
        unread.filter(|name| ![SKILL, SEED].contains(name))
    }

    fn named(&self, name: &str) -> &UciOption {
        self.all.iter().find(|option| option.name == name).expect("the name of an option")
    }

    /// What was sent, or else the default.
    pub fn get(&self, name: &str) -> Option<u16> {
        let option = self.named(name);
        // Unless it is sent or solved for, the limit of the endgame is the other one.
        let follows = name == ENDGAME_LIMIT && self.rules.endgame_limit.is_none();
        let default = if follows { self.get(LIMIT).map(u64::from) } else { option.default };
        option.sent.or(default)?.try_into().ok()
    }

    /// A value as a client writes it.
    pub fn write(&self, name: &str, value: u16) -> String {
        self.named(name).write(value.into())
    }

    /// A limit on plies, of which 0 means none.
    pub fn limit(&self, name: &str) -> Option<u16> {
        self.get(name).filter(|&plies| plies > 0)
    }

    /// Sanmill's match runner sends 14 unless it is told otherwise, so that must be perfect.
    pub fn level(&self) -> Level {
        match self.get(SKILL) {
            Some(0) => Level::Random,
            Some(1..=3) => Level::Easy,
            Some(4..=6) => Level::Medium,
            Some(7..=9) => Level::Hard,
            _ => Level::Perfect,
        }
    }
}
