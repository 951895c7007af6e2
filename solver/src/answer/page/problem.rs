//! Why the page gets no answer.

use super::setup::write_draft;
use crate::Error;
use crate::command_line::explain;
use crate::notation::{Cause, ReadError};
use serde::Serialize;
use std::fmt::Display;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Input,
    TooLarge,
    NotSolved,
    Damaged,
    Failed,
}

#[derive(Clone, Serialize)]
pub struct Problem {
    pub fault: Fault,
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
    pub fn new(fault: Fault, message: impl Display) -> Problem {
        Problem { fault, error: message.to_string(), command: None, damage: None, draft: None }
    }

    pub(super) fn input(message: impl Display) -> Problem {
        Problem::new(Fault::Input, message)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        let of = |fault| Problem::new(fault, &error);
        match &error {
            Error::Input(_) => of(Fault::Input),
            Error::NotSolved { command, .. } => {
                Problem { command: Some(command.clone()), ..of(Fault::NotSolved) }
            }
            Error::Damaged { .. } => {
                Problem { damage: Some(error.neutral()), ..of(Fault::Damaged) }
            }
            _ => of(Fault::Failed),
        }
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Problem {
        let draft = match &error.cause {
            Cause::Impossible(impossible) => Some(write_draft(&impossible.setup)),
            _ => None,
        };
        Problem { draft, ..Problem::input(explain(&error)) }
    }
}
