//! The search of `prove`, on small games and on altered tables.

use crate::common::{rules, solved};
use crate::tamper::{edit_table, won_and_lost};
use merels::prove::{Proof, prove};
use merels::{Error, Metric, Position, Tablebase, Value};
use tempfile::TempDir;

fn proof(directory: &TempDir) -> Result<Proof, Error> {
    prove(&Tablebase::open(directory.path()).unwrap(), |_| {})
}

fn values(words: &str, up_to: Option<(u8, u8)>) -> TempDir {
    solved(rules(words), |options| (options.kind, options.up_to) = (Metric::Wdl.into(), up_to))
}

#[test]
fn the_search_agrees_with_the_placement_tables_under_each_rule_set() {
    for words in [
        "stones=3",
        "stones=3 no-flying",
        "stones=3 limit=4",
        "stones=4 protected",
        "stones=5 per-mill",
        "morabaraba stones=3",
        "morabaraba stones=4",
    ] {
        let directory = values(words, None);
        let (proof, tablebase) =
            (proof(&directory).unwrap(), Tablebase::open(directory.path()).unwrap());
        let start = Position::start(rules(words)).unwrap();
        assert_eq!(proof.value, tablebase.value(&start).unwrap(), "{words}");
        assert_eq!(proof.first_moves.len(), 4);
        for (ply, value) in proof.first_moves {
            assert_eq!(value, -tablebase.value(&start.play(ply).unwrap()).unwrap(), "{words}");
        }
        assert_eq!(proof.disagreements, [], "{words}");
        assert!(proof.compared > 50 && proof.probes > 0, "{words}");
        assert!(!proof.figures.iter().any(|figure| figure.is_unexplained()), "{words}");
    }
}

#[test]
fn movement_tables_are_enough() {
    for (words, stones, value) in [("stones=3", 3, Value::Win), ("stones=4", 4, Value::Draw)] {
        let proof = proof(&values(words, Some((stones, stones)))).unwrap();
        assert_eq!((proof.value, proof.compared), (value, 0));
    }
}

#[test]
fn altered_tables_give_another_answer_and_the_placement_tables_object() {
    // White moves first in 4-4.
    for (byte, value) in [(0xff, Value::Win), (0x00, Value::Loss)] {
        let directory = values("stones=4", None);
        edit_table(directory.path(), [4, 4], "wdl", |block| {
            let (won, lost) = won_and_lost(block);
            won.fill(byte);
            lost.fill(!byte);
        });
        let proof = proof(&directory).unwrap();
        assert_eq!(proof.value, value);
        let first = &proof.disagreements[0];
        assert!(first.file.ends_with("0-0-4-4.wdl"), "{first}");
        assert_eq!(first.problem, format!("the table has a draw, but the search gives a {value}"));
    }
}

#[test]
fn a_compact_database_gives_the_same_proof() {
    let compact = solved(rules("stones=4"), |options| options.kind = merels::DatabaseKind::Compact);
    let proof = proof(&compact).unwrap();
    assert_eq!((proof.value, proof.disagreements), (Value::Draw, vec![]));
}

#[test]
fn what_it_cannot_do_is_refused_by_name() {
    for (words, phrase) in [
        ("lasker stones=3", "Lasker Morris"),
        ("morabaraba", "12 stones"),
        ("", "9-9-0-0 is not solved"),
    ] {
        let error = proof(&values(words, Some((3, 3)))).unwrap_err().to_string();
        assert!(error.contains(phrase), "{error}");
    }
}
