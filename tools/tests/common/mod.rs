//! Runs the real binary, on small games that are solved once a test binary.

pub mod conversation;

use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;
use tempfile::TempDir;

/// The binary, shielded from the settings of whoever runs the tests.
pub fn merels() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
    command.env_remove("MERELS_DB").env_remove("MERELS_SIMD");
    command
}

/// The binary with these words, and then `--db`.
pub fn merels_on(database: &Path, words: &[&str]) -> Command {
    let mut command = merels();
    command.args(words).arg("--db").arg(database);
    command
}

/// What a finished command left.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        Ran {
            status: output.status.code().expect("the command was killed"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// Standard output of a command that must have succeeded.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.stdout
    }

    /// The one JSON value of a command that must have succeeded.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// A JSON value for each line of standard output, whatever the status.
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts the exit status, and that standard error has each of these phrases.
    #[track_caller]
    pub fn fails(&self, status: i32, phrases: &[&str]) {
        assert_eq!(self.status, status, "{self:#?}");
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "{phrase:?} is not in {:?}", self.stderr);
        }
    }
}

/// Runs a command to its end with this on standard input.
pub fn finish(command: Command, input: impl AsRef<[u8]>) -> Ran {
    let mut command = assert_cmd::Command::from_std(command);
    command.write_stdin(input.as_ref()).timeout(Duration::from_secs(600)).output().unwrap().into()
}

/// Runs `merels WORDS`.
pub fn run_plain(words: &[&str]) -> Ran {
    let mut command = merels();
    command.args(words);
    finish(command, "")
}

/// Runs `merels WORDS --db DATABASE`.
pub fn run(database: &Path, words: &[&str]) -> Ran {
    run_with_input(database, words, "")
}

/// As [`run`], with this on standard input.
pub fn run_with_input(database: &Path, words: &[&str], input: impl AsRef<[u8]>) -> Ran {
    finish(merels_on(database, words), input)
}

/// The words of the `merels solve` command that a message offers.
#[track_caller]
pub fn offered_solve(message: &str) -> Vec<&str> {
    let (_, options) = message.split_once(": merels solve").expect("no command is offered");
    // Every second piece was between quotes, as a path on Windows always is.
    let pieces = options.lines().next().unwrap_or_default().split(['"', '\'']).enumerate();
    let options = pieces.flat_map(|(place, piece)| match place % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    ["solve"].into_iter().chain(options).collect()
}

/// A database solved with these options, such as `--stones 4 --metric dtm`. Tests share it, so
/// change only a [`copy_of`] it.
pub fn solved(options: &str) -> PathBuf {
    static GAMES: Mutex<BTreeMap<String, Arc<OnceLock<PathBuf>>>> = Mutex::new(BTreeMap::new());
    let game = GAMES.lock().unwrap().entry(options.to_owned()).or_default().clone();
    let solve = || {
        // A static is never dropped, so the directory is under `target` and the next run clears it.
        let name = format!("{}{}", env!("CARGO_CRATE_NAME"), options.replace(' ', ""));
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        if directory.exists() {
            fs::remove_dir_all(&directory).unwrap();
        }
        let words: Vec<&str> = ["solve"].into_iter().chain(options.split_whitespace()).collect();
        run(&directory, &words).text();
        directory
    };
    game.get_or_init(solve).clone()
}

/// A copy of a database that a test may change.
pub fn copy_of(database: &Path) -> TempDir {
    let copy = TempDir::new().unwrap();
    for (name, bytes) in files_of(database) {
        fs::write(copy.path().join(name), bytes).unwrap();
    }
    copy
}

/// The contents of a directory's files, by name.
pub fn files_of(directory: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(directory).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect()
}
