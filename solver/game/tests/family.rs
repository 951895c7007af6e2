//! The small boards, the named games, and the options that they are made of.

use crate::common::rules;
use merels_game::notation::{
    Games, Labels, Record, read_game, read_position, rules_of_record, write_record,
};
use merels_game::{Board, Ending, NamedGame, Position, RuleOption, Rules, Side, UnsupportedRules};
use std::collections::HashSet;

fn after(words: &str, moves: &str) -> Position {
    read_game(None, moves, rules(words)).unwrap().end().unwrap()
}

fn names(position: &Position) -> Vec<String> {
    position.moves().map(|ply| ply.to_string()).collect()
}

#[test]
fn each_board_has_its_lines_and_its_symmetries_keep_them() {
    for (board, counts) in [
        (Board::Nine, [9, 8, 16, 8]),
        (Board::Sixteen, [16, 8, 20, 16]),
        (Board::Seventeen, [17, 14, 24, 8]),
        (Board::Plain, [24, 16, 32, 16]),
        (Board::Diagonals, [24, 20, 40, 16]),
    ] {
        let images =
            |by: merels_game::Symmetry| Vec::from_iter(board.points().map(|at| by.of_point(at)));
        let distinct = board.symmetries().map(images).collect::<HashSet<_>>().len();
        assert_eq!(
            [board.points().count(), board.lines().len(), board.edges().count(), distinct],
            counts
        );
        for by in board.symmetries() {
            assert!(board.lines().iter().all(|&line| board.lines().contains(&by.of_points(line))));
            for point in board.points() {
                let image = by.of_point(point);
                assert_eq!(
                    by.of_points(board.neighbours(point.into())),
                    board.neighbours(image.into())
                );
                assert_eq!(by.inverse().of_point(image), point);
            }
        }
        for (point, number) in board.points().zip(1..) {
            assert_eq!((point.number(), board.point_numbered(number)), (number, Some(point)));
            assert_eq!(
                [board.point_named(point.name()), board.point_of_bit(point.bit())],
                [Some(point); 2]
            );
        }
    }
}

/// GamesmanClassic has the same count.
#[test]
fn three_mens_morris_has_5390_positions() {
    let (mut seen, mut waiting) = (HashSet::new(), vec![after("three", "")]);
    while let Some(position) = waiting.pop() {
        if seen.insert(position.key()) {
            waiting.extend(position.moves().map(|ply| position.play(ply).unwrap()));
        }
    }
    assert_eq!(seen.len(), 5390);
}

#[test]
fn the_first_line_wins_and_takes_nothing() {
    let end = after("achi", "a1 a3 b1 b3 c1");
    assert_eq!(
        (end.to_string().as_str(), end.ending()),
        ("BB....WWW b 1 2", Some(Ending::Line(Side::White)))
    );
    assert!(names(&end).is_empty());
}

#[test]
fn a_spoke_is_a_mill_only_through_a_centre() {
    assert_eq!(after("seven", "c5 a1 c4 e1 c3").owed(), 1);
    assert_eq!(after("six", "c5 a1 c4 e1 c2").owed(), 0);
    assert_eq!(after("six", "2 14 5 16 12"), after("six", "c5 a1 c4 e1 c2"));
    let refusal = read_game(None, "c3", rules("six")).unwrap_err().to_string();
    assert!(refusal.contains("c4xe3, or with the points numbered 1 to 16"), "{refusal}");
}

#[test]
fn a_position_of_another_board_names_its_game() {
    let needs = |text, words| read_position(text, rules(words)).unwrap_err().needs;
    assert_eq!(needs("................ w 6 6", ""), Some(rules("six")));
    assert_eq!(needs("........................ w 9 9", "three"), Some(rules("")));
    let fen = read_position("********/********/******** w p p 0 6 0 6", rules("six"));
    assert!(fen.unwrap_err().to_string().contains("board of 24 points"));
}

#[test]
fn the_options_of_flying_and_taking_change_the_moves() {
    let moves = |words, text| names(&read_position(text, rules(words)).unwrap());
    let four = "W.W......B.B.B.B.....W.W w 0 0";
    assert_eq!([moves("", four).len(), moves("fly-at=4", four).len()], [6, 4 * 16 + 3 * 6]);
    let in_hand = "W.W......B.B............ w 1 1";
    let counts =
        ["lasker stones=3", "sanmill-lasker stones=3"].map(|words| moves(words, in_hand).len());
    assert_eq!(counts, [21 + 2 * 20, 21 + 3]);
    let sheltered = "WW.BBB...............B.. w 5 5";
    let takes =
        |words| moves(words, sheltered).iter().filter(|name| name.starts_with("g7x")).count();
    assert_eq!([takes(""), takes("take-any")], [1, 4]);
}

