//! The move generator under each rule option, on positions worked out from the rules.

use crate::common;
use crate::common::rules;
use crate::points;
use merels_game::{Move, Point, Position, Side, Value};

fn position(words: &str, white: &str, black: &str, hands: [u8; 2]) -> Position {
    common::position(rules(words), points(white), points(black), hands, 0)
}

/// The names of the legal moves that begin with `prefix`, sorted.
fn moves(position: &Position, prefix: &str) -> String {
    let mut names: Vec<String> =
        Vec::from_iter(position.moves()).iter().map(Move::to_string).collect();
    names.retain(|name| name.starts_with(prefix));
    names.sort();
    names.join(" ")
}

fn play(position: &Position, name: &str) -> Position {
    let ply = position.moves().find(|ply| ply.to_string() == name);
    position.play(ply.unwrap_or_else(|| panic!("{name} is not legal in {position}"))).unwrap()
}

#[test]
fn stones_slide_along_lines_to_empty_points() {
    let position = position("", "a7 d6 c3 g4", "d7 f6 e3 g1", [0, 0]);
    assert_eq!(moves(&position, ""), "a7-a4 c3-c4 c3-d3 d6-b6 d6-d5 g4-f4 g4-g7");
}

#[test]
fn a_mill_spares_stones_in_mills() {
    let position = position("", "a7 d7 g4 b2", "a1 d1 g1 e4 c5", [0, 0]);
    assert_eq!(moves(&position, "g4-g7"), "g4-g7xc5 g4-g7xe4");
}

#[test]
fn sliding_along_a_line_does_not_close_it() {
    assert_eq!(moves(&position("", "a7 d7 b2 f2", "a1 d1 e4 c5", [0, 0]), "d7-g7"), "d7-g7");
}

#[test]
fn when_all_are_in_mills_any_is_taken_unless_they_are_protected() {
    let under = |words| position(words, "a7 d7 g4 b2", "a1 d1 g1", [0, 0]);
    assert_eq!(moves(&under(""), "g4-g7"), "g4-g7xa1 g4-g7xd1 g4-g7xg1");
    assert_eq!(moves(&under("protected"), "g4-g7"), "g4-g7");
    assert_eq!(play(&under("protected limit=9"), "g4-g7").setup().clock, 1);
}

#[test]
fn three_stones_fly_unless_flying_is_off() {
    let under = |words| position(words, "a7 d7 c3", "a1 d1 e4 c5", [0, 0]);
    assert_eq!(moves(&under(""), "c3-g7"), "c3-g7xa1 c3-g7xc5 c3-g7xd1 c3-g7xe4");
    assert_eq!(under("").moves().count(), 3 * 17 + 3);
    assert_eq!(moves(&under("no-flying"), ""), "a7-a4 c3-c4 c3-d3 d7-d6 d7-g7");
}

#[test]
fn two_stones_lose() {
    let over = play(&position("", "a7 d7 g4 b2", "a1 d1 e4", [0, 0]), "g4-g7xe4");
    assert_eq!((over.turn(), over.outcome()), (Side::Black, Some(Value::Loss)));
    assert_eq!(moves(&over, ""), "");
}

#[test]
fn a_side_without_a_move_loses() {
    let cornered = |words, white| position(words, white, "d7 a4 g4 d1", [0, 0]).outcome();
    assert_eq!(cornered("", "a7 g7 a1 g1"), Some(Value::Loss));
    assert_eq!(cornered("", "a7 g7 a1"), None);
    assert_eq!(cornered("no-flying", "a7 g7 a1"), Some(Value::Loss));
    assert_eq!(cornered("morabaraba", "a7 g7 a1 g1"), None);
}

#[test]
fn two_mills_take_one_stone_or_one_each() {
    let under = |words| position(words, "d7 g7 a4 a1", "b2 e4 c5", [5, 5]);
    assert_eq!(moves(&under(""), "a7"), "a7xb2 a7xc5 a7xe4");
    assert_eq!(moves(&under("per-mill"), "a7"), "a7xb2xc5 a7xb2xe4 a7xc5xe4");
}

