//! Seeded matches of perfect play against a search, to measure each way of choosing among draws.

mod guess;
mod opponent;

use clap::Parser;
use merels::play::{Game, Level, Player, Ties};
use merels::{Error, Metric, OpenOptions, Position, Side, Subspace, Tablebase, Value};
use opponent::Opponent;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;

const WAYS: [(&str, Ties); 5] = [
    ("random", Ties::Random),
    ("replies", Ties::LosingReplies),
    ("traps", Ties::Traps),
    ("ranks", Ties::Ranks),
    ("both", Ties::Both),
];

/// Plays a match for each way of choosing among drawn moves, with the same seeds.
#[derive(Parser)]
struct Args {
    /// A whole database with dtc, and with ranks for the ways that use them
    directory: PathBuf,
    /// Games a match; colours alternate
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The positions that the opponent looks at for each move
    #[arg(long, default_value_t = 50_000)]
    positions: u32,
    /// The opponent knows the endgames of up to so many stones a side; 0 for none
    #[arg(long, default_value_t = 5)]
    endgames: u8,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The matches to play [default: all]
    #[arg(long, value_delimiter = ',', value_parser = WAYS.map(|(name, _)| name))]
    ways: Vec<String>,
}

struct Match<'a> {
    whole: &'a Tablebase,
    endgames: &'a Tablebase,
    args: &'a Args,
    ties: Ties,
}

/// One game, as perfect play sees it.
struct Played {
    result: Value,
    /// The value of the empty board.
    due: Value,
    /// The counts at which the opponent threw the draw away.
    slip: Option<Subspace>,
    /// The first position with all stones placed, or else the last, up to symmetry.
    placed: Position,
    /// The plies of each of the opponent's searches.
    depths: Vec<i32>,
}

fn main() -> ExitCode {
    match play_matches(&Args::parse()) {
        Ok(0) => return ExitCode::SUCCESS,
        Ok(thrown) => eprintln!("error: perfect play lost {thrown} games that it should have held"),
        Err(error) => eprintln!("error: {error}"),
    }
    ExitCode::FAILURE
}

/// Prints a row for each match, and counts the games that were lost from a start that was not.
fn play_matches(args: &Args) -> Result<usize, Error> {
    let whole = &Tablebase::open(&args.directory)?;
    let mut options = OpenOptions::default();
    options.up_to = Some((args.endgames, args.endgames));
    let endgames = &Tablebase::open_with(args.directory.clone(), &options)?;
    let start = Position::start(whole.rules())?;
    whole.require(&start, Metric::Dtc)?;
    let is_chosen = |name| args.ways.is_empty() || args.ways.iter().any(|way| way == name);
    let ways = Vec::from_iter(WAYS.into_iter().filter(|&(name, _)| is_chosen(name)));
    let found = whole.probe(&start)?;
    let needs_ranks = ways.iter().any(|(_, ties)| matches!(ties, Ties::Ranks | Ties::Both));
    if needs_ranks && found.value == Value::Draw && found.draw_rank.is_none() {
        let mend = "add them with merels solve --ultra, or choose --ways random,replies,traps";
        return Err(Error::Input(format!("the database has no ranks; {mend}")));
    }
    println!("{}: {} games a match, seed {}\n", start.rules(), args.games, args.seed);
    println!(
        "| Way | Wins | Draws | Losses | Won, with 95% interval | Slips while placing | Openings | Median depth |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let mut thrown = 0;
    for (name, ties) in ways {
        let contest = Match { whole, endgames, args, ties };
        let games = (0..args.games).into_par_iter().map(|number| contest.play(number));
        let games: Vec<Played> = games.collect::<Result<_, _>>()?;
        println!("| {name} | {} |", summary(&games));
        thrown += games.iter().filter(|game| game.result < game.due.min(Value::Draw)).count();
    }
    Ok(thrown)
}

impl Match<'_> {
    fn play(&self, number: u32) -> Result<Played, Error> {
        // A stream for each game, so that the number of threads changes nothing.
        let mut chance = ChaCha8Rng::seed_from_u64(self.args.seed);
        chance.set_stream(number.into());
        let side = Side::BOTH[number as usize % 2];
        let mut player = Player::new(Level::Perfect, chance.random()).with_ties(self.ties);
        let mut opponent = Opponent::new(self.endgames, self.args.positions, chance.random());
        let mut game = Game::new(Position::start(self.whole.rules())?);
        let mut draws = game.draw_rules();
        draws.no_capture_limit = Some(merels::play::DrawRules::CUSTOMARY_LIMIT);
        game.set_draw_rules(draws);
        let worth = |at: &Position| {
            self.whole.value(at).map(|value| if at.turn() == side { value } else { -value })
        };
        let (due, mut slip, mut depths) = (worth(game.start())?, None, Vec::new());
        let result = loop {
            let position = *game.position();
            if let Some(ending) = game.ending() {
                break ending.value_for(side);
            }
            let (value, is_known) = (worth(&position)?, self.endgames.covers(&position));
            if is_known && value == Value::Draw {
                // Neither side can go wrong from here.
                break value;
            }
            let ply = if position.turn() == side || is_known {
                player.choose(self.whole, &game)?
            } else if game.moves().is_empty() {
                position.moves().choose(&mut chance)
            } else {
                let ply = opponent.choose(&game)?;
                depths.push(opponent.depth());
                ply
            };
            game.play(ply.expect("an unfinished game has a move"))?;
            if slip.is_none() && worth(game.position())? > value {
                slip = Some(position.subspace());
            }
        };
        let placed = game.positions().iter().find(|at| at.subspace().is_movement());
        let placed = placed.unwrap_or(game.position()).canonical().0;
        Ok(Played { result, due, slip, placed, depths })
    }
}

fn summary(games: &[Played]) -> String {
    let [wins, draws, losses] = [Value::Win, Value::Draw, Value::Loss]
        .map(|value| games.iter().filter(|game| game.result == value).count());
    let share = 100.0 * wins as f64 / games.len() as f64;
    let [least, most] = wilson_interval(wins, games.len()).map(|share| 100.0 * share);
    let early = games.iter().filter(|game| game.slip.is_some_and(|at| !at.is_movement())).count();
    let openings = HashSet::<Position>::from_iter(games.iter().map(|game| game.placed)).len();
    let mut depths = Vec::from_iter(games.iter().flat_map(|game| &game.depths).copied());
    depths.sort_unstable();
    let depth = depths.get(depths.len() / 2).unwrap_or(&0);
    format!(
        "{wins} | {draws} | {losses} | {share:.1}% ({least:.1} to {most:.1}) | {early} | {openings} | {depth}"
    )
}

/// Where the true share lies, with 95% confidence.
fn wilson_interval(hits: usize, tries: usize) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (hits, tries) = (hits as f64, tries as f64);
    let spread = Z * (hits * (tries - hits) / tries + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|spread| ((hits + Z * Z / 2.0 + spread) / (tries + Z * Z)).max(0.0))
}
