//! The planes that moves lead to.

use super::gather::Reads;
use super::kernels::mirror;
use crate::planes::{BitRow, Frame, Layout, Plane, Spare, Vectors};
use crate::simd::{Simd, Vector};
use std::cell::OnceCell;

/// A plane, or whatever names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source<P> {
    Plane(P),
    /// Every bit set, which needs no memory. As values that is "lost" and "not won", and as a mate
    /// code "lost now": just what a side with two stones is.
    Full,
}

impl<P> Source<P> {
    pub(crate) fn plane(self) -> Option<P> {
        if let Source::Plane(plane) = self { Some(plane) } else { None }
    }

    pub(crate) fn map<Q>(self, change: impl FnOnce(P) -> Q) -> Source<Q> {
        match self {
            Source::Plane(plane) => Source::Plane(change(plane)),
            Source::Full => Source::Full,
        }
    }
}

impl<'a> Source<&'a Plane> {
    pub(super) fn matrix(self, simd: Simd, frame: Frame) -> Vectors<'a> {
        match self {
            Source::Plane(plane) => {
                matrix_of(simd, plane.layout, plane.vectors(frame.middle), frame)
            }
            Source::Full => Vectors::Made(Spare::filled(frame.len(), Vector::FULL)),
        }
    }

    fn is(self, other: Source<&Plane>) -> bool {
        self.map(std::ptr::from_ref) == other.map(std::ptr::from_ref)
    }
}

/// Any matrix of a sheet. One that is not kept is made from its mirror image.
pub(super) fn matrix_of<'a>(
    simd: Simd,
    layout: &Layout,
    sheet: &'a [Vector],
    frame: Frame,
) -> Vectors<'a> {
    if frame.is_upper() {
        return Vectors::Kept(&sheet[layout.matrix(frame)]);
    }
    Vectors::Made(mirror(simd, frame.mirrored(), &sheet[layout.matrix(frame.mirrored())]))
}

/// Where moves lead, by how many mills stand at their point. `None` leaves those moves out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ByMills<P> {
    pub(crate) quiet: Option<Source<P>>,
    pub(crate) one: Option<Source<P>>,
    /// Two or more.
    pub(crate) two: Option<Source<P>>,
}

impl<P: Copy> ByMills<P> {
    pub(crate) const NONE: ByMills<P> = ByMills { quiet: None, one: None, two: None };

    pub(crate) fn quiet(source: Source<P>) -> ByMills<P> {
        ByMills { quiet: Some(source), ..ByMills::NONE }
    }

    pub(crate) fn closing(source: Source<P>) -> ByMills<P> {
        ByMills { quiet: None, one: Some(source), two: Some(source) }
    }

    pub(crate) fn map<Q>(self, change: impl Fn(P) -> Q) -> ByMills<Q> {
        let [quiet, one, two] = self.all().map(|source| Some(source?.map(&change)));
        ByMills { quiet, one, two }
    }

    pub(crate) fn is_none(self) -> bool {
        self.all().iter().all(Option::is_none)
    }

    pub(crate) fn all(self) -> [Option<Source<P>>; 3] {
        [self.quiet, self.one, self.two]
    }
}

/// The matrices that one frame has in the sources of some moves. None is mirrored before it is
/// needed, or twice.
pub(super) struct Matrices<'a> {
    simd: Simd,
    frame: Frame,
    sources: [Option<Source<&'a Plane>>; 3],
    made: [OnceCell<Vectors<'a>>; 3],
}

impl<'a> Matrices<'a> {
    pub(super) fn new(simd: Simd, sources: ByMills<&'a Plane>, frame: Frame) -> Matrices<'a> {
        Matrices { simd, frame, sources: sources.all(), made: Default::default() }
    }

    /// Where moves with this many mills lead.
    pub(super) fn after(&self, mills: u8) -> Option<&[Vector]> {
        let source = self.sources[usize::from(mills.min(2))]?;
        let first =
            self.sources.iter().position(|other| other.is_some_and(|other| other.is(source)))?;
        Some(self.made[first].get_or_init(|| source.matrix(self.simd, self.frame)))
    }

    /// What edits read that have some mills along their ring, and one more where a gate says that
    /// their spoke is full.
    pub(super) fn reads(&self, mills: u8, full_spokes: Option<&'a [BitRow]>) -> Option<Reads<'_>> {
        let Some(gates) = full_spokes else { return self.after(mills).map(Reads::All) };
        Some(match (self.after(mills + 1), self.after(mills)) {
            (None, None) => return None,
            (Some(inside), Some(outside)) if std::ptr::eq(inside, outside) => Reads::All(inside),
            (Some(inside), Some(outside)) => Reads::Either { gates, inside, outside },
            (Some(inside), None) => Reads::Inside(gates, inside),
            (None, Some(outside)) => Reads::Outside(gates, outside),
        })
    }
}
