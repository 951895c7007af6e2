//! The 16 symmetries of the board.

use super::{Move, Point, Points, Position};

const TURNS: u8 = 3;
const REFLECTS: u8 = 4;
const INVERTS: u8 = 8;

/// A way to map the board onto itself. None changes the value of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All 16, in the order of their numbers. The first changes nothing.
    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..16).map(Symmetry)
    }

    /// From 0 to 15: 4 if it first reflects in the diagonal through a7, plus its quarter turns
    /// clockwise, plus 8 if it exchanges the outer and the inner ring.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Symmetry {
        let turns = if self.0 & REFLECTS == 0 { self.0.wrapping_neg() } else { self.0 };
        Symmetry(self.0 & !TURNS | turns & TURNS)
    }

    /// The image of a set of points.
    #[inline]
    pub fn of_points(self, points: Points) -> Points {
        let [outer, middle, inner, _] = points.0.to_le_bytes().map(|ring| {
            let reflects = self.0 & REFLECTS != 0;
            let ring = if reflects { ring.reverse_bits().rotate_left(1) } else { ring };
            ring.rotate_left(2 * u32::from(self.0 & TURNS))
        });
        let (outer, inner) = if self.0 & INVERTS == 0 { (outer, inner) } else { (inner, outer) };
        Points(u32::from_le_bytes([outer, middle, inner, 0]))
    }

    /// The image of a point.
    pub fn of_point(self, point: Point) -> Point {
        Point(self.of_points(point.into()).0.trailing_zeros() as u8)
    }

    /// The same move in the image of its position.
    pub fn of_move(self, ply: Move) -> Move {
        let [from, to] = [ply.from, ply.to].map(|point| point.map(|point| self.of_point(point)));
        Move::new(from, to, self.of_points(ply.removed))
    }
}

impl Position {
    /// Its image under a symmetry.
    #[inline]
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Position {
        let [mover, other] = [self.mover, self.other].map(|side| symmetry.of_points(side));
        Position { mover, other, ..*self }
    }

    /// The image with the least [key](Position::key), which all 16 images share, and a symmetry
    /// that gives it.
    pub fn canonical(&self) -> (Position, Symmetry) {
        let least = Symmetry::all().min_by_key(|&symmetry| self.transformed(symmetry).key());
        let least = least.unwrap_or_default();
        (self.transformed(least), least)
    }
}