#[test]
fn each_of_two_removals_follows_the_usual_rule() {
    let against = |words, black| moves(&position(words, "d7 g7 a4 a1", black, [3, 3]), "a7");
    assert_eq!(against("per-mill", "b2 d2 f2 c5"), "a7xb2xc5 a7xc5xd2 a7xc5xf2");
    assert_eq!(against("per-mill protected", "b2 d2 f2 c5"), "a7xc5");
    assert_eq!(against("per-mill protected", "b2 d2 f2"), "a7");
    // The first removal opens a mill, and the second must come from what is left of it.
    assert_eq!(
        against("per-mill", "b2 d2 f2 c5 d5 e5"),
        "a7xb2xd2 a7xb2xf2 a7xc5xd5 a7xc5xe5 a7xd2xf2 a7xd5xe5"
    );
}

#[test]
fn two_mills_take_fewer_stones_if_there_are_no_more() {
    assert_eq!(moves(&position("lasker per-mill", "d7 g7 a4 a1", "c5", [3, 3]), "a7"), "a7xc5");
}

#[test]
fn a_pending_removal_leaves_only_removals() {
    let mut setup = position("", "a7 d7 g7 b2", "a1 d1 g1 e4 c5", [0, 0]).setup();
    setup.owed = 1;
    let pending = Position::new(rules(""), setup).unwrap();
    assert_eq!(moves(&pending, ""), "xc5 xe4");
    assert_eq!(play(&pending, "xe4").stones(Side::Black), points("a1 d1 g1 c5"));
}

#[test]
fn the_limit_draws_unless_its_last_ply_removes_or_blocks() {
    let late =
        |white, black| common::position(rules("limit=10"), points(white), points(black), [0, 0], 9);
    let position = late("a7 d7 g4 b2", "a1 d1 e4 c5");
    assert_eq!(position.outcome(), None);
    assert_eq!(play(&position, "b2-b4").outcome(), Some(Value::Draw));
    assert_eq!(moves(&play(&position, "b2-b4"), ""), "");
    let removed = play(&position, "g4-g7xa1");
    assert_eq!((removed.outcome(), removed.setup().clock), (None, 0));
    assert_eq!(play(&late("d6 a4 g4 d1", "a7 g7 a1 g1"), "d6-d7").outcome(), Some(Value::Loss));
}

#[test]
fn lasker_places_or_moves_and_flies_with_stones_in_hand() {
    let early = position("lasker limit=10", "a7", "g1", [9, 9]);
    assert_eq!(moves(&early, "a"), "a1 a4 a7-a4 a7-d7");
    let slid = play(&early, "a7-a4");
    assert_eq!([slid.setup().clock, play(&slid, "d6").setup().clock], [1, 0]);
    assert_eq!(position("lasker", "a7 c3", "a1 d1 e4 c5", [1, 0]).moves().count(), 18 + 2 * 18);
    assert_eq!(position("", "a7 c3", "a1 d1 e4 c5", [1, 0]).moves().count(), 18);
}

#[test]
fn morabaraba_slides_and_closes_mills_along_diagonals() {
    let under = |words| position(words, "a7 c5 d6 g1", "a1 d1 e4 g7", [0, 0]);
    assert_eq!(moves(&under("morabaraba"), "g1"), "g1-f2 g1-g4");
    assert_eq!(moves(&under("morabaraba"), "d6-b6"), "d6-b6xa1 d6-b6xd1 d6-b6xe4 d6-b6xg7");
    assert_eq!(moves(&under(""), "d6-b6"), "d6-b6");
}

#[test]
fn a_full_board_is_a_draw_only_in_morabaraba() {
    let half = |first| Point::all().skip(first).step_by(2).collect();
    let full = |words| common::position(rules(words), half(0), half(1), [0, 0], 0).outcome();
    assert_eq!(full("stones=12"), Some(Value::Loss));
    assert_eq!(full("morabaraba"), Some(Value::Draw));
}

#[test]
fn a_move_of_another_position_is_refused() {
    let start = Position::start(rules("")).unwrap();
    let ply = Vec::from_iter(start.moves())[0];
    let error = start.play(ply).unwrap().play(ply).unwrap_err().to_string();
    assert!(error.starts_with(&format!("{ply} is not legal")), "{error}");
}
