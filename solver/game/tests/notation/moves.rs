use super::{GAME, names, refused, start};
use merels_game::notation::{Labels, MAX_PLIES, read_move, read_moves, read_position, write_move};
use merels_game::{Position, Removals, Rules};

const SLIDING: &str = "WW.....B.B....W..B.BW..W w 0 0";

fn position(text: &str) -> Position {
    read_position(text, Rules::default()).unwrap()
}

fn read(text: &str, from: &Position) -> Result<String, merels_game::notation::ReadError> {
    read_moves(text, from).map(|moves| names(&moves))
}

#[test]
fn placements_read_in_every_spelling() {
    for text in [
        "d6 f4 d7 g4 d5xg4",
        "1. d6 f4 2. d7 g4 3. d5xg4 1-0",
        "1.D6 F4\r\n2.D7 G4\r\n3.D5 xG4",
        "1) d6, f4; 2) d7, g4; 3) d5 x g4",
        "1. d6 1... f4 2. d7 2… g4 3. d5/xg4",
        "1. d6 2. f4 3. d7 4. g4 5. d5×g4",
        "1 d6 f4 2 d7 g4 3 d5xg4",
        "d6! f4?! {a (remark} d7 $1 (d2 {)} (b2 (2,1))) g4?? d5xg4!! ; why",
        "> 1. d6 **f4**\n> 2. d7 g4\n> 3. Place\u{a0}to\u{a0}d5xg4",
        "d6 f4\n2 d7 g4\n3 d5xg4",
        "5 14 2 15 8x15",
        "1.5 14 2.2 15 3.8 x15 *",
        "1\t5\t14\n2\t2\t15\n3\t8x15",
        "5 14 2 g4 d5xg4",
        "5 f4 d7 g4 d5xg4",
        "(2,1) (2,3) (3,1) (3,3) (1,1) -(3,3)",
        "1. (2,1) (2,3) 2. (3,1) (3,3) 3. (1,1)-(3,3)",
        "1\tPlace to d6\tPlace to f4\n2\tPlace to d7\tPlace to g4\n3\tPlace to d5, take g4\t",
    ] {
        assert_eq!(read(text, &start()).expect(text), "d6 f4 d7 g4 d5xg4", "{text}");
    }
    assert_eq!(read(" ", &start()).unwrap(), "");
}

#[test]
fn slides_read_in_every_spelling() {
    for text in [
        "g4-g7xd5 a4-a1",
        "17. G4–G7 xD5 A4—A1",
        "17. g4 – g7 x d5 17. - a4 - a1",
        "g4g7xd5 a4→a1",
        "17\tg4 -> g7, take d5\ta4 -> a1",
        "15-3x8 10-22",
        "(3,3)->(3,2) -(1,1) (3,7)->(3,6)",
    ] {
        assert_eq!(read(text, &position(SLIDING)).expect(text), "g4-g7xd5 a4-a1", "{text}");
    }
    let black = position(&SLIDING.replace('w', "b"));
    for text in ["17. - a4-a1 18. g4-f4", "17... a4-a1 18. g4-f4", "1. a4-a1 g4-f4"] {
        assert_eq!(read(text, &black).expect(text), "a4-a1 g4-f4");
    }
}

#[test]
fn an_owed_removal_is_a_move() {
    let owing = position(".W..W..W.....BB......... w 6 7 x");
    for text in ["xg4 a1", "3. x15 22", "-(3,3) (3,6)"] {
        assert_eq!(read(text, &owing).unwrap(), "xg4 a1");
    }
    refused(read("a1", &owing), &["must first remove a stone: xf4 or xg4"]);
}

#[test]
fn two_removals_are_one_move_in_either_order() {
    let mut rules = Rules::default();
    rules.removals = Removals::PerMill;
    let from = read_position(".WW......W....BB.B..BW.. w 5 5", rules).unwrap();
    let both = read_move("a7xg4xc3", &from).unwrap();
    assert_eq!(read_move("a7 xc3 xg4", &from).unwrap(), both);
    assert_eq!(write_move(both, Labels::Coordinates), "a7xc3xg4");
    assert_eq!(write_move(both, Labels::Numbers), "1x15x16");
    refused(read_move("a7xg4", &from), &["not stones that it may take", "a7xc3xg4"]);
    refused(read_move("a7xg4xg4", &from), &["takes g4 twice"]);
}

