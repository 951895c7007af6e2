//! Moves and lists of moves.

use super::lexer::{Kind, Lexer, Token};
use super::{MAX_LINE_BYTES, illegal, quote, turns};
use crate::{Error, Move, Point, Points, Position};

/// The most plies in one list of moves or one game.
pub const MAX_PLIES: usize = 10_000;

/// How points are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Labels {
    /// `a7` to `g1`.
    #[default]
    Coordinates,
    /// 1 to 24, in reading order.
    Numbers,
}

/// Writes `d6-d7xb4`, or `5-2x11`.
pub fn write_move(ply: Move, labels: Labels) -> String {
    if labels == Labels::Coordinates {
        return ply.to_string();
    }
    let from = ply.from.map(|from| format!("{}-", from.number()));
    let to = ply.to.map(|to| to.number().to_string());
    let removed = Point::all().filter(|&point| ply.removed.contains(point));
    from.into_iter().chain(to).chain(removed.map(|point| format!("x{}", point.number()))).collect()
}

/// Reads one legal move, with its removal.
pub fn read_move(text: &str, position: &Position) -> Result<Move, Error> {
    let tokens = tokens_of(text)?;
    match replay(&tokens, position, false).map_err(|fault| Error::Input(fault.problem))?[..] {
        [ply] => Ok(ply),
        _ => Err(Error::Input(format!("{} is not one move; {SPELLINGS}", quote(text)))),
    }
}

/// Reads the moves played from `start`, with or without turn numbers, marks and comments.
///
/// A move that closes a mill is whole only with its removal, at the end of the list too.
pub fn read_moves(text: &str, start: &Position) -> Result<Vec<Move>, Error> {
    replay(&tokens_of(text)?, start, true).map_err(|fault| Error::Input(fault.problem))
}

const SPELLINGS: &str = "write moves as d6, a1-d1 or d5xg4, or with the points numbered 1 to 24";

fn tokens_of(text: &str) -> Result<Vec<Token>, Error> {
    if text.len() > MAX_LINE_BYTES {
        return Err(Error::Input(format!(
            "the moves are longer than the limit of {MAX_LINE_BYTES} bytes; give one game's moves"
        )));
    }
    let mut lexer = Lexer::default();
    let lines = text.split(['\r', '\n']).zip(1..);
    let mut tokens: Vec<_> = lines.flat_map(|(line, number)| lexer.tokens(line, number)).collect();
    turns::find_dotless(&mut tokens);
    lexer.unclosed().map_or(Ok(tokens), |(_, problem)| Err(Error::Input(problem.to_owned())))
}

/// What is wrong with a list of moves, and where.
pub(super) struct Fault {
    pub(super) line: u64,
    /// The index of the token.
    pub(super) place: usize,
    pub(super) problem: String,
}

/// Plays the tokens of one game. Faults name the ply if `counted`.
pub(super) fn replay(
    tokens: &[Token],
    start: &Position,
    counted: bool,
) -> Result<Vec<Move>, Fault> {
    let played = play(tokens, start, counted);
    // The earlier fault is the cause of the later one.
    match (played, turns::check(tokens, start)) {
        (Err(illegal), Err(misnumbered)) if illegal.place < misnumbered.place => Err(illegal),
        (played, numbering) => numbering.and(played),
    }
}

fn play(tokens: &[Token], start: &Position, counted: bool) -> Result<Vec<Move>, Fault> {
    let (mut position, mut moves, mut legal) = (*start, Vec::new(), Vec::new());
    let mut ended = false;
    let mut rest = tokens.iter().enumerate().peekable();
    while let Some((place, token)) = rest.next() {
        let refuse = |place: usize, written: &str, problem: &str| {
            let (side, number) = (position.turn, moves.len() + 1);
            let ply = if counted { format!(" (ply {number}, {side})") } else { String::new() };
            let problem = format!("{}{ply} {problem}", quote(written));
            Err(Fault { line: tokens[place].line, place, problem })
        };
        let mut ply = match token.kind {
            Kind::Turn(_) | Kind::Gap => continue,
            Kind::End(_) => {
                ended = true;
                continue;
            }
            Kind::Step { from, to } => Move { from, to: Some(to), removed: Points::NONE },
            Kind::Removal(point) => Move { from: None, to: None, removed: point.into() },
            Kind::Tag { .. } | Kind::Misspelt | Kind::Word => {
                return refuse(place, &token.text, &format!("is not a move; {SPELLINGS}"));
            }
        };
        let mut written = token.text.clone();
        while let Some((_, Token { kind: Kind::Removal(point), text, .. })) = rest.peek() {
            if text.starts_with(['t', 'T']) {
                written.push_str(", ");
            }
            written.push_str(text);
            if ply.removed.contains(*point) {
                return refuse(place, &written, &format!("takes {point} twice; take it once"));
            }
            ply.removed = ply.removed | Points::from(*point);
            rest.next();
        }
        if ended {
            return refuse(place, &written, "follows the result; put the result last");
        }
        if moves.len() == MAX_PLIES {
            return refuse(place, &written, &format!("is past the limit of {MAX_PLIES} plies"));
        }
        legal.clear();
        position.push_moves(&mut legal);
        if !legal.contains(&ply) {
            let is_numbered = written.trim_start_matches(['x', 'X']).starts_with(char::is_numeric);
            let labels = if is_numbered { Labels::Numbers } else { Labels::Coordinates };
            let name = write_move(ply, labels);
            let named = !name.eq_ignore_ascii_case(&written);
            let alias = if named { format!("is {name}, which ") } else { String::new() };
            let reason = illegal::reason(&position, ply, labels);
            return refuse(place, &written, &format!("{alias}is not legal: {reason}"));
        }
        position = position.play_unchecked(ply);
        moves.push(ply);
    }
    Ok(moves)
}
