//! One game as it is gathered from a file, and then checked.

use super::error::{Cause, ReadError};
use super::field::settle;
use super::lexer::Lexer;
use super::moves::{End, MAX_PLIES, replay};
use super::read::{read_position, read_start};
use super::record::{DERIVED_TAGS, Record};
use super::remarks::{LineLabels, LogFinder, MARK_A_REMARK};
use super::settings::Settings;
use super::text::quote;
use super::token::{Token, TokenKind};
use super::turns;
use super::variant::{self, Tag};
use crate::{Position, Rules, Setup, Side, Value};

const MAX_TAGS: usize = 100;
const MAX_TAG_BYTES: usize = 4096;
/// A ply has at most a number, a gap, a step and two removals.
const MAX_TOKENS: usize = 5 * MAX_PLIES + 5;
/// More of a token than any message shows.
const KEPT_CHARACTERS: usize = 200;

#[derive(Default)]
pub(super) struct PendingGame {
    /// Its first line, once it has anything.
    pub(super) line: Option<u64>,
    pub(super) title: Option<String>,
    pub(super) tokens: Vec<Token>,
    /// The last turn number.
    pub(super) turn: Option<u32>,
    pub(super) steps: usize,
    pub(super) placements: usize,
    pub(super) result: Option<Value>,
    /// It has a tag that was written as one. A position on a line of its own is kept as a tag too.
    pub(super) is_tagged: bool,
    pub(super) labels: LineLabels,
    /// Watches the lines of play.
    pub(super) log: LogFinder,
    tags: Vec<Tag>,
    problem: Option<ReadError>,
}

impl PendingGame {
    /// A game that began on `line`, and of which nothing is kept.
    pub(super) fn unread(line: Option<u64>) -> PendingGame {
        PendingGame { line, ..PendingGame::default() }
    }

    /// Keeps the first problem, and goes on gathering so that the game's end is still found.
    pub(super) fn refuse(&mut self, line: u64, cause: Cause, words: impl Into<String>) {
        self.refuse_with(ReadError::new(cause, words).on_line(line));
    }

    /// As [`PendingGame::refuse`], for an error that has its line.
    pub(super) fn refuse_with(&mut self, error: ReadError) {
        self.line = self.line.or(error.line);
        self.problem.get_or_insert(error);
    }

    pub(super) fn add_tag(&mut self, name: String, value: String, line: u64) {
        self.line.get_or_insert(line);
        if self.tags.len() == MAX_TAGS {
            self.refuse(
                line,
                Cause::TooLong,
                format!("the game has more than the limit of {MAX_TAGS} tags"),
            );
        } else if name.len() + value.len() > MAX_TAG_BYTES {
            let name = quote(&name);
            self.refuse(
                line,
                Cause::TooLong,
                format!("tag {name} is past the limit of {MAX_TAG_BYTES} bytes"),
            );
        } else {
            self.tags.push(Tag { name, value, line });
        }
    }

    pub(super) fn add(&mut self, mut token: Token) {
        self.line.get_or_insert(token.line);
        if let TokenKind::Turn(number) = token.kind {
            self.turn = Some(number);
        }
        self.steps += usize::from(token.is_step());
        self.placements += usize::from(token.is_placement());
        if self.tokens.len() == MAX_TOKENS {
            let words = format!("it is past the limit of {MAX_PLIES} plies");
            return self.refuse(token.line, Cause::TooLong, words);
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
    pub(super) fn finish(
        mut self,
        rules: Rules,
        settings: &Settings,
        is_ended: bool,
    ) -> Result<Record, ReadError> {
        settings.check(rules)?;
        let assumed_variant = variant::check(|name| self.tag(name), rules, settings.has_rules())?;
        if let Some(problem) = self.problem.take() {
            return Err(problem);
        }
        if self.tokens.is_empty() && !is_ended && !self.has_tag("FEN") {
            let words = "the tags have no moves after them; add the moves";
            return Err(ReadError::new(Cause::Malformed, words));
        }
        turns::find_dotless(&mut self.tokens);
        let start = self.start(rules)?;
        let played = replay(&self.tokens, &start, End::MayOwe).map_err(|error| {
            if let Some(log) = self.log.found().filter(|log| log.line == Some(self.tokens[0].line))
            {
                return log;
            }
            let is_word =
                |token: &Token| token.kind == TokenKind::Word && Some(token.line) == error.line;
            if self.tokens.iter().any(is_word) {
                return error.and(&format!(". If the line is a remark, {MARK_A_REMARK}"));
            }
            let is_loose = !self.tokens.iter().any(Token::is_turn);
            let may_be_next = is_loose && error.line > Some(self.tokens[0].line);
            let hint = ". If the lines are separate games, end each with a result such as *";
            error.and(if may_be_next { hint } else { "" })
        })?;
        let mut record = Record::played(start, played);
        record.meant_rules = assumed_variant.as_ref().and_then(|name| variant::meant(name, rules));
        record.assumed_variant = assumed_variant;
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
            TokenKind::End(result) => result,
            _ => None,
        }
    }

    fn start(&self, rules: Rules) -> Result<Position, ReadError> {
        if let Some(fen) = self.tag("FEN") {
            return read_position(&fen.value, rules).map_err(|error| error.on_line(fen.line));
        }
        let first = self.tokens.iter().find(|token| !token.is_turn());
        let black_begins =
            first.is_some_and(|token| token.kind == TokenKind::Gap) && self.tokens[0].is_turn();
        let turn = if black_begins { Side::Black } else { Side::White };
        settle(rules, Setup { turn, ..read_start(None, rules)?.setup() })
    }
}