#[test]
fn an_illegal_move_is_named_with_its_place_and_reason() {
    let blocked = "a4 a1 a7 b6 b2 c4 b4 d1 c3 d5 d2 e3 d3 f2 d6 f6 d7 g7";
    for (text, phrases) in [
        ("d6 f4 d6", &["\"d6\" (ply 3, White)", "d6 is occupied"][..]),
        ("5 5", &["\"5\" (ply 2, Black) is not legal: 5 is occupied"]),
        ("1 4 2 5 3", &["play 3x4 or 3x5"]),
        ("d6 (2,1)", &["is d6, which is not legal"]),
        ("d6 f4 d6-d7", &["White still has 8 in hand"]),
        ("d6 f4xd6", &["closes no mill", "play f4"]),
        ("xd6", &["White has closed no mill"]),
        ("d6 f4 d7 g4 d5", &["needs a removal; play d5xf4 or d5xg4"]),
        ("d6 f4 d7 g4 d5 a1", &["\"d5\" (ply 5, White)", "needs a removal"]),
        ("d6 f4 d7 g4 d5xd6", &["Black has no stone on d6"]),
        ("a7 b6 d7 d6 a1 f6xa1 g7", &["g7xb6, g7xd6 or g7xf6"]),
        ("a7 b6 d7 d6 a1 f6xa1 d2 g1 g7xb6", &["the stone on b6 is in a mill; play g7xg1"]),
        (&format!("{blocked} a4-b4"), &["the game is over, as White is blocked"]),
        (&format!("{GAME} d7"), &["(ply 24, Black)", "no stone left to place"]),
        (&format!("{GAME} d6-a7"), &["d6 is not adjacent to a7"]),
        (&format!("{GAME} a1-a4"), &["the stone on a1 is White's"]),
        (&format!("{GAME} g7-g4"), &["Black has no stone on g7"]),
        ("d6 d4", &["\"d4\" (ply 2, Black) is not a move, as the board has no such point"]),
        ("d6 f4-", &["\"f4-\"", "is not a move"]),
        ("5 25", &["\"25\"", "is not a move"]),
        ("(2,1)f4", &["\"(2,1)f4\"", "is not a move"]),
        ("d6 f44", &["\"f44\"", "is not a move"]),
        ("d6 * f4", &["follows the result"]),
        ("d6 {f4", &["never closed"]),
        ("d6 (f4", &["never closed"]),
        ("d6 \u{1b}[2J", &["\\u{1b}"]),
    ] {
        refused(read(text, &start()), phrases);
    }
    let old = position("O*O@O*O@/@*@***@O/O@O@O@O* b m s 9 0 8 0 0 8 23");
    refused(read("(2,3)->(2,4) (2,1)->(2,8)", &old), &["\"(2,1)->(2,8)\" (ply 2, White)"]);
}

#[test]
fn turn_numbers_catch_a_move_that_was_left_out() {
    for (text, phrase) in [
        ("1. d6 f4 2. d7 3. a1 b2", "turn number 3 stands at Black's move of turn 2"),
        ("1. d6 f4 3. a1 b2", "missing or repeated"),
        ("1. d6 2. f4 b4", "turn number 2"),
        ("1 d6 f4 3 a1 b2", "turn number 3"),
        ("4. d6 f4", "from its first move"),
        ("1... d6", "leaves out a move of White's"),
        ("1. d6 1", "if it is a point"),
    ] {
        refused(read(text, &start()), &[phrase]);
    }
}

#[test]
fn one_move_is_asked_for() {
    assert_eq!(read_move(" D6! ", &start()).unwrap().to_string(), "d6");
    assert_eq!(read_move("1", &start()).unwrap().to_string(), "a7");
    refused(read_move("", &start()), &["is not one move"]);
    refused(read_move("d6 f4", &start()), &["is not one move"]);
}

#[test]
fn a_list_has_a_limit() {
    let shuffle = "g4-f4 a4-a1 f4-g4 a1-a4 ".repeat(MAX_PLIES / 4);
    assert_eq!(read_moves(&shuffle, &position(SLIDING)).unwrap().len(), MAX_PLIES);
    refused(read(&(shuffle + "g4-f4"), &position(SLIDING)), &["limit of 10000 plies"]);
    refused(read(&"(".repeat(2 << 20), &start()), &["limit of 1048576 bytes"]);
}
