//! Reading arguments, with errors that name them.

use crate::errors::{Fault, input};
use merels::notation::{ACTIONS, read_action};
use merels::{Position, Step};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

/// A count in the type that the library takes it in.
pub fn count<T: TryFrom<i128>>(name: &str, number: i128) -> Result<T, Fault> {
    let why = if number < 0 { "it cannot be negative" } else { "it is too large" };
    T::try_from(number).map_err(|_| input(format!("{name}={number}: {why}")))
}

pub fn optional_count<T: TryFrom<i128>>(
    name: &str,
    number: Option<i128>,
) -> Result<Option<T>, Fault> {
    number.map(|number| count(name, number)).transpose()
}

/// One of the words that the library's JSON has for a type.
pub fn choice<T: DeserializeOwned>(name: &str, word: &str) -> Result<T, Fault> {
    let chosen = T::deserialize(StrDeserializer::<Error>::new(word));
    chosen.map_err(|error| {
        let error = error.to_string().replace('`', "'");
        let choices = error.rsplit_once(", expected ").map_or("another", |(_, choices)| choices);
        input(format!("{name}={word:?} is not known; choose {choices}"))
    })
}

/// The word that [`choice`] reads.
pub fn word(choice: impl Serialize) -> String {
    json(&choice).trim_matches('"').to_owned()
}

pub fn json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("the keys of every answer are text")
}

pub fn step(action: i128, position: &Position) -> Result<Step, Fault> {
    let step = u16::try_from(action).ok().and_then(|action| read_action(action, position));
    step.ok_or_else(|| input(format!("{action} is no action; they go from 0 to {}", ACTIONS - 1)))
}

/// Moves in one text, or in any iterable of texts.
#[derive(Default)]
pub struct Moves(pub String);

impl FromPyObject<'_, '_> for Moves {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Moves> {
        if given.is_instance_of::<PyString>() {
            return given.extract().map(Moves);
        }
        let joined = PyString::new(given.py(), " ").call_method1("join", (given,));
        let advice = "moves are text, such as \"d6 f4\" or [\"d6\", \"f4\"]";
        let joined =
            joined.map_err(|error| match error.is_instance_of::<PyTypeError>(given.py()) {
                true => PyTypeError::new_err(advice),
                false => error,
            });
        joined?.extract().map(Moves)
    }
}

/// Subspaces from their names, such as `8-7`.
pub fn subspaces(names: &[String]) -> Result<Vec<merels::Subspace>, Fault> {
    names.iter().map(|name| name.parse().map_err(input)).collect()
}
