//! Locks, and the operating system's limits.

use crate::common::run;
use std::fs::File;
use tempfile::TempDir;

const FOUR: [&str; 3] = ["solve", "--stones", "4"];

#[test]
fn a_locked_directory_refuses_a_second_solve() {
    let database = TempDir::new().unwrap();
    let lock = File::create(database.path().join("merels.lock")).unwrap();
    lock.lock().unwrap();
    run(database.path(), &FOUR).fails(1, &["another solve is running"]);
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::common::{Ran, copy_of, files_of, finish, merels_on, solved};
    use std::io::{BufRead, BufReader, Write};
    use std::path::Path;
    use std::process::{Command, Stdio};

    fn run_under(limit: &str, database: &Path, words: &[&str]) -> Ran {
        let (merels, mut shell) = (merels_on(database, words), Command::new("sh"));
        shell.arg("-c").arg(format!("ulimit {limit} && exec \"$@\"")).arg("sh");
        shell.arg(merels.get_program()).args(merels.get_args());
        finish(shell, "")
    }

    #[test]
    fn passing_the_limit_on_file_sizes_is_explained_and_loses_nothing() {
        let database = TempDir::new().unwrap();
        run_under("-f 40", database.path(), &FOUR).fails(1, &["-0-0.", "size of files"]);
        run(database.path(), &FOUR).text();
        assert!(files_of(database.path()) == files_of(&solved("--stones 4")));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn advice_under_a_limit_on_addresses_works_when_followed() {
        let solve = ["solve", "--stones", "5", "--threads", "1"];
        let advised = (300..1000).step_by(25).find_map(|megabytes| {
            let (limit, database) = (format!("-v {megabytes}000"), TempDir::new().unwrap());
            let refusal = run_under(&limit, database.path(), &solve).stderr;
            let advice = refusal.split_once("As it is, --")?.1.strip_suffix(" would fit\n")?;
            Some((limit, format!("--{advice}")))
        });
        let (limit, advice) = advised.unwrap();
        for options in advice.split(" or ") {
            let words = Vec::from_iter(solve.into_iter().chain(options.split(' ')));
            run_under(&limit, TempDir::new().unwrap().path(), &words).text();
        }
    }

    #[test]
    fn open_tables_hold_no_handles() {
        let report = run_under("-n 16", &solved("--stones 4"), &["verify", "--json"]).json();
        assert!(report["tables"].as_u64() > Some(16), "{report}");
    }

    #[test]
    fn a_table_cut_short_under_a_batch_is_named() {
        let database = copy_of(&solved("--stones 4"));
        let mut batch = merels_on(database.path(), &["query", "--batch", "-", "--json"]);
        batch.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut batch = batch.spawn().unwrap();
        let (mut input, output) = (batch.stdin.take().unwrap(), batch.stdout.take().unwrap());
        let mut answers = BufReader::new(output).lines().map(Result::unwrap);
        writeln!(input, "WW.B.B........W....B...W w 0 0").unwrap();
        assert!(answers.next().unwrap().contains("win"));
        File::create(database.path().join("4-3-0-0.wdl")).unwrap();
        writeln!(input, "W..W...W.B...B...W...B.. w 0 0").unwrap();
        drop(input);
        let said: String = answers.collect();
        let ran = Ran::from(batch.wait_with_output().unwrap());
        assert_eq!(ran.status, 1);
        assert!((said + &ran.stderr).contains("4-3-0-0.wdl: it was cut short"));
    }
}
