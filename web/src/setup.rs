//! A position in the making, which need not be possible yet.

use super::Problem;
use merels::notation::{Cause, Games, read_position};
use merels::{Position, Rules, Setup, Side};

/// As a position prints, but with its clock under any rules, so that a game from it counts on.
pub(super) fn write_with_clock(position: &Position) -> String {
    if position.clock() == 0 { position.to_string() } else { position.setup().to_string() }
}

/// The position that a record or a list of moves ends in. Any other text comes back as it is, for
/// the page to read as a position, or to say why it is none.
pub(super) fn read(rules: Rules, text: &str) -> Result<String, Problem> {
    let is_position = match read_position(text, rules) {
        Ok(_) => true,
        Err(error) => matches!(error.cause, Cause::Impossible(_)),
    };
    let game = Games::new(text.as_bytes(), rules).next().and_then(Result::ok);
    match game.filter(|_| !is_position).map(|game| game.record) {
        Some(Ok(record)) => Ok(write_with_clock(&record.end()?)),
        Some(Err(error))
            if text.starts_with('[') || matches!(error.cause, Cause::Illegal { .. }) =>
        {
            Err(error.into())
        }
        _ => Ok(text.to_owned()),
    }
}

/// Lets the hands and the turn follow a change of the stones. They stay if the position is
/// possible, or if both hands are empty. Else they are those of the earliest such board in a game.
pub(super) fn fit(rules: Rules, draft: &str) -> Result<String, Problem> {
    let setup = match read_position(draft, rules) {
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
    let with = |white_hand, black_hand, turn| {
        let mut with = setup;
        (with.white_hand, with.black_hand, with.turn, with.clock) =
            (white_hand, black_hand, turn, 0);
        with
    };
    let (fullest, mut choices) = (with(white_hand, black_hand, setup.turn), Vec::new());
    for white in 0..=white_hand {
        for black in 0..=black_hand {
            choices.extend([Side::Black, Side::White].map(|turn| with(white, black, turn)));
        }
    }
    // Of two that are as early, the game in which White began, where it has placed no fewer.
    let earliness = |setup: &Setup| (setup.white_hand + setup.black_hand, setup.black_hand);
    let possible = choices.into_iter().filter(|&setup| Position::new(rules, setup).is_ok());
    Ok(possible.max_by_key(earliness).unwrap_or(fullest).to_string())
}
