//! How a command ends when it cannot do its job.

use crate::terminal;
use merels::Error;
use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

/// An exit status. Where several apply, the least counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Damaged data, a failed check or an I/O error.
    Failed = 1,
    /// Bad usage or input.
    Input = 2,
    /// A table that is needed has not been solved.
    NotSolved = 3,
}

impl Status {
    pub fn of(error: &Error) -> Status {
        match error {
            Error::Input(_) => Status::Input,
            Error::NoDatabase { .. } | Error::NotSolved { .. } => Status::NotSolved,
            _ => Status::Failed,
        }
    }
}

/// Why a command stopped early.
#[derive(Debug)]
pub enum Failure {
    /// Something to tell the user.
    Error(Status, String),
    /// Whoever read the output has seen enough, which is no error.
    ClosedPipe,
}

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Failure {
        Failure::Error(status, message.to_string())
    }

    pub fn input(message: impl Display) -> Failure {
        Failure::new(Status::Input, message)
    }

    pub fn failed(message: impl Display) -> Failure {
        Failure::new(Status::Failed, message)
    }

    /// A file that the user named could not be read or written.
    pub fn file(path: &Path, error: io::Error) -> Failure {
        Failure::failed(format!("{}: {error}", path.display()))
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        match self {
            Failure::Error(status, message) => {
                terminal::note(format!("error: {message}"));
                ExitCode::from(status as u8)
            }
            Failure::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::new(Status::of(&error), merels_advice::explain(&error))
    }
}

/// For writes to standard output. Errors of other files go through [`Failure::file`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::failed(format!("cannot write the output: {error}")),
        }
    }
}

impl From<merels::IllegalMove> for Failure {
    fn from(illegal: merels::IllegalMove) -> Failure {
        Failure::input(illegal)
    }
}
