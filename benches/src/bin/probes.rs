//! Probe rates of a database, on one thread, with its files in the page cache.

use clap::Parser;
use merels::{Error, Position, Tablebase};
use merels_benches::Sampler;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

/// Measures how fast a database answers.
#[derive(Parser)]
struct Args {
    /// The database's directory
    db: PathBuf,
}

/// Mean seconds a probe.
fn time<T>(
    positions: &[Position],
    rounds: usize,
    probe: impl Fn(&Position) -> Result<T, Error>,
) -> Result<f64, Error> {
    let start = Instant::now();
    for _ in 0..rounds {
        positions
            .iter()
            .try_for_each(|position| probe(position).map(|found| drop(black_box(found))))?;
    }
    Ok(start.elapsed().as_secs_f64() / (rounds * positions.len()) as f64)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let base = Tablebase::open(Args::parse().db)?;
    let (stats, mut sampler) = (base.stats(), Sampler::new(base.rules()));
    if stats.subspaces.is_empty() {
        return Err("the database is empty; solve it first".into());
    }
    let value = |position: &Position| base.value(position);
    let count = if stats.compact { 20_000 } else { 500_000 };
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
    let cached = sampler.scattered(&stats, 2000)?;
    time(&cached, 1, value)?;
    println!("values of 2,000 cached blocks: {:.0} a second", 1.0 / time(&cached, 2000, value)?);
    let seconds = time(&sampler.scattered(&stats, count / 5)?, 1, |position| base.probe(position))?;
    println!("scattered values with distances: {:.0} a second", 1.0 / seconds);
    Ok(())
}
