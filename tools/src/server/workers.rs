//! Probing, off the threads that serve connections and a bounded amount at a time.

use super::outbox::Outbox;
use super::refusal::Refusal;
use super::watched::Watched;
use axum::http::StatusCode;
use axum::response::Response;
use merels::Tablebase;
use serde::Serialize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub type Reply = Result<Response, Refusal>;

#[derive(Clone)]
pub struct Workers {
    database: Arc<Watched>,
    running: Arc<Semaphore>,
    queue: Arc<Semaphore>,
    outbox: Outbox,
}

/// A place in the queue.
pub struct Ticket {
    workers: Workers,
    _place: OwnedSemaphorePermit,
}

impl Workers {
    pub fn new(database: &Arc<Watched>, running: usize, queue: usize) -> Workers {
        let [running, queue] = [running, queue].map(|permits| Arc::new(Semaphore::new(permits)));
        Workers { database: database.clone(), running, queue, outbox: Outbox::default() }
    }

    /// Joins the queue, or is turned away at once if that is full.
    pub fn ticket(self) -> Result<Ticket, Refusal> {
        let place = self.queue.clone().try_acquire_owned().map_err(|_| {
            let message = "too many requests are waiting; send this one again in a moment";
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, message)
        })?;
        Ok(Ticket { workers: self, _place: place })
    }
}

impl Ticket {
    /// Waits for a worker, and answers with what the job gives, as JSON.
    pub async fn answer<T: Serialize>(
        self,
        job: impl FnOnce(&Tablebase) -> Result<T, Refusal> + Send + 'static,
    ) -> Reply {
        self.answer_in_json(|tablebase| serde_json::to_string(&job(tablebase)?).map_err(fault))
            .await
    }

    /// The same, for a job that writes its own JSON.
    pub async fn answer_in_json(
        self,
        job: impl FnOnce(&Tablebase) -> Result<String, Refusal> + Send + 'static,
    ) -> Reply {
        let worker = self.workers.running.clone().acquire_owned().await;
        let client = Client::default();
        let has_gone = client.has_gone.clone();
        // The job holds both permits, since it runs on for a while when its client has gone.
        let done = tokio::task::spawn_blocking(move || {
            let (_worker, ticket) = (worker, self);
            let tablebase = ticket.workers.database.latest().cancellable(has_gone);
            ticket.workers.outbox.send(job(&tablebase)?.into_bytes())
        });
        done.await.map_err(fault)?
    }
}

/// Dropped with its request, as when the connection closes. That ends a search for it.
#[derive(Default)]
struct Client {
    has_gone: Arc<AtomicBool>,
}

impl Drop for Client {
    fn drop(&mut self) {
        self.has_gone.store(true, Ordering::Relaxed);
    }
}

fn fault(error: impl std::fmt::Display) -> Refusal {
    let message = format!("a fault in Merels; please report it with the request: {error}");
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, message)
}
