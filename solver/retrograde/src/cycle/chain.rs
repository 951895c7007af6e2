//! One side's wins and the other's losses, ply by ply.
//!
//! Call the side whose wins are wanted the *winner*, and the other the *loser*. Two planes hold what
//! is known so far: the winner's positions that are `not_won`, and the loser's that are `lost`. At
//! each ply,
//!
//! - a position of the winner's is won if it can move to one that was lost by the last ply, or has
//!   an exit that wins by now;
//! - a position of the loser's is lost if every move in the cycle leads to one that was won by the
//!   last ply, and it is *exposed*: each of its exits loses by now.
//!
//! ```text
//! ply        1        2        3        4   ..   15       16       17  ..
//! winner   exits ->         sweep ->           sweep ->        frontier ->
//! loser             sweep ->         sweep ->          frontier ->
//! ```
//!
//! That goes on until a ply decides nothing and no exit is still to come. Counting to conversion,
//! a few positions have the other parity, as a loser can be forced to take an exit at ply 1; so
//! every ply looks at both sides.
//!
//! What is never decided is no win: endless play is a draw. A ply that follows many positions is a
//! *sweep*, a pull over the whole plane. One that follows few takes moves back from a list of them,
//! the *frontier*. Both decide the same positions, so the choice changes only the time.
//!
//! When an exit takes effect, and where the ply of a decision is kept, is up to a [`Count`].

use super::frontier::{Follower, Found};
use crate::planes::{Colour, Listing, Matrix, Plane, estimate, list_all};
use crate::sides::Sides;
use crate::simd::{Simd, Vector};
use crate::sweep::kernels::settle;
use crate::sweep::{ByMills, Mover, Pull, Source, has_quiet_slide};
use crate::workers::{Phase, Workers};
use merels_game::Outcome;
use merels_game::{Rules, Subspace};
use merels_tables::index::{Orbit, Spot};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Following one position costs as much as sweeping this many. A loss takes longer, as every move of
/// each parent may have to be tried.
const FOLLOWING_COSTS: Sides<u64> = Sides { winner: 500, loser: 1300 };

/// The subspaces of a chain: the same one twice if the sides have the same counts.
#[derive(Clone, Copy)]
pub(crate) struct Cycle {
    pub(crate) rules: Rules,
    pub(crate) simd: Simd,
    pub(crate) subspaces: Sides<Subspace>,
    /// The winner's colour in both planes.
    pub(crate) winner: Colour,
}

impl Cycle {
    fn mover(&self, outcome: Outcome) -> Mover {
        let colour = if outcome == Outcome::Won { self.winner } else { !self.winner };
        Mover { simd: self.simd, board: self.rules.rings(), colour }
    }

    fn follower(&self, outcome: Outcome) -> Follower {
        Follower::new(self.mover(outcome), &self.rules, self.subspaces[outcome])
    }

    /// The moves of one side that stay in the cycle, and lead into the other side's plane.
    fn pull<'a>(&self, outcome: Outcome, theirs: Source<&'a Plane>) -> Pull<'a> {
        let (rules, subspace) = (&self.rules, self.subspaces[outcome]);
        let theirs = subspace.moves_stones(rules).then_some(theirs);
        Pull {
            mover: self.mover(outcome),
            placements: ByMills::NONE,
            motion: theirs.map_or(ByMills::NONE, ByMills::quiet),
            flies: subspace.flies(rules),
            harmless: theirs.filter(|_| rules.protects_mills() || subspace.other == 0),
        }
    }

    pub(super) fn limit(&self) -> Option<u16> {
        self.subspaces.winner.limit(&self.rules)
    }

    /// Whether the rules draw every position here, though nobody can move.
    pub(super) fn is_drawn(&self) -> bool {
        let Subspace { mover, other, .. } = self.subspaces.winner;
        mover + other == 24 && self.rules.full_board_draws()
    }
}

/// A way to count plies: to the next removal, to mate, or to an exit of some rank.
pub(super) trait Count: Sync {
    /// The positions whose exits take effect at just this ply, unless they are over `most_entrants`.
    /// `own` is their side's plane.
    fn entrants(
        &mut self,
        workers: &Workers,
        ply: u16,
        own: &Plane,
        most_entrants: usize,
    ) -> Option<Listing>;

    /// Whether every exit has taken effect before this ply.
    fn is_spent(&self, ply: u16) -> bool;

    /// Keeps those of the loser's positions that are exposed at this ply.
    fn keep_exposed(&self, ply: u16, spots: &mut Vec<Spot>);

    /// Whether a sweep at this ply can be remembered only as a list, through [`Count::record`].
    fn needs_list(&self, outcome: Outcome, ply: u16) -> bool;

    /// Its part of a sweep, by sheet.
    fn sheets(&mut self, outcome: Outcome, ply: u16) -> Vec<impl SheetCount>;

