use super::{GAME, names, records, refused, start};
use merels_game::notation::{Games, Labels, Mark, Record, read_moves, write_record};
use merels_game::{Rules, Side, Value, Variant};
use std::io::{self, Read};

/// Each game's moves, or its error.
fn games(file: &str) -> Vec<String> {
    let describe = |record: Result<Record, merels_game::notation::ReadError>| match record {
        Ok(record) => names(&record.moves),
        Err(error) => error.to_string(),
    };
    records(file, Rules::default()).into_iter().map(describe).collect()
}

#[track_caller]
fn only(file: &str) -> Result<Record, merels_game::notation::ReadError> {
    let mut records = records(file, Rules::default());
    assert_eq!(records.len(), 1, "{file:?} gives {records:?}");
    records.remove(0)
}

#[test]
fn a_sanmill_record_keeps_its_tags_and_result() {
    let record = only(
        "[Event \"Cup \\\"A\\\" {1\"] [White \"Zoë\"]\n[Variant \"Nine Men’s Morris\"]\n\
         [Result \"0-1\"]\n\n1. d6 {over\n[two] lines} f4 (1... b4\n2. d7) 2. d7 $4",
    );
    let record = record.unwrap();
    assert_eq!(names(&record.moves), "d6 f4 d7");
    assert_eq!((record.tag("event"), record.tag("White")), (Some("Cup \"A\" {1"), Some("Zoë")));
    assert_eq!(record.result, Some(Value::Loss));
}

#[test]
fn a_playok_download_holds_many_games() {
    let head = "[Site \"PlayOK\"]\n[GameType \"70,0\"]\n\n";
    let file = format!("{head}1. 5 14 2.\n2 15 3. 8x15\n1 1-0\n\n{head}1.\n1 2 0-1\n{head}1-0\n");
    assert_eq!(games(&file), ["d6 f4 d7 g4 d5xg4 a7", "a7 d7", ""]);
}

#[test]
fn a_goldtoken_page_is_read_between_its_text() {
    let page = "GoldToken.com: Game 4711\n9\n9\nTurn\tAnn\tBob\n1\tPlace to d6\tPlace to f4\n\
                2\tPlace to d7\tPlace to g4\n3\tPlace to d5, take g4\tResigned\n\
                Quick Jump\n1 2 3\nSee d6 f4 b4 in the forum (new\n";
    assert_eq!(games(&page.repeat(2)), ["d6 f4 d7 g4 d5xg4"; 2]);
    assert_eq!(games("1\tPlace to d6\tPlace to f4\n2\t\nQuick Jump\n"), ["d6 f4"]);
}

#[test]
fn a_title_changes_nothing() {
    let titles = [
        "Club night, board 2",
        "Round 3 (rapid",
        "3. März 2026",
        "1. Runde",
        "2026-01-05",
        "5.1.2026 19:30",
        "12 games of 2025",
        "Ann vs Bob 1-0",
        "Score: 2-1",
        "The d6 opening",
        "U12 final\n=========",
        "Final\n---",
        "Final\n------------------------",
        "# d6 f4",
        "Мельница",
        "* Game 1 *",
    ];
    let lists = ["d6 f4 b4", "1. d6 f4\n2. b4", "5 14 11", "[Site \"?\"]\n1. 5 14 2. 11 *"];
    for (title, list) in titles.iter().flat_map(|title| lists.map(|list| (title, list))) {
        assert_eq!(
            games(&format!("{title}\n\n{list}\n\nWhite resigned.")),
            ["d6 f4 b4"],
            "{title}"
        );
    }
    for title in ["d6 f4 is a trap", "7", "U12"] {
        assert_eq!(games(&format!("{title}\n1. d6 f4")), ["d6 f4"], "{title}");
    }
    assert_eq!(games("Moves: d6 f4 b4"), ["d6 f4 b4"]);
    assert_eq!(only("Club night\nd6").unwrap().tag("Event"), Some("Club night"));
}

