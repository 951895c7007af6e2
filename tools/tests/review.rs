//! `merels review`, on small games.

use crate::common::{Ran, copy_of, merels_on, run, run_with_input, solved};
use merels::{Position, Tablebase};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::process::Stdio;

/// The first mill ends the three-stone game. White passes one up, and lets Black close another.
const GAME: &str = "1. a7 b2 2. d7 d2 3. e5 f2xe5";
const SHUFFLE: &str = "W.W..B.B..B..W.W....B... w 0 0";

fn three_stones() -> PathBuf {
    solved("--stones 3 --metric dtm")
}

fn four_stones() -> PathBuf {
    solved("--stones 4")
}

fn review(database: PathBuf, options: &[&str], file: impl AsRef<[u8]>) -> Ran {
    run_with_input(&database, &[&["review", "-"], options].concat(), file)
}

/// Random games of the four-stone game, each as its moves.
fn random_games(count: usize) -> Vec<Vec<String>> {
    let start = Position::start(Tablebase::open(four_stones()).unwrap().rules()).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(6);
    let mut game = || {
        let mut position = start;
        let mut next = || {
            let ply = *Vec::from_iter(position.moves()).choose(&mut random)?;
            position = position.play(ply).unwrap();
            Some(ply.to_string())
        };
        std::iter::from_fn(&mut next).take(30).collect()
    };
    (0..count).map(|_| game()).collect()
}

fn file_of(games: &[Vec<String>]) -> String {
    games.iter().map(|moves| moves.join(" ") + " *\n").collect()
}

#[test]
fn the_losing_move_is_found_with_the_move_that_held() {
    let found = review(three_stones(), &["--json"], GAME).json();
    assert_eq!(found["plies"], 6);
    assert_eq!(found["final"], "WW................BBB... w 0 0");
    assert_eq!(
        found["mistakes"].as_array().unwrap().last().unwrap(),
        &json!({
            "ply": 5, "move": "e5", "before": "win", "after": "loss",
            "side": "white", "better": ["g7xb2", "g7xd2", "f2"], "phase": "placing",
            "position": "WW................BB.... w 1 1",
            "advice": "The win is kept by g7xb2, g7xd2 or f2.",
            "motif": "open-mill", "refutation": ["f2xa7"], "missed": [],
            "why": "White does not stop the mill at f2, so Black closes it and takes White’s stone on a7.",
        })
    );
    assert_eq!(found["moves"][4]["before"], json!({"value": "win", "dtc": null, "dtm": 1}));
    assert_eq!(found["moves"][4]["after"], json!({"value": "loss", "dtc": null, "dtm": 1}));
    assert_eq!(found["summary"]["white"]["win_to_loss"], 1);
    assert_eq!(found["summary"]["white"]["decisive_ply"], 5);
    assert_eq!(found["summary"]["black"]["moves"], 3);
}

#[test]
fn the_text_says_where_the_game_was_lost() {
    let text = review(three_stones(), &[], format!("Club night\n{GAME} 0-1")).text();
    for phrase in [
        "Game 1: Club night\n",
        "   3.   e5??          Black wins in 1 move\n",
        "^ Turns a win into a loss.\n",
        "  The win is kept by g7xb2, g7xd2 or f2.\n",
        "Black has won: White has fewer than three stones\nRecorded result: 0-1\n",
        "White: 1 mistake in 3 moves (1 win to loss); lost the game with 3. e5\n",
        "Black: no mistake in 3 moves\n",
    ] {
        assert!(text.contains(phrase), "{phrase:?} is not in\n{text}");
    }
    let numbers = review(three_stones(), &["--numbers"], GAME).text();
    assert!(numbers.contains(" 9?? ") && numbers.contains("kept by 3x19, 3x20"), "{numbers}");
}

#[test]
fn mistakes_are_the_moves_that_query_ranks_lower() {
    let games = random_games(4);
    let mut seen = 0;
    let reviews = review(four_stones(), &["--json"], file_of(&games)).json_lines();
    for (moves, found) in games.iter().zip(reviews) {
        let mut expected = Vec::new();
        for (played, name) in moves.iter().enumerate() {
            let before = moves[..played].join(" ");
            let answer = run(&four_stones(), &["query", "--json", "--moves", &before]).json();
            let choices = answer["moves"].as_array().unwrap();
            let after = &choices.iter().find(|choice| choice["move"] == **name).unwrap()["value"];
            if *after != answer["value"] {
                let keeping = choices.iter().filter(|choice| choice["value"] == answer["value"]);
                expected.push(json!([played + 1, answer["value"], after, keeping.count()]));
            }
        }
        let brief = |found: &Value| {
            let better = found["better"].as_array().unwrap().len();
            json!([found["ply"], found["before"], found["after"], better])
        };
        let found: Vec<Value> = found["mistakes"].as_array().unwrap().iter().map(brief).collect();
        assert_eq!(found, expected);
        seen += found.len();
    }
    assert!(seen > 0);
}

