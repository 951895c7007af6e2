//! Connections, from the first byte to the last. No client can keep one for ever by falling silent.

use super::limits;
use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutStream;

pub async fn accept(listener: TcpListener, routes: Router) -> io::Result<()> {
    let places = Arc::new(Semaphore::new(limits::CONNECTIONS));
    loop {
        let place = places.clone().acquire_owned().await.map_err(io::Error::other)?;
        let Ok((stream, _)) = listener.accept().await else {
            // The client has gone, or file handles are short until others close.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let routes = routes.clone();
        tokio::spawn(async move {
            let _ = stream.set_nodelay(true);
            converse(stream, routes).await;
            drop(place);
        });
    }
}

/// A connection that fails concerns only its client, so errors end here.
async fn converse(stream: impl AsyncRead + AsyncWrite, routes: Router) {
    let mut stream = pin!(TimeoutStream::new(stream));
    stream.as_mut().set_write_timeout_pinned(Some(limits::PATIENCE));
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::PATIENCE)
        .serve_connection(TokioIo::new(stream.as_mut()), TowerToHyperService::new(routes))
        .await;
    // A refused request may still be arriving. To close on it would reset the connection, and the
    // client would see a broken pipe in place of the refusal.
    stream.as_mut().set_read_timeout_pinned(Some(limits::LINGER));
    let mut nowhere = tokio::io::sink();
    let _ =
        tokio::time::timeout(limits::PATIENCE, tokio::io::copy(&mut stream, &mut nowhere)).await;
}

#[cfg(test)]
mod tests {
    use super::super::outbox::Outbox;
    use super::*;
    use axum::routing::get;
    use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
    use tokio::time::sleep;

    /// Asks for a reply that takes over half the outbox, and reads no further than its status.
    async fn ask(outbox: &Outbox) -> (DuplexStream, String) {
        let outbox = outbox.clone();
        let large = async move || outbox.send(vec![b'0'; limits::UNREAD_BYTES / 4 * 3]);
        let (mut client, server) = tokio::io::duplex(1 << 20);
        tokio::spawn(converse(server, Router::new().route("/", get(large))));
        client.write_all(b"GET / HTTP/1.1\r\nConnection: close\r\n\r\n").await.unwrap();
        let mut line = [0; 12];
        client.read_exact(&mut line).await.unwrap();
        (client, String::from_utf8_lossy(&line[9..]).into_owned())
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_stops_reading_holds_bounded_memory_for_a_bounded_time() {
        let outbox = Outbox::default();
        let (mut stalled, status) = ask(&outbox).await;
        assert_eq!(status, "200");
        sleep(limits::PATIENCE - Duration::from_secs(1)).await;
        assert_eq!(ask(&outbox).await.1, "429");
        assert!(outbox.send(b"{}".to_vec()).is_ok());

        sleep(Duration::from_secs(2)).await;
        assert_eq!(ask(&outbox).await.1, "200");
        assert!(stalled.read_to_end(&mut Vec::new()).await.unwrap() <= 2 << 20);
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_client_gets_the_whole_reply() {
        let (mut slow, _) = ask(&Outbox::default()).await;
        let (mut piece, mut bytes) = (vec![0; 1 << 20], 0);
        while let read @ 1.. = slow.read(&mut piece).await.unwrap() {
            bytes += read;
            sleep(limits::PATIENCE / 2).await;
        }
        assert!(bytes > limits::UNREAD_BYTES / 4 * 3);
    }
}
