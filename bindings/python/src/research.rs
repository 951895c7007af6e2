//! Counts up to symmetry, the proof, and comparisons. Each gives the command's JSON.

use crate::arguments::{json, subspaces};
use crate::errors::{Fault, input};
use crate::signals::interruptible;
use crate::tablebase::Tablebase;
use merels::Error;
use merels::diagram::WinsChart;
use merels::diff::{self, Columns};
use pyo3::prelude::*;
use std::path::PathBuf;

/// So many positions that the call heeds Ctrl-C.
const MANY: usize = usize::MAX;

#[pyfunction]
pub fn class_stats(py: Python<'_>, base: &Tablebase, names: Vec<String>) -> Result<String, Fault> {
    let subspaces = subspaces(&names)?;
    interruptible(py, &base.0, MANY, |base| Ok(json(&base.class_stats(&subspaces, |_| {})?)))
}

#[pyfunction]
pub fn wins_chart(py: Python<'_>, base: &Tablebase) -> Result<String, Fault> {
    interruptible(py, &base.0, MANY, |base| Ok(WinsChart::new(base)?.to_string()))
}

#[pyfunction]
pub fn prove(py: Python<'_>, base: &Tablebase) -> Result<String, Fault> {
    merels::prove::admit(base.0.rules()).map_err(input)?;
    interruptible(py, &base.0, MANY, |base| {
        // The threads end with the call, so that a fork finds no dead pool.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(base.most_threads());
        let proof = pool.build_scoped(
            |thread| thread.run(),
            |pool| pool.install(|| merels::prove::prove(base, |_| {})),
        );
        Ok(json(&proof.map_err(|error| Error::Unable(error.to_string()))??))
    })
}

#[pyfunction]
pub fn diff_databases(
    py: Python<'_>,
    a: &Tablebase,
    b: &Tablebase,
    names: Vec<String>,
) -> Result<String, Fault> {
    let subspaces = subspaces(&names)?;
    interruptible(py, &a.0, MANY, |a| Ok(json(&diff::databases(a, &b.0, &subspaces, |_, _| {})?)))
}

/// It stops at the first row that cannot be compared.
#[pyfunction]
pub fn diff_table(
    py: Python<'_>,
    base: &Tablebase,
    path: PathBuf,
    columns: (String, String),
    names: Vec<String>,
) -> Result<String, Fault> {
    let (subspaces, columns) =
        (subspaces(&names)?, Columns { position: &columns.0, value: &columns.1 });
    let refuse = |line, error| match error {
        Error::Input(why) => Err(Error::Input(format!("line {line}: {why}"))),
        error => Err(error),
    };
    interruptible(py, &base.0, MANY, |base| {
        Ok(json(&diff::table(base, (&path, columns), &subspaces, refuse)?))
    })
}
