//! What can go wrong.

use crate::game::{GameOver, Metric, Rules, Subspace};
use std::io;
use std::path::PathBuf;

/// Any failure of this crate.
///
/// It prints with the `merels` command that mends it, where there is one. A front end with advice
/// of its own takes [`Error::neutral`] and the fields. For the facts of bad input, call the
/// functions whose names begin with `try_`: their errors convert to this one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A position, move, record or option is malformed, impossible or not supported.
    #[error("{0}")]
    Input(String),

    /// The directory holds no database yet.
    #[error("{}; make one with: {command}", self.neutral())]
    #[non_exhaustive]
    NoDatabase {
        /// Where it was looked for; empty for a storage that is no directory.
        directory: PathBuf,
        /// The command that would solve the standard game there.
        command: String,
    },

    /// A table that the answer needs has not been solved.
    #[error("{}; {}: {command}", self.neutral(), if *.is_apart { "use the one made by" } else { "add it with" })]
    #[non_exhaustive]
    NotSolved {
        /// The table's subspace.
        subspace: Subspace,
        /// The table's metric.
        metric: Metric,
        /// The solve that would add it.
        remedy: Box<Remedy>,
        /// The remedy as a command.
        command: String,
        /// Whether the remedy makes another database, as this one cannot take distances.
        is_apart: bool,
    },

    /// A file of the database is missing, altered, or of a newer format.
    #[error("{}: {problem}", .file.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        file: PathBuf,
        /// The kind of fault, which decides the mend.
        damage: Damage,
        /// What is wrong with the file.
        cause: String,
        /// The cause, and what to do about it with the command.
        problem: String,
    },

    /// The operating system refused to read or write a file.
    #[error("{}: {source}", .file.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        file: PathBuf,
        /// The refusal.
        source: io::Error,
    },

    /// A solve cannot go on here: memory or disk is short, another solve is running, or a distance
    /// is too large to store.
    #[error("{0}")]
    Unable(String),

    /// The flag of [`Tablebase::cancellable`](crate::Tablebase::cancellable) was set.
    #[error("the search was cancelled")]
    Cancelled,
}

impl From<GameOver> for Error {
    fn from(error: GameOver) -> Error {
        Error::Input(error.to_string())
    }
}

/// The solve that adds a missing table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// The directory to solve into. `None` if the database is not read from one.
    pub directory: Option<PathBuf>,
    /// The rules.
    pub rules: Rules,
    /// The metric to ask for.
    pub metric: Metric,
    /// Whether the database is compact.
    pub compact: bool,
    /// Whether it is a pocket database.
    pub pocket: bool,
    /// The most stones of the two sides, if movement subspaces are enough.
    pub up_to: Option<(u8, u8)>,
}

/// What is amiss with a database's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Damage {
    /// A table is gone or altered. The solve that made it will make it again.
    Table,
    /// The manifest is gone or altered. It takes a copy, or a solve into an empty directory.
    Manifest,
    /// The file is sound, but a later release wrote it.
    Newer,
}

impl Error {
    /// What is wrong, with no word of the command line.
    pub fn neutral(&self) -> String {
        match self {
            Error::NoDatabase { directory, .. } if directory.as_os_str().is_empty() => {
                "there is no database, as there is no manifest.json".to_owned()
            }
            Error::NoDatabase { directory, .. } => {
                format!("there is no database in {}", directory.display())
            }
            Error::NotSolved { subspace, metric, is_apart, .. } => {
                let why = if *is_apart {
                    ", as a compact or pocket database holds no distances"
                } else {
                    ""
                };
                format!("the {metric} table of subspace {subspace} is not solved{why}")
            }
            Error::Damaged { file, cause, .. } => format!("{}: {cause}", file.display()),
            Error::Input(_) | Error::Io { .. } | Error::Unable(_) | Error::Cancelled => {
                self.to_string()
            }
        }
    }
}
