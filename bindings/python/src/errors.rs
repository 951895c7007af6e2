//! The library's errors as exceptions, with advice in Python's terms.

use crate::keywords::keywords;
use merels::notation::{Cause, ReadError};
use merels::sample::SampleError;
use merels::{Damage, Error, IllegalMove, Metric, Remedy, Rules, SolveError as Unsolved};
use pyo3::exceptions::PyOSError;
use pyo3::import_exception;
use pyo3::prelude::*;
use std::io;
use std::path::Path;

import_exception!(merels.errors, DamagedError);
import_exception!(merels.errors, IllegalMoveError);
import_exception!(merels.errors, InputError);
import_exception!(merels.errors, NoDatabaseError);
import_exception!(merels.errors, NotSolvedError);
import_exception!(merels.errors, NothingFitsError);
import_exception!(merels.errors, SolveError);
import_exception!(merels.errors, InexactWarning);

/// Any failure, which can be made without the interpreter and raised later.
pub enum Fault {
    Python(PyErr),
    Library(Error),
    Solve(Box<Unsolved>),
    Read(Box<ReadError>),
    Illegal(IllegalMove),
    /// That of one row among many.
    Row(usize, Error),
}

pub fn input(message: impl ToString) -> Fault {
    Fault::Library(Error::Input(message.to_string()))
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Fault {
        Fault::Python(error)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault::Library(error)
    }
}

impl From<Unsolved> for Fault {
    fn from(error: Unsolved) -> Fault {
        Fault::Solve(error.into())
    }
}

impl From<SampleError> for Fault {
    fn from(error: SampleError) -> Fault {
        match error {
            SampleError::Failed(error) => error.into(),
            error => NothingFitsError::new_err(error.to_string()).into(),
        }
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Fault {
        Fault::Read(error.into())
    }
}

impl From<IllegalMove> for Fault {
    fn from(error: IllegalMove) -> Fault {
        Fault::Illegal(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> PyErr {
        match fault {
            Fault::Python(error) => error,
            Fault::Library(error) => of_library(error, ""),
            Fault::Solve(error) => of_solve(*error),
            Fault::Read(error) => of_text(&error),
            Fault::Illegal(illegal) => IllegalMoveError::new_err(illegal.to_string()),
            Fault::Row(row, error) => Python::attach(|py| {
                let error = of_library(error, &format!("row {row}: "));
                error.value(py).setattr("row", row).err().unwrap_or(error)
            }),
        }
    }
}

fn of_library(error: Error, place: &str) -> PyErr {
    let cause = format!("{place}{error}");
    match error {
        Error::Input(_) => InputError::new_err(cause),
        Error::NoDatabase { directory, .. } => no_database(&directory, &Rules::default()),
        Error::NotSolved { remedy, is_apart, .. } => {
            let mend = if is_apart { "use the one made by" } else { "add it with" };
            NotSolvedError::new_err(format!("{cause}; {mend}: {}", call_of(&remedy)))
        }
        Error::Damaged { damage, .. } => {
            let mend = match damage {
                Damage::Table => "call merels.solve as before, and it will redo this table",
                Damage::Newer => "upgrade Merels",
                _ => "restore it from a copy, or solve into an empty directory",
            };
            DamagedError::new_err(format!("{cause}; {mend}"))
        }
        Error::Io { file, source, .. } => of_file(&file, &source),
        _ => SolveError::new_err(cause),
    }
}

pub fn no_database(directory: &Path, rules: &Rules) -> PyErr {
    let call = solve_call(Some(directory), keywords(rules));
    let directory = directory.display();
    NoDatabaseError::new_err(format!("there is no database in {directory}; make one with: {call}"))
}

/// Names the solve for a game whose limit its database lacks.
pub fn warn_if_inexact(game: &merels::play::Game) -> PyResult<()> {
    let Some(exact) = game.exact_rules() else { return Ok(()) };
    let words = format!(
        "the database lacks this game's no-capture limit, so a win may come too late; for exact \
         play, use the one made by: {}",
        solve_call(None, keywords(&exact))
    );
    let words = std::ffi::CString::new(words)?;
    // Level 2 is the caller of the package's own Python.
    Python::attach(|py| PyErr::warn(py, &py.get_type::<InexactWarning>(), &words, 2))
}

/// The subclass of `OSError` that Python's own calls would raise.
pub fn of_file(file: &Path, error: &io::Error) -> PyErr {
    let (words, file) = (error.to_string(), file.as_os_str().to_owned());
    let words = words.split(" (os error").next().unwrap_or_default().to_owned();
    // On Windows the code is the fourth argument, from which Python works out the first.
    PyOSError::new_err((error.raw_os_error(), words, file, error.raw_os_error()))
}

fn of_solve(error: Unsolved) -> PyErr {
    match error {
        Unsolved::Short(shortage) => {
            let (metric, endings) =
                (|metric| format!("metric='{metric}'"), |most| format!("up_to=({most}, {most})"));
            SolveError::new_err(shortage.in_words("the argument memory", metric, endings))
        }
        Unsolved::OtherRules { holds, ref directory, .. } => {
            let call = solve_call(Some(directory), keywords(&holds));
            InputError::new_err(format!("{error}. Those rules are: {call}"))
        }
        error => of_library(error.into(), ""),
    }
}

fn of_text(error: &ReadError) -> PyErr {
    let advice = error.needs.map(|rules| {
        // Only a tag states the rules. A move or a position that fits others may be a slip.
        let doubt = if error.cause == Cause::OtherRules { "" } else { "if it is of other rules, " };
        format!("; {doubt}it needs merels.Rules({})", keywords(&rules).join(", "))
    });
    let message = format!("{error}{}", advice.unwrap_or_default());
    match error.cause {
        Cause::Illegal { .. } => IllegalMoveError::new_err(message),
        _ => InputError::new_err(message),
    }
}

fn call_of(remedy: &Remedy) -> String {
    let mut options = keywords(&remedy.rules);
    let metric = Some(remedy.kind.metric()).filter(|&metric| metric != Metric::Dtc);
    options.extend(metric.map(|metric| format!("metric='{metric}'")));
    options.extend(remedy.kind.is_compact().then(|| "compact=True".to_owned()));
    options.extend(remedy.kind.is_pocket().then(|| "pocket=True".to_owned()));
    options.extend(remedy.up_to.map(|stones| format!("up_to={stones:?}")));
    solve_call(remedy.directory.as_deref(), options)
}

/// A call that is ready to paste.
fn solve_call(directory: Option<&Path>, options: Vec<String>) -> String {
    let literal = |path: &Path| {
        Python::attach(|py| {
            let Ok(path) = path.as_os_str().into_pyobject(py);
            format!("{path:?}")
        })
    };
    let arguments = Vec::from_iter(directory.map(literal).into_iter().chain(options));
    format!("merels.solve({})", arguments.join(", "))
}
