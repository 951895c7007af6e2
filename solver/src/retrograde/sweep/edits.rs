//! What a move does to one ring, listed for every orbit.

use super::kernels::words_mut;
use crate::game::Board;
use crate::index::{Class, Orbit, Ring, Symmetries, Symmetry};
use crate::retrograde::planes::Cell;
use crate::retrograde::simd::{Line, spread};
use crate::{Point, Points};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A stone goes to the next point of its ring.
    Slide,
    /// A stone flies to any other point of its ring.
    Hop,
    /// A stone arrives, from the hand or another ring.
    Drop,
    /// A stone leaves for another ring.
    Lift,
    /// An enemy stone is removed.
    Take,
    /// The colours are exchanged.
    Swap,
}

impl Kind {
    const ALL: [Kind; 6] = [Kind::Slide, Kind::Hop, Kind::Drop, Kind::Lift, Kind::Take, Kind::Swap];

    /// Whose mills through the edit's point matter: 0 for the mover's, 1 for the other side's.
    pub(super) fn mills_of(self) -> Option<usize> {
        match self {
            Kind::Slide | Kind::Hop | Kind::Drop => Some(1),
            Kind::Take => Some(0),
            Kind::Lift | Kind::Swap => None,
        }
    }

    /// Each ring that it can make of this one, with the point that it happens at.
    fn apply(self, ring: Ring) -> Vec<(Ring, u8)> {
        let points = |set: u8| (0..8u8).filter(move |point| set >> point & 1 == 1);
        let empty = !(ring.mover | ring.other);
        let toggled = |set: u8| Ring { other: ring.other ^ set, ..ring };
        match self {
            Kind::Slide | Kind::Hop => points(ring.other)
                .flat_map(|from| points(empty).map(move |to| (from, to)))
                .filter(|&(from, to)| self == Kind::Hop || matches!(from.abs_diff(to), 1 | 7))
                .map(|(from, to)| (toggled(1 << from | 1 << to), to))
                .collect(),
            Kind::Drop => points(empty).map(|at| (toggled(1 << at), at)).collect(),
            Kind::Lift => points(ring.other).map(|at| (toggled(1 << at), at)).collect(),
            Kind::Take => points(ring.mover)
                .map(|at| (Ring { mover: ring.mover ^ 1 << at, ..ring }, at))
                .collect(),
            Kind::Swap => vec![(ring.swapped(), 0)],
        }
    }
}

/// A change that turns a representative into `turn · to`.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    pub(super) to: Orbit,
    /// The ranks of the two orbits.
    pub(super) row: u8,
    pub(super) source_row: u8,
    pub(super) turn: Symmetry,
    pub(super) point: u8,
    /// Mills along the ring through the point: those it closes, or that shelter what it takes.
    pub(super) mills: u8,
}

/// The edits of a whole class, by mills, and by corner or middle of a side.
pub(super) type ClassEdits = [[Vec<Edit>; 2]; 3];

/// What is needed to tell, for one side, where a spoke is full. All are indexed by point last.
pub(super) struct Spokes {
    /// By orbit: the `g` with a stone at `g(point)`.
    pub(super) stone_at_image: Vec<[u8; 8]>,
    /// By orbit: the `g` whose image of the ring has a stone at the point.
    pub(super) image_has_stone: Vec<[u8; 8]>,
    /// By inner class, a row of tiles: where `k·i` has a stone at `h(point)`.
    pub(super) beside_outer: Vec<[Vec<Line>; 8]>,
    /// By inner class, a row of tiles: where `k·i` has a stone at the point.
    pub(super) beside_middle: Vec<[Vec<Line>; 8]>,
}

pub(crate) struct Edits {
    pub(super) board: Board,
    by_orbit: [Vec<Vec<Edit>>; 6],
    by_class: [Vec<ClassEdits>; 6],
    pub(super) spokes: [Spokes; 2],
    /// By a point of the outer ring and one of the middle: control bits that zero each `h` that
    /// does not bring them together.
    pub(super) apart: [[u64; 8]; 8],
}

