//! A position as a figure, in SVG.
//!
//! ```
//! use merels::diagram::Diagram;
//! use merels::{Position, Rules};
//!
//! let svg = Diagram::new(&Position::start(Rules::default())?).to_string();
//! assert!(svg.starts_with("<svg") && svg.contains("White to move"));
//! # Ok::<(), merels::Error>(())
//! ```

mod board;
mod caption;
mod chart;
mod mark;

pub use chart::WinsChart;

use crate::notation::Labels;
use crate::{Error, Evaluation, Position, RankedMove, Step, Tablebase};
use std::fmt;

/// The width of the figure, and the height of its board.
const SIDE: f32 = 480.0;

const INK: &str = "#1a1a1a";

/// A drawing of a position. It prints as an SVG document.
///
/// The document refers to nothing outside it and has no ids, styles or scripts, so any number can
/// stand in one page. Values have signs as well as colours, and survive printing in grey.
#[derive(Clone, Debug)]
pub struct Diagram {
    position: Position,
    labels: Labels,
    values: Option<Values>,
}

#[derive(Clone, Debug)]
struct Values {
    evaluation: Evaluation,
    /// Best first, as are the steps.
    moves: Vec<RankedMove>,
    steps: Vec<(Step, Evaluation)>,
}

impl Diagram {
    /// The board, the hands and the side to move, as a puzzle shows them.
    pub fn new(position: &Position) -> Diagram {
        Diagram { position: *position, labels: Labels::Coordinates, values: None }
    }

    /// The same with its verdict, and every move's value on the board and in a list.
    pub fn with_values(tablebase: &Tablebase, position: &Position) -> Result<Diagram, Error> {
        let values = Values {
            evaluation: tablebase.probe(position)?,
            moves: tablebase.moves(position)?,
            steps: tablebase.steps(position)?,
        };
        Ok(Diagram { values: Some(values), ..Diagram::new(position) })
    }

    /// Chooses how points are written. They have coordinates by default.
    #[must_use]
    pub fn labelled(self, labels: Labels) -> Diagram {
        Diagram { labels, ..self }
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut caption = String::new();
        let height = caption::write(&mut caption, self)?;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{height}" viewBox="0 0 {SIDE} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="{INK}">"#
        )?;
        writeln!(f, "<title>{}</title>", self.position)?;
        writeln!(f, r#"<rect width="{SIDE}" height="{height}" fill="white"/>"#)?;
        board::write(f, &self.position, self.labels)?;
        if let Some(values) = &self.values {
            mark::write_steps(f, &self.position, &values.steps)?;
        }
        writeln!(f, "{caption}</svg>")
    }
}
