//! `merels play`.

mod dialogue;
mod engine;
mod game;

use crate::database::DatabaseOptions;
use crate::failure::Failure;
use crate::position_options::{LabelOptions, PositionOptions};
use dialogue::Dialogue;
use engine::{Engine, Level};
use game::Game;
use merels::{Metric, Side};
use rand::{Rng, SeedableRng, TryRngCore};
use rand_chacha::ChaCha8Rng;

const EXAMPLES: &str = "\
Examples:
  merels play                                  Begin, as White, against perfect play
  merels play --side black --level medium      Let a weaker engine begin
  merels play --side random --seed 7           Draw lots; the same seed gives the same game
  merels play --moves \"d6 f4 b4 g4 e4 f6\"      Go on from these moves
  merels play \"WW.B.B..W...B.......B..W w 0 0\"

At the prompt, type a move such as d6, a1-d1 or d5xg4, or hint, undo, save FILE, help or quit.";

/// Play a game in the terminal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    start: PositionOptions,

    /// The side that you play [default: the side to move]
    #[arg(long)]
    side: Option<Seat>,

    /// How well the engine plays
    #[arg(long, default_value = "perfect")]
    level: Level,

    /// Fixes the lot and the engine's choices, so that a game can be played again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    labels: LabelOptions,

    #[command(flatten)]
    database: DatabaseOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Seat {
    White,
    Black,
    Random,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let tablebase = args.database.open()?;
    let (start, moves) = args.start.read(tablebase.rules())?;
    let mut game = Game::new(start);
    for ply in moves {
        game.play(ply)?;
    }
    // With values alone the engine could keep a win for ever and never finish it.
    tablebase.require(game.position(), Metric::Dtc)?;

    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    let mut chance = ChaCha8Rng::seed_from_u64(seed);
    let player = match args.side {
        None => game.position().turn(),
        Some(Seat::White) => Side::White,
        Some(Seat::Black) => Side::Black,
        Some(Seat::Random) => [Side::White, Side::Black][chance.random_range(0..2)],
    };
    let engine = Engine { tablebase, level: args.level, chance };
    Dialogue::new(game, engine, player, args.labels.labels()).run(seed)
}

/// A seed that is short enough to type again.
fn fresh_seed() -> Result<u64, Failure> {
    let seed = rand::rngs::OsRng.try_next_u32().map_err(|error| {
        Failure::failed(format!("the system gives no random numbers ({error}); choose a --seed"))
    })?;
    Ok(seed.into())
}
