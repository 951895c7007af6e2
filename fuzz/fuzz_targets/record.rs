//! Any bytes as a file of games: each is refused cleanly, or it is legal and reads back.

#![no_main]

use merels::Position;
use merels::notation::{Games, Labels, Record, read_moves, write_record};
use merels_fuzz::{check_refusal, rule_sets};

fn check(record: Record) {
    let end = record.end().unwrap();
    for labels in [Labels::Coordinates, Labels::Numbers] {
        let text = write_record(&record, labels);
        let mut games = Games::new(text.as_bytes(), record.start.rules());
        let again = games.next().unwrap().unwrap().record.expect(&text);
        assert_eq!((again.start, again.result), (record.start, record.result), "{text}");
        assert_eq!(again.moves, record.moves, "{text}");
        assert_eq!(again.end().unwrap(), end, "{text}");
        assert!(games.next().is_none(), "{text}");
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let rules = rule_sets()[bytes.len() % 4];
    for game in Games::new(bytes, rules) {
        game.unwrap().record.map_or_else(check_refusal, check);
    }
    let list = read_moves(&String::from_utf8_lossy(bytes), &Position::start(rules).unwrap());
    list.map_or_else(check_refusal, drop);
});
