//! Placements, slides and flights into given planes.
//!
//! # One move, followed through
//!
//! Take the row whose outer ring has the mover's stone M on a7 and the other side's O on g7, and
//! the slide a7-a4:
//!
//! ```text
//!  the row's ring     after the slide     the representative of that
//!     M--.--O             .--.--O                .--M--.
//!     .     .             M     .                .     .       which three quarter turns clockwise
//!     .--.--.             .--.--.                .--.--O       make into the ring after the slide
//! ```
//!
//! 1. `edits.rs` lists that once, as a *link*: this row `o`, the representative's row `o'`, and the
//!    turn `t` from `o'` to the ring after the slide.
//! 2. A position of the row is `(m, h·o, k·i)`. The slide, turned along with its ring, makes it
//!    `(m, ht·o', k·i)`: the same sheet and column, the other row, and `ht` for `h`. In a vector
//!    that is another word. So `gather.rs` shuffles the words of each vector of the other row, and
//!    ORs it into this one: one slide for 512 positions at a time.
//! 3. a4 is on a spoke. Where the mover also has the two points inside it, the slide closes a mill
//!    and leads to another plane. `spokes.rs` has a mask of those positions, the link's *gate*.
//!
//! A move on the middle ring leads to another sheet, and as the middle ring must be turned back to
//! its representative, the other two are turned with it, which shuffles bytes. A move on the inner
//! ring is a move on the outer ring of the mirror image. So a matrix is made like this:
//!
//! ```text
//! outer moves of the mirror image  ->  mirror  ->  add outer moves  ->  add middle moves
//! ```
//!
//! The "outer moves" are also those between the outer ring and another.

use super::draft::{Draft, Mover};
use super::edits::{EditKind, Edits};
use super::gather::{Edited, Reads};
use super::kernels::join_where;
use super::sheltered::all_in_mills;
use super::source::{ByMills, Source};
use super::spokes::same_rows;
use crate::planes::{Frame, Plane, Spare};

/// The moves of one colour that lead into some planes. Those planes have the same colours as the
/// result, and the stones that the moves leave.
#[derive(Clone, Copy)]
pub(crate) struct Pull<'a> {
    pub(crate) mover: Mover,
    pub(crate) placements: ByMills<&'a Plane>,
    /// Slides, or flights.
    pub(crate) motion: ByMills<&'a Plane>,
    pub(crate) flies: bool,
    /// Where a slide or flight leads that closes a mill, but takes nothing: where every enemy
    /// stone is in a protected mill, or the enemy has none on the board.
    pub(crate) harmless: Option<Source<&'a Plane>>,
}

impl Pull<'_> {
    /// One matrix of the result.
    pub(crate) fn matrix(&self, frame: Frame) -> Spare {
        let within_rings = if self.flies { EditKind::Hop } else { EditKind::Slide };
        let on_outer = |draft: &mut Draft| {
            draft.on_rows(EditKind::Drop, self.placements);
            draft.on_rows(within_rings, self.motion);
            if self.flies { self.between_rings(draft) } else { draft.along_spokes(self.motion) }
        };
        let on_middle = |draft: &mut Draft| {
            draft.on_middle(EditKind::Drop, self.placements);
            draft.on_middle(within_rings, self.motion);
        };
        let mut found = self.mover.on_all_rings(frame, &on_outer, &on_middle);

        if let Some(source) = self.harmless
            && let Some(sheltered) = all_in_mills(self.mover.board, !self.mover.colour, frame)
        {
            let motion = ByMills::closing(source);
            let closing = Pull { placements: ByMills::NONE, motion, harmless: None, ..*self };
            join_where(self.mover.simd, frame, &mut found, &closing.matrix(frame), &sheltered);
        }
        found
    }

    /// Flights from the outer ring to either other, and from the middle ring to the outer one.
    ///
    /// Each is a lift and then a drop. So the drops are drafted first, for the boards that lack the
    /// stone in the air, and then the lifts that lead to those. Only rows can be edited, so the drops
    /// on the inner ring are made on the mirror image, which is then mirrored back.
    ///
    /// A flight within a ring is a hop instead, since a lift and a drop could land where it began.
    fn between_rings(&self, draft: &mut Draft) {
        let frame = draft.frame;
        if self.motion.is_none() {
            return;
        }
        let lifts = draft.batches(EditKind::Lift);
        if let Some(lift) = lifts.first() {
            let mut on_inner = self.mover.draft(Frame { rows: lift.to, ..frame }.mirrored());
            on_inner.on_rows(EditKind::Drop, self.motion);
            let mut landings = on_inner.mirrored();
            landings.on_middle(EditKind::Drop, self.motion);
            for lift in lifts {
                draft.gather(Edited::Rows, Reads::All(&landings.vectors), &lift.links);
            }
        }
        for lift in Edits::of(EditKind::Lift, self.mover.colour).of_orbit(frame.middle) {
            let mut landings = self.mover.draft(Frame { middle: lift.to, ..frame });
            landings.on_rows(EditKind::Drop, self.motion);
            let links = same_rows(self.mover.colour, frame.rows, lift.point);
            draft.gather(Edited::Middle(lift.turn), Reads::All(&landings.vectors), links);
        }
    }
}
