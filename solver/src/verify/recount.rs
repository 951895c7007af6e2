//! A subspace's counts, histograms and digests, worked out again from probes.

use super::Stones;
use super::boards::{ORBITS, Orbit, Tile, tiles};
use crate::{Error, Metric, Position, Subspace, Tablebase, Value};
use rayon::prelude::*;
use std::collections::BTreeMap;
use twox_hash::XxHash3_128;

/// The figures of one metric.
#[derive(Default)]
pub(super) struct Recount {
    /// Boards by value and distance. With `wdl` and for draws the distance is 0.
    pub(super) boards: BTreeMap<(Value, usize), u64>,
    pub(super) digest: String,
}

pub(super) fn recount(
    tablebase: &Tablebase,
    subspace: Subspace,
    metric: Metric,
) -> Result<Recount, Error> {
    let middles = ORBITS.par_iter().with_max_len(1);
    let parts = middles.map(|middle| around(tablebase, subspace, metric, middle));
    let (mut recount, mut hashes) = (Recount::default(), Vec::new());
    for (hash, sixty_fourths) in parts.collect::<Result<Vec<_>, Error>>()? {
        hashes.extend(hash.to_le_bytes());
        for (value, by_distance) in
            [Value::Loss, Value::Draw, Value::Win].into_iter().zip(sixty_fourths)
        {
            for (distance, count) in
                by_distance.into_iter().enumerate().filter(|&(_, count)| count > 0)
            {
                *recount.boards.entry((value, distance)).or_default() += count / 64;
            }
        }
    }
    recount.digest = format!("{:032x}", XxHash3_128::oneshot(&hashes));
    Ok(recount)
}

/// The hash of one middle ring, and its boards by value and distance, each counted 64 times.
fn around(
    tablebase: &Tablebase,
    subspace: Subspace,
    metric: Metric,
    middle: &'static Orbit,
) -> Result<(u128, [Vec<u64>; 3]), Error> {
    let probe = |board: Stones| {
        let (mover, other) = board.sides();
        let position = Position::within(tablebase.rules(), subspace, mover, other);
        let value = tablebase.value(&position)?;
        if metric == Metric::Wdl || value == Value::Draw {
            return Ok((value, 0));
        }
        tablebase.tables.distance(&position, metric).map(|distance| (value, distance.0))
    };
    let (mut bytes, mut tail, mut boards) = (Vec::new(), Vec::new(), <[Vec<u64>; 3]>::default());
    for tile @ Tile { outer, inner, .. } in tiles(subspace, middle) {
        let (mut found, weight) = ([(Value::Draw, 0); 64], tile.boards());
        for place in 0..64 {
            // A symmetric ring repeats boards, and a probe of a compact database is dear.
            let (h, k) = (outer.firsts[place / 8], inner.firsts[place % 8]);
            found[place] =
                if 8 * h + k == place { probe(tile.board(h, k))? } else { found[8 * h + k] };
            let (by_distance, distance) =
                (&mut boards[found[place].0 as usize], usize::from(found[place].1));
            by_distance.resize(by_distance.len().max(distance + 1), 0);
            by_distance[distance] += weight;
        }
        if metric == Metric::Wdl {
            let bits = |wanted| {
                found.iter().rfold(0, |bits, &(value, _)| bits << 1 | u64::from(value == wanted))
            };
            bytes.extend(bits(Value::Win).to_le_bytes());
            tail.extend(bits(Value::Loss).to_le_bytes());
        } else {
            let distances = found.map(|(_, distance)| distance);
            bytes.extend(distances.map(|distance| distance.min(255) as u8));
            tail.extend(distances.into_iter().filter(|&far| far >= 255).flat_map(u16::to_le_bytes));
        }
    }
    bytes.append(&mut tail);
    Ok((XxHash3_128::oneshot(&bytes), boards))
}
