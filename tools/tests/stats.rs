//! `merels stats`.

use crate::common::{run, solved};
use serde_json::{Value, json};

const MATES: &str = "--stones 4 --metric dtm";

#[test]
fn json_has_the_known_figures_of_three_against_three() {
    let stats = run(&solved(MATES), &["stats", "--json", "--subspace", "3-3"]).json();
    let [found] = &stats["subspaces"].as_array().unwrap()[..] else { panic!("{stats}") };
    let known = json!({
        "mover": 3, "other": 3, "mover_hand": 0, "other_hand": 0,
        "wins": 2_232_160, "draws": 4112, "losses": 455_648,
        "max_win_dtc": 25, "max_loss_dtc": 26, "max_win_dtm": 25, "max_loss_dtm": 26,
    });
    for (field, value) in known.as_object().unwrap() {
        assert_eq!(found[field], *value, "{field}");
    }
}

#[test]
fn histograms_add_up_and_longest_wins_paste_into_query() {
    let database = solved(MATES);
    let stats = run(&database, &["stats", "--json"]).json();
    let text = run(&database, &["stats"]).text();
    let sum =
        |counts: &Value| counts.as_array().unwrap().iter().filter_map(Value::as_u64).sum::<u64>();
    let mut pasted = 0;
    for found in stats["subspaces"].as_array().unwrap() {
        assert!(text.contains(found["digest"].as_str().unwrap()));
        for metric in ["dtc", "dtm"].into_iter().filter(|&metric| !found[metric].is_null()) {
            assert_eq!(found["wins"], sum(&found[metric]["wins"]));
            assert_eq!(found["losses"], sum(&found[metric]["losses"]));
            let Some(position) = found[metric]["longest_win"]["position"].as_str() else {
                continue;
            };
            assert!(text.contains(&format!("\"{position}\"")), "{position}");
            let answer = run(&database, &["query", position, "--json", "--line=0"]).json();
            assert_eq!(answer["value"], "win");
            assert_eq!(answer[metric], found[format!("max_win_{metric}")]);
            pasted += 1;
        }
    }
    assert!(pasted > 8, "{pasted}");
    assert!(text.contains(&format!("dtm: {}", stats["digests"]["dtm"].as_str().unwrap())));
}

#[test]
fn a_picked_subspace_shows_every_distance() {
    let text = run(&solved(MATES), &["stats", "--subspace", "3-3"]).text();
    let has_row = |cells: &[&str]| {
        text.lines().any(|line| line.split_whitespace().take(cells.len()).eq(cells.iter().copied()))
    };
    assert!(has_row(&["3-3-0-0", "2,232,160", "4,112", "455,648"]), "{text}");
    assert!(has_row(&["3-3-0-0", "25", "26"]) && has_row(&["26", "0"]), "{text}");
    assert!(!text.contains("4-4-0-0"), "{text}");
}

#[test]
fn a_subspace_that_is_absent_is_refused() {
    run(&solved(MATES), &["stats", "--subspace", "5-3"]).fails(2, &["no subspace 5-3-0-0"]);
    run(&solved(MATES), &["stats", "--subspace", "five"]).fails(2, &["6-5"]);
    run(&solved("--up-to 3-3"), &["stats", "--subspace", "3-3,5-3"]).fails(3, &["--up-to 5-3"]);
}

#[test]
fn values_alone_have_the_same_digest_and_no_distances() {
    let plain = solved("--stones 4 --metric wdl");
    let [values, mates] = [&plain, &solved(MATES)].map(|at| run(at, &["stats", "--json"]).json());
    assert_eq!(values["digests"], json!({"wdl": mates["digests"]["wdl"].as_str().unwrap()}));
    assert_eq!(values["subspaces"][0]["max_win_dtc"], json!(null));
    assert!(!run(&plain, &["stats"]).text().contains("Longest"));
}
