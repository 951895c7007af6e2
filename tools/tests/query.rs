//! `merels query` on one position. Distances to mate are Malom's.

use crate::common::{copy_of, offered_solve, run, run_plain, solved};
use serde_json::{Value, json};

const MATES: &str = "--stones 4 --metric dtm";
const WIN_IN_19: &str = ".........BWBB..B..WW.... w 0 0";
const DRAW: &str = ".............BW.BB..W.WB w 0 0";
const LOSS_IN_14: &str = "..........B.....B.WW..BW b 0 0";

fn text(options: &str, words: &[&str]) -> String {
    run(&solved(options), &[&["query"], words].concat()).text()
}

fn answer(options: &str, words: &[&str]) -> Value {
    serde_json::from_str(&text(options, &[words, &["--json"]].concat())).unwrap()
}

fn names(list: &Value) -> Vec<&str> {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item.as_str().or(item["move"].as_str()).unwrap()).collect()
}

#[test]
fn the_verdict_is_in_words_and_leads_with_dtm() {
    for (position, verdict) in [
        (WIN_IN_19, "White wins in 10 moves."),
        (LOSS_IN_14, "White wins in 7 moves."),
        ("..........W...B..B.BWWB. b 0 0", "Black wins in 1 move."),
        (DRAW, "A draw with best play."),
        (".......WB...BW.WBB.W.... b 0 0", "White has won: Black cannot move."),
        ("WW.................BBB.. w 0 0", "Black has won: White has fewer than three stones."),
    ] {
        let text = text(MATES, &[position]);
        assert!(text.contains(verdict), "{text}");
    }
    let text = text("--stones 3", &[LOSS_IN_14]);
    assert!(text.contains("White wins, and takes a Black stone in 7 moves."), "{text}");
}

#[test]
fn the_board_shows_each_stone_on_its_point() {
    let drawing = "\
7  .-----------W-----------.    White: 2 on the board, 2 in hand
   |           |           |    Black: 1 on the board, 3 in hand
6  |   .-------W-------.   |
   |   |       |       |   |    Black to move
5  |   |   .---.---.   |   |
   |   |   |       |   |   |
4  .---.---.       .---B---.
";
    let text = text(MATES, &["--moves", "d6 f4 d7"]);
    assert!(text.starts_with(drawing), "{text}");
    assert!(text.contains("Position: .W..W........B.......... b 2 3\n"), "{text}");
}

#[test]
fn moves_come_best_first_and_the_line_ends_the_game() {
    let found = answer(MATES, &[WIN_IN_19, "--line", "100"]);
    let moves = found["moves"].as_array().unwrap();
    assert_eq!((&moves[0]["value"], &moves[0]["dtm"]), (&json!("win"), &json!(19)));
    assert_eq!(moves[0]["losing_replies"], 1.0);
    let worth = |ply: &Value| match (ply["value"].as_str().unwrap(), ply["dtm"].as_i64()) {
        ("win", Some(plies)) => 1000 - plies,
        ("loss", Some(plies)) => plies - 1000,
        _ => 0,
    };
    assert!(moves.iter().map(worth).rev().is_sorted(), "{found}");

    let line = names(&found["line"]);
    assert_eq!((line.len(), line[0]), (19, names(&found["moves"])[0]));
    let end = answer(MATES, &[WIN_IN_19, "--moves", &line.join(" ")]);
    assert_eq!(
        (&end["value"], &end["dtm"], &end["moves"]),
        (&json!("loss"), &json!(0), &json!([]))
    );
    assert_eq!(names(&answer(MATES, &[WIN_IN_19])["line"]), line[..8]);
}

#[test]
fn drawing_moves_that_set_more_problems_come_first() {
    let (six, moves) = ("--variant six", ["--moves", "c4 b3"]);
    let found = answer(six, &moves);
    let draws = found["moves"].as_array().unwrap().iter().filter(|ply| ply["value"] == "draw");
    let traps: Vec<f64> =
        draws.map(|ply| (100.0 * ply["trap"].as_f64().unwrap()).round()).collect();
    assert!(traps.iter().rev().is_sorted() && traps[0] > traps[traps.len() - 1], "{found}");
    let shown = format!(" {}% ", traps[0]);
    assert!(text(six, &moves).contains(&shown));
}

