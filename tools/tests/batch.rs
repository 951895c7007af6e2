//! `merels query --batch`.

use crate::common::conversation::Conversation;
use crate::common::{Ran, copy_of, merels_on, run, run_with_input, solved};
use merels::{Position, Tablebase};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use std::fs;

const ENDINGS: &str = "--up-to 3-3 --metric dtm";
const WIN_IN_5: &str = "..........BWW....B.W.B.. w 0 0";
const DRAW: &str = "............W.W.B..WB..B b 0 0";
const UNSOLVED: &str = "........................ w 9 9";

fn batch(options: &[&str], input: impl AsRef<[u8]>) -> Ran {
    run_with_input(&solved(ENDINGS), &[&["query", "--batch", "-"], options].concat(), input)
}

#[test]
fn each_line_that_is_not_blank_gets_a_line() {
    let input = format!("{WIN_IN_5}\n\n  \nnonsense\n{DRAW}");
    let ran = batch(&["--json"], &input);
    ran.fails(2, &["1 of 3 lines", "line 4"]);
    let [win, error, draw] = &ran.json_lines()[..] else { panic!("{ran:?}") };
    assert_eq!(*win, json!({"position": WIN_IN_5, "value": "win", "dtc": 5, "dtm": 5}));
    assert!(error["line_number"] == 4 && error["error"].is_string(), "{error}");
    assert_eq!(*draw, json!({"position": DRAW, "value": "draw", "dtc": null, "dtm": null}));

    let text = batch(&[], &input).stdout;
    assert!(text.starts_with(&format!("{WIN_IN_5}\twin\t5\t5\nline 4\terror\t")), "{text}");
    assert!(text.ends_with(&format!("\n{DRAW}\tdraw\t\t\n")), "{text}");
    assert_eq!(batch(&[], "").text(), "");
}

#[test]
fn the_lowest_status_among_the_errors_is_the_exit_status() {
    batch(&[], format!("{UNSOLVED}\n{DRAW}\n")).fails(3, &["merels solve"]);
    batch(&[], format!("{UNSOLVED}\nnonsense\n{UNSOLVED}\n")).fails(2, &["line 2"]);

    let damaged = copy_of(&solved(ENDINGS));
    fs::write(damaged.path().join("3-3-0-0.wdl"), "").unwrap();
    let input = format!("{UNSOLVED}\nnonsense\n{DRAW}\n");
    let ran = run_with_input(damaged.path(), &["query", "--batch", "-"], input);
    ran.fails(1, &["3 of 3 lines", "3-3-0-0.wdl"]);
    run(damaged.path(), &["query", "--batch", "absent.txt"]).fails(1, &["absent.txt"]);
}

#[test]
fn many_lines_keep_their_order() {
    let database = solved("--stones 4");
    let tablebase = Tablebase::open(&database).unwrap();
    let start = Position::start(tablebase.rules()).unwrap();
    let mut chance = ChaCha8Rng::seed_from_u64(1);
    let next = |position: &Position| {
        let ply = Vec::from_iter(position.moves()).choose(&mut chance).copied();
        Some(ply.map_or(start, |ply| position.play(ply).unwrap()))
    };
    let positions: Vec<Position> = std::iter::successors(Some(start), next).take(20_000).collect();
    let input: String = positions.iter().map(|position| format!("{position}\n")).collect();

    let answers =
        run_with_input(&database, &["query", "--batch", "-", "--json"], input).json_lines();
    assert_eq!(answers.len(), positions.len());
    for (position, answer) in positions.iter().zip(answers) {
        assert_eq!(answer["position"], position.to_string());
        assert_eq!(answer["value"], tablebase.value(position).unwrap().to_string());
    }
}

#[test]
fn a_program_gets_each_answer_before_it_asks_again() {
    let mut pipe = Conversation::start(merels_on(&solved(ENDINGS), &["query", "--batch", "-"]));
    assert!(pipe.ask(WIN_IN_5, "\n").contains("\twin\t"));
    assert!(pipe.ask("nonsense", "\n").starts_with("line 2\terror"));
    assert!(pipe.ask(&format!("\n{DRAW}\r"), "\n").contains("\tdraw\t"));
}

