//! The id in a route's path.

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// Like `Path<T>`, but refused in a user's words and not a parser's.
pub struct PathId<T>(pub T);

impl<T: DeserializeOwned + Send, State: Send + Sync> FromRequestParts<State> for PathId<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &State) -> Result<PathId<T>> {
        let id = Path::from_request_parts(parts, state).await;
        id.map(|Path(id)| PathId(id))
            .map_err(|_| Error::invalid("the id in this address must be a number"))
    }
}
