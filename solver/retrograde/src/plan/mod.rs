//! What a solve will do, worked out before it does any of it.
//!
//! ```text
//! jobs       the subspaces that are left, each after those that it reads
//! recipe     each job as tasks, which name every plane that they read, edit or make
//! bans       the tasks that a ban on going back adds to those
//! fit        the same, with a task to reload each plane that memory is too short to keep
//! schedule   which tasks may run now, ahead of their turn, and still leave room for all before them
//! ```
//!
//! Only the runner allocates planes, and only those that a task names. So the plan knows its memory
//! to the byte.

mod bans;
mod fit;
mod jobs;
mod name;
mod recipe;
mod schedule;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use fit::fit;
pub(crate) use jobs::{Goal, Job, jobs};
pub(crate) use name::{Name, Role, Set};
pub(crate) use recipe::recipes;
pub(crate) use schedule::Schedule;
pub(crate) use task::{Task, Use, Work};
