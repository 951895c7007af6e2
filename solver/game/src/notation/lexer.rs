//! The tokens of a line of moves, in every spelling. Of the rules it knows only the board's points.

use super::sanmill;
use super::text::{is_blank, is_quote};
use super::token::{Token, TokenKind};
use crate::{Board, Point, Value};
use std::borrow::Cow;

const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];
/// What opens and closes a comment: PGN's braces, and the brackets of East Asian keyboards.
const BRACKETS: [(char, char); 9] = [
    ('{', '}'),
    ('｛', '｝'),
    ('［', '］'),
    ('【', '】'),
    ('〔', '〕'),
    ('「', '」'),
    ('『', '』'),
    ('〈', '〉'),
    ('《', '》'),
];
const ARROWS: [&str; 14] =
    ["<--", "<-", "<–", "<=", "←", "⇐", "⟵", "⬅", "-->", "->", "–>", "=>", "→", "⇒"];

/// Remembers the comments and variations that go on past the end of a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Lexer {
    /// The line on which the open comment began, and the bracket that will close it.
    comment: Option<(u64, char)>,
    /// How many variations are open, and the line on which the first began.
    variations: (usize, u64),
    /// The game has tags, so that `;` begins a comment as in PGN.
    pub(super) is_tagged: bool,
    board: Board,
}

impl Lexer {
    pub(super) fn new(board: Board) -> Lexer {
        Lexer { board, ..Lexer::default() }
    }

    /// The line of a comment or variation that is still open, and the complaint about it.
    pub(super) fn unclosed(&self) -> Option<(u64, &'static str)> {
        let variation = (self.variations.0 > 0)
            .then_some((self.variations.1, "a variation is never closed; end it with )"));
        let unclosed = "a comment is never closed; end it with } or the bracket that matches";
        self.comment.map(|(line, _)| (line, unclosed)).or(variation)
    }

    pub(super) fn tokens(&mut self, text: &str, line: u64) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        let text = narrowed(text);
        // Forums and mail put > before a quoted line.
        let mut rest = text.trim_start_matches(|c| is_blank(c) || c == '>');
        let is_remark = rest.starts_with([';', '#', '%']) || rest.starts_with("//");
        if is_remark && self.unclosed().is_none() {
            return tokens;
        }
        while let Some(first) = rest.chars().next() {
            let mut cursor = Cursor(rest, self.board);
            let hidden = self.unclosed().is_some();
            if (!hidden && cursor.ring_point().is_some()) || !self.hides(first, line) {
                cursor = Cursor(rest, self.board);
                let is_comment = self.is_tagged && cursor.pgn_comment();
                if is_comment || cursor.remark() || cursor.note(!tokens.is_empty()) {
                    break;
                }
                if let Some(kind) = cursor.token() {
                    let text = rest[..rest.len() - cursor.0.len()].to_owned();
                    self.is_tagged |= matches!(kind, TokenKind::Tag { .. });
                    tokens.push(Token { kind, text, line });
                }
                rest = cursor.0;
            } else {
                rest = &rest[first.len_utf8()..];
            }
        }
        tokens
    }

    /// Whether a character is part of a comment or a variation.
    fn hides(&mut self, character: char, line: u64) -> bool {
        if let Some((_, closing)) = self.comment {
            self.comment.take_if(|_| character == closing);
            return true;
        }
        match (character, closing(character), self.variations.0) {
            (_, Some(closing), _) => self.comment = Some((line, closing)),
            ('(', _, 0) => self.variations = (1, line),
            ('(', ..) => self.variations.0 += 1,
            (_, _, 0) => return false,
            (')', ..) => self.variations.0 -= 1,
            _ => {}
        }
        true
    }
}

/// The bracket that closes the comment which a character opens.
fn closing(character: char) -> Option<char> {
    BRACKETS.iter().find(|(opening, _)| *opening == character).map(|&(_, closing)| closing)
}

/// A line with its full-width characters made plain. Tags are the user's own text and stay as they
/// are, as do the brackets of comments, since one kind may stand within another.
fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let has_tags = text.trim_start_matches(|c| is_blank(c) || c == '>').starts_with('[');
    let (tags, rest) = text.split_at(text.rfind(']').filter(|_| has_tags).unwrap_or(0));
    let narrow = |character| match character {
        '［' | '］' | '｛' | '｝' => character,
        '、' => ',',
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    };
    tags.chars().chain(rest.chars().map(narrow)).collect()
}

fn is_separator(character: char) -> bool {
    is_blank(character) || is_quote(character) || matches!(character, ',' | ';' | '|' | '`')
}

/// What is left of a line, and the board that its points are on. A method that gives `None` or `false` may have moved on, unless it is
/// called through [`Cursor::attempt`].
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str, Board);

