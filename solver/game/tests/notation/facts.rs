//! What a program can match on in a refusal.

use merels_game::notation::{Cause, Field, Games, ReadError, read_game, read_move, read_position};
use merels_game::{AllInMills, Illegality, Impossibility, Point, Removals, Rules, Side, Variant};

fn of_moves(moves: &str, rules: Rules) -> ReadError {
    read_game(None, moves, rules).unwrap_err()
}

fn of_record(file: &str, rules: Rules) -> ReadError {
    Games::new(file.as_bytes(), rules).find_map(|game| game.unwrap().record.err()).unwrap()
}

pub fn per_mill() -> Rules {
    let mut rules = Rules::default();
    rules.removals = Removals::PerMill;
    rules
}

#[test]
fn a_position_names_its_field() {
    let empty = ".".repeat(24);
    for (text, field) in [
        ("... w 9 9".to_owned(), Field::Board),
        (format!("{empty} z 9 9"), Field::Turn),
        (format!("{empty} w 9 q"), Field::Hand(Side::Black)),
        (format!("{empty} w 9 9 q"), Field::Clock),
        ("********/********/******** w p p 1 9 0 9".to_owned(), Field::OnBoard(Side::White)),
        ("MFEN/1.1 mill24-state-v1".to_owned(), Field::Version),
    ] {
        let error = read_position(&text, Rules::default()).unwrap_err();
        assert_eq!(error.cause, Cause::Field(field), "{text}");
        let released = read_position(&text, Rules::default()).unwrap_err();
        assert_eq!(error.to_string(), released.to_string());
    }
    let error = read_position(&format!("{empty} w 10 9"), Rules::default()).unwrap_err();
    let Cause::Impossible(impossible) = error.cause else { panic!("{error:?}") };
    assert_eq!(impossible.reason, Impossibility::TooManyStones(Side::White));
}

#[test]
fn a_move_has_its_place_and_reason() {
    let refusal = of_record("1. a1 *\n1. d6 f4\n2. f4", Rules::default());
    assert_eq!((refusal.game, refusal.line, refusal.needs), (Some(2), Some(3), None));
    let Cause::Illegal { ply: 3, error, .. } = refusal.cause else { panic!("{refusal:?}") };
    assert_eq!(error.reason, Illegality::Occupied(Point::from_name("f4").unwrap()));
    assert_eq!(error.position.turn(), Side::White);

    let cause = |moves| of_moves(moves, Rules::default()).cause;
    assert!(matches!(cause("d6 d4"), Cause::NotAMove { ply: 2, text, .. } if text == "d4"));
    assert!(matches!(cause("1. d6 2. f4 b4"), Cause::Numbering { ply: 2, .. }));
    assert_eq!(cause("d6 {"), Cause::Malformed);
}

#[test]
fn a_text_of_other_rules_says_which_it_needs() {
    let standard = Rules::default();
    let double = "a7 b2 g7 d2 d6 c3 d5 e3 d7";
    let mut house = per_mill();
    (house.stones, house.flying, house.no_capture_limit) = (5, false, Some(30));
    let tag = "[Rules \"--stones 5 --no-flying --removals per-mill --no-capture-limit 30\"] d6";
    let owing = "WWW......W....BB.B..BW.. w 4 5 xx";
    let morabaraba = Rules::new(Variant::Morabaraba);
    for (error, needs) in [
        (of_moves(&format!("{double}xb2xc3"), standard), Some(per_mill())),
        (of_moves(&format!("{double}xb2 a1"), per_mill()), Some(standard)),
        (of_moves("a7 b2 g7 d2 d7xb2xd2", standard), None),
        (of_moves(&format!("{double}xb2xc3"), morabaraba), None),
        (read_position(owing, standard).unwrap_err(), Some(per_mill())),
        (
            of_record("[Variant \"Twelve Men's Morris\"] d6", standard),
            Rules::from_tag("--variant twelve"),
        ),
        (of_record("[Variant \"El Filja\"] d6", standard), None),
        (of_record(tag, standard), Some(house)),
    ] {
        assert_eq!(error.needs, needs, "{error}");
        assert!(!error.to_string().contains("merels "), "{error}");
    }
    let error = of_moves(&format!("{double}xb2xc3"), standard);
    assert!(error.to_string().contains("these rules remove one stone"), "{error}");

    let mut strict = standard;
    (strict.flying, strict.all_in_mills) = (false, AllInMills::Protected);
    let ending = read_position("WW............W......BBB w 0 0", strict).unwrap();
    let needs = |text| read_move(text, &ending).unwrap_err().needs.unwrap();
    assert!(needs("a7-d5").flying);
    assert_eq!(needs("g4-g7xa1").all_in_mills, AllInMills::Any);
}

#[test]
fn moves_of_another_variant_or_with_more_stones_say_so() {
    let nine_each = "a7 d7 g7 b6 d6 f6 d5 c5 e4 e5 a4 a1 b4 c4 g4 f4 d1 d2";
    let mut ten = Rules::default();
    ten.stones = 10;
    let morabaraba = Rules::new(Variant::Morabaraba);
    for (moves, needs) in [
        ("a7 d7 b6 g4 c5xg4 d1", Some(morabaraba)),
        (&format!("{nine_each} d3 e3"), Some(morabaraba)),
        (&format!("{nine_each} d3 e3 d3-c3"), Some(ten)),
        ("d6 f4 d6-d7 a1", Some(Rules::new(Variant::Lasker))),
        ("d6 f4 d6", None),
    ] {
        assert_eq!(of_record(moves, Rules::default()).needs, needs, "{moves}");
    }
}
