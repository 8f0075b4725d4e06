//! A bot's file as a request's body, within a bound on all such files held at once.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use sutda_rules::quantity;
use sutda_sandbox::{FileKind, MAX_SCRIPT_BYTES, MAX_WASM_BYTES};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::credentials::checked_name;
use crate::error::{Error, Result};

const SLOWEST_UPLOAD: Duration = Duration::from_secs(120);
const PATIENCE_FOR_REFUSED: Duration = Duration::from_secs(1);

/// Large files have their own room, so that they can never keep scripts out.
pub struct UploadRoom {
    small: Arc<Semaphore>,
    large: Arc<Semaphore>,
}

pub struct Upload {
    pub file_name: String,
    pub bytes: Bytes,
    _room: OwnedSemaphorePermit,
}

impl Default for UploadRoom {
    fn default() -> UploadRoom {
        let room = |bytes| Arc::new(Semaphore::new(bytes));
        UploadRoom { small: room(32 * MAX_SCRIPT_BYTES), large: room(3 * MAX_WASM_BYTES) }
    }
}

impl UploadRoom {
    /// With no `file_name`, the body is JavaScript unless it starts as WebAssembly does.
    pub async fn receive(&self, file_name: Option<&str>, body: Body) -> Result<Upload> {
        let base_name = file_name.map(|name| name.rsplit(['/', '\\']).next().unwrap_or(name));
        let base_name = base_name.map(|name| checked_name("a file's name", name)).transpose()?;
        let is_script = matches!(
            base_name.and_then(FileKind::of),
            Some(FileKind::JavaScript | FileKind::TypeScript)
        );
        let (most, what) =
            if is_script { (MAX_SCRIPT_BYTES, "a script") } else { (MAX_WASM_BYTES, "a bot") };
        let too_large =
            || Error::TooLarge(format!("{what} may have at most {}", quantity::size(most as u64)));
        let size = body.size_hint().exact().unwrap_or(most as u64);
        if size > most as u64 {
            discard(body).await;
            return Err(too_large());
        }

        let room = if size <= MAX_SCRIPT_BYTES as u64 { &self.small } else { &self.large };
        let room = Arc::clone(room).try_acquire_many_owned(size as u32).map_err(|_| Error::Busy)?;
        let read = tokio::time::timeout(SLOWEST_UPLOAD, axum::body::to_bytes(body, most)).await;
        let bytes = read
            .map_err(|_| Error::invalid("the upload took too long"))?
            .map_err(|_| too_large())?;
        let file_name =
            base_name.unwrap_or(if bytes.starts_with(b"\0asm") { "bot.wasm" } else { "bot.js" });
        Ok(Upload { file_name: file_name.to_owned(), bytes, _room: room })
    }
}

/// A client that is still sending would see a reset connection, and not our reason.
async fn discard(mut body: Body) {
    let drain = async {
        while let Some(Ok(_)) =
            std::future::poll_fn(|context| std::pin::Pin::new(&mut body).poll_frame(context)).await
        {
        }
    };
    let _ = tokio::time::timeout(PATIENCE_FOR_REFUSED, drain).await;
}
