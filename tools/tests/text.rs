//! Other programs' text on its way through the commands: advice, escapes and closed pipes.

use crate::common;
use crate::common::{merels_on, offered_solve, run, run_with_input, solved};
use serde_json::Value;
use std::io::{self, Write};
use std::process::Stdio;

use std::time::{Duration, Instant};

const FIVE: &str = "--stones 5 --metric wdl";

fn review(options: &[&str], record: &str) -> common::Ran {
    run_with_input(&solved(FIVE), &[&["review", "-"], options].concat(), record)
}

#[test]
fn a_text_of_other_rules_gets_the_command_that_solves_them() {
    let owing = "WWW.W..W.......B.B.BB... w 0 1 xx";
    for ran in [
        review(&[], "a7 b2 g7 d2 d6 c3 d5 e3 d7xb2xc3"),
        run(&solved(FIVE), &["query", owing]),
        run_with_input(&solved(FIVE), &["query", "--batch", "-"], owing),
    ] {
        assert_eq!(ran.status, 2);
        assert_eq!(
            offered_solve(&ran.stderr),
            ["solve", "--stones", "5", "--removals", "per-mill"]
        );
    }
    review(&[], "[Variant \"Twelve Men's Morris\"] a1").fails(2, &["solve --variant twelve"]);
}

#[test]
fn a_review_ends_on_an_open_mill_and_says_what_it_assumed() {
    let record = "[Variant \"Custom\"]\n1. a7 b6 2. d7 d6 3. g7 *";
    let annotated = review(&["--annotate"], record).text();
    for text in [record, &annotated] {
        let found = review(&["--json"], text).json();
        assert_eq!(found["plies"], 4);
        assert_eq!(found["final"], "WWWBB................... w 2 3 x");
    }
    assert_eq!(review(&["--json"], record).json()["notices"][0]["kind"], "rules-assumed");
    for text in [review(&[], record).text(), annotated] {
        assert!(text.contains("those of Nine Men's Morris (5 stones) are assumed"), "{text}");
    }
}

#[test]
fn no_tag_steers_the_terminal() {
    let name = "a\u{7f}\u{9b}2J\u{202e}\u{2066}\u{200f}\u{2028}\u{1b}é";
    let is_plain = |text: &str| text.chars().all(|c| matches!(c, ' '..='~' | '\n' | 'é'));
    let record = format!(
        "[Event \"{name}\"] d6 *\n[Variant \"{name}\"] d6 *\n[Variant \"Custom{}\"] d6 *\n1. {name}",
        "\u{202e}"
    );
    for options in [&[][..], &["--json"], &["--annotate"]] {
        let ran = review(options, &record);
        assert!(
            ran.stdout.contains("2J") && is_plain(&ran.stdout) && is_plain(&ran.stderr),
            "{ran:?}"
        );
    }
    let first: Value = review(&["--json"], &record).json_lines().remove(0);
    assert_eq!(first["tags"]["Event"], name);
}

#[test]
fn endless_input_ends_once_nobody_listens() {
    let batch = ["query", "--batch", "-"];
    for (words, line, status) in [
        (&["review", "-"][..], "d6\n", 2),
        (&["review", "-"], "d6 d6 *\n", 2),
        (&["review", "-"], "d6 *\n", 0),
        (&batch, "d6\n", 0),
        (&batch, "position\n", 0),
    ] {
        let (_, closed) = io::pipe().unwrap();
        let mut command = merels_on(&solved(FIVE), words);
        command.stdin(Stdio::piped()).stdout(closed.try_clone().unwrap()).stderr(closed);
        let mut child = command.spawn().unwrap();
        let (mut input, lines) = (child.stdin.take().unwrap(), line.repeat(1000));
        let deadline = Instant::now() + Duration::from_secs(120);
        while Instant::now() < deadline && input.write_all(lines.as_bytes()).is_ok() {}
        drop(input);
        assert!(Instant::now() < deadline, "{words:?} read {line:?} for ever");
        assert_eq!(child.wait().unwrap().code(), Some(status), "{words:?} on {line:?}");
    }
}
