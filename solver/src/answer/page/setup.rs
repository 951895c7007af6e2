//! A position in the making, which need not be possible yet.

use super::Problem;
use crate::notation::{Cause, try_read_position};
use crate::{Point, Position, Rules, Setup, Side};

/// As a position prints, but with its clock under any rules, so that a game from it counts on.
pub(super) fn write_with_clock(position: &Position) -> String {
    if position.clock() == 0 { position.to_string() } else { write_draft(&position.setup()) }
}

/// As a position prints.
pub(super) fn write_draft(setup: &Setup) -> String {
    let cell = |point| match (setup.white.contains(point), setup.black.contains(point)) {
        (true, _) => 'W',
        (_, true) => 'B',
        _ => '.',
    };
    let cells = String::from_iter(Point::all().map(cell));
    let turn = if setup.turn == Side::White { 'w' } else { 'b' };
    let clock = if setup.clock > 0 { format!(" {}", setup.clock) } else { String::new() };
    format!("{cells} {turn} {} {}{clock}", setup.white_hand, setup.black_hand)
}

/// Lets the hands and the turn follow a change of the stones. They stay if the position is
/// possible, or if both hands are empty. Else they are those of the earliest such board in a game.
pub(super) fn fit(rules: Rules, draft: &str) -> Result<String, Problem> {
    let setup = match try_read_position(draft, rules) {
        Ok(_) => return Ok(draft.to_owned()),
        Err(error) => match &error.cause {
            Cause::Impossible(impossible) => impossible.setup,
            _ => return Err(error.into()),
        },
    };
    if setup.white_hand == 0 && setup.black_hand == 0 {
        return Ok(draft.to_owned());
    }
    let white_hand = rules.hands().white.saturating_sub(setup.white.len());
    let black_hand = rules.hands().black.saturating_sub(setup.black.len());
    let fullest = Setup { white_hand, black_hand, clock: 0, ..setup };
    let mut choices = Vec::new();
    for (white_hand, black_hand) in
        (0..=white_hand).flat_map(|white| (0..=black_hand).map(move |black| (white, black)))
    {
        choices.extend([Side::Black, Side::White].map(|turn| Setup {
            white_hand,
            black_hand,
            turn,
            ..fullest
        }));
    }
    // Of two that are as early, the game in which White began, where it has placed no fewer.
    let earliness = |setup: &Setup| (setup.white_hand + setup.black_hand, setup.black_hand);
    let possible = choices.into_iter().filter(|&setup| Position::try_new(rules, setup).is_ok());
    Ok(write_draft(&possible.max_by_key(earliness).unwrap_or(fullest)))
}
