//! Prints 10,000 seeded random games of up to 60 plies, to time `merels review` with.

use merels::{Position, Rules};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use std::io::{BufWriter, Write, stdout};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut random, mut out) = (ChaCha8Rng::seed_from_u64(1993), BufWriter::new(stdout()));
    for round in 1..=10_000 {
        writeln!(out, "[Round \"{round}\"]\n")?;
        let mut position = Position::start(Rules::default())?;
        for _ in 0..60 {
            let Some(&ply) = Vec::from_iter(position.moves()).choose(&mut random) else { break };
            write!(out, "{ply} ")?;
            position = position.play(ply)?;
        }
        writeln!(out, "*\n")?;
    }
    Ok(out.flush()?)
}
