//! All that the library knows of the `merels` command: the advice that an [`Error`] prints, and the
//! options that other front ends share with it.

#[cfg(feature = "solve")]
mod options;

#[cfg(feature = "solve")]
pub use options::{data_directory, directory_from_environment, read_size, read_stone_counts};

use crate::error::{Damage, Error, Remedy};
use crate::game::{Metric, Removals, Rules, Subspace, Variant};
use crate::notation::{Cause, ReadError};
use std::path::{Path, PathBuf};

/// The command that solves a game into a directory, or into the default one, ready to paste.
pub fn solve_command(directory: Option<&Path>, rules: &Rules) -> String {
    let place = directory.map(|directory| format!("--db {}", quote(directory)));
    let words = ["merels solve".to_owned()].into_iter().chain(place).chain(rules.options());
    words.collect::<Vec<_>>().join(" ")
}

/// Why a text was refused, with the command for the rules that it needs.
pub fn explain(error: &ReadError) -> String {
    let Some(rules) = error.needs else { return error.to_string() };
    // Only a tag states the rules. A move or a position that fits others may be a slip.
    let doubt = if error.cause == Cause::OtherRules { "" } else { "if it is of other rules, " };
    format!("{error}; {doubt}use a database from: {}", solve_command(None, &rules))
}

/// A path as one word for this system's shells.
pub fn quote(path: &Path) -> String {
    let path = path.to_string_lossy();
    if cfg!(windows) { quote_for_windows(&path) } else { shell_escape::unix::escape(path).into() }
}

/// Double quotes are all that cmd, PowerShell and Git Bash share, and no path holds one.
fn quote_for_windows(path: &str) -> String {
    if path.contains(['$', '`']) {
        // PowerShell would expand these between double quotes.
        return format!("'{}'", path.replace('\'', "''"));
    }
    // A last backslash would escape the closing quote.
    format!("\"{path}{}\"", if path.ends_with('\\') { "." } else { "" })
}

impl Rules {
    /// The options of `merels solve` that choose these rules; none for the standard game.
    pub fn options(&self) -> Vec<String> {
        let usual = Rules::new(self.variant);
        let options = [
            (self.variant == Variant::Lasker).then(|| "--variant lasker".to_owned()),
            (self.variant == Variant::Morabaraba).then(|| "--variant morabaraba".to_owned()),
            (self.hands() != usual.hands()).then(|| format!("--stones {}", self.hands())),
            (!self.flying).then(|| "--no-flying".to_owned()),
            (self.removals == Removals::PerMill).then(|| "--removals per-mill".to_owned()),
            self.protects_mills().then(|| "--all-in-mills protected".to_owned()),
            self.no_capture_limit.map(|plies| format!("--no-capture-limit {plies}")),
        ];
        options.into_iter().flatten().collect()
    }
}

impl Remedy {
    fn command(&self) -> String {
        let words = [
            Some(solve_command(self.directory.as_deref(), &self.rules)),
            (self.metric != Metric::Dtc).then(|| format!("--metric {}", self.metric)),
            self.compact.then(|| "--compact".to_owned()),
            self.pocket.then(|| "--pocket".to_owned()),
            self.up_to.map(|(most, fewest)| format!("--up-to {most}-{fewest}")),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

impl Error {
    pub(crate) fn no_database(directory: Option<&Path>) -> Error {
        let command = solve_command(directory, &Rules::default());
        Error::NoDatabase { directory: directory.map(Path::to_owned).unwrap_or_default(), command }
    }

    pub(crate) fn not_solved(
        subspace: Subspace,
        metric: Metric,
        remedy: Remedy,
        is_apart: bool,
    ) -> Error {
        Error::NotSolved {
            subspace,
            metric,
            command: remedy.command(),
            remedy: remedy.into(),
            is_apart,
        }
    }

    pub(crate) fn damaged(file: PathBuf, damage: Damage, cause: impl ToString) -> Error {
        let mend = match damage {
            Damage::Table => "run the same merels solve command again, and it will redo this table",
            Damage::Manifest => "restore it from a copy, or solve into an empty directory",
            Damage::Newer => "upgrade Merels",
        };
        let cause = cause.to_string();
        Error::Damaged { file, damage, problem: format!("{cause}; {mend}"), cause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_stays_one_word() {
        assert_eq!(quote_for_windows(r"C:\R&D\Jo's db"), r#""C:\R&D\Jo's db""#);
        assert_eq!(quote_for_windows(r"D:\"), r#""D:\.""#);
        assert_eq!(quote_for_windows(r"\\host\c$\Jo's"), r"'\\host\c$\Jo''s'");
    }

    #[test]
    #[cfg(unix)]
    fn a_posix_shell_reads_a_quoted_path_back() {
        for path in ["/plain/db-6", "Jo's \"db\" & $HOME `id` *", "~/mühle\\", ""] {
            let script = format!("printf '[%s]' {}", quote(Path::new(path)));
            let echoed = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(String::from_utf8(echoed.stdout).unwrap(), format!("[{path}]"));
        }
    }
}
