//! The whole-game benchmark, with the yardsticks that carry its figures to other machines.

mod chart;
#[allow(dead_code, missing_docs, reason = "only the solving is timed")]
#[path = "../../../solver/retrograde/tests/agreement/plain/mod.rs"]
mod plain;

use clap::Parser;
use cpu_time::ProcessTime;
use merels::{Metric, Rules, SolveOptions, SolveReport, Tablebase};
use merels_retrograde::bench::Trace;
use rayon::prelude::*;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Solves the game with 6 to 9 stones into temporary folders, and reports where the time goes.
#[derive(Parser)]
struct Args {
    /// Values only, without dtc
    #[arg(long)]
    wdl: bool,
    /// The numbers of stones to solve for
    #[arg(long, value_delimiter = ',', default_value = "6,7,8,9")]
    stones: Vec<u8>,
    /// Worker threads [default: one a core]
    #[arg(long)]
    threads: Option<usize>,
    /// Solve only the movement subspaces with at most this many stones a side
    #[arg(long)]
    up_to: Option<u8>,
    /// Instead, time every piece of work on one thread, and replay it for these numbers of workers
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u16).range(1..))]
    simulate: Vec<u16>,
    /// Leave out the memory bandwidth and the plain solver
    #[arg(long)]
    no_yardsticks: bool,
    /// Where to make the temporary folders
    #[arg(long, default_value = "target")]
    scratch: PathBuf,
    /// Write a chart of time a position to this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
}

fn options(args: &Args, stones: u8, metric: Metric) -> SolveOptions {
    let mut rules = Rules::default();
    rules.stones = stones;
    let mut options = SolveOptions::new(rules);
    (options.kind, options.threads) = (metric.into(), args.threads);
    options.up_to = args.up_to.map(|most| (most, most));
    options
}

/// Returns the report and the CPU seconds.
fn solve(args: &Args, stones: u8, metric: Metric) -> Outcome<(SolveReport, f64)> {
    let (options, directory) =
        (options(args, stones, metric), tempfile::tempdir_in(&args.scratch)?);
    let (rules, start, cpu) = (options.rules, Instant::now(), ProcessTime::now());
    let report =
        merels::solve(directory.path(), &options, |_| std::ops::ControlFlow::Continue(()))?;
    let (wall, cpu) = (start.elapsed().as_secs_f64(), cpu.elapsed().as_secs_f64());
    let positions = report.positions as f64;
    println!("\n{rules}, {metric}, {} threads, {}", report.threads, report.simd);
    println!("  {wall:.1} s wall, {cpu:.1} s CPU");
    println!(
        "  {:.1} million positions, {:.0} million a second, {:.2} ns of CPU each",
        positions / 1e6,
        positions / wall / 1e6,
        1e9 * cpu / positions
    );
    println!("  {:.3} GB on disk", Tablebase::open(directory.path())?.stats().bytes as f64 / 1e9);
    for (phase, time) in &report.phases {
        println!("  {:>7.2} s  {phase}", time.as_secs_f64());
    }
    Ok((report, cpu))
}

fn simulate(args: &Args, stones: u8, metric: Metric) -> Outcome<()> {
    let (mut options, directory) =
        (options(args, stones, metric), tempfile::tempdir_in(&args.scratch)?);
    options.threads = Some(1);
    let (start, cpu) = (Instant::now(), ProcessTime::now());
    let trace = Trace::record(directory.path(), &options)?;
    let (wall, cpu) = (start.elapsed().as_secs_f64(), cpu.elapsed().as_secs_f64());
    let alone = trace.replay(1).0.as_secs_f64();
    println!(
        "\n{}, {metric}, 1 thread: {wall:.1} s wall, {cpu:.1} s CPU, {alone:.1} s in tasks",
        options.rules
    );
    println!("Simulated, with memory bandwidth and the disk left out:");
    for &workers in &args.simulate {
        let (time, bytes) = trace.replay(workers.into());
        let (time, memory) = (time.as_secs_f64(), bytes as f64 / 1e9);
        println!(
            "  {workers:>4} workers: {time:>6.1} s, {:>5.1} times as fast, planes within {memory:.1} GB",
            alone / time
        );
    }
    Ok(())
}

/// The best of five copies of 1 GB on all cores, in bytes read and written a second.
fn bandwidth() -> f64 {
    let (source, mut target) = (vec![1u8; 1 << 30], vec![2u8; 1 << 30]);
    let copy = |_| {
        let start = Instant::now();
        target
            .par_chunks_mut(1 << 20)
            .zip(source.par_chunks(1 << 20))
            .for_each(|(to, from)| to.copy_from_slice(from));
        2.0 * black_box(&target).len() as f64 / start.elapsed().as_secs_f64()
    };
    (0..5).map(copy).fold(0.0, f64::max)
}

fn yardsticks(args: &Args) -> Outcome<()> {
    let (report, ours) = solve(args, 4, Metric::Dtm)?;
    let before = ProcessTime::now();
    black_box(plain::solve(plain::Rules { stones: [4; 2], fly_at: 3, ..Default::default() }));
    let cpu = before.elapsed().as_secs_f64();
    println!("\nThe tests' reference solver on the same game, in memory");
    println!(
        "  {cpu:.1} s CPU, {:.0} ns a position, {:.0} times as long",
        1e9 * cpu / report.positions as f64,
        cpu / ours
    );
    println!("\nMemory bandwidth: {:.1} GB/s, copying on all cores", bandwidth() / 1e9);
    Ok(())
}

fn main() -> Outcome<()> {
    let args = Args::parse();
    let metric = if args.wdl { Metric::Wdl } else { Metric::Dtc };
    if !args.simulate.is_empty() {
        return args.stones.iter().try_for_each(|&stones| simulate(&args, stones, metric));
    }
    let solves: Outcome<Vec<_>> =
        args.stones.iter().map(|&stones| Ok((stones, solve(&args, stones, metric)?.0))).collect();
    let solves = solves?;
    if let Some(path) = &args.chart {
        std::fs::write(path, chart::draw(metric, &solves))?;
    }
    if args.no_yardsticks { Ok(()) } else { yardsticks(&args) }
}
