//! The order of work: each table's model is trained while the table before it is written.

use super::entries::Entries;
use super::train::Trainer;
use super::{Archive, Context, SolveError, check, encode};
use crate::format::pocket::{Model, Weights};
use crate::format::{DistanceRecord, Kind, Record};
use crate::{Subspace, Tablebase};

/// Makes the missing tables of `wanted`, which is in the order of [`crate::Rules::subspaces`].
pub(super) fn pack(
    context: &Context,
    full: &Tablebase,
    archive: &mut Archive,
    wanted: &[Subspace],
) -> Result<(), SolveError> {
    let mut trainer = Trainer::default();
    let mut trained: Option<(Entries, Weights)> = None;
    let tables = wanted.iter().copied().filter(|subspace| subspace.is_kept_pocket());
    for next in tables.map(Some).chain([None]) {
        // A solve that resumes learns from the same models as one that did not.
        if let Some(whole) = next.filter(|&next| archive.has(next, Kind::Pocket)) {
            trainer.remember(Model::read(&archive.open(whole, Kind::Pocket)?)?.weights);
            continue;
        }
        let train = |subspace| {
            let entries = Entries::open(full, subspace)?;
            trainer.train(context, &entries).map(|weights| (entries, weights))
        };
        let write = |(entries, weights): (Entries, Weights)| {
            let seal = encode::write(context, &entries, &weights)?;
            eprintln!(
                "WROTE {} {:.3} at {:?}",
                entries.subspace,
                seal.bytes as f64 / 1e6,
                std::time::SystemTime::now()
                    .duration_since(std::time::UNIX_EPOCH)
                    .unwrap()
                    .as_secs()
                    % 10000
            );
            let own =
                record(full, entries.subspace).map(|own| Record { pocket: Some(seal), ..own });
            let searched = searched(full, wanted, |one| stage(one) < stage(entries.subspace));
            Ok::<_, SolveError>(archive.record(searched.chain(own))?)
        };
        let last = trained.take();
        let (fresh, written) = rayon::join(|| next.map(train), || last.map(write));
        written.transpose()?;
        trained = fresh.transpose()?;
    }
    archive.record(searched(full, wanted, |_| true))?;
    let solved = wanted.iter().copied().filter(|&subspace| record(full, subspace).is_some());
    check::check(context, full, &Vec::from_iter(solved))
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

/// A subspace's counts and digests, with no table.
fn record(full: &Tablebase, subspace: Subspace) -> Option<Record> {
    let record = full.tables.manifest().record(subspace)?;
    let dtc = record.dtc.clone().map(|dtc| DistanceRecord { file: None, ..dtc });
    Some(Record { file: None, dtc, ..record.clone() })
}
