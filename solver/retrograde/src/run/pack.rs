//! A job's planes as tables.

use super::notes::Notes;
use super::planes::Lent;
use crate::cycle::long::{Long, resolve, saturated};
use crate::cycle::{
    History, Recorded, distances_to_conversion, distances_to_mate, entries_of_draws,
};
use crate::error::SolveError;
use crate::mate_code::LONG_PLIES;
use crate::output::Solved;
use crate::packing::{Distances, Effort, PackedDistances, pack_distances, pack_values};
use crate::plan::{Job, Name, Role, Set};
use crate::planes::Colour;
use crate::sides::Sides;
use crate::simd::Simd;
use crate::sweep::seen_by_mover;
use crate::workers::{Phase, Workers};
use merels_game::Outcome;
use merels_game::{Rules, Subspace};
use merels_tables::format::TableKind;
use merels_tables::format::is_kept_compact;
use merels_tables::index::Orbit;
use std::io;

pub(super) fn pack(
    workers: &Workers,
    (rules, simd, compact): (Rules, Simd, bool),
    job: &Job,
    planes: &Lent,
    notes: &Notes,
) -> Result<Vec<Solved>, SolveError> {
    let writes = |subspace, kind| job.tables.contains(&(subspace, kind));
    if job.pass() == TableKind::Rank {
        let packed = job.subspaces.iter().map(|&subspace| {
            let kinds = [TableKind::Rank, TableKind::Hold]
                .into_iter()
                .filter(|&kind| writes(subspace, kind));
            let tables =
                kinds.map(|kind| Ok((kind, of_draws(workers, simd, (subspace, kind), planes)?)));
            Ok(Solved { subspace, values: None, distances: tables.collect::<io::Result<_>>()? })
        });
        return packed.collect::<io::Result<_>>().map_err(SolveError::NoMemory);
    }
    if job.pass() == TableKind::Dtm {
        let packed = mates(workers, (rules, simd), &job.subspaces, planes, notes)?;
        let packed = job
            .subspaces
            .iter()
            .zip(packed)
            .filter(|&(&subspace, _)| writes(subspace, TableKind::Dtm));
        let solved = |(&subspace, packed)| Solved {
            subspace,
            values: None,
            distances: vec![(TableKind::Dtm, packed)],
        };
        return Ok(packed.map(solved).collect());
    }
    let solved = job.subspaces.iter().map(|&subspace| {
        let recorded = Sides::from_fn(|outcome| recorded(subspace, outcome, planes, notes));
        let effort =
            if compact && is_kept_compact(subspace) { Effort::Thorough } else { Effort::Quick };
        let sheets = |middle| {
            recorded.as_ref().map(|side| seen_by_mover(simd, side.values, side.mover, middle))
        };
        let values = writes(subspace, TableKind::Wdl)
            .then(|| pack_values(workers, simd, (subspace, effort), sheets));
        let distances = writes(subspace, TableKind::Dtc).then(|| {
            pack_distances(workers, simd, TableKind::Dtc, |middle| {
                distances_to_conversion(simd, &recorded, middle)
            })
        });
        let distances = distances.transpose().map_err(SolveError::NoMemory)?;
        Ok(Solved {
            subspace,
            values,
            distances: Vec::from_iter(distances.map(|packed| (TableKind::Dtc, packed))),
        })
    });
    solved.collect()
}

fn recorded<'a>(
    subspace: Subspace,
    outcome: Outcome,
    planes: &'a Lent,
    notes: &Notes,
) -> Recorded<'a> {
    let name = Name::solved(subspace, Set::of(outcome));
    let history = notes.take_history(name);
    let layers = history
        .iter()
        .flat_map(|_| name.layers(Set::of(outcome)))
        .map(|name| planes.read(name))
        .collect();
    // Without a cycle, every move converts.
    Recorded {
        mover: name.mover,
        values: planes.read(name),
        layers,
        history: history.unwrap_or(History::all_at(1)),
    }
}

fn of_draws(
    workers: &Workers,
    simd: Simd,
    (subspace, kind): (Subspace, TableKind),
    planes: &Lent,
) -> io::Result<PackedDistances> {
    let read = |name: Name| (planes.read(name), name.mover);
    let name = Name::solved(subspace, Set::Ranks);
    let (codes, holds) =
        (read(name), (kind == TableKind::Hold).then(|| read(name.as_loser().with(Role::Holds))));
    pack_distances(workers, simd, kind, |middle| {
        let sheet = |(plane, mover)| seen_by_mover(simd, plane, mover, middle);
        entries_of_draws(simd, &sheet(codes), holds.map(sheet).as_ref())
    })
}

/// Only packing shows whether any distance is long, and then it is done again with the true ones.
fn mates(
    workers: &Workers,
    (rules, simd): (Rules, Simd),
    subspaces: &[Subspace],
    planes: &Lent,
    notes: &Notes,
) -> Result<Vec<PackedDistances>, SolveError> {
    let codes = |subspace| {
        let name = Name::solved(subspace, Set::Mates);
        (planes.read(name), name.mover)
    };
    let pack = |(subspace, long): &(Subspace, Long)| {
        let (plane, mover) = codes(*subspace);
        let sheet = |middle| Distances {
            singles: long.of_sheet(middle).to_vec(),
            ..distances_to_mate(simd, plane, mover, middle)
        };
        pack_distances(workers, simd, TableKind::Dtm, sheet).map_err(SolveError::NoMemory)
    };
    let mut long = Vec::from_iter(subspaces.iter().map(|&subspace| (subspace, Long::default())));
    let packed = long.iter().map(pack).collect::<Result<Vec<_>, _>>()?;
    let histograms = packed.iter().flat_map(|packed| packed.histograms.as_ref().both());
    if histograms.map(|histogram| histogram.boards.len()).max() <= Some(LONG_PLIES.into()) {
        return Ok(packed);
    }

    drop(packed);
    for (subspace, long) in &mut long {
        let (plane, mover) = codes(*subspace);
        let find = |middle, _| saturated(simd, &seen_by_mover(simd, plane, mover, middle));
        *long =
            Long(workers.each_sheet(Phase::Frontier, Colour::First, Orbit::all(), find).concat());
    }
    resolve(workers, rules, &mut long, &notes.long()).map_err(SolveError::Inconsistent)?;
    let packed = long.iter().map(pack).collect();
    long.into_iter().for_each(|(subspace, long)| notes.keep_long(subspace, long));
    packed
}
