//! Solving, and where a database goes by default.

use crate::arguments::{choice, optional_count};
use crate::errors::{Fault, input};
use crate::rules::Rules;
use merels::SolveOptions;
use merels::options::{
    KindOptions, data_directory, directory_from_environment, read_size, read_stone_counts,
};
use pyo3::prelude::*;
use std::ops::ControlFlow;
use std::path::PathBuf;

#[pyfunction]
pub fn default_directory(rules: Rules) -> Result<PathBuf, Fault> {
    let directory = directory_from_environment().or_else(|| data_directory(&rules.0));
    directory.ok_or_else(|| input("this account has no data folder; give a path"))
}

/// The options that are not rules, from a dict. Two are in the command's own spelling.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    metric: String,
    up_to: Option<String>,
    compact: bool,
    pocket: bool,
    source: Option<PathBuf>,
    ultra: bool,
    threads: Option<i128>,
    memory: Option<String>,
}

/// Any exception of a signal's handler or of `progress` stops the solve, and is then raised.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    directory: PathBuf,
    rules: Rules,
    given: Options,
    progress: Py<PyAny>,
) -> Result<(), Fault> {
    let mut options = SolveOptions::new(rules.0);
    let Options { compact, pocket, source: from, ultra: draw_ranks, .. } = given;
    let kind =
        KindOptions { metric: choice("metric", &given.metric)?, compact, pocket, from, draw_ranks };
    options.kind = kind.try_into().map_err(input)?;
    options.up_to = read("up_to", given.up_to, read_stone_counts)?;
    options.threads = optional_count("threads", given.threads)?;
    options.memory = read("memory", given.memory, read_size)?;
    let mut raised = None;
    let solved = py.detach(|| {
        merels::solve(directory, &options, |now| {
            let tell = |py: Python<'_>| {
                py.check_signals()?;
                progress.call1(py, (now.done, now.total))
            };
            raised = raised.take().or_else(|| Python::attach(tell).err());
            if raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    });
    raised.map_or_else(|| Ok(solved.map(drop)?), |raised| Err(raised.into()))
}

pub fn read<T>(
    name: &str,
    text: Option<String>,
    reader: fn(&str) -> Result<T, &'static str>,
) -> Result<Option<T>, Fault> {
    let read =
        |text: String| reader(&text).map_err(|mend| input(format!("{name}={text:?}: {mend}")));
    text.map(read).transpose()
}
