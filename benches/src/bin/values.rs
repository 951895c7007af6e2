//! The time of one call of `Tablebase::values`, for the Python package's to be held against.

use clap::Parser;
use cpu_time::ProcessTime;
use merels::Tablebase;
use merels::notation::read_position;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

/// Prints the wall and the CPU seconds that the values of a file's positions take.
#[derive(Parser)]
struct Args {
    /// The database's directory
    db: PathBuf,
    /// A position a line
    positions: PathBuf,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args = Args::parse();
    let (base, text) = (Tablebase::open(args.db)?, std::fs::read_to_string(args.positions)?);
    let positions = text.lines().map(|line| read_position(line, base.rules()));
    let positions = positions.collect::<Result<Vec<_>, _>>()?;
    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    black_box(base.values(&positions)?);
    println!("{} {}", wall.elapsed().as_secs_f64(), cpu.elapsed().as_secs_f64());
    Ok(())
}
