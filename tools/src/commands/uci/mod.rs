//! `merels uci`.

mod engine;
mod options;
mod rules;

use crate::database::DatabaseOptions;
use crate::failure::Failure;
use crate::terminal;
use engine::Engine;
use merels::notation::{Lines, ReadError};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

const MOST_WAITING_LINES: usize = 64;

const EXAMPLES: &str = "\
Examples:
  merels uci                    Read commands from standard input, until quit
  merels uci --db DIR --seed 7  Answer the same commands with the same moves

Type uci for the options; position startpos moves d6 f4, and then go or analyze.";

/// Play as an engine, by Sanmill's protocol
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Fixes the engine's choices, so that a match can be played again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let tablebase = args.database.open()?;
    let mut engine = Engine::new(&tablebase, args.seed, terminal::output())?;
    engine.greet()?;
    let unreadable = |error| Failure::file(Path::new("standard input"), error);
    let commands = listen().map_err(unreadable)?;
    loop {
        engine.out.flush()?;
        let Ok((line, is_stopped)) = commands.recv() else { return Ok(()) };
        match line.map_err(unreadable)? {
            Ok(text) => match first_word(&text) {
                (command, _) if command.eq_ignore_ascii_case("quit") => return Ok(()),
                (command, rest) => engine.obey(command, rest, is_stopped)?,
            },
            // It may have been a position.
            Err(error) => engine.lose_position(error.into())?,
        }
    }
}

/// A line, and whether a `stop` has followed the latest `go` up to it.
type Command = (io::Result<Result<String, ReadError>>, Arc<AtomicBool>);

/// Reads ahead on a thread of its own, so that `stop` reaches a search.
fn listen() -> io::Result<Receiver<Command>> {
    let (sender, commands) = sync_channel(MOST_WAITING_LINES);
    thread::Builder::new().spawn(move || {
        let mut is_stopped = Arc::<AtomicBool>::default();
        for line in Lines::new(io::stdin()).map(|line| line.map(|line| line.text)) {
            let text = line.as_ref().ok().and_then(|text| text.as_deref().ok());
            match first_word(text.unwrap_or_default()).0.to_ascii_lowercase().as_str() {
                "go" => is_stopped = Arc::default(),
                "stop" => is_stopped.store(true, Ordering::Relaxed),
                _ => {}
            }
            if sender.send((line, is_stopped.clone())).is_err() {
                return;
            }
        }
    })?;
    Ok(commands)
}

/// The first word of a text, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// A client's text for a message: quoted, and cut short.
fn quoted(text: &str) -> String {
    format!("\"{text:.60}\"")
}
