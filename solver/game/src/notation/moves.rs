//! Moves and lists of moves.

use super::error::{Cause, ReadError};
use super::lexer::Lexer;
use super::lines::MAX_LINE_BYTES;
use super::text::quote;
use super::token::{Token, TokenKind};
use super::turns::{self, Fault};
use crate::known_rules::KnownRules;
use crate::{Board, IllegalMove, Move, Point, Points, Position, Rules, Step, Variant};
use std::cmp::Reverse;

/// The most plies in one list of moves or one game.
pub const MAX_PLIES: usize = 10_000;

/// How points are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Labels {
    /// `a7` to `g1`.
    #[default]
    Coordinates,
    /// 1 to 24, or as many as the board has, in reading order.
    Numbers,
}

/// Writes `d6-d7xb4`, or `5-2x11`.
pub fn write_move(ply: Move, labels: Labels) -> String {
    if labels == Labels::Coordinates {
        return ply.to_string();
    }
    let from = ply.from.map(|from| format!("{}-", from.number()));
    let to = ply.to.map(|to| to.number().to_string());
    let mut removed = Vec::from_iter(ply.removed.iter().map(Point::number));
    removed.sort_unstable();
    from.into_iter().chain(to).chain(removed.iter().map(|number| format!("x{number}"))).collect()
}

/// Reads one legal move, with its removal.
pub fn read_move(text: &str, position: &Position) -> Result<Move, ReadError> {
    let [ply] = read_list(text, position, End::OneMove)?.moves[..] else {
        let cause = Cause::NotAMove { ply: 1, text: text.to_owned() };
        return Err(ReadError::new(
            cause,
            format!("{} is not one move; {}", quote(text), spellings(position.board())),
        ));
    };
    Ok(ply)
}

/// Reads the moves played from `start`, with or without turn numbers, marks and comments.
///
/// A move that closes a mill is whole only with its removal, at the end of the list too.
/// [`read_game`](super::read_game) lets the last removal wait.
pub fn read_moves(text: &str, start: &Position) -> Result<Vec<Move>, ReadError> {
    Ok(read_list(text, start, End::Whole)?.moves)
}

/// How moves are written on a board, as advice with examples.
pub fn spellings(board: Board) -> String {
    let examples = match board {
        Board::Nine => "b2 or a1-b1",
        Board::Sixteen | Board::Seventeen => "c4, a1-c1 or c4xe3",
        Board::Plain | Board::Diagonals => "d6, a1-d1 or d5xg4",
    };
    format!("write moves as {examples}, or with the points numbered 1 to {}", board.size())
}

/// How a list of moves has to end.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    /// With its first move, whose place a message then need not name.
    OneMove,
    Whole,
    /// A removal is a step of its own to Sanmill, whose records may stop before one.
    MayOwe,
}

pub(super) struct Played {
    pub(super) moves: Vec<Move>,
    /// The steps of a last move that still owes a removal.
    pub(super) open_mill: Vec<Step>,
    pub(super) end: Position,
}

pub(super) fn read_list(text: &str, start: &Position, end: End) -> Result<Played, ReadError> {
    if text.len() > MAX_LINE_BYTES {
        let words = format!(
            "the moves are longer than the limit of {MAX_LINE_BYTES} bytes; give one game's moves"
        );
        return Err(ReadError::new(Cause::TooLong, words));
    }
    let mut lexer = Lexer::new(start.board());
    let lines = text.lines().zip(1..);
    let lines = lines.flat_map(|(line, number)| line.split('\r').map(move |line| (line, number)));
    let mut tokens: Vec<_> = lines.flat_map(|(line, number)| lexer.tokens(line, number)).collect();
    if let Some((line, words)) = lexer.unclosed() {
        return Err(ReadError::new(Cause::Malformed, words).on_line(line));
    }
    turns::find_dotless(&mut tokens);
    replay(&tokens, start, end)
}

/// Plays the tokens of one game.
pub(super) fn replay(tokens: &[Token], start: &Position, end: End) -> Result<Played, ReadError> {
    // The earlier fault is the cause of the later one.
    let played = match (play(tokens, start, end), turns::check(tokens, start)) {
        (Err(illegal), Err(misnumbered)) if illegal.place < misnumbered.place => Err(illegal),
        (played, numbering) => numbering.and(played),
    };
    played.map_err(|Fault { place, error }| {
        let is_unexplained = matches!(error.cause, Cause::Illegal { .. }) && error.needs.is_none();
        if is_unexplained { error.needing(game_fitting(tokens, start, place)) } else { error }
    })
}

/// The other variant or number of stones in which a game from the empty board is legal for longest,
/// if it gets past the token at `place` there.
fn game_fitting(tokens: &[Token], start: &Position, place: usize) -> Option<Rules> {
    let rules = start.rules();
    Position::start(rules).ok().filter(|empty| empty == start)?;
    let game = |variant, stones| Rules { variant, stones, handicap: 0, full_board: None, ..rules };
    let usual = |variant| game(variant, Rules::new(variant).stones);
    let more_stones = (rules.stones + 1..=12).map(|stones| game(rules.variant, stones));
    let likeliest_first = [usual(Variant::Standard), usual(Variant::Morabaraba)]
        .into_iter()
        .chain(more_stones)
        .chain([game(Variant::Morabaraba, rules.stones), usual(Variant::Lasker)]);
    let on_these_points =
        likeliest_first.filter(|other| other.board().all() == start.board().all());
    let reaches = on_these_points.filter_map(|rules| {
        let played = play(tokens, &Position::start(rules).ok()?, End::MayOwe);
        Some((rules, played.map_or_else(|fault| fault.place, |_| tokens.len())))
    });
    let reaches = reaches.filter(|&(_, reach)| reach > place);
    reaches.min_by_key(|&(_, reach)| Reverse(reach)).map(|(rules, _)| rules)
}