#[test]
fn each_game_keeps_its_title() {
    let titles = |file| {
        let title = |record: Result<Record, merels_game::notation::ReadError>| {
            record.unwrap().tag("Event").map(String::from)
        };
        let titles = records(file, Rules::default()).into_iter().map(title);
        titles.map(Option::unwrap_or_default).collect::<Vec<_>>()
    };
    assert_eq!(
        titles("One\n1. d6 1-0\nTwo\n1. d6\nOn time\nThree\n\n1. d6"),
        ["One", "Two", "Three"]
    );
    assert_eq!(only("One\n[Event \"\"]\n1. d6").unwrap().tags, [("Event".into(), "One".into())]);
    assert_eq!(titles("1. d6 1-0\nOn time\n1. d6"), ["", ""]);
}

#[test]
fn games_are_told_apart() {
    let wrapped = GAME.replace("f6 ", "f6\n").replace("a4 ", "a4\n");
    let pair = ["d6 f4 b4", "a1 d2 g7"];
    for (file, expected) in [
        ("1. d6 f4 2. b4\n1. a1 d2 2. g7", &pair[..]),
        ("1. d6 f4 2. b4 1. a1 d2 2. g7", &pair),
        ("d6 f4 b4 1/2-1/2 a1 d2 g7 ½–½ agreed", &pair),
        ("Game 1\nd6 f4 b4\nGame 2\na1 d2 g7", &pair),
        ("Game 1: d6 f4 b4\nGame 2: a1 d2 g7", &pair),
        ("1. d6 f4 2. b4\n\n2. Partie\n1. a1 d2 2. g7", &pair),
        ("[Event \"a\"]\nd6 f4 b4\n[Event \"b\"]\na1 d2 g7", &pair),
        (&format!("{GAME}\nd6 f4 b4\na1\n{GAME}"), &[GAME, "d6 f4 b4", "a1", GAME]),
        (&format!("d6 f4 b4\n{GAME}"), &["d6 f4 b4", GAME]),
        (&format!("{wrapped}\n\n{wrapped}"), &[GAME, GAME]),
        (&GAME.replace(' ', "\n\n"), &[GAME]),
        ("1. d6\n1... f4\nPage 2 of 2\n2. b4", &["d6 f4 b4"]),
        ("\n \nNothing here\n", &[]),
    ] {
        assert_eq!(games(file), expected, "{file}");
    }
}

#[test]
fn a_slip_is_never_passed_over_as_text() {
    for (file, phrases) in [
        ("z9 f4\nb4 g4", &["line 1", "\"z9\""][..]),
        ("1. dd f4\n2. b4 g4", &["line 1", "\"dd\""]),
        ("1. d6 f4\n2. bb gg", &["line 2", "\"bb\""]),
        ("d6 f4\nb4 oops\ng4 a1", &["line 2", "\"oops\""]),
        ("d6 f4\nb4 and then some", &["line 2", "\"and\""]),
        ("1,d6,f4\n2,no idea,g4", &["line 2", "\"no\""]),
        ("7\nd6 f4", &["line 1", "turn number 7"]),
        ("d6 f4\n12\nb4", &["line 2", "turn number 12"]),
        ("d6\nff\nb4", &["line 2", "\"ff\""]),
        ("I played d6 f4\nb4 g4", &["line 1", "\"I\""]),
        ("5 14 l1 15", &["line 1", "\"l1\""]),
        ("5 14 ll 15", &["line 1", "\"ll\""]),
        ("1. d6 f4\n3. b4 g4", &["line 2", "turn number 3"]),
        ("d6 f4 b4\na1 d6 d1", &["line 2", "d6 is occupied", "separate games"]),
        ("[FEN \"O***\n1. d6", &["line 1", "is not a tag"]),
        ("[FEN \"....\"]\n1. d6", &["line 1", "it has 4 cells"]),
        ("[Event \"a\"]", &["no moves"]),
    ] {
        refused(only(file), phrases);
    }
}

