//! A rule set.

use crate::arguments::{choice, count, optional_count, word};
use crate::errors::Fault;
use merels::Hands;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

/// A rule set: the rule options of `merels solve`, as keywords. The default is Gasser's rules.
///
/// `variant` is "standard", "lasker" or "morabaraba". `stones` is from 3 to 12, and by default the
/// variant's own number; a pair such as `(8, 9)` is a handicap, with White's stones first.
/// `removals` is "one" or "per-mill", and `all_in_mills` "any" or "protected".
/// `no_capture_limit` draws after so many slides or flights in a row without a removal.
#[pyclass(module = "merels", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rules(pub merels::Rules);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (*, variant="standard", stones=None, no_flying=false, removals="one", all_in_mills="any", no_capture_limit=None))]
    fn new(
        variant: &str,
        stones: Option<&Bound<'_, PyAny>>,
        no_flying: bool,
        removals: &str,
        all_in_mills: &str,
        no_capture_limit: Option<i128>,
    ) -> Result<Rules, Fault> {
        let mut rules = merels::Rules::new(choice("variant", variant)?);
        if let Some(stones) = stones {
            rules = rules.with_hands(hands(stones)?);
        }
        rules.flying = !no_flying;
        rules.removals = choice("removals", removals)?;
        rules.all_in_mills = choice("all_in_mills", all_in_mills)?;
        rules.no_capture_limit = optional_count("no_capture_limit", no_capture_limit)?;
        rules.check()?;
        Ok(Rules(rules))
    }

    /// "standard", "lasker" or "morabaraba".
    #[getter]
    fn variant(&self) -> String {
        word(self.0.variant)
    }

    /// Stones a side; with a handicap, the pair of White's and Black's.
    #[getter]
    fn stones(&self) -> Stones {
        let Hands { white, black } = self.0.hands();
        if white == black { Stones::Equal(white) } else { Stones::Handicap(white, black) }
    }

    /// Whether three stones slide like any other number.
    #[getter]
    fn no_flying(&self) -> bool {
        !self.0.flying
    }

    /// What closing two mills at once removes: "one" or "per-mill".
    #[getter]
    fn removals(&self) -> String {
        word(self.0.removals)
    }

    /// What a mill takes when every enemy stone is in a mill: "any" or "protected".
    #[getter]
    fn all_in_mills(&self) -> String {
        word(self.0.all_in_mills)
    }

    /// The slides or flights in a row, without a removal, that draw the game, or None.
    #[getter]
    fn no_capture_limit(&self) -> Option<u16> {
        self.0.no_capture_limit
    }

    /// The keywords that make these rules, as in `merels.solve(path, **rules.options())`.
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let own = Bound::new(py, *self)?;
        let usual = Bound::new(py, Rules(merels::Rules::new(self.0.variant)))?;
        let options = PyDict::new(py);
        if self.0.variant != merels::Variant::Standard {
            options.set_item("variant", self.variant())?;
        }
        for name in ["stones", "no_flying", "removals", "all_in_mills", "no_capture_limit"] {
            if own.getattr(name)?.ne(usual.getattr(name)?)? {
                options.set_item(name, own.getattr(name)?)?;
            }
        }
        Ok(options)
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        Ok((PyTuple::empty(py), self.options(py)?))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    pub fn __repr__(&self) -> String {
        format!("Rules({})", keywords(&self.0).join(", "))
    }
}

#[derive(IntoPyObject)]
enum Stones {
    Equal(u8),
    Handicap(u8, u8),
}

/// Reads `stones`: one number for both sides, or White's and Black's.
fn hands(stones: &Bound<'_, PyAny>) -> Result<Hands, Fault> {
    let pair = stones.extract().map(|both| [both; 2]).or_else(|_| stones.extract::<[i128; 2]>());
    let [white, black] = pair.map_err(|_| {
        PyTypeError::new_err(format!(
            "stones={stones:?}: give a number, or White's and Black's as in (8, 9)"
        ))
    })?;
    Ok(Hands { white: count("stones", white)?, black: count("stones", black)? })
}

/// [`Rules::options`] as they are typed.
pub fn keywords(rules: &merels::Rules) -> Vec<String> {
    Python::attach(|py| {
        let options = Rules(*rules).options(py).into_iter().flatten();
        options.map(|(name, value)| format!("{name}={value:?}")).collect()
    })
}
