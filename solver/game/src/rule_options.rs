//! The table of rule options. Every front end takes its names for the rules from here.
//!
//! | An option named `no-flying` is | Through |
//! |---|---|
//! | The flag `--no-flying`, also in a record's `Rules` tag | [`Rules::tag`] |
//! | The Python keyword `no_flying` | [`RuleOption::keyword`] |
//! | A part of the folder `standard-no-flying` | [`Rules::folder_name`] |
//! | The words "no flying" | `Rules`' `Display` |
//! | Sanmill's `MayFly` | [`crate::sanmill`] |

use super::named_games::NAMES;
use super::sanmill::{self, Setting};
use super::{AllInMills, Hands, MillReturn, NamedGame, Removals, Rules, UnplayedGame};

/// One way in which rule sets differ.
#[derive(Debug)]
#[non_exhaustive]
pub struct RuleOption {
    /// In lower case, with hyphens.
    pub name: &'static str,
    /// What it means, with its default.
    pub help: &'static str,
    /// What it is set to.
    pub takes: Takes,
    /// Its value in a rule set: empty for a switch that is on, and `None` if it is not set.
    get: fn(&Rules) -> Option<String>,
    /// `None` if the text is no value of it.
    set: fn(&mut Rules, &str) -> Option<()>,
    /// What it changes, for a rule set in which it is not as usual.
    words: Option<fn(&Rules) -> String>,
    pub(crate) sanmill: &'static [Setting],
}

/// What a [`RuleOption`] is set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// Nothing: it is a switch.
    Nothing,
    /// One of these words.
    Word(&'static [&'static str]),
    /// A whole number.
    Number,
    /// A number of stones.
    Stones,
    /// A number for both sides, or White's and Black's as in `8-9`.
    Hands,
}

/// A text that is no value of an option, or an option that another undoes. It prints what to write instead.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.advice())]
#[non_exhaustive]
pub struct BadOption {
    /// The option.
    pub option: &'static RuleOption,
    /// What it was given.
    pub text: String,
    /// The option that undoes it, if the text is a value.
    pub undone_by: Option<&'static RuleOption>,
}

impl BadOption {
    fn advice(&self) -> String {
        let unplayed = UnplayedGame::named(&self.text).filter(|_| self.option.is_variant());
        match (self.undone_by, unplayed) {
            (Some(other), _) => {
                format!("it does not go with {}; choose one or the other", other.name)
            }
            (_, Some(game)) => format!("{}; {}", game.refusal(), self.option.takes.advice()),
            _ => self.option.takes.advice(),
        }
    }
}

/// A row's `takes`, `get` and `set` for a field that is one of a few words.
macro_rules! one_of {
    ($field:ident: $($word:literal => $value:expr),+) => {
        RuleOption {
            takes: Takes::Word(&[$($word),+]),
            get: |rules| {
                let found = [$(($word, $value)),+].into_iter().find(|pair| pair.1 == rules.$field);
                found.map(|(word, _)| word.to_owned())
            },
            set: |rules, text| {
                let found = [$(($word, $value)),+].into_iter().find(|pair| pair.0 == text);
                found.map(|(_, value)| rules.$field = value)
            },
            ..UNNAMED
        }
    };
}

/// The same for a switch, which gives a field this value.
macro_rules! switch {
    ($field:ident = $value:literal) => {
        RuleOption {
            get: |rules| (rules.$field == $value).then(String::new),
            set: |rules, text| text.is_empty().then(|| rules.$field = $value),
            ..UNNAMED
        }
    };
}

const UNNAMED: RuleOption = RuleOption {
    name: "",
    help: "",
    takes: Takes::Nothing,
    get: |_| None,
    set: |_, _| None,
    words: None,
    sanmill: &[],
};

