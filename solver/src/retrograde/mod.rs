//! The retrograde analyzer.

mod options;

pub use options::{Progress, SolveOptions, SolveReport};

use crate::Error;
use std::path::Path;

/// Solves a game into a directory, or carries on with what is there.
pub fn solve(
    directory: impl AsRef<Path>,
    options: &SolveOptions,
    progress: impl FnMut(Progress) + Send,
) -> Result<SolveReport, Error> {
    let _ = (directory, options, progress);
    Err(Error::Unable("this build has no analyzer".to_owned()))
}
