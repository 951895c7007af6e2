//! Planes of byte codes, whose exits take effect step by step.
//!
//! Each side's plane starts with the code of each position's best exit. At step `n` the winner's
//! exits with code `1 + n` take effect, and the loser's with `255 - n`. A decision overwrites the
//! code with that of its step, so the same plane ends as the answer.

use super::chain::{Cycle, SheetCount};
use super::frontier::sift;
use super::marks::{Marks, mark_listed};
use crate::planes::{Colour, ListedSpot, Listing, Matrix, Plane, Spare, list_all};
use crate::sides::Sides;
use crate::simd::{Simd, Vector, bytes};
use crate::sweep::kernels::{Keep, combine, compare};
use crate::workers::{Phase, Workers};
use merels_game::Outcome;
use merels_tables::index::{Orbit, Spot};
use std::collections::BTreeMap;

/// A forecast looks at one column in this many.
const SAMPLED: usize = 61;

/// Entrants are listed for as many steps as make up one position in this many.
const LISTED: usize = 64;

pub(super) struct Codes<'a> {
    simd: Simd,
    positions: usize,
    planes: Sides<&'a mut Plane>,
    /// No exit takes effect after this step, and later ones share its codes.
    last: u16,
    /// The first step whose entrants have been neither listed nor passed.
    unlisted: Sides<u16>,
    /// By step, for those still to come.
    entrants: Sides<BTreeMap<u16, Listing>>,
}

impl<'a> Codes<'a> {
    pub(super) fn new(cycle: &Cycle, planes: Sides<&'a mut Plane>, last: u16) -> Codes<'a> {
        let (simd, positions) = (cycle.simd, (cycle.subspaces.winner.boards() / 16) as usize);
        Codes {
            simd,
            positions,
            planes,
            last,
            unlisted: Sides::default(),
            entrants: Sides::default(),
        }
    }

    fn code(&self, outcome: Outcome, step: u16) -> u8 {
        let step = step.min(self.last) as u8;
        if outcome == Outcome::Won { 1 + step } else { 255 - step }
    }

    /// As [`Count::entrants`](super::chain::Count::entrants), for a step.
    pub(super) fn entrants(
        &mut self,
        workers: &Workers,
        (outcome, step): (Outcome, u16),
        own: &Plane,
        most: usize,
    ) -> Option<Listing> {
        if (self.unlisted[outcome]..=self.last).contains(&step) {
            let forecast = self.forecast(workers, outcome, own);
            let mut room = most + self.positions / LISTED;
            let fits = |&later: &u16| {
                let entrants = forecast[usize::from(self.code(outcome, later))];
                entrants <= most && room.checked_sub(entrants).map(|left| room = left).is_some()
            };
            let last = (step..=self.last).take_while(fits).last()?;
            self.list(workers, outcome, (step, last), own);
        }
        self.unlisted[outcome] = self.unlisted[outcome].max(step + 1);
        // Any that are earlier were met by a sweep.
        self.entrants[outcome] = self.entrants[outcome].split_off(&step);
        Some(self.entrants[outcome].remove(&step).unwrap_or_default())
    }

    /// Whether every exit has taken effect.
    pub(super) fn is_spent(&self) -> bool {
        let is_spent = |side| self.entrants[side].is_empty() && self.unlisted[side] > self.last;
        Outcome::BOTH.into_iter().all(is_spent)
    }

    pub(super) fn keep_exposed(&self, step: u16, spots: &mut Vec<Spot>) {
        let least = self.code(Outcome::Lost, step);
        sift(self.planes.loser, spots, |code| code >= least);
    }

    pub(super) fn sheets(&mut self, outcome: Outcome, step: u16) -> Vec<CodeSheet<'_>> {
        let code = self.code(outcome, step);
        let sheets = Marks::of(self.simd, self.planes[outcome], code).into_iter();
        sheets.map(|codes| CodeSheet { outcome, codes }).collect()
    }

    pub(super) fn record(
        &mut self,
        workers: &Workers,
        (outcome, step): (Outcome, u16),
        decided: &Listing,
    ) {
        let code = self.code(outcome, step);
        mark_listed(workers, self.simd, self.planes[outcome], decided, code);
    }

