//! The order of a table's positions, and its division into blocks.

use super::pairs::{Outer, Pairs};
use super::{CLASSES, Class, ORBITS, Orbit, Spot, Symmetries, Symmetry};
use std::ops::Range;
use std::sync::OnceLock;

/// The most units in a block. Each middle ring starts a new block.
pub const BLOCK_UNITS: usize = 2048;

/// The kept units of one middle and one outer orbit: for each kept `h`, one for each inner orbit.
#[derive(Clone, Copy)]
pub struct Row {
    /// The outer orbit.
    pub outer: Orbit,
    /// The class of the inner ring.
    pub inner: Class,
    /// The rank of the first inner orbit, as none before the outer one is kept.
    pub from: usize,
    /// The units of the outer class, which all its rows share.
    among: (usize, usize),
    facts: &'static Outer,
}

impl Row {
    /// The inner orbits, as ranks in their class.
    #[inline]
    pub fn ranks(&self) -> Range<usize> {
        self.from..self.inner.len()
    }

    /// Each kept `h` with its units, counted from the middle ring's first.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = (Symmetry, Range<usize>)> {
        self.facts.kept.iter().map(move |h| (h, self.run(h)))
    }

    #[inline]
    fn run(&self, h: Symmetry) -> Range<usize> {
        let (inner, same_class) = (self.inner.len(), self.inner == self.outer.class());
        let start = self.among.0 + self.facts.places[h.index()].units(inner, same_class);
        start..start + inner - self.from
    }

    /// How many outer rings a kept `h` stands for.
    pub fn rings(&self, h: Symmetry) -> u8 {
        self.facts.rings[h.index()]
    }

    /// How many boards each distinct position of a unit stands for.
    pub fn boards(&self, middle: Orbit, h: Symmetry, inner: Orbit) -> u8 {
        // Of two mirror images, a table keeps both only if they are in the same tile.
        middle.distinct().len() * self.rings(h) * if self.outer == inner { 1 } else { 2 }
    }
}

/// The rows of one middle ring that have one class on the outer ring.
#[derive(Clone, Copy)]
struct Split {
    pairs: &'static Pairs,
    outer: Class,
    inner: Class,
    units: (usize, usize),
}

impl Split {
    #[inline]
    fn all(stones: (u8, u8), middle: Orbit) -> impl Iterator<Item = Split> {
        let (pairs, mut end) = (Pairs::of(middle), 0);
        middle.class().splits(stones).map(move |(outer, inner)| {
            let units = (end, end + pairs.ends[outer.index()].units(inner.len(), outer == inner));
            end = units.1;
            Split { pairs, outer, inner, units }
        })
    }

    #[inline]
    fn row(&self, outer: Orbit) -> Row {
        let from = if self.outer == self.inner { outer.rank() } else { 0 };
        let facts = &self.pairs.outers[outer.index()];
        Row { outer, inner: self.inner, from, among: self.units, facts }
    }
}

/// The rows of one middle ring, by outer orbit.
#[inline]
pub fn rows(stones: (u8, u8), middle: Orbit) -> impl Iterator<Item = Row> {
    let splits = Split::all(stones, middle);
    splits.flat_map(|split| split.outer.orbits().map(move |outer| split.row(outer)))
}

/// A position's place in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The middle orbit.
    pub middle: Orbit,
    /// Counted from the start of the table.
    pub block: usize,
    /// Counted from the start of the block.
    pub unit: usize,
    /// The inner orbit.
    pub inner: Orbit,
    /// The symmetry of the inner ring, which picks a position of the unit.
    pub k: Symmetry,
}

/// Four to a cache line, since a probe of a cached block waits for little but such tables.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Middle {
    pairs: &'static Pairs,
    starts: u16,
    units: u32,
    first_block: u16,
}

/// The order shared by all tables with the same numbers of stones on the board.
pub struct Shape {
    stones: (u8, u8),
    middles: Vec<Middle>,
    /// The first unit of each outer class, for each class and stabiliser of the middle ring.
    starts: Vec<[u32; CLASSES]>,
    blocks: usize,
}

