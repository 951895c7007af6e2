//! Problems as HTTP responses.

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use merels::Error;
use merels::notation::ReadError;
use merels_web::{Fault, Problem};
use std::fmt::Display;

/// Why a request got no answer, and the status to say so with.
pub struct Refusal {
    status: StatusCode,
    problem: Problem,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Refusal {
        let may_pass = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
        let fault = if may_pass { Fault::Failed } else { Fault::Input };
        Refusal { status, problem: Problem::new(fault, message) }
    }

    pub fn input(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, message)
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Refusal {
        let status = match problem.fault {
            Fault::Input => StatusCode::BAD_REQUEST,
            Fault::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Fault::NotSolved => StatusCode::NOT_FOUND,
            Fault::Damaged | Fault::Failed => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Refusal { status, problem }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Problem::from(error).into()
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Refusal {
        Problem::from(error).into()
    }
}

impl From<QueryRejection> for Refusal {
    fn from(rejection: QueryRejection) -> Refusal {
        let text = rejection.body_text();
        let why = text.split_once(": ").map_or(text.as_str(), |(_, why)| why);
        Refusal::input(format!("the query cannot be read: {why}"))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.problem)).into_response()
    }
}
