//! Whole games between two running engines.

use super::runner::{End, Engine, Played, play};
use crate::common::{merels_on, solved};
use merels::{Rules, Side, Tablebase};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const PERFECT: u8 = 14;
const RANDOM: u8 = 0;

fn rules_of(database: &Path) -> Rules {
    Tablebase::open(database).unwrap().rules()
}

fn a_match(database: &Path, skills: [u8; 2], limit: u16, seed: u8, games: usize) -> Vec<Played> {
    let mut engines = [0, 1].map(|side| {
        let seed = (2 * usize::from(seed) + side).to_string();
        Engine::start(merels_on(database, &["uci", "--seed", &seed]), skills[side], limit)
    });
    (0..games).map(|_| play(&mut engines, rules_of(database), limit)).collect()
}

#[test]
fn perfect_play_beats_random_play_through_mills_and_flights() {
    for (skills, side) in [([PERFECT, RANDOM], Side::White), ([RANDOM, PERFECT], Side::Black)] {
        let games = a_match(&super::small(), skills, 100, 1, 10);
        assert!(games.iter().all(|game| game.end != End::Won(!side as u8)));
        let won: Vec<_> = games.iter().filter(|game| game.end == End::Won(side as u8)).collect();
        let removals = |game: &Played| game.tokens.iter().filter(|t| t.starts_with('x')).count();
        assert!(won.len() >= 5, "{}", won.len());
        assert!(won.iter().any(|game| removals(game) >= 2 && game.flights > 0));
    }
}

#[test]
fn perfect_play_draws_itself_by_the_limit_and_by_repetition() {
    for (limit, end) in [(10, End::Limit), (0, End::Repetition)] {
        let games = a_match(&super::small(), [PERFECT; 2], limit, 2, 6);
        assert!(games.iter().all(|game| !matches!(game.end, End::Won(_))));
        assert!(games.iter().any(|game| game.end == end), "{end:?}");
        assert!(limit > 0 || games.iter().all(|game| game.end == end));
    }
}

#[test]
fn a_seed_repeats_a_match() {
    let tokens = |seed| -> Vec<Vec<String>> {
        let games = a_match(&super::small(), [5, 2], 20, seed, 2);
        games.into_iter().map(|game| game.tokens).collect()
    };
    let first = tokens(3);
    assert_eq!(first, tokens(3));
    assert_ne!(first, tokens(4));
    assert_ne!(first[0], first[1]);
}

#[test]
fn a_handicap_is_played_from_its_own_start() {
    let games = a_match(&solved("--stones 3-4"), [RANDOM, PERFECT], 100, 5, 4);
    assert!(games.iter().all(|game| game.end != End::Won(Side::White as u8)));
    assert!(games.iter().any(|game| game.end == End::Won(Side::Black as u8)));
}

/// It prints the times of the answers.
#[test]
#[ignore = "it needs a release build, MERELS, and the whole game, MERELS_DB"]
fn perfect_play_loses_no_whole_game() {
    let [program, database] = ["MERELS", "MERELS_DB"]
        .map(|name| PathBuf::from(std::env::var_os(name).unwrap_or_else(|| panic!("set {name}"))));
    let (rules, mut times, mut ends) = (rules_of(&database), Vec::new(), BTreeMap::new());
    for round in 0..400 {
        let mut skills = [PERFECT, [PERFECT, 8, 5, 2, RANDOM][round / 2 % 5]];
        skills.rotate_left(round % 2);
        // Each game has fresh processes, with nothing in their caches.
        let mut engines = [0, 1].map(|side| {
            let mut command = Command::new(&program);
            command.args(["uci", "--seed", &(2 * round + side).to_string()]);
            Engine::start(command, skills[side], 100)
        });
        let game = play(&mut engines, rules, 100);
        assert_ne!(game.end, End::Won(1 - round as u8 % 2), "{:?}", game.tokens);
        *ends.entry(game.end).or_insert(0) += 1;
        let asked = |(place, &time)| (time, game.tokens[..place].join(" "));
        times.extend(game.times.iter().enumerate().map(asked));
    }
    times.sort();
    let mean = times.iter().map(|(time, _)| time).sum::<Duration>() / times.len() as u32;
    let (most, (slowest, moves)) = (times[times.len() * 999 / 1000].0, &times[times.len() - 1]);
    println!("{ends:?}\n{} answers: mean {mean:.2?}, 99.9% within {most:.2?}", times.len());
    println!("slowest {slowest:.2?}, after {moves}");
}
