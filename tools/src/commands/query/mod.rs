//! `merels query`.

mod batch;

use crate::answer::{Answer, LONGEST_LINE, MoveAnswer, USUAL_LINE};
use crate::database::DatabaseOptions;
use crate::failure::Failure;
use crate::position_options::{LabelOptions, PositionOptions};
use crate::table::{self, cell, heading};
use crate::{board, terminal};
use clap::ValueHint;
use clap::builder::RangedU64ValueParser;
use std::io::{self, Write};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  merels query                                       The empty board
  merels query --moves \"d6 f4 b4 g4 e4 f6\"           The position after these moves
  merels query \".W..W..W.....B.......... b 6 7\"      Cells 1 to 24, side to move, both hands
  merels query \"O*O@@@O*/O*@OO@*@/@OO@**** b m s 8 0 8 0\" --line 30
  merels query --batch positions.txt --json          Label a position a line

A ply is one side's move with its removal. dtc counts plies to the next removal, and dtm plies
to the end of the game.";

const BATCH: &str = "Many positions";

/// Give the value of a position and of each of its moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    start: PositionOptions,

    /// The most plies of best play to show, up to 2000
    #[arg(long, value_name = "N", default_value_t = USUAL_LINE)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=LONGEST_LINE as u64))]
    line: usize,

    #[command(flatten)]
    labels: LabelOptions,

    /// Write the position as a Sanmill FEN
    #[arg(long)]
    fen: bool,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    /// Answer each line of a file, or of standard input with -, on a line of its own
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = BATCH)]
    #[arg(conflicts_with_all = ["position", "moves", "line"])]
    batch: Option<PathBuf>,

    /// Give every move's value too
    #[arg(long, requires = "batch", help_heading = BATCH)]
    all_moves: bool,

    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let tablebase = args.database.open()?;
    let labels = args.labels.labels();
    if let Some(file) = &args.batch {
        let (json, fen, all_moves) = (args.json, args.fen, args.all_moves);
        return batch::Labeller { tablebase, labels, json, fen, all_moves }.run(file);
    }
    let (start, moves) = args.start.read(tablebase.rules())?;
    let position = moves.into_iter().try_fold(start, |position, ply| position.play(ply))?;
    let answer = Answer::labelled(&tablebase, &position, args.line, labels)?;

    let mut out = terminal::output();
    if args.json {
        terminal::write_json(&mut out, &answer)?;
    } else {
        writeln!(out, "{}", board::draw(&position, labels))?;
        writeln!(out, "Position: {}\n", if args.fen { &answer.fen } else { &answer.position })?;
        write_answer(&mut out, &answer)?;
    }
    Ok(out.flush()?)
}

fn write_answer(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    writeln!(out, "{}.", answer.verdict)?;
    if let Some(warning) = &answer.warning {
        writeln!(out, "Warning: {warning}.")?;
    }
    if !answer.moves.is_empty() {
        writeln!(out)?;
        write_moves(out, &answer.moves)?;
    }
    if !answer.line.is_empty() {
        writeln!(out, "\nBest line: {}", answer.line.join(" "))?;
    }
    Ok(())
}

/// A table of moves, with the distances that any of them has.
pub fn write_moves(out: &mut impl Write, moves: &[MoveAnswer]) -> io::Result<()> {
    let mut rows = vec![heading(&["Move", "Value", "dtm", "dtc", "Replies that lose"])];
    rows.extend(moves.iter().map(|MoveAnswer { name, evaluation, losing_replies }| {
        let share = losing_replies.map(|share| format!("{:.0}%", 100.0 * share));
        let value = evaluation.value.to_string();
        vec![name.clone(), value, cell(evaluation.dtm), cell(evaluation.dtc), cell(share)]
    }));
    table::write(out, "<<>>>", &rows)
}
