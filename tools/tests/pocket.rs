//! The commands, on a pocket database.

use crate::common::{run, run_with_input, solved};
use serde_json::json;

const POCKET: &str = "--stones 4 --pocket";
const WON: &str = "WW..B.B.......W......B.. w 0 0";

#[test]
fn it_answers_with_a_line_and_no_distances() {
    let found = run(&solved(POCKET), &["query", "--json", WON]).json();
    assert_eq!(
        [&found["value"], &found["dtc"], &found["line"]],
        [&json!("win"), &json!(null), &json!(["g4-g7xa1"])]
    );
    let [pocket, full] =
        [POCKET, "--stones 4"].map(|options| run(&solved(options), &["stats", "--json"]).json());
    assert_eq!((&pocket["digests"], &pocket["pocket"]), (&full["digests"], &json!(true)));
    assert!(run(&solved(POCKET), &["verify", "--samples", "5"]).text().contains("not sampled"));
    run(&solved(POCKET), &["verify", "--full"]).fails(2, &["pocket", "sample"]);
    let sampled =
        run(&solved(POCKET), &["sample", "--count=3", "--value=loss", "--subspace=3-3", "--json"]);
    assert_eq!(sampled.json_lines()[2]["value"], "loss");
    run(&solved(POCKET), &["sample", "--dtc=3"]).fails(3, &["no distances"]);
}

#[test]
fn it_plays_in_the_terminal_and_as_an_engine() {
    let game = run_with_input(&solved(POCKET), &["play", "--side=black", WON], "quit\n").text();
    assert!(game.contains("White has won"), "{game}");
    // Whether or not the stop is in time, each go gets one move that keeps the value.
    let said =
        run_with_input(&solved(POCKET), &["uci"], format!("position fen {WON}\ngo\nstop\ngo\n"))
            .text();
    let moves = said.lines().filter_map(|line| line.strip_prefix("info score cp 100 bestmove "));
    let [stopped, "g4-g7"] = moves.collect::<Vec<_>>()[..] else { panic!("{said}") };
    let found = run(&solved("--stones 4"), &["query", "--json", WON]).json();
    let keeps_value = |listed: &serde_json::Value| {
        listed["move"].as_str().unwrap().starts_with(stopped) && listed["value"] == "win"
    };
    assert!(found["moves"].as_array().unwrap().iter().any(keeps_value), "{said}");
}

#[test]
fn a_directory_stays_what_it_was_made() {
    run(&solved(POCKET), &["solve", "--stones=4"]).fails(2, &["is a pocket database", "--pocket"]);
    run(&solved("--stones 4"), &["solve", "--stones=4", "--pocket"]).fails(2, &["not a pocket"]);
    run(&solved(POCKET), &["solve", "--pocket", "--variant=lasker"])
        .fails(2, &["without --pocket"]);
}

#[test]
fn it_is_made_from_a_database_that_is_named() {
    let (place, full) = (tempfile::TempDir::new().unwrap(), solved("--stones 4"));
    let (pocket, from) = (place.path().join("pocket"), format!("--from={}", full.display()));
    run(&pocket, &["solve", "--stones=4", &from]).fails(2, &["--from goes with --pocket"]);
    run(&pocket, &["solve", "--pocket", &from]).fails(2, &["--stones 4, or --from"]);
    run(&pocket, &["solve", "--pocket", "--from=nowhere"]).fails(2, &["no database in nowhere"]);
    let said = run(&pocket, &["solve", "--stones=4", "--up-to=4-3", "--pocket", &from]).text();
    assert!(said.contains("Solved ") && !said.contains("Solved 0 "), "{said}");
    assert_eq!(run(&pocket, &["query", "--json", WON]).json()["value"], "win");
}
