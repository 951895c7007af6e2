//! Games in which one side has more stones. `agreement.rs` holds their values against the plain solver.

use crate::common::{rules, samples, solved};
use merels::notation::{Games, Labels, Record, read_game, read_position, write_record};
use merels::play::{Game, Level, Player};
use merels::prove::{prove, prove_starts};
use merels::verify::{VerifyOptions, verify};
use merels::{Hands, Metric, Position, Rules, Side, Tablebase, UnsupportedRules, Value};
use serde_json::json;
use tempfile::TempDir;

fn values(words: &str) -> TempDir {
    solved(rules(words), |options| options.kind = Metric::Wdl.into())
}

fn open(directory: &TempDir) -> Tablebase {
    Tablebase::open(directory.path()).unwrap()
}

#[test]
fn an_even_game_has_one_spelling_and_the_json_of_the_release() {
    assert_eq!(rules("stones=9-9"), Rules::default());
    let mut expected = json!({"variant": "standard", "stones": 9, "flying": true,
        "removals": "one", "all_in_mills": "any", "no_capture_limit": null});
    assert_eq!(json!(Rules::default()), expected);
    expected["handicap"] = json!(-1);
    assert_eq!(json!(rules("stones=9-8")), expected);
    assert_eq!(serde_json::from_value::<Rules>(expected).unwrap(), rules("stones=9-8"));
    assert_eq!(rules("stones=9-8").tag(), "--stones 9-8");
}

#[test]
fn hands_that_begin_no_game_are_refused() {
    for text in ["", "-", "8-", "-9", "2-9", "9-13", "8-9-9", "8 9", "256-9"] {
        assert!(text.parse::<Hands>().is_err(), "{text:?}");
    }
    for black in [0, 2, 13, 255] {
        let rules = Rules::default().with_hands(Hands { white: 9, black });
        assert!(matches!(rules.check(), Err(UnsupportedRules::Stones(_))), "{black}");
        assert!(Position::start(rules).is_err());
    }
    assert_eq!(rules("stones=8-9 limit=1").check(), Err(UnsupportedRules::HandicapAtOnePly));
}

#[test]
fn each_side_keeps_its_own_stones() {
    for (text, fault) in [
        ("........................ w 8 9", None),
        ("W....................... b 7 9", None),
        ("........................ b 9 8", Some("give it 8 stones")),
        ("........................ b 8 9", Some("has Black to move")),
        // These counts arise, but only with the colours exchanged.
        ("WB...B.................. w 7 5", Some("has White to move")),
    ] {
        let error = read_position(text, rules("stones=8-9")).err().map(|error| error.to_string());
        assert_eq!(error.is_some(), fault.is_some(), "{text}: {error:?}");
        assert!(error.zip(fault).is_none_or(|(error, fault)| error.contains(fault)), "{text}");
    }
    let malom = format!("0,{}1,0,0,1,1,0,1,0,False,1,0", "-1,".repeat(23));
    let position = read_position(&malom, rules("stones=8-9")).unwrap();
    assert_eq!(Side::BOTH.map(|side| position.hand(side)), [7, 9]);
}

#[test]
fn a_side_with_an_empty_hand_moves_while_the_other_places() {
    let rules = rules("stones=3-5 limit=2");
    let end = |moves| read_game(None, moves, rules).unwrap().end().unwrap().to_string();
    assert_eq!(end("a7 b6 g7 f6 a1 b2 a1-g1"), "W.WB.B............B....W b 0 2 1");
    assert_eq!(end("a7 b6 g7 f6 a1 b2 a1-g1 d2"), "W.WB.B............BB...W w 0 1 0");
    assert!(read_game(None, "a7 b6 g7 f6 a1 b2 g1", rules).is_err());
    assert!(read_game(None, "a7 b6 g7 f6 a1 b2 a1-g1 b2-d2", rules).is_err());
}

#[test]
fn a_record_names_its_handicap() {
    let read =
        |text: &str, words| Games::new(text.as_bytes(), rules(words)).next().unwrap().unwrap();
    let record = read_game(None, "d6 f4", rules("stones=9-8 no-flying")).unwrap();
    let text = write_record(&record, Labels::Coordinates);
    assert!(text.contains("[Rules \"--stones 9-8 --no-flying\"]") && !text.contains("FEN"));
    for words in ["no-flying", "stones=8-9 no-flying"] {
        assert_eq!(read(&text, words).record.unwrap_err().needs, Some(record.start.rules()));
    }
    let even =
        write_record(&Record::new(Position::start(rules("")).unwrap(), vec![]), Labels::Numbers);
    assert_eq!(read(&even, "stones=9-8").record.unwrap_err().needs, Some(Rules::default()));
}

#[test]
fn verify_and_prove_agree_with_the_solver() {
    for words in ["stones=3-5 protected", "stones=5-3 per-mill", "stones=3-4 limit=2"] {
        let directory = values(words);
        let mut options = VerifyOptions::default();
        (options.full, options.metric, options.samples) = (true, Some(Metric::Wdl), Some(100));
        let report = verify(directory.path(), &options, |_, _| {}).unwrap();
        assert_eq!(report.findings, [], "{words}");
        assert_eq!(report.recounted, rules(words).subspaces().len());
        let proof = prove(&open(&directory), |_| {}).unwrap();
        assert_eq!(proof.disagreements, [], "{words}");
        assert!(proof.compared > 50, "{words}");
    }
}

#[test]
fn a_compact_database_gives_the_same_values() {
    let compact =
        solved(rules("stones=3-5"), |options| options.kind = merels::DatabaseKind::Compact);
    let whole = values("stones=3-5");
    let (compact, whole) = (open(&compact), open(&whole));
    assert!(compact.stats().bytes < whole.stats().bytes);
    for position in samples(&whole, 500) {
        assert_eq!(
            compact.value(&position).unwrap(),
            whole.value(&position).unwrap(),
            "{position}"
        );
    }
}

#[test]
fn one_search_gives_each_start_the_value_of_its_own_solve() {
    let movement = solved(rules("stones=4-5"), |options| {
        (options.kind, options.up_to) = (Metric::Wdl.into(), Some((5, 4)))
    });
    let starts = prove_starts(&open(&movement), |_| {}).unwrap();
    let names = Vec::from_iter(starts.iter().map(|start| start.hands.to_string()));
    assert_eq!(names, ["3", "3-4", "3-5", "4-3", "4", "4-5"]);
    for start in starts {
        let directory = values(&format!("stones={}", start.hands));
        let base = open(&directory);
        assert_eq!(start.value, base.value(&Position::start(base.rules()).unwrap()).unwrap());
    }
}

#[test]
fn the_longest_wins_read_back_and_are_won() {
    let directory = solved(rules("stones=3-4"), |_| {});
    let (base, mut turns) = (open(&directory), Vec::new());
    for longest in base.stats().subspaces.into_iter().filter_map(|stats| stats.dtm?.longest_win) {
        let start = read_position(&longest.position.to_string(), base.rules()).unwrap();
        let (mut game, mut player) = (Game::new(start), Player::new(Level::Perfect, 1));
        while game.ending().is_none() {
            game.play(player.choose(&base, &game).unwrap().unwrap()).unwrap();
        }
        assert_eq!(game.ending().unwrap().value_for(start.turn()), Value::Win, "{start}");
        turns.push(start.turn());
    }
    assert!(Side::BOTH.iter().all(|side| turns.contains(side)));
}
