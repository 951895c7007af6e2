//! A table's blocks, unfolded into tiles by the order of units in `docs/internals/format.md`.

use super::cells::{Values, cell, turned};
use crate::verify::rings::{Counts, LARGEST_CLASS, Orbit, RINGS, Turn};
use merels_tables::Error;
use merels_tables::format::TableFile;
use std::array;
use std::sync::OnceLock;

/// Which outer rings a table keeps round the middle rings that the same turns leave alone.
struct Folding {
    /// For each outer orbit and turn: the kept turn that stands for it, and the turn of the whole
    /// board that leads from there.
    sources: Vec<[(Turn, Turn); 8]>,
    /// For each class, its kept orbits and turns in the order of the table.
    kept: Vec<Vec<(&'static Orbit, Turn)>>,
}

impl Folding {
    fn of(middle: &Orbit) -> &'static Folding {
        static KNOWN: [OnceLock<Folding>; 256] = [const { OnceLock::new() }; 256];
        let idle = || (0..8).filter(|&g| middle.firsts[g] == 0);
        KNOWN[idle().map(|g| 1 << g).sum::<usize>()].get_or_init(|| {
            let source = |outer: &Orbit, h| {
                idle().map(|g| (outer.firsts[RINGS.undo(g, h)], g)).fold((h, 0), Ord::min)
            };
            let sources: Vec<[_; 8]> =
                RINGS.orbits.iter().map(|outer| array::from_fn(|h| source(outer, h))).collect();
            let kept = RINGS.classes.iter().map(|class| {
                let all = class.orbits().iter().flat_map(|outer| (0..8).map(move |h| (outer, h)));
                let mut kept: Vec<_> =
                    all.filter(|&(outer, h)| sources[outer.number][h].0 == h).collect();
                kept.sort_by_key(|&(outer, h)| {
                    let (mover, other) = outer.images[h].sides();
                    [
                        mover.ring_bits() & 0xaa,
                        other.ring_bits() & 0xaa,
                        mover.ring_bits() & 0x55,
                        other.ring_bits() & 0x55,
                    ]
                });
                kept
            });
            Folding { kept: kept.collect(), sources }
        })
    }
}

/// The values of a middle ring's tiles, in order. Every stored bit is among them.
pub(super) fn read(file: &TableFile, counts: Counts, middle: &Orbit) -> Result<Vec<Values>, Error> {
    let mut units = Vec::new();
    file.read_middle(middle.number, |won, lost| {
        units.extend(won.iter().zip(lost).map(|(&won, &lost)| cell(won, lost)));
    })?;
    let (folding, mut rest) = (Folding::of(middle), &units[..]);
    let mut unfolded = [[0; LARGEST_CLASS]; 8];
    let mut tiles = Vec::with_capacity(units.len() / 4);
    for (class, inner) in RINGS.splits(counts, middle).filter(|(a, b)| a.number <= b.number) {
        // By outer orbit and kept turn: a unit for each inner orbit that is not before the outer.
        let mut rows = vec![[&rest[..0]; 8]; class.orbits().len()];
        for &(outer, h) in &folding.kept[class.number] {
            let before = if class.number == inner.number { outer.rank } else { 0 };
            (rows[outer.rank][h], rest) = rest.split_at(inner.orbits().len() - before);
        }
        for (outer, rows) in class.orbits().iter().zip(rows) {
            let width = rows[0].len();
            for (row, (kept, g)) in unfolded.iter_mut().zip(folding.sources[outer.number]) {
                row[..width].copy_from_slice(rows[kept]);
                if g != 0 {
                    row[..width].iter_mut().for_each(|cell| *cell = turned(*cell, g));
                }
            }
            tiles.extend((0..width).map(|unit| Values::from_fn(|h| unfolded[h][unit])));
        }
    }
    assert!(rest.is_empty(), "the index has more units than the format's specification");
    Ok(tiles)
}
