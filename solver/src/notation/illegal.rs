//! Why a move is not legal, in a player's words.

use crate::{Move, Point, Points, Position, Value};

/// The reason that `ply` is not among the legal moves of `position`.
pub(super) fn reason(position: &Position, ply: Move) -> String {
    let side = position.turn;
    let reason = match (position.outcome(), ply.to) {
        (Some(value), _) => Some(ending(position, value)),
        (None, None) if position.owed == 0 => Some(format!("{side} has closed no mill")),
        (None, Some(_)) if position.owed > 0 => {
            let removals = names(position.legal_moves());
            Some(format!("{side} must first remove a stone: {removals}"))
        }
        (None, Some(to)) => bad_step(position, ply.from, to),
        (None, None) => None,
    };
    reason.unwrap_or_else(|| bad_removal(position, ply))
}

fn ending(position: &Position, value: Value) -> String {
    let side = position.turn;
    let why = match (value, position.rules.no_capture_limit) {
        (Value::Draw, Some(limit)) if position.clock >= limit => {
            format!("{limit} plies without a removal have drawn it")
        }
        (Value::Draw, _) => "the board is full".to_owned(),
        _ if position.counts.is_lost() => format!("{side} is down to two stones"),
        _ => format!("{side} is blocked"),
    };
    format!("the game is over, as {why}")
}

fn bad_step(position: &Position, from: Option<Point>, to: Point) -> Option<String> {
    let (side, counts, rules) = (position.turn, position.counts, &position.rules);
    Some(match from {
        None if !counts.places() => {
            format!("{side} has no stone left to place, and must move one, written as in a1-d1")
        }
        Some(_) if counts.places() && !rules.mixes_phases() => {
            format!("{side} still has {} in hand, and must place one", counts.mover_hand)
        }
        Some(from) if position.other.contains(from) => {
            format!("the stone on {from} is {}'s, and it is {side}'s turn", !side)
        }
        Some(from) if !position.mover.contains(from) => format!("{side} has no stone on {from}"),
        _ if (position.mover | position.other).contains(to) => format!("{to} is occupied"),
        Some(from)
            if !counts.flies(rules) && !rules.board().neighbours(from.into()).contains(to) =>
        {
            format!("{from} is not adjacent to {to}, and {side} may not fly")
        }
        _ => return None,
    })
}

/// The step is legal, so the fault lies in what it takes.
fn bad_removal(position: &Position, ply: Move) -> String {
    let mut choices = position.legal_moves();
    choices.retain(|choice| (choice.from, choice.to) == (ply.from, ply.to));
    let takeable = choices.iter().fold(Points::NONE, |all, choice| all | choice.removed);
    let enemy = !position.turn;
    let why = if takeable.is_empty() {
        "it closes no mill that may take a stone".to_owned()
    } else if ply.removed.is_empty() {
        "it closes a mill, so it needs a removal".to_owned()
    } else if let Some(point) = (ply.removed & !position.other).iter().next() {
        format!("{enemy} has no stone on {point}")
    } else if let Some(point) = (ply.removed & !takeable).iter().next() {
        format!("the stone on {point} is in a mill")
    } else {
        "those are not stones that it may take".to_owned()
    };
    format!("{why}; play {}", names(choices))
}

fn names(moves: Vec<Move>) -> String {
    let mut names: Vec<String> = moves.iter().map(Move::to_string).collect();
    names.sort_unstable();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
}
