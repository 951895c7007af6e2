//! `merels play`.

use crate::common::conversation::Conversation;
use crate::common::{merels_on, run, run_with_input, solved};
use std::collections::BTreeSet;
use std::fs;
use tempfile::TempDir;

const FOUR: &str = "--stones 4";
const ENDINGS: &str = "--up-to 6-4 --metric dtm";
const PROMPT: &str = "> ";

fn play(options: &str, words: &[&str], input: &str) -> String {
    run_with_input(&solved(options), &[&["play"], words].concat(), input).text()
}

/// The moves that are printed when the dialogue ends.
fn moves_of(text: &str) -> Vec<&str> {
    let line = text.lines().find_map(|line| line.strip_prefix("Moves: "));
    line.unwrap_or_default().split_whitespace().collect()
}

/// Plays the first hinted move until the game ends, and gives its last screen and its moves.
fn follow_hints(options: &str, words: &[&str]) -> (String, Vec<String>) {
    let mut game = Conversation::start(merels_on(&solved(options), &[&["play"], words].concat()));
    let mut screen = game.until(PROMPT);
    while !screen.ends_with("quit> ") {
        let hint = game.ask("hint", PROMPT);
        let best = hint.split_once("Best: ").unwrap().1.split_whitespace().next().unwrap();
        screen = game.ask(best, PROMPT);
    }
    game.ask("quit", "Moves: ");
    (screen, game.until("\n").split_whitespace().map(str::to_owned).collect())
}

fn longest_win(subspace: &str) -> String {
    let stats = run(&solved(ENDINGS), &["stats", "--json", "--subspace", subspace]).json();
    stats["subspaces"][0]["dtc"]["longest_win"]["position"].as_str().unwrap().to_owned()
}

#[test]
fn the_end_of_input_is_a_clean_exit() {
    let text = play(FOUR, &[], "d6\n");
    assert!(text.contains("You are White") && text.contains("Black plays "), "{text}");
    assert_eq!((moves_of(&text).len(), moves_of(&text)[0]), (2, "d6"));
}

#[test]
fn values_alone_are_not_enough_to_play() {
    run(&solved("--stones 3 --metric wdl"), &["play"]).fails(3, &["merels solve", "--stones 3"]);
}

#[test]
fn a_seed_fixes_the_lot_and_the_moves() {
    let by_lot =
        |seed: u8| play(FOUR, &["--side=random", "--level=easy", &format!("--seed={seed}")], "");
    let games: Vec<String> = (0..12).map(by_lot).collect();
    assert_eq!(games, (0..12).map(by_lot).collect::<Vec<_>>());
    assert!(games.iter().any(|text| text.contains("You are White") && moves_of(text).is_empty()));
    let openings: BTreeSet<_> = games.iter().flat_map(|text| moves_of(text)).collect();
    assert!(openings.len() > 1, "{openings:?}");
}

#[test]
fn a_bad_move_is_explained_and_the_game_goes_on() {
    let text = play(FOUR, &["--moves", "d6 f4"], "f4\n\n\u{1b}[2J\n2\n");
    assert!(text.contains("f4 is occupied") && !text.contains('\u{1b}'), "{text}");
    assert_eq!(moves_of(&text)[..3], ["d6", "f4", "d7"]);
}

#[test]
fn a_mill_asks_for_its_removal() {
    let start = ["--moves", "d6 f4 d7 g4"];
    for input in ["d5xg4\n", "d5\ng4\n", "8\nx15\n", "d5\na1\nd5xg4\n", "d5\nundo\nd5 xg4\n"] {
        assert_eq!(moves_of(&play(FOUR, &start, input))[4], "d5xg4", "{input}");
    }
    assert!(play(FOUR, &start, "d5\n").contains("removes one of: "));
}

#[test]
fn advice_in_the_middle_of_a_move_is_about_its_removal() {
    let text = play(FOUR, &["--moves", "a7 b6 d7 d6"], "g7\nmoves\nhint\n");
    let advice = text.split_once("Remove> ").unwrap().1;
    let names: BTreeSet<_> = advice.split_whitespace().collect();
    assert!(names.contains("g7xb6") && names.contains("g7xd6") && !names.contains("f6"), "{text}");
    assert!(advice.contains("Best: g7x"), "{text}");
}

#[test]
fn a_game_may_start_with_a_removal() {
    let text = play(FOUR, &["WWWBB................... w 1 2 x"], "d6\n");
    assert!(text.contains("Remove> "), "{text}");
    assert_eq!(moves_of(&text)[0], "xd6");
}

