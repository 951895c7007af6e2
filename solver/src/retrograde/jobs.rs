//! Solving one subspace, or the two of a cycle.

use super::archive::Solved;
use super::cycle::{Chain, History, Mates, Sides};
use super::mate_code;
use super::plan::Job;
use super::planes::{Cell, Layout, Plane};
use super::simd::{Line, dispatch};
use super::sweep::kernels::words_mut;
use super::tables::{PackedDistances, pack_distances, pack_values};
use super::work::{Phase, Set, Work};
use crate::{Error, Metric, Subspace};
use std::sync::Arc;

/// The zstd levels of values: quick, and for the tables that a compact database keeps.
const QUICK: i32 = 1;
const THOROUGH: i32 = 13;

/// The planes of one subspace: not won, and lost.
type Values = [Plane; 2];

pub(super) fn run(work: &Work, job: &Job, compact: bool) -> Result<Vec<Solved>, Error> {
    let _phase = work.enter(if job.cyclic { Phase::Exits } else { Phase::Placement });
    let metric = job.metric();
    if !job.cyclic && metric == Metric::Dtm {
        let distances = Some((metric, mates_of_placement(work, job.subspaces[0])?));
        return Ok(vec![Solved { subspace: job.subspaces[0], values: None, distances }]);
    }
    // Under a limit even the values depend on the count of plies.
    let counted = metric > Metric::Wdl || work.rules.no_capture_limit.is_some();
    let mut histories: Vec<History> =
        job.subspaces.iter().filter(|_| counted).map(|&own| History::new(own)).collect();
    let values = match job.cyclic {
        true => cycle(work, &job.subspaces, &mut histories, metric)?,
        false => vec![placement(work, job.subspaces[0], histories.first_mut())?],
    };
    let mut histories = histories.into_iter();
    let solved = job.subspaces.iter().zip(values).map(|(&subspace, [not_won, lost])| {
        let writes = |metric| job.tables.contains(&(subspace, metric));
        let history = histories.next().filter(|_| metric > Metric::Wdl && writes(metric));
        let distances = history
            .map(|history| pack_history(work, (subspace, metric), &history, [&not_won, &lost]));
        let level = if compact && subspace.is_kept_compact() { THOROUGH } else { QUICK };
        let values =
            writes(Metric::Wdl).then(|| pack_values(work, &not_won, &lost, level)).transpose()?;
        work.store().keep(subspace, Set::NotWon, Arc::new(not_won));
        work.store().keep(subspace, Set::Lost, Arc::new(lost));
        Ok(Solved {
            subspace,
            values,
            distances: distances.transpose()?.map(|distances| (metric, distances)),
        })
    });
    solved.collect()
}

/// A subspace where every move is an exit takes one pass for each plane.
fn placement(
    work: &Work,
    subspace: Subspace,
    history: Option<&mut History>,
) -> Result<Values, Error> {
    let not_won = work.with_exits(subspace, Set::Lost, |pull| pull.plane(work, true))?;
    let lost = work.with_exits(subspace, Set::NotWon, |pull| pull.plane(work, true))?;
    if let Some(history) = history {
        history.lost_at_once(work, &lost)?;
    }
    Ok([not_won, lost])
}

