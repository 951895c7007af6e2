//! Errors as JSON.

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use merels::Error;
use merels::answer::page::{self, Fault};
use merels::notation::ReadError;
use serde::Serialize;
use std::fmt::Display;

/// Why a request got no answer.
#[derive(Clone, Serialize)]
pub struct Problem {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    /// The command that solves a missing table.
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    /// The board of an impossible position.
    #[serde(skip_serializing_if = "Option::is_none")]
    draft: Option<String>,
}

impl Problem {
    pub fn new(status: StatusCode, message: impl Display) -> Problem {
        Problem { status, error: message.to_string(), command: None, draft: None }
    }

    pub fn input(message: impl Display) -> Problem {
        Problem::new(StatusCode::BAD_REQUEST, message)
    }
}

impl From<page::Problem> for Problem {
    fn from(problem: page::Problem) -> Problem {
        let status = match problem.fault {
            Fault::Input => StatusCode::BAD_REQUEST,
            Fault::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Fault::NotSolved => StatusCode::NOT_FOUND,
            Fault::Damaged | Fault::Failed => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let page::Problem { error, command, draft, .. } = problem;
        Problem { status, error, command, draft }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        page::Problem::from(error).into()
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Problem {
        page::Problem::from(error).into()
    }
}

impl From<QueryRejection> for Problem {
    fn from(rejection: QueryRejection) -> Problem {
        let text = rejection.body_text();
        let why = text.split_once(": ").map_or(text.as_str(), |(_, why)| why);
        Problem::input(format!("the query cannot be read: {why}"))
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
