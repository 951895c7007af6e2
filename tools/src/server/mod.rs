//! The HTTP server and its page.

mod access;
mod api;
mod assets;
mod connection;
mod limits;
mod outbox;
mod page;
mod records;
mod refusal;
mod watched;
mod workers;

pub use access::{Access, Origin};
pub use watched::Watched;

use axum::http::{Method, StatusCode, Uri};
use axum::routing::{get, post};
use axum::{Router, middleware};
use refusal::Refusal;
use std::sync::Arc;
use std::{io, net, thread};
use tokio::net::TcpListener;
use workers::Workers;

/// What every request shares.
#[derive(Clone)]
struct Server {
    positions: Workers,
    /// Whole games have workers of their own, so that they never keep a position waiting.
    games: Workers,
    /// Likewise, a file of games never keeps a single game waiting.
    long_games: Workers,
}

impl Server {
    /// The workers for records of this many bytes.
    fn for_records(&self, bytes: u64) -> Workers {
        if bytes <= limits::SHORT_RECORD_BYTES { &self.games } else { &self.long_games }.clone()
    }
}

/// Serves until the process is ended. It only reads, so there is nothing to finish first.
pub fn serve(listener: net::TcpListener, database: Watched, access: Access) -> io::Result<()> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let database = Arc::new(database);
    // Twice the cores, since a probe may wait for the disk.
    let (for_positions, for_games) = (2 * cores, cores.div_ceil(2));
    let server = Server {
        positions: Workers::new(&database, for_positions, limits::CONNECTIONS),
        games: Workers::new(&database, for_games, limits::WAITING_RECORDS),
        long_games: Workers::new(&database, for_games, limits::WAITING_RECORDS),
    };
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(cores.min(4))
        .max_blocking_threads(for_positions + 2 * for_games)
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    runtime.block_on(async {
        connection::accept(TcpListener::from_std(listener)?, routes(server, access)).await
    })
}

/// Routes under `/api` are public. Those under `/page` are the page's own, and change with it.
fn routes(server: Server, access: Access) -> Router {
    let access = Arc::new(access);
    Router::new()
        .route("/", get(assets::index))
        .route("/api/position", get(api::position))
        .route("/api/review", post(records::review))
        .route("/api/stats", get(api::stats))
        .route("/page/{name}", get(page::get).post(page::post))
        .fallback(async || no_such_route())
        .method_not_allowed_fallback(async |method: Method, uri: Uri| {
            let message = format!("{} does not take {method}; {ROUTES}", uri.path());
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, message)
        })
        .layer(middleware::from_fn_with_state(access.clone(), access::guard))
        .layer(middleware::from_fn_with_state(access, access::share))
        .layer(middleware::from_fn(access::label))
        .with_state(server)
}

const ROUTES: &str = "the API has GET /api/position, POST /api/review and GET /api/stats";

fn no_such_route() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, format!("there is no such route; {ROUTES}"))
}
