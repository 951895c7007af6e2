//! The lines, the names of the points, and the stones.

use super::INK;
use crate::notation::Labels;
use crate::{Board, Point, Position, Side};
use std::fmt::{self, Write};

/// From the first file or rank to the last.
const SPAN: f32 = 384.0;

/// The centre of the top left point.
const CORNER: (f32, f32) = (48.0, 44.0);

const STONE: f32 = 18.0;

/// From one file or rank to the next.
fn step(board: Board) -> f32 {
    SPAN / f32::from(board.grid() - 1)
}

pub(super) fn centre(board: Board, point: Point) -> (f32, f32) {
    let (file, rank) = point.coordinates();
    (CORNER.0 + step(board) * f32::from(file), CORNER.1 + SPAN - step(board) * f32::from(rank))
}

pub(super) fn write(out: &mut impl Write, position: &Position, labels: Labels) -> fmt::Result {
    let board = position.board();
    write!(out, r#"<path fill="none" stroke="{INK}" stroke-width="2" d=""#)?;
    for [(x1, y1), (x2, y2)] in board.edges().map(|edge| edge.map(|point| centre(board, point))) {
        write!(out, "M{x1} {y1}L{x2} {y2}")?;
    }
    writeln!(out, r#""/>"#)?;
    for point in board.points() {
        let (x, y) = centre(board, point);
        match Side::BOTH.into_iter().find(|&side| position.stones(side).contains(point)) {
            Some(side) => write_stone(out, (x, y), STONE, side)?,
            None => writeln!(out, r#"<circle cx="{x}" cy="{y}" r="4.5"/>"#)?,
        }
    }
    write_labels(out, position, labels)
}

pub(super) fn write_stone(
    out: &mut impl Write,
    (x, y): (f32, f32),
    radius: f32,
    side: Side,
) -> fmt::Result {
    let fill = if side == Side::White { "white" } else { INK };
    writeln!(
        out,
        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}" stroke-width="2"/>"#
    )
}

fn write_labels(out: &mut impl Write, position: &Position, labels: Labels) -> fmt::Result {
    writeln!(out, r##"<g text-anchor="middle" font-size="13" fill="#555">"##)?;
    let board = position.board();
    let mut label = |x: f32, y: f32, text: &dyn fmt::Display| {
        writeln!(out, r#"<text x="{x}" y="{y}">{text}</text>"#)
    };
    if labels == Labels::Numbers {
        for point in board.points() {
            let (x, y) = centre(board, point);
            let (aside, above) =
                if position.empty().contains(point) { (15.0, 10.0) } else { (22.0, 16.0) };
            // To the upper left, unless a diagonal runs there.
            let is_crossed =
                x - CORNER.0 == y - CORNER.1 && matches!(board, Board::Diagonals | Board::Nine);
            label(if is_crossed { x + aside } else { x - aside }, y - above, &point.number())?;
        }
    } else {
        for (steps, file) in (0..board.grid()).zip('a'..) {
            let along = step(board) * f32::from(steps);
            label(CORNER.0 + along, CORNER.1 + SPAN + 37.0, &file)?;
            label(CORNER.0 - 32.0, CORNER.1 + along + 4.5, &(board.grid() - steps))?;
        }
    }
    writeln!(out, "</g>")
}
