//! What can go wrong.

use crate::DatabaseKind;
use merels_game::notation::ReadError;
use merels_game::{
    BadCounts, GameOver, IllegalMove, ImpossiblePosition, Metric, Rules, Subspace, UnsupportedRules,
};
use std::io;
use std::path::PathBuf;

/// Why a database gave no answer. Every other error of Merels converts to it.
///
/// It prints what is wrong. Its fields have what a front end needs to advise a mend.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A position, move, record or option is malformed, impossible or not supported.
    #[error("{0}")]
    Input(String),

    /// The directory holds no database yet.
    #[error("there is no database{}", match .directory.as_os_str().is_empty() {
        true => ", as there is no manifest.json".to_owned(),
        false => format!(" in {}", .directory.display()),
    })]
    #[non_exhaustive]
    NoDatabase {
        /// Where it was looked for; empty for a storage that is no directory.
        directory: PathBuf,
    },

    /// A table that the answer needs has not been solved.
    #[error("the {metric} table of subspace {subspace} is not solved{}", match .is_apart {
        true => ", as a compact or pocket database holds no distances",
        false => "",
    })]
    #[non_exhaustive]
    NotSolved {
        /// The table's subspace.
        subspace: Subspace,
        /// The table's metric.
        metric: Metric,
        /// The solve that would add it.
        remedy: Box<Remedy>,
        /// Whether the remedy makes another database, as this one cannot take distances.
        is_apart: bool,
    },

    /// A file of the database is missing, altered, or of a newer format.
    #[error("{}: {cause}", .file.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        file: PathBuf,
        /// The kind of fault, which decides the mend.
        damage: Damage,
        /// What is wrong with the file.
        cause: String,
    },

    /// The operating system refused to read or write a file.
    #[error("{}: {source}", .file.display())]
    Io {
        /// The file.
        file: PathBuf,
        /// The refusal.
        source: io::Error,
    },

    /// A solve cannot go on here: memory or disk is short, or another solve is running.
    #[error("{0}")]
    Unable(String),

    /// The flag of [`Tablebase::cancellable`](crate::Tablebase::cancellable) was set.
    #[error("the search was cancelled")]
    Cancelled,
}

macro_rules! bad_input {
    ($($error:ty),+) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Error {
                Error::Input(error.to_string())
            }
        }
    )+};
}

bad_input!(BadCounts, GameOver, IllegalMove, ImpossiblePosition, ReadError, UnsupportedRules);

/// The solve that adds a missing table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// The directory to solve into. `None` if the database is not read from one.
    pub directory: Option<PathBuf>,
    /// The rules.
    pub rules: Rules,
    /// What to make.
    pub kind: DatabaseKind,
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
