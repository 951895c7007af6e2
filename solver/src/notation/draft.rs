//! One game as it is gathered from a file, and then checked.

use super::lexer::{Kind, Lexer, Token};
use super::moves::replay;
use super::record::DERIVED_TAGS;
use super::{MAX_PLIES, Record, quote, read_position, turns};
use crate::{Position, Rules, Setup, Side, Value, Variant};

const MAX_TAGS: usize = 100;
const MAX_TAG_BYTES: usize = 4096;
/// A ply has at most a number, a gap, a step and two removals.
const MAX_TOKENS: usize = 5 * MAX_PLIES + 5;
/// More of a token than any message shows.
const KEPT_CHARACTERS: usize = 200;

/// A line number, and what is wrong there.
pub(super) type Problem = (u64, String);

struct Tag {
    name: String,
    value: String,
    line: u64,
}

#[derive(Default)]
pub(super) struct Draft {
    /// Its first line, once it has anything.
    pub(super) line: Option<u64>,
    pub(super) title: Option<String>,
    pub(super) tokens: Vec<Token>,
    /// The last turn number.
    pub(super) turn: Option<u32>,
    pub(super) steps: usize,
    pub(super) placements: usize,
    pub(super) result: Option<Value>,
    tags: Vec<Tag>,
    problem: Option<Problem>,
}

impl Draft {
    /// Keeps the first problem, and goes on gathering so that the game's end is still found.
    pub(super) fn refuse(&mut self, line: u64, problem: impl Into<String>) {
        self.line.get_or_insert(line);
        self.problem.get_or_insert_with(|| (line, problem.into()));
    }

    pub(super) fn add_tag(&mut self, name: String, value: String, line: u64) {
        self.line.get_or_insert(line);
        if self.tags.len() == MAX_TAGS {
            self.refuse(line, format!("the game has more than the limit of {MAX_TAGS} tags"));
        } else if name.len() + value.len() > MAX_TAG_BYTES {
            let name = quote(&name);
            self.refuse(line, format!("tag {name} is past the limit of {MAX_TAG_BYTES} bytes"));
        } else {
            self.tags.push(Tag { name, value, line });
        }
    }

    pub(super) fn add(&mut self, mut token: Token) {
        self.line.get_or_insert(token.line);
        if let Kind::Turn(number) = token.kind {
            self.turn = Some(number);
        }
        self.steps += usize::from(token.is_step());
        self.placements += usize::from(token.is_placement());
        if self.tokens.len() == MAX_TOKENS {
            return self.refuse(token.line, format!("it is past the limit of {MAX_PLIES} plies"));
        }
        if token.text.len() > KEPT_CHARACTERS {
            token.text = token.text.chars().take(KEPT_CHARACTERS).collect();
        }
        self.tokens.push(token);
    }

    /// Forgets the moves, which have turned out to be page text.
    pub(super) fn clear_moves(&mut self) {
        self.tokens.clear();
        (self.turn, self.steps, self.placements) = (None, 0, 0);
        if self.tags.is_empty() && self.problem.is_none() {
            self.line = None;
        }
    }

    pub(super) fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    pub(super) fn has_tag(&self, name: &str) -> bool {
        self.tag(name).is_some()
    }

    /// Whether it is a position and nothing more.
    pub(super) fn is_diagram(&self) -> bool {
        self.tokens.is_empty() && self.tags.len() == 1 && self.has_tag("FEN")
    }

    fn tag(&self, name: &str) -> Option<&Tag> {
        let is_named = |tag: &&Tag| tag.name.eq_ignore_ascii_case(name);
        self.tags.iter().filter(is_named).find(|tag| !tag.value.trim().is_empty())
    }

