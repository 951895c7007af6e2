//! A game's rules for someone who has never played it.

use merels::{Rules, Subspace};

/// A few sentences: the aim, how stones move, and how the game ends.
pub(super) fn for_beginners(rules: Rules) -> Vec<String> {
    let hands = rules.hands();
    let stones = match hands.white == hands.black {
        true => format!("Each side has {} stones", hands.white),
        false => format!("White has {} stones and Black {}", hands.white, hands.black),
    };
    let turns = match rules.mixes_phases() {
        true => {
            "On your turn, place one on an empty point, or slide one along a line to the next point"
        }
        false => {
            "Take turns to place them on empty points, and then to slide one along a line to the next point"
        }
    };
    let mut sentences = vec![format!("{stones}. {turns}.")];
    let flies_with = (3..=12).rev().find(|&stones| Subspace::new(stones, 0, 0, 0).flies(&rules));
    sentences.extend(
        flies_with
            .map(|most| format!("With only {most} stones, a side may jump to any empty point.")),
    );
    if rules.first_line_wins() {
        sentences.push("The first side with three in a row along a line wins.".to_owned());
        return sentences;
    }
    let safe = match (rules.take_any, rules.protects_mills()) {
        (true, _) => "",
        (_, true) => " Stones in a mill are safe.",
        _ => " Stones in a mill are safe, unless there is no other to take.",
    };
    sentences.insert(
        1,
        format!(
            "Three in a row along a line is a mill. Close one, and you take an enemy stone.{safe}"
        ),
    );
    if rules.bans_returns() {
        sentences.push(
            "A stone that has left one mill to close another may not go straight back.".to_owned(),
        );
    }
    sentences.push("You win when the other side has two stones left, or cannot move.".to_owned());
    sentences
}
