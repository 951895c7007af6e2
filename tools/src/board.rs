//! The board as text.

use merels::{Point, Position, Side, Variant};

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

/// The board with coordinates round it, and the hands beside it. Every line ends in a newline.
pub fn draw(position: &Position) -> String {
    let mut text = String::new();
    for (row, line) in stones(position).into_iter().enumerate() {
        let rank = if row % 2 == 0 { (7 - row / 2).to_string() } else { " ".to_owned() };
        text += format!("{rank}  {line}    {}", caption(position, row)).trim_end();
        text.push('\n');
    }
    text + "   a   b   c   d   e   f   g\n"
}

fn stones(position: &Position) -> Vec<String> {
    let [white, black] = [Side::White, Side::Black].map(|side| position.stones(side));
    let mut points = Point::all();
    let diagonals = position.rules().variant == Variant::Morabaraba;
    let mut fill = |mark| match mark {
        '.' => match points.next() {
            Some(point) if white.contains(point) => 'W',
            Some(point) if black.contains(point) => 'B',
            _ => '.',
        },
        '/' | '\\' if !diagonals => ' ',
        mark => mark,
    };
    LINES.iter().map(|line| line.chars().map(&mut fill).collect()).collect()
}

fn caption(position: &Position, row: usize) -> String {
    let count = |side| {
        format!(
            "{side}: {} on the board, {} in hand",
            position.stones(side).len(),
            position.hand(side)
        )
    };
    match (row, position.setup().owed) {
        (0, _) => count(Side::White),
        (1, _) => count(Side::Black),
        (3, _) if position.outcome().is_some() => "The game is over".to_owned(),
        (3, 0) => format!("{} to move", position.turn()),
        (3, 1) => format!("{} to remove a stone", position.turn()),
        (3, _) => format!("{} to remove two stones", position.turn()),
        _ => String::new(),
    }
}
