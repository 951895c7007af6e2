//! From bitboards straight to a bit of a plane. It does what [`Spot::of`](merels_tables::index::Spot::of)
//! and [`Layout::bit`] do together, in a third of the instructions, for the frontier's inner loops.

use super::colour::Colour;
use super::families::Families;
use super::layout::Layout;
use crate::simd::byte_of;
use merels_tables::index::{Orbit, Symmetry, TERNARY};
use std::sync::LazyLock;

/// A bit among the sheets of one family.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bit {
    byte: u32,
    sheet: u8,
    mask: u8,
}

impl Bit {
    /// Its sheet's place in the family.
    #[inline(always)]
    pub(crate) fn sheet(self) -> usize {
        self.sheet.into()
    }

    #[inline(always)]
    pub(crate) fn byte(self) -> usize {
        self.byte as usize
    }

    #[inline(always)]
    pub(crate) fn mask(self) -> u8 {
        self.mask
    }
}

struct Lookups {
    /// By a ring in base 3, with 1 for a moving stone and 2 for a still one. From the lowest byte:
    /// its symmetry, its sheet's place in the family if it is the middle ring, its rank, its class.
    rings: [u32; 8192],
    /// By the symmetries of the middle, outer and inner ring: the byte of the vector.
    bytes: [u8; 512],
    ternary: [u16; 256],
}

/// The still colour's share of the three rings' numbers.
#[derive(Clone, Copy)]
pub(crate) struct Still([usize; 3]);

/// For one plane of bits, while one colour moves.
#[derive(Clone, Copy)]
pub(crate) struct Locator {
    tables: &'static Lookups,
    layout: &'static Layout,
}

impl Locator {
    pub(crate) fn new(layout: &'static Layout, mover: Colour) -> Locator {
        static BOTH: LazyLock<[Lookups; 2]> = LazyLock::new(|| Colour::BOTH.map(Lookups::new));
        Locator { tables: &BOTH[mover as usize], layout }
    }

    #[inline(always)]
    fn digits(self, stones: u32, ring: usize) -> usize {
        self.tables.ternary[usize::from((stones >> (8 * ring)) as u8)].into()
    }

    #[inline(always)]
    pub(crate) fn still(self, stones: u32) -> Still {
        Still([2 * self.digits(stones, 0), 2 * self.digits(stones, 1), 2 * self.digits(stones, 2)])
    }

    #[inline(always)]
    pub(crate) fn locate(self, moving: u32, Still(still): Still) -> Bit {
        let ring =
            |ring: usize| self.tables.rings[(self.digits(moving, ring) + still[ring]) % 8192];
        let (outer, middle, inner) = (ring(0), ring(1), ring(2));
        let (outer, inner) = (outer.min(inner), outer.max(inner));
        let field = |ring: u32, byte: u32| usize::from((ring >> (8 * byte)) as u8);
        let (start, width) = self.layout.start(field(middle, 3), field(outer, 3));
        let vector = start + field(outer, 2) * width + field(inner, 2) / 8;
        let byte = self.tables.bytes
            [((field(middle, 0) * 8 + field(outer, 0)) * 8 + field(inner, 0)) % 512];
        Bit {
            byte: 64 * vector as u32 + u32::from(byte),
            sheet: field(middle, 1) as u8,
            mask: 1 << (field(inner, 2) % 8),
        }
    }
}

impl Lookups {
    fn new(mover: Colour) -> Lookups {
        let mut rings = [0; 8192];
        for (orbit, g) in
            Orbit::all().flat_map(|orbit| orbit.distinct().iter().map(move |g| (orbit, g)))
        {
            let digits = |colour: Colour| {
                usize::from(TERNARY[usize::from(colour.of(orbit.ring().turned(g)))])
            };
            let fields =
                [g.index(), Families::of(!mover).place(orbit), orbit.rank(), orbit.class().index()];
            rings[digits(mover) + 2 * digits(!mover)] =
                u32::from_le_bytes(fields.map(|field| field as u8));
        }
        let bytes = std::array::from_fn(|all| {
            let [g, h, k] = [all / 64, all / 8, all].map(Symmetry::new);
            byte_of(8 * g.undo(h).index() + g.undo(k).index()) as u8
        });
        Lookups { rings, bytes, ternary: TERNARY }
    }
}
