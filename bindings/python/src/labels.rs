//! The worth of many positions or of their actions, as columns of bytes for NumPy.

use merels::notation::{ACTIONS, write_action};
use merels::{BatchError, Distance, Evaluation, Metric, Position, Step, Tablebase, Value};
use pyo3::prelude::*;
use serde::Deserialize;

/// What can be asked for beside the value.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    Dtc,
    Dtm,
    DrawRank,
}

impl Detail {
    fn needs(self) -> Metric {
        match self {
            Detail::Dtc => Metric::Dtc,
            Detail::Dtm => Metric::Dtm,
            Detail::DrawRank => Metric::Wdl,
        }
    }

    /// Where there is none, it is the `NO_DISTANCE` or the `NO_RANK` of `_labels.py`.
    fn of(self, found: &Evaluation) -> i16 {
        let plies = |distance: Option<Distance>| distance.map_or(-1, |plies| plies.0 as i16);
        match self {
            Detail::Dtc => plies(found.dtc),
            Detail::Dtm => plies(found.dtm),
            Detail::DrawRank => found.draw_rank.map_or(i8::MIN, |rank| rank.0).into(),
        }
    }
}

/// Each has an entry for every position, or for every legal action, in the machine's byte order.
#[derive(Default, IntoPyObject)]
pub struct Labels {
    /// `u32`: for an action, its place in an array of all the positions' actions.
    places: Vec<u8>,
    /// `i8`.
    values: Vec<u8>,
    /// `i16`, if a detail is asked for.
    details: Vec<u8>,
}

impl Labels {
    pub fn of_positions(
        base: &Tablebase,
        positions: &[Position],
        detail: Option<Detail>,
    ) -> Result<Labels, BatchError> {
        let mut labels = Labels::default();
        let Some(detail) = detail else {
            labels.values = base.values(positions)?.into_iter().map(code).collect();
            return Ok(labels);
        };
        let probe =
            |position: &Position| base.require(position, detail.needs()).and(base.probe(position));
        base.batch(positions, probe)?.iter().for_each(|found| labels.add(found, detail));
        Ok(labels)
    }

    pub fn of_actions(
        base: &Tablebase,
        positions: &[Position],
        detail: Option<Detail>,
    ) -> Result<Labels, BatchError> {
        let mut labels = Labels::default();
        let Some(detail) = detail else {
            labels.place(base.step_values(positions)?, |to, value| to.values.push(code(value)));
            return Ok(labels);
        };
        base.batch(positions, |position| base.require(position, detail.needs()))?;
        labels.place(base.step_evaluations(positions)?, |to, found| to.add(&found, detail));
        Ok(labels)
    }

    fn place<T>(&mut self, rows: Vec<Vec<(Step, T)>>, add: impl Fn(&mut Labels, T)) {
        for (steps, start) in rows.into_iter().zip((0u32..).step_by(ACTIONS.into())) {
            for (step, worth) in steps {
                self.places.extend((start + u32::from(write_action(step))).to_ne_bytes());
                add(self, worth);
            }
        }
    }

    fn add(&mut self, found: &Evaluation, detail: Detail) {
        self.values.push(code(found.value));
        self.details.extend(detail.of(found).to_ne_bytes());
    }
}

fn code(value: Value) -> u8 {
    let signed: i8 = match value {
        Value::Win => 1,
        Value::Draw => 0,
        Value::Loss => -1,
    };
    signed.cast_unsigned()
}
