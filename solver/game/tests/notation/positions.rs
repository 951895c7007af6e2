use super::refused;
use merels_game::notation::{read_position, write_sanmill_fen};
use merels_game::{Position, Removals, Rules, Side, Value};

/// After d6 f4 d7 g4 d5xg4. No symmetry of the board maps it to itself.
const AFTER: &str = ".W..W..W.....B.......... b 6 7";
const OWING: &str = ".W..W..W.....BB......... w 6 7 x";

fn read(text: &str) -> Result<Position, merels_game::notation::ReadError> {
    read_position(text, Rules::default())
}

#[test]
fn every_format_gives_the_same_position() {
    for text in [
        AFTER,
        "  \".w..w..w.....b..........  B\t6 7\"\r\n",
        "\u{feff}.W..W..W…..B………. black 6 7",
        ".W..W..W.....B..........,b,6,7",
        "O*******/O*@*****/O******* b p p 3 6 1 7",
        "O*******/O*@*****/O******* b p p 3 6 1 7 0 0 3",
        "O*******/O*@*****/O******* b r p 3 6 1 7 0 0 0 3",
        "O*******/O*@*****/O******* b n p 3 6 1 7 0 0 -1 -1 -1 -1 0 3",
        "O*******/O*@*****/O******* b p p 3 6 1 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes",
        "MFEN/1.0 mill24-state-v1 .W....../.W.B..../.W...... b p p 6,7 - 0 5 -",
        ".W....../.W.B..../.W...... b p p 6,7",
    ] {
        assert_eq!(read(text).unwrap().to_string(), AFTER, "{text}");
    }
}

#[test]
fn every_format_can_owe_a_removal() {
    for text in [
        OWING,
        ".W..W..W.....BB......... w 6 7 0 X",
        "O*******/O*@*****/O*@***** w p r 3 6 2 7",
        "O*******/O*@*****/O*@***** w p r 3 6 2 7 1 0 3",
        "O*******/O*@*****/O*@***** w p r 3 6 2 7 0 0 0 3",
        "O*******/O*@*****/O*@***** w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes",
        "MFEN/1.0 mill24-state-v1 .W.B..../.W.B..../.W...... w p r 6,7 w:mill:b:b:1:000808:b 0 5 -",
    ] {
        assert_eq!(read(text).unwrap().to_string(), OWING, "{text}");
    }
    let mut rules = Rules::default();
    rules.removals = Removals::PerMill;
    let twice = "WWW......W....BB.B..BW.. w 4 5 xx";
    let position = read_position(twice, rules).unwrap();
    assert_eq!(position.setup().owed, 2);
    assert_eq!(read_position(&write_sanmill_fen(&position), rules).unwrap(), position);
}

#[test]
fn each_cell_is_the_point_that_its_format_says() {
    let sanmill = "d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7";
    let mfen = "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4";
    for (order, stone, empty, rest) in
        [(sanmill, "O", "*", "b p p 1 8 0 9"), (mfen, "W", ".", "b p p 8,9")]
    {
        for (cell, name) in order.split(' ').enumerate() {
            let cells = empty.repeat(cell) + stone + &empty.repeat(23 - cell);
            let text = format!("{}/{}/{} {rest}", &cells[..8], &cells[8..16], &cells[16..]);
            let stones = read(&text).unwrap().stones(Side::White);
            assert_eq!(stones.iter().next().unwrap().name(), name, "{text}");
        }
    }
}

#[test]
fn the_clock_is_found_in_each_layout() {
    let head = "OO*O****/@@*@****/******** w m s 3 0 3 0";
    for tail in ["0 8 23", "0 0 8 23", "0 0 -1 -1 -1 -1 8 23", "0 0 -1 -1 -1 -1 0 8 23 ids:nodes"] {
        assert_eq!(read(&format!("{head} {tail}")).unwrap().setup().clock, 8, "{tail}");
    }
    for text in
        ["WW.W..../BB.B..../........ w m m 0,0 - 8 45 -", "WW.W.BB.B............... w 0 0 8"]
    {
        assert_eq!(read(text).unwrap().setup().clock, 8, "{text}");
    }
}

