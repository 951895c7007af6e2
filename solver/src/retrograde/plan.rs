//! What is left to solve, and in which order.

use super::archive::Archive;
use super::planes::Cell;
use crate::{Metric, Rules, Subspace};
use std::collections::HashSet;

/// Subspaces that are solved together: one, or the two of a cycle.
pub(super) struct Job {
    pub(super) subspaces: Vec<Subspace>,
    pub(super) cyclic: bool,
    /// The tables that it writes.
    pub(super) tables: Vec<(Subspace, Metric)>,
    /// The subspaces that its exits lead to.
    pub(super) reads: Vec<Subspace>,
}

impl Job {
    fn around(rules: &Rules, subspace: Subspace) -> Job {
        let partner = subspace.after(false, 0);
        let cyclic =
            subspace.moves_stones(rules) || partner.arises(rules) && partner.moves_stones(rules);
        let mut subspaces = vec![subspace];
        subspaces.extend((cyclic && partner != subspace).then_some(partner));
        subspaces.sort();
        let mut reads: Vec<Subspace> =
            subspaces.iter().flat_map(|own| own.children(rules)).collect();
        reads.retain(|child| !child.is_lost() && !subspaces.contains(child));
        reads.sort();
        reads.dedup();
        Job { subspaces, cyclic, tables: Vec::new(), reads }
    }

    /// The richest metric that it writes.
    pub(super) fn metric(&self) -> Metric {
        self.tables.iter().map(|&(_, metric)| metric).max().unwrap_or(Metric::Wdl)
    }

    pub(super) fn cell(&self) -> Cell {
        if self.metric() == Metric::Dtm { Cell::Byte } else { Cell::Bit }
    }

    /// Up to symmetry, near enough.
    pub(super) fn positions(&self) -> u64 {
        self.subspaces.iter().map(|subspace| subspace.boards().div_ceil(16)).sum()
    }

    /// In units of about equal time.
    pub(super) fn effort(&self) -> u64 {
        let weight = match (self.cyclic, self.metric()) {
            (false, Metric::Dtm) => 5,
            (false, _) => 1,
            (true, Metric::Wdl) => 4,
            (true, Metric::Dtc) => 5,
            (true, Metric::Dtm) => 25,
        };
        weight * self.positions()
    }
}

/// What a solve is asked for.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) metric: Metric,
    pub(super) up_to: Option<(u8, u8)>,
}

impl Goal {
    fn wants(&self, rules: &Rules, subspace: Subspace, metric: Metric) -> bool {
        metric <= self.metric
            && (metric != Metric::Dtc || subspace.has_dtc(rules))
            && self.up_to.is_none_or(|bound| subspace.is_up_to(bound))
    }
}

/// Every job of the game, each after those that it reads. Going by each side's total of stones,
/// and within that from the last placement back, keeps few planes waiting for their readers.
fn in_order(rules: &Rules) -> Vec<Job> {
    fn visit(
        rules: &Rules,
        subspace: Subspace,
        seen: &mut HashSet<Subspace>,
        order: &mut Vec<Job>,
    ) {
        if !seen.contains(&subspace) {
            let job = Job::around(rules, subspace);
            seen.extend(&job.subspaces);
            job.reads.iter().for_each(|&child| visit(rules, child, seen, order));
            order.push(job);
        }
    }
    let mut subspaces = rules.subspaces().to_vec();
    subspaces.sort_by_key(|s| {
        let (own, theirs) = (s.mover + s.mover_hand, s.other + s.other_hand);
        let first_player_moves =
            if rules.mixes_phases() { own >= theirs } else { s.mover_hand == s.other_hand };
        (
            if first_player_moves { (own, theirs) } else { (theirs, own) },
            s.mover_hand + s.other_hand,
        )
    });
    let (mut seen, mut order) = (HashSet::new(), Vec::new());
    subspaces.into_iter().for_each(|subspace| visit(rules, subspace, &mut seen, &mut order));
    order
}

/// The jobs that reach the goal and mend what is damaged: all values first, then distances to mate.
pub(super) fn plan(rules: &Rules, goal: Goal, archive: &Archive) -> Vec<Job> {
    let mut jobs = Vec::new();
    // Backwards, so that a table which a compact database left out is made again if a job reads it.
    let mut read = HashSet::new();
    for metrics in [&[Metric::Dtm][..], &[Metric::Wdl, Metric::Dtc]] {
        for mut job in in_order(rules).into_iter().rev() {
            let tables = job
                .subspaces
                .iter()
                .flat_map(|&subspace| metrics.iter().map(move |&metric| (subspace, metric)));
            let lacking = tables.filter(|&(subspace, metric)| {
                let left_out =
                    metric == Metric::Wdl && archive.manifest().record(subspace).is_some();
                let needed = goal.wants(rules, subspace, metric) && !left_out
                    || read.contains(&(subspace, metric))
                    || archive.damaged.contains(&(subspace, metric));
                needed && !archive.has(subspace, metric)
            });
            job.tables = lacking.collect();
            if !job.tables.is_empty() {
                read.extend(job.reads.iter().map(|&child| (child, metrics[0])));
                jobs.push(job);
            }
        }
    }
    jobs.reverse();
    jobs
}
