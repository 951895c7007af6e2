//! What an order asks of a position beyond its value and distances. The manifest counts none of it.

use super::{Order, Sample, Split};
use crate::{Error, Tablebase, Value};

/// Each is true of all images of a position, or of none.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Demands {
    pub(super) only_move: bool,
    pub(super) critical: bool,
    pub(super) zugzwang: bool,
    split: Option<Split>,
}

impl Demands {
    pub(super) fn of(&Order { only_move, critical, zugzwang, split, .. }: &Order) -> Demands {
        Demands { only_move, critical, zugzwang, split }
    }

    pub(super) fn are_met(self, base: &Tablebase, sample: &Sample) -> Result<bool, Error> {
        let (position, value) = (&sample.position, sample.evaluation.value);
        Ok(self.split.is_none_or(|split| Split::of(position) == split)
            && (!self.zugzwang || position.owed() == 0 && -base.value(&position.passed())? > value)
            && (!self.only_move || base.has_only_move(position, value)?)
            && (!self.critical || value != Value::Loss && has_mistake(base, sample)?))
    }
}

fn has_mistake(base: &Tablebase, Sample { position, evaluation }: &Sample) -> Result<bool, Error> {
    for ply in position.moves() {
        if -base.value(&position.play_unchecked(ply))? < evaluation.value {
            return Ok(true);
        }
    }
    Ok(false)
}
