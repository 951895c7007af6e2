//! Seeded matches of perfect play against a shallow search, to measure what the preference for
//! moves with many losing replies is worth.
//!
//! `cargo run --release --example matches -- DIRECTORY [GAMES] [SEED]`

use merels::{Error, Metric, Move, Position, RankedMove, Setup, Side, Tablebase, Value};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use std::collections::HashMap;
use std::process::ExitCode;

const SEARCH_DEPTHS: [u8; 3] = [2, 4, 6];
const PLIES_WITHOUT_REMOVAL: u16 = 100;
const WON: i32 = 1000;

/// How the perfect player chooses among moves of equal value and distance.
#[derive(Clone, Copy, PartialEq)]
enum Ties {
    MostLosingReplies,
    Random,
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let number =
        |index, usual| words.get(index).map_or(Some(usual), |word: &String| word.parse().ok());
    let (Some(directory), Some(games), Some(seed)) = (words.first(), number(1, 200), number(2, 1))
    else {
        eprintln!("usage: matches DIRECTORY [GAMES] [SEED]");
        return ExitCode::from(2);
    };
    match play_matches(directory, games, seed) {
        Ok(0) => return ExitCode::SUCCESS,
        Ok(below) => eprintln!("error: perfect play lost {below} games that it should have held"),
        Err(error) => eprintln!("error: {error}"),
    }
    ExitCode::FAILURE
}

/// Prints a row for each match, and counts the games that were lost from a start that was not.
fn play_matches(directory: &str, games: u64, seed: u64) -> Result<usize, Error> {
    let tablebase = Tablebase::open(directory)?;
    let start = Position::start(tablebase.rules())?;
    tablebase.require(&start, Metric::Dtc)?;
    let for_white = tablebase.value(&start)?;
    println!("{}: {games} games a match, colours alternating, seed {seed}\n", start.rules());
    println!(
        "| Search depth | Perfect play's ties | Wins | Draws | Losses |\n|---|---|---|---|---|"
    );
    let mut thrown = 0;
    for depth in SEARCH_DEPTHS {
        for (ties, name) in
            [(Ties::MostLosingReplies, "most losing replies"), (Ties::Random, "random")]
        {
            let play = |game| {
                // A stream for each game, so that the number of threads changes nothing.
                let mut chance = ChaCha8Rng::seed_from_u64(seed);
                chance.set_stream(game);
                let (side, due) = if game % 2 == 0 {
                    (Side::White, for_white)
                } else {
                    (Side::Black, -for_white)
                };
                Ok((play_game(&tablebase, side, ties, depth, &mut chance)?, due))
            };
            let results: Vec<(Value, Value)> =
                (0..games).into_par_iter().map(play).collect::<Result<_, Error>>()?;
            let [wins, draws, losses] = [Value::Win, Value::Draw, Value::Loss]
                .map(|value| results.iter().filter(|(result, _)| *result == value).count());
            println!("| {depth} | {name} | {wins} | {draws} | {losses} |");
            let throws = |(result, due): &&(Value, Value)| *result == Value::Loss && result < due;
            thrown += results.iter().filter(throws).count();
        }
    }
    Ok(thrown)
}

/// The result for `side`, which plays perfectly.
fn play_game(
    tablebase: &Tablebase,
    side: Side,
    ties: Ties,
    depth: u8,
    chance: &mut ChaCha8Rng,
) -> Result<Value, Error> {
    let mut position = Position::start(tablebase.rules())?;
    let limit = position.rules().no_capture_limit.unwrap_or(PLIES_WITHOUT_REMOVAL);
    let mut seen: HashMap<Setup, u8> = HashMap::new();
    loop {
        if let Some(value) = position.outcome() {
            return Ok(if position.turn() == side { value } else { -value });
        }
        let mut setup = position.setup();
        let clock = std::mem::take(&mut setup.clock);
        let times = seen.entry(setup).and_modify(|times| *times += 1).or_insert(1);
        if *times == 3 || clock >= limit {
            return Ok(Value::Draw);
        }
        let ply = if position.turn() == side {
            perfect_move(tablebase, &position, ties, chance)?
        } else {
            searched_move(&position, depth, chance)?
        };
        position = position.play(ply.expect("an unfinished game has a move"))?;
    }
}

fn perfect_move(
    tablebase: &Tablebase,
    position: &Position,
    ties: Ties,
    chance: &mut ChaCha8Rng,
) -> Result<Option<Move>, Error> {
    let mut moves = match ties {
        Ties::MostLosingReplies => tablebase.rank_moves(position)?,
        Ties::Random => tablebase.moves(position)?,
    };
    let best = moves.first().copied();
    let worth = |ranked: &RankedMove| {
        (ranked.evaluation.value, ranked.evaluation.leading_distance(), ranked.losing_replies)
    };
    moves.retain(|ranked| Some(worth(ranked)) == best.as_ref().map(worth));
    moves.shuffle(chance);
    Ok(moves.first().map(|ranked| ranked.ply))
}

/// One of the best moves by [`search`], each as likely as the others.
fn searched_move(
    position: &Position,
    depth: u8,
    chance: &mut ChaCha8Rng,
) -> Result<Option<Move>, Error> {
    let mut moves = position.legal_moves();
    moves.shuffle(chance);
    let (mut best, mut floor) = (None, -2 * WON);
    for ply in moves {
        let score = -search(&position.play(ply)?, depth - 1, -2 * WON, -floor)?;
        if score > floor {
            (best, floor) = (Some(ply), score);
        }
    }
    Ok(best)
}

/// Alpha-beta on the difference in stones, which also sees the end of the game.
fn search(position: &Position, depth: u8, mut floor: i32, ceiling: i32) -> Result<i32, Error> {
    if let Some(value) = position.outcome() {
        return Ok(if value == Value::Loss { -WON - i32::from(depth) } else { 0 });
    }
    if depth == 0 {
        let stones = |side| i32::from(position.stones(side).len() + position.hand(side));
        return Ok(stones(position.turn()) - stones(!position.turn()));
    }
    let mut moves = position.legal_moves();
    moves.sort_by_key(|ply| ply.removed().is_empty());
    for ply in moves {
        floor = floor.max(-search(&position.play(ply)?, depth - 1, -ceiling, -floor)?);
        if floor >= ceiling {
            break;
        }
    }
    Ok(floor)
}
