//! Steps as the numbers that OpenSpiel gives them.

use crate::{Point, Position, Step};

/// How many action numbers there are: one for each point, and one for each pair of points.
pub const ACTIONS: u16 = 24 + 24 * 24;

/// With points counted from 0, `p` for a placement or a removal, and `24 + 24 * from + to` for a
/// slide or flight. A small board uses the same formula, and leaves the other numbers unused.
pub fn write_action(step: Step) -> u16 {
    let place = |point: Point| u16::from(point.number()) - 1;
    match step {
        Step::Place(point) | Step::Remove(point) => place(point),
        Step::Shift(from, to) => 24 + 24 * place(from) + place(to),
    }
}

/// The step that an action stands for in a position, be it legal or not. `None` from [`ACTIONS`] on.
pub fn read_action(action: u16, position: &Position) -> Option<Step> {
    let point = |place: u16| position.board().points().nth(place.into());
    match action.checked_sub(24) {
        Some(pair) => Some(Step::Shift(point(pair / 24)?, point(pair % 24)?)),
        None if position.owed > 0 => point(action).map(Step::Remove),
        None => point(action).map(Step::Place),
    }
}
