//! The `merels` command.

mod answer;
mod board;
mod commands;
mod database;
mod failure;
mod position_options;
mod progress;
mod review;
mod rule_flags;
mod server;
mod table;
mod terminal;

use clap::{Parser, Subcommand};
use failure::Failure;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  merels solve                           Solve Nine Men's Morris, once
  merels query --moves \"d6 f4 b4 g4\"     The value of a position and of each move
  merels review game.txt                 Find where a game was lost, and why
  merels openings                        The best first moves, and their traps
  merels play                            Play against perfect play
  merels variants                        The other games that it solves
  merels serve                           Explore the game in a browser

Exit status:
  0 done; 1 damaged data, a failed check or an I/O error; 2 bad usage or input;
  3 a table that is needed has not been solved";

/// Perfect play for Nine Men's Morris and its family
#[derive(Parser)]
#[command(name = "merels", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(commands::solve::Args),
    Query(commands::query::Args),
    Sample(commands::sample::Args),
    Stats(commands::stats::Args),
    Diff(commands::diff::Args),
    Verify(commands::verify::Args),
    Prove(commands::prove::Args),
    Review(commands::review::Args),
    Openings(commands::openings::Args),
    Play(commands::play::Args),
    Serve(commands::serve::Args),
    Uci(commands::uci::Args),
    Variants(commands::variants::Args),
    Completions(commands::completions::Args),
}

/// Passing the limit on the size of files kills a process without a word, unless it catches the
/// signal. Then the write fails like any other.
fn catch_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}

fn main() -> ExitCode {
    catch_file_size_limit();
    let outcome = match Cli::parse_from(std::env::args_os().map(position_options::shield)).command {
        Command::Solve(args) => commands::solve::run(args),
        Command::Query(args) => commands::query::run(args),
        Command::Sample(args) => commands::sample::run(args),
        Command::Stats(args) => commands::stats::run(args),
        Command::Diff(args) => commands::diff::run(args),
        Command::Verify(args) => commands::verify::run(args),
        Command::Prove(args) => commands::prove::run(args),
        Command::Review(args) => commands::review::run(args),
        Command::Openings(args) => commands::openings::run(args),
        Command::Play(args) => commands::play::run(args),
        Command::Serve(args) => commands::serve::run(args),
        Command::Uci(args) => commands::uci::run(args),
        Command::Variants(args) => commands::variants::run(args),
        Command::Completions(args) => commands::completions::run(args),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
