//! The `merels` commands that mend the library's errors. The library itself names no flag.
//!
//! The command, the page and the C library all give this advice, as their users solve with the
//! command. Python has its own.

use merels::notation::{Cause, ReadError};
use merels::{Damage, Error, Metric, Remedy, Rules};
use std::path::Path;

/// The command that solves a game into a directory, or into the default one, ready to paste.
pub fn solve_command(directory: Option<&Path>, rules: &Rules) -> String {
    let place = directory.map(|directory| format!(" --db {}", quote(directory)));
    format!("merels solve{} {}", place.unwrap_or_default(), rules.tag()).trim_end().to_owned()
}

/// The command that adds a missing table.
pub fn remedy_command(Remedy { directory, rules, kind, up_to, .. }: &Remedy) -> String {
    let words = [
        Some(solve_command(directory.as_deref(), rules)),
        (kind.metric() != Metric::Dtc).then(|| format!("--metric {}", kind.metric())),
        kind.is_compact().then(|| "--compact".to_owned()),
        kind.is_pocket().then(|| "--pocket".to_owned()),
        up_to.map(|(most, fewest)| format!("--up-to {most}-{fewest}")),
    ];
    Vec::from_iter(words.into_iter().flatten()).join(" ")
}

/// What is wrong, and the mend.
pub fn explain(error: &Error) -> String {
    match error {
        Error::NoDatabase { directory, .. } => {
            let directory = Some(directory.as_path()).filter(|path| !path.as_os_str().is_empty());
            format!("{error}; make one with: {}", solve_command(directory, &Rules::default()))
        }
        Error::NotSolved { remedy, is_apart, .. } => {
            let mend = if *is_apart { "use the one made by" } else { "add it with" };
            format!("{error}; {mend}: {}", remedy_command(remedy))
        }
        Error::Damaged { damage, .. } => format!("{error}; {}", mend(*damage)),
        _ => error.to_string(),
    }
}

/// What to do about a damaged file.
pub fn mend(damage: Damage) -> &'static str {
    match damage {
        Damage::Table => "run the same merels solve command again, and it will redo this table",
        Damage::Newer => "upgrade Merels",
        _ => "restore it from a copy, or solve into an empty directory",
    }
}

/// Why a text was refused, with the command for the rules that it needs.
pub fn explain_text(error: &ReadError) -> String {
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
