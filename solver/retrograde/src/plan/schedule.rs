//! Which tasks may start. It knows nothing of threads, so a benchmark can replay it for any number.
//!
//! In their order the tasks are known to fit. One may start ahead of its turn if what it makes
//! would fit beside all that each waiting task before it will need. So the earliest waiting task can
//! always start once the running ones end, and the solve neither overruns nor stalls.

use super::name::Name;
use super::task::{Task, Use};
use std::collections::HashMap;

/// How far past the earliest waiting task another may be. Further ones would only hold memory.
const LOOKAHEAD: usize = 200;

/// A plane, from the task that makes it to the last that uses it.
#[derive(Clone)]
struct Life {
    name: Name,
    first: usize,
    last: usize,
    users_left: usize,
}

#[derive(Clone, Default)]
struct Slot {
    /// Earlier tasks that it is still waiting for.
    awaited: usize,
    followers: Vec<usize>,
    lives: Vec<usize>,
    makes: u64,
    /// The bytes of planes while it runs, if it and all other waiting tasks run in their order.
    needs: u64,
    has_started: bool,
}

#[derive(Clone)]
pub(crate) struct Schedule {
    entries: Vec<Slot>,
    lives: Vec<Life>,
    earliest_waiting: usize,
    held: u64,
    limit: u64,
}

impl Schedule {
    pub(crate) fn new(tasks: &[Task]) -> Schedule {
        let (mut entries, mut lives) = (vec![Slot::default(); tasks.len()], Vec::<Life>::new());
        // By name: its present life, the task that last wrote it, and those that have read it since.
        let mut known: HashMap<Name, (usize, usize, Vec<usize>)> = HashMap::new();
        for (number, task) in tasks.iter().enumerate() {
            for (name, how) in task.work.uses() {
                let mut awaited = Vec::new();
                if let Some((_, writer, readers)) = known.get_mut(&name) {
                    awaited.push(*writer);
                    match how {
                        Use::Read => readers.push(number),
                        Use::Edit | Use::Make => {
                            (*writer, awaited) =
                                (number, [awaited, std::mem::take(readers)].concat())
                        }
                    }
                }
                entries[number].awaited += awaited.len();
                awaited.into_iter().for_each(|earlier| entries[earlier].followers.push(number));
                if how == Use::Make {
                    known.insert(name, (lives.len(), number, Vec::new()));
                    lives.push(Life { name, first: number, last: number, users_left: 0 });
                    entries[number].makes += name.bytes();
                }
                // Only tables can be there from an earlier solve.
                debug_assert!(known.contains_key(&name) || name.layout().is_none());
                if let Some(&(life, ..)) = known.get(&name) {
                    (lives[life].last, lives[life].users_left) =
                        (number, lives[life].users_left + 1);
                    entries[number].lives.push(life);
                }
            }
        }
        for (life, bytes) in
            lives.iter().map(|life| (life, life.name.bytes())).filter(|&(_, bytes)| bytes > 0)
        {
            entries[life.first..=life.last].iter_mut().for_each(|entry| entry.needs += bytes);
        }
        let limit = entries.iter().map(|entry| entry.needs).max().unwrap_or(0);
        Schedule { entries, lives, earliest_waiting: 0, held: 0, limit }
    }

    /// The most bytes that planes will take. At first it is what the tasks need in their order.
    pub(crate) fn limit(&self) -> u64 {
        self.limit
    }

    /// Gives tasks room to overlap, up to `allowed` bytes in all. Two workers are kept busy by
    /// what fits anyway; more are given room for as many more of the largest plane.
    pub(crate) fn make_room(&mut self, workers: usize, allowed: u64) {
        let largest = self.lives.iter().map(|life| life.name.bytes()).max().unwrap_or(0);
        let wanted = self.limit + largest * workers.saturating_sub(2) as u64;
        self.limit = self.limit.max(wanted.min(allowed));
    }

    /// Takes the earliest task that may start now.
    pub(crate) fn start(&mut self) -> Option<usize> {
        let (first, mut most) = (self.earliest_waiting, self.held);
        let waiting = self.entries.iter().enumerate().skip(first).take(LOOKAHEAD);
        let (number, _) = waiting.filter(|(_, entry)| !entry.has_started).find(|(_, entry)| {
            let may_start = entry.awaited == 0 && most + entry.makes <= self.limit;
            most = most.max(entry.needs);
            may_start
        })?;
        let makes = self.entries[number].makes;
        self.entries[first..number].iter_mut().for_each(|entry| entry.needs += makes);
        self.entries[number].has_started = true;
        self.held += makes;
        self.earliest_waiting +=
            self.entries[first..].iter().take_while(|entry| entry.has_started).count();
        Some(number)
    }

    /// Ends a task, and gives the planes that nothing will use again.
    pub(crate) fn finish(&mut self, number: usize) -> Vec<Name> {
        for follower in std::mem::take(&mut self.entries[number].followers) {
            self.entries[follower].awaited -= 1;
        }
        let mut spent = Vec::new();
        for life in std::mem::take(&mut self.entries[number].lives) {
            let life = &mut self.lives[life];
            life.users_left -= 1;
            if life.users_left == 0 {
                let (bytes, waiting) =
                    (life.name.bytes(), self.entries.iter_mut().take(life.last + 1));
                waiting.skip(self.earliest_waiting).for_each(|entry| entry.needs -= bytes);
                self.held -= bytes;
                spent.push(life.name);
            }
        }
        spent
    }
}