/// Tags and folder names list the options in this order, so a new one goes last.
static OPTIONS: &[RuleOption] = &[
    RuleOption {
        name: "variant",
        help: "The game; other options change its rules [default: standard]",
        takes: Takes::Word(NAMES),
        get: |rules| Some(NamedGame::of(rules.variant).name.to_owned()),
        set: |rules, text| NamedGame::named(text).map(|game| *rules = game.rules()),
        words: None,
        sanmill: sanmill::VARIANT,
    },
    RuleOption {
        name: "stones",
        help: "Stones a side, from 3 to 12, or White's and Black's as in 8-9 [default: 9, or the variant's]",
        takes: Takes::Hands,
        get: |rules| Some(rules.hands().to_string()),
        set: |rules, text| text.parse().ok().map(|hands| *rules = rules.with_hands(hands)),
        words: Some(|rules| match rules.hands() {
            Hands { white, black } if white == black => format!("{white} stones"),
            Hands { white, black } => format!("{white} white stones against {black} black"),
        }),
        sanmill: sanmill::STONES,
    },
    RuleOption {
        name: "no-flying",
        help: "Three stones slide like any other number",
        takes: Takes::Nothing,
        get: |rules| (!rules.flying).then(String::new),
        set: |rules, text| text.is_empty().then(|| rules.stop_flying()),
        words: Some(|_| "no flying".to_owned()),
        sanmill: sanmill::FLYING,
    },
    RuleOption {
        name: "removals",
        help: "What closing two mills at once removes [default: one]",
        words: Some(|_| "a removal for each mill".to_owned()),
        sanmill: sanmill::REMOVALS,
        ..one_of!(removals: "one" => Removals::One, "per-mill" => Removals::PerMill)
    },
    RuleOption {
        name: "all-in-mills",
        help: "What a mill takes when every enemy stone is in a mill [default: any]",
        words: Some(|_| "mills always protected".to_owned()),
        ..one_of!(all_in_mills: "any" => AllInMills::Any, "protected" => AllInMills::Protected)
    },
    RuleOption {
        name: "no-capture-limit",
        help: "A draw after N slides or flights in a row with no removal",
        takes: Takes::Number,
        get: |rules| rules.no_capture_limit.map(|plies| plies.to_string()),
        set: |rules, text| text.parse().ok().map(|plies| rules.no_capture_limit = Some(plies)),
        words: Some(|rules| {
            format!("a draw after {} plies without a removal", rules.no_capture_limit.unwrap_or(0))
        }),
        sanmill: sanmill::NO_CAPTURE_LIMIT,
    },
    RuleOption {
        name: "fly-at",
        help: "A side flies with at most N stones, board and hand together [default: 3, if the variant has flying]",
        takes: Takes::Stones,
        get: |rules| rules.flying.then(|| rules.fly_at.to_string()),
        set: |rules, text| {
            text.parse().ok().map(|stones| (rules.flying, rules.fly_at) = (true, stones))
        },
        words: Some(|rules| format!("flying with {} stones", rules.fly_at)),
        sanmill: sanmill::FLY_AT,
    },
    RuleOption {
        name: "fly-after-placing",
        help: "A side flies only with an empty hand",
        takes: Takes::Nothing,
        get: |rules| rules.fly_after_placing.then(String::new),
        set: |rules, text| {
            text.is_empty().then(|| (rules.flying, rules.fly_after_placing) = (true, true))
        },
        words: Some(|_| "flying only with an empty hand".to_owned()),
        sanmill: &[],
    },
    RuleOption {
        name: "take-any",
        help: "A mill may remove a stone from a mill at any time",
        words: Some(|_| "any stone may be taken".to_owned()),
        sanmill: sanmill::TAKE_ANY,
        ..switch!(take_any = true)
    },
    RuleOption {
        name: "full-board",
        help: "What a full board is for the side to move [default: loss; draw in Morabaraba]",
        takes: Takes::Word(&["draw", "loss"]),
        get: |rules| Some(if rules.full_board_draws() { "draw" } else { "loss" }.to_owned()),
        set: |rules, text| {
            matches!(text, "draw" | "loss").then(|| rules.set_full_board(text == "draw"))
        },
        words: Some(|rules| {
            format!("a full board {}", if rules.full_board_draws() { "draws" } else { "loses" })
        }),
        sanmill: sanmill::FULL_BOARD,
    },
    RuleOption {
        name: "mill-return",
        help: "Whether a stone that has just closed a mill may go straight back to close another [default: allowed]",
        words: Some(|rules| match rules.mill_return {
            MillReturn::Banned => "no going straight back to a mill".to_owned(),
            _ => "no going straight back from a whole mill".to_owned(),
        }),
        sanmill: sanmill::MILL_RETURN,
        ..one_of!(mill_return: "allowed" => MillReturn::Allowed, "banned" => MillReturn::Banned,
            "banned-while-whole" => MillReturn::BannedWhileWhole)
    },
    RuleOption {
        name: "endgame-limit",
        help: "A draw after N plies with no removal, once all stones are placed and a side has three",
        takes: Takes::Number,
        get: |rules| rules.endgame_limit.map(|plies| plies.to_string()),
        set: |rules, text| text.parse().ok().map(|plies| rules.endgame_limit = Some(plies)),
        words: Some(|rules| {
            let plies = rules.endgame_limit.unwrap_or(0);
            format!("a draw after {plies} plies without a removal once a side has three stones")
        }),
        sanmill: sanmill::ENDGAME,
    },
];

impl RuleOption {
    /// Every option, the variant first.
    pub fn all() -> &'static [RuleOption] {
        OPTIONS
    }

    /// The option with this name or [keyword](RuleOption::keyword).
    pub fn named(name: &str) -> Option<&'static RuleOption> {
        OPTIONS.iter().find(|option| option.name == name || option.keyword() == name)
    }

    /// Its name with underscores.
    pub fn keyword(&self) -> String {
        self.name.replace('-', "_")
    }

    /// Its value in a rule set: empty for a switch that is on, and `None` if it is not set.
    pub fn value(&self, rules: &Rules) -> Option<String> {
        (self.get)(rules)
    }

    /// As a `Rules` tag has it, such as `--stones 6`, if it is set.
    pub fn tag(&self, rules: &Rules) -> Option<String> {
        Some(format!("--{} {}", self.name, self.value(rules)?).trim_end().to_owned())
    }

    pub(crate) fn words(&self, rules: &Rules) -> Option<String> {
        self.words.map(|words| words(rules))
    }

    fn is_variant(&self) -> bool {
        std::ptr::eq(self, &OPTIONS[0])
    }
}

