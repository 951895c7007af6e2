//! What a line of a record holds: play, a position, or text for people.

use super::position::MAX_POSITION_BYTES;
use super::text::{is_blank, is_quote, unwrapped};
use super::token::{Token, TokenKind};
use super::{engine, malom};

pub(super) enum Content {
    /// Tags, moves and results. Whatever else is among them is an error.
    Play(Vec<Token>),
    /// A title, or the text of the page that the moves were copied from.
    Prose(Vec<Token>),
}

/// `due` is the turn number that would carry on the game so far.
pub(super) fn survey(mut tokens: Vec<Token>, due: Option<u32>) -> Content {
    // Words after a result tell how it came about.
    if let Some(end) = tokens.iter().rposition(|token| matches!(token.kind, TokenKind::End(_)))
        && count(&tokens[end..], is_move) == 0
        && count(&tokens[end..], is_word) > 0
    {
        tokens.truncate(end + 1);
    }
    let (words, moves) = (count(&tokens, is_word), count(&tokens, is_move));
    let is_play = match &tokens[..] {
        _ if words == 0 => true,
        [first, ..] if first.is_tag() => true,
        [Token { kind: TokenKind::Turn(number), .. }, next, ..] => {
            Some(*number) == due || is_move(next) || next.is_step() || moves >= words
        }
        [first, next, ..] if first.bare_number().is_some() && is_move(next) => true,
        [first, ..] if first.bare_number().is_some() => count(&tokens, Token::is_step) >= 3 + words,
        _ => false,
    };
    if is_play || (moves >= 3 && moves > words) {
        Content::Play(tokens)
    } else {
        Content::Prose(tokens)
    }
}

/// Takes a label such as `Moves:` or `Game 2:` off the front of a line of moves.
pub(super) fn take_label(tokens: &mut Vec<Token>) -> Option<Vec<Token>> {
    let end = 1 + tokens.iter().position(|token| token.text.ends_with(':'))?;
    let (label, rest) = tokens.split_at(end);
    let has_moves = count(rest, Token::is_named_step) > 0 || count(rest, Token::is_step) >= 3;
    let is_label = is_word(&label[0]) && count(label, is_move) == 0;
    (is_label && has_moves && count(rest, is_word) == 0).then(|| tokens.drain(..end).collect())
}

/// Whether prose may be moves with a slip in them, which must not be passed over in silence.
pub(super) fn may_be_play(prose: &[Token]) -> bool {
    let is_numbers = prose.first().is_some_and(Token::is_step) && count(prose, Token::is_step) >= 3;
    prose.first().is_some_and(Token::is_named_step) || count(prose, is_move) >= 2 || is_numbers
}

/// The start on a line that gives one outside a tag, with the moves if it is an engine's line.
pub(super) fn start_in(line: &str) -> Option<(&str, Option<&str>)> {
    let halves = engine::split(line);
    let start = halves.start.map_or(Some(engine::EMPTY_BOARD), position_in)?;
    Some((start, halves.moves))
}

/// The position on a line, be it after a label such as `FEN:`.
fn position_in(line: &str) -> Option<&str> {
    if line.len() > MAX_POSITION_BYTES {
        return None;
    }
    let parts = |c| is_blank(c) || is_quote(c) || matches!(c, '=' | ':');
    let mut rest = line.trim_matches(|c| is_blank(c) || matches!(c, '[' | ']' | '［' | '］'));
    loop {
        if malom::is_clipboard(unwrapped(rest)) {
            return Some(rest);
        }
        let (word, after) = rest.split_once(parts)?;
        let is_board = (word.len() >= 20 || [9, 16, 17].contains(&word.len()))
            && word.chars().all(|c| "WBwb.…O@*X/".contains(c));
        let side = after.split(is_blank).find(|field| !field.is_empty())?;
        if word.starts_with("MFEN/") || (is_board && ["w", "b", "W", "B", "-"].contains(&side)) {
            return Some(rest);
        }
        if !word.chars().all(char::is_alphabetic) {
            return None;
        }
        rest = after.trim_start_matches(parts);
    }
}

fn count(tokens: &[Token], test: fn(&Token) -> bool) -> usize {
    tokens.iter().filter(|token| test(token)).count()
}

fn is_word(token: &Token) -> bool {
    token.kind == TokenKind::Word
}

/// Whether it is meant as a move. A plain number among words is not.
fn is_move(token: &Token) -> bool {
    match token.kind {
        TokenKind::Step { .. } => token.bare_number().is_none(),
        TokenKind::Removal(_) => true,
        TokenKind::Misspelt => !token.is_numeric(),
        _ => false,
    }
}
