//! `merels variants`.

use crate::failure::Failure;
use crate::{table, terminal};
use merels::variants::{Listed, Solved, list};
use std::io::Write;

/// List the games that --variant takes, and whether each is solved here
#[derive(clap::Args)]
pub struct Args {
    /// Write one line of JSON for each game
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (games, mut out) = (list(), terminal::output());
    if args.json {
        games.iter().try_for_each(|game| terminal::write_json(&mut out, game))?;
        return Ok(out.flush()?);
    }
    let heading = table::heading(&["--variant", "Points", "Solved here", "Game"]);
    table::write(
        &mut out,
        "<><<",
        &Vec::from_iter([heading].into_iter().chain(games.iter().map(row))),
    )?;
    writeln!(out, "\nSolve one with: merels solve --variant NAME")?;
    Ok(out.flush()?)
}

fn row(game: &Listed) -> Vec<String> {
    let solved = match game.solved {
        Solved::No => "no",
        Solved::Partly => "partly",
        Solved::Yes => "yes",
    };
    let words = format!("{}: {}", game.title, game.about);
    vec![game.name.to_owned(), game.points.to_string(), solved.to_owned(), words]
}