impl<'a> Cursor<'a> {
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.find(|c| !test(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }

    fn one_of(&mut self, characters: &[char]) -> Option<()> {
        self.0 = self.0.strip_prefix(characters)?;
        Some(())
    }

    /// The first of `phrases` that stands here, in either case.
    fn phrase(&mut self, phrases: &[&str]) -> Option<()> {
        let stands = |phrase: &&&str| {
            self.0.get(..phrase.len()).is_some_and(|text| text.eq_ignore_ascii_case(phrase))
        };
        self.0 = &self.0[phrases.iter().find(stands)?.len()..];
        Some(())
    }

    /// A tab parts columns, so it is never within a move.
    fn spaces(&mut self) -> &mut Self {
        self.take_while(|c| is_blank(c) && c != '\t');
        self
    }

    fn number(&mut self) -> Option<u32> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        digits.parse().ok().filter(|_| digits.len() <= 5)
    }

    fn boundary(&self) -> Option<()> {
        (!self.0.starts_with(char::is_alphanumeric)).then_some(())
    }

    /// Whether a semicolon begins a comment here. One that touches a move and stands before a
    /// numbered turn, as in `1. d6 f4; 2. d7`, only parts the turns.
    fn pgn_comment(mut self) -> bool {
        let is_set_off = !self.take_while(is_blank).is_empty();
        self.one_of(&[';']).is_some()
            && (is_set_off || self.spaces().turn().and_then(|_| self.step()).is_none())
    }

    /// Whether the rest of the line is a remark: ` ; text`, unless moves are parted that way.
    fn remark(mut self) -> bool {
        self.0.starts_with(is_blank) && self.one_of(&[' ', '\t']).is_some() && {
            self.one_of(&[';']).is_some() && self.spaces().step().is_none()
        }
    }

    /// Whether the rest of the line is a note after an arrow. An arrow that leads to a move is
    /// none, unless it points back at one.
    fn note(mut self, follows_token: bool) -> bool {
        let points_back = follows_token && self.0.starts_with(['<', '←', '⇐', '⟵', '⬅']);
        self.phrase(&ARROWS).is_some() && {
            self.take_while(is_blank);
            let is_play = [Self::turn, Self::step, Self::removal].map(|read| read(&mut { self }));
            points_back || is_play == [None, None, None]
        }
    }

    /// Moves on by at least one character. `None` for what means nothing: separators and marks.
    fn token(&mut self) -> Option<TokenKind> {
        let skipped = |c| is_separator(c) || matches!(c, '!' | '?' | '+' | '#' | '‼' | '⁉' | '⁈');
        if let Some(rest) = self.0.strip_prefix(skipped) {
            self.0 = rest;
            return None;
        }
        // One star is a result, and more are emphasis.
        if self.0.starts_with("**") {
            self.take_while(|c| c == '*');
            return None;
        }
        if self.attempt(|glyph| glyph.one_of(&['$']).and_then(|()| glyph.number())).is_some() {
            return None;
        }
        let readers = [Self::tag, Self::date, Self::end, Self::turn, Self::removal, Self::step];
        let known = readers.into_iter().chain([Self::gap as _]).find_map(|read| self.attempt(read));
        known.or_else(|| self.unknown())
    }

    fn unknown(&mut self) -> Option<TokenKind> {
        let start = self.0;
        // A point in Sanmill's old form is the only token that begins with a bracket.
        let is_old_form = self.ring_point().is_some();
        self.take_while(|c| !is_separator(c) && c != '(' && closing(c).is_none());
        let word = &start[..start.len() - self.0.len()];
        let core = word.trim_start_matches(['x', 'X']).trim_end_matches(['!', '?', '.']);
        let parts = || core.split(|c| DASHES.contains(&c) || matches!(c, 'x' | 'X' | '>' | '/'));
        let is_point = |part: &str| part.len() <= 3 && part.contains(|c: char| c.is_ascii_digit());
        if word == "." {
            None
        } else if is_old_form || (parts().any(is_point) && parts().all(|part| part.len() <= 3)) {
            Some(TokenKind::Misspelt)
        } else {
            Some(TokenKind::Word)
        }
    }

    fn tag(&mut self) -> Option<TokenKind> {
        self.one_of(&['['])?;
        let name = self.spaces().take_while(|c| c.is_alphanumeric() || c == '_').to_owned();
        let quoted = self.spaces().0.strip_prefix(is_quote).filter(|_| !name.is_empty())?;
        let (mut value, mut characters) = (String::new(), quoted.chars());
        while let Some(character) = characters.next() {
            self.0 = characters.as_str();
            if character == '\\' && self.0.starts_with(|c| c == '\\' || is_quote(c)) {
                value.extend(characters.next());
            } else if is_quote(character) && self.spaces().one_of(&[']']).is_some() {
                return Some(TokenKind::Tag { name, value });
            } else {
                value.push(character);
            }
        }
        self.0 = "";
        Some(TokenKind::Misspelt)
    }

    /// A date or a time of day, whose parts would pass for turns and points.
    fn date(&mut self) -> Option<TokenKind> {
        self.number()?;
        let mark = self.0.chars().next().filter(|mark| ".-/:".contains(*mark))?;
        for _ in 0..if mark == ':' { 1 } else { 2 } {
            self.one_of(&[mark])?;
            self.number()?;
        }
        // `5-2-11` is more likely a slip for `5-2x11`, and must not be passed over as a title.
        (mark != '-').then_some(TokenKind::Word)
    }

