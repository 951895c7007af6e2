//! Sanmill's settings, as lines of `Name = value` above a record.

use super::error::{Cause, ReadError};
use super::text::{is_blank, quote};
use super::variant::{Tag, other_rules};
use crate::sanmill::{Asked, Setting, read_switch};
use crate::{Point, Rules};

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
    (is_plain || Setting::named(name).is_some()).then_some((name, value))
}

impl Settings {
    /// Keeps a setting if it is a rule.
    pub(super) fn add(&mut self, name: &str, value: &str, line: u64) {
        let Some(&Setting { name, .. }) = Setting::named(name) else { return };
        self.0.retain(|known| known.name != name);
        self.0.push(Tag { name: name.to_owned(), value: value.to_owned(), line });
    }

    pub(super) fn has_rules(&self) -> bool {
        !self.0.is_empty()
    }

    /// Refuses settings of other rules; what they leave unsaid is as in `rules`.
    pub(super) fn check(&self, rules: Rules) -> Result<(), ReadError> {
        let refuse = |setting: &Tag, needs| {
            let claim = format!("its setting {} is {}", setting.name, quote(&setting.value));
            other_rules(&claim, rules, needs).on_line(setting.line)
        };
        let mut values = Vec::new();
        for tag in &self.0 {
            values.push((tag, value_of(tag)?));
        }
        let given = |name: &str| values.iter().find(|(tag, _)| tag.name == name);
        let asked = Asked::new(rules, |setting| given(setting.name).map(|&(_, value)| value));
        if let Some((tag, _)) = asked.unplayed.first().and_then(|(setting, _)| given(setting.name))
        {
            return Err(refuse(tag, None));
        }
        let changes = |(tag, value): &&(&Tag, u16)| {
            Asked::new(rules, |setting| (setting.name == tag.name).then_some(*value)).rules != rules
        };
        let needs = Some(asked.with_endgame_limit).filter(|needs| needs.check().is_ok());
        match values.iter().find(changes).filter(|_| asked.rules != rules) {
            Some((tag, _)) => Err(refuse(tag, needs)),
            None => Ok(()),
        }
    }
}

fn value_of(setting: &Tag) -> Result<u16, ReadError> {
    let value = read_switch(&setting.value).map(u16::from).or(setting.value.parse().ok());
    value.ok_or_else(|| {
        let (name, value) = (&setting.name, quote(&setting.value));
        let words = format!("its setting {name} is {value}; write true, false or a number");
        ReadError::new(Cause::Malformed, words).on_line(setting.line)
    })
}
