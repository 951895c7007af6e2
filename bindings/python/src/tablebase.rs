//! An open database.

use crate::arguments::{choice, count, json, optional_count};
use crate::errors::{Fault, input, no_database, warn_if_inexact};
use crate::game::Game;
use crate::labels::Labels;
use crate::position::Position;
use crate::rows;
use crate::rules::Rules;
use crate::signals::interruptible;
use crate::solve::read;
use merels::answer::Answer;
use merels::diagram::Diagram;
use merels::notation::{self, Record};
use merels::options::read_size;
use merels::play::Player;
use merels::review::Review;
use merels::{Error, OpenOptions};
use pyo3::prelude::*;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

#[pyclass(module = "merels._core", frozen)]
pub struct Tablebase(pub Arc<merels::Tablebase>);

#[pymethods]
impl Tablebase {
    /// `rules` are those to advise solving, should there be no database.
    #[new]
    fn new(
        directory: PathBuf,
        rules: Rules,
        cache: Option<String>,
        threads: Option<i128>,
    ) -> Result<Tablebase, Fault> {
        let mut options = OpenOptions::default();
        if let Some(bytes) = read("cache", cache, read_size)? {
            options.cache_bytes = count("cache", bytes.into())?;
        }
        if let Some(threads) = optional_count("threads", threads)? {
            let threads = NonZeroUsize::new(threads);
            options.threads = Some(threads.ok_or_else(|| input("threads=0: ask for 1 or more"))?);
        }
        match merels::Tablebase::open_with(directory.clone(), &options) {
            Err(Error::NoDatabase { .. }) => Err(no_database(&directory, &rules.0).into()),
            opened => Ok(Tablebase(opened?.into())),
        }
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    fn covers(&self, position: Position) -> bool {
        self.0.covers(&position.0)
    }

    fn value(&self, position: Position) -> Result<String, Fault> {
        Ok(self.0.value(&position.0)?.to_string())
    }

    fn value_in(&self, game: &Game) -> Result<String, Fault> {
        warn_if_inexact(&game.0)?;
        Ok(Player::value(&self.0, &game.0)?.to_string())
    }

    fn query(&self, game: &Bound<'_, Game>, line: i128) -> Result<String, Fault> {
        let (py, game, plies) = (game.py(), game.borrow().0.clone(), count("line", line)?);
        warn_if_inexact(&game)?;
        let labels = notation::Labels::Coordinates;
        interruptible(py, &self.0, 1, |base| {
            Ok(json(&Answer::explained(base, &game, plies, labels)?))
        })
    }

    fn openings(&self, game: &Bound<'_, Game>, plies: i128) -> Result<String, Fault> {
        let (py, game, plies) = (game.py(), game.borrow().0.clone(), count("plies", plies)?);
        interruptible(py, &self.0, usize::MAX, |base| {
            let openings =
                merels::openings::list(base, &game, plies, notation::Labels::Coordinates)?;
            Ok(json(&Vec::from_iter(openings)))
        })
    }

    fn svg(&self, py: Python<'_>, position: Position) -> Result<String, Fault> {
        interruptible(py, &self.0, 1, |base| {
            Ok(Diagram::with_values(base, &position.0)?.to_string())
        })
    }

    fn stats(&self) -> String {
        json(&self.0.stats())
    }

    fn review(&self, game: &Bound<'_, Game>) -> Result<String, Fault> {
        let record = Record::from(&game.borrow().0);
        Ok(json(&self.review_record(game.py(), &record)?))
    }

    /// `first` is the number that errors give the first of these rows.
    fn label(
        &self,
        py: Python<'_>,
        rows: &[u8],
        first: usize,
        by_action: bool,
        detail: Option<&str>,
    ) -> Result<Labels, Fault> {
        let detail = detail.map(|detail| choice("detail", detail)).transpose()?;
        let label = if by_action { Labels::of_actions } else { Labels::of_positions };
        interruptible(py, &self.0, rows.len() / size_of::<rows::Row>(), |base| {
            let positions = rows::read_all(rows, base.rules(), first)?;
            let labels = label(base, &positions, detail);
            labels.map_err(|failed| Fault::Row(first + failed.index, failed.error))
        })
    }
}

impl Tablebase {
    pub fn review_record(&self, py: Python<'_>, record: &Record) -> Result<Review, Fault> {
        interruptible(py, &self.0, 1, |base| {
            Ok(Review::new(base, record, notation::Labels::Coordinates)?)
        })
    }
}
