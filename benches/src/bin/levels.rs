//! Seeded matches of each level against the others, and against a model of a beginner.

use clap::Parser;
use merels::notation::{Labels, Record, write_record};
use merels::play::{DrawRules, Game, Level, Player};
use merels::{Error, Move, Position, Side, Tablebase, Value};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use std::path::PathBuf;

/// Prints the wins, draws and losses of each row's player against each column's.
#[derive(Parser)]
struct Args {
    /// A whole database that can play
    directory: PathBuf,
    /// Games a match; colours alternate
    #[arg(long, default_value_t = 200)]
    games: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print the games of this level against itself instead, for merels review
    #[arg(long, value_name = "LEVEL")]
    records: Option<Level>,
}

/// A level, or with `None` the beginner.
type Seat = Option<Level>;

fn main() -> Result<(), Error> {
    let args = Args::parse();
    let base = Tablebase::open(&args.directory)?;
    let games = |seats| -> Result<Vec<Game>, Error> {
        (0..args.games)
            .into_par_iter()
            .map(|number| play(&base, seats, args.seed, number))
            .collect()
    };
    if args.records.is_some() {
        for game in games([args.records; 2])? {
            println!("{}", write_record(&Record::from(&game), Labels::Coordinates));
        }
        return Ok(());
    }
    let seats = Vec::from_iter(Level::ALL.iter().copied().map(Some).chain([None]));
    let name = |seat: &Seat| seat.map_or("beginner", Level::name);
    println!("| | {} |", Vec::from_iter(seats[1..].iter().map(name)).join(" | "));
    println!("|{}", "---|".repeat(seats.len()));
    for (place, &own) in seats[..seats.len() - 1].iter().enumerate() {
        print!("| {} |{}", name(&own), " |".repeat(place));
        for &other in &seats[place + 1..] {
            let games = games([own, other])?;
            let results = games.iter().zip(Side::BOTH.iter().cycle());
            let results = results.filter_map(|(game, &side)| Some(game.ending()?.value_for(side)));
            let count = |value| results.clone().filter(|&result| result == value).count();
            print!(" {}-{}-{} |", count(Value::Win), count(Value::Draw), count(Value::Loss));
        }
        println!();
    }
    Ok(())
}

/// The first seat has White in the games with even numbers.
fn play(base: &Tablebase, seats: [Seat; 2], seed: u64, number: u32) -> Result<Game, Error> {
    let mut chance = ChaCha8Rng::seed_from_u64(seed);
    chance.set_stream(number.into());
    let mut players = seats.map(|seat| seat.map(|level| Player::new(level, chance.random())));
    let mut game = Game::new(Position::start(base.rules())?);
    let mut draws = game.draw_rules();
    draws.no_capture_limit = Some(DrawRules::CUSTOMARY_LIMIT);
    game.set_draw_rules(draws);
    while game.ending().is_none() {
        let ply = match &mut players[(number as usize + game.moves().len()) % 2] {
            Some(player) => player.choose(base, &game)?,
            None => beginners_move(game.position(), &mut chance),
        };
        game.play(ply.expect("an unfinished game has a move"))?;
    }
    Ok(game)
}

/// It closes a mill if it can, else stands in the way of one, and else makes any move.
fn beginners_move(position: &Position, chance: &mut impl Rng) -> Option<Move> {
    let threats = position.threats();
    let blocks = position.moves().filter(|ply| ply.target().is_some_and(|to| threats.contains(to)));
    let sensible = position.removals().choose(chance).or_else(|| blocks.choose(chance));
    sensible.or_else(|| position.moves().choose(chance))
}
