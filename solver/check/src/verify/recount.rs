//! A subspace's counts, histograms and digests, worked out again.

use super::Stones;
use super::boards::{Tile, on_board, tiles};
use super::rings::{Orbit, RINGS};
use merels_game::{Position, Subspace, Value};
use merels_tables::format::TableKind;
use merels_tables::{Error, Tablebase};
use rayon::prelude::*;
use std::collections::BTreeMap;
use twox_hash::XxHash3_128;

/// The figures of one table.
pub(super) struct Recount {
    /// Boards by value and distance. Where the table has no entry the distance is 0.
    pub(super) boards: BTreeMap<(Value, usize), u64>,
    pub(super) digest: String,
}

/// One middle ring's share of them.
pub(super) struct Part {
    pub(super) hash: u128,
    /// Boards by value, from a loss up, and by distance. Each is counted 64 times.
    pub(super) sixty_fourths: [Vec<u64>; 3],
}

impl Recount {
    pub(super) fn of(parts: Vec<Part>) -> Recount {
        let (mut boards, mut hashes) = (BTreeMap::new(), Vec::new());
        for Part { hash, sixty_fourths } in parts {
            hashes.extend(hash.to_le_bytes());
            let values = [Value::Loss, Value::Draw, Value::Win].into_iter();
            for (value, by_distance) in values.zip(sixty_fourths) {
                let counts = by_distance.into_iter().enumerate();
                for (distance, count) in counts.filter(|&(_, count)| count > 0) {
                    *boards.entry((value, distance)).or_default() += count / 64;
                }
            }
        }
        Recount { boards, digest: format!("{:032x}", XxHash3_128::oneshot(&hashes)) }
    }
}

/// Recounts a table that is not of values, from probes.
pub(super) fn recount_distances(
    tablebase: &Tablebase,
    subspace: Subspace,
    kind: TableKind,
) -> Result<Recount, Error> {
    let middles = RINGS.orbits.par_iter().with_max_len(1);
    let parts = middles.map(|middle| around(tablebase, subspace, kind, middle));
    parts.collect::<Result<_, _>>().map(Recount::of)
}

fn around(
    tablebase: &Tablebase,
    subspace: Subspace,
    kind: TableKind,
    middle: &'static Orbit,
) -> Result<Part, Error> {
    let probe = |board: Stones| {
        let (mover, other) = board.sides();
        let position = Position::new_unchecked(tablebase.rules(), subspace, mover, other);
        let value = tablebase.value(&position)?;
        if (value == Value::Draw) != kind.is_of_draws() {
            return Ok((value, 0));
        }
        tablebase.tables().distance(&position, kind).map(|distance| (value, distance.0))
    };
    let (mut bytes, mut tail, mut boards) = (Vec::new(), Vec::new(), <[Vec<u64>; 3]>::default());
    for tile @ Tile { outer, inner, .. } in tiles(on_board(subspace), middle) {
        let (mut found, weight) = ([(Value::Draw, 0); 64], tile.boards());
        for place in 0..64 {
            // A symmetric ring repeats boards.
            let (h, k) = (outer.firsts[place / 8], inner.firsts[place % 8]);
            found[place] =
                if 8 * h + k == place { probe(tile.board(h, k))? } else { found[8 * h + k] };
            let (by_distance, distance) =
                (&mut boards[found[place].0 as usize], usize::from(found[place].1));
            by_distance.resize(by_distance.len().max(distance + 1), 0);
            by_distance[distance] += weight;
        }
        let distances = found.map(|(_, distance)| distance);
        bytes.extend(distances.map(|distance| distance.min(255) as u8));
        tail.extend(distances.into_iter().filter(|&far| far >= 255).flat_map(u16::to_le_bytes));
    }
    bytes.append(&mut tail);
    Ok(Part { hash: XxHash3_128::oneshot(&bytes), sixty_fourths: boards })
}
