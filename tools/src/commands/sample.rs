//! `merels sample`.

use super::query::label::{Label, move_labels};
use crate::database::{DatabaseOptions, one_of};
use crate::failure::Failure;
use crate::progress;
use crate::terminal::{self, counted};
use indicatif::ProgressBar;
use merels::notation::Labels;
use merels::sample::{Distances, Order, Owing, Sample, SampleError, Sampler, Selection, Split};
use merels::{OpenOptions, Subspace, Tablebase, Value};
use rayon::prelude::*;
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

const EXAMPLES: &str = "\
Examples:
  merels sample --count 1000000 --seed 1 --json      Labelled boards from the whole game
  merels sample --subspace 4-4 --value win --all     Every win of four stones against four
  merels sample --value win --dtc 5..9 --only-move   Ten puzzles
  merels sample --from-games --count 5000            Positions that come up in play
  merels sample --from-games --all-moves --critical --split train --json    Training data

It prints a position a line, as query --batch does: with its value, dtc and dtm, between tabs.
A subspace is named by the mover's stones, the other side's, and then their hands.";

const WHICH: &str = "Which positions";

/// The lines that a thread writes out at a time.
const LINES_A_THREAD: usize = 4096;

/// Draw positions of a kind at random, or list them all
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many to draw; a board may come more than once
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: u64,

    /// List one board of each class of the 16 symmetries
    #[arg(long, conflicts_with_all = ["count", "from_games"])]
    all: bool,

    /// Draw among the positions of plausible games, and not among all boards
    #[arg(long)]
    from_games: bool,

    /// The same seed gives the same positions [default: a new one, shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write each position as a Sanmill FEN
    #[arg(long)]
    fen: bool,

    /// Give every move's value too; with --from-games, positions that owe a removal are then included
    #[arg(long)]
    all_moves: bool,

    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,

    /// Only these subspaces, such as 8-7 or 6-5-1-1
    #[arg(long, value_name = "COUNTS", value_delimiter = ',', help_heading = WHICH)]
    subspace: Vec<Subspace>,

    /// Only this value, for the side to move
    #[arg(long, help_heading = WHICH)]
    #[arg(value_parser = one_of([("win", Value::Win), ("draw", Value::Draw), ("loss", Value::Loss)]))]
    value: Option<Value>,

    /// Only these plies to the next removal: 7, 5..9 with both ends, 5.. or ..9
    #[arg(long, value_name = "RANGE", help_heading = WHICH)]
    dtc: Option<Distances>,

    /// Only these plies to the end of the game
    #[arg(long, value_name = "RANGE", help_heading = WHICH)]
    dtm: Option<Distances>,

    /// Only where exactly one move holds the value
    #[arg(long, help_heading = WHICH)]
    only_move: bool,

    /// Only where some move lowers the value
    #[arg(long, help_heading = WHICH)]
    critical: bool,

    /// Only where the side to move would do better if it could pass
    #[arg(long, help_heading = WHICH)]
    zugzwang: bool,

    /// Only where the side to move has closed a mill, and owes its removal
    #[arg(long, help_heading = WHICH)]
    owing: bool,

    /// Only this part of all positions; the two share none, under any seed, symmetry or colours
    #[arg(long, help_heading = WHICH, value_parser = one_of([("train", Split::Train), ("test", Split::Test)]))]
    split: Option<Split>,

    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut options = OpenOptions::default();
    options.threads = NonZeroUsize::new(rayon::current_num_threads());
    let tablebase = args.database.open_with(&options)?;
    // A fresh seed is short enough to type again.
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let mut sampler = Sampler::new(&tablebase, &args.order(seed))?;
    if !sampler.unsolved().is_empty() {
        let unsolved = counted(sampler.unsolved().len() as u64, "subspace", "subspaces");
        terminal::note(format!("note: this leaves out {unsolved}, not solved far enough"));
    }
    if args.seed.is_none() && !args.all {
        terminal::note(format!("note: --seed {seed} draws these again"));
    }

    let bar = progress::bar((!args.all).then_some(args.count));
    loop {
        let samples = sampler.next_batch(|| ControlFlow::Continue(()))?;
        if samples.is_empty() {
            return Ok(());
        }
        args.print(&tablebase, &samples, &bar)?;
    }
}

impl Args {
    fn order(&self, seed: u64) -> Order {
        let mut order = Order::new(match (self.all, self.from_games) {
            (true, _) => Selection::All,
            (_, true) => Selection::FromGames { count: self.count, seed },
            _ => Selection::Uniform { count: self.count, seed },
        });
        (order.subspaces, order.value) = (self.subspace.clone(), self.value);
        (order.dtc, order.dtm, order.only_move) = (self.dtc, self.dtm, self.only_move);
        (order.critical, order.zugzwang, order.split) = (self.critical, self.zugzwang, self.split);
        order.owing = match (self.owing, self.all_moves) {
            (true, _) => Owing::Only,
            (_, true) => Owing::InGames,
            _ => Owing::Never,
        };
        order
    }

    fn print(
        &self,
        tablebase: &Tablebase,
        samples: &[Sample],
        bar: &ProgressBar,
    ) -> Result<(), Failure> {
        let pages: Result<Vec<_>, Failure> = samples
            .par_chunks(LINES_A_THREAD)
            .map(|samples| self.page(tablebase, samples))
            .collect();
        let mut out = terminal::output();
        bar.inc(samples.len() as u64);
        // The bar may share a terminal with the output.
        bar.suspend(|| {
            pages?.iter().try_for_each(|page| out.write_all(page))?;
            Ok(out.flush()?)
        })
    }

    fn page(&self, tablebase: &Tablebase, samples: &[Sample]) -> Result<Vec<u8>, Failure> {
        let mut page = Vec::new();
        for sample in samples {
            let mut label = Label::new(tablebase, &sample.position, sample.evaluation, self.fen);
            if self.all_moves {
                label.moves = Some(move_labels(tablebase, &sample.position, Labels::Coordinates)?);
            }
            if self.json {
                terminal::write_json(&mut page, &label)?;
            } else {
                label.write_line(&mut page)?;
            }
        }
        Ok(page)
    }
}

impl From<SampleError> for Failure {
    fn from(error: SampleError) -> Failure {
        match error {
            SampleError::NothingFits(_) => {
                Failure::input(format!("{error}; merels stats shows what each subspace holds"))
            }
            SampleError::NotMet(_) => {
                Failure::input(format!("{error}; leave out --from-games to draw among all boards"))
            }
            error => merels::Error::from(error).into(),
        }
    }
}
