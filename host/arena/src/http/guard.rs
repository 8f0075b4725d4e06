//! What surrounds every request: the cross-site check, errors as JSON, safe headers and the log.

use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::Request;
use axum::http::header::{self, HeaderValue};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use sutda_contest::FileError;
use sutda_toolchains::LineError;
use utoipa::ToSchema;

use crate::error::{BuildFailure, Error, ExistingBot};

/// Longer than an upload and a game together. A submission has no such limit, because one that came
/// in time must not be lost to a long line.
const MAX_REQUEST_TIME: Duration = Duration::from_secs(300);

/// CodeMirror adds its own style element. No script but ours can run.
const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
         connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The body of every response that is not a success.
#[derive(Serialize, ToSchema)]
pub struct Problem {
    error: String,
    /// Where in a refused script, source or contest's file, if known.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    /// The `line` and `message` of each of the compiler's errors, for a source of one file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<Object>, required = false)]
    errors: Vec<LineError>,
    /// For a submission that would replace another version than it expected.
    #[serde(skip_serializing_if = "Option::is_none")]
    existing: Option<ExistingBot>,
}

impl Problem {
    fn saying(error: impl ToString) -> Problem {
        Problem { error: error.to_string(), line: None, errors: Vec::new(), existing: None }
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let (status, wait) = match &self {
            Error::Invalid(_) | Error::ContestFile(_) => (StatusCode::BAD_REQUEST, None),
            Error::Unauthorized(_) => (StatusCode::UNAUTHORIZED, None),
            Error::Forbidden(_) => (StatusCode::FORBIDDEN, None),
            Error::NotFound(_) => (StatusCode::NOT_FOUND, None),
            Error::Conflict(_)
            | Error::MissingEngine(_)
            | Error::OtherRelease(_)
            | Error::MovesNotAdded { .. }
            | Error::WouldReplace(_) => (StatusCode::CONFLICT, None),
            Error::TooLarge(_) => (StatusCode::PAYLOAD_TOO_LARGE, None),
            Error::TooSlow(_) => (StatusCode::REQUEST_TIMEOUT, None),
            Error::Unavailable(_) => {
                tracing::error!(error = %self, "a request failed");
                (StatusCode::SERVICE_UNAVAILABLE, None)
            }
            Error::Refused(_) | Error::NotBuilt(_) | Error::BrokenGame(_) | Error::Void(_) => {
                (StatusCode::UNPROCESSABLE_ENTITY, None)
            }
            Error::TooMany { wait, .. } => {
                (StatusCode::TOO_MANY_REQUESTS, Some(wait.as_secs() + 1))
            }
            Error::Busy => (StatusCode::SERVICE_UNAVAILABLE, Some(3)),
            Error::Full(_) => (StatusCode::INSUFFICIENT_STORAGE, None),
            Error::Database(_) | Error::Internal(_) | Error::Unplayable(_) => {
                tracing::error!(error = %self, "a request failed");
                let status = if matches!(self, Error::Database(_)) {
                    StatusCode::SERVICE_UNAVAILABLE
                } else {
                    StatusCode::INTERNAL_SERVER_ERROR
                };
                let error = "the arena failed, through no fault of yours; its log says why";
                return (status, Json(Problem::saying(error))).into_response();
            }
        };
        let mut problem = Problem::saying(&self);
        match self {
            Error::Refused(refusal) => problem.line = refusal.line,
            Error::NotBuilt(BuildFailure { errors, .. }) => {
                problem.line = errors.first().map(|error| error.line);
                problem.errors = errors;
            }
            Error::ContestFile(FileError::Mistake { line, .. }) => problem.line = Some(line as u32),
            Error::WouldReplace(bot) => problem.existing = Some(bot),
            _ => {}
        }
        let mut response = (status, Json(problem)).into_response();
        if status == StatusCode::UNAUTHORIZED {
            let challenge = HeaderValue::from_static(r#"Bearer realm="sutda-host""#);
            response.headers_mut().insert(header::WWW_AUTHENTICATE, challenge);
        }
        response.headers_mut().extend(wait.map(|seconds| (header::RETRY_AFTER, seconds.into())));
        response
    }
}

pub async fn around(request: Request, next: Next) -> Response {
    let began = Instant::now();
    let method = request.method().clone();
    let path = request.uri().path().to_owned();
    let mut response = if !method.is_safe() && is_cross_site(request.headers()) {
        Error::Forbidden("a page of another site may not make this request".to_owned())
            .into_response()
    } else if path == "/api/bots" {
        with_json_error(next.run(request).await).await
    } else {
        match tokio::time::timeout(MAX_REQUEST_TIME, next.run(request)).await {
            Ok(response) => with_json_error(response).await,
            Err(_) => Error::Busy.into_response(),
        }
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    let status = response.status().as_u16();
    let millis = began.elapsed().as_millis() as u64;
    if method.is_safe() && status < 400 {
        tracing::debug!(%method, ?path, status, millis, "request");
    } else {
        tracing::info!(%method, ?path, status, millis, "request");
    }
    response
}

/// Browsers send one of these headers, and scripts neither.
fn is_cross_site(headers: &HeaderMap) -> bool {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    match (text("sec-fetch-site"), text("origin")) {
        (Some(site), _) => site != "same-origin" && site != "none",
        (None, Some(origin)) => {
            origin.split_once("://").map(|(_, host)| host) != Some(text("host").unwrap_or_default())
        }
        (None, None) => false,
    }
}

/// axum's own refusals are plain text or empty.
async fn with_json_error(response: Response) -> Response {
    let status = response.status();
    let is_json = response
        .headers()
        .get(header::CONTENT_TYPE)
        .is_some_and(|value| value == "application/json");
    if status.is_success() || is_json {
        return response;
    }
    let text = axum::body::to_bytes(response.into_body(), 4096).await.unwrap_or_default();
    let error = match String::from_utf8_lossy(&text) {
        text if text.is_empty() => format!("{status}; /api/openapi.json lists the routes"),
        text => text.replace("Failed to deserialize query string", "a parameter cannot be read"),
    };
    (status, Json(Problem::saying(error))).into_response()
}
