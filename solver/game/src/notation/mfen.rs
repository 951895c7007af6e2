//! MFEN, of the Mill Interchange Format 1.0. It names no rules, so a reader must refuse whatever it
//! does not know.

use super::error::{Field, ReadError};
use super::field::{FieldText, must_place, settle};
use super::text::words;
use crate::{Point, Points, Position, Rules, Side, Value};

const OTHER_GAME: &str = "of a game that Merels does not play";

/// The last mills, the count of placements and the used lines, on which only a ban could depend.
const IDLE_KEYS: [&str; 3] = ["lm", "pc", "ul"];

pub(super) fn read(text: &str, rules: Rules) -> Result<Position, ReadError> {
    let mut fields = words(text).peekable();
    let is_headed = fields.peek().is_some_and(|word| word.to_uppercase().starts_with("MFEN/"));
    let mut next = |field, name| FieldText { field, name, text: fields.next() };
    if is_headed {
        for (name, known) in [("the version", "MFEN/1.0"), ("the state profile", "mill24-state-v1")]
        {
            let head = next(Field::Version, name);
            if !head.is(known) {
                return Err(head.refuse(&format!("Merels reads {known}")));
            }
        }
    }
    let board = next(Field::Board, "the board");
    let mut setup = board.rings()?.board(['W', 'B', '.'], (0..24).map(Point))?;
    let (turn, phase) = (next(Field::Turn, "the side to move"), next(Field::Phase, "the phase"));
    // Our own cells with slashes put in would be in another order, so the rest must be MFEN too.
    let reordered = ", or drop the slashes if the cells are in reading order";
    let is_over = phase.letter("pmo").map_err(|error| error.and(reordered))? == b'o';
    let mut cells = board.text.unwrap_or_default().chars().filter(|&cell| cell != '/');
    if let Some(cell) = cells.position(char::is_lowercase) {
        return Err(board.refuse(&format!(
            "the small letter on {} is a marked stone, {OTHER_GAME}; write live stones in capitals",
            Point(cell as u8)
        )));
    }
    let action = next(Field::Phase, "the action");
    let removes = action.letter(if is_over { "o" } else { "pmr" })? == b'r';
    let hands = next(Field::Hand(Side::White), "the pair of hands");
    let pair = hands.text.and_then(|text| text.split_once(','));
    let (white, black) = pair.ok_or_else(|| hands.refuse("write White's and Black's, as 6,7"))?;
    let hand = |side, name, text| FieldText { field: Field::Hand(side), name, text: Some(text) };
    setup.white_hand = hand(Side::White, "White's hand", white).number(12)?;
    setup.black_hand = hand(Side::Black, "Black's hand", black).number(12)?;
    let obligation = next(Field::Removals, "the pending removal");
    if !removes && obligation.text.is_some_and(|text| text != "-") {
        return Err(obligation.refuse("write -, or make the action r"));
    }
    let clock = next(Field::Clock, "the clock");
    setup.clock = clock.text.map_or(Ok(0), |_| clock.number(u16::MAX))?;
    let played = next(Field::Other, "the count of plies played");
    played.text.map_or(Ok(0), |_| played.number(u32::MAX))?;
    let outcome = next(Field::Outcome, "the outcome");
    for text in fields {
        let extra =
            FieldText { field: Field::Other, name: "a field after the outcome", text: Some(text) };
        let known = text.split_once('=').filter(|(key, _)| IDLE_KEYS.contains(key));
        let (key, value) = known.ok_or_else(|| {
            extra.refuse("Merels knows only lm=, pc= and ul= there, so leave it out")
        })?;
        if key == "lm" && rules.bans_returns() && value.contains(char::is_alphanumeric) {
            return Err(extra
                .refuse("Merels reads no ban from an MFEN, so give a Sanmill FEN or the moves"));
        }
    }

    if is_over {
        setup.turn = loser(outcome)?;
        if !turn.is("-") {
            return Err(turn.refuse("write -, as the game is over"));
        }
        let position = settle(rules, setup)?;
        let is_lost = position.outcome() == Some(Value::Loss);
        let mend = format!("{} has not lost on this board under {rules}; mend one", setup.turn);
        return if is_lost { Ok(position) } else { Err(outcome.refuse(&mend)) };
    }
    setup.turn = turn.side()?;
    if outcome.text.is_some_and(|text| text != "-") {
        return Err(outcome.refuse("write -, as the phase is not o"));
    }
    if phase.is("m") && must_place(rules, &setup) {
        return Err(
            phase.refuse("the side to move has stones in hand, so write p or mend the hand")
        );
    }
    if !removes {
        return settle(rules, setup);
    }
    let targets;
    (setup.owed, targets) = owed(obligation, setup.turn)?;
    let position = settle(rules, setup)?;
    let removable = position.removable(position.other);
    if targets != removable {
        return Err(obligation.refuse(&format!(
            "the stones that may be taken are {:06x} under {rules}, so it is of other rules or \
             another board",
            removable.bits()
        )));
    }
    Ok(position)
}

/// The count and the targets of `actor:cause:zone:owner:count:targets:next`.
fn owed(obligation: FieldText, turn: Side) -> Result<(u8, Points), ReadError> {
    let text = obligation.text.unwrap_or_default();
    let (mover, other) = if turn == Side::White { ("w", "b") } else { ("b", "w") };
    let malformed = || {
        obligation.refuse(&format!(
            "action r needs an obligation such as {mover}:mill:b:{other}:1:000808:{other}"
        ))
    };
    let foreign = |what: &str| Err(obligation.refuse(&format!("that is {what}, {OTHER_GAME}")));
    if text.contains([';', '|']) {
        return foreign("a list of removals");
    }
    let parts: Vec<&str> = text.split(':').collect();
    let [actor, cause, zone, owner, count, targets, then] = parts[..] else {
        return Err(malformed());
    };
    let count: u8 = count.parse().map_err(|_| malformed())?;
    if actor != mover || count == 0 {
        Err(malformed())
    } else if cause != "mill" {
        foreign("a removal with no mill")
    } else if zone != "b" || owner != other || ["-", "~"].contains(&targets) {
        foreign("a removal of something other than the enemy's stones on the board")
    } else if count > 2 {
        foreign("a removal of more than two stones")
    } else if then != other {
        foreign("a removal after which the turn does not pass")
    } else {
        let is_hex = targets.len() == 6 && targets.bytes().all(|digit| digit.is_ascii_hexdigit());
        let bits = u32::from_str_radix(targets, 16).ok().filter(|_| is_hex);
        Ok((count, Points::masked(bits.ok_or_else(malformed)?)))
    }
}

/// The side that would be to move, which only a loss on the board tells.
fn loser(outcome: FieldText) -> Result<Side, ReadError> {
    match outcome.text.and_then(|text| text.split_once(':')) {
        Some(("w", "fewer-than-minimum" | "no-legal-move")) => Ok(Side::Black),
        Some(("b", "fewer-than-minimum" | "no-legal-move")) => Ok(Side::White),
        Some(("w" | "b" | "d", _)) => Err(outcome.refuse(
            "such an ending does not say who would be to move, so give the position before it",
        )),
        _ => Err(outcome.refuse("write the winner and the reason, as w:fewer-than-minimum")),
    }
}