#[test]
fn positions_go_in_and_out_in_other_formats() {
    let found = answer(MATES, &[LOSS_IN_14]);
    let fen = found["fen"].as_str().unwrap();
    assert!(text(MATES, &[LOSS_IN_14, "--fen"]).contains(&format!("Position: {fen}\n")));
    // Pasted without quotes, with the -1 fields of the newest Sanmill as words of their own.
    let newest = "********/*@****O*/******** w p p 1 3 1 3 0 0 -1 -1 -1 -1 0 0 2 ids:nodes";
    let pasted = answer(MATES, &newest.split(' ').collect::<Vec<_>>());
    assert_eq!(pasted, answer(MATES, &["--moves", "b4 f6"]));
    assert_eq!(pasted, answer(MATES, &["position", "startpos", "moves", "b4", "--moves", "f6"]));
    let cells = format!("{}0,-1,-1,1,{}", "-1,".repeat(8), "-1,".repeat(12));
    assert_eq!(pasted, answer(MATES, &[&format!("{cells}0,0,0,1,1,1,1,1,False,2,0")]));

    let moves = ["--moves", "5 14 2 15"];
    let numbered = answer(MATES, &[&moves[..], &["--numbers"]].concat());
    assert!(names(&numbered["moves"]).contains(&"8x15"), "{numbered}");
    assert!(names(&answer(MATES, &moves)["moves"]).contains(&"d5xg4"));
    assert!(text(MATES, &["--numbers"]).contains("22----------23----------24"));
}

#[test]
fn a_pending_removal_lists_the_stones_to_take() {
    let position = ".W..W..W.....BB......... w 1 2 x";
    let found = answer(MATES, &[position]);
    let mut moves = names(&found["moves"]);
    moves.sort_unstable();
    assert_eq!(moves, ["xf4", "xg4"]);
    assert!(text(MATES, &[position]).contains("White to remove a stone"));
    assert_eq!(answer(MATES, &["--moves", "d6 f4 d7 g4 d5"]), found);
}

#[test]
fn bad_input_exits_2_and_names_the_field_or_the_move() {
    let cases: [(&[&str], &str); 7] = [
        (&["........................ x 4 4"], "side"),
        (&["........................ w 9 9"], "in hand"),
        (&["WWW..................... w 4 4"], "White"),
        (&["--moves", "d6 d6"], "d6 is occupied"),
        (&["--moves", "d6 f4 d7 g4 d5 a1"], "d5xg4"),
        (&["--line", "2001"], "2000"),
        (&["--all-moves"], "--batch"),
    ];
    for (words, phrase) in cases {
        run(&solved(MATES), &[&["query"], words].concat()).fails(2, &[phrase]);
    }
}

#[test]
fn an_unsolved_position_exits_3_with_the_command_that_adds_it() {
    let database = copy_of(&solved("--up-to 3-3"));
    let ran = run(database.path(), &["query", WIN_IN_19]);
    ran.fails(3, &["3-4-0-0"]);
    run_plain(&offered_solve(&ran.stderr)).text();
    assert_eq!(run(database.path(), &["query", WIN_IN_19, "--json"]).json()["value"], "win");
}

#[test]
fn values_alone_give_no_distances_and_no_line() {
    for options in ["--stones 4 --metric wdl", "--stones 4 --metric wdl --compact"] {
        let found = answer(options, &[WIN_IN_19]);
        let fields = ["value", "dtc", "dtm", "line"].map(|name| found[name].clone());
        assert_eq!(fields, [json!("win"), json!(null), json!(null), json!([])]);
        assert!(text(options, &[WIN_IN_19]).contains("White wins with best play."));
    }
}

#[test]
fn a_limit_counts_the_plies_that_have_gone() {
    let at =
        |clock| answer("--stones 3 --no-capture-limit 20", &[&format!("{LOSS_IN_14} {clock}")]);
    assert_eq!((&at(6)["value"], &at(6)["dtc"]), (&json!("loss"), &json!(14)));
    assert_eq!((&at(7)["value"], &at(7)["moves"][0]["value"]), (&json!("draw"), &json!("draw")));
    assert_eq!(at(20)["verdict"], "The game is drawn: 20 turns without a removal");
}

#[test]
fn a_win_beyond_100_plies_is_warned_of() {
    let options = "--up-to 6-4";
    let stats = run(&solved(options), &["stats", "--subspace", "6-4", "--json"]).json();
    let longest = stats["subspaces"][0]["dtc"]["longest_win"]["position"].as_str().unwrap();
    assert!(text(options, &[longest]).contains("Warning: This win needs 153 turns"));
    let line = answer(options, &[longest, "--line", "53"]);
    let later = answer(options, &[longest, "--moves", &names(&line["line"]).join(" ")]);
    assert!(later["warning"].as_str().unwrap().contains("after the 53 that have passed"));
    let at =
        |clock: u8| answer(options, &[&format!("{} {clock}", later["position"].as_str().unwrap())]);
    assert_eq!((&at(0)["dtc"], &at(0)["warning"]), (&json!(100), &json!(null)));
    assert!(at(1)["warning"].as_str().unwrap().ends_with("merels solve --no-capture-limit 100"));
}

#[test]
fn morabaraba_has_diagonals() {
    let text = text("--variant morabaraba --stones 4", &["--moves", "a7 g1 b6 g4"]);
    assert!(text.contains(r"| \         |         / |") && text.contains("c5xg1"), "{text}");
}

#[test]
fn lasker_morris_moves_with_stones_in_hand() {
    let found = answer("--variant lasker --stones 4", &["--moves", "a7 g1"]);
    let moves = names(&found["moves"]);
    assert!(moves.contains(&"a7-d7") && moves.contains(&"d7"), "{found}");
}
