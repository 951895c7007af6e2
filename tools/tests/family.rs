//! The other games of the family. The counts are those of a separate solver.

use crate::common::{copy_of, run, run_plain, run_with_input, solved};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// White's stone on g1 has just come from g4, and may not go back.
const BANNED: &str = "...........BWWWBB..B.WW. w 0 0 moves g4-g1xc4 d2-b2";

fn achi() -> PathBuf {
    solved("--variant achi --metric dtm")
}

fn five() -> PathBuf {
    solved("--variant five --metric dtm")
}

fn sanmills() -> PathBuf {
    solved("--variant sanmill-morabaraba --up-to 5-5")
}

/// Wins, draws, losses and the longest win of a movement subspace.
fn counts(database: &Path, stones: [u8; 2]) -> Value {
    let stats = run(database, &["stats", "--json"]).json();
    let key =
        |row: &Value| json!([row["mover"], row["other"], row["mover_hand"], row["other_hand"]]);
    let mut rows = stats["subspaces"].as_array().unwrap().iter();
    let row = rows.find(|row| key(row) == json!([stones[0], stones[1], 0, 0])).unwrap();
    json!([row["wins"], row["draws"], row["losses"], row["max_win_dtc"]])
}

#[test]
fn the_small_games_have_their_known_values() {
    let start = |database: &Path| {
        let answer = run(database, &["query", "--json"]).json();
        json!([answer["position"], answer["value"], answer["dtm"]])
    };
    assert_eq!(
        start(&solved("--variant three --metric dtm")),
        json!(["......... w 3 3", "win", 9])
    );
    assert_eq!(start(&achi()), json!(["......... w 4 4", "win", 11]));
    assert_eq!(start(&five()), json!(["................ w 5 5", "draw", null]));
    assert_eq!(counts(&five(), [3, 3]), json!([70_696, 58_952, 30_512, 15]));
    let seven = solved("--variant seven --up-to 4-3");
    assert_eq!(counts(&seven, [4, 3]), json!([638_868, 284, 41_528, 25]));
}

