//! `merels uci`, through its pipes.

mod games;
mod runner;

use crate::common::{copy_of, run, run_with_input, solved};
use std::path::{Path, PathBuf};

/// White has a7, d7 and g4, and wins by g4-g7. It is `WW..B.B.......W......B.. w 0 0`.
const WON: &str = "fen *******@/@*******/O*O**@*O w m s 3 0 3 0 0 0 0 0 0 0 0 0 1";

/// Four placements each, after which nothing is at stake for a while, and four slides that return.
const PLACED: &str = "startpos moves a7 g1 c5 e3 g7 a1 e5 c3";
const SHUFFLE: &str = " a7-a4 g1-g4 a4-a7 g4-g1";

fn small() -> PathBuf {
    solved("--stones 4")
}

/// The lines that answer these commands, without the greeting.
fn answers_on(database: &Path, commands: impl AsRef<[u8]>) -> Vec<String> {
    let text = run_with_input(database, &["uci"], commands).text();
    let mut lines = text.lines().map(str::to_owned);
    assert!(lines.next().unwrap().starts_with("info string the database holds "), "{text}");
    lines.collect()
}

fn answers(commands: impl AsRef<[u8]>) -> Vec<String> {
    answers_on(&small(), commands)
}

/// The word after the last `bestmove`.
fn best(commands: &str) -> String {
    let lines = answers(format!("{commands}\ngo"));
    lines.last().unwrap().split_once("bestmove ").unwrap().1.to_owned()
}

/// `MayFly false` and the like, as commands.
fn set(options: &[&str]) -> String {
    options
        .iter()
        .map(|pair| format!("setoption name {}\n", pair.replace(' ', " value ")))
        .collect()
}

#[test]
fn every_default_may_be_sent_back() {
    for options in [
        "--stones 4",
        "--stones 3-4",
        "--stones 3 --variant morabaraba --no-flying --all-in-mills protected",
        "--stones 3 --variant lasker --removals per-mill --no-capture-limit 120",
    ] {
        let offers = answers_on(&solved(options), "uci");
        assert!(offers[0].starts_with("id name Merels") && offers.last().unwrap() == "uciok");
        let mut commands = String::new();
        for offer in offers.iter().filter(|line| line.starts_with("option")) {
            let words: Vec<&str> = offer.split(' ').collect();
            commands += &format!("setoption name {} value {}\n", words[2], words[6]);
        }
        assert!(commands.contains("SkillLevel value 30"));
        let lines = answers_on(&solved(options), commands + "go");
        assert!(lines.len() == 1 && lines[0].starts_with("info score"), "{lines:?}");
    }
}

#[test]
fn a_removal_is_its_own_token_and_its_own_go() {
    let lines = answers(format!(
        "position {WON}\ngo\nposition {WON} moves g4-g7\ngo infinite\nstop\nmoves\n\
         position {WON} moves g4-g7 xa1\ngo\nquit\ngo"
    ));
    assert_eq!(lines[0], "info score cp 100 bestmove g4-g7");
    assert!(lines[1].starts_with("info score cp 100 bestmove x"), "{lines:?}");
    assert_eq!(lines[2..], ["moves xa1 xd6 xc5", "info score cp 100 bestmove none"]);
}

#[test]
fn the_score_is_whites() {
    let swapped = "fen *******O/O*******/@*@**O*@ b m s 3 0 3 0";
    assert_eq!(answers(format!("position {swapped}\ngo")), ["info score cp -100 bestmove g4-g7"]);
}

#[test]
fn analyze_agrees_with_query() {
    let (ranked, moves) = (solved("--stones 4 --ultra"), "a7 d6 d7 b6 g7 xb6 f6 a1");
    let query = run(&ranked, &["query", "--moves", moves, "--json"]).json();
    let lines = answers_on(&ranked, format!("analyze startpos moves {moves}\nanalyze"));
    assert_eq!(lines[0], lines[1]);
    let entries: Vec<&str> = lines[0].strip_prefix("info analysis ").unwrap().split(' ').collect();
    assert_eq!(entries.len(), 18);
    assert!(lines[0].ends_with(" b6=loss(-100)") && lines[0].contains("=draw(1)"));
    for entry in entries {
        let (step, worth) = entry.split_once('=').unwrap();
        let mut ranked = query["moves"].as_array().unwrap().iter();
        let best = ranked.find(|ply| ply["move"].as_str().unwrap().starts_with(step)).unwrap();
        let (value, number) = (best["value"].as_str().unwrap(), best["draw_rank"].as_i64());
        assert_eq!(worth, format!("{value}({})", number.unwrap_or(-100)));
    }
}

