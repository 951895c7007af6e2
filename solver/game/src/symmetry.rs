//! The symmetries of a board: those of a square, and the exchange of its outer and inner ring.

use super::{Ban, Board, Move, Point, Points, Position, Side};

const TURNS: u8 = 3;
const REFLECTS: u8 = 4;
const INVERTS: u8 = 8;

/// A way to map a board onto itself. None changes the value of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    number: u8,
    board: Board,
}

impl Board {
    /// Its symmetries, in the order of their numbers: 16, or 8 if it has a centre. The first changes nothing.
    pub fn symmetries(self) -> impl ExactSizeIterator<Item = Symmetry> + Clone {
        let count = if self.size() % 2 == 1 { INVERTS } else { 2 * INVERTS };
        let board = if self.is_small() { self } else { Board::Plain };
        (0..count).map(move |number| Symmetry { number, board })
    }
}

impl Symmetry {
    /// The large board's 16. [`Board::symmetries`] has those of any board.
    pub fn all() -> impl Iterator<Item = Symmetry> {
        Board::Plain.symmetries()
    }

    /// From 0 to 15: 4 if it first reflects in the diagonal through the top left corner, plus its
    /// quarter turns clockwise, plus 8 if it exchanges the outer and the inner ring.
    pub fn number(self) -> u8 {
        self.number
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Symmetry {
        let number = self.number;
        let turns = if number & REFLECTS == 0 { number.wrapping_neg() } else { number };
        Symmetry { number: number & !TURNS | turns & TURNS, ..self }
    }

    /// The image of a set of its board's points.
    #[inline]
    pub fn of_points(self, points: Points) -> Points {
        if self.board.is_small() {
            return points.iter().filter_map(|point| self.on_small_board(point)).collect();
        }
        let [outer, middle, inner, _] = points.ring_bits().to_le_bytes().map(|ring| {
            let reflects = self.number & REFLECTS != 0;
            let ring = if reflects { ring.reverse_bits().rotate_left(1) } else { ring };
            ring.rotate_left(2 * u32::from(self.number & TURNS))
        });
        let (outer, inner) =
            if self.number & INVERTS == 0 { (outer, inner) } else { (inner, outer) };
        Points::masked(u32::from_le_bytes([outer, middle, inner, 0]))
    }

    /// It goes by coordinates from the centre.
    fn on_small_board(self, point: Point) -> Option<Point> {
        let centre = if self.board == Board::Nine { 1 } else { 2 };
        let place = |point: Point| {
            let (file, rank) = point.coordinates();
            (file as i8 - centre, rank as i8 - centre)
        };
        let (x, y) = place(point);
        let (x, y) = if self.number & REFLECTS == 0 { (x, y) } else { (-y, -x) };
        let (x, y) = (0..self.number & TURNS).fold((x, y), |(x, y), _| (y, -x));
        let ring = x.abs().max(y.abs());
        let ring = if self.number & INVERTS == 0 { ring } else { centre + 1 - ring };
        self.board
            .all()
            .iter()
            .find(|&image| place(image) == (x.signum() * ring, y.signum() * ring))
    }

    /// The image of one of its board's points.
    pub fn of_point(self, point: Point) -> Point {
        self.of_points(point.into()).pop().unwrap_or(point)
    }

    /// The same move in the image of its position.
    pub fn of_move(self, ply: Move) -> Move {
        let [from, to] = [ply.from, ply.to].map(|point| point.map(|point| self.of_point(point)));
        Move::new(from, to, self.of_points(ply.removed))
    }
}

impl Position {
    /// Its image under its own board's symmetry of that number.
    #[inline]
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Position {
        let mut own = self.board().symmetries();
        let symmetry = own.nth(usize::from(symmetry.number) % own.len()).unwrap_or_default();
        let [mover, other] = [self.mover, self.other].map(|side| symmetry.of_points(side));
        let image =
            |Ban { from, to }| Ban { from: symmetry.of_point(from), to: symmetry.of_point(to) };
        Position { mover, other, bans: self.bans.map(|ban| ban.map(image)), ..*self }
    }

    /// The image with the least [key](Position::key), which all its images share, and a symmetry
    /// that gives it.
    pub fn canonical(&self) -> (Position, Symmetry) {
        let symmetries = self.board().symmetries();
        let least = symmetries.min_by_key(|&symmetry| self.transformed(symmetry).key());
        let least = least.unwrap_or_default();
        (self.transformed(least), least)
    }

    /// A [key](Position::key) that it shares with all its images, and with their twins that have the
    /// colours exchanged.
    pub fn class_key(&self) -> u64 {
        Position { turn: Side::White, ..*self }.canonical().0.key()
    }
}
