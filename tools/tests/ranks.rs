//! Ranked draws, as the commands show them.

use crate::common::{run, run_plain, run_with_input, solved};
use serde_json::json;

const OPTIONS: &str = "--up-to 5-4 --ultra";
const PRESSING: &str = ".B.....B..WB.W.WB.....WW b 0 0";
const WON: &str = "WW..B.B.......W......B.. w 0 0";

#[test]
fn queries_give_the_rank_in_figures_and_in_words() {
    let database = solved(OPTIONS);
    let found = run(&database, &["query", PRESSING, "--json"]).json();
    assert_eq!((&found["draw_rank"], &found["moves"][0]["draw_rank"]), (&json!(0), &json!(0)));
    assert_eq!(
        run(&database, &["query", WON, "--json"]).json().get("draw_rank"),
        Some(&json!(null))
    );
    let text = run(&database, &["query", PRESSING]).text();
    assert!(text.contains("Black can force an ending with equal stones.") && text.contains("Rank"));

    let table = format!("position\n{PRESSING}\n{WON}\n");
    assert_eq!(
        run_with_input(&database, &["query", "--batch", "-"], table).text(),
        format!("position,value,dtc,dtm,draw_rank,error\n{PRESSING},draw,,,0,\n{WON},win,1,,,\n")
    );
}

#[test]
fn stats_count_the_draws_by_rank_and_verify_passes_them() {
    let database = solved(OPTIONS);
    let stats = run(&database, &["stats", "--subspace", "4-5", "--json"]).json();
    let found = &stats["subspaces"][0];
    let by_rank = found["ranks"]["draws"].as_object().unwrap().values();
    assert_eq!(json!(by_rank.map(|boards| boards.as_u64().unwrap()).sum::<u64>()), found["draws"]);
    assert_eq!(found["ranks"]["own"], -1);
    assert!(run(&database, &["stats"]).text().contains("by rank"));
    assert_eq!(run(&database, &["verify", "--json"]).json()["tables"], 8 * 4);
}

#[test]
fn a_refusal_names_the_options_that_clash() {
    let directory = tempfile::tempdir().unwrap();
    let words = ["solve", "--ultra", "--metric", "wdl", "--db", directory.path().to_str().unwrap()];
    run_plain(&words).fails(2, &["--ultra or --metric wdl"]);
}
