//! Rules as Python's keywords, which follow from the library's table of options.

use merels::{Hands, RuleOption, Rules, Takes};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// What an option is set to, as the keyword takes it.
pub fn value<'py>(
    py: Python<'py>,
    option: &RuleOption,
    rules: &Rules,
) -> PyResult<Bound<'py, PyAny>> {
    let text = option.value(rules);
    match option.takes {
        Takes::Nothing => text.is_some().into_bound_py_any(py),
        Takes::Word(_) => text.into_bound_py_any(py),
        Takes::Number | Takes::Stones => {
            text.and_then(|text| text.parse::<u64>().ok()).into_bound_py_any(py)
        }
        Takes::Hands => match rules.hands() {
            Hands { white, black } if white == black => white.into_bound_py_any(py),
            Hands { white, black } => (white, black).into_bound_py_any(py),
        },
    }
}

/// The keywords that make these rules.
pub fn as_dict<'py>(py: Python<'py>, rules: &Rules) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(py);
    for (option, _) in rules.options() {
        keywords.set_item(option.keyword(), value(py, option, rules)?)?;
    }
    Ok(keywords)
}

/// The same, as they are typed.
pub fn keywords(rules: &Rules) -> Vec<String> {
    Python::attach(|py| {
        let options = as_dict(py, rules).into_iter().flatten();
        options.map(|(name, value)| format!("{name}={value:?}")).collect()
    })
}
