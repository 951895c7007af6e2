//! An alpha-beta engine that probes the endgames up to 5-5, and plays a game against itself.
//!
//! `cargo run --release --example engine -- DIRECTORY [POSITION]`

use merels::notation::read_position;
use merels::play::{Game, Level, Player};
use merels::{Error, Move, OpenOptions, Position, Tablebase, Value};
use std::path::PathBuf;

const DEPTH: u8 = 6;
const WON: i32 = 10_000;

/// The score for the side to move.
fn search(
    base: &Tablebase,
    position: &Position,
    depth: u8,
    mut floor: i32,
    ceiling: i32,
) -> Result<i32, Error> {
    let known =
        if base.covers(position) { Some(base.value(position)?) } else { position.outcome() };
    match known {
        Some(Value::Win) => return Ok(WON + i32::from(depth)),
        Some(Value::Draw) => return Ok(0),
        Some(Value::Loss) => return Ok(-WON - i32::from(depth)),
        None if depth == 0 => return Ok(guess(position)),
        None => {}
    }
    for ply in position.moves() {
        floor =
            floor.max(-search(base, &position.play_unchecked(ply), depth - 1, -ceiling, -floor)?);
        if floor >= ceiling {
            break;
        }
    }
    Ok(floor)
}

/// Stones count most, then room to move and mills that are one stone short.
fn guess(position: &Position) -> i32 {
    let worth = |side| {
        let (rules, stones) = (position.rules(), position.stones(side));
        let [room, threats] = [rules.neighbours(stones), rules.closing_points(stones)]
            .map(|points| i32::from((points & position.empty()).len()));
        20 * i32::from(stones.len() + position.hand(side)) + room + 2 * threats
    };
    worth(position.turn()) - worth(!position.turn())
}

fn choose(base: &Tablebase, game: &Game) -> Result<Option<Move>, Error> {
    if base.covers(game.position()) {
        return Player::new(Level::Perfect, 0).choose(base, game);
    }
    let (mut best, mut floor) = (None, -2 * WON);
    for ply in game.position().moves() {
        let after = game.position().play_unchecked(ply);
        let repeats = game.occurrences(&after) == 2;
        let score = if repeats { 0 } else { -search(base, &after, DEPTH - 1, -2 * WON, -floor)? };
        if score > floor {
            (best, floor) = (Some(ply), score);
        }
    }
    Ok(best)
}

fn play(directory: PathBuf, start: Option<String>) -> Result<(), Error> {
    let mut options = OpenOptions::default();
    (options.up_to, options.cache_bytes) = (Some((5, 5)), 16 << 20);
    let base = Tablebase::open_with(directory, &options)?;
    let start = read_position(start.as_deref().unwrap_or("startpos"), base.rules());
    let mut game = Game::new(start?);
    while game.ending().is_none()
        && let Some(ply) = choose(&base, &game)?
    {
        print!("{ply} ");
        game.play(ply)?;
    }
    game.ending().inspect(|ending| println!("\n{ending}"));
    Ok(())
}

fn main() {
    let mut words = std::env::args().skip(1);
    let Some(directory) = words.next() else {
        eprintln!("usage: engine DIRECTORY [POSITION]");
        std::process::exit(2);
    };
    if let Err(error) = play(directory.into(), words.next()) {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}