    /// Remembers the ply of listed positions. A later call overrules an earlier one.
    fn record(&mut self, workers: &Workers, outcome: Outcome, ply: u16, decided: &Arc<Listing>);
}

/// What a [`Count`] does in one sheet of a sweep.
pub(super) trait SheetCount: Send {
    /// Turns what the pull found into the positions that have the outcome by now. For the winner it
    /// found those with a move to a loss, and for the loser those with an *escape*: a move in the
    /// cycle to a position that is not won.
    fn judge(&self, matrix: &Matrix, found: &mut [Vector]);

    /// Remembers the ply of the positions that are new.
    fn mark(&mut self, matrix: &Matrix, new: &[Vector]);
}

/// What one side had decided at the last ply.
#[derive(Clone)]
pub(super) enum Frontier {
    Listed(Arc<Listing>),
    /// Too many to be worth a list: about this many.
    Dense(usize),
}

impl Frontier {
    pub(super) fn none() -> Frontier {
        Frontier::Listed(Arc::default())
    }

    fn len(&self) -> usize {
        match self {
            Frontier::Listed(listing) => listing.len(),
            Frontier::Dense(count) => *count,
        }
    }
}

pub(super) struct Chain<'a, C> {
    pub(super) cycle: Cycle,
    pub(super) workers: &'a Workers<'a>,
    pub(super) count: C,
    /// `not_won` and `lost`.
    pub(super) planes: Sides<&'a mut Plane>,
}

/// The loser's share of a ply, before the winner's.
enum Losses {
    Decided(Frontier),
    /// Not yet in `lost`, which the winner's sweep must see as the last ply left it.
    Pending(Found),
}

