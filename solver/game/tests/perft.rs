//! Counts of move sequences, against those of a separate move generator.

use crate::common;
use merels_game::{Point, Position};

fn perft(position: &Position, depth: usize) -> u64 {
    let moves = Vec::from_iter(position.moves());
    if depth == 1 {
        return moves.len() as u64;
    }
    moves.into_iter().map(|ply| perft(&position.play(ply).unwrap(), depth - 1)).sum()
}

fn counts(position: &Position, depths: usize) -> Vec<u64> {
    (1..=depths).map(|depth| perft(position, depth)).collect()
}

fn start(variant: &str) -> Position {
    Position::start(common::rules(variant)).unwrap()
}

#[test]
fn five_plies_from_the_start() {
    assert_eq!(counts(&start("standard"), 5), [24, 552, 12_144, 255_024, 5_140_800]);
    assert_eq!(counts(&start("lasker"), 5), [24, 552, 13_552, 319_176, 7_911_352]);
    assert_eq!(counts(&start("morabaraba"), 5), [24, 552, 12_144, 255_024, 5_150_880]);
}

#[test]
#[ignore = "takes several seconds"]
fn six_plies_from_the_start() {
    assert_eq!(perft(&start("standard"), 6), 99_274_176);
    assert_eq!(perft(&start("lasker"), 6), 188_926_776);
    assert_eq!(perft(&start("morabaraba"), 6), 99_862_272);
}

#[test]
fn three_plies_of_slides_and_removals() {
    let cells = || Point::all().zip("BWBWBWBBWW.W..WB.W.BWB.B".chars());
    let stones = |side| cells().filter(|cell| cell.1 == side).map(|cell| cell.0).collect();
    let position = common::position(common::rules(""), stones('W'), stones('B'), [0, 0], 0);
    assert_eq!(counts(&position, 3), [25, 291, 5_853]);
}
