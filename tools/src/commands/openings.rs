//! `merels openings`.

use crate::database::DatabaseOptions;
use crate::failure::Failure;
use crate::position_options::{LabelOptions, PositionOptions};
use crate::table::{self, cell, heading, percent};
use crate::terminal::{self, counted};
use clap::builder::RangedU64ValueParser;
use merels::answer::{LONGEST_LINE, full_verdict};
use merels::openings::{self, Opening};
use std::io::Write;

const EXAMPLES: &str = "\
Examples:
  merels openings                            Both sides' first moves
  merels openings --moves \"d6 f4\" --plies 1   White's choices there
  merels openings --plies 4 --json           One line of JSON a position

Trap is the chance that the side to move loses a drawn position with its next move, if it sees
two moves ahead.";

/// Walk the opening tree, up to symmetry
///
/// Lists each position that is some plies on, once for all its mirror images, with one way to
/// reach it. The best for the side that has just moved come first.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    start: PositionOptions,

    /// How far to walk; a ply is one side's move
    #[arg(long, value_name = "N", default_value_t = 2)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=LONGEST_LINE as u64))]
    plies: usize,

    #[command(flatten)]
    labels: LabelOptions,

    /// Write one line of JSON for each position
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let tablebase = args.database.open()?;
    let game = args.start.game(tablebase.rules())?.game()?;
    let mut openings = openings::list(&tablebase, &game, args.plies, args.labels.labels())?;
    let mut out = terminal::output();
    if args.json {
        openings.try_for_each(|opening| terminal::write_json(&mut out, &opening))?;
        return Ok(out.flush()?);
    }
    let count = counted(openings.len() as u64, "position", "positions");
    let row = |Opening { moves, position, evaluation, trap, .. }| {
        let verdict = full_verdict(&tablebase, &position, &evaluation);
        vec![moves.join(" "), cell(trap.map(percent)), verdict]
    };
    let rows = [heading(&["Moves", "Trap", "Value"])].into_iter().chain(openings.map(row));
    table::write(&mut out, "<><", &Vec::from_iter(rows))?;
    writeln!(out, "\n{count}, up to symmetry.")?;
    Ok(out.flush()?)
}
