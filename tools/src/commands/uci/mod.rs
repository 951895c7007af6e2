//! `merels uci`.

mod engine;
mod options;
mod rules;

use crate::database::DatabaseOptions;
use crate::failure::Failure;
use crate::terminal;
use engine::Engine;
use merels::notation::Lines;
use std::io::{self, Write};
use std::path::Path;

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
    let mut lines = Lines::new(io::stdin());
    loop {
        engine.out.flush()?;
        let Some(line) = lines.next() else { return Ok(()) };
        match line.map_err(|error| Failure::file(Path::new("standard input"), error))?.text {
            Ok(text) => match first_word(&text) {
                (command, _) if command.eq_ignore_ascii_case("quit") => return Ok(()),
                (command, rest) => engine.obey(command, rest)?,
            },
            // It may have been a position.
            Err(error) => engine.lose_position(error)?,
        }
    }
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
