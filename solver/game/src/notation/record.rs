//! A game with its tags, and writing one.

use super::moves::{Labels, Played, write_move};
use super::sanmill::write_sanmill_fen;
use super::text::{is_quote, steers_display};
use super::variant;
use crate::Game;
use crate::{IllegalMove, Move, Points, Position, Rules, Side, Step, Value};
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
    /// The steps after `moves` of a last move that has closed a mill and still owes a removal.
    /// Empty if the last move is whole.
    pub open_mill: Vec<Step>,
    /// The text of a `Variant` tag that does not fix the rules, such as Sanmill's `Custom`, or its
    /// `Morabaraba`, which is not quite Merels'. Those of `start` are then only assumed.
    pub assumed_variant: Option<String>,
    /// The game that the record means, if that is not the one of `start`, though its moves are legal there.
    pub meant_rules: Option<Rules>,
    /// The result for White, if one is recorded.
    pub result: Option<Value>,
    /// Notes to write after moves, by index into `moves`. The reader gives none.
    pub notes: BTreeMap<usize, Note>,
}

impl Record {
    /// A game with no tags, result or notes.
    pub fn new(start: Position, moves: Vec<Move>) -> Record {
        let (tags, open_mill, notes) = (Vec::new(), Vec::new(), BTreeMap::new());
        Record {
            tags,
            start,
            moves,
            open_mill,
            assumed_variant: None,
            meant_rules: None,
            result: None,
            notes,
        }
    }

    /// A game between a person and the engine, which has this side and level.
    pub fn against_engine(game: &Game, engine: Side, level: impl std::fmt::Display) -> Record {
        let name =
            |side| if side == engine { format!("Merels ({level})") } else { "Player".to_owned() };
        Record {
            tags: Side::BOTH.map(|side| (side.to_string(), name(side))).into(),
            ..Record::from(game)
        }
    }

    pub(super) fn played(start: Position, played: Played) -> Record {
        Record { open_mill: played.open_mill, ..Record::new(start, played.moves) }
    }

    /// The position after the moves and the [open mill](Record::open_mill).
    pub fn end(&self) -> Result<Position, IllegalMove> {
        Ok(*self.game()?.position())
    }

    /// The game of the moves and the open mill, to play on from.
    pub fn game(&self) -> Result<Game, IllegalMove> {
        let mut game = Game::replay(self.start, &self.moves)?;
        for &step in &self.open_mill {
            game.advance(step.into(), game.position().step(step)?);
        }
        Ok(game)
    }

    /// The open mill as far as it has been played.
    pub fn open_move(&self) -> Option<Move> {
        let steps = self.open_mill.iter().map(|&step| Move::from(step));
        let removed = steps.clone().fold(Points::NONE, |all, step| all | step.removed);
        steps.map(|first| Move { removed, ..first }).next()
    }

    /// A warning for the reader if the rules are [only assumed](Record::assumed_variant).
    pub fn rules_notice(&self) -> Option<String> {
        self.assumed_variant.as_ref().map(|name| variant::notice(name, self.start.rules()))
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

/// The record of a game, with its result if it has ended.
impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        let mut record = Record::new(*game.start(), game.moves().to_vec());
        if let Some(begun) = game.half_made() {
            let removals = begun.removed.iter().map(Step::Remove);
            record.open_mill = begun.landing().into_iter().chain(removals).collect();
        }
        record.result = game.ending().map(|ending| ending.value_for(Side::White));
        record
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
/// Characters that [steer a display](steers_display) become spaces in tags and comments. Sanmill reads
/// all that has PlayOK's `Site` tag as bare numbers, so that tag is kept only above such moves.
pub fn write_record(record: &Record, labels: Labels) -> String {
    let result = record.score();
    let is_bare = labels == Labels::Numbers && record.notes.is_empty();
    let mut text = write_tags(record, result, is_bare);
    let black_begins = usize::from(record.start.turn == Side::Black);
    for (index, ply) in record.moves.iter().copied().chain(record.open_move()).enumerate() {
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

fn write_tags(record: &Record, result: &str, is_bare: bool) -> String {
    let rules = record.start.rules();
    let is_derived = |name: &str| DERIVED_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
    let mut tags = Vec::new();
    for (name, value) in &record.tags {
        let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
        let is_playok =
            name.eq_ignore_ascii_case("Site") && value.trim().eq_ignore_ascii_case("PlayOK");
        if !name.is_empty() && !is_derived(&name) && (is_bare || !is_playok) {
            tags.push((name, value.clone()));
        }
    }
    let mut derive = |name: &str, value: String| tags.push((name.to_owned(), value));
    derive("Result", result.to_owned());
    derive("Variant", variant::title(rules).to_owned());
    // A variant's name alone may mean Sanmill's game of that name.
    if rules != Rules::default() {
        derive("Rules", rules.tag());
    }
    if Position::start(rules).ok() != Some(record.start) {
        derive("SetUp", "1".to_owned());
        derive("FEN", write_sanmill_fen(&record.start));
    }
    let line = |(name, value): &(String, String)| {
        let escapes = |c| (c == '\\' || is_quote(c)).then_some('\\').into_iter().chain([c]);
        format!("[{name} \"{}\"]\n", one_line(value).chars().flat_map(escapes).collect::<String>())
    };
    tags.iter().map(line).collect()
}

fn one_line(text: &str) -> String {
    text.replace(steers_display, " ")
}
