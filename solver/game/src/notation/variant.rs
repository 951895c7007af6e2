//! The rules that a record's tags say it was played under.

use super::error::{Cause, ReadError};
use super::text::quote;
use crate::sanmill::difference;
use crate::{Rules, Variant};

/// A tag of a record, and the line that it stands on.
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) value: String,
    pub(super) line: u64,
}

/// What a `Variant` tag tells.
#[derive(Clone, Copy)]
enum Named {
    Exactly(Variant),
    /// Sanmill writes `Twelve Men's Morris` for Morabaraba, and for a game that differs from it
    /// only in the result of a full board.
    Likely(Variant),
    /// Sanmill writes `Custom` if any one setting is changed, and does not say which.
    Nothing,
}

/// Refuses a game of other rules. Gives the `Variant` tag back if `rules` can only be assumed.
pub(super) fn check<'a>(
    tag: impl Fn(&str) -> Option<&'a Tag>,
    rules: Rules,
) -> Result<Option<String>, ReadError> {
    let other = |tag: &Tag, needs: Option<Rules>| {
        let claim = format!("its {} tag says {}", tag.name, quote(&tag.value));
        Err(other_rules(&claim, rules, needs).on_line(tag.line))
    };
    // PlayOK numbers its games, and 70 is this one.
    let game_type = tag("GameType");
    if let Some(tag) = game_type.filter(|tag| tag.value.split(',').next() != Some("70")) {
        return other(tag, None);
    }
    // What other programs put in a tag of this name is unknown.
    let own = tag("Rules").filter(|tag| tag.value.starts_with("--"));
    if let Some(tag) = own {
        // A game that kept within one limit on plies can be judged under another, with a notice.
        let recorded = Rules::from_tag(&tag.value).filter(|recorded| recorded.check().is_ok());
        let no_capture_limit = rules.no_capture_limit;
        if recorded.is_none_or(|recorded| Rules { no_capture_limit, ..recorded } != rules) {
            return other(tag, recorded);
        }
    }
    let named = tag("Variant").map(|tag| (tag, named(&tag.value)));
    let playok = game_type.map(|tag| (tag, Some(Named::Exactly(Variant::Standard))));
    let other_limit = own
        .map(|tag| tag.value.trim().to_owned())
        .filter(|own| Rules::from_tag(own) != Some(rules));
    let Some((tag, named)) = named.or(playok) else { return Ok(other_limit) };
    let fits = |variant| {
        variant == rules.variant && (Rules::new(variant).hands() == rules.hands() || own.is_some())
    };
    match named {
        None => other(tag, None),
        Some(Named::Exactly(variant) | Named::Likely(variant)) if !fits(variant) => {
            other(tag, Some(Rules::new(variant)))
        }
        // Only Merels writes a `Rules` tag. Without one, these names may mean Sanmill's games.
        Some(Named::Exactly(variant)) if variant == Variant::Standard || own.is_some() => {
            Ok(other_limit)
        }
        Some(_) => Ok(Some(tag.value.clone())),
    }
}

/// The refusal of a record that `claim` shows to be of other rules.
pub(super) fn other_rules(claim: &str, rules: Rules, needs: Option<Rules>) -> ReadError {
    let mend = needs.map_or_else(
        || "Merels does not play that game".to_owned(),
        |needs| format!("it needs the rules of {needs}"),
    );
    let words = format!("{claim}, but the rules in use are {rules}; {mend}");
    ReadError::new(Cause::OtherRules, words).needing(needs)
}

/// What to tell the reader of a game that is judged by `rules`, though its record only says `name`.
pub(super) fn notice(name: &str, rules: Rules) -> String {
    match named(name) {
        Some(Named::Exactly(variant)) if variant != Variant::Standard => format!(
            "Sanmill's {} differs from Merels': {}. This review is by Merels' rules, so its values \
             may not hold there, and a move that it calls better may be illegal",
            Rules::new(variant),
            difference(variant).unwrap_or_default()
        ),
        _ if name.starts_with("--") => format!(
            "The game was played under {name:?}, but this review is by the rules of {rules}, whose \
             no-capture limit differs"
        ),
        _ => format!("The variant {name:?} does not fix the rules; those of {rules} are assumed"),
    }
}

fn named(name: &str) -> Option<Named> {
    let letters = name.chars().filter(char::is_ascii_alphanumeric);
    Some(match letters.collect::<String>().to_ascii_lowercase().as_str() {
        "ninemensmorris" | "9mensmorris" | "9mm" | "standard9mm" | "standard" | "mill" => {
            Named::Exactly(Variant::Standard)
        }
        "laskermorris" | "lasker" => Named::Exactly(Variant::Lasker),
        "morabaraba" => Named::Exactly(Variant::Morabaraba),
        "twelvemensmorris" | "12mensmorris" | "12mm" => Named::Likely(Variant::Morabaraba),
        "custom" => Named::Nothing,
        _ => return None,
    })
}
