//! `merels verify`.

use super::solve::METRICS;
use crate::database::{DatabaseOptions, one_of};
use crate::failure::{Failure, Status};
use crate::progress;
use crate::terminal::{self, counted, grouped, safe};
use merels::options::read_stone_counts;
use merels::verify::{Finding, UncheckableChoice, VerifyOptions, VerifyReport, verify};
use merels::{Metric, Subspace};
use serde::Serialize;
use std::io::{self, Write};

const EXAMPLES: &str = "\
Examples:
  merels verify                          Every checksum, and a sample of every subspace
  merels verify --seed 7 --samples 5000  Another sample, and a larger one
  merels verify --full --metric wdl      Every value, in minutes
  merels verify --full --up-to 6-6       Every position with at most six stones a side
  merels verify --full 8-7 7-8           Every position of two subspaces";

/// Check a database: its checksums, and stored positions against their moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Check the positions of these subspaces only, such as 6-5, or 6-5-1-1 with the hands
    #[arg(value_name = "SUBSPACE")]
    subspaces: Vec<Subspace>,

    /// Check every position instead of a sample, and work out the counts and digests again
    #[arg(long)]
    full: bool,

    /// Check entries up to this metric only [default: all that are stored]
    #[arg(long, value_parser = one_of(METRICS))]
    metric: Option<Metric>,

    /// Check only the movement subspaces where one side has at most M stones and the other at most N
    #[arg(long, value_name = "M-N", value_parser = read_stone_counts)]
    up_to: Option<(u8, u8)>,

    /// Positions to sample from each subspace [default: 1000; fewer if compact, pocket or beyond 400 subspaces]
    #[arg(long, value_name = "N", conflicts_with = "full")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    samples: Option<u32>,

    /// Chooses the sample
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "full")]
    seed: u64,

    /// Print one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.database.open() {
        // A damaged manifest belongs in the report.
        Ok(_) | Err(Failure::Error(Status::Failed, _)) => {}
        Err(failure) => return Err(failure),
    }
    let mut options = VerifyOptions::default();
    (options.full, options.subspaces, options.up_to) = (args.full, args.subspaces, args.up_to);
    (options.samples, options.seed, options.metric) = (args.samples, args.seed, args.metric);
    let bar = progress::bar(Some(1)).with_message("checksums");
    let mut report = verify(args.database.directory()?, &options, |done, total| {
        bar.set_message("positions");
        bar.set_length(total);
        bar.set_position(done);
    })?;
    drop(bar);
    for finding in &mut report.findings {
        let mend = finding.damage.map(|damage| format!("; {}", merels_advice::mend(damage)));
        finding.problem.extend(mend);
    }

    let mut out = terminal::output();
    let written = if args.json {
        let (ok, seconds) = (report.findings.is_empty(), report.elapsed.as_secs_f64());
        let positions_per_second = rate(&report);
        terminal::write_json(
            &mut out,
            &Verified { ok, report: &report, seconds, positions_per_second },
        )
    } else {
        write_text(&mut out, &report, args.full)
    };
    conclude(written.and_then(|()| out.flush()), &report.findings, "the database failed its check")
}

impl From<UncheckableChoice> for Failure {
    fn from(choice: UncheckableChoice) -> Failure {
        match choice {
            UncheckableChoice::Database(error) => error.into(),
            UncheckableChoice::NoSuchSubspace { .. } => {
                Failure::input(format!("{choice}; merels stats lists those that it has"))
            }
            UncheckableChoice::TooFewStones(a, b) => {
                Failure::input(format!("--up-to {a}-{b} checks nothing; choose 3-3 or more"))
            }
            choice => Failure::input(choice),
        }
    }
}

/// Findings fail a command even if nobody stayed to read them.
pub(super) fn conclude(
    written: io::Result<()>,
    findings: &[Finding],
    verdict: &str,
) -> Result<(), Failure> {
    match findings {
        [] => Ok(written?),
        [first, ..] => Err(Failure::failed(format!("{verdict}, first at {first}"))),
    }
}

fn rate(report: &VerifyReport) -> u64 {
    (report.positions as f64 / report.elapsed.as_secs_f64().max(1e-9)) as u64
}

#[derive(Serialize)]
struct Verified<'a> {
    ok: bool,
    #[serde(flatten)]
    report: &'a VerifyReport,
    seconds: f64,
    positions_per_second: u64,
}

fn write_text(out: &mut impl Write, report: &VerifyReport, full: bool) -> io::Result<()> {
    for finding in &report.findings {
        writeln!(out, "{}", safe(&finding.to_string()))?;
    }
    let subspaces = |count| counted(count as u64, "subspace", "subspaces");
    writeln!(out, "Checksums:    {}", counted(report.tables as u64, "table", "tables"))?;
    writeln!(
        out,
        "Positions:    {} {} {}, in {:.1} s ({} a second)",
        grouped(report.positions),
        if full { "to cover" } else { "sampled from" },
        subspaces(report.subspaces),
        report.elapsed.as_secs_f64(),
        grouped(rate(report)),
    )?;
    if full {
        writeln!(out, "Recounted:    the counts and digests of {}", subspaces(report.recounted))?;
    }
    for unchecked in &report.unchecked {
        writeln!(out, "Not checked:  {unchecked}")?;
    }
    if report.findings.is_empty() {
        return writeln!(out, "Passed: nothing wrong was found.");
    }
    let of_files = report.findings.iter().filter(|finding| finding.position.is_none()).count();
    writeln!(
        out,
        "Failed: {} and {}.",
        counted(of_files as u64, "fault of a file", "faults of files"),
        counted(report.bad_positions, "bad position", "bad positions"),
    )?;
    if report.findings.len() > of_files {
        writeln!(
            out,
            "Wrong entries pass their checksums, so solve again into an empty directory."
        )?;
    }
    Ok(())
}
