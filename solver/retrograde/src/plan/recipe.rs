//! Jobs as tasks. This is where the rules of removal decide which planes a move leads to.

use super::jobs::Job;
use super::name::{Name, Role, Set};
use super::task::{Task, Work};
use crate::planes::Colour;
use crate::sides::Sides;
use crate::sweep::{ByMills, Sheltered, Source};
use merels_game::{Rules, Subspace};
use merels_tables::format::TableKind;
use merels_tables::format::rank_deciders;

/// The tasks of all jobs, in an order in which they could run with every solved plane at hand.
///
/// The last placement leads to the same removals as a slide does. Sharing those between one job and
/// the next saves time, and costs memory.
pub(crate) fn recipes(rules: &Rules, jobs: &[Job], shares_removals: bool) -> Vec<Task> {
    // Where mills are protected, one that takes nothing is an exit only after a placement.
    let shares_removals = shares_removals && !rules.protects_mills();
    let mut last_removals = Vec::new();
    let tasks = jobs.iter().enumerate().flat_map(|(number, job)| {
        let mut recipe = Recipe { rules, works: Vec::new(), at_hand: &last_removals };
        match job.pass() {
            TableKind::Dtm => recipe.codes(job, Set::Mates),
            TableKind::Rank => recipe.codes(job, Set::Ranks),
            _ => recipe.values(job),
        }
        let works = recipe.works;
        let removal =
            |work: &Work| if let Work::Removal { into, .. } = *work { Some(into) } else { None };
        last_removals = works.iter().filter_map(removal).filter(|_| shares_removals).collect();
        works.into_iter().map(move |work| Task { job: number, work })
    });
    tasks.collect()
}

pub(super) struct Recipe<'a> {
    pub(super) rules: &'a Rules,
    pub(super) works: Vec<Work>,
    /// Planes of removals that the job before has made.
    at_hand: &'a [Name],
}

/// Each chain of a cycle: one if both sides have the same subspace.
fn chains(job: &Job) -> impl Iterator<Item = Sides<Subspace>> {
    let partners = job.subspaces.iter().zip(job.subspaces.iter().rev());
    partners.map(|(&winner, &loser)| Sides { winner, loser })
}