    /// `is_ended` says that a result closed it, which makes a game even of no moves.
    pub(super) fn finish(mut self, rules: Rules, is_ended: bool) -> Result<Record, Problem> {
        self.check_rules(rules)?;
        if let Some(problem) = self.problem.take() {
            return Err(problem);
        }
        let line = self.line.unwrap_or(1);
        if self.tokens.is_empty() && !is_ended && !self.has_tag("FEN") {
            return Err((line, "the tags have no moves after them; add the moves".to_owned()));
        }
        turns::find_dotless(&mut self.tokens);
        let start = self.start(rules)?;
        let moves = replay(&self.tokens, &start, true).map_err(|fault| {
            let is_loose = !self.tokens.iter().any(Token::is_turn);
            let may_be_next = is_loose && fault.line > self.tokens[0].line;
            let hint = ". If the lines are separate games, end each with a result such as *";
            (fault.line, fault.problem + if may_be_next { hint } else { "" })
        })?;
        let mut record = Record::new(start, moves);
        record.result = self.result.or_else(|| self.result_tag());
        if let Some(title) = self.title.take().filter(|_| !self.has_tag("Event")) {
            // Beside an empty tag of that name, it would be written as the head of a second game.
            self.tags.retain(|tag| !tag.name.eq_ignore_ascii_case("Event"));
            record.tags.push(("Event".to_owned(), title));
        }
        self.tags
            .retain(|tag| !DERIVED_TAGS.iter().any(|name| name.eq_ignore_ascii_case(&tag.name)));
        record.tags.extend(self.tags.into_iter().map(|tag| (tag.name, tag.value)));
        Ok(record)
    }

    fn result_tag(&self) -> Option<Value> {
        match Lexer::default().tokens(&self.tag("Result")?.value, 0).first()?.kind {
            Kind::End(result) => result,
            _ => None,
        }
    }

    fn start(&self, rules: Rules) -> Result<Position, Problem> {
        if let Some(fen) = self.tag("FEN") {
            return read_position(&fen.value, rules).map_err(|error| (fen.line, error.to_string()));
        }
        let first = self.tokens.iter().find(|token| !token.is_turn());
        let black_begins =
            first.is_some_and(|token| token.kind == Kind::Gap) && self.tokens[0].is_turn();
        let turn = if black_begins { Side::Black } else { Side::White };
        let start = Position::start(rules);
        let start = start.and_then(|start| Position::new(rules, Setup { turn, ..start.setup() }));
        start.map_err(|error| (self.line.unwrap_or(1), error.to_string()))
    }

    /// Refuses a game whose tags say that it was played under other rules.
    fn check_rules(&self, rules: Rules) -> Result<(), Problem> {
        let other = |tag: &Tag, options: Option<&str>| {
            let mend = options.map_or_else(
                || "Merels does not play that game".to_owned(),
                |options| format!("review it with a database from: merels solve {options}"),
            );
            let (name, value) = (&tag.name, quote(&tag.value));
            let problem = format!("its {name} tag says {value}, but the rules in use are {rules}");
            Err((tag.line, format!("{problem}; {}", mend.trim_end())))
        };
        // PlayOK numbers its games, and 70 is this one.
        let game_type = self.tag("GameType");
        if let Some(tag) = game_type.filter(|tag| tag.value.split(',').next() != Some("70")) {
            return other(tag, None);
        }
        // Ours hold options; what other programs put in a tag of this name is unknown.
        let options = self.tag("Rules").filter(|tag| tag.value.starts_with("--"));
        if let Some(tag) = options {
            // A game that kept within one limit on plies can be judged under another.
            let unlimited = Rules { no_capture_limit: None, ..rules }.options().join(" ");
            let recorded = tag.value.split("--no-capture-limit").next().unwrap_or_default();
            if recorded.trim() != unlimited {
                // The mend may be pasted into a shell, so it repeats only what is plainly options.
                let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | ' ');
                let is_safe = tag.value.len() <= KEPT_CHARACTERS && tag.value.chars().all(is_plain);
                return other(tag, is_safe.then_some(&tag.value));
            }
        }
        let named = self.tag("Variant").map(|tag| (tag, variant_named(&tag.value)));
        match named.or(game_type.map(|tag| (tag, Some(Variant::Standard)))) {
            Some((tag, None)) => other(tag, None),
            Some((tag, Some(variant))) => {
                let usual = Rules::new(variant);
                let fits =
                    variant == rules.variant && (usual.stones == rules.stones || options.is_some());
                if fits { Ok(()) } else { other(tag, Some(&usual.options().join(" "))) }
            }
            None => Ok(()),
        }
    }
}

fn variant_named(name: &str) -> Option<Variant> {
    let letters = name.chars().filter(char::is_ascii_alphanumeric);
    match letters.collect::<String>().to_ascii_lowercase().as_str() {
        "ninemensmorris" | "9mensmorris" | "9mm" | "standard" | "mill" => Some(Variant::Standard),
        "laskermorris" | "lasker" => Some(Variant::Lasker),
        "morabaraba" => Some(Variant::Morabaraba),
        _ => None,
    }
}
