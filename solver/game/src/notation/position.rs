//! One position: telling the formats apart, and our own.

use super::error::{Cause, Field, ReadError};
use super::field::{FieldText, NEXT_CELL, settle};
use super::text::{is_blank, is_quote, quote, unwrapped};
use super::{malom, mfen, sanmill};
use crate::{Ban, NamedGame, Position, Rules, Setup, Side};
use std::fmt;

pub(super) const MAX_POSITION_BYTES: usize = 1000;

/// It prints as the empty board, in quotes.
#[derive(Clone, Copy)]
struct Example(Rules);

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", Setup::start(self.0))
    }
}

/// Reads a position with no moves after it.
pub(super) fn read(text: &str, rules: Rules) -> Result<Position, ReadError> {
    let (text, example) = (unwrapped(text), Example(rules));
    if text.len() > MAX_POSITION_BYTES {
        let words = format!(
            "the position is longer than the limit of {MAX_POSITION_BYTES} bytes; write one \
             position, such as {example}"
        );
        return Err(ReadError::new(Cause::TooLong, words));
    }
    if text.contains('…') {
        // A word processor makes one character of three empty points.
        return read(&text.replace('…', "..."), rules);
    }
    let first = text.split(is_blank).next().unwrap_or_default();
    let is_foreign = malom::is_clipboard(text) || first.contains('/') && first.len() >= 8;
    let (format, position) = if rules.board().is_small() && is_foreign && !first.contains('.') {
        let words = format!(
            "{} is in a format of the board of 24 points, but {rules} has {}; write a position \
             such as {example}",
            quote(text),
            rules.board().size()
        );
        return Err(ReadError::new(Cause::UnknownFormat, words));
    } else if rules.board().is_small() {
        ("position", own(text, rules))
    } else if malom::is_clipboard(text) {
        ("Malom position", malom::read(text, rules))
    } else if !first.contains('/') {
        ("position", own(text, rules))
    } else if first.contains(['*', '@']) {
        ("Sanmill FEN", sanmill::read(text, rules))
    } else {
        ("MFEN", mfen::read(text, rules))
    };
    position.map_err(|mut error| {
        if matches!(error.cause, Cause::Field(_)) && is_unknown_format(text) {
            return unknown_format(text, example);
        }
        if matches!(error.cause, Cause::Field(_)) {
            error.words.insert_str(0, &format!("bad {format}: "));
        }
        error
    })
}

/// Whether a text begins with something so unlike a board that advice on its cells would mislead.
fn is_unknown_format(text: &str) -> bool {
    let first = own_fields(text).next().map_or("", |(_, field)| field);
    let is_cell = |cell: &char| "WB.O@*X/".contains(cell.to_ascii_uppercase());
    let is_board = 2 * first.chars().filter(is_cell).count() >= first.chars().count()
        && !first.contains(['|', ':', '=', '{', '[']);
    !is_board && !malom::is_clipboard(text) && !first.to_ascii_uppercase().starts_with("MFEN")
}

fn unknown_format(text: &str, example: Example) -> ReadError {
    let is_json = text.starts_with(['{', '[']) && text.contains("\":");
    let words = format!(
        "{} is {}in no format of a position that Merels reads; give its own, such as {example}, a \
         Sanmill FEN, an MFEN, Malom's clipboard or an engine's line",
        quote(text),
        if is_json { "JSON, and " } else { "" }
    );
    ReadError::new(Cause::UnknownFormat, words)
}

/// The fields, each with the number of a table's separators that stand before it.
fn own_fields(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let cells = text.split([',', ';', '\t']).enumerate();
    let fields = cells.flat_map(|(column, cell)| {
        cell.split(|c| is_blank(c) || is_quote(c)).map(move |field| (column, field))
    });
    fields.filter(|(_, field)| !field.is_empty())
}

fn own(text: &str, rules: Rules) -> Result<Position, ReadError> {
    let is_ban = |field: &str| field.get(..4).is_some_and(|head| head.eq_ignore_ascii_case("ban:"));
    let mut fields = own_fields(text).filter(|(_, field)| !is_ban(field));
    let bans = own_fields(text).filter(|(_, field)| is_ban(field));
    let mut columns = [0; 5];
    let mut seen = columns.iter_mut();
    let mut next = |field, name| {
        let found = fields.next();
        if let Some(((column, _), place)) = found.zip(seen.next()) {
            *place = column;
        }
        FieldText { field, name, text: found.map(|(_, text)| text) }
    };
    let cells = next(Field::Board, "the board");
    let mut setup = cells.board(['W', 'B', '.'], rules.board().points()).map_err(|error| {
        error.and(&format!(", as in {}", Example(rules))).needing(game_of_board(cells, rules))
    })?;
    setup.turn = next(Field::Turn, "the side to move").side()?;
    setup.white_hand = next(Field::Hand(Side::White), "White's hand").number(12)?;
    setup.black_hand = next(Field::Hand(Side::Black), "Black's hand").number(12)?;
    let fifth = next(Field::Clock, "the count of plies since the last removal");
    let has_clock = fifth.text.is_some_and(|text| !text.starts_with(['x', 'X']));
    let text = if has_clock { next(Field::Removals, "").text } else { fifth.text };
    let owed = FieldText { field: Field::Removals, name: "the pending removal", text };
    let extra = next(Field::Other, "the field after the pending removal");

    // In `CELLS w 0 0,17` the last cell may be anything, and an empty cell shifts those after it.
    let columns = &columns[..4 + usize::from(fifth.text.is_some())];
    let steps = || columns.windows(2).map(|pair| pair[1] - pair[0]);
    let is_uneven = steps().any(|step| step != columns[1] - columns[0]);
    if is_uneven && steps().nth(3).is_some_and(|step| step > 0) {
        return Err(FieldText { name: "the field after the hands", ..fifth }.refuse(NEXT_CELL));
    }
    if has_clock {
        setup.clock = fifth.number(u16::MAX)?;
    }
    setup.owed = match owed.text {
        None => 0,
        Some("x" | "X") => 1,
        Some("xx" | "XX") => 2,
        Some(_) => return Err(owed.refuse("write x or xx, or leave it out")),
    };
    for (_, field) in bans {
        add_ban(&mut setup, field, rules)?;
    }
    extra.text.map_or_else(|| settle(rules, setup), |_| Err(extra.refuse("leave it out")))
}

/// The first game on a board that has as many points as there are cells, if that is another board.
fn game_of_board(cells: FieldText, rules: Rules) -> Option<Rules> {
    let mut games = NamedGame::all().iter().map(NamedGame::rules);
    let fits = |game: &Rules| cells.board(['W', 'B', '.'], game.board().points()).is_ok();
    games.find(|game| game.board().size() != rules.board().size() && fits(game))
}

/// Reads `ban:d7-a7`. The stone that it names tells whose ban it is.
fn add_ban(setup: &mut Setup, text: &str, rules: Rules) -> Result<(), ReadError> {
    let (field, board) =
        (FieldText { field: Field::Ban, name: "a ban", text: Some(text) }, rules.board());
    let points = text[4..]
        .split_once('-')
        .and_then(|(from, to)| board.point_named(from).zip(board.point_named(to)));
    let mend =
        || field.refuse(&format!("write the banned move, as in ban:{}", board.example_slide()));
    let (from, to) = points.ok_or_else(mend)?;
    let own = if setup.white.contains(from) { &mut setup.white_ban } else { &mut setup.black_ban };
    match own.replace(Ban { from, to }) {
        Some(_) => Err(field.refuse("a side has at most one, so leave one out")),
        None => Ok(()),
    }
}
