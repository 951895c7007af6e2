//! The large board's lines, worked out for a whole set of points by shifting its rings.

use super::{Point, Points};

const CORNERS: u32 = 0x55_5555;

/// Three rings of eight points, joined by spokes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rings {
    /// The steps round a ring at which a spoke crosses it.
    pub spokes: u8,
}

#[inline]
fn clockwise(set: u32) -> u32 {
    (set << 1 & 0xfe_fefe) | (set >> 7 & 0x01_0101)
}

#[inline]
fn anticlockwise(set: u32) -> u32 {
    (set >> 1 & 0x7f_7f7f) | (set << 7 & 0x80_8080)
}

impl Rings {
    /// The board of Nine Men's Morris.
    pub const PLAIN: Rings = Rings { spokes: 0xaa };
    /// The board of Morabaraba, whose corners are joined too.
    pub const DIAGONALS: Rings = Rings { spokes: 0xff };

    /// Whether a spoke crosses the rings at this step round them.
    #[inline]
    pub fn has_spoke(self, step: u8) -> bool {
        self.spokes >> step & 1 == 1
    }

    #[inline]
    fn spoke_points(self) -> u32 {
        u32::from(self.spokes) * 0x01_0101
    }

    /// Every point one line segment away from a point of the set.
    #[inline]
    pub fn neighbours(self, set: Points) -> Points {
        let set = set.ring_bits();
        let on_spokes = set & self.spoke_points();
        let along_spokes = on_spokes << 8 | on_spokes >> 8;
        Points::masked(clockwise(set) | anticlockwise(set) | along_spokes)
    }

    /// The stones that stand in a mill.
    #[inline]
    pub fn in_mills(self, stones: Points) -> Points {
        let set = stones.ring_bits();
        let middles = set & clockwise(set) & anticlockwise(set) & !CORNERS;
        let spokes = set & set >> 8 & set >> 16 & u32::from(self.spokes);
        Points::masked(middles | clockwise(middles) | anticlockwise(middles) | (spokes * 0x01_0101))
    }

    /// The points whose line has its other two points in the set.
    #[inline]
    pub fn closing(self, stones: Points) -> Points {
        let set = stones.ring_bits();
        let (behind, ahead) = (clockwise(set), anticlockwise(set));
        let ends = (behind & clockwise(behind)) | (ahead & anticlockwise(ahead));
        let spokes = (set << 8 | set >> 16) & (set << 16 | set >> 8) & self.spoke_points();
        Points::masked((ends & CORNERS) | (behind & ahead & !CORNERS) | spokes)
    }

    /// Those of [`Rings::closing`] that a stone of the set can slide to from outside that line.
    #[inline]
    pub fn closing_by_slide(self, stones: Points) -> Points {
        let set = stones.ring_bits();
        let (behind, ahead) = (clockwise(set), anticlockwise(set));
        let corners = behind & ahead & (clockwise(behind) | anticlockwise(ahead)) & CORNERS;
        let sides = behind & ahead & !CORNERS & (set << 8 | set >> 8) & self.spoke_points();
        let spokes = (set << 8 | set >> 16) & (set << 16 | set >> 8) & self.spoke_points();
        Points::masked(corners | sides | spokes & (behind | ahead))
    }

    /// How many slides lead from `stones` to `empty` points.
    #[inline]
    pub fn slides(self, stones: Points, empty: Points) -> u8 {
        let (stones, empty) = (stones.ring_bits(), empty.ring_bits());
        let on_spokes = stones & self.spoke_points();
        let pair =
            |a: u32, b: u32| (u64::from(a & empty) << 32 | u64::from(b & empty)).count_ones();
        (pair(clockwise(stones), anticlockwise(stones)) + pair(on_spokes << 8, on_spokes >> 8))
            as u8
    }

    pub(crate) fn lines(self) -> impl Iterator<Item = Points> {
        let middles = Points::masked(!CORNERS).iter().map(|middle| 1 << middle.0);
        let sides = middles.map(|middle| middle | clockwise(middle) | anticlockwise(middle));
        let spokes = Points::masked(self.spokes.into()).iter().map(|outer| 0x01_0101 << outer.0);
        sides.chain(spokes).map(Points::masked)
    }

    /// How many mills of `stones` pass through `point`.
    #[inline]
    pub fn mills_through(self, stones: Points, point: Point) -> u8 {
        let (set, bit) = (stones.ring_bits(), 1 << point.0);
        let middles = set & clockwise(set) & anticlockwise(set) & !CORNERS;
        let spokes = set & set >> 8 & set >> 16 & u32::from(self.spokes);
        u8::from((middles | clockwise(middles)) & bit != 0)
            + u8::from(anticlockwise(middles) & bit != 0)
            + u8::from((spokes * 0x01_0101) & bit != 0)
    }
}