impl<C: Count> Chain<'_, C> {
    /// Runs the plies from `first` on, given what the one before decided.
    pub(super) fn run(&mut self, first: u16, mut last: Sides<Frontier>) {
        for ply in first..=self.cycle.limit().unwrap_or(u16::MAX) {
            let is_over = last.winner.len() + last.loser.len() == 0 && self.count.is_spent(ply);
            if is_over || self.workers.is_stopped() {
                return;
            }
            last = self.advance(ply, &last);
        }
    }

    /// Both sides are judged by the planes as the last ply left them, and that needs no copy. The
    /// loser goes first, and only one side ever sweeps. After the loser's sweep, at an even ply, the
    /// winner reads only a list. Before the winner's, at an odd ply, new losses wait as `Pending`.
    fn advance(&mut self, ply: u16, last: &Sides<Frontier>) -> Sides<Frontier> {
        let losses = match self.worth_following(Outcome::Lost, ply, &last.winner) {
            None => Losses::Decided(self.sweep_after(Outcome::Lost, ply, &last.winner)),
            Some((wins, entrants)) => {
                let (follower, count) = (self.cycle.follower(Outcome::Lost), &self.count);
                let keep_exposed = |spots: &mut Vec<Spot>| count.keep_exposed(ply, spots);
                Losses::Pending(follower.find_trapped(
                    self.workers,
                    (wins, &entrants),
                    self.planes.winner,
                    keep_exposed,
                ))
            }
        };
        let winner = match self.worth_following(Outcome::Won, ply, &last.loser) {
            None => self.sweep_after(Outcome::Won, ply, &last.loser),
            Some((losses, entrants)) => self.win(ply, losses, &entrants),
        };
        let loser = match losses {
            Losses::Decided(frontier) => frontier,
            Losses::Pending(found) => {
                let fresh = self.cycle.follower(Outcome::Lost).lose(
                    self.workers,
                    &found,
                    self.planes.loser,
                );
                self.recorded(Outcome::Lost, ply, fresh)
            }
        };
        let decided = Sides { winner, loser };
        let unusual = usual_outcome(ply.wrapping_add(1));
        debug_assert!(matches!(decided[unusual], Frontier::Listed(_)), "only one side sweeps");
        decided
    }

    /// The most positions that a side should follow, rather than sweep.
    fn most_followed(&self, outcome: Outcome) -> usize {
        let positions = self.cycle.subspaces[outcome].boards() / 16;
        let moves = if self.cycle.subspaces[outcome].flies(&self.cycle.rules) { 4 } else { 1 };
        // A side that flies has several times the moves to follow. Below a thousand, a sweep's fixed costs decide.
        (positions / (moves * FOLLOWING_COSTS[outcome])) as usize + 1000
    }

    /// The other side's frontier and this side's entrants, or `None` if a sweep is quicker.
    fn worth_following<'f>(
        &mut self,
        outcome: Outcome,
        ply: u16,
        theirs: &'f Frontier,
    ) -> Option<(&'f Listing, Listing)> {
        let most_followed = self.most_followed(outcome);
        match theirs {
            // A win at an even ply, or a loss at an odd one, comes only of a loser who is forced to
            // take an exit. That is rare, and is never swept.
            Frontier::Listed(listing) if outcome != usual_outcome(ply) => {
                Some((listing, Listing::default()))
            }
            Frontier::Listed(listing) if listing.len() <= most_followed => Some((
                listing,
                self.count.entrants(self.workers, ply, self.planes[outcome], 2 * most_followed)?,
            )),
            _ => None,
        }
    }

    /// Decides the entrants, and the parents of some losses.
    pub(super) fn win(&mut self, ply: u16, losses: &Listing, entrants: &Listing) -> Frontier {
        let fresh = self.cycle.follower(Outcome::Won).win(
            self.workers,
            losses,
            entrants,
            self.planes.winner,
        );
        self.recorded(Outcome::Won, ply, fresh)
    }

    fn recorded(&mut self, outcome: Outcome, ply: u16, fresh: Listing) -> Frontier {
        let fresh = Arc::new(fresh);
        if !fresh.is_empty() {
            self.count.record(self.workers, outcome, ply, &fresh);
        }
        Frontier::Listed(fresh)
    }

    /// Decides the loser's exposed positions that have no move in the cycle at all.
    pub(super) fn find_stuck(&mut self, ply: u16) -> Arc<Listing> {
        match self.sweep(Outcome::Lost, ply, Toward::AnyPosition, usize::MAX) {
            Frontier::Listed(stuck) => stuck,
            Frontier::Dense(_) => unreachable!("a sweep with no bound lists all"),
        }
    }

    fn sweep_after(&mut self, outcome: Outcome, ply: u16, theirs: &Frontier) -> Frontier {
        debug_assert_eq!(outcome, usual_outcome(ply));
        let followed = self.most_followed(usual_outcome(ply.wrapping_add(1)));
        // Listing takes time, and a ply seldom decides under a third of what the last one did.
        let worth_listing = if theirs.len() / 3 <= followed { followed } else { 0 };
        let most_listed =
            if self.count.needs_list(outcome, ply) { usize::MAX } else { worth_listing };
        self.sweep(outcome, ply, Toward::TheirPlane, most_listed)
    }

    /// One ply over whole planes. It lists what it decides, unless that is over `most_listed` positions.
    fn sweep(
        &mut self,
        outcome: Outcome,
        ply: u16,
        toward: Toward,
        most_listed: usize,
    ) -> Frontier {
        let Sides { winner, loser } = &mut self.planes;
        let (own, theirs) = if outcome == Outcome::Won { (winner, loser) } else { (loser, winner) };
        let pull = self.cycle.pull(
            outcome,
            if toward == Toward::TheirPlane { Source::Plane(theirs) } else { Source::Full },
        );
        let (Mover { simd, board, colour }, layout) = (pull.mover, own.layout);
        // A position keeps this bit in its own plane until it is decided.
        let undecided = if outcome == Outcome::Won { !0 } else { 0 };
        let (needs_list, decided) = (self.count.needs_list(outcome, ply), AtomicUsize::new(0));

        let sheets = own.sheets_mut().into_iter().zip(self.count.sheets(outcome, ply));
        let lists =
            self.workers.each_sheet(Phase::Sweeps, !colour, sheets, |middle, (own, mut sheet)| {
                let mut list = Vec::new();
                if toward == Toward::AnyPosition
                    && has_quiet_slide(board, colour, middle)
                    && pull.motion.quiet.is_some()
                {
                    return list;
                }
                for matrix in layout.matrices(middle) {
                    let (own, mut found) =
                        (&mut own[matrix.vectors.clone()], pull.matrix(matrix.frame));
                    sheet.judge(&matrix, &mut found);
                    if !settle(simd, own, &mut found, undecided) {
                        continue;
                    }
                    sheet.mark(&matrix, &found);
                    let new = match decided.load(Relaxed) < most_listed {
                        true => list_all(simd, matrix.frame, &found, &mut list),
                        false => estimate(simd, matrix.frame, &found),
                    };
                    decided.fetch_add(new, Relaxed);
                }
                list.shrink_to_fit();
                list
            });
        match decided.into_inner() {
            decided if decided > 0 && decided >= most_listed => Frontier::Dense(decided),
            _ if needs_list => self.recorded(outcome, ply, Orbit::all().zip(lists).collect()),
            _ => Frontier::Listed(Arc::new(Orbit::all().zip(lists).collect())),
        }
    }
}

/// Where the moves of a sweep must lead.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Toward {
    TheirPlane,
    /// Any move counts, which finds who has none. One quiet slide along the middle ring then answers
    /// for its whole sheet.
    AnyPosition,
}

/// What nearly all positions decided at this ply are; counting to mate, all of them.
pub(super) fn usual_outcome(ply: u16) -> Outcome {
    if ply % 2 == 1 { Outcome::Won } else { Outcome::Lost }
}
