//! As `probes`, for the calls that a search loop or a large batch would make.

use clap::Parser;
use merels::{OpenOptions, Position, Tablebase};
use merels_benches::{Sampler, report_perft, timed};
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::path::PathBuf;

const SCATTERED: usize = 1_000_000;

/// Measures the move iterator, and many probes in one call.
#[derive(Parser)]
struct Args {
    /// The database's directory
    db: PathBuf,
}

fn perft(position: &Position, depth: u8) -> u64 {
    if depth == 1 {
        return position.moves().count() as u64;
    }
    position.moves().map(|ply| perft(&position.play_unchecked(ply), depth - 1)).sum()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = OpenOptions::default();
    options.threads = NonZeroUsize::new(1);
    let base = Tablebase::open_with(Args::parse().db, &options)?;
    let (stats, mut sampler) = (base.stats(), Sampler::new(base.rules()));
    if stats.subspaces.is_empty() {
        return Err("the database is empty; solve it first".into());
    }
    report_perft("by moves and play_unchecked", |start, depth| Ok(perft(start, depth)))?;
    for pass in ["mapping the pages", "pages mapped"] {
        let positions = sampler.scattered(&stats, SCATTERED)?;
        let (values, seconds) = timed(|| base.values(&positions));
        black_box(values?);
        println!(
            "scattered values in one call, {pass}: {:.0} a second",
            SCATTERED as f64 / seconds
        );
    }
    Ok(())
}
