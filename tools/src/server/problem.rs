//! Errors as JSON.

use crate::position_options::explain;
use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use merels::Error;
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
}

impl Problem {
    pub fn new(status: StatusCode, message: impl Display) -> Problem {
        Problem { status, error: message.to_string(), command: None }
    }

    pub fn input(message: impl Display) -> Problem {
        Problem::new(StatusCode::BAD_REQUEST, message)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        match &error {
            Error::Input(_) => Problem::input(error),
            Error::NotSolved { command, .. } => Problem {
                command: Some(command.clone()),
                ..Problem::new(StatusCode::NOT_FOUND, &error)
            },
            _ => Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error),
        }
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Problem {
        Problem::input(explain(&error))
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
