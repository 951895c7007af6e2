//! A game with its tags, and writing one.

use super::{Labels, write_move, write_sanmill_fen};
use crate::{Move, Position, Rules, Side, Value};
use std::collections::BTreeMap;

/// Tags that [`write_record`] works out, so that they cannot contradict the game.
pub(super) const DERIVED_TAGS: [&str; 5] = ["Result", "Variant", "Rules", "SetUp", "FEN"];

/// A game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// Names and values, such as `White` and a player's name. The values are the user's own text.
    /// The result, the rules and the start are not among them.
    pub tags: Vec<(String, String)>,
    /// The position before the first move.
    pub start: Position,
    /// The moves, each legal in its turn.
    pub moves: Vec<Move>,
    /// The result for White, if one is recorded.
    pub result: Option<Value>,
    /// Notes to write after moves, by index into `moves`. The reader gives none.
    pub notes: BTreeMap<usize, Note>,
}

impl Record {
    /// A game with no tags, result or notes.
    pub fn new(start: Position, moves: Vec<Move>) -> Record {
        Record { tags: Vec::new(), start, moves, result: None, notes: BTreeMap::new() }
    }

    /// The result as records write it: `1-0`, `0-1`, `1/2-1/2`, or `*` if there is none.
    pub fn score(&self) -> &'static str {
        match self.result {
            Some(Value::Win) => "1-0",
            Some(Value::Loss) => "0-1",
            Some(Value::Draw) => "1/2-1/2",
            None => "*",
        }
    }

    /// The value of a tag, whose name may be in either case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let tag = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        tag.map(|(_, value)| value.as_str())
    }
}

/// What is written after a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// A judgement of the move.
    pub mark: Option<Mark>,
    /// Words in braces, unless it is empty.
    pub comment: String,
}

/// A judgement of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Mark {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Mark::Mistake => "?",
            Mark::Blunder => "??",
        }
    }
}

/// Writes a game in Sanmill's PGN-like form, a turn a line. Records may be joined into one file.
///
/// Control characters in tags and comments become spaces.
pub fn write_record(record: &Record, labels: Labels) -> String {
    let result = record.score();
    let mut text = write_tags(record, result);
    let black_begins = usize::from(record.start.turn == Side::Black);
    for (index, &ply) in record.moves.iter().enumerate() {
        let half_turns = index + black_begins;
        text += &match (half_turns % 2, index) {
            (0, _) => format!("\n{}. ", 1 + half_turns / 2),
            (_, 0) => "\n1... ".to_owned(),
            _ => " ".to_owned(),
        };
        text += &write_move(ply, labels);
        let Some(note) = record.notes.get(&index) else { continue };
        text += note.mark.map_or("", Mark::symbol);
        if !note.comment.is_empty() {
            text += &format!(" {{{}}}", one_line(&note.comment).replace('}', ")"));
        }
    }
    format!("{text}\n{result}\n")
}

fn write_tags(record: &Record, result: &str) -> String {
    let rules = record.start.rules;
    let is_derived = |name: &str| DERIVED_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
    let mut tags = Vec::new();
    for (name, value) in &record.tags {
        let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
        if !name.is_empty() && !is_derived(&name) {
            tags.push((name, value.clone()));
        }
    }
    let mut derive = |name: &str, value: String| tags.push((name.to_owned(), value));
    derive("Result", result.to_owned());
    derive("Variant", Rules::new(rules.variant).to_string());
    if rules != Rules::new(rules.variant) {
        derive("Rules", rules.options().join(" "));
    }
    if Position::start(rules).ok() != Some(record.start) {
        derive("SetUp", "1".to_owned());
        derive("FEN", write_sanmill_fen(&record.start));
    }
    let line = |(name, value): &(String, String)| {
        let escapes = |c| (c == '\\' || super::is_quote(c)).then_some('\\').into_iter().chain([c]);
        format!("[{name} \"{}\"]\n", one_line(value).chars().flat_map(escapes).collect::<String>())
    };
    tags.iter().map(line).collect()
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