fn play(tokens: &[Token], start: &Position, end: End) -> Result<Played, Fault> {
    let (mut position, mut moves, mut has_result) = (*start, Vec::new(), false);
    let mut rest = tokens.iter().enumerate().peekable();
    while let Some((place, token)) = rest.next() {
        let number = moves.len() + 1;
        let fault = |cause, written: &str, problem: &str| {
            let ply = format!(" (ply {number}, {})", position.turn);
            let ply = if end == End::OneMove { "" } else { &ply };
            let words = format!("{}{ply} {problem}", quote(written));
            Fault { place, error: ReadError::new(cause, words).on_line(token.line) }
        };
        let no_move = |written: &str, problem: &str| {
            Err(fault(Cause::NotAMove { ply: number, text: written.to_owned() }, written, problem))
        };
        let mut ply = match token.kind {
            TokenKind::Turn(_) | TokenKind::Gap => continue,
            TokenKind::End(_) => {
                has_result = true;
                continue;
            }
            TokenKind::Step { from, to } => Move::new(from, Some(to), Points::NONE),
            TokenKind::Removal(point) => Step::Remove(point).into(),
            TokenKind::Tag { .. } | TokenKind::Misspelt | TokenKind::Word => {
                let why = match token.text.as_bytes() {
                    [b'a'..=b'z', b'0'..=b'9'] => ", as the board has no such point",
                    _ => "",
                };
                let problem = format!("is not a move{why}; {}", spellings(start.board()));
                return no_move(&token.text, &problem);
            }
        };
        let mut written = token.text.clone();
        while let Some((_, Token { kind: TokenKind::Removal(point), text, .. })) = rest.peek() {
            if text.starts_with(['t', 'T']) {
                written.push_str(", ");
            }
            written.push_str(text);
            if ply.removed.contains(*point) {
                return no_move(&written, &format!("takes {point} twice; take it once"));
            }
            ply.removed = ply.removed | Points::from(*point);
            rest.next();
        }
        if has_result {
            return no_move(&written, "follows the result; put the result last");
        }
        if number > MAX_PLIES {
            let problem = format!("is past the limit of {MAX_PLIES} plies");
            return Err(fault(Cause::TooLong, &written, &problem));
        }
        position = match position.play(ply) {
            Ok(next) => next,
            Err(illegal) => {
                let is_idle =
                    |token: &Token| matches!(token.kind, TokenKind::End(_) | TokenKind::Gap);
                let may_owe = end == End::MayOwe && rest.all(|(_, token)| is_idle(token));
                if let Some((open_mill, end)) = opened_mill(position, ply).filter(|_| may_owe) {
                    return Ok(Played { moves, open_mill, end });
                }
                let cause = Cause::Illegal { ply: number, error: Box::new(illegal) };
                let Fault { error, .. } = fault(cause, &written, &not_legal(&illegal, &written));
                return Err(Fault { place, error: error.needing(rules_allowing(position, ply)) });
            }
        };
        moves.push(ply);
    }
    Ok(Played { moves, open_mill: Vec::new(), end: position })
}

/// The steps of a move that is legal as far as it goes, and the position that owes the rest.
fn opened_mill(position: Position, ply: Move) -> Option<(Vec<Step>, Position)> {
    let removals = ply.removed.iter().map(Step::Remove);
    let steps: Vec<Step> = ply.landing().into_iter().chain(removals).collect();
    let owing = |position: Position, &step| position.step(step).ok().filter(|next| next.owed > 0);
    let end = steps.iter().try_fold(position, owing)?;
    Some((steps, end))
}

/// The complaint about a move, in the labels that it was written in.
fn not_legal(illegal: &IllegalMove, written: &str) -> String {
    let is_numbered = written.trim_start_matches(['x', 'X']).starts_with(char::is_numeric);
    let labels = if is_numbered { Labels::Numbers } else { Labels::Coordinates };
    let name = write_move(illegal.ply, labels);
    let is_renamed = !name.eq_ignore_ascii_case(written);
    let alias = if is_renamed { format!("is {name}, which ") } else { String::new() };
    format!("{alias}is not legal: {}", illegal.why(|ply| write_move(ply, labels)))
}

/// Rules that differ in one point which records do not state, and under which the move is legal.
fn rules_allowing(position: Position, ply: Move) -> Option<Rules> {
    let allows = |rules: &Rules| {
        let position = if rules.bans_returns() { position } else { position.without_bans() };
        rules.check().is_ok() && Position { rules: KnownRules::of(rules), ..position }.is_legal(ply)
    };
    // A game with no ban is likelier to be the variant's own than one that keeps its other changes.
    let usual = Rules::new(position.rules.variant).with_hands(position.rules.hands());
    let unbanned = Some(usual).filter(|_| position.has_ban());
    position
        .rules
        .one_option_away()
        .find(allows)
        .map(|near| unbanned.filter(allows).unwrap_or(near))
}
