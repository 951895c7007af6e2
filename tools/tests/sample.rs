//! `merels sample`.

use crate::common;
use crate::common::{
    copy_of, finish, merels_on, offered_solve, run, run_plain, run_with_input, solved,
};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const THREE: &str = "--stones 3 --metric dtm";
const ENDINGS: &str = "--up-to 3-3";

fn sample(options: &str, words: &str) -> common::Ran {
    run(&solved(options), &["sample"].into_iter().chain(words.split(' ')).collect::<Vec<_>>())
}

#[test]
fn lines_are_those_of_a_batch() {
    let text = sample(THREE, "--count 300 --seed 5").text();
    assert_eq!(text.lines().count(), 300);
    let positions: Vec<_> = text.lines().map(|line| line.split('\t').next().unwrap()).collect();
    for format in [&[][..], &["--json"], &["--fen"]] {
        let batch = [&["query", "--batch", "-"], format].concat();
        let drawn = [&["sample", "--count", "300", "--seed", "5"], format].concat();
        let batch = run_with_input(&solved(THREE), &batch, positions.join("\n"));
        assert_eq!(run(&solved(THREE), &drawn).text(), batch.text());
    }
}

#[test]
fn a_seed_gives_the_same_lines_everywhere() {
    for threads in ["1", "5"] {
        let mut command = merels_on(&solved(THREE), &["sample", "--seed", "7", "--count", "2"]);
        command.env("RAYON_NUM_THREADS", threads);
        let lines = [
            ".W............BBWW....B. w 0 0\twin\t5\t5\n",
            ".....B..W........WBW..B. w 0 0\twin\t1\t1\n",
        ];
        assert_eq!(finish(command, "").text(), lines.concat());
    }
    let fresh = sample(THREE, "--from-games");
    let seed = fresh.stderr.split(' ').skip_while(|&word| word != "--seed").nth(1).unwrap();
    assert_eq!(sample(THREE, &format!("--from-games --seed {seed}")).text(), fresh.text());
}

#[test]
fn the_options_narrow_it() {
    let puzzles =
        sample(THREE, "--subspace 3-3 --value win --dtc 5..9 --dtm 7.. --only-move --json");
    assert_eq!(puzzles.json_lines().len(), 10);
    for puzzle in puzzles.json_lines() {
        let query = ["query", "--json", puzzle["position"].as_str().unwrap()];
        let answer = run(&solved(THREE), &query).json();
        assert!(answer["dtc"] == 7 || answer["dtc"] == 9, "{answer}");
        assert!(answer["moves"][0]["value"] == "win" && answer["moves"][1]["value"] != "win");
    }
    // Corners and middles, of the middle ring and of the other two.
    assert_eq!(sample(THREE, "--all --subspace 0-1-3-2,0-0-3-3").text().lines().count(), 4 + 1);
}

#[test]
fn a_bad_or_empty_order_is_refused_with_its_cause() {
    for (words, cause) in [
        ("--dtc 9..5", "the lesser distance first"),
        ("--dtc 5-9", "such as 7, 5..9"),
        ("--dtm 70000", "up to 65535"),
        ("--all --count 3", "cannot be used with"),
        ("--all --from-games", "cannot be used with"),
        ("--subspace 4-4", "has no subspace 4-4-0-0"),
        ("--value loss --dtc 99..", "the longest dtc is 26"),
        ("--subspace 0-0-3-3 --only-move", "no position fits"),
        ("--subspace 0-0-3-3 --only-move --from-games", "leave out --from-games"),
    ] {
        let ran = sample(THREE, words);
        ran.fails(2, &[cause]);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn a_partly_solved_database_says_what_it_lacks() {
    let ran = sample(ENDINGS, "--seed 1");
    assert!(ran.stderr.contains("leaves out 317 subspaces"), "{ran:?}");
    assert_eq!(ran.text().lines().count(), 10);
    sample(ENDINGS, "--subspace 3-3,4-3").fails(3, &["--up-to 4-3"]);
    sample(ENDINGS, "--from-games").fails(3, &["0-0-9-9", "merels solve"]);
    let (copy, mates) = (copy_of(&solved(ENDINGS)), ["sample", "--subspace", "3-3", "--dtm", "5"]);
    let ran = run(copy.path(), &mates);
    ran.fails(3, &["--metric dtm"]);
    run_plain(&offered_solve(&ran.stderr)).text();
    run(copy.path(), &mates).text();
}

#[test]
fn a_damaged_table_stops_it() {
    let copy = copy_of(&solved(THREE));
    let table = copy.path().join("3-3-0-0.dtc");
    let mut bytes = fs::read(&table).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(table, bytes).unwrap();
    run(copy.path(), &["sample", "--all", "--dtc", "26"]).fails(1, &["3-3-0-0.dtc"]);
}

#[test]
fn an_endless_order_streams_until_the_reader_leaves() {
    let mut command = merels_on(&solved(THREE), &["sample", "--count", &u64::MAX.to_string()]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(1000).count(), 1000);
    assert!(child.wait().unwrap().success());
}
