//! `merels review`.

use crate::database::DatabaseOptions;
use crate::failure::{Failure, Status};
use crate::review::{Review, annotate, write_report, write_text};
use crate::terminal::{self, counted};
use clap::ValueHint;
use indicatif::ProgressBar;
use merels::notation::{GameInFile, Games, Labels, rules_of_record, write_record};
use merels::review::Overview;
use merels::{Error, Tablebase};
use merels_advice::{explain, explain_text};
use rayon::prelude::*;
use serde::Serialize;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  merels review game.txt                            Find where a game was lost
  echo \"d6 f4 b4 g4 e4 f6\" | merels review -        Review moves that were pasted
  merels review playok.txt --numbers                Name the points 1 to 24, as PlayOK does
  merels review games.pgn --json > reviews.jsonl    One line of JSON a game
  merels review games.pgn --annotate > notes.pgn    A record with marks and comments
  merels review club.pgn --player Ann --summary     What Ann gets wrong most often";

/// The plies that are reviewed at once, for each thread. This bounds the memory.
const BATCH_PLIES: usize = 4000;

/// As much of a file as is read to learn the rules of its first game.
const HEAD_BYTES: u64 = 64 << 10;

/// Find the mistakes in recorded games, and say why they are mistakes
///
/// Reads Sanmill, PlayOK and GoldToken records and plain lists of moves, one game or thousands.
/// A mistake is a move that turns a win into a draw or a loss, or a draw into a loss. A bad game is
/// reported, and the rest are still reviewed. With no --db or rule options, the first game's tags
/// or settings choose the database.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file of games, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,

    /// Write one line of JSON for each game
    #[arg(long)]
    json: bool,

    /// Write the games as a record with marks and comments, which reads back in
    #[arg(long, conflicts_with = "json")]
    annotate: bool,

    /// Write only the summary of all the games: mistakes by phase and reason, and positions that recur
    #[arg(long, conflicts_with = "annotate")]
    summary: bool,

    /// Review only the games of this player, and sum up only that player's moves
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Name the points 1 to 24 instead of a7 to g1
    #[arg(long)]
    numbers: bool,

    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let unreadable = |error| Failure::file(&args.file, error);
    let chosen = args.database.is_chosen().then(|| args.database.open()).transpose()?;
    let (mut source, bytes) = open(&args.file).map_err(unreadable)?;
    let is_typed = bytes.is_none() && io::IsTerminal::is_terminal(&io::stdin());
    let (mut head, most) = (Vec::new(), if chosen.is_some() || is_typed { 0 } else { HEAD_BYTES });
    source.by_ref().take(most).read_to_end(&mut head).map_err(unreadable)?;
    let tablebase =
        chosen.map_or_else(|| args.database.open_preferring(rules_of_record(&head)), Ok)?;
    let source = io::Cursor::new(head).chain(source);
    // A spinner would draw over the moves that someone is typing.
    let bar = if is_typed { ProgressBar::hidden() } else { crate::progress::bar(bytes) };
    let mut games = Games::new(bar.wrap_read(source), tablebase.rules());
    let mut tally = Tally { overview: Overview::new(args.player.as_deref()), ..Tally::default() };
    loop {
        let (mut batch, broken) = next_batch(&mut games);
        let is_last = batch.is_empty();
        tally.games += batch.len() as u64;
        batch.retain(|game| {
            game.record.as_ref().map_or(true, |record| tally.overview.wants(record))
        });
        let reports: Vec<_> =
            batch.into_par_iter().map(|game| report(&args, &tablebase, game)).collect();
        bar.suspend(|| tally.write(&args, reports))?;
        bar.set_message(counted(tally.games, "game", "games"));
        if let Some(error) = broken {
            return Err(unreadable(error));
        }
        if is_last {
            return tally.conclude(&args);
        }
    }
}

/// The stream, with its length if that is known.
fn open(path: &Path) -> io::Result<(Box<dyn Read>, Option<u64>)> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), None));
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((Box::new(file), metadata.is_file().then_some(metadata.len())))
}