impl Recipe<'_> {
    fn values(&mut self, job: &Job) {
        let (has_layers, mut made) = (job.richest() == TableKind::Dtc, Vec::new());
        for Sides { winner, loser } in chains(job) {
            let planes = Sides {
                winner: Name::solved(winner, Set::NotWon),
                loser: Name::solved(loser, Set::Lost),
            };
            made.extend(planes.both());
            self.exits(Set::NotWon, planes.winner);
            if !job.cyclic {
                self.exits(Set::Lost, planes.loser);
                continue;
            }
            self.exits(Set::Lost, planes.loser.with(Role::Exposed));
            self.works.push(Work::Conversions { planes, has_layers });
            if has_layers {
                made.extend(
                    [planes.winner.layers(Set::NotWon), planes.loser.layers(Set::Lost)]
                        .as_flattened(),
                );
            }
        }
        self.pack(job, made);
    }

    fn codes(&mut self, job: &Job, set: Set) {
        let mut made = Vec::from_iter(job.subspaces.iter().map(|&own| Name::solved(own, set)));
        made.iter().for_each(|&codes| self.exits(set, codes));
        for chain in chains(job).filter(|_| job.cyclic) {
            let Sides { winner, loser } = chain.map(|subspace| Name::solved(subspace, set));
            let (is_both, loser) = (winner == loser, loser.as_loser());
            self.works.extend(is_both.then_some(Work::Recolour { from: winner, into: loser }));
            let codes = Sides { winner, loser };
            if set == Set::Mates {
                self.works.push(Work::Mates { codes });
            } else {
                let after =
                    rank_deciders(self.rules).map(|ending| Name::tables(ending, TableKind::Wdl));
                self.works.push(Work::Ranks { codes, after: after.collect() });
                made.push(loser.with(Role::Holds));
            }
            self.works.extend(is_both.then_some(Work::Merge { from: loser, into: winner }));
        }
        self.pack(job, made);
    }

    fn pack(&mut self, job: &Job, planes: Vec<Name>) {
        let tables = |subspaces: &[Subspace], kind| {
            Vec::from_iter(subspaces.iter().map(|&subspace| Name::tables(subspace, kind)))
        };
        let pass = job.pass();
        let values = if pass == TableKind::Wdl {
            Vec::new()
        } else {
            tables(&job.subspaces, TableKind::Wdl)
        };
        let after = [tables(&job.reads, pass), values].concat();
        self.works.push(Work::Pack { planes, after, tables: tables(&job.subspaces, pass) });
    }

    /// Makes what a subspace's exits say of one of its sets.
    fn exits(&mut self, set: Set, into: Name) {
        let (subspace, rules) = (into.subspace, self.rules);
        // Outside a cycle every move is an exit, though with a handicap it may be no placement.
        let (places, may_cycle) = (subspace.places(), subspace.has_dtc(rules));
        let mut after = |placed, owed| {
            let here = subspace.after(placed, 0);
            self.after_removals(set.of_children(), (here, !into.mover), owed, placed || !may_cycle)
        };
        let may_capture = may_cycle
            && subspace.moves_stones(rules)
            && subspace.other > 0
            && subspace.most_mills(rules, false) > 0;
        let mut captures = ByMills::NONE;
        if may_capture {
            let two = after(false, subspace.most_mills(rules, false).min(subspace.other));
            let one = if subspace.most_mills(rules, false) == 2 { after(false, 1) } else { two };
            captures = ByMills { quiet: None, one: Some(one), two: Some(two) };
        }
        let mut placements = ByMills::NONE;
        if places || !may_cycle {
            // Most mills first: making those planes needs others, which can go before the rest come.
            let most = subspace.most_mills(rules, places).min(subspace.other);
            let two = after(places, most);
            let one = if most == 2 { after(places, 1) } else { two };
            let quiet = if most > 0 { after(places, 0) } else { two };
            let moves = if places { &mut placements } else { &mut captures };
            *moves = ByMills { quiet: Some(quiet), one: Some(one), two: Some(two) };
        }
        self.works.push(Work::Exits { placements, captures, into });
        if rules.bans_returns() {
            self.bans(set.of_children(), captures.quiet, into);
        }
    }

    /// The boards of `here`, whose side to move has this colour and is yet to lose `owed` stones,
    /// from which those removals can lead into a set. `is_exit` is whether the move has left the
    /// cycle even if it takes no more.
    fn after_removals(
        &mut self,
        set: Set,
        (here, mover): (Subspace, Colour),
        owed: u8,
        is_exit: bool,
    ) -> Source<Name> {
        if owed == 0 || here.mover == 0 {
            return self.solved(set, here, mover);
        }
        let into = Name { subspace: here, role: Role::Removal { into: set, owed }, mover };
        if self.at_hand.contains(&into) {
            return Source::Plane(into);
        }
        let fewer = Subspace { mover: here.mover - 1, ..here };
        let taken = self.after_removals(set, (fewer, mover), owed - 1, true);
        let sheltered = match self.rules.protects_mills() {
            true => is_exit.then(|| Sheltered::TakesNone(self.solved(set, here, mover))),
            false => Some(self.unprotected()),
        };
        self.works.push(Work::Removal { taken, sheltered, into });
        Source::Plane(into)
    }

    pub(super) fn unprotected(&self) -> Sheltered<Name> {
        if self.rules.take_any { Sheltered::NeverSafe } else { Sheltered::TakesAny }
    }

    /// A solved set, in the colours that give its side to move this one.
    fn solved(&mut self, set: Set, subspace: Subspace, mover: Colour) -> Source<Name> {
        if subspace.is_lost() {
            return Source::Full;
        }
        let from = Name::solved(subspace, set);
        let into = Name { mover, ..from };
        if into != from {
            self.works.push(Work::Recolour { from, into });
        }
        Source::Plane(into)
    }
}
