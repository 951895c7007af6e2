//! Replies that their clients have yet to read, within a bound on their memory.

use super::limits;
use super::refusal::Refusal;
use axum::body::Bytes;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// It has a permit for each byte.
#[derive(Clone)]
pub struct Outbox(Arc<Semaphore>);

/// The connection drops this when the last byte is sent, or when it is closed.
struct Unread {
    json: Vec<u8>,
    _room: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Unread {
    fn as_ref(&self) -> &[u8] {
        &self.json
    }
}

impl Default for Outbox {
    fn default() -> Outbox {
        Outbox(Arc::new(Semaphore::new(limits::UNREAD_BYTES)))
    }
}

impl Outbox {
    /// Makes a reply of JSON, unless it is large and there is no room for it.
    pub fn send(&self, mut json: Vec<u8>) -> Result<Response, Refusal> {
        json.shrink_to_fit();
        let counted =
            json.len().saturating_sub(limits::SHORT_REPLY_BYTES).min(limits::UNREAD_BYTES);
        let room = self.0.clone().try_acquire_many_owned(counted as u32).map_err(|_| {
            let message = "too many large replies are still unread; send this again in a moment";
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, message)
        })?;
        let body = Bytes::from_owner(Unread { json, _room: room });
        Ok(([(header::CONTENT_TYPE, "application/json")], body).into_response())
    }
}