impl Shape {
    /// The shape for the mover's and the other side's stones, at most 12 each.
    #[inline]
    pub fn of(mover: u8, other: u8) -> &'static Shape {
        static KNOWN: [[OnceLock<Shape>; 13]; 13] = [const { [const { OnceLock::new() }; 13] }; 13];
        KNOWN[usize::from(mover)][usize::from(other)].get_or_init(|| Shape::new((mover, other)))
    }

    fn new(stones: (u8, u8)) -> Shape {
        let mut shape =
            Shape { stones, middles: Vec::with_capacity(ORBITS), starts: Vec::new(), blocks: 0 };
        for class in Class::all() {
            let splits: Vec<(Class, Class)> = class.splits(stones).collect();
            let mut kinds: Vec<(Symmetries, Middle)> = Vec::new();
            for orbit in class.orbits() {
                let known = kinds.iter().find(|(stabiliser, _)| *stabiliser == orbit.stabiliser());
                let middle = known.map(|&(_, middle)| middle).unwrap_or_else(|| {
                    let middle = shape.lay_out(Pairs::of(orbit), &splits);
                    kinds.push((orbit.stabiliser(), middle));
                    middle
                });
                let first_block =
                    u16::try_from(shape.blocks).expect("no table has that many blocks");
                shape.middles.push(Middle { first_block, ..middle });
                shape.blocks += (middle.units as usize).div_ceil(BLOCK_UNITS);
            }
        }
        shape
    }

    fn lay_out(&mut self, pairs: &'static Pairs, splits: &[(Class, Class)]) -> Middle {
        let (mut starts, mut units) = ([0; CLASSES], 0);
        for &(outer, inner) in splits {
            starts[outer.index()] = units;
            units += pairs.ends[outer.index()].units(inner.len(), outer == inner) as u32;
        }
        self.starts.push(starts);
        Middle { pairs, starts: self.starts.len() as u16 - 1, units, first_block: 0 }
    }

    /// How many blocks a table has.
    pub fn blocks(&self) -> usize {
        self.blocks
    }

    /// The numbers of a middle ring's blocks.
    pub fn blocks_of(&self, middle: Orbit) -> Range<usize> {
        let first = self.middles[middle.index()].first_block as usize;
        first..first + self.units(middle).div_ceil(BLOCK_UNITS)
    }

    /// The middle ring that a block belongs to.
    pub fn middle_of(&self, block: usize) -> Orbit {
        Orbit::new(self.middles.partition_point(|at| usize::from(at.first_block) <= block) - 1)
    }

    /// How many units a middle ring has.
    pub fn units(&self, middle: Orbit) -> usize {
        self.middles[middle.index()].units as usize
    }

    /// The units of a block, counted from its middle ring's first.
    pub fn units_of(&self, middle: Orbit, block: usize) -> Range<usize> {
        let start = (block - self.blocks_of(middle).start) * BLOCK_UNITS;
        start..self.units(middle).min(start + BLOCK_UNITS)
    }

    /// Where a board with this shape's numbers of stones is kept.
    #[inline]
    pub fn slot(&self, spot: Spot) -> Slot {
        let Spot { middle, outer, inner, h, k } = spot.upper();
        let place = &self.middles[middle.index()];
        let row = &place.pairs.outers[outer.index()];
        let (kept, turn) = row.folds[h.index()];
        let same_class = outer.class() == inner.class();
        let run = row.places[kept.index()].units(inner.class().len(), same_class);
        let within = run + inner.rank() - usize::from(same_class) * outer.rank();
        let unit = self.starts[usize::from(place.starts)][outer.class().index()] as usize + within;
        let k = turn * k;
        let block = place.first_block as usize + unit / BLOCK_UNITS;
        Slot { middle, block, unit: unit % BLOCK_UNITS, inner, k }
    }

    /// Sets `masks`, for each of a middle ring's `units`, to the `k` that give distinct inner rings.
    pub fn distinct(&self, middle: Orbit, units: Range<usize>, masks: &mut Vec<u8>) {
        static DISTINCT: OnceLock<Vec<u8>> = OnceLock::new();
        let all = DISTINCT.get_or_init(|| Orbit::all().map(|orbit| orbit.distinct().0).collect());
        masks.resize(units.len(), 0);
        self.each_run(middle, units, |row, _, rank, units| {
            let own = &all[row.inner.range()][rank..][..units.len()];
            masks[units].copy_from_slice(own);
        });
    }

    /// Visits in order what each run has of a middle ring's `units`: its row, its `h`, the rank of the first
    /// inner orbit there, and those units counted from the first of `units`.
    #[inline]
    pub fn each_run(
        &self,
        middle: Orbit,
        units: Range<usize>,
        mut visit: impl FnMut(&Row, Symmetry, usize, Range<usize>),
    ) {
        let splits = Split::all(self.stones, middle).take_while(|split| split.units.0 < units.end);
        for split in splits.filter(|split| split.units.1 > units.start) {
            let runs = &split.pairs.runs[split.outer.index()];
            let first =
                runs.partition_point(|&(outer, h)| split.row(outer).run(h).end <= units.start);
            for &(outer, h) in &runs[first..] {
                let row = split.row(outer);
                let run = row.run(h);
                let (start, end) = (run.start.max(units.start), run.end.min(units.end));
                if start >= end {
                    break;
                }
                visit(
                    &row,
                    h,
                    row.from + start - run.start,
                    start - units.start..end - units.start,
                );
            }
        }
    }

    /// The board at a unit of a middle ring. It walks the rows, so it is not for hot loops.
    pub fn spot(&self, middle: Orbit, unit: usize, k: Symmetry) -> Option<Spot> {
        rows(self.stones, middle).filter(|row| unit < row.among.1).find_map(|row| {
            let (h, run) = row.runs().find(|(_, run)| run.contains(&unit))?;
            Some(Spot {
                middle,
                outer: row.outer,
                inner: row.inner.orbit(row.from + unit - run.start),
                h,
                k,
            })
        })
    }
}
