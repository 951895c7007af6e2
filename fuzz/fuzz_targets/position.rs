//! Any text as a position: it is refused cleanly, or it can be played on and reads back.

#![no_main]

use merels::notation::{read_move, read_position, write_sanmill_fen};
use merels_fuzz::{check_refusal, rule_sets};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for rules in rule_sets() {
        let Ok(position) = read_position(text, rules).map_err(check_refusal) else { continue };
        assert_eq!(read_position(&write_sanmill_fen(&position), rules).unwrap(), position);
        let own = position.to_string();
        assert_eq!(read_position(&own, rules).unwrap().to_string(), own);

        let moves = Vec::from_iter(position.moves());
        assert_eq!(moves.is_empty(), position.outcome().is_some());
        for ply in moves.into_iter().step_by(7) {
            assert_eq!(read_move(&ply.to_string(), &position).unwrap(), ply);
            let next = position.play(ply).unwrap();
            read_position(&next.to_string(), rules).unwrap();
        }
    }
});
