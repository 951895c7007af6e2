//! What the benchmarks share.

use cpu_time::ThreadTime;
use merels::notation::read_position;
use merels::{Error, Point, Position, Rules, Setup, Stats, Subspace};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// What a piece of work gives, and the seconds of this thread's CPU that it takes.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    (work(), start.elapsed().as_secs_f64())
}

/// Prints the rate at which `perft` counts the sequences of moves, while placing and while sliding.
pub fn report_perft(
    name: &str,
    perft: impl Fn(&Position, u8) -> Result<u64, Error>,
) -> Result<(), Error> {
    let phases = [
        ("placing", "........................ w 9 9", 6),
        ("sliding", ".WB.W.BBWWBWWBW.WB.W.B.B b 0 0", 9),
    ];
    for (phase, start, depth) in phases {
        let start = read_position(start, Rules::default())?;
        let (moves, seconds) = timed(|| perft(&start, depth));
        let moves = moves?;
        println!("perft {name}, {phase}, {moves} moves: {:.0} a second", moves as f64 / seconds);
    }
    Ok(())
}

/// Seeded random positions.
pub struct Sampler {
    rules: Rules,
    points: Vec<Point>,
    random: ChaCha8Rng,
}

impl Sampler {
    /// The same sequence in every run.
    pub fn new(rules: Rules) -> Sampler {
        Sampler { rules, points: Point::all().collect(), random: ChaCha8Rng::seed_from_u64(1993) }
    }

    /// Any board of a subspace, each as likely as the next.
    pub fn within(&mut self, subspace: Subspace) -> Result<Position, Error> {
        self.points.shuffle(&mut self.random);
        let (mover, rest) = self.points.split_at(subspace.mover.into());
        let mut setup = Setup::default();
        setup.white = mover.iter().copied().collect();
        setup.black = rest[..subspace.other.into()].iter().copied().collect();
        (setup.white_hand, setup.black_hand) = (subspace.mover_hand, subspace.other_hand);
        Ok(Position::new(self.rules, setup)?)
    }

    /// Positions from all of a database, each as likely as the next.
    pub fn scattered(&mut self, stats: &Stats, count: usize) -> Result<Vec<Position>, Error> {
        let mut all = 0;
        let ends: Vec<u64> = stats
            .subspaces
            .iter()
            .map(|s| {
                all += s.wins + s.draws + s.losses;
                all
            })
            .collect();
        let sample = |_| {
            let board = self.random.random_range(0..all);
            self.within(stats.subspaces[ends.partition_point(|&end| end <= board)].subspace)
        };
        (0..count).map(sample).collect()
    }
}
