//! `merels verify` and `merels prove`.

use crate::common::{copy_of, run, solved};
use serde_json::{Value, json};
use std::fs;
use tempfile::TempDir;

const THREE: &str = "--stones 3";

/// The tables of the game with flying, recorded as those of the game without.
fn mislabelled() -> TempDir {
    let copy = copy_of(&solved(THREE));
    let mut manifest: Value = merels_db::read_manifest(copy.path()).unwrap().unwrap();
    manifest["rules"]["flying"] = json!(false);
    merels_db::write_manifest(copy.path(), &manifest).unwrap();
    copy
}

#[test]
fn a_sound_database_passes() {
    let text = run(&solved(THREE), &["verify"]).text();
    assert!(text.contains("7,000 sampled from 7 subspaces") && text.contains("Passed"), "{text}");
    let report = run(&solved(THREE), &["verify", "--full", "--up-to", "3-3", "--json"]).json();
    assert_eq!([&report["ok"], &report["recounted"]], [&json!(true), &json!(1)]);
    assert!(report["positions"].as_u64() >= Some(169_626), "3-3 has that many up to symmetry");
    let values = run(&solved(THREE), &["verify", "--full", "--metric", "wdl"]).text();
    assert!(values.contains("Not checked:  The entries of tables beyond wdl"), "{values}");
    let report =
        run(&solved(THREE), &["verify", "3-3", "2-3-1-0", "--samples", "150", "--json"]).json();
    assert_eq!(report["positions"], 300);
}

#[test]
fn wrong_entries_are_named_with_positions_that_query_reads() {
    let database = mislabelled();
    let ran = run(database.path(), &["verify"]);
    ran.fails(1, &["3-3-0-0."]);
    assert!(ran.stdout.contains("Failed: 0 faults of files and "), "{ran:#?}");
    let ran = run(database.path(), &["verify", "--json"]);
    assert_eq!((ran.status, &ran.json_lines()[0]["ok"]), (1, &json!(false)));
    let position = ran.json_lines()[0]["findings"][0]["position"].take();
    let answer = run(database.path(), &["query", position.as_str().unwrap(), "--json"]).json();
    assert_eq!(answer["position"], position);
}

#[test]
fn a_damaged_or_missing_file_is_a_finding() {
    for file in ["manifest.json", "3-3-0-0.wdl"] {
        for missing in [false, true] {
            let database = copy_of(&solved(THREE));
            let path = database.path().join(file);
            let bytes = fs::read(&path).unwrap();
            if missing {
                fs::remove_file(&path)
            } else {
                fs::write(&path, &bytes[..bytes.len() / 2])
            }
            .unwrap();
            run(database.path(), &["verify"]).fails(1, &[file]);
            let ran = run(database.path(), &["verify", "--json"]);
            assert_eq!(
                (ran.status, &ran.json_lines()[0]["findings"][0]["file"]),
                (1, &json!(path))
            );
            run(database.path(), &["prove"]).fails(1, &[file]);
        }
    }
}

#[test]
fn bad_requests_are_refused() {
    let part = solved("--up-to 3-3");
    run(&part, &["verify", "banana"]).fails(2, &["is not a subspace"]);
    run(&part, &["verify", "12-3"]).fails(2, &["no subspace 12-3-0-0"]);
    run(&part, &["verify", "--up-to", "6"]).fails(2, &["two stone counts"]);
    run(&part, &["verify", "--samples", "0"]).fails(2, &["--samples"]);
    run(&part, &["verify", "--full", "--up-to", "5-4"]).fails(3, &["--up-to 5-4"]);
    run(&part, &["prove"]).fails(3, &["--up-to 9-9"]);
    run(&solved("--variant lasker --stones 3"), &["prove"]).fails(2, &["Lasker Morris"]);
    for command in ["verify", "prove"] {
        run(TempDir::new().unwrap().path(), &[command]).fails(3, &["merels solve"]);
    }
}

#[test]
fn prove_gives_the_value_and_each_first_move() {
    let text = run(&solved("--stones 4 --up-to 4-4"), &["prove"]).text();
    for phrase in ["is a draw", "  d6  draw", "A search of 8 plies", "no placement tables"] {
        assert!(text.contains(phrase), "{text}");
    }
    let proof = run(&solved(THREE), &["prove", "--json"]).json();
    assert_eq!([&proof["value"], &proof["disagreements"]], [&json!("win"), &json!([])]);
    assert_eq!(proof["moves"][0]["move"], "a7");
}

#[test]
fn prove_fails_when_the_placement_tables_disagree() {
    // The last record is 3-3. Taken from the game without flying, it leaves White no win.
    let database = copy_of(&solved(THREE));
    let other = solved("--stones 3 --no-flying");
    let read = |at| merels_db::read_manifest::<Value>(at).unwrap().unwrap();
    let (mut manifest, donor) = (read(database.path()), read(&other));
    manifest["subspaces"][6] = donor["subspaces"][6].clone();
    merels_db::write_manifest(database.path(), &manifest).unwrap();
    fs::copy(other.join("3-3-0-0.wdl"), database.path().join("3-3-0-0.wdl")).unwrap();
    let ran = run(database.path(), &["prove", "--json"]);
    ran.fails(1, &["disagree", "0-0-3-3.wdl"]);
    assert_eq!(ran.json_lines()[0]["value"], "draw");
}
