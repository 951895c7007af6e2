//! `merels solve`, as its users run it.

use crate::common;
use crate::common::{copy_of, files_of, merels_on, offered_solve, run, run_plain, solved};
use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const FOUR: &str = "--stones 4";

#[test]
fn it_says_the_value_of_the_game_and_is_quiet_in_a_pipe() {
    let place = TempDir::new().unwrap();
    let directory = place.path().join("new/four");
    let ran = run(&directory, &["solve", "--stones", "4"]);
    assert_eq!(ran.stderr, "");
    let text = ran.text();
    assert!(text.starts_with("Nine Men's Morris (4 stones) is a draw.\n"), "{text}");
    assert!(text.contains("seconds") && text.contains(directory.to_str().unwrap()), "{text}");

    let again = run(&directory, &["solve", "--stones", "4"]).text();
    assert!(again.contains("is a draw") && again.contains("solved already"), "{again}");
}

#[test]
fn json_reports_the_work() {
    let place = TempDir::new().unwrap();
    let mut command = merels_on(place.path(), &["solve", "--stones=4", "--threads=1000", "--json"]);
    command.env("MERELS_SIMD", "portable");
    let report = common::finish(command, "").json();
    assert_eq!(report["value"], "draw");
    let threads = std::thread::available_parallelism().unwrap().get().min(1000);
    assert_eq!((&report["simd"], &report["threads"]), (&"portable".into(), &threads.into()));
    assert_eq!(report["bytes"], run(place.path(), &["stats", "--json"]).json()["bytes"]);
    // 4-4 alone has this many positions up to symmetry.
    assert!(report["positions"].as_u64().unwrap() >= 3_225_597, "{report}");
    let phases = report["phases"].as_object().unwrap().values();
    let in_phases: f64 = phases.map(|seconds| seconds.as_f64().unwrap()).sum();
    assert!(in_phases > 0.0 && in_phases <= report["seconds"].as_f64().unwrap(), "{report}");
    assert_eq!(files_of(place.path()), files_of(&solved(FOUR)));
}

#[test]
fn a_partial_solve_offers_the_command_that_finishes_it() {
    let place = TempDir::new().unwrap();
    let text = run(place.path(), &["solve", "--stones", "4", "--up-to", "4-3"]).text();
    assert!(text.starts_with("Part of Nine Men's Morris (4 stones) is solved"), "{text}");
    assert!(run_plain(&offered_solve(&text)).text().contains("is a draw"));
    assert_eq!(files_of(place.path()), files_of(&solved(FOUR)));
}

#[test]
fn bad_options_are_refused_by_name_before_any_work() {
    for (options, phrase) in [
        ("--stones 2", "--stones"),
        ("--stones 13", "--stones"),
        ("--stones 8-13", "8-9"),
        ("--stones 8-9 --no-capture-limit 1", "2 or more"),
        ("--up-to 6", "6-5"),
        ("--up-to 2-2", "3 to 12"),
        ("--threads 0", "--threads"),
        ("--memory lots", "4G"),
        ("--metric dtz", "dtm"),
        ("--compact", "--metric wdl"),
        ("--no-capture-limit 0", "--no-capture-limit"),
        ("--no-capture-limit 40 --metric dtm", "--metric dtc"),
        ("--variant lasker --metric wdl --compact", "--variant lasker"),
        ("--variant morabaraba --removals per-mill", "per-mill"),
    ] {
        let place = TempDir::new().unwrap();
        let words: Vec<&str> = ["solve"].into_iter().chain(options.split(' ')).collect();
        run(place.path(), &words).fails(2, &[phrase]);
        assert!(files_of(place.path()).is_empty(), "{options}");
    }
}

#[test]
fn too_little_memory_is_refused() {
    let place = TempDir::new().unwrap();
    run(place.path(), &["solve", "--memory", "1M"]).fails(1, &["--memory allows 1.0 MB"]);
}

#[test]
fn other_rules_are_refused_and_nothing_changes() {
    let database = copy_of(&solved(FOUR));
    run(database.path(), &["solve"]).fails(2, &["4 stones", "--stones 4", "--db"]);
    run(database.path(), &["solve", "--stones", "4", "--no-flying"]).fails(2, &["no flying"]);
    assert_eq!(files_of(database.path()), files_of(&solved(FOUR)));
}

#[test]
fn damaged_tables_are_redone_and_other_files_stay() {
    let database = copy_of(&solved(FOUR));
    let path = |name: &str| database.path().join(name);
    fs::remove_file(path("3-3-0-0.wdl")).unwrap();
    fs::write(path("4-4-0-0.dtc"), "").unwrap();
    fs::write(path("notes.txt"), "mine").unwrap();

    let text = run(database.path(), &["solve", "--stones", "4"]).text();
    assert!(text.contains("3-3-0-0.wdl") && text.contains("4-4-0-0.dtc"), "{text}");
    let mut files = files_of(database.path());
    assert_eq!(files.remove("notes.txt").unwrap(), b"mine");
    assert_eq!(files, files_of(&solved(FOUR)));
}

const LONG_SOLVE: [&str; 6] = ["solve", "--stones", "5", "--metric", "dtm", "--threads=1"];

/// A solve that has recorded 3-3, and is killed when this is dropped.
struct Running(Child);

impl Running {
    fn start(directory: &Path) -> Running {
        let child = merels_on(directory, &LONG_SOLVE).stdout(Stdio::null()).spawn().unwrap();
        let (running, began) = (Running(child), Instant::now());
        while run(directory, &["stats", "--subspace", "3-3"]).status != 0 {
            assert!(began.elapsed() < Duration::from_secs(120), "the solve makes no progress");
        }
        running
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_killed_solve_resumes_to_the_same_bytes() {
    let place = TempDir::new().unwrap();
    drop(Running::start(place.path()));
    let report = run(place.path(), &[&LONG_SOLVE[..], &["--json"]].concat()).json();
    assert!(report["kept"] != 0 && report["written"] != 0, "not killed midway: {report}");
    assert!(files_of(place.path()) == files_of(&solved("--stones 5 --metric dtm")));
}

#[cfg(unix)]
#[test]
fn a_running_solve_admits_queries_but_no_second_solve() {
    let place = TempDir::new().unwrap();
    let first = Running::start(place.path());
    // Paused, it holds its lock for as long as the test needs.
    let pause = format!("kill -STOP {}", first.0.id());
    assert!(std::process::Command::new("sh").args(["-c", &pause]).status().unwrap().success());

    run(place.path(), &LONG_SOLVE).fails(1, &["another solve"]);
    let answer = run(place.path(), &["query", "..........W....B.B.WB.W. w 0 0", "--json"]).json();
    assert_eq!(answer["value"], "win");
}
