//! The lines, the names of the points, and the stones.

use super::INK;
use crate::notation::Labels;
use crate::{Point, Position, Side};
use std::fmt::{self, Write};

/// From one file or rank to the next.
const GRID: f32 = 64.0;

/// The centre of a7.
const CORNER: (f32, f32) = (48.0, 44.0);

const STONE: f32 = 18.0;

pub(super) fn centre(point: Point) -> (f32, f32) {
    let name = point.name().as_bytes();
    (CORNER.0 + GRID * f32::from(name[0] - b'a'), CORNER.1 + GRID * f32::from(b'7' - name[1]))
}

pub(super) fn write(out: &mut impl Write, position: &Position, labels: Labels) -> fmt::Result {
    write!(out, r#"<path fill="none" stroke="{INK}" stroke-width="2" d=""#)?;
    for line in position.rules().lines() {
        let mut points: Vec<Point> = line.iter().collect();
        points.sort_by_key(|point| point.name());
        let [(x1, y1), (x2, y2)] = [points[0], points[2]].map(centre);
        write!(out, "M{x1} {y1}L{x2} {y2}")?;
    }
    writeln!(out, r#""/>"#)?;
    for point in Point::all() {
        let (x, y) = centre(point);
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
    let mut label = |x: f32, y: f32, text: &dyn fmt::Display| {
        writeln!(out, r#"<text x="{x}" y="{y}">{text}</text>"#)
    };
    if labels == Labels::Numbers {
        for point in Point::all() {
            let (x, y) = centre(point);
            let (aside, above) =
                if position.empty().contains(point) { (15.0, 10.0) } else { (22.0, 16.0) };
            // To the upper left, unless a diagonal of Morabaraba runs there.
            let is_crossed = x - CORNER.0 == y - CORNER.1 && position.rules().lines().count() > 16;
            label(if is_crossed { x + aside } else { x - aside }, y - above, &point.number())?;
        }
    } else {
        for (step, file) in (0u8..).zip('a'..='g') {
            let along = GRID * f32::from(step);
            label(CORNER.0 + along, CORNER.1 + 6.0 * GRID + 37.0, &file)?;
            label(CORNER.0 - 32.0, CORNER.1 + along + 4.5, &(7 - step))?;
        }
    }
    writeln!(out, "</g>")
}
