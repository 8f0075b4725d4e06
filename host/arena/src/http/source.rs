//! Uploads in the languages that need a compiler.

use std::sync::Arc;

use axum::Json;
use axum::extract::Query;
use serde::{Deserialize, Serialize};
use sutda_rules::{Catalogue, GameInfo, plugin};
use sutda_toolchains::Language;
use utoipa::{IntoParams, ToSchema};

use super::Arena;
use super::caller::Caller;
use super::guard::Problem;
use super::upload::Upload;
use crate::builds::SentFile;
use crate::error::{Error, Result};
use crate::pool::Claim;
use crate::visitor::Visitor;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SdkQuery {
    /// By default `sutda`. For any plug-in game, `plugin`.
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
    /// Leaves any other upload as it is.
    pub(super) async fn build_for_practice(
        &self,
        caller: &Caller,
        game: &Arc<GameInfo>,
        upload: &mut Upload,
    ) -> Result<()> {
        if !self.is_source(Claim::Practice(caller.visitor()), game, &upload.file).await? {
            return Ok(());
        }
        // Builds are shared out by account.
        caller.account().map_err(|_| {
            Error::Unauthorized("log in first: this arena compiles source only for its accounts")
        })?;
        self.build(caller.visitor(), game, upload).await
    }

    /// Whether this arena builds the file. `claim` is for looking into a zip.
    pub(super) async fn is_source(
        &self,
        claim: Claim,
        game: &Arc<GameInfo>,
        file: &SentFile,
    ) -> Result<bool> {
        let Some(builder) = &self.builder else { return Ok(false) };
        if !file.is_zip() {
            return builder.is_source_file(file);
        }
        let (builder, zip, game) = (Arc::clone(builder), file.clone(), Arc::clone(game));
        self.practice.run(claim, move |_| builder.is_source_project(&zip, &game)).await
    }

    pub(super) async fn build(
        &self,
        visitor: Visitor,
        game: &Arc<GameInfo>,
        upload: &mut Upload,
    ) -> Result<()> {
        let no_builder = || Error::invalid("the arena was restarted without --build-source");
        let builder = self.builder.as_ref().ok_or_else(no_builder)?;
        let built = builder.build(visitor, game, &upload.file).await?;
        upload.set_built(built)
    }
}

/// The files of a compiled language's SDK that describe a game's hooks and helpers.
#[utoipa::path(get, path = "/api/sdk", params(SdkQuery),
    responses((status = 200, body = Sdk), (status = "default", body = Problem)))]
pub async fn sdk(Query(query): Query<SdkQuery>) -> Result<Json<Sdk>> {
    let catalogue = Catalogue::built_in();
    let game = match query.game.as_deref() {
        None => Ok(catalogue.default_game()),
        Some(plugin::INTERFACE) => Ok(plugin::any_game()),
        Some(name) => catalogue.named(name),
    };
    let language = Language::named(&query.language).filter(|language| language.is_compiled());
    let language =
        language.ok_or_else(|| Error::invalid("the languages are c, cpp, rust, go and java"))?;
    let files = language.reference(game.map_err(Error::invalid)?);
    Ok(Json(Sdk { files: files.into_iter().map(|(path, text)| SdkFile { path, text }).collect() }))
}