#[test]
fn a_small_board_is_drawn_as_it_is() {
    let text = run(&achi(), &["query", "--moves", "b2 a3"]).text();
    let rows = ["3  B---.---.", r"   | \ | / |", "2  .---W---.", r"   | / | \ |", "   a   b   c"];
    assert!(rows.iter().all(|row| text.contains(row)), "{text}");
    let svg = run(&five(), &["query", "--svg"]).text();
    assert_eq!(svg.matches(r#"r="4.5""#).count(), 16);
}

#[test]
fn a_small_database_is_verified_sampled_played_and_reviewed() {
    let report = run(&achi(), &["verify", "--full", "--json"]).json();
    assert_eq!((&report["ok"], &report["recounted"]), (&json!(true), &report["subspaces"]));
    let words = ["sample", "--value=win", "--dtm=5..7", "--only-move", "--count=40", "--json"];
    let samples = run(&five(), &words).json_lines();
    assert!(
        samples.len() == 40
            && samples.iter().all(|one| [5, 7].contains(&one["dtm"].as_u64().unwrap()))
    );
    // Three stones of one side and three of the other can stand in 228 ways, up to symmetry.
    let three = solved("--variant three --metric dtm");
    assert_eq!(
        run(&three, &["sample", "--all", "--subspace=3-3", "--json"]).json_lines().len(),
        228
    );
    let review = run_with_input(&three, &["review", "-", "--json"], "1. a1 a2 2. b2").json();
    assert_eq!(review["mistakes"][0]["better"], json!(["b2"]), "{review}");
    let played = run_with_input(&three, &["play", "--moves", "a1 a3 b1 b3"], "c1\n").text();
    assert!(played.contains("White has won: White has three in a row"), "{played}");
}

#[test]
fn a_lost_small_table_is_named_and_made_again() {
    let copy = copy_of(&achi());
    std::fs::remove_file(copy.path().join("4-4-0-0.dtm")).unwrap();
    run(copy.path(), &["verify"]).fails(1, &[]);
    let mended =
        run(copy.path(), &["solve", "--variant", "achi", "--metric", "wdl", "--json"]).json();
    assert_eq!(mended["repaired"], json!(["4-4-0-0.dtm"]));
    assert_eq!(crate::common::files_of(copy.path()), crate::common::files_of(&achi()));
}

#[test]
fn each_new_rule_gives_the_known_counts() {
    assert_eq!(counts(&sanmills(), [3, 3]), json!([2_226_204, 22_124, 443_592, 9]));
    assert_eq!(counts(&sanmills(), [5, 4]), json!([19_892_076, 144_654_008, 199_420, 27]));
    assert_eq!(counts(&sanmills(), [5, 5]), json!([43_231_764, 441_725_852, 9_278_896, 21]));
    let eleven = solved("--variant eleven --up-to 4-4");
    assert_eq!(counts(&eleven, [4, 4]), json!([43_920_603, 240, 7_562_127, 15]));
}

#[test]
fn the_verifier_follows_each_new_rule() {
    let banned = "--variant eleven --take-any --mill-return banned --up-to 4-4";
    let small =
        "--variant five --fly-at 4 --mill-return banned-while-whole --up-to 4-4 --metric dtm";
    for (database, words) in [
        (sanmills(), &["5-4", "--metric=wdl"][..]),
        (solved(banned), &["4-4", "--metric=wdl"]),
        (solved(small), &["4-4"]),
    ] {
        run(&database, &[&["verify", "--full"], words].concat()).text();
    }
    run(&sanmills(), &["verify"]).text();
}

#[test]
fn a_ban_changes_the_value_and_is_printed_and_read_back() {
    let query = |position: &str| run(&sanmills(), &["query", position, "--json"]).json();
    let banned = query(BANNED);
    let position = banned["position"].as_str().unwrap();
    let free = query(position.strip_suffix(" ban:g1-g4").unwrap());
    assert_eq!([&banned["value"], &free["value"]], ["draw", "win"]);
    assert_eq!(
        [query(position), query(banned["fen"].as_str().unwrap())],
        [banned.clone(), banned.clone()]
    );
    assert!(run(&sanmills(), &["query", BANNED]).text().contains("White may not play g1-g4 next"));
    run(&sanmills(), &["query", BANNED, "--moves", "g1-g4xb2"])
        .fails(2, &["may not go straight back"]);
}

#[test]
fn a_combination_is_refused_before_any_work() {
    for (options, phrase) in [
        ("--variant dooz", "does not play Dooz"),
        ("--variant six --pocket", "a few megabytes"),
        ("--variant six --ultra", "without --ultra"),
        ("--mill-return banned --metric dtm", "goes with --metric dtc"),
        ("--mill-return banned --pocket", "look-ahead"),
        ("--endgame-limit 10 --metric dtm", "--endgame-limit"),
        ("--variant lasker --mill-return banned", "--mill-return banned with --variant lasker"),
        ("--no-flying --fly-at 4", "--no-flying: it does not go with fly-at"),
    ] {
        let directory = tempfile::tempdir().unwrap();
        let words = Vec::from_iter(["solve"].into_iter().chain(options.split(' ')));
        run(directory.path(), &words).fails(2, &[phrase]);
        assert_eq!(std::fs::read_dir(directory.path()).unwrap().count(), 0);
    }
}

#[test]
fn variants_lists_each_game_with_options_that_spell_it() {
    let games = run_plain(&["variants", "--json"]).json_lines();
    let five = games.iter().find(|game| game["name"] == "five").unwrap();
    assert_eq!(
        (games.len(), &five["options"], &five["points"]),
        (13, &json!("--variant six --stones 5"), &json!(16))
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_record_chooses_its_own_database_and_variants_sees_that() {
    use crate::common::{finish, merels, offered_solve};
    let home = tempfile::tempdir().unwrap();
    let at_home = |words: &[&str]| {
        let mut command = merels();
        command.env("XDG_DATA_HOME", home.path()).args(words);
        command
    };
    let review = || finish(at_home(&["review", "-", "--json"]), "[Variant \"Achi\"]\n1. b2 a2 *");
    let refused = review();
    refused.fails(3, &["merels solve --variant achi"]);
    finish(at_home(&offered_solve(&refused.stderr)), "").text();
    assert_eq!(review().json()["final"], "...BW.... w 3 3");
    let games = finish(at_home(&["variants", "--json"]), "").json_lines();
    let here = games.iter().filter(|game| game["solved"] == "yes").map(|game| &game["name"]);
    assert_eq!(Vec::from_iter(here), ["achi"]);
}
