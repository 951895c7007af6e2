//! `stats --classes`, `diff`, and the manual's way to Gasser's tables.

use crate::common::{finish, merels, run, run_plain, solved};
use serde_json::json;
use std::fs;
use tempfile::TempDir;

const FOUR: &str = "--stones 4";
const WON: &str = "WW..B.B.......W......B.. w 0 0";

fn diff_table(table: impl AsRef<[u8]>, options: &[&str]) -> crate::common::Ran {
    let mut command = merels();
    command.arg("diff").arg(solved(FOUR)).arg("-").args(options);
    finish(command, table)
}

#[test]
fn classes_come_as_json_and_csv() {
    let stats = |form| run(&solved(FOUR), &["stats", "--classes", "--subspace", "4-4", form]);
    let found = &stats("--json").json()["subspaces"][0];
    assert_eq!([&found["wins"], &found["draws"], &found["losses"]], [159, 3_225_409, 29]);
    assert!(
        stats("--csv")
            .text()
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("4,4,0,0,159,3225409,29,0.0000492")
    );
}

#[test]
fn two_databases_differ_with_status_1() {
    let paths = [FOUR, "--stones 4 --metric dtm", "--stones 3 --no-flying"].map(solved);
    let [four, mates, sliding] = paths.each_ref().map(|path| path.to_str().unwrap());
    let same = run_plain(&["diff", four, mates, "--json"]).json();
    assert_eq!((&same["different"], &same["changes"]), (&json!(0), &json!({})));
    let other = run_plain(&["diff", four, sliding, "--json"]);
    other.fails(1, &["values differ"]);
    let example = &other.json_lines()[0]["examples"][0];
    let answer = run(&paths[2], &["query", example["position"].as_str().unwrap(), "--json"]).json();
    assert_eq!(answer["value"], example["b"]);
    run_plain(&["diff", four, sliding, "--subspace", "4-4"]).fails(2, &["no subspace 4-4"]);
}

#[test]
fn a_table_passes_only_if_every_row_is_right() {
    let right = format!("\u{feff}Id;Value;Position\r\n1;WIN;{WON}\r\n;;\r\n2; 1 ;\"{WON}\"\r\n");
    assert_eq!(diff_table(right, &["--json"]).json()["compared"], 2);

    let wrong =
        diff_table(format!("position,value\n{WON},win\n{WON},draw\n{WON},W\n"), &["--json"]);
    wrong.fails(1, &["1 value differs", "line 4: \"W\" is not a value"]);
    let found = &wrong.json_lines()[0];
    assert_eq!(
        (&found["changes"], &found["examples"][0]["line_number"]),
        (&json!({"win-draw": 1}), &json!(3))
    );

    diff_table(format!("position,value\n{WON},win\nWW,win\n"), &[]).fails(2, &["line 3"]);
    diff_table("position,value\n", &[]).fails(2, &["nothing to compare"]);
    diff_table(format!("position,result\n{WON},win\n"), &[])
        .fails(2, &["no column named \"value\""]);
    diff_table(format!("position,result\n{WON},win\n"), &["--value-column", "result"]).text();
}

#[test]
fn labelled_moves_from_games_include_removals() {
    let owing = |more: &[&str]| {
        let words =
            [&["sample", "--from-games", "--count", "400", "--seed", "1", "--json"], more].concat();
        let lines = run(&solved(FOUR), &words).json_lines();
        lines.iter().filter(|line| line["position"].as_str().unwrap().ends_with('x')).count()
    };
    assert_eq!((owing(&[]), owing(&["--owing"])), (0, 400));
    assert!((1..400).contains(&owing(&["--all-moves"])));
}

/// With four stones in the place of nine.
#[test]
fn the_manual_leads_from_nothing_to_gassers_tables_and_chart() {
    let (folder, mut printed) = (TempDir::new().unwrap(), String::new());
    let manual = include_str!("../../docs/research.md");
    for line in manual.lines().filter_map(|line| line.strip_prefix("merels ")) {
        let line = line.split(" #").next().unwrap().replace("9-9", "4-4");
        let (words, file) = line.split_once(" > ").unwrap_or((&line, "printed"));
        let mut command = merels();
        command.current_dir(&folder).args(words.split_whitespace());
        if words.starts_with("solve") {
            command.args(FOUR.split(' '));
        }
        if words.contains("theirs.csv") {
            fs::write(folder.path().join("theirs.csv"), format!("position,value\n{WON},win\n"))
                .unwrap();
        }
        let ran = finish(command, "");
        assert_eq!(ran.status, i32::from(words.starts_with("diff protected")), "{line}: {ran:?}");
        fs::write(folder.path().join(file.trim()), &ran.stdout).unwrap();
        printed += &ran.stdout;
    }
    let row = printed.lines().find(|line| line.starts_with("Wins in 4-3")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace().skip(3)), ["75,397", "75,397", "the", "same"]);
    assert!(fs::read_to_string(folder.path().join("chart.svg")).unwrap().contains(">82.9%<"));
}
