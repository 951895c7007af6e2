//! The rules that a record's tags say it was played under.

use super::error::{Cause, ReadError};
use super::text::quote;
use crate::named_games::letters;
use crate::sanmill::namesake;
use crate::{NamedGame, Rules, UnplayedGame, Variant};

/// A tag of a record, and the line that it stands on.
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) value: String,
    pub(super) line: u64,
}

/// The name of the game that has PlayOK's number.
const PLAYOK: &str = "PlayOK";

/// What a `Variant` tag tells.
#[derive(Clone, Copy)]
enum Named {
    Game(Rules),
    /// Sanmill writes `Custom` if any one setting is changed, and does not say which.
    Nothing,
}

/// Refuses a game of other rules. Gives the `Variant` tag back if `rules` can only be assumed.
/// Settings above the record have been held against `rules` already, and say more than that tag.
pub(super) fn check<'a>(
    tag: impl Fn(&str) -> Option<&'a Tag>,
    rules: Rules,
    has_settings: bool,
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
    let playok = game_type.map(|tag| (tag, self::named(PLAYOK)));
    let other_limit = own
        .map(|tag| tag.value.trim().to_owned())
        .filter(|own| Rules::from_tag(own) != Some(rules));
    let Some((tag, named)) = named.or(playok) else { return Ok(other_limit) };
    match named {
        None => other(tag, None).map_err(|error: ReadError| {
            let why = UnplayedGame::named(&tag.value).map(|game| format!(", as {}", game.why));
            error.and(&why.unwrap_or_default())
        }),
        Some(Named::Game(game)) if game.variant != rules.variant => other(tag, Some(game)),
        // Only Merels writes a `Rules` tag, which fixes them all.
        Some(Named::Game(_)) if own.is_some() => Ok(other_limit),
        Some(Named::Game(game)) if game.hands() != rules.hands() => other(tag, Some(game)),
        // Sanmill writes the standard game's name whatever its other settings are.
        Some(Named::Game(game)) if game == Rules::default() => Ok(None),
        Some(Named::Game(game)) if game == rules && (has_settings || !is_ambiguous(game)) => {
            Ok(None)
        }
        Some(_) if tag.name.eq_ignore_ascii_case("GameType") => Ok(Some(PLAYOK.to_owned())),
        Some(_) => Ok(Some(tag.value.clone())),
    }
}

/// Sanmill's releases up to 7.4.6 write `Twelve Men's Morris` for their Morabaraba too.
fn is_ambiguous(game: Rules) -> bool {
    NamedGame::with_rules(&game).is_some_and(|game| game.name == "twelve")
}

/// The `Variant` tag of a record, in Sanmill's words if it has that game.
pub(super) fn title(rules: Rules) -> &'static str {
    let is_apart =
        |game: &&NamedGame| rules.variant != Variant::Standard && !game.name.starts_with("sanmill");
    NamedGame::with_rules(&rules).filter(is_apart).unwrap_or(NamedGame::of(rules.variant)).title
}

/// The game that a `Variant` tag means, if that is another than `rules`.
pub(super) fn meant(name: &str, rules: Rules) -> Option<Rules> {
    match named(name)? {
        Named::Game(game) => Some(game).filter(|&game| game != rules),
        Named::Nothing => None,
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
    match meant(name, rules).as_ref().and_then(NamedGame::with_rules) {
        Some(game) => format!(
            "A record of {name:?} usually means {}, the variant {}: {}. This review is by the rules \
             of {rules}, so its values may not hold there, and a move that it calls better may be illegal",
            game.title, game.name, game.about
        ),
        _ if name.starts_with("--") => format!(
            "The game was played under {name:?}, but this review is by the rules of {rules}, whose \
             no-capture limit differs"
        ),
        _ => format!("The variant {name:?} does not fix the rules; those of {rules} are assumed"),
    }
}

fn named(name: &str) -> Option<Named> {
    let name = letters(name);
    let name = match name.as_str() {
        "custom" => return Some(Named::Nothing),
        "9mensmorris" | "9mm" | "standard9mm" | "mill" => "standard",
        "playok" => "tournament",
        "12mensmorris" | "12mm" => "twelve",
        name => name,
    };
    let is_named = |game: &&NamedGame| letters(game.name) == name || letters(game.title) == name;
    let game = NamedGame::all().iter().find(is_named)?.rules();
    // Without a `Rules` tag, a record that has one of Sanmill's names is of Sanmill's game.
    let sanmills = namesake(game.variant).filter(|_| game == Rules::new(game.variant));
    Some(Named::Game(sanmills.map_or(game, NamedGame::rules)))
}
