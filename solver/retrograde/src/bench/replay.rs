//! How long a solve would take on more cores than there are.
//!
//! It is a simulation: the real schedule, with the time that each piece took on one thread. It leaves
//! out memory bandwidth, shared caches, the waking of threads and the disk.

use crate::SolveOptions;
use crate::plan::Schedule;
use crate::solve_timed;
use merels_tables::Error;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

/// The times of a solve's work.
pub struct Trace {
    schedule: Schedule,
    /// By task: its stages, each a list of pieces that can run at once.
    tasks: Vec<VecDeque<Vec<Duration>>>,
}

impl Trace {
    /// Solves a game, and times every piece. Ask for one thread, so that no piece waits for another.
    pub fn record(directory: &Path, options: &SolveOptions) -> Result<Trace, Error> {
        let mut trace = Trace { schedule: Schedule::new(&[]), tasks: Vec::new() };
        solve_timed(
            directory,
            options,
            &mut |_| ControlFlow::Continue(()),
            &mut |plan, task, rounds| {
                if trace.tasks.is_empty() {
                    trace = Trace {
                        schedule: Schedule::new(&plan.tasks),
                        tasks: vec![VecDeque::new(); plan.tasks.len()],
                    };
                }
                let stages = rounds.into_iter().flat_map(|round| [vec![round.alone], round.pieces]);
                trace.tasks[task] = stages.filter(|pieces| !pieces.is_empty()).collect();
            },
        )?;
        Ok(trace)
    }

    /// The time that so many workers would take, and the most bytes that planes may take meanwhile.
    pub fn replay(&self, workers: usize) -> (Duration, u64) {
        let (mut schedule, mut tasks) = (self.schedule.clone(), self.tasks.clone());
        schedule.make_room(workers, u64::MAX);
        let (mut now, mut running, mut unfinished) = (Duration::ZERO, 0, vec![0; tasks.len()]);
        let (mut waiting, mut busy, mut between_stages) =
            (VecDeque::new(), BinaryHeap::new(), Vec::new());
        loop {
            while running < workers
                && let Some(task) = schedule.start()
            {
                running += 1;
                between_stages.push(task);
            }
            if let Some(task) = between_stages.pop() {
                match tasks[task].pop_front() {
                    Some(pieces) => {
                        unfinished[task] = pieces.len();
                        waiting.extend(pieces.into_iter().map(|time| (time, task)));
                    }
                    None => {
                        schedule.finish(task);
                        running -= 1;
                    }
                }
                continue;
            }
            while busy.len() < workers
                && let Some((time, task)) = waiting.pop_front()
            {
                busy.push(Reverse((now + time, task)));
            }
            let Some(Reverse((end, task))) = busy.pop() else { return (now, schedule.limit()) };
            (now, unfinished[task]) = (end, unfinished[task] - 1);
            between_stages.extend((unfinished[task] == 0).then_some(task));
        }
    }
}