fn cycle(
    work: &Work,
    subspaces: &[Subspace],
    histories: &mut [History],
    metric: Metric,
) -> Result<Vec<Values>, Error> {
    let (first, last) = (subspaces[0], subspaces[subspaces.len() - 1]);
    if first.mover + first.other == 24 && work.rules.full_board_draws() {
        let layout = Layout::new((first.mover, first.other), Cell::Bit);
        return Ok(vec![[work.filled(layout.clone(), !0)?, work.filled(layout, 0)?]]);
    }
    let best_exits = subspaces.iter().filter(|_| metric == Metric::Dtm);
    let best_exits =
        best_exits.map(|&own| work.with_exits(own, Set::Mate, |pull| pull.plane(work, false)));
    let best_exits = best_exits.collect::<Result<Vec<Plane>, Error>>()?;
    let chain = |subspaces: [Subspace; 2], histories: &mut [History], best: Option<[&Plane; 2]>| {
        let sides = Sides { subspaces, histories };
        match best {
            Some(best) => Chain::to_mate(work, sides, Mates::new(best, first.boards() / 16)),
            None => Chain::to_conversion(work, sides),
        }
    };
    let best = best_exits.first().zip(best_exits.last());
    let (first_not_won, last_lost) = chain([first, last], histories, best.map(|(a, b)| [a, b]))?;
    if first == last {
        return Ok(vec![[first_not_won, last_lost]]);
    }
    histories.reverse();
    let (last_not_won, first_lost) = chain([last, first], histories, best.map(|(a, b)| [b, a]))?;
    histories.reverse();
    Ok(vec![[first_not_won, first_lost], [last_not_won, last_lost]])
}

fn pack_history(
    work: &Work,
    table: (Subspace, Metric),
    history: &History,
    [not_won, lost]: [&Plane; 2],
) -> Result<PackedDistances, Error> {
    let _phase = work.enter(Phase::PackingDistances);
    let packed = pack_distances(
        work,
        table,
        || (),
        |(), middle, [bits, bytes], tiles| {
            let upper = ..bits.block_lines(middle);
            tiles.not_won[upper].copy_from_slice(&not_won.block(middle)[upper]);
            tiles.lost[upper].copy_from_slice(&lost.block(middle)[upper]);
            history.distances(work, middle, bytes, tiles);
        },
    )?;
    within_range(table, packed)
}

/// Each block is packed as soon as it is made, so the result never needs a plane.
fn mates_of_placement(work: &Work, subspace: Subspace) -> Result<PackedDistances, Error> {
    let table = (subspace, Metric::Dtm);
    let packed = work.with_exits(subspace, Set::Mate, |pull| {
        pack_distances(
            work,
            table,
            || work.scratch(Cell::Byte),
            |scratch, middle, [bits, _], tiles| {
                pull.block(scratch, middle, true, |matrix, codes, _| {
                    let lines = bits.matrix(middle, matrix.outer);
                    let width = Cell::Bit.width(matrix.width);
                    let not_won = tiles.not_won[lines.clone()].chunks_exact_mut(width);
                    let rows = not_won
                        .zip(tiles.lost[lines].chunks_exact_mut(width))
                        .zip(codes.chunks_exact(matrix.width));
                    let distances: &mut [u8] =
                        bytemuck::cast_slice_mut(&mut tiles.distances[matrix.lines()]);
                    dispatch!(work.simd, |lanes| {
                        for ((not_won, lost), codes) in rows {
                            for ((not_won, lost), &codes) in
                                words_mut(not_won).iter_mut().zip(words_mut(lost)).zip(codes)
                            {
                                *not_won = !lanes.at_least(codes, mate_code::DRAW + 1);
                                *lost = !lanes.at_least(codes, mate_code::DRAW);
                            }
                        }
                        for (distance, &code) in
                            distances.iter_mut().zip(bytemuck::cast_slice::<Line, u8>(codes))
                        {
                            *distance = mate_code::distance(code);
                        }
                    });
                });
            },
        )
    })?;
    within_range(table, packed)
}

fn within_range(
    (subspace, metric): (Subspace, Metric),
    packed: PackedDistances,
) -> Result<PackedDistances, Error> {
    let beyond = |histogram: &Vec<u64>| histogram.len() > usize::from(mate_code::LONGEST) + 1;
    if metric == Metric::Dtm && packed.histograms.iter().any(beyond) {
        return Err(Error::Unable(format!(
            "a distance to mate in {subspace} is beyond {} plies, the most that can be stored; \
             the values and dtc are whole, so use these rules with --metric dtc",
            mate_code::LONGEST
        )));
    }
    Ok(packed)
}
