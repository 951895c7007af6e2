//! The order of work: one thread trains the models in turn, while the others write their tables.

use super::entries::Entries;
use super::train::Trainer;
use super::{Archive, Context, SolveError, check, encode, full_tables};
use crate::format::pocket::{Model, Weights};
use crate::format::{DistanceRecord, Kind, Record};
use crate::{Error, Subspace, Tablebase};
use rayon::ThreadPool;
use std::sync::mpsc::{Sender, channel};

type Trained = Result<(Subspace, Weights), SolveError>;

/// Makes the missing tables of `wanted`, which is in the order of [`crate::Rules::subspaces`].
pub(super) fn pack(
    context: &Context,
    workers: &ThreadPool,
    full: &Tablebase,
    archive: &mut Archive,
    wanted: &[Subspace],
) -> Result<(), SolveError> {
    let mut tables = Vec::new();
    for subspace in wanted.iter().copied().filter(|subspace| subspace.is_kept_pocket()) {
        let is_whole = archive.has(subspace, Kind::Pocket);
        let read = || Ok::<_, Error>(Model::read(&archive.open(subspace, Kind::Pocket)?)?.weights);
        tables.push((subspace, is_whole.then(read).transpose()?));
    }
    let (sender, models) = channel();
    // This thread is not of the pool, so its waiting keeps no work from being done.
    workers.in_place_scope(|scope| {
        scope.spawn(|_| train_all(context, full, tables, sender));
        let written = models.into_iter().try_for_each(|trained| {
            let (subspace, weights) = trained?;
            let write = || encode::write(context, &Entries::open(full, subspace)?, &weights);
            let seal = workers.install(write)?;
            let own = record(full, subspace).map(|own| Record { pocket: Some(seal), ..own });
            let searched = searched(full, wanted, |one| stage(one) < stage(subspace));
            Ok(archive.record(searched.chain(own))?)
        });
        written.inspect_err(|_: &SolveError| context.stop())
    })?;
    archive.record(searched(full, wanted, |_| true))?;
    let solved = wanted.iter().copied().filter(|&subspace| record(full, subspace).is_some());
    workers.install(|| check::check(context, full, &Vec::from_iter(solved)))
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
    let ready = wanted.iter().filter(move |&&one| !one.is_kept_pocket() && is_ready(one));
    ready.filter_map(|&subspace| record(full, subspace))
}

/// A subspace's counts and digests, with no table. `None` if the full tables lack it.
fn record(full: &Tablebase, subspace: Subspace) -> Option<Record> {
    let record = full.tables.manifest().record(subspace);
    let record = record.filter(|_| full_tables::has_dtc(full, subspace))?;
    let dtc = record.dtc.clone().map(|dtc| DistanceRecord { file: None, ..dtc });
    Some(Record { file: None, dtc, ..record.clone() })
}
