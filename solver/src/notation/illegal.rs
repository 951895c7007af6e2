//! Why a move is not legal, in a player's words.

use super::{Labels, write_move};
use crate::{Move, Point, Points, Position, Value};

/// The reason that `ply` is not among the legal moves of `position`, in the labels that it was
/// written in.
pub(super) fn reason(position: &Position, ply: Move, labels: Labels) -> String {
    let side = position.turn;
    let reason = match (position.outcome(), ply.to) {
        (Some(value), _) => Some(ending(position, value)),
        (None, None) if position.owed == 0 => Some(format!("{side} has closed no mill")),
        (None, Some(_)) if position.owed > 0 => {
            let removals = names(position.legal_moves(), labels);
            Some(format!("{side} must first remove a stone: {removals}"))
        }
        (None, Some(to)) => bad_step(position, ply.from, to, labels),
        (None, None) => None,
    };
    reason.unwrap_or_else(|| bad_removal(position, ply, labels))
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

fn bad_step(position: &Position, from: Option<Point>, to: Point, labels: Labels) -> Option<String> {
    let name = |point| label(point, labels);
    let (side, counts, rules) = (position.turn, position.counts, &position.rules);
    Some(match from {
        None if !counts.places() => {
            let example = if labels == Labels::Numbers { "22-23" } else { "a1-d1" };
            format!("{side} has no stone left to place, and must move one, written as in {example}")
        }
        Some(_) if counts.places() && !rules.mixes_phases() => {
            format!("{side} still has {} in hand, and must place one", counts.mover_hand)
        }
        Some(from) if position.other.contains(from) => {
            format!("the stone on {} is {}'s, and it is {side}'s turn", name(from), !side)
        }
        Some(from) if !position.mover.contains(from) => {
            format!("{side} has no stone on {}", name(from))
        }
        _ if (position.mover | position.other).contains(to) => format!("{} is occupied", name(to)),
        Some(from)
            if !counts.flies(rules) && !rules.board().neighbours(from.into()).contains(to) =>
        {
            format!("{} is not adjacent to {}, and {side} may not fly", name(from), name(to))
        }
        _ => return None,
    })
}

/// The step is legal, so the fault lies in what it takes.
fn bad_removal(position: &Position, ply: Move, labels: Labels) -> String {
    let mut choices = position.legal_moves();
    choices.retain(|choice| (choice.from, choice.to) == (ply.from, ply.to));
    let takeable = choices.iter().fold(Points::NONE, |all, choice| all | choice.removed);
    let enemy = !position.turn;
    let why = if takeable.is_empty() {
        "it closes no mill that may take a stone".to_owned()
    } else if ply.removed.is_empty() {
        "it closes a mill, so it needs a removal".to_owned()
    } else if let Some(point) = (ply.removed & !position.other).iter().next() {
        format!("{enemy} has no stone on {}", label(point, labels))
    } else if let Some(point) = (ply.removed & !takeable).iter().next() {
        format!("the stone on {} is in a mill", label(point, labels))
    } else {
        "those are not stones that it may take".to_owned()
    };
    format!("{why}; play {}", names(choices, labels))
}

fn label(point: Point, labels: Labels) -> String {
    write_move(Move { from: None, to: Some(point), removed: Points::NONE }, labels)
}

fn names(moves: Vec<Move>, labels: Labels) -> String {
    let mut names: Vec<String> = moves.into_iter().map(|ply| write_move(ply, labels)).collect();
    names.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
}
