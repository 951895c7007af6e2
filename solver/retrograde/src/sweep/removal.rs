//! Between closing a mill and the next position: choosing a stone to take.

use super::draft::{Draft, Mover};
use super::edits::EditKind;
use super::kernels::join_where;
use super::sheltered::all_in_mills;
use super::source::{ByMills, Source};
use crate::planes::{Frame, Plane, Spare};

/// The boards on which some removal leads into a plane. Moves that close a mill are pulled from it.
pub(crate) struct Removal<'a> {
    /// The colour that loses a stone.
    pub(crate) victim: Mover,
    pub(crate) taken: Source<&'a Plane>,
    /// Where the boards lead on which all of the victim's stones are in mills.
    pub(crate) sheltered: Option<Sheltered<&'a Plane>>,
}

/// What a mill does when it finds every enemy stone in one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sheltered<P> {
    /// It takes any of them.
    TakesAny,
    /// It takes any of them, as it may on every board.
    NeverSafe,
    /// It takes nothing, and the board is looked up here as it is.
    TakesNone(Source<P>),
}

impl<P> Sheltered<P> {
    pub(crate) fn map<Q>(self, change: impl FnOnce(P) -> Q) -> Sheltered<Q> {
        match self {
            Sheltered::TakesAny => Sheltered::TakesAny,
            Sheltered::NeverSafe => Sheltered::NeverSafe,
            Sheltered::TakesNone(source) => Sheltered::TakesNone(source.map(change)),
        }
    }
}

impl Removal<'_> {
    /// One matrix of the result.
    pub(crate) fn matrix(&self, frame: Frame) -> Spare {
        let Mover { simd, board, colour } = self.victim;
        let takes = |sources: ByMills<&Plane>| {
            let on_outer = |draft: &mut Draft| draft.on_rows(EditKind::Take, sources);
            self.victim
                .on_all_rings(frame, &on_outer, &|draft| draft.on_middle(EditKind::Take, sources))
        };
        if let Some(Sheltered::NeverSafe) = self.sheltered {
            return takes(ByMills { quiet: Some(self.taken), ..ByMills::closing(self.taken) });
        }
        let mut found = takes(ByMills::quiet(self.taken));
        if let Some(sheltered) = self.sheltered
            && let Some(boards) = all_in_mills(board, colour, frame)
        {
            let mut join = |more: &[_]| join_where(simd, frame, &mut found, more, &boards);
            match sheltered {
                Sheltered::TakesAny | Sheltered::NeverSafe => {
                    join(&takes(ByMills::closing(self.taken)))
                }
                Sheltered::TakesNone(untouched) => join(&untouched.matrix(simd, frame)),
            }
        }
        found
    }
}
