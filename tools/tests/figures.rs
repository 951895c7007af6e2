//! `merels query --svg` and `--metric`.

use crate::common::{copy_of, run, run_with_input, solved};
use serde_json::json;
use std::fs;

const THREE: &str = "--stones 3 --metric dtm";
const WIN_IN_5: &str = "..........BWW....B.W.B.. w 0 0";

/// The signs of a win, a draw and a loss.
fn signs(svg: &str) -> [usize; 3] {
    ["M-5 0H5M0 -5V5", "M-5 -2.5H5M-5 2.5H5", "M-5 0H5"]
        .map(|sign| svg.matches(&format!("d=\"{sign}\"")).count())
}

#[test]
fn a_figure_lists_every_move_under_its_value() {
    let base = solved(THREE);
    for words in [
        &[WIN_IN_5][..],
        &[WIN_IN_5, "--numbers"],
        &["--moves", "a7 b6 d7"],
        &["--moves", "a7 b6 d7 d6 g7"],
    ] {
        let answer = run(&base, &[&["query", "--json"], words].concat()).json();
        let svg = run(&base, &[&["query", "--svg"], words].concat()).text();
        assert!(svg.contains(&format!("<title>{}<", answer["position"].as_str().unwrap())));
        assert!(svg.contains(&format!(">{}<", answer["verdict"].as_str().unwrap())));
        for ply in answer["moves"].as_array().unwrap() {
            let distance = ply["dtm"].as_u64().map(|plies| format!(" ({plies})"));
            let cell =
                format!(">{}{}<", ply["move"].as_str().unwrap(), distance.unwrap_or_default());
            let (above, _) = svg.split_once(&cell).expect(&cell);
            let heading = ["win", "draw", "loss"]
                .into_iter()
                .max_by_key(|value| above.rfind(&format!(">{value}<")));
            assert_eq!(ply["value"], heading.unwrap());
        }
    }
}

#[test]
fn each_step_has_its_sign_on_the_board() {
    // Of 20 points, g7 wins with either removal and b2 wins. The list has one more of each sign.
    let svg = run(&solved(THREE), &["query", "--svg", "--moves", "a7 b6 d7 b4"]).text();
    assert_eq!(signs(&svg), [2 + 1, 0, 18 + 1]);
    let on_g7 = svg.lines().find(|line| line.contains("translate(432.0 44.0)")).unwrap();
    assert_eq!(signs(on_g7), [1, 0, 0]);

    let sliding = solved("--stones 3 --no-flying");
    let moves = run(&sliding, &["query", "--json", WIN_IN_5]).json()["moves"].take();
    let svg = run(&sliding, &["query", "--svg", WIN_IN_5]).text();
    assert_eq!(svg.matches("matrix(").count(), moves.as_array().unwrap().len());
}

#[test]
fn a_puzzle_gives_nothing_away_and_needs_no_table() {
    let svg =
        run(&solved("--up-to 3-3"), &["query", "--svg", "--no-values", "--moves", "d6"]).text();
    assert!(svg.contains("Black to move") && svg.contains("In hand") && !svg.contains("draw"));
    assert_eq!(signs(&svg), [0; 3]);
    for words in [
        ["--svg", "--json"],
        ["--svg", "--batch=-"],
        ["--no-values", "--json"],
        ["--no-values", "--numbers"],
    ] {
        run(&solved(THREE), &[&["query"], &words[..]].concat()).fails(2, &[words[0]]);
    }
}

#[test]
fn values_alone_read_no_distances() {
    let copy = copy_of(&solved(THREE));
    fs::remove_file(copy.path().join("3-3-0-0.dtm")).unwrap();
    let answer = run(copy.path(), &["query", "--json", "--metric", "dtc", WIN_IN_5]).json();
    assert_eq!((&answer["dtc"], &answer["dtm"]), (&json!(5), &json!(null)));
    fs::remove_file(copy.path().join("3-3-0-0.dtc")).unwrap();
    let values = solved("--stones 3 --metric wdl");
    for words in [&["query", WIN_IN_5][..], &["query", "--batch", "-", "--all-moves"]] {
        let asked = run_with_input(copy.path(), &[words, &["--metric", "wdl"]].concat(), WIN_IN_5);
        assert_eq!(asked.text(), run_with_input(&values, words, WIN_IN_5).text());
    }
}

#[test]
fn values_alone_still_heed_a_no_capture_limit() {
    let lines = format!("{WIN_IN_5} 0\n{WIN_IN_5} 1\n{WIN_IN_5} 2");
    let words = ["query", "--batch", "-", "--json", "--all-moves", "--metric", "wdl"];
    let ran = run_with_input(&solved("--stones 3 --no-capture-limit 6"), &words, lines);
    for (answer, value) in ran.json_lines().iter().zip(["win", "win", "draw"]) {
        for found in [answer, &answer["moves"][0]] {
            assert_eq!((&found["value"], &found["dtc"]), (&json!(value), &json!(null)));
        }
    }
    assert_eq!(ran.text().lines().count(), 3);
}
