//! What all commands share: help, finding the database, damage and pipes.

use crate::common::{
    Ran, copy_of, files_of, finish, merels, merels_on, offered_solve, run, run_plain, solved,
};
use std::fs;
use std::process::Stdio;
use tempfile::TempDir;

const THREE: &str = "--stones 3";
const ENDING: &str = "..........BWW....B.W.B.. w 0 0";

#[test]
fn every_command_has_help_with_examples() {
    let overview = run_plain(&["--help"]).text();
    for name in "solve query sample stats verify prove review play serve uci completions".split(' ')
    {
        assert!(overview.contains(&format!("\n  {name} ")), "{name}");
        let help = run_plain(&[name, "--help"]).text();
        let (_, examples) = help.split_once("Examples:").expect(name);
        assert!(examples.contains(&format!("merels {name}")), "{help}");
    }
    run_plain(&[]).fails(2, &["Usage"]);
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run_plain(&["completions", shell]).text().contains("no-capture-limit"), "{shell}");
    }
}

#[test]
fn an_archive_is_not_taken_for_a_database() {
    let place = TempDir::new().unwrap();
    let archive = place.path().join("pocket.tar.gz");
    fs::write(&archive, "").unwrap();
    run(&archive, &["query"]).fails(2, &["is a file", "unpack it"]);
}

#[test]
fn a_missing_database_offers_a_solve_of_the_rules_that_were_asked_for() {
    let place = TempDir::new().unwrap();
    let query = ["query", "--stones", "3", "--no-flying"];
    let ran = run(&place.path().join("new"), &query);
    ran.fails(3, &["no database", "MERELS_DB", "--stones 3 --no-flying"]);
    run_plain(&offered_solve(&ran.stderr)).text();
    run(&place.path().join("new"), &query).text();
}

#[cfg(unix)]
#[test]
fn an_offered_command_quotes_its_directory() {
    run("Ada's games".as_ref(), &["stats"]).fails(3, &[r"merels solve --db 'Ada'\''s games'"]);
}

#[test]
fn rule_options_must_match_the_directory() {
    let database = solved(THREE);
    run(&database, &["stats", "--stones", "3"]).text();
    for options in ["--stones=4", "--no-flying", "--variant=standard", "--all-in-mills=protected"] {
        run(&database, &["query", options]).fails(2, &["holds Nine Men's Morris (3 stones)"]);
    }
}

#[test]
fn the_option_wins_over_the_environment() {
    let with_variable = |words: &[&str]| {
        let mut command = merels();
        command.args(words).env("MERELS_DB", solved(THREE));
        finish(command, "")
    };
    assert_eq!(with_variable(&["stats", "--json"]).json()["rules"]["stones"], 3);
    with_variable(&["stats", "--db", "nowhere"]).fails(3, &["nowhere"]);
}

#[cfg(target_os = "linux")]
#[test]
fn each_rule_set_has_its_folder_in_the_data_folder() {
    let data = TempDir::new().unwrap();
    let at_home = |words: &str| {
        let mut command = merels();
        command.args(words.split(' ')).env("XDG_DATA_HOME", data.path()).env("MERELS_DB", "");
        finish(command, "")
    };
    at_home("solve --stones 3 --no-flying").text();
    at_home("solve --variant lasker --stones 3").text();
    assert!(data.path().join("merels/standard-stones-3-no-flying").is_dir());
    assert!(data.path().join("merels/lasker-stones-3").is_dir());
    assert_eq!(at_home("stats --json --no-flying --stones 3").json()["rules"]["flying"], false);
    at_home("query").fails(3, &["merels/standard;", "with: merels solve\n"]);
}

#[cfg(unix)]
#[test]
fn a_read_only_directory_answers_and_is_left_alone() {
    use std::os::unix::fs::PermissionsExt;
    let database = copy_of(&solved(THREE));
    let set_mode = |mode| fs::set_permissions(database.path(), fs::Permissions::from_mode(mode));
    set_mode(0o555).unwrap();
    let ran = run(database.path(), &["query", ENDING, "--json"]);
    set_mode(0o755).unwrap();
    assert_eq!(ran.json()["value"], "win");
    // Permissions do not bind root, so also see that nothing was written.
    assert_eq!(files_of(database.path()), files_of(&solved(THREE)));
}

#[test]
fn damage_exits_1_and_names_the_file() {
    let files = files_of(&solved(THREE));
    let table = &files["3-3-0-0.wdl"];
    let flipped: Vec<u8> =
        table.iter().enumerate().map(|(at, byte)| byte ^ u8::from(at > 200)).collect();
    for (name, contents) in [
        ("3-3-0-0.wdl", None),
        ("3-3-0-0.wdl", Some(&[][..])),
        ("3-3-0-0.wdl", Some(&table[..table.len() / 2])),
        ("3-3-0-0.wdl", Some(&flipped[..])),
        ("3-3-0-0.dtc", Some(&table[..])),
        ("manifest.json", None),
        ("manifest.json", Some(&b"{}"[..])),
    ] {
        let database = copy_of(&solved(THREE));
        let path = database.path().join(name);
        contents.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        let ran = run(database.path(), &["query", ENDING]);
        ran.fails(1, &[name]);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let place = TempDir::new().unwrap();
    let positions = place.path().join("positions.txt");
    fs::write(&positions, format!("{ENDING}\n")).unwrap();
    let batch = ["query", "--batch", positions.to_str().unwrap()];
    let database = copy_of(&solved(THREE));
    let words: [&[&str]; 6] =
        [&["query"], &["query", "--json"], &batch, &["stats"], &["play"], &["solve", "--stones=3"]];
    let mut completions = merels();
    completions.args(["completions", "bash"]);
    let commands = words.map(|words| merels_on(database.path(), words));
    for mut command in commands.into_iter().chain([completions]) {
        let (_, writer) = std::io::pipe().unwrap();
        let ran = Ran::from(command.stdin(Stdio::null()).stdout(writer).output().unwrap());
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{command:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_under_the_output_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output = merels_on(&solved(THREE), &["query"]).stdout(full).output().unwrap();
    Ran::from(output).fails(1, &["cannot write the output"]);
}

#[test]
fn escapes_in_names_do_not_reach_the_terminal() {
    let ran = run("no\u{1b}[2Jwhere".as_ref(), &["query"]);
    ran.fails(3, &[r"no\u{1b}[2Jwhere"]);
    assert!(!ran.stderr.contains('\u{1b}'));
}