    fn end(&mut self) -> Option<TokenKind> {
        let words = [
            (&["white resigns", "white resigned"][..], Some(Value::Loss)),
            (&["black resigns", "black resigned"], Some(Value::Win)),
            (&["*", "resigns", "resigned", "resign"], None),
        ];
        if let Some((_, result)) = words.iter().find(|(words, _)| self.phrase(words).is_some()) {
            return self.boundary().map(|()| TokenKind::End(*result));
        }
        let scores =
            [("1/2", Value::Draw), ("½", Value::Draw), ("1", Value::Win), ("0", Value::Loss)];
        let score = |cursor: &mut Self| {
            scores.iter().find(|(score, _)| cursor.phrase(&[score]).is_some()).map(|score| score.1)
        };
        let white = score(self)?;
        self.spaces().one_of(&DASHES)?;
        let black = score(self.spaces())?;
        self.boundary()?;
        (white == -black).then_some(TokenKind::End(Some(white)))
    }

    fn turn(&mut self) -> Option<TokenKind> {
        let number = self.number()?;
        // Further dots are left to be read as a gap.
        if !self.0.starts_with("..") && !self.0.starts_with('…') {
            self.one_of(&['.', ')', ':'])?;
        }
        Some(TokenKind::Turn(number))
    }

    fn gap(&mut self) -> Option<TokenKind> {
        let dots = self.take_while(|c| c == '.' || c == '…');
        if dots.is_empty() {
            let dashes = self.take_while(|c| DASHES.contains(&c)).chars().count();
            let stands_alone = self.0.is_empty() || self.0.starts_with(is_separator);
            return ((1..=3).contains(&dashes) && stands_alone).then_some(TokenKind::Gap);
        }
        (2..=4).contains(&dots.len()).then_some(TokenKind::Gap)
    }

    fn removal(&mut self) -> Option<TokenKind> {
        if self.one_of(&DASHES).is_some() {
            return self.ring_point().map(TokenKind::Removal);
        }
        self.one_of(&['/']);
        self.spaces().phrase(&["x", "×", "takes", "take"])?;
        let point = self.spaces().point()?;
        self.after_point().map(|()| TokenKind::Removal(point))
    }

    fn step(&mut self) -> Option<TokenKind> {
        self.attempt(|words| {
            words.phrase(&["place"]).and_then(|()| words.spaces().phrase(&["to"]))
        });
        let is_named = self.spaces().0.starts_with(char::is_alphabetic);
        let first = self.point()?;
        let second = self.attempt(|cursor| {
            if cursor.attempt(|arrow| arrow.spaces().one_of(&['→'])).is_some() {
                return cursor.spaces().point();
            }
            if cursor.attempt(|dash| dash.spaces().one_of(&DASHES)).is_none() {
                return cursor.coordinates().filter(|_| is_named);
            }
            // In Sanmill's old logs a bare dash marks a removal.
            let is_arrow = cursor.one_of(&['>']).is_some();
            if cursor.spaces().0.starts_with('(') && !is_arrow { None } else { cursor.point() }
        });
        self.after_point()?;
        Some(TokenKind::Step { from: second.and(Some(first)), to: second.unwrap_or(first) })
    }

    /// Only a removal may touch the end of a move.
    fn after_point(&self) -> Option<()> {
        let mut ahead = *self;
        let touches =
            |c: char| c.is_alphanumeric() || DASHES.contains(&c) || matches!(c, '/' | '×');
        if !self.0.starts_with(touches) {
            return Some(());
        }
        if ahead.one_of(&DASHES).is_some() {
            return ahead.ring_point().map(drop);
        }
        ahead.one_of(&['/']);
        ahead.spaces().phrase(&["x", "×"])?;
        ahead.spaces().point().map(drop)
    }

    fn point(&mut self) -> Option<Point> {
        let numbered =
            |cursor: &mut Self| cursor.1.point_numbered(cursor.number()?.try_into().ok()?);
        self.coordinates().or_else(|| self.attempt(numbered)).or_else(|| self.ring_point())
    }

    fn coordinates(&mut self) -> Option<Point> {
        let point = self.1.point_named(self.0.get(..2)?)?;
        self.0 = &self.0[2..];
        Some(point)
    }

    fn ring_point(&mut self) -> Option<Point> {
        self.attempt(|cursor| {
            cursor.one_of(&['('])?;
            let ring = cursor.spaces().number().filter(|ring| (1..=3).contains(ring))?;
            cursor.spaces().one_of(&[','])?;
            let step = cursor.spaces().number().filter(|step| (1..=8).contains(step))?;
            cursor.spaces().one_of(&[')'])?;
            (!cursor.1.is_small()).then(|| sanmill::point(ring as u8 - 1, step as u8 - 1))
        })
    }
}
