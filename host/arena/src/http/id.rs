//! The id in a route's path.

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;

use crate::error::{Error, Result};

/// Like `Path<i64>`, but refused in a user's words and not a parser's.
pub struct PathId(pub i64);

impl<State: Send + Sync> FromRequestParts<State> for PathId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &State) -> Result<PathId> {
        let id = Path::from_request_parts(parts, state).await;
        id.map(|Path(id)| PathId(id))
            .map_err(|_| Error::invalid("the id in this address must be a number"))
    }
}
