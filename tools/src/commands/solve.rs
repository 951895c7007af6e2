//! `merels solve`.

use crate::answer::{plies, winner};
use crate::database::{DatabaseOptions, one_of};
use crate::failure::Failure;
use crate::progress;
use crate::terminal::{self, counted, grouped, safe};
use indicatif::{DecimalBytes, HumanDuration};
use merels::{
    Distance, Error, Evaluation, Metric, Position, Rules, SolveOptions, SolveReport, Tablebase,
    Value,
};
use serde::{Serialize, Serializer};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Examples:
  merels solve                             Nine Men's Morris, into your data folder
  merels solve --metric dtm                Add distance to mate to it
  merels solve --stones 5 --db five        A small game, in seconds
  merels solve --up-to 6-5                 Only the endings up to six stones against five
  merels solve --metric wdl --compact --db small
  merels solve --variant morabaraba --metric wdl --memory 8G

After an interruption, the same command carries on from the last finished subspace.";

const METRICS: [(&str, Metric); 3] =
    [("wdl", Metric::Wdl), ("dtc", Metric::Dtc), ("dtm", Metric::Dtm)];

/// Solve a game into a database, or carry on with one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Values alone, with plies to the next removal, or also with plies to the end of the game
    #[arg(long, default_value = "dtc", value_parser = one_of(METRICS))]
    metric: Metric,

    /// Only the movement subspaces in which one side has at most M stones and the other at most N
    #[arg(long, value_name = "M-N", value_parser = read_stone_counts)]
    up_to: Option<(u8, u8)>,

    /// Make a smaller database that is slower to probe; it goes with --metric wdl
    #[arg(long)]
    compact: bool,

    /// Worker threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// The most memory to use, such as 4G or 512M
    #[arg(long, value_name = "SIZE", value_parser = read_size)]
    memory: Option<u64>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    database: DatabaseOptions,
}

#[derive(Serialize)]
struct Solved {
    rules: Rules,
    directory: String,
    /// Of the start position, if the solve reached it.
    value: Option<Value>,
    dtc: Option<Distance>,
    dtm: Option<Distance>,
    verdict: String,
    seconds: f64,
    bytes: u64,
    positions: u64,
    written: u64,
    kept: u64,
    repaired: Vec<String>,
    simd: &'static str,
    threads: u64,
    #[serde(serialize_with = "as_seconds")]
    phases: Vec<(&'static str, Duration)>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let directory = args.database.directory()?;
    let mut options = SolveOptions::new(args.database.rules()?);
    options.metric = args.metric;
    options.up_to = args.up_to;
    options.compact = args.compact;
    options.threads = args.threads.map(usize::from);
    options.memory = args.memory;

    let began = Instant::now();
    let report = solve_with_bar(&directory, &options)?;
    let solved = Solved::new(&directory, report, began.elapsed())?;

    let mut out = terminal::output();
    if args.json {
        terminal::write_json(&mut out, &solved)?;
    } else {
        solved.write_text(&mut out)?;
    }
    Ok(out.flush()?)
}

fn solve_with_bar(directory: &Path, options: &SolveOptions) -> Result<SolveReport, Error> {
    // There is no bar before the first report, so that a refusal stands alone.
    let mut shown = None;
    merels::solve(directory, options, |progress| {
        // Work that an earlier run did must not count toward the rate.
        let bar = shown.get_or_insert_with(|| {
            let bar = progress::bar(Some(progress.total));
            bar.set_position(progress.done);
            bar.reset_eta();
            bar
        });
        bar.set_length(progress.total);
        bar.set_position(progress.done);
        bar.set_message(format!("subspace {}, {}", progress.subspace, progress.metric));
    })
}

impl Solved {
    fn new(directory: &Path, report: SolveReport, took: Duration) -> Result<Solved, Error> {
        let tablebase = Tablebase::open(directory)?;
        let start = Position::start(tablebase.rules())?;
        let (found, verdict) = match tablebase.probe(&start) {
            Ok(found) => (Some(found), value_of_game(&start, &found)),
            Err(Error::NotSolved { command, .. }) => {
                let game = start.rules();
                (None, format!("Part of {game} is solved; add the rest with: {command}"))
            }
            Err(error) => return Err(error),
        };
        Ok(Solved {
            rules: start.rules(),
            directory: directory.display().to_string(),
            value: found.map(|found| found.value),
            dtc: found.and_then(|found| found.dtc),
            dtm: found.and_then(|found| found.dtm),
            verdict,
            seconds: took.as_secs_f64(),
            bytes: tablebase.stats().bytes,
            positions: report.positions,
            written: report.written as u64,
            kept: report.kept as u64,
            repaired: report.repaired,
            simd: report.simd,
            threads: report.threads as u64,
            phases: report.phases,
        })
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}\n", safe(&self.verdict))?;
        for file in &self.repaired {
            writeln!(out, "Wrote {} again: it was missing or damaged.", safe(file))?;
        }
        if self.written == 0 {
            writeln!(out, "Everything was solved already.")?;
        } else {
            let threads = counted(self.threads, "thread", "threads");
            let (positions, time) = (grouped(self.positions), time_in_words(self.seconds));
            writeln!(out, "Solved {positions} positions in {time} ({threads}, {}).", self.simd)?;
        }
        if self.written > 0 && self.kept > 0 {
            writeln!(out, "Kept {} from before.", counted(self.kept, "table", "tables"))?;
        }
        let (size, directory) = (DecimalBytes(self.bytes), safe(&self.directory));
        writeln!(out, "The database takes {size} in {directory}")
    }
}

