//! Measures `merels serve` under load: position requests from played games, on loopback.
//!
//! It starts the server itself, and fails if any request does.

use clap::Parser;
use merels::{Position, Tablebase};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use std::error::Error;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fs, thread};

const REPORTS: u32 = 10;
const MOST_PLIES: usize = 80;
const SHARE_AT_RANDOM: f64 = 0.1;

#[derive(Parser)]
struct Args {
    /// A database of a whole game
    #[arg(long)]
    db: PathBuf,
    /// The binary to measure
    #[arg(long, env = "MERELS", default_value = "target/release/merels")]
    merels: PathBuf,
    #[arg(long, default_value_t = 64)]
    connections: usize,
    #[arg(long, default_value_t = 60)]
    seconds: u64,
    /// Games to play first. Their positions are asked for in turn, and again if they run out
    #[arg(long, default_value_t = 4000)]
    games: u64,
}

#[derive(Default)]
struct Counts {
    sent: AtomicUsize,
    answered: AtomicUsize,
    failed: AtomicUsize,
}

/// A seeded game between players who keep the value, except when they move at random.
fn play(tablebase: &Tablebase, seed: u64) -> Result<Vec<Position>, merels::Error> {
    let mut chance = ChaCha8Rng::seed_from_u64(seed);
    let mut positions = vec![Position::start(tablebase.rules())?];
    while positions.len() < MOST_PLIES {
        let position = positions[positions.len() - 1];
        let mut moves = tablebase.moves(&position)?;
        let Some(best) = moves.first().map(|best| best.evaluation) else { break };
        if !chance.random_bool(SHARE_AT_RANDOM) {
            moves.retain(|candidate| candidate.evaluation == best);
        }
        positions.push(position.play(moves.choose(&mut chance).expect("the best is kept").ply)?);
    }
    Ok(positions)
}

/// Asks for one position, and fails unless the answer is about it.
fn ask(stream: &mut BufReader<TcpStream>, position: &str) -> io::Result<()> {
    let query = position.replace(' ', "+");
    let request = format!("GET /api/position?position={query} HTTP/1.1\r\nHost: localhost\r\n\r\n");
    stream.get_mut().write_all(request.as_bytes())?;
    let mut head = String::new();
    while stream.read_line(&mut head)? > "\r\n".len() {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = String::new();
    stream.take(length.unwrap_or(0)).read_to_string(&mut body)?;
    if head.starts_with("HTTP/1.1 200") && body.contains(position) {
        return Ok(());
    }
    Err(io::Error::other(format!("{position}: {head}{body}")))
}

/// Keeps one connection busy until `end` or its first failure, and gives the time of each answer.
fn client(address: &str, positions: &[String], counts: &Counts, end: Instant) -> Vec<Duration> {
    let mut times = Vec::new();
    let outcome = TcpStream::connect(address).and_then(|stream| {
        stream.set_read_timeout(Some(Duration::from_secs(30)))?;
        let mut stream = BufReader::new(stream);
        while Instant::now() < end {
            let began = Instant::now();
            ask(&mut stream, &positions[counts.sent.fetch_add(1, Relaxed) % positions.len()])?;
            times.push(began.elapsed());
            counts.answered.fetch_add(1, Relaxed);
        }
        Ok(())
    });
    if let Err(error) = outcome {
        eprintln!("{error}");
        counts.failed.fetch_add(1, Relaxed);
    }
    times
}

/// A figure of a process's memory in MB, where Linux tells it.
fn memory(process: u32, field: &str) -> String {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse::<f64>().ok());
    kilobytes.map_or("?".to_owned(), |kilobytes| format!("{:.0}", kilobytes * 1024.0 / 1e6))
}

fn measure(args: &Args, address: &str, process: u32, positions: &[String]) -> usize {
    let (counts, began) = (Counts::default(), Instant::now());
    let length = Duration::from_secs(args.seconds);
    let mut times: Vec<Duration> = thread::scope(|scope| {
        let start = |_| scope.spawn(|| client(address, positions, &counts, began + length));
        let clients: Vec<_> = (0..args.connections).map(start).collect();
        println!("seconds  requests/s  errors  own MB  mapped MB");
        for _ in 0..REPORTS {
            let (before, since) = (counts.answered.load(Relaxed), Instant::now());
            thread::sleep(length / REPORTS);
            println!(
                "{:7.0}  {:10.0}  {:6}  {:>6}  {:>9}",
                began.elapsed().as_secs_f64(),
                (counts.answered.load(Relaxed) - before) as f64 / since.elapsed().as_secs_f64(),
                counts.failed.load(Relaxed),
                memory(process, "RssAnon:"),
                memory(process, "RssFile:"),
            );
        }
        clients.into_iter().flat_map(|client| client.join().expect("a client panicked")).collect()
    });
    times.sort_unstable();
    let quantile = |hundredths| times.get(times.len() * hundredths / 100).copied();
    let failed = counts.failed.load(Relaxed);
    println!(
        "{:.0} requests/s on {} connections; {failed} errors; median {:.1?}, 99th percentile {:.1?}",
        times.len() as f64 / began.elapsed().as_secs_f64(),
        args.connections,
        quantile(50).unwrap_or_default(),
        quantile(99).unwrap_or_default(),
    );
    failed
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let tablebase = Tablebase::open(&args.db)?;
    let games = (0..args.games.max(1)).into_par_iter().map(|seed| play(&tablebase, seed));
    let games: Vec<Vec<Position>> = games.collect::<Result<_, _>>()?;
    let positions: Vec<String> = games.iter().flatten().map(Position::to_string).collect();
    println!("{}: {} positions of {} games", tablebase.rules(), positions.len(), games.len());
    drop(tablebase);

    let mut command = Command::new(&args.merels);
    command.args(["serve", "--port", "0", "--db"]).arg(&args.db).stdout(Stdio::piped());
    let mut server =
        command.spawn().map_err(|error| format!("{}: {error}", args.merels.display()))?;
    let greeting = server.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok());
    let address =
        greeting.as_ref().and_then(|line| line.split_once("http://")?.1.strip_suffix('/'));
    let failed = address.map(|address| measure(&args, address, server.id(), &positions));
    server.kill()?;
    server.wait()?;
    match failed {
        Some(0) => Ok(()),
        Some(failed) => Err(format!("{failed} requests failed").into()),
        None => Err("the server did not start".into()),
    }
}
