//! The HTTP server and its page.

mod access;
mod api;
mod assets;
mod limits;
mod problem;
mod records;
mod view;
mod watched;
mod workers;

pub use access::{Access, Origin};
pub use watched::Watched;

use axum::http::{Method, StatusCode, Uri};
use axum::routing::{get, post};
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use problem::Problem;
use std::sync::Arc;
use std::time::Duration;
use std::{io, net, thread};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use workers::Workers;

/// What every request shares.
#[derive(Clone)]
struct Server {
    positions: Workers,
    /// Whole games have workers of their own, so that they never keep a position waiting.
    games: Workers,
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
    };
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(cores.min(4))
        .max_blocking_threads(for_positions + for_games)
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    runtime
        .block_on(async { accept(TcpListener::from_std(listener)?, routes(server, access)).await })
}

/// Routes under `/api` are public. Those under `/page` are the page's own, and change with it.
fn routes(server: Server, access: Access) -> Router {
    Router::new()
        .route("/", get(assets::index))
        .route("/api/position", get(api::position))
        .route("/api/review", post(records::review))
        .route("/api/stats", get(api::stats))
        .route("/page/game", get(view::game))
        .route("/page/view", get(view::view))
        .route("/page/records", post(records::list))
        .route("/page/review", get(records::review_moves))
        .route("/page/{file}", get(assets::file))
        .fallback(async || no_such_route())
        .method_not_allowed_fallback(async |method: Method, uri: Uri| {
            let message = format!("{} does not take {method}; {ROUTES}", uri.path());
            Problem::new(StatusCode::METHOD_NOT_ALLOWED, message)
        })
        .layer(middleware::from_fn_with_state(Arc::new(access), access::guard))
        .with_state(server)
}

const ROUTES: &str = "the API has GET /api/position, POST /api/review and GET /api/stats";

fn no_such_route() -> Problem {
    Problem::new(StatusCode::NOT_FOUND, format!("there is no such route; {ROUTES}"))
}

async fn accept(listener: TcpListener, routes: Router) -> io::Result<()> {
    let places = Arc::new(Semaphore::new(limits::CONNECTIONS));
    loop {
        let place = places.clone().acquire_owned().await.map_err(io::Error::other)?;
        let Ok((stream, _)) = listener.accept().await else {
            // The client has gone, or file handles are short until others close.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let service = TowerToHyperService::new(routes.clone());
        tokio::spawn(async move {
            // A connection that fails concerns only its client.
            let _ = stream.set_nodelay(true);
            let _ = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(limits::PATIENCE)
                .serve_connection(TokioIo::new(stream), service)
                .await;
            drop(place);
        });
    }
}
