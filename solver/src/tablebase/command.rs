//! The `solve` command that an error suggests.

use std::path::Path;

/// A command that can be pasted into a shell.
pub(super) fn solve_command(directory: &Path, options: &[String]) -> String {
    let directory = directory.to_string_lossy();
    let plain =
        |c: char| c.is_alphanumeric() || "/._-+:,=@".contains(c) || cfg!(windows) && c == '\\';
    let quoted = if directory.chars().all(plain) && !directory.is_empty() {
        directory.into_owned()
    } else if cfg!(windows) {
        format!("\"{directory}\"")
    } else {
        format!("'{}'", directory.replace('\'', r"'\''"))
    };
    options
        .iter()
        .fold(format!("merels solve --db {quoted}"), |command, option| command + " " + option)
}