#[test]
fn a_bad_game_does_not_stop_the_rest() {
    for (bad, phrase) in [
        ("1. d6 d6 2. a1 *", "\"d6\" (ply 2, Black) is not legal: d6 is occupied"),
        ("1. d6 {f4 *", "a comment is never closed"),
        ("1. d6 ((f4) *", "a variation is never closed"),
        ("1. d6 \0 *", "the line is not text"),
    ] {
        let found = games(&format!("1. a1 *\n[Event \"b\"]\n{bad}\n[Event \"c\"]\n1. g7 *"));
        assert!(found[1].starts_with(&format!("game 2, line 3: {phrase}")), "{found:?}");
        assert_eq!((found.len(), found[0].as_str(), found[2].as_str()), (3, "a1", "g7"));
    }
    let untagged = games("1. d6 f4 2. b4 {oops\n1. g7");
    assert!(untagged[0].contains("never closed") && untagged[1] == "g7", "{untagged:?}");
}

#[test]
fn a_game_may_start_anywhere() {
    let fen = "O*******/O*@*****/O******* b p p 3 6 1 7";
    let own = ".W..W..W.....B.......... b 6 7";
    for head in [&format!("[FEN \"{fen}\"]"), fen, &format!("FEN: {fen}"), &format!("[FEN {own}]")]
    {
        let record = only(&format!("{head}\n3... a1 4. b2")).unwrap();
        assert_eq!((record.start.to_string().as_str(), record.moves.len()), (own, 2), "{head}");
    }
    assert_eq!(only("1... d6 2. f4").unwrap().start.turn(), Side::Black);
    assert_eq!(games(&format!("d6 f4\nFinal position: {own}")), ["d6 f4"]);
}

#[test]
fn other_rules_are_refused_by_name() {
    for (tag, phrases) in [
        (
            "[Variant \"Lasker Morris\"]",
            &["\"Lasker Morris\"", "the rules of Sanmill's Lasker"][..],
        ),
        ("[Variant \"Morabaraba\"]", &["\"Morabaraba\"", "the rules of Sanmill's Morabaraba"]),
        ("[Variant \"Zhi Qi\"]", &["\"Zhi Qi\"", "does not play"]),
        ("[GameType \"20,0\"]", &["\"20,0\"", "does not play"]),
        ("[Rules \"--no-flying\"]", &["\"--no-flying\"", "Nine Men's Morris", "(no flying)"]),
        ("[Rules \"--stones 4; ls\"]", &["Nine Men's Morris", "does not play"]),
    ] {
        refused(only(&format!("{tag}\n1. d6 f4 2. d6-d7")), phrases);
    }
    let lasker = Rules::new(Variant::Lasker);
    assert!(records("[Variant \"Lasker Morris\"]\n1. d6 f4 2. d6-d7", lasker)[0].is_ok());
    let mut small = Rules::default();
    small.stones = 6;
    refused(records("[Variant \"Nine Men's Morris\"]\n1. d6", small).remove(0), &["6 stones"]);
}

#[test]
fn limits_are_kept() {
    refused(only(&"[Note \"a\"]\n".repeat(101)), &["line 101", "limit of 100 tags"]);
    refused(only(&format!("[Note \"{}\"] d6", "a".repeat(5000))), &["limit of 4096 bytes"]);
    refused(only(&format!("1. d6\n{}", "a1-d1\n".repeat(60_000))), &["limit of 10000 plies"]);
    let nested = "(".repeat(100_000) + &")".repeat(100_000);
    assert_eq!(games(&format!("d6 {nested} f4")), ["d6 f4"]);
    // These take hours for a reader that looks ahead afresh from each repeat.
    for scrap in ["[ a \"", "a:", "1.", " ;"] {
        let file = format!("1. a1 *\nx{}\n[Site \"?\"] 1. d6", scrap.repeat(200_000));
        assert_eq!(games(&file)[0], "a1");
    }
    for (byte, phrase) in [(0, "not text"), (b'a', "limit of 1048576 bytes")] {
        let mut endless = Games::new(io::repeat(byte), Rules::default());
        refused(endless.next().unwrap().unwrap().record, &[phrase]);
        assert!(endless.next().is_none());
    }
    let mut endless = Games::new(b"1. d6 {".chain(io::repeat(b'\n')), Rules::default());
    refused(endless.next().unwrap().unwrap().record, &["limit of 1000000 lines", "not read"]);
    assert!(endless.next().is_none());
}

