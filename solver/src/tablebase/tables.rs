//! The tables of a directory.

use crate::{Distance, Error, Metric, Position, Rules, Stats, Subspace, Value};
use std::path::{Path, PathBuf};

pub(crate) struct Tables {
    directory: PathBuf,
    rules: Rules,
}

impl Tables {
    pub(crate) fn open(directory: &Path) -> Result<Tables, Error> {
        let command = format!("merels solve --db {}", directory.display());
        Err(Error::NoDatabase { directory: directory.to_owned(), command })
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// The richest metric that a subspace is solved with.
    pub(crate) fn depth(&self, subspace: Subspace) -> Result<Metric, Error> {
        Err(self.not_solved(subspace, Metric::Wdl))
    }

    /// The stored value, or `None` if a compact database leaves the table out.
    pub(crate) fn value(&self, position: &Position) -> Result<Option<Value>, Error> {
        Err(self.not_solved(position.counts, Metric::Wdl))
    }

    /// The stored distance of a position that is won or lost.
    pub(crate) fn distance(&self, position: &Position, metric: Metric) -> Result<Distance, Error> {
        Err(self.not_solved(position.counts, metric))
    }

    /// Checks every checksum of a table. `Ok(false)` if a compact database leaves it out.
    pub(crate) fn check(&self, subspace: Subspace, metric: Metric) -> Result<bool, Error> {
        Err(self.not_solved(subspace, metric))
    }

    /// The file of a table.
    pub(crate) fn path(&self, subspace: Subspace, metric: Metric) -> PathBuf {
        self.directory.join(format!("{subspace}.{metric}"))
    }

    pub(crate) fn not_solved(&self, subspace: Subspace, metric: Metric) -> Error {
        let command = format!("merels solve --db {}", self.directory.display());
        Error::NotSolved { subspace, metric, command }
    }

    pub(crate) fn stats(&self) -> Stats {
        Stats {
            rules: self.rules,
            compact: false,
            bytes: 0,
            digests: Vec::new(),
            subspaces: Vec::new(),
        }
    }
}
