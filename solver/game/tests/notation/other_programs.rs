//! What Sanmill, MFEN, Malom, PlayOK and engines' clients really write.

use super::facts::per_mill;
use super::{names, records, refused};
use crate::common;
use merels_game::notation::{Cause, Games, Labels, Record, read_game, read_position, write_record};
use merels_game::{Rules, Side, Variant};

fn read(text: &str) -> Result<String, merels_game::notation::ReadError> {
    read_position(text, Rules::default()).map(|position| position.to_string())
}

fn mfen(text: &str) -> Result<String, merels_game::notation::ReadError> {
    read(&format!("MFEN/1.0 mill24-state-v1 {text}"))
}

#[track_caller]
fn only(file: &str, rules: Rules) -> Result<Record, merels_game::notation::ReadError> {
    let mut records = records(file, rules);
    assert_eq!(records.len(), 1, "{file:?} gives {records:?}");
    records.remove(0)
}

#[track_caller]
fn moves_of(file: &str) -> String {
    names(&only(file, Rules::default()).expect(file).moves)
}

/// White's four corners are shut in.
const BLOCKED: &str = "WBW......B....B......WBW w 0 0";

#[test]
fn a_marked_stone_is_neither_live_nor_empty() {
    refused(mfen("W......./b......./........ w p p 8,8 - 0 2 -"), &["on b6 is a marked stone"]);
    refused(read("W......./B......./w....... w p p 7,8"), &["on c5 is a marked stone"]);
}

#[test]
fn an_obligation_is_read_whole() {
    let one =
        |obligation| mfen(&format!("BBB...../W.W.W.../........ b p r 6,6 {obligation} 0 6 -"));
    assert_eq!(one("b:mill:b:w:1:001500:w").unwrap(), "BBBW.W..............W... b 6 6 x");
    for (obligation, phrase) in [
        ("-", "needs an obligation"),
        ("1", "needs an obligation"),
        ("w:mill:b:b:1:001500:b", "needs an obligation"),
        ("b:mill:b:w:1:1500:w", "needs an obligation"),
        ("b:mill:b:w:1:000500:w", "may be taken are 001500"),
        ("b:mill:b:w:2:001500:w", "owes 2"),
        ("b:mill:b:w:3:001500:w", "does not play"),
        ("b:custodian:b:w:1:001500:w", "does not play"),
        ("b:mill:h:w:1:-:w", "does not play"),
        ("b:mill:b:b:1:000007:w", "does not play"),
        ("b:mill:b:w:1:~:w", "does not play"),
        ("b:mill:b:w:1:001500:q", "does not play"),
        ("b:mill:b:w:1:001500:w|b:leap:b:w:1:000100:w", "does not play"),
    ] {
        refused(one(obligation), &[phrase]);
    }
    let two = "WWW...../.W..BB../.W..B.B. w p r 4,5 w:mill:b:b:2:503000:b 0 9 -";
    let position = read_position(two, per_mill()).unwrap();
    assert_eq!(position.to_string(), "WWW.W..W.......B.B.BB... w 4 5 xx");
}

#[test]
fn an_mfen_is_finished_only_as_its_board_shows() {
    let few = |rest| mfen(&format!("BBB...../W.W...../........ {rest}"));
    assert_eq!(
        few("- o o 0,0 - 0 40 b:fewer-than-minimum").unwrap(),
        "BBBW.W.................. w 0 0"
    );
    assert_eq!(
        mfen("WBWBWBWB/......../........ - o o 0,0 - 3 50 b:no-legal-move").unwrap(),
        BLOCKED
    );
    refused(few("- o o 0,0 - 0 40 w:fewer-than-minimum"), &["White has fewer than three"]);
    let live = |rest| mfen(&format!("BBB...../W.W.W.../........ {rest}"));
    for (rest, phrase) in [
        ("- o o 0,0 - 0 40 b:no-legal-move", "White has not lost"),
        ("- o o 0,0 - 0 40 b:resignation", "does not say who would be to move"),
        ("- o o 0,0 - 0 40 d:repetition", "does not say who would be to move"),
        ("- o o 0,0 - 0 40 -", "write the winner"),
        ("w m m 0,0 - 0 40 d:agreement", "the outcome"),
        ("- m m 0,0 - 0 40 -", "the side to move"),
        ("w m o 0,0 - 0 40 -", "the action"),
        ("w m m 0,0 - 0 40 - x-ko=d6", "\"x-ko=d6\""),
    ] {
        refused(live(rest), &[phrase]);
    }
    assert!(live("w m m 0,0 - 0 40 - pc=9,9").is_ok());
}

