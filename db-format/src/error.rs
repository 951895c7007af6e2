//! A fault, with the file that has it.

use crate::FORMAT_VERSION;
use std::io;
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
    /// The operating system refused.
    #[error(transparent)]
    Io(io::Error),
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

    pub(crate) fn check_version(file: &Path, version: u32) -> Result<(), Error> {
        match version {
            0 => Err(Error::damaged(file, "its format version is 0")),
            1..=FORMAT_VERSION => Ok(()),
            _ => Err(Error::new(file, Fault::Newer(version))),
        }
    }
}
