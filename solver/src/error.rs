//! What can go wrong.

use crate::{Metric, Subspace};
use std::io;
use std::path::PathBuf;

/// Any failure of this crate. Each message names the cause and the mend.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A position, move, record or option is malformed, impossible or not supported.
    #[error("{0}")]
    Input(String),

    /// The directory holds no database yet.
    #[error("there is no database in {}; make one with: {command}", .directory.display())]
    #[non_exhaustive]
    NoDatabase {
        /// Where it was looked for.
        directory: PathBuf,
        /// The command that would solve the standard game there.
        command: String,
    },

    /// A table that the answer needs has not been solved.
    #[error("the {metric} table of subspace {subspace} is not solved; {}: {command}", mend(*.is_apart))]
    #[non_exhaustive]
    NotSolved {
        /// The table's subspace.
        subspace: Subspace,
        /// The table's metric.
        metric: Metric,
        /// The command that would add it.
        command: String,
        /// Whether the command makes another database, as this one is compact.
        is_apart: bool,
    },

    /// A file of the database is missing, altered, or of a newer format.
    #[error("{}: {problem}", .file.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        file: PathBuf,
        /// What is wrong with it, and what to do.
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
}

fn mend(is_apart: bool) -> &'static str {
    if is_apart {
        "a compact database holds values only, so use the one made by"
    } else {
        "add it with"
    }
}