#[test]
fn a_finished_fen_is_judged_by_its_board() {
    for side in ["w", "b"] {
        for (action, owed) in [("s", "0 0"), ("?", "0 0"), ("r", "0 0"), ("r", "0 1"), ("s", "1 0")]
        {
            let read = |board, counts| {
                read(&format!("{board} {side} o {action} {counts} {owed} 0 0 0 0 0 0 30"))
            };
            let few = read("********/*O*****O/@@*****@", "2 0 3 0");
            assert_eq!(few.unwrap(), "BBBW.W.................. w 0 0");
            assert_eq!(read("********/********/@O@O@O@O", "4 0 4 0").unwrap(), BLOCKED);
            refused(read("********/*O*O***O/@@*****@", "3 0 3 0"), &["who would be to move"]);
        }
    }
}

#[test]
fn malom_has_its_own_order_of_points() {
    let order = "a4 a7 d7 g7 g4 g1 d1 a1 b4 b6 d6 f6 f4 f2 d2 b2 c4 c5 d5 e5 e4 e3 d3 c3";
    for (cell, name) in order.split(' ').enumerate() {
        let text =
            format!("{}0,{}1,0,0,1,1,0,1,0,False,1,0", "-1,".repeat(cell), "-1,".repeat(23 - cell));
        let position = read_position(&text, Rules::default()).unwrap();
        assert_eq!(position.stones(Side::White).iter().next().unwrap().name(), name);
        assert_eq!((position.turn(), position.hand(Side::White)), (Side::Black, 8));
    }
    let malom = |rest| format!("-1,0,0,0,-1,-1,-1,-1,1,1,{}{rest}", "-1,".repeat(14));
    for rest in ["0,0,0,1,3,2,3,2,True,5,0", "0,0,0,1,3,2,3,2,True,5,0,0,0,malom2"] {
        assert_eq!(read(&malom(rest)).unwrap(), "WWWB......B............. w 6 7 x");
        assert_eq!(moves_of(&format!("{}\nxb6 a1", malom(rest))), "xb6 a1");
    }
    for (rest, phrase) in [
        ("0,0,0,1,3,2,3,1,True,5,0", "the board shows 2"),
        ("0,0,0,2,3,2,3,2,True,5,0", "stones left to place"),
        ("0,0,0,2,12,12,3,2,False,5,0", "field 29"),
        ("0,0,0,1,3,2,3,2,Yes,5,0", "True or False"),
        ("0,0,0,1,3,2,3,2,True,5,0,17", "the last field"),
        ("0,0,0,1,3,2", "is missing"),
    ] {
        refused(read(&malom(rest)), &["bad Malom position", phrase]);
    }
}

#[test]
fn an_engines_line_is_a_position_and_a_game() {
    let empty = "********/********/******** w p p 0 9 0 9 0 0 0 0 0 0 0 0 1";
    for head in ["position startpos", "startpos", &format!("position fen {empty}"), empty] {
        assert_eq!(read(head).unwrap(), "........................ w 9 9");
        for moves in ["a7 b6 d7 d6 g7 xb6", "(3,8) (2,8) (3,1) (2,1) (3,2) -(2,8)"] {
            let line = format!("{head} moves {moves}");
            assert_eq!(read(&line).unwrap(), "WWW.B................... b 6 7");
            assert_eq!(moves_of(&line), "a7 b6 d7 d6 g7xb6");
        }
    }
    assert_eq!(
        read("position startpos moves a7 b6 d7 d6 g7").unwrap(),
        "WWWBB................... w 6 7 x"
    );
    refused(read("position startpos moves a7 a7"), &["(ply 2, Black)", "a7 is occupied"]);
    let long =
        "WW.....B.B....W..B.BW..W w 0 0 moves".to_owned() + &" g4-f4 a4-a1 f4-g4 a1-a4".repeat(90);
    assert!(read(&long).is_ok());
    let game = read_game(Some("position startpos moves a7 b6"), "d7", Rules::default()).unwrap();
    assert_eq!(names(&game.moves), "a7 b6 d7");
    assert_eq!(
        records("position startpos moves a7\nposition startpos moves a7 b6", Rules::default())
            .len(),
        2
    );
}

