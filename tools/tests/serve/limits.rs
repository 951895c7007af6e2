//! What one client may ask, and that it cannot keep others waiting.

use super::client::Server;
use super::{GAME, small};
use std::io::Write;
use std::net::TcpStream;

/// A game of 8,000 plies.
fn long_game() -> String {
    let shuffle = "a7-g7 b6-b4 g7-a7 b4-b6 ".repeat(2000);
    format!("[FEN \"W..B.B......W.......B.W. w 0 0\"]\n{shuffle} *\n")
}

#[test]
fn requests_beyond_the_limits_are_refused() {
    let server = Server::on(&small(), &[]);
    server.get("/api/position?line=2001").fails(400, "2000");
    server.get(&format!("/api/position?moves={}", " ".repeat(32_000))).json(200);
    server.get(&format!("/api/position?moves={}", " ".repeat(33_000))).fails(414, "32768");
    // The length alone is enough to refuse by: no body follows.
    server.send("POST /api/review", &["Content-Length: 4194305"], b"").fails(413, "4 MiB");
    let chunk = [b"400001\r\n".as_slice(), &[b'\n'; 0x40_0001]].concat();
    server.send("POST /api/review", &["Transfer-Encoding: chunked"], &chunk).fails(413, "4 MiB");
    server.post("/api/review", GAME.repeat(500)).json(200);
    server.post("/api/review", GAME.repeat(501)).fails(413, "500 games");
    server.post("/api/review", long_game().repeat(7)).fails(413, "50000 plies");
}

#[test]
fn a_client_that_sends_all_before_it_reads_gets_its_refusal() {
    let server = Server::on(&small(), &[]);
    for bytes in [5_000_000, 50_000_000] {
        server.post("/api/review", vec![b'\n'; bytes]).fails(413, "4 MiB");
    }
    server.post("/api/reviews", vec![b'\n'; 5_000_000]).fails(404, "no such route");
}

#[test]
fn a_short_review_does_not_queue_behind_long_ones() {
    let server = Server::on(&small(), &[]);
    let unfinished = || {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(b"POST /api/review HTTP/1.1\r\nContent-Length: 99999\r\n\r\n").unwrap();
        stream
    };
    // Each holds a place in the queue of long records, until that is full.
    let mut held = Vec::new();
    while server.post("/api/review", " ".repeat(20_000)).status != 429 {
        assert!(held.len() < 200, "the queue never fills");
        held.push(unfinished());
    }
    server.post("/api/review", GAME).json(200);
    server.get("/page/review?moves=d6 f4").json(200);
}