impl Takes {
    fn advice(self) -> String {
        match self {
            Takes::Nothing => "it takes no value".to_owned(),
            Takes::Word(words) => format!("choose one of {}", words.join(", ")),
            Takes::Number => format!("write a whole number from 1 to {}", u16::MAX),
            Takes::Stones => "write a number of stones from 3 to 12".to_owned(),
            Takes::Hands => {
                "write a number of stones from 3 to 12, or White's and Black's as in 8-9".to_owned()
            }
        }
    }
}

impl Rules {
    /// The rules that some options spell; the others are as their variant usually has them. A
    /// switch is turned on by an empty text. The result has yet to pass [`Rules::check`].
    ///
    /// ```
    /// use merels_game::{RuleOption, Rules};
    ///
    /// let rules = Rules::from_options(&[(RuleOption::named("stones").unwrap(), "6")])?;
    /// assert_eq!((rules.tag(), rules.folder_name()), ("--stones 6".into(), "standard-stones-6".into()));
    /// # Ok::<(), merels_game::BadOption>(())
    /// ```
    pub fn from_options(
        options: &[(&'static RuleOption, impl AsRef<str>)],
    ) -> Result<Rules, BadOption> {
        let (variants, others): (Vec<_>, Vec<_>) =
            options.iter().partition(|(one, _)| one.is_variant());
        let (mut rules, mut applied) = (Rules::default(), Vec::<(&RuleOption, &str)>::new());
        for (option, text) in
            variants.into_iter().chain(others).map(|(one, text)| (*one, text.as_ref()))
        {
            let bad = |option, text: &str, undone_by| BadOption {
                option,
                text: text.to_owned(),
                undone_by,
            };
            (option.set)(&mut rules, text).ok_or_else(|| bad(option, text, None))?;
            if let Some(&(lost, text)) = applied.iter().find(|(one, _)| one.value(&rules).is_none())
            {
                return Err(bad(lost, text, Some(option)));
            }
            applied.push((option, text));
        }
        Ok(rules)
    }

    /// The options that spell these rules, with their values: a variant's own game, and the changes
    /// to it. The standard game has none.
    pub fn options(&self) -> impl Iterator<Item = (&'static RuleOption, String)> {
        OPTIONS.iter().filter_map(|option| {
            let usual =
                if option.is_variant() { Rules::default() } else { Rules::new(self.variant) };
            let value = option.value(self).filter(|own| Some(own) != option.value(&usual).as_ref());
            value.map(|value| (option, value))
        })
    }

    /// The same game with one switch or one choice of words set in each way, but for the variant.
    pub(crate) fn one_option_away(self) -> impl Iterator<Item = Rules> {
        OPTIONS.iter().filter(|option| !option.is_variant()).flat_map(move |option| {
            let texts = match option.takes {
                Takes::Nothing => vec![None, Some("")],
                Takes::Word(words) => words.iter().copied().map(Some).collect(),
                Takes::Stones => vec![Some("3"), Some("4")],
                Takes::Number | Takes::Hands => Vec::new(),
            };
            texts.into_iter().filter_map(move |text| {
                let others = self.options().filter(|(other, _)| other.name != option.name);
                let all = others.chain(text.map(|text| (option, text.to_owned())));
                Rules::from_options(&Vec::from_iter(all)).ok()
            })
        })
    }

    /// The value of a record's `Rules` tag, such as `--stones 6 --no-flying`. A game that has a
    /// name is given by that.
    pub fn tag(&self) -> String {
        let named = NamedGame::with_rules(self).filter(|_| *self != Rules::default());
        named.map_or_else(|| self.tag_in_full(), |game| format!("--variant {}", game.name))
    }

    /// The same with each of its [options](Rules::options) spelled out.
    pub fn tag_in_full(&self) -> String {
        Vec::from_iter(self.options().filter_map(|(option, _)| option.tag(self))).join(" ")
    }

    /// The rules of such a tag. `None` if it has an option or a value that is not known.
    pub fn from_tag(tag: &str) -> Option<Rules> {
        let mut parts = tag.trim().split("--");
        parts.next().filter(|before| before.is_empty())?;
        let options = parts.map(|part| {
            let (name, value) = part.split_once(' ').unwrap_or((part, ""));
            Some((RuleOption::named(name)?, value.trim()))
        });
        Rules::from_options(&options.collect::<Option<Vec<_>>>()?).ok()
    }

    /// A name for their database's folder, such as `lasker` or `standard-stones-6-no-flying`.
    pub fn folder_name(&self) -> String {
        let others = self.options().filter(|(option, _)| !option.is_variant());
        let parts = others.flat_map(|(option, value)| [option.name.to_owned(), value]);
        let parts = OPTIONS[0].value(self).into_iter().chain(parts);
        Vec::from_iter(parts.filter(|part| !part.is_empty())).join("-")
    }
}