#[test]
fn a_cell_after_a_position_is_not_its_clock() {
    let cells = "WW.W.BB.B...............";
    for rest in [" w 0 0,17", " w 0 0;17", " w 0 0\t17", "\tw 0 0\t17", ",w,0,0,,17", ",w,,0,0,17"]
    {
        refused(read(&format!("{cells}{rest}")), &["\"17\"", "may be an id"]);
    }
    refused(read("OO*O****/@@*@****/******** w m s 3 0 3 0 0 8 23\t17"), &["may be an id"]);
    for rest in [" w 0 0 17", ",w,0,0,17", "\tw\t0\t0\t17", " w 0 0 17,,"] {
        let position = read_position(&format!("{cells}{rest}"), Rules::default()).unwrap();
        assert_eq!(position.setup().clock, 17);
    }
}

#[test]
fn a_turn_number_may_stand_before_both_moves() {
    for file in ["1. a1 1. g7 2. d2", "1. a1\n1. g7\n2. d2", "1 a1 1 g7 2 d2", "1. 22 1. 3 2. 20"] {
        assert_eq!(moves_of(file), "a1 g7 d2");
    }
    for file in ["1. a1\n1. g7 d2", "1. a1\nNext game\n1. g7", "1. a1 * 1. g7"] {
        assert_eq!(records(file, Rules::default()).iter().flatten().count(), 2, "{file}");
    }
}

#[test]
fn notes_are_passed_over() {
    for note in [
        "（早い）",
        "【d7 も】",
        "［slow］",
        "{a 【b】 ｝ c}",
        "｛a\nb｝",
        "← not d7",
        "<- d7!",
        "<-- why (",
        "→ too slow",
        "-> hm",
        "=> bad",
    ] {
        assert_eq!(moves_of(&format!("1. a1 g7 {note}\n2. d2")), "a1 g7 d2");
        assert_eq!(moves_of(&format!("a1 g7 {note}\nd2 {note}")), "a1 g7 d2");
    }
    assert_eq!(moves_of("１．ａ１，（３，２）"), "a1 g7");
    let tagged = only("[Event \"杯（１）\"] a1（note）", Rules::default()).unwrap();
    assert_eq!(tagged.tag("Event"), Some("杯（１）"));
    // An arrow never hides a move that it leads to.
    refused(only("1. a1 g7\n→ 2. d2 d6", Rules::default()), &["\"→\""]);
}

#[test]
fn only_the_last_mill_may_be_open() {
    for end in ["", " *", " {out of time} 0-1"] {
        let record = only(&format!("1. a7 b6 2. d7 d6 3. g7{end}"), Rules::default()).unwrap();
        assert_eq!(record.moves.len(), 4);
        assert_eq!(record.end().unwrap().to_string(), "WWWBB................... w 6 7 x");
    }
    refused(only("1. a7 b6 2. d7 d6 3. g7 a1", Rules::default()), &["needs a removal"]);
    for (last, owed) in [("d7", 2), ("d7xb2", 1), ("d7xb2xc3", 0)] {
        let record = only(&format!("a7 b2 g7 d2 d6 c3 d5 e3 {last}"), per_mill()).unwrap();
        assert_eq!(record.end().unwrap().setup().owed, owed);
    }
}

#[test]
fn sanmills_names_for_its_variants_are_known() {
    for (name, variant, is_assumed) in [
        ("standard_9mm", Variant::Standard, false),
        ("LASKER_MORRIS", Variant::Lasker, true),
        ("morabaraba", Variant::Morabaraba, true),
        ("Twelve Men's Morris", Variant::Morabaraba, true),
        ("twelve_mens_morris", Variant::Morabaraba, true),
        ("Custom", Variant::Standard, true),
        ("custom", Variant::Lasker, true),
    ] {
        let record = only(&format!("[Variant \"{name}\"]\n1. a1 *"), Rules::new(variant)).unwrap();
        assert_eq!(record.assumed_variant.as_deref(), is_assumed.then_some(name));
    }
}

