//! A rule set.

use crate::errors::{Fault, input};
use crate::keywords::{as_dict, keywords, value};
use merels::{Point, RuleOption, Takes};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyDict, PyTuple};
use std::collections::HashMap;

/// A rule set: the rule options of `merels solve`, as keywords. The default is Gasser's rules.
///
/// Each keyword is also a property. A switch is True or False, and a handicap is a pair with White's
/// stones first: `Rules(no_flying=True, stones=(8, 9))`.
#[pyclass(module = "merels", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rules(pub merels::Rules);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (**options))]
    fn new(options: Option<&Bound<'_, PyDict>>) -> Result<Rules, Fault> {
        let (mut given, mut typed) = (Vec::new(), HashMap::new());
        for (keyword, value) in options.into_iter().flatten() {
            let Some(option) = RuleOption::named(&keyword.to_string()) else {
                let words = format!("Rules() got an unexpected keyword argument {keyword:?}");
                return Err(PyTypeError::new_err(words).into());
            };
            given.extend(text(option, &value)?.map(|text| (option, text)));
            typed.insert(option.name, format!("{keyword}={value:?}"));
        }
        let rules = merels::Rules::from_options(&given).map_err(|bad| {
            let advice = match bad.option.takes {
                Takes::Hands => {
                    "write a number of stones from 3 to 12, or White's and Black's as in (8, 9)"
                        .into()
                }
                _ => bad.to_string(),
            };
            input(format!("{}: {advice}", typed[bad.option.name]))
        })?;
        rules.check().map_err(input)?;
        Ok(Rules(rules))
    }

    /// The keywords that make these rules, as in `merels.solve(path, **rules.options())`.
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        as_dict(py, &self.0)
    }

    /// The names of its board's points, in the order of a position's cells.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Vec::from_iter(self.0.board().points().map(Point::name)))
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

/// A keyword's value as the library reads it; `None` if it leaves the option unset.
fn text(option: &RuleOption, value: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    if value.is_none() {
        return Ok(None);
    }
    let number = || value.extract::<i128>().map(|number| Some(number.to_string()));
    let pair =
        || value.extract::<[i128; 2]>().map(|[white, black]| Some(format!("{white}-{black}")));
    let (text, wanted) = match option.takes {
        Takes::Nothing => (value.extract::<bool>().map(|on| on.then(String::new)), "True or False"),
        Takes::Word(_) => (value.extract().map(Some), "a word"),
        Takes::Number | Takes::Stones => (number(), "a number"),
        Takes::Hands => {
            (number().or_else(|_| pair()), "a number, or White's and Black's as in (8, 9)")
        }
    };
    text.map_err(|_| PyTypeError::new_err(format!("{}={value:?}: give {wanted}", option.keyword())))
}

/// The named games, as JSON.
#[pyfunction]
pub fn variants() -> String {
    crate::arguments::json(&merels::variants::list())
}

/// Gives the class a property for each option.
pub fn add_properties(py: Python<'_>) -> PyResult<()> {
    let property = py.import("builtins")?.getattr("property")?;
    for option in RuleOption::all() {
        let get = PyCFunction::new_closure(py, None, None, move |arguments, _| {
            let (Rules(rules),) = arguments.extract()?;
            value(arguments.py(), option, &rules).map(Bound::unbind)
        })?;
        let property = property.call1((get, py.None(), py.None(), option.help))?;
        py.get_type::<Rules>().setattr(option.keyword(), property)?;
    }
    Ok(())
}