#[test]
fn every_move_can_be_listed() {
    let listed = batch(&["--all-moves", "--json"], WIN_IN_5).json();
    let moves = listed["moves"].as_array().unwrap();
    // Three stones fly to 18 empty points, and none closes a mill.
    assert_eq!(moves.len(), 54);
    assert_eq!((&moves[0]["value"], &moves[0]["dtm"]), (&json!("win"), &json!(5)));

    let text = batch(&["--all-moves"], WIN_IN_5).text();
    let words: Vec<&str> = text.trim_end().split('\t').nth(4).unwrap().split(' ').collect();
    assert_eq!(words.len(), 54);
    assert_eq!(words[0], format!("{}:win:5:5", moves[0]["move"].as_str().unwrap()));
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let clean = format!("{WIN_IN_5}\n{DRAW}\n");
    let expected = batch(&[], &clean).text();
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let quoted = format!("\"{WIN_IN_5}\",\n\"{DRAW}\",\n");
    let fens = batch(&["--fen"], &clean).text();
    let fens: Vec<&str> = fens.lines().map(|line| line.split('\t').next().unwrap()).collect();
    assert!(fens[0].contains('@'), "{fens:?}");
    for saved in [windows.into_bytes(), utf16, quoted.into_bytes(), fens.join("\n").into_bytes()] {
        assert_eq!(batch(&[], saved).text(), expected);
    }
}

#[test]
fn a_huge_line_or_an_escape_spoils_only_its_own_answer() {
    let ran = batch(&[], format!("{}\n\u{1b}[2J\t=1+1\n{DRAW}\n", "W".repeat(3 << 20)));
    ran.fails(2, &["2 of 3 lines", "limit"]);
    let lines: Vec<&str> = ran.stdout.lines().collect();
    assert_eq!((lines.len(), lines[1].split('\t').count()), (3, 3));
    assert!(!ran.stdout.contains('\u{1b}') && lines[2].starts_with(DRAW));
}

#[test]
fn comments_ask_nothing() {
    let commented = format!("# Endings\n#\n{WIN_IN_5} # easy\n  // {UNSOLVED}\n```\n{DRAW}\n```");
    assert_eq!(batch(&[], commented).text(), batch(&[], format!("{WIN_IN_5}\n{DRAW}")).text());
}

#[test]
fn what_sample_prints_is_read_back() {
    for options in [&[][..], &["--json"], &["--fen"], &["--fen", "--json"]] {
        let words = [&["sample", "--subspace", "3-3", "--count", "30", "--seed", "1"], options];
        let sampled = run(&solved(ENDINGS), &words.concat()).text();
        assert_eq!(sampled.lines().count(), 30);
        assert_eq!(batch(options, &sampled).text(), sampled);
    }
    for resaved in [format!("\"{WIN_IN_5}\",\"win\",\"5\""), format!("{WIN_IN_5};WIN;5;5")] {
        assert_eq!(batch(&[], resaved).text(), format!("{WIN_IN_5}\twin\t5\t5\n"));
    }
    let stale = format!("{WIN_IN_5}\tloss\t1\t1\n{{\"value\": \"win\"}}\n");
    let ran = batch(&[], stale);
    ran.fails(2, &["1 of 2 lines", "line 2", "JSON", "missing field `position`"]);
    assert!(ran.stdout.starts_with(&format!("{WIN_IN_5}\twin\t5\t5\n")), "{ran:?}");
}

#[test]
fn a_file_in_another_format_gets_one_message() {
    let pack = format!("{{\n  \"puzzles\": [\n    {{\"start\": \"{WIN_IN_5}\"}}\n  ]\n}}\n");
    let place = tempfile::TempDir::new().unwrap();
    let path = place.path().join("positions.txt");
    for (file, phrase) in [
        (pack.clone(), "this is JSON"),
        (pack.replace('\n', ""), "this is JSON"),
        (format!("[\"{WIN_IN_5}\"]"), "this is JSON"),
        (format!("{}\n", WIN_IN_5.replace(' ', "|")).repeat(200), "a Sanmill FEN"),
        ("b:wa1,d1,g4:bd7,d6,e5:12".to_owned(), "a Sanmill FEN"),
    ] {
        fs::write(&path, file).unwrap();
        let ran = run(&solved(ENDINGS), &["query", "--batch", path.to_str().unwrap()]);
        ran.fails(2, &["line 1", "no format", phrase]);
        assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1));
    }
    let piped = batch(&[], format!("\n{pack}"));
    piped.fails(2, &["line 2", "this is JSON"]);
    assert_eq!(piped.stdout, "");
}