#[test]
fn playoks_tag_stands_only_above_bare_numbers() {
    let mut record = only("[Site \"PlayOK\"]\n1. 22 3 *", Rules::default()).unwrap();
    assert!(write_record(&record, Labels::Numbers).contains("[Site \"PlayOK\"]"));
    assert!(!write_record(&record, Labels::Coordinates).contains("PlayOK"));
    record.notes.entry(0).or_default().comment = "odd".to_owned();
    assert!(!write_record(&record, Labels::Numbers).contains("PlayOK"));
}

#[test]
fn sanmills_games_of_our_names_get_a_notice_and_our_own_records_do_not() {
    for (name, variant, difference) in [
        ("Morabaraba", Variant::Morabaraba, "may not go straight back"),
        ("Lasker Morris", Variant::Lasker, "only with an empty hand"),
    ] {
        let rules = Rules::new(variant);
        let theirs = only(&format!("[Site \"Sanmill\"]\n[Variant \"{name}\"]\n1. a1 *"), rules);
        let notice = theirs.unwrap().rules_notice().unwrap();
        assert!(
            notice.contains(&format!("means Sanmill's {name}, the variant sanmill-")),
            "{notice}"
        );
        assert!(notice.contains(difference), "{notice}");

        let ours = write_record(&read_game(None, "a1", rules).unwrap(), Labels::Coordinates);
        assert_eq!(only(&ours, rules).unwrap().rules_notice(), None, "{ours}");
    }
}

#[test]
fn a_block_of_settings_states_the_rules() {
    let needs = |file: &str| {
        let games = Games::new(file.as_bytes(), Rules::default());
        let refusals = games.filter_map(|game| game.unwrap().record.err());
        refusals.map(|error| (error.cause, error.line.unwrap(), error.needs)).collect::<Vec<_>>()
    };
    let mut no_flying = Rules::default();
    no_flying.flying = false;
    let morabaraba = Rules::new(Variant::Morabaraba);
    for (settings, rules) in [
        ("MayFly = false", Some(no_flying)),
        ("mayfly: 0\nflyPieceCount = 4", Some(no_flying)),
        ("MayRemoveMultiple=on", Some(per_mill())),
        ("PieceCount = 12\nHasDiagonalLines = true", Some(common::rules("twelve"))),
        ("PiecesCount = 10\nMayMoveInPlacingPhase = true", Some(common::rules("sanmill-lasker"))),
        ("OneTimeUseMill = true", None),
        ("PiecesCount = 13", None),
    ] {
        let file = format!("SkillLevel = 2\n{settings}\n1. a1 g7\n\n1. d6 *");
        assert_eq!(needs(&file), vec![(Cause::OtherRules, 2, rules); 2], "{settings}");
    }
    let on_line_2 = [(Cause::OtherRules, 2, Some(no_flying))];
    assert_eq!(needs("1. a1 g7\nMayFly = false"), on_line_2);
    assert_eq!(needs("1. a1 g7\nMayFly = false\n1. d6\nMayFly = true\n1. d7"), on_line_2);
    assert_eq!(needs("MayFly = maybe\n1. a1"), [(Cause::Malformed, 1, None)]);

    let usual = "SkillLevel = 2\nPiecesCount = 9\nNMoveRule = 50\nMayFly = true\na1 g7";
    let record = only(usual, Rules::default()).unwrap();
    assert_eq!((names(&record.moves).as_str(), record.tags.len()), ("a1 g7", 0));
    let theirs = "HasDiagonalLines = true\nRestrictRepeatedMillsFormation = true\n1. a1";
    let banned = common::rules("morabaraba banned-while-whole");
    assert_eq!(only(theirs, morabaraba).unwrap_err().needs, Some(banned));
    assert_eq!(only(theirs, banned).unwrap().rules_notice(), None);
}
