//! `merels solve`.

use crate::answer::{plies, winner};
use crate::database::{DatabaseOptions, one_of};
use crate::failure::{Failure, Status};
use crate::progress;
use crate::terminal::{self, counted, grouped, safe};
use indicatif::{DecimalBytes, HumanDuration};
use merels::options::{Clash, KindOptions, read_size, read_stone_counts};
use merels::{
    Distance, Error, Evaluation, Metric, Position, Progress, Rules, SolveError, SolveOptions,
    SolveReport, Tablebase, UnsupportedOptions, Value,
};
use serde::{Serialize, Serializer};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Examples:
  merels solve                             Nine Men's Morris, into your data folder
  merels solve --metric dtm                Add distance to mate to it
  merels solve --ultra                     Add ranks to its draws, for stronger play
  merels solve --pocket --db pocket        Perfect play in a size that a phone can keep
  merels solve --pocket --from full --db pocket
  merels solve --variant six               Six Men's Morris; merels variants lists the games
  merels solve --stones 5 --db five        Five stones on the large board, in seconds
  merels solve --stones 8-9                A handicap: eight stones for White, nine for Black
  merels solve --up-to 6-5                 Only the endings up to six stones against five
  merels solve --metric wdl --compact --db small
  merels solve --variant morabaraba --metric wdl --memory 8G

After an interruption, the same command carries on from the last finished subspace.";

pub(super) const METRICS: [(&str, Metric); 3] =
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

    /// Make the smallest database that plays perfectly; it takes longer, and has no distances
    #[arg(long)]
    pocket: bool,

    /// Make the pocket database from this finished one of the same rules, which is only read
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    from: Option<PathBuf>,

    /// Also rank the draws, by the ending that each side can force
    #[arg(long)]
    ultra: bool,

    /// The most worker threads [default, and at most: one a core]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    full_tables: Option<String>,
    simd: &'static str,
    threads: u64,
    #[serde(serialize_with = "as_seconds")]
    phases: Vec<(&'static str, Duration)>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let directory = args.database.directory()?;
    let mut options = SolveOptions::new(args.database.rules()?);
    let Args { metric, compact, pocket, ultra: draw_ranks, from, .. } = args;
    options.kind = KindOptions { metric, compact, pocket, from, draw_ranks }.try_into()?;
    options.up_to = args.up_to;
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

fn solve_with_bar(directory: &Path, options: &SolveOptions) -> Result<SolveReport, SolveError> {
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
        let tables = match progress {
            Progress { pocketing: true, .. } => "pocket".to_owned(),
            Progress { ranking: true, .. } => "ranks".to_owned(),
            _ => progress.metric.to_string(),
        };
        bar.set_message(format!("subspace {}, {tables}", progress.subspace));
        ControlFlow::Continue(())
    })
}

impl From<Clash> for Failure {
    fn from(clash: Clash) -> Failure {
        let options = match clash {
            Clash::CompactDistances => "--compact goes with --metric wdl",
            Clash::RanksWithoutDistances => "--ultra or --metric wdl",
            Clash::PocketAndMore => "--metric, --ultra and --compact",
            Clash::SourceWithoutPocket => "--from goes with --pocket",
        };
        Failure::input(format!("{clash} ({options})"))
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Failure {
        let options = match &error {
            SolveError::Options(unsupported) => match unsupported {
                UnsupportedOptions::MatesUnderLimit => {
                    "--no-capture-limit and --endgame-limit go with --metric dtc".to_owned()
                }
                UnsupportedOptions::CompactUnderLimit => {
                    "--compact, or --no-capture-limit and --endgame-limit".to_owned()
                }
                UnsupportedOptions::CompactLasker => "--compact or --variant lasker".to_owned(),
                UnsupportedOptions::RanksUnderLimit => {
                    "--ultra, or --no-capture-limit and --endgame-limit".to_owned()
                }
                UnsupportedOptions::RanksLasker => "--ultra or --variant lasker".to_owned(),
                UnsupportedOptions::RanksOfPart => "--ultra without --up-to".to_owned(),
                UnsupportedOptions::PocketRules => "without --pocket".to_owned(),
                UnsupportedOptions::SmallAlready | UnsupportedOptions::LookAheadWithBans => {
                    "without --compact and --pocket".to_owned()
                }
                UnsupportedOptions::RanksOfSmallBoard => "without --ultra".to_owned(),
                UnsupportedOptions::RanksWithBans => "--ultra or --mill-return".to_owned(),
                UnsupportedOptions::MatesWithBans => {
                    "--mill-return goes with --metric dtc".to_owned()
                }
                _ => return Failure::input(error),
            },
            SolveError::OtherRules { holds, .. } if holds.tag().is_empty() => {
                "no rule options, or --db".to_owned()
            }
            SolveError::OtherRules { holds, .. } => {
                format!("{}, or --db", holds.tag())
            }
            SolveError::SourceOfOtherRules { holds, .. } if holds.tag().is_empty() => {
                "no rule options, or --from".to_owned()
            }
            SolveError::SourceOfOtherRules { holds, .. } => {
                format!("{}, or --from", holds.tag())
            }
            SolveError::NoSource(_) | SolveError::ForeignFullTables(_) => "--from".to_owned(),
            SolveError::NotCompact(_) => "without --compact, or with --db".to_owned(),
            SolveError::Compact(_) => "--metric wdl, or --db".to_owned(),
            SolveError::NotPocket(_) => "--db".to_owned(),
            SolveError::Pocket(_) => "--pocket, or --db".to_owned(),
            SolveError::NoMemory(_) => "--memory".to_owned(),
            SolveError::NoThreads(_) => "--threads".to_owned(),
            SolveError::Short(shortage) => {
                let (metric, endings) =
                    (|metric| format!("--metric {metric}"), |n| format!("--up-to {n}-{n}"));
                return Failure::failed(shortage.in_words("--memory", metric, endings));
            }
            _ => return Error::from(error).into(),
        };
        let error = Error::from(error);
        Failure::new(Status::of(&error), format!("{error} ({options})"))
    }
}

impl Solved {
    fn new(directory: &Path, report: SolveReport, took: Duration) -> Result<Solved, Error> {
        let tablebase = Tablebase::open(directory)?;
        let start = Position::start(tablebase.rules())?;
        let (found, verdict) = match tablebase.probe(&start) {
            Ok(found) => (Some(found), value_of_game(&start, &found)),
            Err(Error::NotSolved { remedy, .. }) => {
                let (game, command) = (start.rules(), merels_advice::remedy_command(&remedy));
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
            full_tables: report.full_tables.map(|path| path.display().to_string()),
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
        if let Some(full_tables) = &self.full_tables {
            writeln!(out, "The full tables in {} were not removed.", safe(full_tables))?;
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
