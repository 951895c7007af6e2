//! Reasons, summaries and openings.

use crate::common::{run, run_with_input, solved};
use serde_json::json;

const FOUR: &str = "--stones 4 --metric dtm";

/// Black's mill leaves White three stones to fly with.
const LOST: &str = "a7 b6 d7 d6 g7xd6 d6 a4 f6xa4";

fn games() -> String {
    let game =
        |white, black, moves| format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves} *\n\n");
    game("Bo", "Ann", LOST) + &game("Cy", "Ann", LOST) + &game("Bo", "Cy", "d6 f4")
}

#[test]
fn review_query_and_play_give_the_same_reason() {
    let database = solved(FOUR);
    let review = run_with_input(&database, &["review", "-", "--json"], LOST).json();
    let mistake = review["mistakes"].as_array().unwrap().last().unwrap();
    assert_eq!((&mistake["move"], &mistake["after"]), (&json!("f6xa4"), &json!("loss")));
    assert_eq!(&run(&database, &["query", "--moves", LOST, "--json"]).json()["mistake"], mistake);
    let why = mistake["why"].as_str().unwrap();
    assert!(why.contains("White"), "{why}");
    for text in [
        run(&database, &["query", "--moves", LOST]).text(),
        run_with_input(&database, &["review", "-"], LOST).text(),
        run_with_input(&database, &["review", "-", "--annotate"], LOST).text(),
        run_with_input(&database, &["play", "--side", "black", "--moves", LOST], "why\n").text(),
    ] {
        assert!(text.contains(why) && text.contains("Refutation: "), "{text}");
    }
}

#[test]
fn many_games_end_with_a_summary_which_can_be_one_players() {
    let review = |words: &[&str]| {
        run_with_input(&solved(FOUR), &[&["review", "-"], words].concat(), games())
    };
    let text = review(&[]).text();
    assert!(
        text.contains("\nSummary of 3 games: ") && text.contains("in 2 games, first with f6xa4"),
        "{text}"
    );
    let lines = review(&["--json"]).json_lines();
    assert_eq!(lines.len(), 3);
    assert_eq!(review(&["--json", "--player", "ann"]).json_lines(), lines[..2]);
    let summary = review(&["--json", "--summary", "--player", "ann"]).json();
    let own = lines[0]["summary"]["black"]["mistakes"].as_u64().unwrap();
    assert_eq!((&summary["games"], &summary["mistakes"]), (&json!(2), &json!(2 * own)));
    review(&["--player", "Al"]).fails(2, &["no game has the player \"Al\"", "\"Ann\""]);
}

#[test]
fn openings_lead_to_what_query_answers() {
    let database = solved(FOUR);
    let lines =
        run(&database, &["openings", "--moves", "d6", "--plies", "1", "--json"]).json_lines();
    assert_eq!(lines.len(), 9);
    for line in lines {
        let moves = Vec::from_iter(
            line["moves"].as_array().unwrap().iter().filter_map(|name| name.as_str()),
        );
        let answer = run(&database, &["query", "--moves", &moves.join(" "), "--json"]).json();
        assert_eq!((&answer["position"], &answer["value"]), (&line["position"], &line["value"]));
    }
    assert!(run(&database, &["openings"]).text().ends_with("46 positions, up to symmetry.\n"));
}
