//! Fitting tasks into memory.

use super::name::{Name, Role};
use super::task::{Task, Use, Work};
use std::collections::{BTreeMap, HashMap, VecDeque};

/// The tasks, with one to reload each solved plane that is not at hand when it is needed.
///
/// Where planes would take over `budget` bytes, the one that is needed furthest ahead makes way,
/// if its table can give it back. So a budget of 0 gives the plan that needs least.
pub(crate) fn fit(tasks: &[Task], budget: u64) -> Vec<Task> {
    let mut memory = Memory { budget, ahead: HashMap::new(), held: BTreeMap::new() };
    for (number, task) in tasks.iter().enumerate() {
        for (name, how) in task.work.uses() {
            memory.ahead.entry(name).or_default().push_back((number, how));
        }
    }
    let mut fitted = Vec::with_capacity(tasks.len());
    for (number, task) in tasks.iter().enumerate() {
        let uses = task.work.uses();
        for &(name, how) in &uses {
            if let (Role::Solved(set), Use::Read | Use::Edit, false) =
                (name.role, how, memory.held.contains_key(&name))
            {
                memory.hold(name, Held::Reloadable, number);
                fitted.push(Task { job: task.job, work: Work::Reload(name, set) });
            }
        }
        for &(name, _) in uses.iter().filter(|&&(name, how)| how == Use::Make && name.bytes() > 0) {
            memory.hold(name, Held::Needed, number);
        }
        for (name, _) in uses {
            memory.pass(name, matches!(task.work, Work::Pack { .. }));
        }
        fitted.push(task.clone());
    }
    fitted
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Held {
    Needed,
    Reloadable,
}

struct Memory {
    budget: u64,
    /// The tasks that have yet to use each name.
    ahead: HashMap<Name, VecDeque<(usize, Use)>>,
    held: BTreeMap<Name, Held>,
}

impl Memory {
    /// The task that next needs what the plane holds now.
    fn next_use(&self, name: Name) -> Option<usize> {
        self.ahead[&name].front().filter(|(_, how)| *how != Use::Make).map(|&(task, _)| task)
    }

    fn hold(&mut self, name: Name, held: Held, task: usize) {
        self.held.insert(name, held);
        while self.held.keys().map(|name| name.bytes()).sum::<u64>() > self.budget {
            let idle = self.held.iter().filter(|&(&name, &held)| {
                held == Held::Reloadable && self.next_use(name) > Some(task)
            });
            let Some(furthest) =
                idle.map(|(&name, _)| name).max_by_key(|&name| self.next_use(name))
            else {
                return;
            };
            self.held.remove(&furthest);
        }
    }

    /// Notes that a task is done with a plane.
    fn pass(&mut self, name: Name, is_packed: bool) {
        self.ahead.entry(name).or_default().pop_front();
        if self.next_use(name).is_none() {
            self.held.remove(&name);
        } else if let Some(held) = self.held.get_mut(&name).filter(|_| is_packed) {
            *held = Held::Reloadable;
        }
    }
}
