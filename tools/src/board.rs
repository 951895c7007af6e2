//! The board as text.

use merels::notation::Labels;
use merels::{Point, Position, Side};

const LINES: [&str; 13] = [
    ".-----------.-----------.",
    r"| \         |         / |",
    "|   .-------.-------.   |",
    r"|   | \     |     / |   |",
    "|   |   .---.---.   |   |",
    "|   |   |       |   |   |",
    ".---.---.       .---.---.",
    "|   |   |       |   |   |",
    "|   |   .---.---.   |   |",
    r"|   | /     |     \ |   |",
    "|   .-------.-------.   |",
    r"| /         |         \ |",
    ".-----------.-----------.",
];

const FILES: &str = "a   b   c   d   e   f   g";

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
    let mut text = String::new();
    for (row, line) in stones.iter().enumerate() {
        let drawing = match labels {
            Labels::Numbers => format!("{line}   {:26}", key[row]),
            _ if row % 2 == 0 => format!("{}  {line} ", 7 - row / 2),
            _ => format!("   {line} "),
        };
        text += format!("{drawing}   {}", caption(position, row)).trim_end();
        text.push('\n');
    }
    if labels == Labels::Numbers { text } else { format!("{text}   {FILES}\n") }
}

/// The lines of the board, with a label written over each point.
fn lines(position: &Position, label: impl Fn(Point) -> String) -> [String; 13] {
    let diagonals = position.rules().lines().count() > 16;
    let mut points = Point::all();
    LINES.map(|pattern| {
        let mut line = pattern.replace(|mark| !diagonals && matches!(mark, '/' | '\\'), " ") + " ";
        for ((column, _), point) in pattern.match_indices('.').zip(&mut points) {
            let label = label(point);
            line.replace_range(column..column + label.len(), &label);
        }
        line.trim_end().to_owned()
    })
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
        _ => String::new(),
    }
}
