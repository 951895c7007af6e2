//! Rates of moves and probes, by one thread's CPU time, with the files in the page cache.

use clap::Parser;
use merels::{Error, Position, Tablebase};
use merels_benches::{Sampler, timed};
use std::hint::black_box;
use std::path::PathBuf;

/// Measures how fast a database answers.
#[derive(Parser)]
struct Args {
    /// The database's directory
    db: PathBuf,
    /// Only the values of cached blocks, which is quick enough to repeat many times
    #[arg(long)]
    cached: bool,
}

/// Mean seconds a probe.
fn time<T>(
    positions: &[Position],
    rounds: usize,
    probe: impl Fn(&Position) -> Result<T, Error>,
) -> Result<f64, Error> {
    let mut all = (0..rounds).flat_map(|_| positions);
    let (done, seconds) =
        timed(|| all.try_for_each(|position| probe(position).map(|found| drop(black_box(found)))));
    done.map(|()| seconds / (rounds * positions.len()) as f64)
}

fn report_cached(base: &Tablebase, positions: &[Position]) -> Result<(), Error> {
    let value = |position: &Position| base.value(position);
    time(positions, 1, value)?;
    println!("values of 2,000 cached blocks: {:.0} a second", 1.0 / time(positions, 2000, value)?);
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args = Args::parse();
    let base = Tablebase::open(args.db)?;
    let (stats, mut sampler) = (base.stats(), Sampler::new(base.rules()));
    if stats.subspaces.is_empty() {
        return Err("the database is empty; solve it first".into());
    }
    let value = |position: &Position| base.value(position);
    if args.cached {
        // Enough to fill the cache, as the whole run does.
        time(&sampler.scattered(&stats, 100_000)?, 1, value)?;
        return Ok(report_cached(&base, &sampler.scattered(&stats, 2000)?)?);
    }
    let count = if stats.compact { 20_000 } else { 1_000_000 };
    for pass in ["mapping the pages", "pages mapped"] {
        let seconds = time(&sampler.scattered(&stats, count)?, 1, value)?;
        println!("scattered values, {pass}: {:.0} a second", 1.0 / seconds);
    }
    if stats.compact {
        let mut means = Vec::new();
        for subspace in stats.subspaces.iter().map(|stats| stats.subspace) {
            let positions: Result<Vec<_>, _> = (0..300).map(|_| sampler.within(subspace)).collect();
            means.push((time(&positions?, 1, value)?, subspace));
        }
        means.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (seconds, subspace) in means.iter().take(3) {
            println!("slowest subspaces: {subspace}, {:.3} ms a value", 1e3 * seconds);
        }
        return Ok(());
    }
    report_cached(&base, &sampler.scattered(&stats, 2000)?)?;
    let seconds =
        time(&sampler.scattered(&stats, count / 10)?, 1, |position| base.probe(position))?;
    println!("scattered values with distances: {:.0} a second", 1.0 / seconds);
    Ok(())
}
