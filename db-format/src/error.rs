//! A fault, with the file that has it.

use crate::FORMAT_VERSION;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// A file that cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", .file.display())]
#[non_exhaustive]
pub struct Error {
    /// The file.
    pub file: PathBuf,
    /// What is wrong.
    pub fault: Fault,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It is gone, or is not what was written.
    #[error("{0}")]
    Damaged(String),
    /// A later release wrote it.
    #[error("it has format version {0}, and this Merels reads up to {FORMAT_VERSION}")]
    Newer(u32),
    /// The operating system, or the caller's own storage, refused.
    #[error(transparent)]
    Io(io::Error),
    /// A manifest has this field, which a later release wrote and a rewrite would drop.
    #[error("it has the field {0:?}, which this Merels does not know")]
    UnknownField(String),
}

impl Error {
    pub(crate) fn new(file: &Path, fault: Fault) -> Error {
        Error { file: file.to_owned(), fault }
    }

    pub(crate) fn damaged(file: &Path, why: impl Into<String>) -> Error {
        Error::new(file, Fault::Damaged(why.into()))
    }

    pub(crate) fn io(file: &Path) -> impl Fn(io::Error) -> Error {
        move |error| Error::new(file, Fault::Io(error))
    }

    /// For a read of what was once written whole.
    pub(crate) fn reading(file: &Path) -> impl Fn(io::Error) -> Error {
        move |error| match error.kind() {
            ErrorKind::NotFound => Error::damaged(file, "the manifest records it, but it is gone"),
            ErrorKind::UnexpectedEof => Error::damaged(file, "it was cut short while it was open"),
            ErrorKind::InvalidData => Error::damaged(file, error.to_string()),
            _ => Error::io(file)(error),
        }
    }

    pub(crate) fn check_version(file: &Path, version: u32) -> Result<(), Error> {
        match version {
            0 => Err(Error::damaged(file, "its format version is 0")),
            1..=FORMAT_VERSION => Ok(()),
            _ => Err(Error::new(file, Fault::Newer(version))),
        }
    }
}
