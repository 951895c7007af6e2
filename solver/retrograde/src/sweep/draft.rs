//! One matrix of a pull's result, while moves are added to it.
//!
//! Only the rows and the middle ring can be edited, since a column is a single bit of each byte.
//! [`Mover::on_all_rings`] gets the inner ring's moves by drafting the mirror image.

use super::edits::{Batch, EditKind, Edits};
use super::gather::{Edited, Link, Reads, gather};
use super::kernels::{join_all, mirror};
use super::source::{ByMills, Matrices};
use super::spokes::{Four, Spokes, facing, same_rows};
use crate::planes::{Colour, Frame, Plane, Spare};
use crate::simd::{Simd, Vector};
use merels_game::Rings;

/// The colour whose stones are edited, and what that takes.
#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub(crate) simd: Simd,
    pub(crate) board: Rings,
    pub(crate) colour: Colour,
}

pub(super) struct Draft {
    mover: Mover,
    pub(super) frame: Frame,
    pub(super) vectors: Spare,
}

impl Mover {
    /// A matrix with no moves yet.
    pub(super) fn draft(self, frame: Frame) -> Draft {
        Draft { mover: self, frame, vectors: Spare::filled(frame.len(), Vector::ZERO) }
    }

    /// A matrix with what `on_outer` adds, the mirror image of that for the inner ring, and what
    /// `on_middle` adds, which must be its own mirror image.
    pub(super) fn on_all_rings(
        self,
        frame: Frame,
        on_outer: &dyn Fn(&mut Draft),
        on_middle: &dyn Fn(&mut Draft),
    ) -> Spare {
        let mut across = self.draft(frame.mirrored());
        on_outer(&mut across);
        let mut whole = across.mirrored();
        if frame.is_diagonal() {
            join_all(self.simd, frame.cell, &mut whole.vectors, &across.vectors);
        } else {
            drop(across);
            on_outer(&mut whole);
        }
        on_middle(&mut whole);
        whole.vectors
    }
}

impl Draft {
    pub(super) fn mirrored(&self) -> Draft {
        let vectors = mirror(self.mover.simd, self.frame, &self.vectors);
        Draft { mover: self.mover, frame: self.frame.mirrored(), vectors }
    }

    pub(super) fn batches(&self, kind: EditKind) -> &'static [Batch] {
        Edits::of(kind, self.mover.colour).of_class(self.frame.rows)
    }

    pub(super) fn gather(&mut self, edited: Edited, reads: Reads, links: &[Link]) {
        gather(self.mover.simd, self.frame, &mut self.vectors, edited, reads, links);
    }

    /// Edits of the rows' ring. They lead to other rows in the same sheet.
    pub(super) fn on_rows(&mut self, kind: EditKind, sources: ByMills<&Plane>) {
        let (Mover { simd, board, colour }, frame) = (self.mover, self.frame);
        let batches = if sources.is_none() { &[] } else { self.batches(kind) };
        let Some(first) = batches.first() else { return };
        let matrices = Matrices::new(simd, sources, Frame { rows: first.to, ..frame });
        for batch in batches {
            let beside = Four::of(colour, frame.middle, batch.parity);
            let may_fill = board.has_spoke(batch.parity) && beside != Four::NONE;
            let full_spokes = may_fill.then(|| Spokes::of(colour, frame.columns).for_rows(beside));
            if let Some(reads) = matrices.reads(batch.mills, full_spokes) {
                self.gather(Edited::Rows, reads, &batch.links);
            }
        }
    }

    /// Edits of the middle ring. They lead to the same rows in other sheets.
    pub(super) fn on_middle(&mut self, kind: EditKind, sources: ByMills<&Plane>) {
        let (Mover { simd, board, colour }, frame) = (self.mover, self.frame);
        let edits =
            if sources.is_none() { &[] } else { Edits::of(kind, colour).of_orbit(frame.middle) };
        for edit in edits {
            let matrices = Matrices::new(simd, sources, Frame { middle: edit.to, ..frame });
            let full_spokes = board
                .has_spoke(edit.point)
                .then(|| Spokes::of(colour, frame.columns).for_middle(edit.point));
            if let Some(reads) = matrices.reads(edit.mills, full_spokes) {
                self.gather(
                    Edited::Middle(edit.turn),
                    reads,
                    same_rows(colour, frame.rows, edit.point),
                );
            }
        }
    }

    /// Slides between the middle ring and the rows: a lift on one and a drop on the other, where
    /// the two face each other. None closes the spoke that it runs along.
    pub(super) fn along_spokes(&mut self, sources: ByMills<&Plane>) {
        let (Mover { simd, board, colour }, frame) = (self.mover, self.frame);
        for (on_middle, on_rows) in
            [(EditKind::Lift, EditKind::Drop), (EditKind::Drop, EditKind::Lift)]
        {
            let batches = if sources.is_none() { &[] } else { self.batches(on_rows) };
            let Some(first) = batches.first() else { continue };
            let edits = Edits::of(on_middle, colour).of_orbit(frame.middle);
            for edit in edits.iter().filter(|edit| board.has_spoke(edit.point)) {
                let matrices = Matrices::new(
                    simd,
                    sources,
                    Frame { middle: edit.to, rows: first.to, ..frame },
                );
                for batch in batches.iter().filter(|batch| batch.parity == edit.point % 2) {
                    if let Some(source) = matrices.after(batch.mills + edit.mills) {
                        self.gather(
                            Edited::Both(edit.turn),
                            Reads::Inside(facing(edit.point), source),
                            &batch.links,
                        );
                    }
                }
            }
        }
    }
}
