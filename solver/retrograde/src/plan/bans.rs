//! The tasks that correct a subspace's exits for the ban on going back. `bans/mod.rs` has the method.

use super::name::{Name, Role, Set};
use super::recipe::Recipe;
use super::task::Work;
use crate::bans::Searched;
use crate::sweep::{ByMills, Source};
use merels_game::{Rules, Subspace};
use merels_tables::format::TableKind;
use std::collections::BTreeSet;

impl Recipe<'_> {
    /// `into` has the positions in which no exit leads into the children's `goal`. `quiet` is
    /// where its quiet moves lead, if those are exits too.
    pub(super) fn bans(&mut self, goal: Set, quiet: Option<Source<Name>>, into: Name) {
        let (own, rules) = (into.subspace, self.rules);
        // Two mills share at most one stone besides the one that moves, and only if that flies.
        let may_ban = own.moves_stones(rules) && own.mover >= if own.flies(rules) { 4 } else { 5 };
        if !may_ban || own.is_movement() && own.other == 3 {
            return;
        }
        let (mut secure, mut planes) = (ByMills { quiet, ..ByMills::NONE }, Searched::NONE);
        // The planes know of no placement and no second removal. Where a handicap or a flight brings
        // one, each doubtful position is probed instead.
        if own.is_movement() && (rules.most_removals() == 1 || rules.fly_at < 5) {
            let replies = replies_to_exit(own);
            // Where the mover has a second way from mill to mill, these end most searches.
            let again = replies.into_iter().filter(|next| next.mover >= 5 && next.other > 3);
            planes.secure = again.map(|next| self.secure(goal, next).0).collect();
            let (safe, forced) = self.secure(goal, own);
            let landed =
                Name { subspace: own.after(false, 0), role: Role::RemovalToSecure, ..safe };
            secure = ByMills::closing(self.removal(safe, landed));
            let removals = [own, replies[0], replies[1]].map(|from| from.after(false, 1));
            let removals = removals.into_iter().filter(|to| !to.is_lost());
            planes.reached = removals.map(|to| Name::solved(to, goal)).collect();
            planes.forced = forced.into();
        }
        let after = descendants(rules, own).into_iter().map(|to| Name::tables(to, TableKind::Wdl));
        self.works.push(Work::Bans { secure, planes, after: after.collect(), into });
    }

    /// The secure positions that a subspace's removals lead to, and the forced ones after each kind of reply.
    fn secure(&mut self, goal: Set, from: Subspace) -> (Name, [Name; 2]) {
        let replies = replies_to_exit(from);
        // After a quiet reply, a quiet move is the second ply on the clock.
        let forced = [self.forced(goal, replies[0], 2), self.forced(goal, replies[1], 1)];
        let taking = self.removal(forced[1], forced[0].with(Role::RemovalToForced));
        let captures =
            ByMills { quiet: Some(Source::Plane(forced[0])), ..ByMills::closing(taking) };
        let into = Name::solved(from.after(false, 1), goal).with(Role::Secure);
        self.works.push(Work::Exits { placements: ByMills::NONE, captures, into });
        (into, forced)
    }

    /// The positions of a subspace in which no quiet move, as this ply on the clock, leads into `goal`.
    fn forced(&mut self, goal: Set, subspace: Subspace, ply: u16) -> Name {
        let mut source = Name::solved(subspace.after(false, 0), goal);
        if subspace.limit(self.rules).is_some() {
            let into = source.with(Role::Clocked(goal, ply));
            self.works.push(Work::Clock { from: source, into });
            source = into;
        }
        let into = Name { subspace, role: Role::Forced(ply), mover: !source.mover };
        let captures = ByMills::quiet(Source::Plane(source));
        self.works.push(Work::Exits { placements: ByMills::NONE, captures, into });
        into
    }

    fn removal(&mut self, taken: Name, into: Name) -> Source<Name> {
        let (taken, sheltered) = (Source::Plane(taken), Some(self.unprotected()));
        self.works.push(Work::Removal { taken, sheltered, into });
        Source::Plane(into)
    }
}

/// Where a removal and a reply lead: a quiet reply, and one that takes a stone.
fn replies_to_exit(from: Subspace) -> [Subspace; 2] {
    [0, 1].map(|taken| from.after(false, 1).after(false, taken))
}

/// Every subspace that play can reach after an exit.
fn descendants(rules: &Rules, from: Subspace) -> BTreeSet<Subspace> {
    let (mut found, mut waiting) = (BTreeSet::new(), from.children(rules));
    waiting.retain(|&child| !from.is_movement() || child != from.after(false, 0));
    while let Some(subspace) = waiting.pop() {
        if !subspace.is_lost() && found.insert(subspace) {
            waiting.extend(subspace.children(rules));
        }
    }
    found
}
