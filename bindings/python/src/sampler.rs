//! Positions to order.

use crate::arguments::{count, subspaces};
use crate::errors::{Fault, input};
use crate::forks::detached;
use crate::rows::row_of;
use crate::tablebase::Tablebase;
use merels::Value;
use merels::sample::{self, Order, Owing, Selection, Split};
use pyo3::prelude::*;
use std::ops::ControlFlow;
use std::sync::Arc;

/// An order from a dict, in the command's own spelling. With no count, it is for every class.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Given {
    count: Option<i128>,
    seed: i128,
    from_games: bool,
    subspaces: Vec<String>,
    value: Option<String>,
    dtc: Option<String>,
    dtm: Option<String>,
    only_move: bool,
    critical: bool,
    zugzwang: bool,
    /// `None` for as often as they come up.
    owing: Option<bool>,
    split: Option<String>,
}

impl Given {
    fn order(self) -> Result<Order, Fault> {
        let seed = count("seed", self.seed)?;
        let mut order = Order::new(match self.count.map(|given| count("count", given)) {
            None => Selection::All,
            Some(count) if self.from_games => Selection::FromGames { count: count?, seed },
            Some(count) => Selection::Uniform { count: count?, seed },
        });
        order.subspaces = subspaces(&self.subspaces)?;
        order.value = self.value.as_deref().map(value).transpose()?;
        order.dtc = self.dtc.map(|text| text.parse()).transpose()?;
        order.dtm = self.dtm.map(|text| text.parse()).transpose()?;
        (order.only_move, order.critical, order.zugzwang) =
            (self.only_move, self.critical, self.zugzwang);
        order.owing =
            self.owing.map_or(Owing::InGames, |only| if only { Owing::Only } else { Owing::Never });
        order.split = match self.split.as_deref() {
            None => None,
            Some("train") => Some(Split::Train),
            Some("test") => Some(Split::Test),
            Some(word) => {
                return Err(input(format!(
                    "split={word:?} is not known; choose 'train' or 'test'"
                )));
            }
        };
        Ok(order)
    }
}

fn value(word: &str) -> Result<Value, Fault> {
    let known = [Value::Win, Value::Draw, Value::Loss].into_iter().find(|v| v.to_string() == word);
    known.ok_or_else(|| {
        input(format!("value={word:?} is not known; choose 'win', 'draw' or 'loss'"))
    })
}

#[pyclass(module = "merels._core")]
pub struct Sampler(sample::Sampler<Arc<merels::Tablebase>>);

#[pymethods]
impl Sampler {
    #[new]
    fn new(base: &Tablebase, given: Given) -> Result<Sampler, Fault> {
        Ok(Sampler(sample::Sampler::new(base.0.clone(), &given.order()?)?))
    }

    /// Some rows, or none at the end.
    fn next_rows(&mut self, py: Python<'_>) -> Result<Vec<u8>, Fault> {
        let mut raised = None;
        let rows = detached(py, || {
            let batch = self.0.next_batch(|| {
                raised = raised.take().or_else(|| Python::attach(|py| py.check_signals()).err());
                if raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            Ok(batch?.iter().flat_map(|found| row_of(&found.position)).collect())
        });
        raised.map_or(rows, |raised| Err(raised.into()))
    }
}
