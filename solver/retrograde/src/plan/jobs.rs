//! What is left to solve, and in which order.

use crate::options::SolveOptions;
use crate::output::OutputDirectory;
use merels_game::{Metric, Rules, Side, Subspace};
use merels_tables::format::TableKind;
use std::collections::HashSet;

/// A solve goes through the game once for each of these. Parents read the first of each.
const PASSES: [&[TableKind]; 3] =
    [&[TableKind::Wdl, TableKind::Dtc], &[TableKind::Dtm], &[TableKind::Rank, TableKind::Hold]];

/// Subspaces that are solved together: one, or the two of a cycle.
pub(crate) struct Job {
    pub(crate) subspaces: Vec<Subspace>,
    pub(crate) cyclic: bool,
    /// The tables that it writes.
    pub(crate) tables: Vec<(Subspace, TableKind)>,
    /// The subspaces that its exits lead to.
    pub(crate) reads: Vec<Subspace>,
}

impl Job {
    pub(super) fn around(rules: &Rules, subspace: Subspace) -> Job {
        let partner = subspace.after(false, 0);
        let moves =
            subspace.moves_stones(rules) || partner.arises(rules) && partner.moves_stones(rules);
        // With a handicap one side may move while the other must place, and nothing repeats.
        let cyclic = moves && subspace.has_dtc(rules);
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

    /// The last kind of table that it writes.
    pub(crate) fn richest(&self) -> TableKind {
        self.tables.iter().map(|&(_, kind)| kind).max().unwrap_or(TableKind::Wdl)
    }

    /// Its pass, by the first of that pass's kinds.
    pub(crate) fn pass(&self) -> TableKind {
        PASSES
            .iter()
            .find(|kinds| kinds.contains(&self.richest()))
            .map_or(TableKind::Wdl, |kinds| kinds[0])
    }

    /// Up to symmetry, near enough.
    pub(crate) fn positions(&self) -> u64 {
        self.subspaces.iter().map(|subspace| subspace.boards().div_ceil(16)).sum()
    }

    /// In units of about equal time.
    pub(crate) fn effort(&self) -> u64 {
        let weight = match (self.cyclic, self.richest()) {
            (false, TableKind::Wdl | TableKind::Dtc) => 1,
            (false, _) => 5,
            (true, TableKind::Wdl) => 4,
            (true, TableKind::Dtc) => 5,
            (true, _) => 25,
        };
        weight * self.positions()
    }
}

/// What a solve is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub(crate) metric: Metric,
    pub(crate) up_to: Option<(u8, u8)>,
    pub(crate) draw_ranks: bool,
}

impl Goal {
    pub(crate) fn of(options: &SolveOptions) -> Goal {
        // Under a limit even the values depend on the count of plies.
        let least = if options.rules.has_limit() { Metric::Dtc } else { Metric::Wdl };
        Goal {
            metric: options.kind.metric().max(least),
            up_to: options.up_to,
            draw_ranks: options.kind.has_draw_ranks(),
        }
    }

    fn wants(&self, rules: &Rules, subspace: Subspace, kind: TableKind) -> bool {
        let has_one = match kind {
            TableKind::Dtc => subspace.has_dtc(rules),
            TableKind::Hold => subspace.is_movement(),
            _ => true,
        };
        has_one
            && kind.metric() <= self.metric
            && (self.draw_ranks || !kind.is_of_draws())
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
        let first_player_moves = match rules.handicap {
            0 if rules.mixes_phases() => own >= theirs,
            0 => s.mover_hand == s.other_hand,
            _ => s.turn(rules) == Side::White,
        };
        (
            if first_player_moves { (own, theirs) } else { (theirs, own) },
            s.mover_hand + s.other_hand,
        )
    });
    let (mut seen, mut order) = (HashSet::new(), Vec::new());
    subspaces.into_iter().for_each(|subspace| visit(rules, subspace, &mut seen, &mut order));
    order
}

/// The jobs that reach the goal and mend what is damaged, pass by pass.
pub(crate) fn jobs(rules: &Rules, goal: Goal, output: &OutputDirectory) -> Vec<Job> {
    let mut jobs = Vec::new();
    // Backwards, so that a table which a compact database left out is made again if a job reads it.
    let mut read = HashSet::new();
    for kinds in PASSES.into_iter().rev() {
        for mut job in in_order(rules).into_iter().rev() {
            let tables = job
                .subspaces
                .iter()
                .flat_map(|&subspace| kinds.iter().map(move |&kind| (subspace, kind)));
            let lacking = tables.filter(|&(subspace, kind)| {
                let left_out =
                    kind == TableKind::Wdl && output.manifest().record(subspace).is_some();
                let needed = goal.wants(rules, subspace, kind) && !left_out
                    || read.contains(&(subspace, kind))
                    || output.damaged.contains(&(subspace, kind));
                needed && !output.has(subspace, kind)
            });
            job.tables = lacking.collect();
            if !job.tables.is_empty() {
                read.extend(job.reads.iter().map(|&child| (child, kinds[0])));
                jobs.push(job);
            }
        }
    }
    jobs.reverse();
    jobs
}
