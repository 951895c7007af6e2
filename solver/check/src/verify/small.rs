//! Every entry of a small board's subspace, held against its moves one at a time.

use super::children::{Tally, examine};
use super::recount::Recount;
use merels_game::Subspace;
use merels_tables::format::{SMALL_BLOCK_ENTRIES, TableKind, VALUE_BY_ENTRY, small_digest};
use merels_tables::index::Numbering;
use merels_tables::{Error, Tablebase};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Examines the values and the entries of `distances`, and counts and digests the values.
pub(super) fn sweep(
    tablebase: &Tablebase,
    subspace: Subspace,
    distances: &[TableKind],
    advance: &(impl Fn(u64) + Sync),
) -> Result<(Vec<Tally>, Recount), Error> {
    let numbering = Numbering::of(tablebase.rules().board(), subspace);
    let block = |first: usize| {
        let entries =
            (first..numbering.entries()).take(SMALL_BLOCK_ENTRIES).map(|at| numbering.entry(at));
        let tally = examine(
            tablebase,
            subspace,
            distances,
            entries.map(|entry| (entry.mover, entry.other)),
        );
        advance(tally.positions);
        tally
    };
    let tallies = (0..numbering.entries()).into_par_iter().step_by(SMALL_BLOCK_ENTRIES).map(block);
    Ok((tallies.collect(), recount(tablebase, subspace, TableKind::Wdl)?))
}

pub(super) fn recount(
    tablebase: &Tablebase,
    subspace: Subspace,
    kind: TableKind,
) -> Result<Recount, Error> {
    let numbering = Numbering::of(tablebase.rules().board(), subspace);
    let read = |kind| {
        let entries =
            (0..numbering.entries()).map(|at| tablebase.tables().small_entry(subspace, kind, at));
        entries.collect::<Result<Vec<_>, _>>()
    };
    let (values, entries, mut boards) = (read(TableKind::Wdl)?, read(kind)?, BTreeMap::new());
    for (number, (&value, &entry)) in values.iter().zip(&entries).enumerate() {
        let distance = if kind == TableKind::Wdl { 0 } else { entry.into() };
        *boards.entry((VALUE_BY_ENTRY[usize::from(value)], distance)).or_default() +=
            u64::from(numbering.boards(number));
    }
    Ok(Recount { boards, digest: small_digest(&entries) })
}
