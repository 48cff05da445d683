//! Refusals, with a code for programs and a message for people.

use std::fmt;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::Serialize;
use ts_rs::TS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Serialize, TS)]
#[ts(rename = "Refusal")]
pub struct Error {
    code: Code,
    message: String,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ErrorCode")]
pub enum Code {
    Invalid,
    Forbidden,
    NotFound,
    Conflict,
    TooLarge,
    Busy,
    Failed,
}

impl Code {
    pub fn because(self, message: impl ToString) -> Error {
        Error { code: self, message: message.to_string() }
    }

    fn status(self) -> StatusCode {
        match self {
            Self::Invalid => StatusCode::BAD_REQUEST,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Conflict => StatusCode::CONFLICT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Busy => StatusCode::TOO_MANY_REQUESTS,
            Self::Failed => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

pub fn invalid(cause: impl ToString) -> Error {
    Code::Invalid.because(cause)
}

pub fn failed(cause: impl ToString) -> Error {
    Code::Failed.because(cause)
}

pub fn no_such(kind: &str, name: impl fmt::Display) -> Error {
    Code::NotFound.because(format!("there is no {kind} {name}"))
}

impl From<plumb_library::Error> for Error {
    fn from(cause: plumb_library::Error) -> Self {
        let code = match cause {
            plumb_library::Error::NotFound(..) => Code::NotFound,
            plumb_library::Error::Conflict { .. } | plumb_library::Error::OtherTotal { .. } => Code::Conflict,
            plumb_library::Error::Invalid(_) => Code::Invalid,
            _ => Code::Failed,
        };
        code.because(cause)
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        #[derive(Serialize)]
        struct Body {
            error: Error,
        }
        (self.code.status(), Json(Body { error: self })).into_response()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