#[test]
fn a_repetition_counts_only_positions_that_slides_led_to() {
    let twice = format!("position {PLACED}{}", SHUFFLE.repeat(2));
    assert!(best(&twice).contains('-'));
    assert_eq!(best(&format!("{twice} a7-a4")), "draw");
    assert!(
        best(&format!("{}{twice} a7-a4", set(&["ThreefoldRepetitionRule false"]))).contains('-')
    );
}

#[test]
fn each_limit_draws_on_its_last_ply() {
    let at = |clock| format!("position fen *******@/@*******/O*O**@*O w m s 3 0 3 0 0 {clock} 60");
    assert_eq!(best(&at(300)), "g4-g7");
    let limited = |clock| best(&(set(&["NMoveRule 100"]) + &at(clock)));
    assert_eq!([limited(99), limited(100)], ["g4-g7", "draw"]);
    assert_eq!(best(&(set(&["NMoveRule 150", "EndgameNMoveRule 150"]) + &at(100))), "g4-g7");
    assert_eq!(best(&(set(&["EndgameNMoveRule 5"]) + &at(5))), "draw");
    let four_each = format!("position {PLACED}{SHUFFLE}");
    assert_eq!(best(&(set(&["nmoverule 4"]) + &four_each)), "draw");
    assert!(best(&(set(&["EndgameNMoveRule 4"]) + &four_each)).contains('-'));
}

#[test]
fn a_limit_that_the_database_lacks_names_its_solve_and_scores_no_late_win() {
    let won = run(&small(), &["sample", "--value=win", "--dtc=5..5", "--count=1", "--json"]).json();
    let at = |clock: u8| {
        let position = format!("position {} {clock}", won["position"].as_str().unwrap());
        answers(set(&["NMoveRule 40", "EndgameNMoveRule 40"]) + &position + "\ngo\nanalyze")
    };
    let (in_time, late) = (at(35), at(36));
    assert!(late[0].ends_with("merels solve --stones 4 --no-capture-limit 40"), "{late:?}");
    assert!(in_time[1].contains("100 bestmove") && in_time[2].contains("=win"), "{in_time:?}");
    assert!(late[1].contains("cp 0 ") && !late[2].contains("=win"), "{late:?}");
}

#[test]
fn a_block_on_the_last_ply_draws_as_the_referee_has_it() {
    // Black's three stones stand in a corner, and d1-a1 shuts them in.
    let base = solved("--stones 4 --no-flying");
    let at = |clock: u8| {
        let position = format!("position BBW.W....BW...........W. w 0 0 {clock}");
        answers_on(&base, set(&["NMoveRule 10"]) + &position + " moves d1-a1\ngo").pop().unwrap()
    };
    assert_eq!(
        [at(8), at(9)],
        ["info score cp 100 bestmove none", "info score cp 0 bestmove draw"]
    );
}

#[test]
fn a_switch_takes_every_spelling_and_an_unread_rule_stops_play() {
    for off in ["0", "no", "OFF"] {
        let lines = answers(set(&[&format!("MayFly {off}")]) + "go");
        assert!(lines[0].ends_with("--no-flying") && lines[2] == "bestmove none", "{lines:?}");
    }
    assert_eq!(best(&set(&["MayFly nein"])), "none");
    assert_eq!(best(&set(&["PieceCount 9"])), "none");
    assert_eq!(best(&set(&["MayFly nein", "MayFly on", "SkillLevel 99"])).len(), 2);
}

#[test]
fn setting_the_seed_again_repeats_the_moves() {
    let round = set(&["Seed 7"]) + &"go\n".repeat(8);
    let lines = answers(set(&["SkillLevel 0"]) + &round + &round);
    assert_eq!(lines[..8], lines[8..]);
    assert!(lines.iter().any(|line| *line != lines[0]));
}

