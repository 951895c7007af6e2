//! What a move does to one ring, listed for every orbit.

use super::gather::Link;
use crate::planes::Colour;
use crate::simd::ones;
use merels_game::Rings;
use merels_game::{Point, Points};
use merels_tables::index::{Class, Orbit, Ring, Symmetry};
use std::sync::OnceLock;

/// What happens to a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EditKind {
    /// It goes to the next point of its ring.
    Slide,
    /// It flies to any other point of its ring.
    Hop,
    /// It arrives, from the hand or another ring.
    Drop,
    /// It leaves for another ring.
    Lift,
    /// It is removed.
    Take,
    /// Every stone changes colour.
    Recolour,
}

impl EditKind {
    /// The edits of one representative.
    fn edits(self, colour: Colour, orbit: Orbit) -> Vec<Edit> {
        let ring = orbit.ring();
        let points = |set: u8| ones(set.into()).map(|point| point as u8);
        let (own, empty) = (colour.of(ring), !(ring.mover | ring.other));
        let mills = |stones: u8, at| {
            let stones = Points::masked(stones.into());
            Point::from_bit(at).map_or(0, |at| Rings::PLAIN.mills_through(stones, at))
        };
        let edit = |after: Ring, point, mills| {
            let (to, turn) = after.locate();
            Edit { to, turn, point: turn.inverse().of_point(point), mills }
        };
        let arrival = |change, at| edit(colour.toggle(ring, change), at, mills(own ^ change, at));
        let departure = |at: u8, mills| edit(colour.toggle(ring, 1 << at), at, mills);
        match self {
            EditKind::Slide | EditKind::Hop => points(own)
                .flat_map(|from| points(empty).map(move |to| (from, to)))
                .filter(|&(from, to)| self == EditKind::Hop || matches!(from.abs_diff(to), 1 | 7))
                .map(|(from, to)| arrival(1 << from | 1 << to, to))
                .collect(),
            EditKind::Drop => points(empty).map(|at| arrival(1 << at, at)).collect(),
            EditKind::Lift => points(own).map(|at| departure(at, 0)).collect(),
            EditKind::Take => points(own).map(|at| departure(at, mills(own, at))).collect(),
            EditKind::Recolour => vec![edit(ring.swapped(), 0, 0)],
        }
    }
}

/// A change that turns a representative into `turn · to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edit {
    pub(super) to: Orbit,
    pub(super) turn: Symmetry,
    /// Where the stone arrives, or where it stood if it leaves the ring, as a point of `to`.
    pub(super) point: u8,
    /// Mills along the ring through that point: those it closes, or that shelter what it takes.
    pub(super) mills: u8,
}

/// Edits of a class's orbits that are treated alike, as links between the rows of two matrices.
/// A link's gate is its edit's point.
pub(super) struct Batch {
    /// The class that they lead to.
    pub(super) to: Class,
    pub(super) mills: u8,
    /// 0 if they happen at corners, and 1 if in the middle of a side.
    pub(super) parity: u8,
    pub(super) links: Vec<Link>,
}

/// All edits of one kind to one colour's stones.
pub(super) struct Edits {
    by_orbit: Vec<Vec<Edit>>,
    by_class: Vec<Vec<Batch>>,
}

impl Edits {
    pub(super) fn of(kind: EditKind, colour: Colour) -> &'static Edits {
        static KNOWN: [[OnceLock<Edits>; 2]; 6] = [const { [const { OnceLock::new() }; 2] }; 6];
        KNOWN[kind as usize][colour as usize].get_or_init(|| {
            let by_orbit: Vec<_> = Orbit::all().map(|orbit| kind.edits(colour, orbit)).collect();
            let by_class = Class::all().map(|class| batches(&by_orbit[class.range()])).collect();
            Edits { by_orbit, by_class }
        })
    }

    pub(super) fn of_orbit(&self, orbit: Orbit) -> &[Edit] {
        &self.by_orbit[orbit.index()]
    }

    pub(super) fn of_class(&self, class: Class) -> &[Batch] {
        &self.by_class[class.index()]
    }
}

fn batches(by_row: &[Vec<Edit>]) -> Vec<Batch> {
    let edits = by_row
        .iter()
        .enumerate()
        .flat_map(|(row, edits)| edits.iter().map(move |edit| (row, edit)));
    let (mut edits, key) = (Vec::from_iter(edits), |edit: &Edit| (edit.mills, edit.point % 2));
    edits.sort_by_key(|(_, edit)| key(edit));
    let batch = |edits: &[(usize, &Edit)]| {
        let link = |&(row, edit): &(usize, &Edit)| Link {
            gate: edit.point,
            ..Link::new(row, edit.to.rank(), edit.turn)
        };
        let (to, (mills, parity)) = (edits[0].1.to.class(), key(edits[0].1));
        Batch { to, mills, parity, links: edits.iter().map(link).collect() }
    };
    edits.chunk_by(|a, b| key(a.1) == key(b.1)).map(batch).collect()
}

/// Whether a colour can slide along this middle ring and close no mill, whatever the others hold.
pub(crate) fn has_quiet_slide(board: Rings, colour: Colour, middle: Orbit) -> bool {
    let slides = Edits::of(EditKind::Slide, colour).of_orbit(middle);
    slides.iter().any(|slide| slide.mills == 0 && !board.has_spoke(slide.point))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The example of `pull.rs`.
    #[test]
    fn a_slide_leads_to_a_turned_representative() {
        let (orbit, turn) = Ring { mover: 0b0001, other: 0b0100 }.locate();
        assert_eq!(turn, Symmetry::IDENTITY);
        let slides = Edits::of(EditKind::Slide, Colour::First).of_orbit(orbit);
        let rings = slides.iter().map(|slide| {
            (slide.to.ring().turned(slide.turn).mover, slide.turn.of_point(slide.point))
        });
        assert_eq!(Vec::from_iter(rings), [(0b10, 1), (0b1000_0000, 7)]);
        assert_eq!(
            (slides[1].to.ring(), slides[1].turn),
            (Ring { mover: 0b10, other: 0b1_0000 }, Symmetry::new(3))
        );
    }

    /// `recolour.rs` leaves such columns as they are.
    #[test]
    fn exchanging_unequal_colours_keeps_rank_and_turn() {
        for orbit in Orbit::all().filter(|orbit| orbit.class() != orbit.class().swapped()) {
            let [edit] = Edits::of(EditKind::Recolour, Colour::First).of_orbit(orbit) else {
                panic!()
            };
            assert_eq!((edit.to.rank(), edit.turn), (orbit.rank(), Symmetry::IDENTITY));
        }
    }
}
