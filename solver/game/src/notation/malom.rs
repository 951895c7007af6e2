//! The position that Malom's board copies to the clipboard.

use super::error::{Field, ReadError};
use super::field::{FieldText, must_place, settle};
use super::text::is_blank;
use crate::{Point, Position, Rules, Setup, Side};

/// The fields up to the clock. Older versions write more, and end in `malom2`.
const FIELDS: usize = 35;

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(|field| field.trim_matches(is_blank))
}

/// Whether the text begins with a ring of Malom's cells.
pub(super) fn is_clipboard(text: &str) -> bool {
    fields(text).take_while(|cell| matches!(*cell, "-1" | "0" | "1")).nth(7).is_some()
}

pub(super) fn read(text: &str, rules: Rules) -> Result<Position, ReadError> {
    let fields: Vec<&str> = fields(text).collect();
    let entry = |number: usize, field, name| FieldText {
        field,
        name,
        text: fields.get(number - 1).copied(),
    };
    let mut setup = Setup::default();
    for cell in 0..24 {
        // Its rings go inward as ours do, but each begins at the middle of its left side.
        let point = Point(cell / 8 * 8 + (cell + 7) % 8);
        let owner = entry(usize::from(cell) + 1, Field::Board, "a cell of the board");
        match owner.text {
            Some("-1") => {}
            Some("0") => setup.white = setup.white | point.into(),
            Some("1") => setup.black = setup.black | point.into(),
            _ => return Err(owner.refuse(&format!("write -1, 0 or 1 for {point}"))),
        }
    }
    let turn = entry(25, Field::Turn, "field 25 (the side to move)").letter("01")?;
    setup.turn = if turn == b'0' { Side::White } else { Side::Black };
    let phase = entry(28, Field::Phase, "field 28 (the phase)");
    let is_moving = phase.letter("12")? == b'2';
    let hand = |side, number, name| {
        let stones = rules.hands().of(side);
        entry(number, Field::Hand(side), name).number(stones).map(|placed| stones - placed)
    };
    setup.white_hand = hand(Side::White, 29, "field 29 (White has placed)")?;
    setup.black_hand = hand(Side::Black, 30, "field 30 (Black has placed)")?;
    entry(31, Field::OnBoard(Side::White), "field 31 (White on board)")
        .counts(setup.white.len())?;
    entry(32, Field::OnBoard(Side::Black), "field 32 (Black on board)")
        .counts(setup.black.len())?;
    if is_moving && must_place(rules, &setup) {
        return Err(phase.refuse(&format!("under {rules} there are stones left to place")));
    }
    let owed = entry(33, Field::Removals, "field 33 (a removal is owed)");
    if !owed.is("True") && !owed.is("False") {
        return Err(owed.refuse("write True or False"));
    }
    setup.owed = u8::from(owed.is("True"));
    entry(34, Field::Other, "field 34 (the plies played)").number(u32::MAX)?;
    setup.clock = entry(FIELDS, Field::Clock, "field 35 (the clock)").number(u16::MAX)?;
    let last = entry(fields.len(), Field::Other, "the last field");
    if fields.len() > FIELDS && !last.is("malom2") {
        return Err(last.refuse("Malom ends with the clock or with malom2, so leave it out"));
    }
    settle(rules, setup)
}
