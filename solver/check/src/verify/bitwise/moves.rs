//! The rules, for a row of boards at a time.
//!
//! Points 0 to 7 are the outer ring and 8 to 15 the middle one. What the inner ring decides, which
//! is only whether a spoke is a mill, comes in through a mask.

use super::cells::DRAWN;
use super::columns::{Mask, Run, SIDES, loose};
use super::sheet::{InnerBoards, MiddleBoards, Sheets};
use crate::verify::Stones;
use crate::verify::rings::{Counts, Orbit};
use merels_game::{Rules, Subspace};
use merels_tables::Error;
use std::{array, iter};

const OUTER: u16 = 0x00ff;

/// Each point of a set, as a set of its own.
fn each(mut points: u16) -> impl Iterator<Item = u16> {
    iter::from_fn(move || {
        let lowest = points & points.wrapping_neg();
        points ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

fn sides(near: Stones) -> (u16, u16) {
    (near.0 as u16, (near.0 >> 32) as u16)
}

/// The steps round a ring at which there are points of the set.
fn steps(points: u16) -> u8 {
    (points | points >> 8) as u8
}

/// The spokes on which a side has both the outer and the middle point.
fn pairs(stones: u16, spokes: u8) -> u8 {
    (stones & stones >> 8) as u8 & spokes
}

fn neighbours(point: u16, spokes: u8) -> u16 {
    let along = point.to_le_bytes().map(|ring| ring.rotate_left(1) | ring.rotate_right(1));
    u16::from_le_bytes(along) | if steps(point) & spokes == 0 { 0 } else { point.swap_bytes() }
}

/// What each board is worth to a mover whose stone has just landed, by the mills that it closed.
/// The last stands for any more.
pub(super) type Landings = Vec<Sheets>;

/// All that the values of a subspace follow from.
pub(super) struct Moves {
    pub(super) rules: Rules,
    pub(super) subspace: Subspace,
    /// Empty where the mover may not.
    pub(super) placing: Landings,
    pub(super) moving: Landings,
}

/// The moves that a sheet takes in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    AllMoves,
    /// Those that surely set no ban: they close no mill, or come from a point that is in none.
    Unbannable,
}

impl Moves {
    /// The best move of each board, leaving out those that [`MiddleBoards::best`] brings in.
    pub(super) fn sheet(&self, middle: &'static Orbit, among: Among) -> MiddleBoards {
        let Subspace { mover, other, .. } = self.subspace;
        let (spokes, flies) = (self.rules.rings().spokes, self.subspace.flies(&self.rules));
        let mut sheet = MiddleBoards::new((mover, other), middle);
        if mover + other == 24 && self.rules.full_board_draws() {
            sheet.fill(DRAWN);
        }
        if !self.placing.is_empty() {
            sheet.for_each_row(|row| self.land(row, &self.placing, 0, row.own_points));
        }
        if !self.moving.is_empty() {
            sheet.for_each_row(|row| {
                for from in each(sides(row.near).0) {
                    let reach = if flies { u16::MAX } else { neighbours(from, spokes) };
                    let own = if from & OUTER == 0 { row.own_points } else { u16::MAX };
                    match among {
                        Among::AllMoves => self.land(row, &self.moving, from, reach & own),
                        Among::Unbannable => self.land_unbannably(row, from, reach & own),
                    }
                }
            });
            if flies {
                self.fly_inwards(&mut sheet, middle, among);
            }
        }
        sheet
    }

    /// Tries a stone, lifted from a point or from the hand, on each of `targets` that is empty.
    #[inline]
    fn land(&self, row: &mut InnerBoards, landings: &Landings, from: u16, targets: u16) {
        let ((mover, other), columns) = (sides(row.near), row.columns);
        let most = landings.len() - 1;
        for to in each(targets & !(mover | other)) {
            let (stones, after) = (mover ^ from ^ to, Stones(row.near.0 ^ u64::from(from ^ to)));
            let (ring, step) = (stones.to_le_bytes()[usize::from(to > OUTER)], steps(to));
            let mills =
                SIDES.iter().filter(|&&side| side & step != 0 && ring & side == side).count();
            if mills < most && pairs(stones, self.rules.rings().spokes) & step != 0 {
                row.reach(&landings[mills + 1], after, columns.mover_on(step));
                row.reach(&landings[mills], after, columns.mover_on(step).others());
            } else {
                row.reach(&landings[mills.min(most)], after, columns.all());
            }
        }
    }

    /// The same for a slide or flight, but a mill counts only where `from` is known to be in none.
    fn land_unbannably(&self, row: &mut InnerBoards, from: u16, targets: u16) {
        let ((mover, other), columns, spokes) =
            (sides(row.near), row.columns, self.rules.rings().spokes);
        let ring_of = |stones: u16, point: u16| stones.to_le_bytes()[usize::from(point > OUTER)];
        // The boards on which a stone stands in no mill, if there are any.
        let outside_mills = |stones: u16, point: u16| {
            let mask = match pairs(stones, spokes) & steps(point) {
                0 => columns.all(),
                spoke => columns.mover_on(spoke).others(),
            };
            (loose(ring_of(stones, point)) & steps(point) != 0).then_some(mask)
        };
        if let Some(free) = outside_mills(mover, from) {
            let before = row.keep();
            self.land(row, &self.moving, from, targets);
            row.restore(&before, free.others());
        }
        for to in each(targets & !(mover | other)) {
            if let Some(quiet) = outside_mills(mover ^ from ^ to, to) {
                row.reach(&self.moving[0], Stones(row.near.0 ^ u64::from(from ^ to)), quiet);
            }
        }
    }

    /// A flight from the outer ring to the inner one changes both, so it is made in two halves.
    fn fly_inwards(&self, sheet: &mut MiddleBoards, middle: &'static Orbit, among: Among) {
        let mut in_the_air =
            MiddleBoards::new((self.subspace.mover - 1, self.subspace.other), middle);
        in_the_air.for_each_row(|row| match among {
            Among::AllMoves => self.land(row, &self.moving, 0, OUTER),
            Among::Unbannable => self.land_unbannably(row, 0, OUTER),
        });
        in_the_air.turn_inside_out();
        sheet.for_each_row(|row| {
            for from in each(sides(row.near).0 & OUTER) {
                let lifted = Stones(row.near.0 ^ u64::from(from));
                row.reach_turned(&in_the_air, 0, lifted, row.columns.all());
            }
        });
    }
}

/// What each board is worth to a mover that is to remove a stone. `taken` has the boards with one
/// stone fewer. `spared` has the same boards, and is given if stones in mills are always safe.
pub(super) fn removal(
    rules: &Rules,
    counts: Counts,
    taken: &Sheets,
    spared: Option<&Sheets>,
) -> Result<Sheets, Error> {
    let spokes = rules.rings().spokes;
    Sheets::new(|middle| {
        let (mut sheet, mut all_in_mills) = (MiddleBoards::new(counts, middle), Vec::<Run>::new());
        sheet.for_each_row(|row| {
            let (near, columns, other) = (row.near, row.columns, sides(row.near).1);
            let without = |stone: u16| Stones(near.0 ^ u64::from(stone) << 32);
            let (exposed, pairs) =
                (u16::from_le_bytes(other.to_le_bytes().map(loose)), pairs(other, spokes));
            if rules.take_any {
                return each(other & row.own_points)
                    .for_each(|stone| row.reach(taken, without(stone), columns.all()));
            }
            for stone in each(exposed & row.own_points) {
                let mask = match steps(stone) & pairs {
                    0 => columns.all(),
                    spoke => columns.other_on(spoke).others(),
                };
                row.reach(taken, without(stone), mask);
            }
            if steps(exposed) & !pairs != 0 {
                return;
            }
            // Spokes may put all of those in mills, and the inner ring's stones too.
            let (here, inside) =
                (columns.other_on(steps(exposed)), columns.other_loose_within(pairs));
            all_in_mills.clear();
            all_in_mills.extend(
                iter::zip(here.runs, inside.runs).map(|(a, b)| array::from_fn(|at| a[at] & b[at])),
            );
            let mask = Mask::of(&all_in_mills);
            match spared {
                Some(spared) => row.reach(spared, near, mask),
                None => each(other).for_each(|stone| row.reach(taken, without(stone), mask)),
            }
        });
        sheet.complete();
        Ok(sheet)
    })
}
