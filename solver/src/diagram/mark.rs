//! The sign of a value, and where each move wears it on the board.

use super::board::centre;
use crate::{Evaluation, Point, Position, Step, Value};
use std::fmt::{self, Write};

const RADIUS: f32 = 9.5;

/// From a stone to the mark of its slide, which clears the stone and the next point's mark.
const ALONG: f32 = 32.0;

/// Writes a plus for a win, an equals sign for a draw and a minus for a loss: dark, grey and light.
/// With a direction of length 1, it points that way.
pub(super) fn write(
    out: &mut impl Write,
    (x, y): (f32, f32),
    value: Value,
    direction: Option<(f32, f32)>,
) -> fmt::Result {
    let (fill, rim, ink, sign) = match value {
        Value::Win => ("#14693c", "#14693c", "white", "M-5 0H5M0 -5V5"),
        Value::Draw => ("#d0d4da", "#4d5560", "#1a1a1a", "M-5 -2.5H5M-5 2.5H5"),
        Value::Loss => ("white", "#c0392b", "#c0392b", "M-5 0H5"),
    };
    write!(out, r#"<g transform="translate({x:.1} {y:.1})">"#)?;
    if let Some((dx, dy)) = direction {
        let turn = format!("matrix({dx:.3} {dy:.3} {:.3} {dx:.3} 0 0)", -dy);
        write!(out, r#"<path d="M5 -8.5L20 0L5 8.5Z" fill="{rim}" transform="{turn}"/>"#)?;
    }
    write!(out, r#"<circle r="{RADIUS}" fill="{fill}" stroke="{rim}" stroke-width="1.5"/>"#)?;
    writeln!(out, r#"<path d="{sign}" fill="none" stroke="{ink}" stroke-width="2"/></g>"#)
}

/// Marks a slide on its line, and any other step on its point. Steps come best first, so of several
/// flights to a point the best is shown.
pub(super) fn write_steps(
    out: &mut impl Write,
    position: &Position,
    steps: &[(Step, Evaluation)],
) -> fmt::Result {
    let centre = |point| centre(position.board(), point);
    let mut marked: Vec<Point> = Vec::new();
    for &(step, Evaluation { value, .. }) in steps {
        match step {
            Step::Shift(from, to) if !position.flies() => {
                let ((x, y), end) = (centre(from), centre(to));
                let (dx, dy) = (end.0 - x, end.1 - y);
                let length = (dx * dx + dy * dy).sqrt();
                let (dx, dy) = (dx / length, dy / length);
                write(out, (x + ALONG * dx, y + ALONG * dy), value, Some((dx, dy)))?;
            }
            Step::Place(point) | Step::Shift(_, point) | Step::Remove(point) => {
                if !marked.contains(&point) {
                    marked.push(point);
                    write(out, centre(point), value, None)?;
                }
            }
        }
    }
    Ok(())
}
