//! What stands below the board: the turn, the hands, the verdict, and the moves by value.

use super::{Diagram, SIDE, Values, board, mark};
use crate::answer::{counted, verdict};
use crate::notation::write_move;
use crate::{Position, RankedMove, Side, Step};
use std::fmt::{self, Write};

const MARGIN: f32 = 30.0;
const LINE: f32 = 20.0;

/// Where the list of moves begins, to the right of their value.
const LIST: f32 = 104.0;

/// No usual monospaced font is wider than this, at the list's size.
const LETTER: f32 = 7.3;

/// Writes the caption, and gives the height of the whole figure.
pub(super) fn write(out: &mut impl Write, diagram: &Diagram) -> Result<f32, fmt::Error> {
    let (position, mut y) = (&diagram.position, SIDE + 14.0);
    let turn = match (position.ending(), position.owed()) {
        (Some(_), _) => "The game is over".to_owned(),
        (None, 0) => format!("{} to move", position.turn()),
        (None, 1) => format!("{} to remove a stone", position.turn()),
        (None, _) => format!("{} to remove two stones", position.turn()),
    };
    writeln!(out, r#"<text x="{MARGIN}" y="{y}" font-weight="bold">{turn}</text>"#)?;
    write_hands(out, position, y)?;
    if position.rules().has_limit() && position.clock() > 0 {
        y += LINE;
        let count = counted(position.clock(), "turn", "turns");
        writeln!(out, r#"<text x="{MARGIN}" y="{y}">{count} without a removal</text>"#)?;
    }
    for (side, ban) in Side::BOTH.into_iter().filter_map(|side| Some((side, position.ban(side)?))) {
        y += LINE;
        let ban = write_move(Step::Shift(ban.from, ban.to).into(), diagram.labels);
        writeln!(out, r#"<text x="{MARGIN}" y="{y}">{side} may not play {ban} next</text>"#)?;
    }
    if let Some(values) = &diagram.values {
        y += LINE;
        let verdict = verdict(position, &values.evaluation);
        writeln!(out, r#"<text x="{MARGIN}" y="{y}">{verdict}</text>"#)?;
        y = write_moves(out, diagram, values, y)?;
    }
    Ok(y + LINE)
}

fn write_hands(out: &mut impl Write, position: &Position, y: f32) -> fmt::Result {
    if position.subspace().is_movement() {
        return Ok(());
    }
    writeln!(out, r#"<text x="{}" y="{y}" text-anchor="end">In hand:</text>"#, SIDE - 126.0)?;
    for (side, x) in Side::BOTH.into_iter().zip([SIDE - 111.0, SIDE - 63.0]) {
        board::write_stone(out, (x, y - 5.0), 7.0, side)?;
        writeln!(out, r#"<text x="{}" y="{y}">{}</text>"#, x + 13.0, position.hand(side))?;
    }
    Ok(())
}

/// Lists the moves below the line at `y`, and gives the last line that it takes.
fn write_moves(
    out: &mut impl Write,
    diagram: &Diagram,
    values: &Values,
    mut y: f32,
) -> Result<f32, fmt::Error> {
    let cell = |ranked: &RankedMove| {
        let distance = ranked.evaluation.leading_distance().map(|plies| format!(" ({plies})"));
        write_move(ranked.ply, diagram.labels) + &distance.unwrap_or_default()
    };
    for moves in values.moves.chunk_by(|a, b| a.evaluation.value == b.evaluation.value) {
        y += 8.0;
        let value = moves[0].evaluation.value;
        mark::write(out, (MARGIN + 10.0, y + LINE - 4.5), value, None)?;
        writeln!(out, r#"<text x="{}" y="{}">{value}</text>"#, MARGIN + 27.0, y + LINE)?;
        let cells: Vec<String> = moves.iter().map(cell).collect();
        let width = LETTER * (cells.iter().map(String::len).max().unwrap_or(0) + 2) as f32;
        writeln!(out, r#"<g font-family="monospace" font-size="12">"#)?;
        for row in cells.chunks(((SIDE - LIST - 10.0) / width) as usize) {
            y += LINE;
            for (cell, column) in row.iter().zip(0u8..) {
                let x = LIST + width * f32::from(column);
                writeln!(out, r#"<text x="{x:.1}" y="{y}">{cell}</text>"#)?;
            }
        }
        writeln!(out, "</g>")?;
    }
    for note in notes(&diagram.position, values) {
        y += LINE;
        writeln!(out, r##"<text x="{MARGIN}" y="{y}" font-size="12" fill="#555">{note}</text>"##)?;
    }
    Ok(y)
}

/// What a reader could not tell from the marks and the numbers.
fn notes(position: &Position, values: &Values) -> impl Iterator<Item = &'static str> + use<> {
    let any = |test: fn(&RankedMove) -> bool| values.moves.iter().any(test);
    let counted = if any(|ranked| ranked.evaluation.dtm.is_some()) {
        Some("In brackets: plies to the end of the game.")
    } else if !any(|ranked| ranked.evaluation.dtc.is_some()) {
        None
    } else if position.subspace().is_movement() {
        Some("In brackets: plies to the next removal or a block.")
    } else {
        Some("In brackets: plies to the next placement or removal, or a block.")
    };
    let flies = position.flies() && any(|ranked| ranked.ply.origin().is_some());
    let closes = position.owed() == 0 && any(|ranked| !ranked.ply.removed().is_empty());
    let best = match (flies, closes) {
        (true, _) => Some("Each point has the sign of the best move to it."),
        (false, true) => Some("A move that closes a mill has the sign of its best removal."),
        (false, false) => None,
    };
    counted.into_iter().chain(best)
}
