//! The games of a file or a text.

use crate::arguments::json;
use crate::errors::{Fault, of_file};
use crate::rules::Rules;
use crate::tablebase::Tablebase;
use merels::notation::Games;
use merels::review::Overview;
use pyo3::prelude::*;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;

#[pyclass(module = "merels._core")]
pub struct Records {
    games: Games<Box<dyn Read + Send + Sync>>,
    file: PathBuf,
    /// Of the games so far.
    overview: Overview,
}

#[pymethods]
impl Records {
    #[staticmethod]
    fn of_file(file: PathBuf, rules: Rules, player: Option<&str>) -> PyResult<Records> {
        let source = File::open(&file).map_err(|error| of_file(&file, &error))?;
        Ok(Records {
            games: Games::new(Box::new(source), rules.0),
            file,
            overview: Overview::new(player),
        })
    }

    #[staticmethod]
    fn of_text(text: String, rules: Rules) -> Records {
        Records {
            games: Games::new(Box::new(Cursor::new(text)), rules.0),
            file: PathBuf::new(),
            overview: Overview::new(None),
        }
    }

    /// The next game's review, or None after the last. It can be called again after a bad game.
    fn review_next(&mut self, py: Python<'_>, base: &Tablebase) -> Result<Option<String>, Fault> {
        // The file may be a pipe that another Python thread writes, so a fork must not wait for this.
        while let Some(game) = py.detach(|| self.games.next()) {
            let game = game.map_err(|error| of_file(&self.file, &error))?;
            let record = game.record?;
            if self.overview.wants(&record) {
                let review = base.review_record(py, &record)?;
                self.overview.add(game.number, &review);
                return Ok(Some(json(&review)));
            }
        }
        Ok(None)
    }

    fn summary(&self) -> Result<String, Fault> {
        Ok(json(&self.overview.clone().report()?))
    }
}
