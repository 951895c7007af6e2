//! `merels serve`, asked over HTTP.

mod client;
mod limits;

use crate::common::{copy_of, files_of, run, run_with_input, solved};
use client::Server;
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

const THREE_EACH: &str = "WW.B.B...W.........B.... w 0 0";
const FOUR_AGAINST_THREE: &str = "WW.B.B........W....B...W w 0 0";
const GAME: &str = "[White \"Zoë\"]\n\n1. a7 b6 2. d7 d6 3. a1 f6xa1 *\n";

fn small() -> PathBuf {
    solved("--stones 4")
}

#[test]
fn positions_and_statistics_are_those_of_the_commands() {
    let (database, at) = (small(), format!("position={THREE_EACH}"));
    let server = Server::on(&database, &[]);
    let cases: [(&str, &[&str]); 5] = [
        ("position", &["query"]),
        ("position?position=&moves=1. d6 f4", &["query", "--moves", "d6 f4"]),
        (&format!("position?{at}&line=3"), &["query", THREE_EACH, "--line", "3"]),
        (&format!("position?{at}&moves=a7-g1"), &["query", THREE_EACH, "--moves", "a7-g1"]),
        ("stats", &["stats"]),
    ];
    for (address, words) in cases {
        let expected = run(&database, &[words, &["--json"]].concat()).json();
        assert_eq!(server.get(&format!("/api/{address}")).json(200), expected, "{address}");
    }
    let answer = server.get(&format!("/api/position?{at}")).json(200);
    assert_eq!((&answer["value"], &answer["dtc"]), (&json!("win"), &json!(1)));
}

#[test]
fn reviews_are_those_of_the_command_and_go_on_after_a_bad_game() {
    let server = Server::on(&small(), &[]);
    let records = format!("{GAME}\n[White \"Ann\"]\n\n1. d6 d6 *\n\n{GAME}");
    let expected = run_with_input(&small(), &["review", "-", "--json"], &records).json_lines();
    let games = &server.post("/api/review", &records).json(200)["games"];
    assert_eq!(games, &json!(expected));
    assert_eq!((&games[0]["plies"], &games[2]["plies"]), (&json!(6), &json!(6)));
    assert!(games[1]["error"].as_str().unwrap().contains("d6"));

    let wide = "\u{feff}".encode_utf16().chain(records.encode_utf16()).flat_map(u16::to_le_bytes);
    assert_eq!(&server.post("/api/review", wide.collect::<Vec<u8>>()).json(200)["games"], games);
    server.post("/api/review", "").fails(400, "no game");
    server.post("/api/review", "1. d6 d6").fails(400, "d6");
}

#[test]
fn bad_requests_get_errors_in_json() {
    let server = Server::on(&small(), &[]);
    server.get("/api/position?position=WWW w 0 0").fails(400, "24");
    server.get("/api/position?moves=d6 d6").fails(400, "d6");
    server.get("/api/position?postion=x").fails(400, "postion");
    server.get("/api/position?moves=d6&moves=f4").fails(400, "moves");
    server.get("/api/position?line=-1").fails(400, "line");
    server.get("/api/position?moves=%ff%00").json(400);
    server.get("/api/positions").fails(404, "/api/position");
    server.get("/page/missing.js").fails(404, "no such route");
    server.get("/api/review").fails(405, "POST /api/review");
    server.post("/api/position", "").fails(405, "GET /api/position");
}

#[test]
fn other_origins_read_only_when_allowed() {
    const ALLOW: &str = "access-control-allow-origin";
    let ask =
        |server: &Server, line, origin| server.send(line, &[&format!("Origin: {origin}")], b"");
    let (ours, other) = ("http://localhost:5173", "http://localhost:5174");

    let closed = Server::on(&small(), &[]);
    assert_eq!(ask(&closed, "GET /api/stats", ours).header(ALLOW), None);
    assert_eq!(ask(&closed, "OPTIONS /api/review", ours).status, 405);

    let named = Server::on(&small(), &["--allow-origin", "http://LocalHost:5173/"]);
    assert_eq!(ask(&named, "GET /api/stats", ours).header(ALLOW), Some(ours));
    assert_eq!(ask(&named, "GET /api/position?moves=z9", ours).header(ALLOW), Some(ours));
    assert_eq!(ask(&named, "GET /api/stats", other).header(ALLOW), None);
    assert_eq!(ask(&named, "GET /", ours).header(ALLOW), None);
    assert_eq!(ask(&named, "OPTIONS /api/review", other).status, 405);
    let preflight = ask(&named, "OPTIONS /api/review", ours);
    assert_eq!((preflight.status, preflight.header(ALLOW)), (204, Some(ours)));
    assert_eq!(preflight.header("access-control-allow-headers"), Some("content-type"));
    assert_eq!(preflight.header("cache-control"), Some("no-cache"));

    let open = Server::on(&small(), &["--allow-origin", "*"]);
    assert_eq!(ask(&open, "GET /api/stats", other).header(ALLOW), Some(other));
    run(&small(), &["serve", "--allow-origin", "localhost"]).fails(2, &["scheme"]);
}