#[test]
fn an_annotated_record_reads_back_in() {
    let file = file_of(&random_games(20)) + &format!("[FEN \"{SHUFFLE}\"] 1. a7-a4 1-0");
    let judgements = |file: &str| {
        let mut lines = review(four_stones(), &["--json"], file).json_lines();
        lines.iter_mut().for_each(|line| line["line_number"] = Value::Null);
        lines
    };
    for options in [&["--annotate"][..], &["--annotate", "--numbers"]] {
        let annotated = review(four_stones(), options, &file).text();
        assert!(annotated.contains("?? {Turns a draw into a loss."), "{annotated}");
        assert_eq!(judgements(&annotated), judgements(&file));
        assert_eq!(review(four_stones(), options, &annotated).text(), annotated);
    }
}

#[test]
fn draws_by_rule_are_noticed_once() {
    let notices = |database, cycles| {
        let file = format!("{SHUFFLE}\n{}", "a7-a4 d5-e5 a4-a7 e5-d5\n".repeat(cycles));
        let found = review(database, &["--json"], file).json();
        let notices = found["notices"].as_array().unwrap().iter();
        Value::from_iter(notices.map(|notice| json!([notice["ply"], notice["kind"]])))
    };
    assert_eq!(notices(four_stones(), 1), json!([]));
    assert_eq!(notices(four_stones(), 30), json!([[8, "repetition"], [100, "no-capture-limit"]]));
    let limited = solved("--stones 4 --no-capture-limit 4");
    let other_limit = "[Rules \"--stones 4 --no-capture-limit 4\"]\n1. d6 f4";
    let review = run_with_input(&four_stones(), &["review", "-", "--json"], other_limit).json();
    assert_eq!(review["notices"][0]["kind"], "rules-assumed");
    assert_eq!(notices(limited, 1), json!([[4, "no-capture-limit"]]));
}

#[test]
fn many_games_keep_their_order_past_a_bad_one() {
    let mut games = random_games(1000);
    games[500] = vec!["d6".to_owned(); 2];
    let ran = review(four_stones(), &["--json"], file_of(&games));
    ran.fails(2, &["game 501, line 501: \"d6\" (ply 2, Black)", "1 of 1,000 games"]);
    let lines = ran.json_lines();
    assert_eq!(lines.len(), 1000);
    assert!(lines[500]["error"].as_str().unwrap().contains("d6 is occupied"));
    for (index, (line, moves)) in lines.iter().zip(&games).enumerate() {
        assert_eq!(line["game"], index + 1);
        if index != 500 {
            assert_eq!(line["moves"][moves.len() - 1]["move"], *moves[moves.len() - 1]);
        }
    }
}

#[test]
fn a_file_reads_in_utf16() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    let text = format!("\u{feff}Mühle\r\n\r\n{}", GAME.to_uppercase());
    fs::write(&path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let found = run(&three_stones(), &["review", "--json", path.to_str().unwrap()]).json();
    assert_eq!((&found["plies"], &found["tags"]), (&json!(6), &json!({"Event": "Mühle"})));
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let file = format!("[White \"\u{1b}[2JAnn\"] [Black \"Bob\u{7}\"]\n{GAME}");
    for options in [&[][..], &["--annotate"], &["--json"]] {
        let text = review(three_stones(), options, &file).text();
        assert!(text.contains("Ann") && !text.contains(['\u{1b}', '\u{7}']), "{text}");
    }
}

#[test]
fn each_failure_has_its_status() {
    review(three_stones(), &[], "Only a title\n").fails(2, &["holds no moves"]);
    review(three_stones(), &[], "[Variant \"Morabaraba\"] 1. d6").fails(2, &["Morabaraba"]);
    run(&three_stones(), &["review", "no-such-game.txt"]).fails(1, &["no-such-game.txt"]);
    review(solved("--stones 4 --up-to 3-3"), &[], GAME).fails(3, &["game 1", "merels solve"]);

    let damaged = copy_of(&three_stones());
    let tables = fs::read_dir(damaged.path()).unwrap().map(|entry| entry.unwrap().path());
    for table in tables.filter(|path| path.extension().is_some_and(|metric| metric == "wdl")) {
        fs::write(table, "").unwrap();
    }
    review(damaged.path().to_owned(), &[], GAME).fails(1, &[".wdl"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, file_of(&random_games(500))).unwrap();
    let mut command = merels_on(&four_stones(), &["review", file.path().to_str().unwrap()]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
}
