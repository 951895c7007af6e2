//! The board as text.

use merels::notation::Labels;
use merels::{Point, Position, Side};
use std::cmp::Ordering;

/// The columns and the rows of text from one point of the grid to the next.
const STEP: (usize, usize) = (4, 2);

/// The board with the hands beside it, and either coordinates round it or a key to the numbers.
/// Every line ends in a newline.
pub fn draw(position: &Position, labels: Labels) -> String {
    let [white, black] = [Side::White, Side::Black].map(|side| position.stones(side));
    let stones = lines(position, |point| match (white.contains(point), black.contains(point)) {
        (true, _) => "W".to_owned(),
        (_, true) => "B".to_owned(),
        _ => ".".to_owned(),
    });
    let key = lines(position, |point| point.number().to_string());
    let (grid, mut text) = (position.board().grid(), String::new());
    let width = STEP.0 * usize::from(grid - 1) + 2;
    for (row, line) in stones.iter().enumerate() {
        let drawing = match labels {
            Labels::Numbers => format!("{line:0$}   {1:width$}", width - 1, key[row]),
            _ if row % 2 == 0 => format!("{}  {line:width$}", usize::from(grid) - row / 2),
            _ => format!("   {line:width$}"),
        };
        text += format!("{drawing}   {}", caption(position, row)).trim_end();
        text.push('\n');
    }
    let files = Vec::from_iter(('a'..).take(grid.into()).map(String::from));
    if labels == Labels::Numbers { text } else { format!("{text}   {}\n", files.join("   ")) }
}

/// The lines of the board, with a label written over each point.
fn lines(position: &Position, label: impl Fn(Point) -> String) -> Vec<String> {
    let (board, last) = (position.board(), usize::from(position.board().grid() - 1));
    let place = |point: Point| {
        let (file, rank) = point.coordinates();
        (STEP.0 * usize::from(file), STEP.1 * (last - usize::from(rank)))
    };
    let mut rows = vec![vec![' '; STEP.0 * last + 2]; STEP.1 * last + 1];
    // An edge goes to the right, or down.
    for [(left, top), (right, bottom)] in board.edges().map(|edge| edge.map(place)) {
        match (left.cmp(&right), top == bottom) {
            (_, true) => rows[top][left..right].fill('-'),
            (Ordering::Equal, _) => rows[top..bottom].iter_mut().for_each(|row| row[left] = '|'),
            (Ordering::Less, _) => rows[top + 1][left + STEP.0 / 2] = '\\',
            (Ordering::Greater, _) => rows[top + 1][right + STEP.0 / 2] = '/',
        }
    }
    for point in board.points() {
        let (column, row) = place(point);
        rows[row][column..]
            .iter_mut()
            .zip(label(point).chars())
            .for_each(|(cell, mark)| *cell = mark);
    }
    rows.iter().map(|row| String::from_iter(row).trim_end().to_owned()).collect()
}

fn caption(position: &Position, row: usize) -> String {
    let count = |side| {
        format!(
            "{side}: {} on the board, {} in hand",
            position.stones(side).len(),
            position.hand(side)
        )
    };
    match (row, position.owed()) {
        (0, _) => count(Side::White),
        (1, _) => count(Side::Black),
        (3, _) if position.outcome().is_some() => "The game is over".to_owned(),
        (3, 0) => format!("{} to move", position.turn()),
        (3, 1) => format!("{} to remove a stone", position.turn()),
        (3, _) => format!("{} to remove two stones", position.turn()),
        (4 | 5, _) => {
            let bans = Side::BOTH.into_iter().filter_map(|side| Some((side, position.ban(side)?)));
            let words = bans.map(|(side, ban)| format!("{side} may not play {ban} next"));
            { words }.nth(row - 4).unwrap_or_default()
        }
        _ => String::new(),
    }
}