#[test]
fn on_loopback_only_this_machine_may_be_named() {
    let server = Server::on(&small(), &[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let named = |host| server.send("GET /api/stats", &[&format!("Host: {host}")], b"");
    for host in ["localhost", "LOCALHOST:8000", "[::1]:8909", "merels.localhost"] {
        named(host).json(200);
    }
    for host in ["example.org", "localhost.example.org:8909", "127.0.0.1.example.org"] {
        named(host).fails(403, "Host");
    }
}

#[test]
fn only_an_embedded_board_may_be_framed() {
    let server = Server::on(&small(), &[]);
    let is_free = |path| {
        !server.get(path).header("content-security-policy").unwrap().contains("frame-ancestors")
    };
    assert_eq!(
        ["/", "/?view=play", "/api/stats?embed=game", "/?moves=d6&embed=game"].map(is_free),
        [false, false, false, true]
    );
}

#[test]
fn every_file_of_the_page_is_embedded_under_a_strict_policy() {
    let server = Server::on(&small(), &[]);
    for (name, bytes) in files_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../web/page")) {
        let path = if name == "index.html" { "/".to_owned() } else { format!("/page/{name}") };
        let reply = server.get(&path);
        assert!(reply.body.as_bytes() == bytes, "{name} is not served as it is");
        assert!(reply.header("content-security-policy").unwrap().starts_with("default-src 'none'"));
    }
}

#[test]
fn a_port_in_use_and_a_missing_database_are_explained() {
    let server = Server::on(&small(), &[]);
    let port = server.address.rsplit(':').next().unwrap();
    run(&small(), &["serve", "--port", port]).fails(1, &[port, "in use", "--port 0"]);
    run(tempfile::tempdir().unwrap().path(), &["serve"]).fails(3, &["merels solve"]);
}

#[test]
fn a_table_that_is_solved_later_is_picked_up() {
    let database = copy_of(&solved("--stones 4 --up-to 3-3"));
    let server = Server::on(database.path(), &[]);
    let address = format!("/api/position?position={FOUR_AGAINST_THREE}");
    let refusal = server.get(&address).json(404);
    assert!(refusal["command"].as_str().unwrap().starts_with("merels solve"), "{refusal}");

    run(database.path(), &["solve", "--stones", "4", "--up-to", "4-3"]).text();
    let began = Instant::now();
    while server.get(&address).status == 404 {
        assert!(began.elapsed() < Duration::from_secs(30), "the new table is never seen");
        thread::sleep(Duration::from_millis(100));
    }
    assert_eq!(server.get(&address).json(200)["value"], "win");
}

#[test]
fn a_damaged_table_is_an_error_and_the_server_carries_on() {
    let database = copy_of(&small());
    let names = files_of(database.path()).into_keys();
    for name in names.filter(|name| name.starts_with("4-3-0-0")) {
        fs::write(database.path().join(name), "not a table").unwrap();
    }
    let server = Server::on(database.path(), &[]);
    server.get(&format!("/api/position?position={FOUR_AGAINST_THREE}")).fails(500, "4-3-0-0");
    server.get(&format!("/api/position?position={THREE_EACH}")).json(200);
}

/// Windows lets nobody cut a mapped file.
#[cfg(unix)]
#[test]
fn a_table_cut_short_while_it_is_served_is_an_error_until_it_is_restored() {
    let database = copy_of(&small());
    // The server keeps opening a directory afresh while it has only just changed.
    fs::File::open(database.path()).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let server = Server::on(database.path(), &[]);
    let ask = |position| server.get(&format!("/api/position?line=0&position={position}"));
    let elsewhere = "W..W...W.B...B...W...B.. w 0 0";
    ask(FOUR_AGAINST_THREE).json(200);
    let path = database.path().join("4-3-0-0.wdl");
    let whole = fs::read(&path).unwrap();
    fs::write(&path, "").unwrap();
    ask(elsewhere).fails(500, "4-3-0-0.wdl: it was cut short");
    ask(THREE_EACH).json(200);
    fs::write(&path, whole).unwrap();
    ask(elsewhere).json(200);
}

#[test]
fn the_address_that_is_printed_answers() {
    let has_ipv6 = std::net::TcpListener::bind("[::1]:0").is_ok();
    for (host, printed) in [("0.0.0.0", "127.0.0.1:"), ("::", "[::1]:")] {
        if has_ipv6 || host != "::" {
            let server = Server::on(&small(), &["--host", host]);
            assert!(server.address.starts_with(printed), "{}", server.address);
            server.get("/api/stats").json(200);
        }
    }
}

#[test]
fn many_clients_at_once_get_the_same_answer() {
    let server = Server::on(&small(), &[]);
    let ask = || server.get("/api/position?moves=d6 f4 b4 g4").json(200);
    let answers = thread::scope(|scope| {
        let clients: Vec<_> = (0..64).map(|_| scope.spawn(ask)).collect();
        clients.into_iter().map(|client| client.join().unwrap()).collect::<Vec<_>>()
    });
    assert_eq!(answers, vec![ask(); 64]);
}
