//! Turn numbers as a check on the moves. A move that is left out while stones are being placed
//! leaves a legal game with the colours exchanged, and only the numbers show it.

use super::error::{Cause, ReadError};
use super::text::quote;
use super::token::{Token, TokenKind};
use crate::{Position, Side};

/// What is wrong with a list of moves, and the index of the token that shows it.
pub(super) struct Fault {
    pub(super) place: usize,
    pub(super) error: ReadError,
}

/// Decides which numbers without a dot count turns, and so are not points.
pub(super) fn find_dotless(tokens: &mut [Token]) {
    let turns = if counts_named_moves(tokens) {
        (0..tokens.len()).collect()
    } else {
        first_column(tokens).unwrap_or_default()
    };
    for place in turns {
        if let Some(number) = tokens[place].bare_number() {
            tokens[place].kind = TokenKind::Turn(number);
        }
    }
}

/// Whether the moves are in coordinates, and their turns are numbered.
fn counts_named_moves(tokens: &[Token]) -> bool {
    let [first, second, rest @ ..] = tokens else { return false };
    let heads_list = first.bare_number().is_some_and(|number| {
        // `5 f4` is two moves.
        let is_plain_placement = second.is_placement() && second.text.len() == 2;
        let could_be_point = number != 1 && is_plain_placement && first.line == second.line;
        let is_alone = rest.iter().all(|token| token.bare_number().is_none());
        (second.is_named_step() || second.kind == TokenKind::Gap) && !(could_be_point && is_alone)
    });
    let heads_line =
        |pair: &[Token]| pair[0].line != pair[1].line && pair[1].bare_number().is_some();
    let heads_list = heads_list || (first.is_named_step() && tokens.windows(2).any(heads_line));
    tokens.iter().any(Token::is_named_step) && (heads_list || tokens.iter().any(Token::is_turn))
}

/// Where the lines begin, if they are the rows of a table: 1 and two moves, then 2 and so on.
fn first_column(tokens: &[Token]) -> Option<Vec<usize>> {
    let begins_line = |&place: &usize| place == 0 || tokens[place - 1].line != tokens[place].line;
    let starts: Vec<usize> = (0..tokens.len()).filter(begins_line).collect();
    let second = *starts.get(1)?;
    let is_table = (tokens[0].bare_number(), tokens[second].bare_number()) == (Some(1), Some(2))
        && tokens[..second].iter().filter(|token| token.is_step()).count() == 3;
    is_table.then_some(starts)
}

/// Refuses numbers and gaps that do not fit the moves between them.
pub(super) fn check(tokens: &[Token], start: &Position) -> Result<(), Fault> {
    let by_turns = check_as(tokens, start, |ply| (ply + u32::from(start.turn == Side::Black)) / 2);
    let count = |test: fn(&Token) -> bool| tokens.iter().filter(|token| test(token)).count();
    let numbers_every_ply = count(Token::is_turn) >= count(Token::is_step);
    // Some lists put Black first in each pair when Black begins, and some number each ply.
    let fits = by_turns.is_ok()
        || check_as(tokens, start, |ply| ply / 2).is_ok()
        || (numbers_every_ply && check_as(tokens, start, |ply| ply).is_ok());
    if fits { Ok(()) } else { by_turns }
}

/// `turns_before` says how many numbers have gone by when a ply, counted from 0, is played.
fn check_as(
    tokens: &[Token],
    start: &Position,
    turns_before: impl Fn(u32) -> u32,
) -> Result<(), Fault> {
    let is_opening =
        Side::BOTH.iter().all(|&side| start.hand(side) == start.rules.hands().of(side));
    let mut first_number = is_opening.then_some(1);
    let (mut ply, mut was_dotless) = (0, false);
    for (place, token) in tokens.iter().enumerate() {
        let side = if ply % 2 == 0 { start.turn } else { !start.turn };
        let moves_follow = || tokens[place..].iter().take(3).any(Token::is_step);
        let problem = match token.kind {
            TokenKind::Step { .. } => {
                ply += 1;
                continue;
            }
            TokenKind::Removal(_) if ply == 0 => {
                ply += 1;
                continue;
            }
            TokenKind::Gap if side == Side::White && moves_follow() => {
                format!("{} leaves out a move of White's; put it in", quote(&token.text))
            }
            TokenKind::Turn(number) => {
                let turns = turns_before(ply);
                let expected = *first_number.get_or_insert(number.saturating_sub(turns)) + turns;
                let is_dotless = token.text.ends_with(|c: char| c.is_ascii_digit())
                    && tokens.get(place + 1).is_none_or(|next| next.kind != TokenKind::Gap);
                let is_midway = ply > 0 && turns == turns_before(ply - 1);
                // `1 b6 1 d7` numbers both moves of a turn, but the last of `1. b6 1` may be a point.
                let heads_move =
                    was_dotless && tokens.get(place + 1).is_some_and(Token::is_named_step);
                was_dotless = is_dotless;
                if number == expected && (heads_move || !(is_dotless && is_midway)) {
                    continue;
                }
                let mend = if is_dotless {
                    "a move before it is missing or repeated, or if it is a point, write all the \
                     moves in one way"
                } else if ply == 0 {
                    "give the game from its first move, or the position that it starts from"
                } else {
                    "a move before it is missing or repeated"
                };
                format!("turn number {number} stands at {side}'s move of turn {expected}; {mend}")
            }
            _ => continue,
        };
        let error = ReadError::new(Cause::Numbering { ply: ply as usize + 1 }, problem);
        return Err(Fault { place, error: error.on_line(token.line) });
    }
    Ok(())
}