impl Edits {
    pub(crate) fn new(board: Board) -> Edits {
        let by_orbit = Kind::ALL
            .map(|kind| Orbit::all().map(|orbit| edits_of(kind, orbit)).collect::<Vec<_>>());
        let by_class = by_orbit.each_ref().map(|edits| {
            let sorted = Class::all().map(|class| {
                let mut sorted = ClassEdits::default();
                for edit in edits[class.range()].iter().flatten() {
                    sorted[usize::from(edit.mills)][usize::from(edit.point % 2)].push(*edit);
                }
                sorted
            });
            sorted.collect()
        });
        let apart = by_point(|outer| {
            by_point(|middle| {
                spread(Symmetries::such_that(|h| h.of_point(outer) != middle).0)
                    & 0x8080_8080_8080_8080
            })
        });
        let spokes = [Spokes::new(|ring| ring.mover), Spokes::new(|ring| ring.other)];
        Edits { board, by_orbit, by_class, spokes, apart }
    }

    pub(super) fn of_orbit(&self, kind: Kind, orbit: Orbit) -> &[Edit] {
        &self.by_orbit[kind as usize][orbit.index()]
    }

    pub(super) fn of_class(&self, kind: Kind, class: Class) -> &ClassEdits {
        &self.by_class[kind as usize][class.index()]
    }

    /// Whether the mover can slide along this middle ring and close no mill, whatever the others hold.
    pub(crate) fn has_quiet_slide(&self, middle: Orbit) -> bool {
        let slides = self.of_orbit(Kind::Slide, middle.ring().swapped().locate().0);
        slides.iter().any(|slide| slide.mills == 0 && !self.on_spoke(slide.point))
    }

    pub(super) fn on_spoke(&self, point: u8) -> bool {
        self.board.spokes >> point & 1 == 1
    }
}

fn by_point<T>(make: impl Fn(u8) -> T) -> [T; 8] {
    std::array::from_fn(|point| make(point as u8))
}

fn edits_of(kind: Kind, from: Orbit) -> Vec<Edit> {
    let edits = kind.apply(from.ring()).into_iter().map(|(ring, point)| {
        let (to, turn) = ring.locate();
        let stones = kind.mills_of().map_or(0, |side| [from.ring().mover, ring.other][side]);
        let mills = Board::PLAIN.mills_through(Points(stones.into()), Point(point));
        Edit { to, row: from.rank() as u8, source_row: to.rank() as u8, turn, point, mills }
    });
    edits.collect()
}

impl Spokes {
    fn new(side: fn(Ring) -> u8) -> Spokes {
        let table = |has: fn(u8, Symmetry, u8) -> bool| -> Vec<[u8; 8]> {
            let row = |orbit: Orbit| {
                by_point(|point| Symmetries::such_that(|g| has(side(orbit.ring()), g, point)).0)
            };
            Orbit::all().map(row).collect()
        };
        let image_has_stone = table(|stones, g, point| g.of_points(stones) >> point & 1 == 1);
        let columns = |seen_at: fn(Symmetry, u8) -> u8| -> Vec<[Vec<Line>; 8]> {
            let row = |class: Class, point: u8| {
                let mut row = vec![Line::ZERO; Cell::Bit.width(class.len())];
                for (tile, has) in
                    words_mut(&mut row).iter_mut().zip(&image_has_stone[class.range()])
                {
                    *tile = u64::from_le_bytes(std::array::from_fn(|h| {
                        has[usize::from(seen_at(Symmetry::new(h), point))]
                    }));
                }
                row
            };
            Class::all().map(|class| by_point(|point| row(class, point))).collect()
        };
        Spokes {
            stone_at_image: table(|stones, g, point| stones >> g.of_point(point) & 1 == 1),
            beside_outer: columns(Symmetry::of_point),
            beside_middle: columns(|_, point| point),
            image_has_stone,
        }
    }
}
