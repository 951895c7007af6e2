//! Sanmill's FEN, in each of its layouts.

use super::error::{Cause, Field, ReadError};
use super::field::{FieldText, NEXT_CELL, must_place, settle};
use super::text::words;
use crate::{Ban, Point, Position, Rules, Setup, Side};

const SYMBOLS: [char; 3] = ['O', '@', '*'];

/// Without the tag `ids:nodes`, Sanmill numbers the cells of its board from here.
const FIRST_SQUARE: u8 = 8;

/// Sanmill counts rings from the inside, and steps clockwise from the top middle, both from 0 here.
pub(super) fn point(ring: u8, step: u8) -> Point {
    Point((2 - ring) * 8 + (step + 1) % 8)
}

pub(super) fn read(text: &str, rules: Rules) -> Result<Position, ReadError> {
    let is_tag = |field: &str| field.contains(':');
    let fields: Vec<&str> = words(text).filter(|field| !is_tag(field)).collect();
    let entry = |number: usize, field, name| FieldText {
        field,
        name,
        text: fields.get(number - 1).copied(),
    };

    let board = entry(1, Field::Board, "field 1 (the board)");
    if board.text.is_some_and(|board| board.contains('X')) {
        return Err(board.refuse("X marks a point in a game that Merels does not play"));
    }
    let mut setup = board.rings()?.board(SYMBOLS, (0..24).map(|cell| point(cell / 8, cell % 8)))?;
    setup.turn = entry(2, Field::Turn, "field 2 (the side to act)").side()?;
    let phase = entry(3, Field::Phase, "field 3 (the phase)");
    let is_over = phase.letter("pmorn")? == b'o';
    let removes = entry(4, Field::Phase, "field 4 (the action)").letter("psr?")? == b'r';
    setup.white_hand = entry(6, Field::Hand(Side::White), "field 6 (White in hand)").number(12)?;
    setup.black_hand = entry(8, Field::Hand(Side::Black), "field 8 (Black in hand)").number(12)?;
    entry(5, Field::OnBoard(Side::White), "field 5 (White on board)").counts(setup.white.len())?;
    entry(7, Field::OnBoard(Side::Black), "field 7 (Black on board)").counts(setup.black.len())?;
    if phase.is("m") && must_place(rules, &setup) {
        return Err(phase.refuse("the side to act has stones in hand, so write p or mend the hand"));
    }

    let stray =
        |text| FieldText { field: Field::Other, name: "a field after the stone counts", text };
    if let Some(&text) = fields.iter().skip(8).find(|field| field.parse::<i128>().is_err()) {
        return Err(
            stray(Some(text)).refuse("only numbers and tags such as ids:nodes belong there")
        );
    }
    // The number of fields tells the layout, so one more cell would shift their meanings.
    if let Some((cell, rest)) = text.split_once('\t')
        && (8..17).contains(&words(cell).count())
    {
        return Err(stray(words(rest).next()).refuse(NEXT_CELL));
    }
    let debt = |number, name| entry(number, Field::Removals, name);
    let (debts, clock) = match fields.len() {
        8 => (vec![], None),
        11 => (vec![(setup.turn, debt(9, "field 9 (removals owed)"))], Some(10)),
        12 | 16.. => {
            let white = (Side::White, debt(9, "field 9 (removals that White owes)"));
            let black = (Side::Black, debt(10, "field 10 (removals that Black owes)"));
            (vec![white, black], Some((fields.len() - 1).min(16)))
        }
        count => {
            let words = format!(
                "it has {count} fields, but the known layouts have 8, 11, 12, 16 or 17; paste all \
                 of it, or only the first 8"
            );
            return Err(ReadError::new(Cause::Field(Field::Other), words));
        }
    };
    if let Some(number) = clock {
        let clock = entry(number, Field::Clock, "the count of plies since the last removal");
        setup.clock = clock.number(u16::MAX)?;
    }
    setup.owed = u8::from(removes && !is_over);
    for (side, debt) in debts.into_iter().filter(|_| !is_over) {
        match debt.number(2)? {
            0 => {}
            owed if removes && side == setup.turn => setup.owed = owed,
            _ => return Err(debt.refuse(&format!("write 0 unless {side} is to act with action r"))),
        }
    }
    let mut position = if is_over { finished(rules, setup, phase) } else { settle(rules, setup) }?;
    if rules.bans_returns() && fields.len() >= 16 {
        let first = if words(text).any(|tag| tag == "ids:nodes") { 0 } else { FIRST_SQUARE };
        for (side, number) in [(Side::White, 11), (Side::Black, 13)] {
            let square = |number| {
                last_mill(entry(number, Field::Ban, "a field of a last mill (11 to 14)"), first)
            };
            let ban = square(number)?.zip(square(number + 1)?).map(|(to, from)| Ban { from, to });
            // Sanmill records every last mill, be there a way back or not.
            position.bans[usize::from(side != position.turn)] =
                ban.filter(|&ban| position.is_binding(side, ban));
        }
    }
    Ok(position)
}