fn value_of_game(start: &Position, found: &Evaluation) -> String {
    let length = found.dtm.map(|dtm| format!(" in {}", plies(dtm))).unwrap_or_default();
    match winner(start, found.value) {
        Some(side) => format!("{} is a win for {side}{length}.", start.rules()),
        None => format!("{} is a draw.", start.rules()),
    }
}

fn time_in_words(seconds: f64) -> String {
    if seconds < 600.0 {
        return format!("{seconds:.1} seconds");
    }
    HumanDuration(Duration::from_secs_f64(seconds)).to_string()
}

fn as_seconds<S: Serializer>(phases: &[(&str, Duration)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(phases.iter().map(|(name, time)| (name, time.as_secs_f64())))
}

pub(super) fn read_stone_counts(text: &str) -> Result<(u8, u8), &'static str> {
    let count = |text: &str| text.trim().parse().ok().filter(|count| (3..=12).contains(count));
    let counts = text.split_once('-').and_then(|(one, other)| count(one).zip(count(other)));
    counts.ok_or("write two stone counts from 3 to 12, such as 6-5")
}

/// Reads sizes as `dd` does: `4G` and `4GiB` are powers of 1024, and `4GB` of 1000.
fn read_size(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = unit.get(..1).and_then(|prefix| "kmgt".find(prefix)).map(|index| index + 1);
    let scale = match (power, unit.get(1..)) {
        (Some(power), Some("" | "i" | "ib")) => Some(1024_f64.powi(power as i32)),
        (Some(power), Some("b")) => Some(1000_f64.powi(power as i32)),
        _ => matches!(unit, "" | "b").then_some(1.0),
    };
    let bytes = number.trim().parse::<f64>().ok().zip(scale).map(|(count, scale)| count * scale);
    let bytes = bytes.filter(|bytes| (1.0..u64::MAX as f64).contains(bytes));
    bytes.map(|bytes| bytes as u64).ok_or("write a size such as 4G, 512M or 1.5GiB")
}

#[cfg(test)]
mod tests {
    use super::read_size;

    #[test]
    fn sizes_read_in_binary_unless_the_unit_is_decimal() {
        for (text, bytes) in [
            ("4G", 4 << 30),
            ("4GiB", 4 << 30),
            ("4 gi", 4 << 30),
            ("4GB", 4_000_000_000),
            ("512M", 512 << 20),
            ("1.5g", 3 << 29),
            ("4096", 4096),
            ("4096B", 4096),
        ] {
            assert_eq!(read_size(text), Ok(bytes), "{text}");
        }
    }

    #[test]
    fn what_is_no_size_is_refused() {
        for text in ["", "G", "0", "-4G", "4X", "4GG", "4é", "1,5G", "nan", "1e3", "99999999T"] {
            assert!(read_size(text).is_err(), "{text}");
        }
    }
}