#[test]
fn a_record_is_written_with_its_notes() {
    let mut record = Record::new(start(), read_moves("d6 f4 d7", &start()).unwrap());
    record.tags.push(("White".to_owned(), "A \"B\"\n\u{1b}C\\".to_owned()));
    record.result = Some(Value::Draw);
    let note = record.notes.entry(1).or_default();
    (note.mark, note.comment) = (Some(Mark::Blunder), "no} a1".to_owned());
    let text = write_record(&record, Labels::Numbers);
    assert_eq!(
        text,
        "[White \"A \\\"B\\\"  C\\\\\"]\n[Result \"1/2-1/2\"]\n[Variant \"Nine Men's Morris\"]\n\n\
         1. 5 14?? {no) a1}\n2. 2\n1/2-1/2\n"
    );
    assert_eq!(only(&text).unwrap().moves, record.moves);
}

#[test]
fn a_semicolon_begins_a_comment_in_a_tagged_record() {
    for moves in ["\n1. a1 g7 ; d2!\n*", "\n1. a1;d2 (\ng7", " 1. a1 {;} g7; d2"] {
        assert_eq!(games(&format!("[Event \"a;b\"]{moves}")), ["a1 g7"], "{moves}");
    }
    assert_eq!(games("[Event \"a\"]\n1. a1 g7; 2. d2 d6 ; 3. b4"), ["a1 g7 d2 d6"]);
    assert_eq!(games("[Event \"a\"] d6 *\na1 ; g7; d2"), ["d6", "a1 g7 d2"]);
    assert_eq!(games("........................ w 9 9\na1; g7"), ["a1 g7"]);
}

#[test]
fn a_remark_that_names_moves_is_never_played() {
    for game in ["1. a1 g7\n2. d2 d6", "a1 g7\nd2 d6", "Moves: a1 g7\nMoves: d2 d6"] {
        for remark in [
            "Better: b4",
            "Better: 3. b4",
            "White threatens: b4",
            "d6 was the slip, b4 holds",
            "d6 b4 f4 wins",
        ] {
            refused(only(&format!("{game}\n\n{remark}")), &["line 4", "a remark", "put # before"]);
            for marked in [format!("# {remark}"), format!("{{{remark}}}")] {
                assert_eq!(games(&format!("{game}\n\n{marked}")), ["a1 g7 d2 d6"]);
            }
        }
    }
    let after_result = games("1. a1 g7 0-1\nBetter: b4");
    assert!(after_result[0] == "a1 g7" && after_result[1].contains("a remark"), "{after_result:?}");
}

#[test]
fn a_label_may_name_a_side_a_player_or_a_turn() {
    for file in [
        "White: a1\nBlack: g7\nWhite: d2",
        "Ann: a1\nBob: g7\nAnn: d2",
        "Zug 1: a1 g7\nZug 2: d2",
        "a1 g7\nTurn 2: d2",
    ] {
        assert_eq!(games(file), ["a1 g7 d2"], "{file}");
    }
}

#[test]
fn another_programs_log_is_refused_at_its_first_line() {
    for log in [
        "PUT;A1\nPUT;G7\nPUT;D2",
        "PUT;A1\nPUT;G7\nPUT;D1\nPUT;D2\nPUT&TAKE;G1;D2",
        "Ann plays a1\nBob plays g7\nAnn plays d2\nb4 f4",
        "p1 a1 n0\np2 g7 n0\np1 d2 n0",
        "ply(side=1,to=21)\nply(side=2,to=2)\nply(side=1,to=19)",
    ] {
        let phrases = ["line 2", "no format that Merels reads", "Sanmill, PlayOK or GoldToken"];
        refused(only(&format!("Match log\n{log}")), &phrases);
    }
    assert_eq!(games("Table 1\nTable 2\nTable 3\na1 g7"), ["a1 g7"]);
}
