//! The commands, where one side has more stones.

use crate::common::{run, run_with_input, solved};
use serde_json::json;

const ODDS: &str = "--stones 3-4";

/// White has run out of stones, and Black has one to place.
const PLACED: &str = "a7 b6 g7 f6 a1 b2";

#[test]
fn a_directory_records_its_handicap() {
    let stats = run(&solved(ODDS), &["stats", "--json", "--stones", "3-4"]).json();
    assert_eq!((&stats["rules"]["stones"], &stats["rules"]["handicap"]), (&json!(3), &json!(1)));
    for (command, stones) in [("solve", "4-3"), ("solve", "3"), ("query", "4")] {
        let ran = run(&solved(ODDS), &[command, "--stones", stones]);
        ran.fails(2, &["3 white stones against 4 black"]);
    }
    run(&solved(ODDS), &["verify"]).text();
}

#[test]
fn white_moves_while_black_places() {
    let found = run(&solved(ODDS), &["query", "--json", "--moves", PLACED]).json();
    assert_eq!(found["position"], "W.WB.B............B..W.. w 0 1");
    // White's mill takes one stone, and Black's last then makes two threats.
    assert_eq!((&found["value"], &found["dtc"]), (&json!("loss"), &json!(null)));
    assert!(found["line"][0].as_str().unwrap().contains('-'));
    run(&solved(ODDS), &["query", "........................ w 4 3"])
        .fails(2, &["White", "3 stones"]);
}

#[test]
fn a_game_is_played_saved_and_reviewed() {
    let place = tempfile::tempdir().unwrap();
    let file = place.path().join("game.pgn").display().to_string();
    let words = ["play", "--seed=1", "--moves", PLACED];
    run_with_input(&solved(ODDS), &words, format!("a1-g1\nsave {file}\nquit\n")).text();
    let review = run(&solved(ODDS), &["review", "--json", &file]).json();
    assert_eq!(review["plies"], 8);
    assert_eq!(review["mistakes"].as_array().unwrap().last().unwrap()["move"], "a1");
    run(&solved("--stones 3"), &["review", &file]).fails(2, &["--stones 3-4"]);
}

#[test]
fn prove_gives_every_start() {
    assert!(run(&solved(ODDS), &["prove"]).text().contains("A search of 8 plies"));
    let starts = run(&solved(ODDS), &["prove", "--starts", "--json"]).json();
    let own = run(&solved(ODDS), &["query", "--json"]).json();
    let expected = json!([
        {"white": 3, "black": 3, "value": "win"},
        {"white": 3, "black": 4, "value": own["value"]},
    ]);
    assert_eq!(starts["starts"], expected);
    assert!(run(&solved(ODDS), &["prove", "--starts"]).text().contains("\n 3  White"));
}