#[test]
fn undo_takes_back_a_move_with_its_reply() {
    let text = play(FOUR, &[], "undo\nd6\nundo\na1\n");
    assert!(text.contains("no move to take back") && text.contains("Took back d6."), "{text}");
    assert_eq!((moves_of(&text).len(), moves_of(&text)[0]), (2, "a1"));
}

#[test]
fn saving_replaces_a_file_only_when_told_to() {
    let place = TempDir::new().unwrap();
    let file = place.path().join("my game.pgn");
    let save = |command: &str, file: &std::path::Path| {
        play(FOUR, &["--moves", "d6 f4"], &format!("{command} {}\nd7\n", file.display()))
    };
    assert!(save("save", &file).contains("Saved"));
    let record = fs::read_to_string(&file).unwrap();
    assert!(record.contains("[Black \"Merels (perfect)\"]") && record.contains("1. d6 f4"));
    let review = run(&solved(FOUR), &["review", file.to_str().unwrap(), "--json"]).json();
    assert_eq!(review["plies"], 2);

    fs::write(&file, "mine").unwrap();
    assert!(save("save", &file).contains("Not saved"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
    assert!(save("save!", &file).contains("Saved"));
    assert_eq!(fs::read_to_string(&file).unwrap(), record);

    let text = save("save", &place.path().join("absent/game.pgn"));
    assert!(text.contains("Not saved") && moves_of(&text).len() == 4, "{text}");
}

#[test]
fn a_third_repetition_is_a_draw() {
    let start = "W.W...BB.......BB....W.W w 0 0";
    let there_and_back = "a7-a4 c5-c4 a4-a7 c4-c5 ";
    let once = play(FOUR, &[start, "--moves", there_and_back], "");
    assert!(once.contains("come up twice") && !once.contains("drawn"), "{once}");
    let twice = play(FOUR, &[start, "--moves", &there_and_back.repeat(2)], "a7-a4\n");
    assert!(twice.contains("drawn: the position has come up three times"), "{twice}");
    assert_eq!(moves_of(&twice).len(), 8);
}

#[test]
fn a_win_is_played_out_however_long_it_takes() {
    let start = longest_win("6-4");
    let (screen, moves) = follow_hints(ENDINGS, &[&start, "--side=black", "--seed=1"]);
    assert!(screen.contains("White has won"), "{screen}");
    assert!(moves.iter().position(|ply| ply.contains('x')) > Some(150));
}

#[test]
fn the_engine_takes_a_draw_only_if_it_cannot_win() {
    assert!(play(FOUR, &[], "draw\n").contains("drawn: both sides have agreed"));
    let lost = play(ENDINGS, &[&longest_win("6-4"), "--side=black"], "draw\n");
    assert!(lost.contains("White declines the draw."), "{lost}");
}

#[test]
fn the_engine_offers_a_draw_once_the_game_has_stood_still() {
    let offers = |clock: u8| {
        let start = format!("W.W...BB.......BB....W.W w 0 0 {clock}");
        play(FOUR, &[&start], "board\n").matches("Black offers a draw").count()
    };
    assert_eq!([offers(49), offers(50)], [0, 1]);
}

#[test]
fn a_resignation_is_recorded_and_can_be_taken_back() {
    let place = TempDir::new().unwrap();
    let file = place.path().join("game.pgn");
    let text = play(FOUR, &[], &format!("d6\nresign\nsave {}\nundo\n", file.display()));
    assert!(
        text.contains("Black has won: White has resigned") && text.contains("goes on"),
        "{text}"
    );
    assert_eq!(moves_of(&text).len(), 2);
    assert!(fs::read_to_string(&file).unwrap().ends_with("0-1\n"));
}

#[test]
fn the_databases_own_limit_draws() {
    let start = "..........B.....B.WW..BW b 0 0";
    let (screen, moves) = follow_hints("--stones 3 --no-capture-limit 2", &[start, "--seed=1"]);
    assert!(screen.contains("drawn: 2 turns without a removal"), "{screen}");
    assert_eq!(moves.len(), 2);
}

#[test]
fn hints_draw_against_perfect_play_and_beat_a_weak_level() {
    let (screen, _) = follow_hints(FOUR, &["--seed=1"]);
    assert!(screen.contains("The game is drawn"), "{screen}");
    let (screen, _) = follow_hints(FOUR, &["--seed=1", "--level=random"]);
    assert!(screen.contains("White has won"), "{screen}");
}

#[test]
fn the_variants_play_to_an_end() {
    for options in ["--variant lasker --stones 4", "--variant morabaraba --stones 4"] {
        let end = |seed| follow_hints(options, &[seed, "--side=black", "--level=random"]).0;
        let ends = ["--seed=1", "--seed=2", "--seed=3", "--seed=4"].map(end).concat();
        assert!(ends.contains("Black has won") && !ends.contains("White has won"), "{ends}");
    }
}
