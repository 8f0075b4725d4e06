//! Uploads in the languages that need a compiler.

use std::sync::Arc;

use axum::Json;
use axum::extract::Query;
use serde::{Deserialize, Serialize};
use sutda_rules::{Catalogue, GameInfo};
use sutda_toolchains::Language;
use utoipa::{IntoParams, ToSchema};

use super::Arena;
use super::caller::Caller;
use super::guard::Problem;
use super::upload::Upload;
use crate::error::{Error, Result};
use crate::pool::Claim;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SdkQuery {
    /// By default `sutda`.
    game: Option<String>,
    /// `c`, `cpp`, `rust`, `go` or `java`.
    language: String,
}

#[derive(Serialize, ToSchema)]
pub struct Sdk {
    files: Vec<SdkFile>,
}

#[derive(Serialize, ToSchema)]
pub struct SdkFile {
    path: String,
    text: String,
}

impl Arena {
    /// Leaves any other upload as it is. `claim` is for looking into a zip.
    pub(super) async fn build_if_source(
        &self,
        caller: &Caller,
        claim: Claim,
        game: &Arc<GameInfo>,
        upload: &mut Upload,
    ) -> Result<()> {
        let Some(builder) = &self.builder else { return Ok(()) };
        let is_source = if upload.file.is_zip() {
            let (builder, zip, game) = (Arc::clone(builder), upload.file.clone(), Arc::clone(game));
            self.practice.run(claim, move |_| builder.is_source_project(&zip, &game)).await?
        } else {
            upload.file.compiled_language().is_some()
        };
        if !is_source {
            return Ok(());
        }
        // Builds are shared out by account.
        caller.account().map_err(|_| {
            Error::Unauthorized("log in first: this arena compiles source only for its accounts")
        })?;
        let built = builder.build(caller.visitor(), game, &upload.file).await?;
        upload.set_built(built)
    }
}

/// The files of a compiled language's SDK that describe a game's hooks and helpers.
#[utoipa::path(get, path = "/api/sdk", params(SdkQuery),
    responses((status = 200, body = Sdk), (status = "default", body = Problem)))]
pub async fn sdk(Query(query): Query<SdkQuery>) -> Result<Json<Sdk>> {
    let catalogue = Catalogue::built_in();
    let game = query.game.map_or(Ok(catalogue.default_game()), |name| catalogue.named(&name));
    let language = Language::named(&query.language).filter(|language| language.is_compiled());
    let language =
        language.ok_or_else(|| Error::invalid("the languages are c, cpp, rust, go and java"))?;
    let files = language.reference(game.map_err(Error::invalid)?);
    Ok(Json(Sdk { files: files.into_iter().map(|(path, text)| SdkFile { path, text }).collect() }))
}
