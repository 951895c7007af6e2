//! The order of work: one thread trains the models in turn, while the others write their tables.

use super::entries::Entries;
use super::train::Trainer;
use super::{Context, OutputDirectory, SolveError, check, encode, full_tables};
use merels_game::Subspace;
use merels_pocket::Weights;
use merels_tables::format::{DistanceRecord, Record, TableKind};
use merels_tables::{Error, Tablebase};
use rayon::ThreadPool;
use std::sync::mpsc::{Sender, channel};

type Trained = Result<(Subspace, Weights), SolveError>;

/// Makes the missing tables of `wanted`, which is in the order of [`merels_game::Rules::subspaces`].
pub(super) fn pack(
    context: &Context,
    thread_pool: &ThreadPool,
    full: &Tablebase,
    output: &mut OutputDirectory,
    wanted: &[Subspace],
) -> Result<(), SolveError> {
    let mut tables = Vec::new();
    for subspace in wanted.iter().copied().filter(|&subspace| merels_pocket::has_table(subspace)) {
        let is_whole = output.has(subspace, TableKind::Pocket);
        let read = || Ok::<_, Error>(output.open(subspace, TableKind::Pocket)?.model()?.weights);
        tables.push((subspace, is_whole.then(read).transpose()?));
    }
    let (sender, models) = channel();
    // This thread is not of the pool, so its waiting keeps no work from being done.
    thread_pool.in_place_scope(|scope| {
        scope.spawn(|_| train_all(context, full, tables, sender));
        let written = models.into_iter().try_for_each(|trained| {
            let (subspace, weights) = trained?;
            let write = || encode::write(context, &Entries::open(full, subspace)?, &weights);
            let seal = thread_pool.install(write)?;
            let own = record(full, subspace).map(|own| Record { pocket: Some(seal), ..own });
            let searched = searched(full, wanted, |one| stage(one) < stage(subspace));
            Ok(output.record(searched.chain(own))?)
        });
        written.inspect_err(|_: &SolveError| context.stop())
    })?;
    output.record(searched(full, wanted, |_| true))?;
    let solved = wanted.iter().copied().filter(|&subspace| record(full, subspace).is_some());
    thread_pool.install(|| check::check(context, full, &Vec::from_iter(solved)))
}

/// Each table comes with its model if it is whole, so that a solve which resumes learns from the
/// same models as one that did not.
fn train_all(
    context: &Context,
    full: &Tablebase,
    tables: Vec<(Subspace, Option<Weights>)>,
    models: Sender<Trained>,
) {
    let mut trainer = Trainer::default();
    for (subspace, known) in tables {
        if let Some(weights) = known {
            trainer.remember(weights);
            continue;
        }
        let entries = Entries::open(full, subspace).map_err(SolveError::from);
        let weights = entries.and_then(|entries| trainer.train(context, &entries));
        if models.send(weights.map(|weights| (subspace, weights))).is_err() {
            return;
        }
    }
}

/// A subspace rests only on those of earlier stages, and of its own.
fn stage(subspace: Subspace) -> (u8, u8) {
    (subspace.mover_hand + subspace.other_hand, subspace.mover + subspace.other)
}

/// The records of the subspaces that have no table, and whose search finds all that it needs.
fn searched(
    full: &Tablebase,
    wanted: &[Subspace],
    is_ready: impl Fn(Subspace) -> bool,
) -> impl Iterator<Item = Record> {
    let ready = wanted.iter().filter(move |&&one| !merels_pocket::has_table(one) && is_ready(one));
    ready.filter_map(|&subspace| record(full, subspace))
}

/// A subspace's counts and digests, with no table. `None` if the full tables lack it.
fn record(full: &Tablebase, subspace: Subspace) -> Option<Record> {
    let record = full.tables().manifest().record(subspace);
    let record = record.filter(|_| full_tables::has_dtc(full, subspace))?;
    let dtc = record.dtc.clone().map(|dtc| DistanceRecord { file: None, ..dtc });
    Some(Record { file: None, dtc, ..record.clone() })
}
