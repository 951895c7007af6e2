//! Turn numbers as a check on the moves. A move that is left out while stones are being placed
//! leaves a legal game with the colours exchanged, and only the numbers show it.

use super::lexer::{Kind, Token};
use super::moves::Fault;
use super::quote;
use crate::{Position, Side};

/// Refuses numbers and gaps that do not fit the moves between them.
pub(super) fn check(tokens: &[Token], start: &Position) -> Result<(), Fault> {
    let by_turns = check_as(tokens, start, |ply| (ply + u32::from(start.turn == Side::Black)) / 2);
    let is_turn = |token: &&Token| matches!(token.kind, Kind::Turn(_));
    let numbers_every_ply =
        tokens.iter().filter(is_turn).count() >= tokens.iter().filter(|t| t.is_step()).count();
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
    let is_opening = start.hand(Side::White).min(start.hand(Side::Black)) == start.rules.stones;
    let mut first_number = is_opening.then_some(1);
    let mut ply = 0;
    for (place, token) in tokens.iter().enumerate() {
        let side = if ply % 2 == 0 { start.turn } else { !start.turn };
        let moves_follow = || tokens[place..].iter().take(3).any(Token::is_step);
        let problem = match token.kind {
            Kind::Step { .. } => {
                ply += 1;
                continue;
            }
            Kind::Removal(_) if ply == 0 => {
                ply += 1;
                continue;
            }
            Kind::Gap if side == Side::White && moves_follow() => {
                format!("{} leaves out a move of White's; put it in", quote(&token.text))
            }
            Kind::Turn(number) => {
                let turns = turns_before(ply);
                let expected = *first_number.get_or_insert(number.saturating_sub(turns)) + turns;
                if number == expected {
                    continue;
                }
                let mend = if token.text.parse::<u32>().is_ok() {
                    "if it is a point, write all moves in numbers or all in coordinates"
                } else if ply == 0 {
                    "give the game from its first move, or the position that it starts from"
                } else {
                    "a move before it is missing or repeated"
                };
                format!("turn number {number} stands where turn {expected} is due; {mend}")
            }
            _ => continue,
        };
        return Err(Fault { line: token.line, place, problem });
    }
    Ok(())
}
