//! The boards: their points, their lines of three, and which points are neighbours.

use super::graph::Graph;
use super::point::{NINE, SEVENTEEN, SIXTEEN};
use super::{Move, Point, Points, Rings};
use std::sync::LazyLock;

/// A board of the Morris family. The first two are *large*, and the others *small*.
// A large board's number is its spokes, so that the move generator needs no table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Board {
    /// Three rings: the 24 points of Nine Men's Morris.
    #[default]
    Plain = Rings::PLAIN.spokes,
    /// The same with its corners joined, as in Morabaraba.
    Diagonals = Rings::DIAGONALS.spokes,
    /// Three by three, with both diagonals.
    Nine = 0,
    /// Two rings.
    Sixteen = 1,
    /// Two rings and a centre.
    Seventeen = 2,
}

const TWO_RINGS: &str = "a5 c5 e5, e5 e3 e1, e1 c1 a1, a1 a3 a5, \
                         b4 c4 d4, d4 d3 d2, d2 c2 b2, b2 b3 b4";

/// Each board as the paths that are drawn on it. Any three points in a row on a path are a line.
const PATHS: [(Board, &[&str]); 3] = [
    (
        Board::Nine,
        &["a3 b3 c3, a2 b2 c2, a1 b1 c1, a1 a2 a3, b1 b2 b3, c1 c2 c3, a1 b2 c3, a3 b2 c1"],
    ),
    (Board::Sixteen, &[TWO_RINGS, "c5 c4, e3 d3, c1 c2, a3 b3"]),
    (Board::Seventeen, &[TWO_RINGS, "c1 c2 c3 c4 c5, a3 b3 c3 d3 e3"]),
];

/// Calls a method of the rings, which are quicker, or else of the small board's graph.
macro_rules! ask {
    ($board:ident.$method:ident($($argument:expr),*)) => {
        match $board.rings() {
            Some(rings) => rings.$method($($argument),*),
            None => $board.graph().$method($($argument),*),
        }
    };
}

impl Board {
    /// Its three rings, if it is large.
    #[inline(always)]
    pub fn rings(self) -> Option<Rings> {
        (!self.is_small()).then_some(Rings { spokes: self as u8 })
    }

    /// Whether it has fewer than 24 points.
    #[inline(always)]
    pub fn is_small(self) -> bool {
        usize::from(self as u8) < PATHS.len()
    }

    #[cold]
    fn graph(self) -> &'static Graph {
        static GRAPHS: LazyLock<[Graph; 3]> =
            LazyLock::new(|| PATHS.map(|(board, paths)| Graph::new(board, &paths.join(","))));
        &GRAPHS[self as usize]
    }

    /// All its points, as a set.
    #[inline]
    pub fn all(self) -> Points {
        match self {
            Board::Plain | Board::Diagonals => Points::ALL,
            Board::Nine => Points::of_places(NINE),
            Board::Sixteen => {
                SIXTEEN.map(Points::of_places).into_iter().fold(Points::NONE, |a, b| a | b)
            }
            Board::Seventeen => Points::of_places(SEVENTEEN),
        }
    }

    /// How many points it has.
    #[inline]
    pub fn size(self) -> u8 {
        self.all().len()
    }

    /// How many files it has, and as many ranks.
    pub fn grid(self) -> u8 {
        self.points().map(|point| 1 + point.coordinates().0).max().unwrap_or(0)
    }

    /// Its points in reading order, which is that of their numbers and of a position's cells.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        let (large, small) = if self.is_small() { (0, self.all()) } else { (24, Points::NONE) };
        Point::all().take(large).chain(small.iter())
    }

    /// Its point with these coordinates, in either case.
    #[inline]
    pub fn point_named(self, name: &str) -> Option<Point> {
        self.all().iter().find(|point| point.name().eq_ignore_ascii_case(name))
    }

    /// Its point with this number, counted from 1.
    #[inline]
    pub fn point_numbered(self, number: u8) -> Option<Point> {
        self.points().nth(usize::from(number).checked_sub(1)?)
    }

    /// Its point with this bit of a [bitboard](Points::bits).
    #[inline]
    pub fn point_of_bit(self, bit: u8) -> Option<Point> {
        if self.is_small() { self.all().iter().nth(bit.into()) } else { Point::from_bit(bit) }
    }

    /// Its set with these [bits](Points::bits), unless one of them is no point.
    #[inline]
    pub fn points_of(self, bits: u32) -> Option<Points> {
        if !self.is_small() {
            return Some(Points::masked(bits)).filter(|set| set.ring_bits() == bits);
        }
        let set: Points = self.all().iter().filter(|point| bits >> point.bit() & 1 == 1).collect();
        (set.bits() == bits).then_some(set)
    }

    /// The lines of three points, on each of which a mill can stand.
    pub fn lines(self) -> Vec<Points> {
        self.rings().map_or_else(|| self.graph().lines.clone(), |rings| rings.lines().collect())
    }

    /// Each pair of neighbours, once. They are all that it takes to draw the board.
    pub fn edges(self) -> impl Iterator<Item = [Point; 2]> {
        self.points().flat_map(move |from| {
            let later =
                self.neighbours(from.into()).iter().filter(move |to| to.number() > from.number());
            later.map(move |to| [from, to])
        })
    }

    /// The slide from a1 to the right, for messages that show how moves are written.
    pub fn example_slide(self) -> Move {
        let mut bottom = self.points().skip(usize::from(self.size()) - 3);
        Move::new(bottom.next(), bottom.next(), Points::NONE)
    }

    /// Every point one slide away from a point of the set.
    #[inline]
    pub fn neighbours(self, set: Points) -> Points {
        ask!(self.neighbours(set))
    }

    /// The stones that stand in a mill.
    #[inline]
    pub fn in_mills(self, stones: Points) -> Points {
        ask!(self.in_mills(stones))
    }

    /// The points whose line has its other two points in the set.
    #[inline]
    pub fn closing(self, stones: Points) -> Points {
        ask!(self.closing(stones))
    }

    /// How many mills of `stones` pass through `point`.
    #[inline]
    pub fn mills_through(self, stones: Points, point: Point) -> u8 {
        ask!(self.mills_through(stones, point))
    }
}