#[test]
fn other_rules_name_their_solve_and_stop_play() {
    for (options, mend) in [
        (&["PiecesCount 9"][..], ": merels solve"),
        (
            &["PiecesCount 10", "MayMoveInPlacingPhase true"],
            ": merels solve --variant sanmill-lasker",
        ),
        (&["MayFly FALSE", "flyPieceCount 4"], ": merels solve --stones 4 --no-flying"),
        (&["MayRemoveMultiple true"], ": merels solve --stones 4 --removals per-mill"),
        (&["PiecesCount 12", "HasDiagonalLines true"], ": merels solve --variant twelve"),
        (&["flyPieceCount 4", "MayRemoveFromMillsAlways 1"], "--stones 4 --fly-at 4 --take-any"),
        (
            &[
                "PiecesCount 12",
                "HasDiagonalLines true",
                "BoardFullAction 4",
                "EndgameNMoveRule 10",
                "RestrictRepeatedMillsFormation true",
            ],
            ": merels solve --variant sanmill-morabaraba",
        ),
        (&["OneTimeUseMill true"], "OneTimeUseMill true, so set it to false"),
        (&["HasDiagonalLines true", "MayRemoveMultiple true"], "choose one or the other"),
    ] {
        let lines = answers(set(options) + "position startpos\ngo\nanalyze");
        let [.., told, at_go, go, _, analysis] = &lines[..] else { panic!("{lines:?}") };
        assert!(told.starts_with("info string ") && told.ends_with(mend), "{told}");
        assert_eq!([at_go, go, analysis], [told, "bestmove none", "info analysis"]);
    }
    let twelve = answers(set(&["BoardFullAction 2", "PiecesCount 12"]));
    assert!(twelve[0].contains("BoardFullAction 2, so set it to 0"), "{twelve:?}");
    assert_eq!(best(&set(&["MayFly false", "MayFly true", "BoardFullAction 4"])).len(), 2);
}

#[test]
fn what_no_option_spells_is_not_taken_for_granted() {
    let limited = "--stones 3 --variant lasker --removals per-mill --no-capture-limit 120";
    let protected = "--stones 3 --variant morabaraba --no-flying --all-in-mills protected";
    for (database, option, mend) in [
        ("--stones 3-4", "PiecesCount 3", "solve --stones 3"),
        (limited, "NMoveRule 121", "--no-capture-limit 121"),
        (protected, "MayRemoveFromMillsAlways false", "--stones 3 --no-flying"),
    ] {
        let lines = answers_on(&solved(database), set(&[option]) + "go");
        assert!(lines[0].ends_with(mend) && lines[2] == "bestmove none", "{lines:?}");
    }
}

#[test]
fn a_refused_position_is_never_played_from() {
    let endless = format!("position startpos moves{}", " d6".repeat(400_000));
    for (command, cause) in [
        ("position startpos moves d6 d6 f4", "d6 is occupied"),
        ("position startpos moves a7 d6 d7 b6 g7 f6", "needs a removal"),
        ("position fen O*******/******** w p p 1 3 0 4", "three rings"),
        ("position", "24 cells"),
        ("position startpos moves d6\0", "not text"),
        (&endless, "limit"),
    ] {
        let lines = answers(format!("position {WON}\n{command}\ngo\nposition {WON}\ngo"));
        assert!(lines[0].starts_with("info string ") && lines[0].contains(cause), "{lines:?}");
        assert_eq!(lines[2..], ["bestmove none", "info score cp 100 bestmove g4-g7"]);
    }
}

#[test]
fn noise_does_no_harm_and_echoes_no_awaited_word() {
    let noise = "bestmove d5\nsetoption name uciok\nsetoption name Seed value readyok\nsetoption\n\
                 setoption name Clear Hash\nsetoption name SkillLevel value -1\n\x1b[2J\n\
                 position startpos moves BestMove\n\nstop\nponderhit\n";
    let lines = answers(format!("{noise}position {WON}\r\n  GO  depth 3\r\n"));
    let (last, notes) = lines.split_last().unwrap();
    assert_eq!((notes.len(), last.as_str()), (8, "info score cp 100 bestmove g4-g7"));
    for note in notes.iter().map(|note| note.to_lowercase()) {
        assert!(note.starts_with("info string "), "{note}");
        assert!(!["bestmove", "uciok", "readyok", "\x1b"].iter().any(|word| note.contains(word)));
    }
}

#[test]
fn a_database_that_cannot_play_still_answers() {
    let commands = format!("position {WON}\ngo\nanalyze\nisready");
    let lines = answers_on(&solved("--stones 3 --metric wdl"), &commands);
    assert!(lines[0].contains("merels solve") && lines[1] == "bestmove none", "{lines:?}");
    assert!(lines[2].contains(" g4-g7=win(100) "), "{lines:?}");

    let damaged = copy_of(&small());
    std::fs::write(damaged.path().join("3-3-0-0.wdl"), "").unwrap();
    let lines = answers_on(damaged.path(), &commands);
    assert!(lines[0].contains("3-3-0-0.wdl") && lines[1] == "bestmove none", "{lines:?}");
    assert_eq!(lines.last().unwrap(), "readyok");

    run(tempfile::tempdir().unwrap().path(), &["uci"]).fails(3, &["merels solve"]);
}
