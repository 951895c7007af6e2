//! Gasser's chart: the share of wins in each movement subspace.

use crate::{Error, SubspaceStats, Tablebase};
use std::fmt;

/// The side of a subspace's square, and the room to the left of the squares and above them.
const CELL: usize = 64;
const LEFT: usize = 64;
const TOP: usize = 96;

/// A square for each pair of stone counts, with a bar as high as the share of classes that the side
/// to move wins. It prints as SVG.
#[derive(Clone, Debug)]
pub struct WinsChart {
    game: String,
    subspaces: Vec<SubspaceStats>,
}

impl WinsChart {
    /// Of the movement subspaces that are solved. It fails if there is none.
    pub fn new(tablebase: &Tablebase) -> Result<WinsChart, Error> {
        let rules = tablebase.rules();
        let mut movement =
            Vec::from_iter(rules.subspaces().iter().copied().filter(|one| one.is_movement()));
        tablebase.require_subspace(movement[0])?;
        movement.retain(|&one| tablebase.require_subspace(one).is_ok());
        Ok(WinsChart {
            game: rules.to_string(),
            subspaces: tablebase.class_stats(&movement, |_| {})?.subspaces,
        })
    }
}

impl fmt::Display for WinsChart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts =
            self.subspaces.iter().flat_map(|found| [found.subspace.mover, found.subspace.other]);
        let (fewest, most) = (counts.clone().min().unwrap_or(3), counts.max().unwrap_or(3));
        let offset = |stones: u8| CELL * usize::from(stones - fewest);
        let (side, game) = (offset(most) + CELL, &self.game);
        let (width, height) =
            ((LEFT + side + 16).max(32 + 8 * game.len()).max(400), TOP + side + 16);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" role="img" font-family="sans-serif" font-size="14" text-anchor="middle">"#
        )?;
        writeln!(f, "<title>Wins by subspace in {game}</title>")?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        writeln!(f, r#"<text x="16" y="22" text-anchor="start" font-weight="bold">{game}</text>"#)?;
        writeln!(
            f,
            r#"<text x="16" y="42" text-anchor="start">Positions won by the side to move, up to symmetry</text>"#
        )?;
        writeln!(f, r#"<text x="{}" y="70">Other side’s stones</text>"#, LEFT + side / 2)?;
        writeln!(
            f,
            r#"<text transform="translate(26 {}) rotate(-90)">Mover’s stones</text>"#,
            TOP + side / 2
        )?;
        for stones in fewest..=most {
            let middle = offset(stones) + CELL / 2;
            writeln!(f, r#"<text x="{}" y="{}">{stones}</text>"#, LEFT + middle, TOP - 6)?;
            writeln!(f, r#"<text x="{}" y="{}">{stones}</text>"#, LEFT - 14, TOP + middle + 5)?;
        }
        for found in &self.subspaces {
            let (x, y) = (LEFT + offset(found.subspace.other), TOP + offset(found.subspace.mover));
            let (share, inner) = (found.shares()[0], CELL - 4);
            let bar = share * inner as f64;
            let words = match 100.0 * share {
                0.0 => "0%".to_owned(),
                ..0.05 => "&lt;0.1%".to_owned(),
                percent if percent >= 99.95 && share < 1.0 => "&gt;99.9%".to_owned(),
                percent => format!("{percent:.1}%"),
            };
            writeln!(
                f,
                r##"<rect x="{x}" y="{y}" width="{inner}" height="{inner}" fill="#f0f0f0"/>"##
            )?;
            writeln!(
                f,
                r##"<rect x="{x}" y="{:.1}" width="{inner}" height="{bar:.1}" fill="#8fc7a5"/>"##,
                (y + inner) as f64 - bar
            )?;
            writeln!(f, r#"<text x="{}" y="{}">{words}</text>"#, x + inner / 2, y + inner / 2 + 5)?;
        }
        writeln!(f, "</svg>")
    }
}