/// Enough games to keep the threads busy, and the error if reading broke off after them.
fn next_batch(games: &mut Games<impl Read>) -> (Vec<GameInFile>, Option<io::Error>) {
    let (mut batch, mut plies) = (Vec::new(), 0);
    while plies < BATCH_PLIES * rayon::current_num_threads() {
        match games.next() {
            Some(Ok(game)) => {
                // Tags take room too, so even an empty game counts.
                plies += 30 + game.record.as_ref().map_or(0, |record| record.moves.len());
                batch.push(game);
            }
            Some(Err(error)) => return (batch, Some(error)),
            None => break,
        }
    }
    (batch, None)
}

/// A line of JSON: the game's place, and its review or its error.
#[derive(Serialize)]
struct Located<T> {
    game: u64,
    line_number: u64,
    #[serde(flatten)]
    body: T,
}

#[derive(Serialize)]
struct Refusal {
    error: String,
    #[serde(skip)]
    status: Status,
}

/// A game's review, with what is written of it.
struct Reviewed {
    number: u64,
    review: Review,
    output: Vec<u8>,
}

/// A game's output, or why it has none.
fn report(
    args: &Args,
    tablebase: &Tablebase,
    game: GameInFile,
) -> Result<Reviewed, Located<Refusal>> {
    let (number, line_number) = (game.number, game.line);
    let refuse =
        |status, error| Located { game: number, line_number, body: Refusal { error, status } };
    let mut record = game.record.map_err(|error| refuse(Status::Input, explain_text(&error)))?;
    let labels = if args.numbers { Labels::Numbers } else { Labels::Coordinates };
    let review = Review::new(tablebase, &record, labels).map_err(|error: Error| {
        refuse(
            Status::of(&error),
            format!("game {number}, line {line_number}: {}", explain(&error)),
        )
    })?;
    let mut output = Vec::new();
    let written = if args.summary {
        Ok(())
    } else if args.json {
        terminal::write_json(&mut output, &Located { game: number, line_number, body: &review })
    } else if args.annotate {
        annotate(&mut record, &review);
        output.write_all(write_record(&record, labels).as_bytes())
    } else {
        write_text(&mut output, number, &review)
    };
    written.map_err(|error| refuse(Status::Failed, error.to_string()))?;
    Ok(Reviewed { number, review, output })
}

#[derive(Default)]
struct Tally {
    games: u64,
    reviewed: u64,
    refused: u64,
    overview: Overview,
    /// The least status among the games that were refused.
    status: Option<Status>,
}

impl Tally {
    fn write(
        &mut self,
        args: &Args,
        reports: Vec<Result<Reviewed, Located<Refusal>>>,
    ) -> Result<(), Failure> {
        let mut out = terminal::output();
        for report in reports {
            match report {
                Ok(Reviewed { number, review, output }) => {
                    if self.reviewed > 0 && !args.json && !args.summary {
                        writeln!(out)?;
                    }
                    out.write_all(&output)?;
                    self.overview.add(number, &review);
                    self.reviewed += 1;
                }
                Err(refusal) => {
                    if args.json && !args.summary {
                        terminal::write_json(&mut out, &refusal)?;
                    }
                    // On a terminal the error then stands between its neighbours.
                    out.flush()?;
                    let Refusal { status, error } = refusal.body;
                    // With nobody to hear of bad games, going on would pass them over in silence.
                    terminal::try_note(format!("error: {error}"))
                        .map_err(|_| Failure::new(status, error))?;
                    self.refused += 1;
                    self.status = self.status.into_iter().chain([status]).min();
                }
            }
        }
        Ok(out.flush()?)
    }

    fn conclude(self, args: &Args) -> Result<(), Failure> {
        if self.games == 0 {
            let source = match args.file.to_string_lossy() {
                name if name == "-" => "standard input".into(),
                name => name,
            };
            return Err(Failure::input(format!(
                "{source} holds no moves; give a game record, or a list such as: d6 f4 b4 g4"
            )));
        }
        let (report, mut out) = (self.overview.report()?, terminal::output());
        let is_text = !args.json && !args.annotate;
        if args.summary && args.json {
            terminal::write_json(&mut out, &report)?;
        } else if args.summary {
            write_report(&mut out, &report)?;
        } else if is_text && (self.reviewed > 1 || args.player.is_some()) {
            writeln!(out)?;
            write_report(&mut out, &report)?;
        }
        out.flush()?;
        let games = counted(self.games, "game", "games");
        let message = format!("{} of {games} could not be reviewed", self.refused);
        self.status.map_or(Ok(()), |status| Err(Failure::new(status, message)))
    }
}
