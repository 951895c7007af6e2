//! `merels query`.

mod batch;
mod cells;
pub mod label;
mod list;
mod sheet;

use super::solve::METRICS;
use crate::answer::{Answer, LONGEST_LINE, MoveAnswer, USUAL_LINE, advised};
use crate::database::{DatabaseOptions, one_of};
use crate::failure::Failure;
use crate::position_options::{LabelOptions, PositionOptions};
use crate::table::{self, cell, heading, percent};
use crate::{board, terminal};
use clap::ValueHint;
use clap::builder::{NonEmptyStringValueParser, RangedU64ValueParser};
use merels::diagram::Diagram;
use merels::{Metric, OpenOptions};
use std::io::{self, Write};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  merels query                                       The empty board
  merels query --moves \"d6 f4 b4 g4 e4 f6\"           The position after these moves
  merels query \".W..W..W.....B.......... b 6 7\"      Cells 1 to 24, side to move, both hands
  merels query \"O*O@@@O*/O*@OO@*@/@OO@**** b m s 8 0 8 0\" --line 30
  merels query --moves \"d6 f4\" --svg > figure.svg    Draw it, with each move's value
  merels query --batch positions.txt --json          Label a position a line
  merels query --batch club.csv > answers.csv        Add the answers to a table as columns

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

    /// Print a figure of the position and its moves' values, as SVG
    #[arg(long, conflicts_with_all = ["json", "fen", "line", "batch"])]
    svg: bool,

    /// Leave the values out of the figure, as for a puzzle
    #[arg(long, requires = "svg", conflicts_with_all = ["json", "fen", "line", "batch"])]
    no_values: bool,

    /// The most to read; wdl is values alone, which is faster [default: all that is solved]
    #[arg(long, value_parser = one_of(METRICS))]
    metric: Option<Metric>,

    /// Answer each line of a file, or each row of a table with a header; - is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = BATCH)]
    #[arg(conflicts_with_all = ["position", "moves", "line"])]
    batch: Option<PathBuf>,

    /// The column of a table that holds the positions [default: position]
    #[arg(long, value_name = "NAME", requires = "batch", help_heading = BATCH)]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    column: Option<String>,

    /// Give every move's value too
    #[arg(long, requires = "batch", help_heading = BATCH)]
    all_moves: bool,

    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut options = OpenOptions::default();
    options.metric = args.metric;
    let tablebase = args.database.open_with(&options)?;
    let labels = args.labels.labels();
    if let Some(file) = &args.batch {
        let labeller =
            label::Labeller { tablebase, labels, fen: args.fen, all_moves: args.all_moves };
        return batch::Batch { labeller, file, column: args.column.as_deref(), json: args.json }
            .run();
    }
    let game = args.start.game(tablebase.rules())?.game()?;
    let position = *game.position();
    let mut out = terminal::output();
    if args.svg {
        let diagram = if args.no_values {
            Diagram::new(&position)
        } else {
            Diagram::with_values(&tablebase, &position)?
        };
        write!(out, "{}", diagram.labelled(labels))?;
        return Ok(out.flush()?);
    }
    let answer = advised(Answer::explained(&tablebase, &game, args.line, labels)?);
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
    if let Some(mistake) = &answer.mistake {
        writeln!(out, "\n{}{}", mistake.name, mistake.mark().symbol())?;
        mistake.sentences().iter().try_for_each(|sentence| writeln!(out, "  {sentence}"))?;
    } else if let Some(plan) = &answer.plan {
        writeln!(out, "{}\nWinning line: {}.", plan.why, plan.line.join(" "))?;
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

/// A table of moves, with the distances and ranks that any of them has.
fn write_moves(out: &mut impl Write, moves: &[MoveAnswer]) -> io::Result<()> {
    let mut rows =
        vec![heading(&["Move", "Value", "dtm", "dtc", "Rank", "Trap", "Replies that lose"])];
    rows.extend(moves.iter().map(
        |MoveAnswer { name, evaluation, losing_replies, trap, .. }| {
            let value = evaluation.value.to_string();
            vec![
                name.clone(),
                value,
                cell(evaluation.dtm),
                cell(evaluation.dtc),
                cell(evaluation.draw_rank),
                cell(trap.map(percent)),
                cell(losing_replies.map(percent)),
            ]
        },
    ));
    table::write(out, "<<>>>>>", &rows)
}
