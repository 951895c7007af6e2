//! The full tables that a pocket database is made from: whose they are, and when they may go.
//!
//! A solve that makes its own writes the same [`Claim`] into their manifest and into the pocket's.
//! Any other database is only read, even if it stands where the solve would have put its own.

use super::{OutputDirectory, SolveError};
use merels_game::{Metric, Rules, Subspace};
use merels_tables::format::{Claim, Manifest, TableKind, table_path};
use merels_tables::{Error, OpenOptions, Tablebase};
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// The directory, within the pocket's, of the full tables that the solve makes.
pub(super) const DIRECTORY: &str = "merels-full-tables";

/// What a solve finds at [`DIRECTORY`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Found {
    Nothing,
    /// Tables that an earlier run of this directory's solve made.
    Own,
    /// A link, a file, or a database that came there in any other way.
    Foreign,
}

pub(super) fn look_at(inner: &Path, pocket: &Manifest) -> Found {
    if inner.symlink_metadata().is_ok_and(|entry| !entry.is_dir()) {
        return Found::Foreign;
    }
    match Manifest::read(inner) {
        Ok(None) => Found::Nothing,
        Ok(Some(full)) if full.claim.is_some() && full.claim == pocket.claim => Found::Own,
        _ => Found::Foreign,
    }
}

/// A claim that no other solve has.
pub(super) fn new_claim(up_to: Option<(u8, u8)>) -> Claim {
    Claim { id: format!("{:016x}", RandomState::new().hash_one(())), up_to }
}

/// Opens full tables to read, and refuses them unless they have all that `needed` takes.
pub(super) fn open(
    directory: &Path,
    rules: Rules,
    needed: &[Subspace],
) -> Result<Tablebase, SolveError> {
    // What else they have must not reach the pocket's manifest.
    let mut seen = OpenOptions::default();
    (seen.metric, seen.draw_ranks) = (Some(Metric::Dtc), false);
    let full = Tablebase::open_with(directory.to_owned(), &seen).map_err(|error| match error {
        Error::NoDatabase { .. } => SolveError::NoSource(directory.to_owned()),
        error => error.into(),
    })?;
    if full.rules() != rules {
        let (directory, holds) = (directory.to_owned(), full.rules());
        return Err(SolveError::SourceOfOtherRules { directory, holds, asked: rules });
    }
    // The last one first, so that the error's command adds all that is missing.
    for subspace in rules.subspaces().iter().rev().filter(|one| needed.contains(one)) {
        if !has_dtc(&full, *subspace) {
            return Err(full.tables().not_solved(*subspace, Metric::Dtc).into());
        }
    }
    Ok(full)
}

/// Whether a subspace is solved as a default database has it.
pub(super) fn has_dtc(full: &Tablebase, subspace: Subspace) -> bool {
    full.tables().depth(subspace).is_ok_and(|depth| depth == Metric::Dtc)
}

/// Removes the solve's own full tables, unless a later run has a use for them.
pub(super) fn remove_if_used_up(inner: &Path, output: &mut OutputDirectory) -> Result<(), Error> {
    // The solve was long, and they may have been replaced meanwhile.
    if look_at(inner, output.manifest()) != Found::Own {
        return Ok(());
    }
    let Some(full) = Manifest::read(inner)? else { return Ok(()) };
    let up_to = full.claim.as_ref().and_then(|claim| claim.up_to);
    let is_of_use = |&subspace: &Subspace| {
        up_to.is_none_or(|most| subspace.is_up_to(most)) || full.record(subspace).is_some()
    };
    if full.rules.subspaces().iter().any(|one| is_of_use(one) && !is_packed(output, *one)) {
        return Ok(());
    }
    let tables = full
        .subspaces
        .iter()
        .flat_map(|record| record.kinds().map(|kind| table_path(inner, record.subspace, kind)));
    tables.filter(|path| merels_db::is_table(path)).try_for_each(remove)?;
    // The manifest goes last, as it tells a later solve that there is something left to remove.
    [OutputDirectory::LOCK, merels_db::MANIFEST]
        .into_iter()
        .try_for_each(|name| remove(inner.join(name)))?;
    tidy(inner, output)
}

/// Removes what is left once the tables are gone: the claim, and the directory if it is empty.
pub(super) fn tidy(inner: &Path, output: &mut OutputDirectory) -> Result<(), Error> {
    if output.manifest().claim.is_none() {
        return Ok(());
    }
    let _ = std::fs::remove_dir(inner);
    output.set_claim(None)
}

/// Whether the pocket database has all that it keeps of a subspace.
pub(super) fn is_packed(output: &OutputDirectory, subspace: Subspace) -> bool {
    match merels_pocket::has_table(subspace) {
        true => output.has(subspace, TableKind::Pocket),
        false => output.manifest().record(subspace).is_some(),
    }
}

fn remove(file: PathBuf) -> Result<(), Error> {
    match std::fs::remove_file(&file) {
        Err(source) if source.kind() != ErrorKind::NotFound => Err(Error::Io { file, source }),
        _ => Ok(()),
    }
}