    /// An exit worse than `endless` play is not taken by a loser whose moves in the cycle hold out.
    pub(super) fn spare_the_rest(self, workers: &Workers, lost: &Plane, endless: u8) {
        let sheets = Marks::of(self.simd, self.planes.loser, endless);
        workers.each_sheet(Phase::Sweeps, Colour::First, sheets, |middle, mut codes| {
            for Matrix { frame, vectors } in lost.layout.matrices(middle) {
                let mut holding = Spare::new(frame.len());
                holding.copy_from_slice(&lost.vectors(middle)[vectors]);
                let both = (&mut *holding, codes.matrix(frame));
                compare(self.simd, frame, both, endless + 1, Keep::AtLeastButNotOld);
                codes.mark(frame, &holding);
            }
        });
    }

    /// About how many undecided positions have each code.
    fn forecast(&self, workers: &Workers, outcome: Outcome, own: &Plane) -> [usize; 256] {
        let (codes, undecided) = (&*self.planes[outcome], u8::from(outcome == Outcome::Won));
        let counts = workers.each_sheet(Phase::Sweeps, Colour::First, Orbit::all(), |middle, _| {
            let mut counts = [0u32; 256];
            for Matrix { frame, vectors } in codes.layout.matrices(middle) {
                let bits = &own.vectors(middle)[own.layout.matrix(frame)];
                let tiles = codes.vectors(middle)[vectors].iter().enumerate();
                for (tile, codes) in tiles.skip(middle.index() % SAMPLED).step_by(SAMPLED) {
                    let (row, column) = (tile / frame.width(), tile % frame.width());
                    let bits = bits[row * frame.width().div_ceil(8) + column / 8].bytes();
                    for (code, bits) in codes.bytes().into_iter().zip(bits) {
                        counts[usize::from(code)] +=
                            u32::from(bits >> (column % 8) & 1 == undecided);
                    }
                }
            }
            counts
        });
        // A plane has about three cells for every two positions.
        std::array::from_fn(|code| {
            counts.iter().map(|counts| counts[code] as usize).sum::<usize>() * SAMPLED * 2 / 3
        })
    }

    /// Lists the undecided positions whose exits take effect at these steps.
    fn list(
        &mut self,
        workers: &Workers,
        outcome: Outcome,
        (first, last): (u16, u16),
        own: &Plane,
    ) {
        let (simd, codes) = (self.simd, &*self.planes[outcome]);
        let decided = if outcome == Outcome::Won { 0 } else { !0 };
        let ends = [first, last].map(|step| self.code(outcome, step));
        let (least, greatest) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let sheets = workers.each_sheet(Phase::Sweeps, Colour::First, Orbit::all(), |middle, _| {
            let mut entries = Vec::new();
            for Matrix { frame, vectors } in own.layout.matrices(middle) {
                let (codes, mut found) =
                    (&codes.vectors(middle)[codes.layout.matrix(frame)], Spare::new(frame.len()));
                combine(simd, &mut found, &own.vectors(middle)[vectors], move |_, own| {
                    own ^ decided
                });
                compare(simd, frame, (&mut found, codes), least, Keep::AtLeastAndOld);
                compare(simd, frame, (&mut found, codes), greatest + 1, Keep::BelowAndOld);
                list_all(simd, frame, &found, &mut entries);
            }
            let mut by_step = vec![Vec::new(); usize::from(last - first) + 1];
            for entry in entries {
                let code = bytes(codes.vectors(middle))[codes.layout.byte(entry.spot(middle))];
                by_step[usize::from(code.abs_diff(ends[0]))].push(entry);
            }
            by_step
        });
        for (middle, by_step) in Orbit::all().zip(sheets) {
            let lists = (first..).zip::<Vec<Vec<ListedSpot>>>(by_step);
            for (step, entries) in lists.filter(|(_, entries)| !entries.is_empty()) {
                self.entrants[outcome].entry(step).or_default().set(middle, entries);
            }
        }
        self.unlisted[outcome] = last + 1;
    }
}

/// One sheet of one side's codes, at a step.
pub(super) struct CodeSheet<'a> {
    outcome: Outcome,
    codes: Marks<'a>,
}

impl SheetCount for CodeSheet<'_> {
    fn judge(&self, &Matrix { frame, .. }: &Matrix, found: &mut [Vector]) {
        let (simd, byte) = (self.codes.simd, self.codes.byte);
        let both = (found, self.codes.matrix(frame));
        match self.outcome {
            Outcome::Won => compare(simd, frame, both, byte + 1, Keep::BelowOrOld),
            Outcome::Lost => compare(simd, frame, both, byte, Keep::AtLeastButNotOld),
        }
    }

    fn mark(&mut self, matrix: &Matrix, new: &[Vector]) {
        self.codes.mark(matrix.frame, new);
    }
}
