//! Why a request was not met.

use std::fmt;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

#[derive(Debug)]
pub enum Failure {
    Refused(StatusCode, String),
    /// It may be tried again after so many seconds.
    TooMany(u64, String),
    /// The cause is for the operator alone.
    Database(sqlx::Error),
}

impl Failure {
    pub fn refused(status: StatusCode, cause: impl ToString) -> Self {
        Self::Refused(status, cause.to_string())
    }

    pub fn missing(what: impl fmt::Display) -> Self {
        Self::refused(StatusCode::NOT_FOUND, format!("there is no {what}"))
    }

    /// What to tell the client.
    pub fn report(self) -> (StatusCode, String) {
        match self {
            Self::Refused(status, cause) => (status, cause),
            Self::TooMany(_, cause) => (StatusCode::TOO_MANY_REQUESTS, cause),
            Self::Database(error) => {
                warn(format_args!("the database failed: {error}"));
                let cause = "the database cannot be reached; try again soon";
                (StatusCode::SERVICE_UNAVAILABLE, cause.into())
            }
        }
    }
}

/// A log that is closed or full must not stop the server, as `eprintln!` would.
pub fn warn(message: impl fmt::Display) {
    use std::io::Write;
    writeln!(std::io::stderr(), "warning: {message}").ok();
}

impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(_, cause) | Self::TooMany(_, cause) => f.write_str(cause),
            Self::Database(error) => write!(f, "the database failed: {error}"),
        }
    }
}

impl std::error::Error for Failure {}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let retry = match self {
            Self::TooMany(seconds, _) => Some([(header::RETRY_AFTER, seconds)]),
            _ => None,
        };
        let (status, cause) = self.report();
        (status, retry, Json(json!({ "error": cause }))).into_response()
    }
}