#[test]
fn a_finished_fen_may_leave_the_turn_with_the_winner() {
    let position = read("OOO*****/@@******/******** w o ? 3 0 2 0").unwrap();
    assert_eq!((position.turn(), position.outcome()), (Side::Black, Some(Value::Loss)));
}

#[test]
fn a_fen_is_written_as_sanmill_does() {
    let fen = |text| write_sanmill_fen(&read(text).unwrap());
    let tail = "0 0 0 0 0 0 3";
    assert_eq!(fen(AFTER), format!("O*******/O*@*****/O******* b p p 3 6 1 7 0 0 {tail}"));
    assert_eq!(fen(OWING), format!("O*******/O*@*****/O*@***** w p r 3 6 2 7 1 0 {tail}"));
    let lost = fen(".W..W..W....BB.......... b 0 0");
    assert_eq!(lost, "O*@*****/O*@*****/O******* b o s 3 0 2 0 0 0 0 0 0 0 0 0 10");
}

#[test]
fn an_error_names_the_field() {
    let empty = ".".repeat(24);
    let fen = "O*******/O*@*****/O*******";
    let mfen = "MFEN/1.0 mill24-state-v1 .W....../.W.B..../.W......";
    for (text, phrase) in [
        (String::new(), "the board is missing"),
        ("....... w 9 9".to_owned(), "it has 7 cells"),
        (format!("{empty}. w 9 9"), "it has 25 cells"),
        (format!(".Q{} w 9 9", &empty[2..]), "the cell for d7 is 'Q'"),
        (format!("{empty} z 9 9"), "the side to move is \"z\""),
        (format!("{empty} w -1 9"), "White's hand is \"-1\""),
        (format!("{empty} w 9"), "Black's hand is missing"),
        (format!("{empty} w 9 9 99999"), "plies since the last removal"),
        (format!("{empty} w 9 9 0 xxx"), "the pending removal is \"xxx\""),
        (format!("{empty} w 9 9 x 0"), "the field after the pending removal"),
        (format!("{empty} w 9 9 x"), "has not closed the mills"),
        (format!("{empty} w 3 9"), "impossible position"),
        (".W..W..W/.....B../........ b 6 7".to_owned(), "drop the slashes"),
        ("*OOOOOOO/*@O@@OOO/OO@@@@@O b p p 14 -6 8 -4 0 0 17".to_owned(), "(White in hand)"),
        (format!("{fen} b p p 4 6 1 7"), "field 5 (White on board) is \"4\"; the board shows 3"),
        (format!("{fen} b m s 3 6 1 7"), "field 3 (the phase)"),
        (format!("{fen} b p q 3 6 1 7"), "field 4 (the action)"),
        (format!("{fen} b p p 3 6 1 7 0 0"), "it has 10 fields"),
        (format!("{fen} b p p 3 6 1 7 1 0 0 3"), "field 9 (removals that White owes)"),
        (format!("{fen} b p p 3 6 1 7 0 0 0 3 ids:nodes then a1"), "\"then\""),
        ("X*******/O*@*****/O******* b p p 2 6 1 7".to_owned(), "X marks"),
        ("O******/*O*@*****/O******* b p p 3 6 1 7".to_owned(), "three rings of eight"),
        (mfen.replace("1.0", "2.0"), "the version"),
        (mfen.replace("mill24", "mill16"), "the state profile"),
        (format!("{mfen} b p p 6 7"), "the pair of hands"),
        (format!("{mfen} b p p 6,7 1 0 5 -"), "the pending removal"),
        (format!("{mfen} b p p 6,7 - 0 5 - a1"), "after the outcome"),
        ("W".repeat(2000), "limit of 1000 bytes"),
        ("\u{1b}[2J w 9 9".to_owned(), "\"\\u{1b}[2J w 9 9\""),
        (format!("{empty}|W|9|9"), "in no format of a position that Merels reads"),
        ("w:wa7,c5:bd7,d6:30".to_owned(), "a Sanmill FEN, an MFEN"),
        ("{\"board\": [0, 1]}".to_owned(), "is JSON"),
    ] {
        refused(read(&text), &[phrase]);
    }
}
