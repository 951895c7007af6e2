//! Sanmill's FEN, in each of its layouts.

use super::is_blank;
use super::position::Field;
use crate::{Point, Position, Rules, Setup, Side};

const SYMBOLS: [char; 3] = ['O', '@', '*'];

/// Sanmill counts rings from the inside, and steps clockwise from the top middle, both from 0 here.
pub(super) fn point(ring: u8, step: u8) -> Point {
    Point((2 - ring) * 8 + (step + 1) % 8)
}

pub(super) fn read(text: &str, rules: Rules) -> Result<Setup, String> {
    let is_tag = |field: &str| field.contains(':');
    let fields = text.split(is_blank).filter(|field| !field.is_empty());
    let fields: Vec<&str> = fields.filter(|field| !is_tag(field)).collect();
    let field = |number: usize, name| Field { name, text: fields.get(number - 1).copied() };

    let board = field(1, "field 1 (the board)");
    if board.text.is_some_and(|board| board.contains('X')) {
        return Err(board.refuse("X marks a point in a game that Merels does not play"));
    }
    let mut setup = board.rings()?.board(SYMBOLS, (0..24).map(|cell| point(cell / 8, cell % 8)))?;
    setup.turn = field(2, "field 2 (the side to act)").side()?;
    let phase = field(3, "field 3 (the phase)");
    let phase_letter = phase.letter("pmorn")?;
    let removes = field(4, "field 4 (the action)").letter("psr?")? == b'r';
    setup.white_hand = field(6, "field 6 (White in hand)").number(12)?;
    setup.black_hand = field(8, "field 8 (Black in hand)").number(12)?;
    for (count, stones) in [
        (field(5, "field 5 (White on board)"), setup.white.len()),
        (field(7, "field 7 (Black on board)"), setup.black.len()),
    ] {
        if count.number(24)? != stones {
            return Err(count.refuse(&format!("the board shows {stones}, so mend one of them")));
        }
    }
    let by_side = |turn| match turn {
        Side::White => (setup.white.len(), setup.white_hand),
        Side::Black => (setup.black.len(), setup.black_hand),
    };
    if phase_letter == b'm' && by_side(setup.turn).1 > 0 && !rules.mixes_phases() {
        return Err(phase.refuse("the side to act has stones in hand, so write p or mend the hand"));
    }
    let (other_placed, other_hand) = by_side(!setup.turn);
    if phase_letter == b'o' && other_placed + other_hand < 3 {
        // The last removal has been made, and the turn has stayed with the winner.
        setup.turn = !setup.turn;
        return Ok(setup);
    }

    let stray = fields.iter().skip(8).find(|field| field.parse::<i128>().is_err());
    if let Some(&stray) = stray {
        let stray = Field { name: "a field after the stone counts", text: Some(stray) };
        return Err(stray.refuse("only numbers and tags such as ids:nodes belong there"));
    }
    let (debts, clock) = match fields.len() {
        8 => (vec![], None),
        11 => (vec![(setup.turn, field(9, "field 9 (removals owed)"))], Some(10)),
        12 | 16.. => {
            let white = (Side::White, field(9, "field 9 (removals that White owes)"));
            let black = (Side::Black, field(10, "field 10 (removals that Black owes)"));
            (vec![white, black], Some((fields.len() - 1).min(16)))
        }
        count => {
            return Err(format!(
                "it has {count} fields, but the known layouts have 8, 11, 12, 16 or 17; paste all \
                 of it, or only the first 8"
            ));
        }
    };
    setup.owed = u8::from(removes);
    for (side, debt) in debts {
        match debt.number(2)? {
            0 => {}
            owed if removes && side == setup.turn => setup.owed = owed,
            _ => return Err(debt.refuse(&format!("write 0 unless {side} is to act with action r"))),
        }
    }
    if let Some(number) = clock {
        setup.clock =
            field(number, "the count of plies since the last removal").number(u16::MAX)?;
    }
    Ok(setup)
}

/// A position as today's Sanmill writes it. The move number counts the placements and the plies
/// on the clock, since a position does not know how long its game was.
pub fn write_sanmill_fen(position: &Position) -> String {
    let setup = position.setup();
    let cell = |point| {
        let owner = [setup.white, setup.black].iter().position(|stones| stones.contains(point));
        SYMBOLS[owner.unwrap_or(2)]
    };
    let ring = |ring| (0..8).map(|step| cell(point(ring, step))).collect::<String>();
    let board = [0, 1, 2].map(ring).join("/");
    let places = position.counts.places();
    let (phase, action) = match (position.outcome(), setup.owed) {
        (Some(_), _) => ('o', '?'),
        (None, 0) if places => ('p', 'p'),
        (None, 0) => ('m', 's'),
        (None, _) => (if position.counts.is_movement() { 'm' } else { 'p' }, 'r'),
    };
    let (turn, white_owes, black_owes) = match setup.turn {
        Side::White => ('w', setup.owed, 0),
        Side::Black => ('b', 0, setup.owed),
    };
    let Setup { white_hand, black_hand, clock, .. } = setup;
    let placements = 2 * position.rules.stones - white_hand - black_hand;
    let plies = u32::from(placements.saturating_sub(setup.owed.min(1))) + u32::from(clock);
    format!(
        "{board} {turn} {phase} {action} {} {white_hand} {} {black_hand} {white_owes} {black_owes} \
         -1 -1 -1 -1 0 {clock} {} ids:nodes",
        setup.white.len(),
        setup.black.len(),
        1 + plies / 2
    )
}
