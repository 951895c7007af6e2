//! Why the page gets no answer.

use merels::Error;
use merels::notation::{Cause, ReadError};
use merels_advice::{explain, explain_text, remedy_command};
use serde::Serialize;
use std::fmt::Display;

/// The kind of a [`Problem`].
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// The request is malformed or impossible.
    Input,
    /// It is past a limit of size.
    TooLarge,
    /// A table is missing.
    NotSolved,
    /// A file of the database is gone or altered.
    Damaged,
    /// Anything else.
    Failed,
}

/// Why there is no answer. It serialises to what the page shows.
#[derive(Clone, Serialize)]
pub struct Problem {
    /// Its kind.
    pub fault: Fault,
    /// The cause and the mend.
    pub error: String,
    /// The command that solves a missing table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The damage alone, for visitors who have no command to mend it with.
    #[serde(skip_serializing_if = "Option::is_none")]
    damage: Option<String>,
    /// The board of an impossible position.
    #[serde(skip_serializing_if = "Option::is_none")]
    draft: Option<String>,
}

impl Problem {
    /// A problem with no further facts.
    pub fn new(fault: Fault, message: impl Display) -> Problem {
        Problem { fault, error: message.to_string(), command: None, damage: None, draft: None }
    }

    pub(super) fn input(message: impl Display) -> Problem {
        Problem::new(Fault::Input, message)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        let of = |fault| Problem::new(fault, explain(&error));
        match &error {
            Error::Input(_) => of(Fault::Input),
            Error::NotSolved { remedy, .. } => {
                Problem { command: Some(remedy_command(remedy)), ..of(Fault::NotSolved) }
            }
            Error::Damaged { .. } => {
                Problem { damage: Some(error.to_string()), ..of(Fault::Damaged) }
            }
            _ => of(Fault::Failed),
        }
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Problem {
        let draft = match &error.cause {
            Cause::Impossible(impossible) => Some(impossible.setup.to_string()),
            _ => None,
        };
        Problem { draft, ..Problem::input(explain_text(&error)) }
    }
}

impl From<merels::IllegalMove> for Problem {
    fn from(illegal: merels::IllegalMove) -> Problem {
        Problem::input(illegal)
    }
}