/// A point of a side's last mill move. `first` is the number of the board's first cell.
fn last_mill(field: FieldText, first: u8) -> Result<Option<Point>, ReadError> {
    if field.is("-1") || first > 0 && field.is("0") {
        return Ok(None);
    }
    let cell = field.number(first + 23).ok().and_then(|square| square.checked_sub(first));
    let none = if first > 0 { 0 } else { -1 };
    let mend = || {
        field.refuse(&format!("write a square from {first} to {}, or {none} for none", first + 23))
    };
    cell.map(|cell| Some(point(cell / 8, cell % 8))).ok_or_else(mend)
}

/// Once a game is over Sanmill may leave a removal owing, and the turn with either side. Only the
/// board and the counts tell whose turn it would be.
fn finished(rules: Rules, setup: Setup, phase: FieldText) -> Result<Position, ReadError> {
    let turns = [setup.turn, !setup.turn].map(|turn| settle(rules, Setup { turn, ..setup }));
    if let Some(&over) = turns.iter().flatten().find(|position| position.outcome().is_some()) {
        return Ok(over);
    }
    let [stated, other] = turns;
    other.or(stated)?;
    Err(phase.refuse(&format!(
        "the board does not end a game of {rules}, so nothing says who would be to move; write p \
         or m with that side"
    )))
}

/// A position in the form that every Sanmill from 4.14 on plays from. The move number counts the
/// placements and the plies on the clock, since a position does not know how long its game was.
///
/// Sanmill has no small boards, so a position on one is written as it prints.
pub fn write_sanmill_fen(position: &Position) -> String {
    if position.board().is_small() {
        return position.setup().to_string();
    }
    let setup = position.setup();
    let cell = |point| {
        let owner = [setup.white, setup.black].iter().position(|stones| stones.contains(point));
        SYMBOLS[owner.unwrap_or(2)]
    };
    let ring = |ring| (0..8).map(|step| cell(point(ring, step))).collect::<String>();
    let board = [0, 1, 2].map(ring).join("/");
    let places = position.counts.places();
    let (phase, action) = match (position.outcome(), setup.owed) {
        (Some(_), _) => ('o', 's'),
        (None, 0) if places => ('p', 'p'),
        (None, 0) => ('m', 's'),
        (None, _) => (if position.counts.is_movement() { 'm' } else { 'p' }, 'r'),
    };
    let (turn, white_owes, black_owes) = match setup.turn {
        Side::White => ('w', setup.owed, 0),
        Side::Black => ('b', 0, setup.owed),
    };
    let Setup { white_hand, black_hand, clock, .. } = setup;
    let placements = position.rules.hands().total() - white_hand - black_hand;
    let plies = u32::from(placements.saturating_sub(setup.owed.min(1))) + u32::from(clock);
    let square = |at| {
        (0..24).find(|cell| point(cell / 8, cell % 8) == at).map_or(0, |cell| FIRST_SQUARE + cell)
    };
    let last_mills = Side::BOTH
        .map(|side| position.ban(side).map_or([0, 0], |ban| [ban.to, ban.from].map(square)));
    let last_mills = Vec::from_iter(last_mills.as_flattened().iter().map(u8::to_string)).join(" ");
    format!(
        "{board} {turn} {phase} {action} {} {white_hand} {} {black_hand} {white_owes} {black_owes} \
         {last_mills} 0 {clock} {}",
        setup.white.len(),
        setup.black.len(),
        1 + plies / 2
    )
}