#[test]
fn a_full_board_and_the_endgame_limit_end_games_where_they_hold() {
    let ending = |words, text: &str| read_position(text, rules(words)).unwrap().ending();
    let full = format!("{} w 0 0", "WB".repeat(12));
    assert_eq!(ending("morabaraba", &full), Some(Ending::FullBoard));
    assert_eq!(ending("twelve", &full), Some(Ending::Blocked(Side::White)));
    assert_eq!(ending("stones=12 full-board=draw", &full), Some(Ending::FullBoard));
    let at = |cells, clock| ending("endgame-limit=10", &format!("{cells} w 0 0 {clock}"));
    let (three, four) = ("W.W......B.B.B.......W.W", "W.W......B.B.B.B.....W.W");
    assert_eq!(
        [at(three, 9), at(three, 10), at(four, 10)],
        [None, Some(Ending::NoCapture(10)), None]
    );
}

#[test]
fn a_name_is_its_options_and_others_change_it() {
    assert_eq!(rules("eleven"), rules("morabaraba stones=11 fly-at=4"));
    assert_eq!(rules("twelve full-board=draw"), rules("morabaraba"));
    assert_eq!(rules("eleven no-flying"), rules("morabaraba stones=11 no-flying"));
    assert_eq!(rules("five fly-at=3").tag(), "--variant six --stones 5 --fly-at 3");
    for game in NamedGame::all() {
        let own = game.rules();
        assert_eq!(
            [Rules::from_tag(&own.tag()), Rules::from_tag(&own.tag_in_full())],
            [Some(own); 2]
        );
        assert_eq!((own.check(), own.to_string().as_str()), (Ok(()), game.title));
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_its_reason() {
    use UnsupportedRules::*;
    for (words, why) in [
        ("three stones=5", Crowded(9)),
        ("seven per-mill", ThreeMills),
        ("achi take-any", NoRemovals),
        ("take-any protected", ProtectedAndFree),
        ("lasker banned", BanWithoutRemoval),
        ("protected banned-while-whole", BanWithoutRemoval),
        ("fly-at=2", FlyAt(2)),
        ("endgame-limit=0", ZeroEndgameLimit),
    ] {
        assert_eq!(rules(words).check(), Err(why), "{words}");
    }
    let refusal = |options: &[(&str, &str)]| {
        let options = options.iter().map(|&(name, text)| (RuleOption::named(name).unwrap(), text));
        Rules::from_options(&Vec::from_iter(options)).unwrap_err().to_string()
    };
    assert!(refusal(&[("no-flying", ""), ("fly-at", "4")]).contains("does not go with fly-at"));
    assert!(refusal(&[("variant", "cham-gonu")]).contains("Cham Gonu, as a removed stone's point"));
}

#[test]
fn a_record_leads_to_the_game_that_it_means() {
    let sanmills = "PiecesCount = 12\nHasDiagonalLines = true\nBoardFullAction = 4\n\
                    RestrictRepeatedMillsFormation = true\nEndgameNMoveRule = 10\n";
    for (head, words) in [
        ("", ""),
        ("[Variant \"Morabaraba\"]", "sanmill-morabaraba"),
        ("[Variant \"lasker_morris\"]", "sanmill-lasker"),
        ("[Variant \"Twelve Men's Morris\"]", "twelve"),
        ("[Variant \"Six Men's Morris\"]", "six"),
        ("[GameType \"70,0\"]", "tournament"),
        ("[Variant \"Morabaraba\"]\n[Rules \"--variant morabaraba\"]", "morabaraba"),
        (sanmills, "sanmill-morabaraba"),
        ("flyPieceCount = 4\nMayRemoveFromMillsAlways = true", "fly-at=4 take-any"),
    ] {
        assert_eq!(rules_of_record(format!("{head}\n1. a1 *").as_bytes()), rules(words), "{head}");
    }
    let mut dooz = Games::new(&b"[Variant \"Dooz\"]\n1. a1 *"[..], rules(""));
    let refusal = dooz.next().unwrap().unwrap().record.unwrap_err().to_string();
    assert!(
        refusal.contains("does not play that game, as it has removals from the hand"),
        "{refusal}"
    );
}

#[test]
fn each_named_game_reads_its_own_records_with_no_notice() {
    for rules in NamedGame::all().iter().map(NamedGame::rules) {
        let start = Position::start(rules).unwrap();
        let start = start.play(start.moves().last().unwrap()).unwrap();
        let record = Record::new(start, start.moves().take(1).collect());
        for labels in [Labels::Coordinates, Labels::Numbers] {
            let text = write_record(&record, labels);
            assert_eq!(
                Games::new(text.as_bytes(), rules).next().unwrap().unwrap().record,
                Ok(record.clone())
            );
            assert_eq!(rules_of_record(text.as_bytes()), rules, "{text}");
        }
    }
}
