//! Request bodies. Memory is taken as bytes arrive, and a client that stalls is sent away.

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use serde::de::DeserializeOwned;
use sutda_rules::quantity;
use sutda_sandbox::{Bot, FileKind, MAX_SCRIPT_BYTES, MAX_WASM_BYTES};
use tokio::time::timeout;

use super::ration::{Bounds, Ration, Share};
use crate::builds::{Component, SentFile};
use crate::error::{Error, Result};
use crate::names;
use crate::visitor::Visitor;

const SLOWEST_UPLOAD: Duration = Duration::from_secs(120);
const MAX_SILENCE: Duration = Duration::from_secs(10);
const PATIENCE_FOR_REFUSED: Duration = Duration::from_secs(1);
const MAX_JSON_BYTES: usize = 4096;
/// Of each upload. Most scripts fit, so nobody else's uploads can keep them out.
const UNCOUNTED_BYTES: usize = 64 << 10;

pub struct UploadRoom(Arc<Ration>);

pub struct Upload {
    pub file: SentFile,
    /// What the arena built from it, if it is source.
    pub built: Option<Arc<Component>>,
    room: Share,
}

impl Upload {
    /// What is admitted and played.
    pub fn bot_bytes(&self) -> &[u8] {
        self.built.as_ref().map_or(&self.file.bytes, |built| &built.bytes)
    }

    /// The build's, and then the admitted bot's.
    pub fn notes_with(&self, bot: &Bot) -> Vec<String> {
        self.built.iter().flat_map(|built| &built.notes).chain(bot.notes()).cloned().collect()
    }

    /// A short source can make a large component, which takes up room as an upload would.
    pub fn set_built(&mut self, built: Arc<Component>) -> Result<()> {
        let bytes = self.file.bytes.len() + built.bytes.len();
        if !self.room.grow_to(bytes.saturating_sub(UNCOUNTED_BYTES)) {
            return Err(Error::Busy);
        }
        self.built = Some(built);
        Ok(())
    }
}

impl Default for UploadRoom {
    fn default() -> UploadRoom {
        let [all, address, visitor] = [5, 3, 2].map(|files| files * MAX_WASM_BYTES);
        UploadRoom(Ration::new(Bounds { all, address, visitor }))
    }
}

impl UploadRoom {
    /// For a file that was received before a restart, and had room then.
    pub fn adopt(&self, visitor: Visitor, file: SentFile) -> Upload {
        Upload { file, built: None, room: self.0.share_for(visitor) }
    }

    /// With no `file_name`, the body is JavaScript unless it starts as WebAssembly or a zip does.
    pub async fn receive(
        &self,
        visitor: Visitor,
        file_name: Option<&str>,
        body: Body,
    ) -> Result<Upload> {
        let base_name = file_name.map(|name| name.rsplit(['/', '\\']).next().unwrap_or(name));
        let base_name = base_name.map(|name| names::checked("a file's name", name)).transpose()?;
        let is_script = base_name.and_then(FileKind::of).is_some_and(FileKind::is_script);
        let (limit, what) =
            if is_script { (MAX_SCRIPT_BYTES, "a script") } else { (MAX_WASM_BYTES, "a bot") };
        let mut room = self.0.share_for(visitor);
        let make_room = |bytes: usize| room.grow_to(bytes.saturating_sub(UNCOUNTED_BYTES));
        let bytes = read(body, what, limit, SLOWEST_UPLOAD, make_room).await?;
        let file_name = base_name.unwrap_or(match bytes.first_chunk() {
            Some(b"\0asm") => "bot.wasm",
            Some(b"PK\x03\x04") => "bot.zip",
            _ => "bot.js",
        });
        let file = SentFile { name: file_name.to_owned(), bytes: Arc::new(bytes) };
        Ok(Upload { file, built: None, room })
    }
}

/// Any body but a bot's file.
pub async fn body_within(body: Body, what: &str, limit: usize) -> Result<Vec<u8>> {
    read(body, what, limit, MAX_SILENCE, |_| true).await
}

/// Like [`body_within`], for one that may take as long as a bot's file.
pub async fn large_body_within(body: Body, what: &str, limit: usize) -> Result<Vec<u8>> {
    read(body, what, limit, SLOWEST_UPLOAD, |_| true).await
}

/// Any content type will do, so that a plain `curl -d` works.
pub async fn read_json<T: DeserializeOwned>(body: Body, shape: &str) -> Result<T> {
    serde_json::from_slice(&body_within(body, "this request's body", MAX_JSON_BYTES).await?)
        .map_err(|_| Error::Invalid(format!("the body must be JSON: {shape}")))
}

async fn read(
    mut body: Body,
    what: &str,
    limit: usize,
    time: Duration,
    mut make_room: impl FnMut(usize) -> bool,
) -> Result<Vec<u8>> {
    let too_large =
        || Error::TooLarge(format!("{what} has a limit of {}", quantity::size(limit as u64)));
    let too_slow = |_| Error::TooSlow("the upload stalled or took too long");
    let whole = async {
        if body.size_hint().lower() > limit as u64 {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        while let Some(chunk) =
            timeout(MAX_SILENCE, next_chunk(&mut body)).await.map_err(too_slow)?
        {
            let chunk = chunk.map_err(|_| Error::invalid("the upload was cut off"))?;
            match bytes.len() + chunk.len() {
                length if length > limit => return Err(too_large()),
                length if !make_room(length) => return Err(Error::Busy),
                _ => bytes.extend_from_slice(&chunk),
            }
        }
        Ok(bytes)
    };
    let result = timeout(time, whole).await.map_err(too_slow)?;
    if matches!(result, Err(Error::TooLarge(_) | Error::Busy)) {
        // A client that is still sending would see a reset connection, and not our reason.
        let drain = async { while let Some(Ok(_)) = next_chunk(&mut body).await {} };
        let _ = timeout(PATIENCE_FOR_REFUSED, drain).await;
    }
    result
}

async fn next_chunk(body: &mut Body) -> Option<Result<Bytes, axum::Error>> {
    let frame = std::future::poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await?;
    Some(frame.map(|frame| frame.into_data().unwrap_or_default()))
}
