//! Lines of a record that are neither plain moves nor a plain title: remarks that name moves, and
//! other programs' logs.

use super::error::{Cause, ReadError};
use super::text::quote;
use super::token::{Token, TokenKind};

pub(super) const MARK_A_REMARK: &str = "put # before it, or put it in {braces}";

/// So many lines in a row that are alike, and are no moves of ours, are another program's log.
const LOG_LINES: usize = 3;

/// First words of labels that head moves of the game itself, as in `White: d6`.
const PLAY_LABELS: [&str; 11] = [
    "white",
    "black",
    "move",
    "moves",
    "turn",
    "ply",
    "phase",
    "placing",
    "placement",
    "moving",
    "flying",
];

/// The refusal of a line of words that may be moves with a slip. `word` is its first that is none.
pub(super) fn remark(text: &str, word: &Token) -> ReadError {
    let words = format!(
        "{} is a remark, or moves with a slip at {}; if it is a remark, {MARK_A_REMARK}",
        quote(text),
        quote(&word.text)
    );
    ReadError::new(Cause::Malformed, words).on_line(word.line)
}

/// The refusal of a line such as `Better: d2`.
pub(super) fn labelled_remark(text: &str, line: u64) -> ReadError {
    let words = format!(
        "{} looks like a remark; if it is one, {MARK_A_REMARK}; if its moves were played, delete \
         the words before them",
        quote(text)
    );
    ReadError::new(Cause::Malformed, words).on_line(line)
}

fn unknown_format(text: &str, line: u64) -> ReadError {
    let words = format!(
        "{} and the lines after it are in no format that Merels reads; give a Sanmill, PlayOK or \
         GoldToken record, an engine's line, or a list of moves such as: d6 f4 d7 g4 d5xg4",
        quote(text)
    );
    ReadError::new(Cause::UnknownFormat, words).on_line(line)
}

/// The labels that have stood before the moves of one game.
#[derive(Default)]
pub(super) struct LineLabels {
    /// The first words of the labels of its first two lines, which may be the players' names.
    first_words: Vec<String>,
    lines: usize,
}

impl LineLabels {
    pub(super) fn has_any(&self) -> bool {
        !self.first_words.is_empty()
    }

    /// Notes a line of play, and tells whether its label heads more moves of this game.
    pub(super) fn admit(&mut self, label: Option<&[Token]>, steps_before: usize) -> bool {
        self.lines += 1;
        let Some(label) = label else { return true };
        let word = label[0].text.trim_end_matches(':').to_lowercase();
        let is_reply = self.lines == 2 && steps_before == 1 && self.first_words.len() == 1;
        if steps_before == 0 || is_reply {
            self.first_words.truncate(1);
            self.first_words.push(word);
            return true;
        }
        // `White: d6` and `Turn 3: d6` are play, and `White threatens: d6` is not.
        let is_bare = label[1..].iter().all(|token| {
            token.is_numeric() || token.text.trim_end_matches(':').eq_ignore_ascii_case("phase")
        });
        self.first_words.contains(&word) || (is_bare && PLAY_LABELS.contains(&word.as_str()))
    }
}

/// Finds the first run of lines that look like another program's log.
#[derive(Default)]
pub(super) struct LogFinder {
    /// The run's first line: its number and its text.
    first: Option<(u64, String)>,
    /// What the run's lines share: `None` if each names a point, else their text without its digits.
    shape: Option<String>,
    lines: usize,
}

impl LogFinder {
    /// Takes the next line that is not blank.
    pub(super) fn add(&mut self, text: &str, line: u64, tokens: &[Token]) {
        if self.lines == LOG_LINES {
            return;
        }
        let is_stray = |token: &Token| matches!(token.kind, TokenKind::Word | TokenKind::Misspelt);
        let has_digits = text.contains(|c: char| c.is_ascii_digit());
        if !has_digits || !tokens.iter().any(is_stray) || tokens.iter().any(Token::is_tag) {
            self.lines = 0;
            return;
        }
        let names_point = tokens.iter().any(Token::is_named_step);
        let shape = (!names_point).then(|| text.replace(|c: char| c.is_ascii_digit(), ""));
        if self.lines == 0 || shape != self.shape {
            *self = LogFinder { first: Some((line, text.to_owned())), shape, lines: 0 };
        }
        self.lines += 1;
    }

    /// The refusal of the log, if there is one.
    pub(super) fn found(&self) -> Option<ReadError> {
        let (line, text) = self.first.as_ref().filter(|_| self.lines == LOG_LINES)?;
        Some(unknown_format(text, *line))
    }

    /// Whether there is a log, and its lines name points.
    pub(super) fn has_moves(&self) -> bool {
        self.lines == LOG_LINES && self.shape.is_none()
    }
}
