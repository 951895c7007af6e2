//! `merels play`.

mod dialogue;

use crate::database::DatabaseOptions;
use crate::failure::Failure;
use crate::position_options::{LabelOptions, PositionOptions};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dialogue::Dialogue;
use merels::play::{Game, Level, Player};
use merels::{Error, Side};

const EXAMPLES: &str = "\
Examples:
  merels play                                  Begin, as White, against perfect play
  merels play --side black --level medium      Let a weaker engine begin
  merels play --side random --seed 7           Draw lots; the same seed gives the same game
  merels play --moves \"d6 f4 b4 g4 e4 f6\"      Go on from these moves
  merels play \"WW.B.B..W...B.......B..W w 0 0\"

At the prompt, type a move such as d6, a1-d1 or d5xg4, or hint, why, undo, draw, resign,
save FILE, help or quit.";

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
    #[arg(long, default_value = "perfect", value_parser = levels())]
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

fn levels() -> impl TypedValueParser<Value = Level> {
    let described =
        Level::ALL.iter().map(|level| PossibleValue::new(level.name()).help(level.about()));
    PossibleValuesParser::new(described).try_map(|name| name.parse::<Level>())
}

pub fn run(args: Args) -> Result<(), Failure> {
    let tablebase = args.database.open()?;
    let (start, moves) = args.start.read(tablebase.rules())?;
    let game = Game::replay(start, &moves).map_err(Error::from)?;
    // The player would refuse too, but only once the game is under way.
    tablebase.require_play(game.position())?;

    // A fresh seed is short enough to type again.
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let side = match args.side {
        None => game.position().turn(),
        Some(Seat::White) => Side::White,
        Some(Seat::Black) => Side::Black,
        Some(Seat::Random) => Side::BOTH[usize::from(fastrand::Rng::with_seed(!seed).bool())],
    };
    let engine = Player::new(args.level, seed);
    Dialogue::new(tablebase, game, engine, side, args.labels.labels()).run(seed)
}
