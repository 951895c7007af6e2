//! The plain solver: retrograde analysis, one position at a time. Read it first, to learn the method.
//!
//! It knows the rules only through the move generator, so it takes any. It solves the small boards,
//! and checks the fast solver on small games of the large one.
//!
//! 1. A *subspace* is all positions with the same numbers of stones. A placement or a removal leaves
//!    it for good, so the subspaces that those lead to are solved first.
//! 2. Every other move leads to its *partner*, with the sides exchanged, and back. The two are solved
//!    together: this file lists their moves, and `retrograde.rs` works back from the known results.
//!
//! That is all, unless the rules ban going back to a mill. `bans.rs` sees to that.
//!
//! ```
//! use merels_game::{Distance, Metric, Position, Rules, Value, Variant};
//!
//! let start = Position::start(Rules::new(Variant::Three))?;
//! let mut solution = merels_plain::Solution::new(start.rules(), Metric::Dtm);
//! solution.solve(start.subspace());
//! let mate = solution.scores(&start).mate;
//! assert_eq!((mate.value(), mate.distance()), (Value::Win, Some(Distance(9))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bans;
mod retrograde;
mod score;

pub use score::{Score, Scores};

use merels_game::{Metric, Points, Position, Rules, Subspace};
use merels_tables::index::{Entry, Numbering};
use rayon::prelude::*;
use retrograde::Graph;

/// The positions that a thread takes at a time.
const SHARE: usize = 4096;

/// The subspaces of one game that have been solved so far, in memory.
pub struct Solution {
    rules: Rules,
    metric: Metric,
    /// By [`Subspace::slot`], and then in the order of its [`Numbering`]. Empty until it is solved.
    tables: Vec<Vec<Scores>>,
}

/// The moves of some positions that follow one another.
#[derive(Default)]
struct Moves {
    /// For each position, its best move to a solved subspace, or its ending.
    exits: Vec<Scores>,
    /// For each position, how many other moves it has; and where all those lead.
    counts: Vec<u8>,
    children: Vec<u32>,
}

impl Solution {
    /// With nothing solved. The rules must pass [`Rules::check`], and have no limit if the metric is `dtm`.
    pub fn new(rules: Rules, metric: Metric) -> Solution {
        Solution { rules, metric, tables: vec![Vec::new(); Subspace::SLOTS] }
    }

    /// The scores of a solved subspace, in the order of its [`Numbering`].
    pub fn table(&self, subspace: Subspace) -> &[Scores] {
        &self.tables[subspace.slot()]
    }

    /// The scores of a position whose subspace is solved, and that owes no removal.
    pub fn scores(&self, position: &Position) -> Scores {
        if position.has_ban() { self.search_bans(position, false) } else { self.look_up(position) }
    }

    /// The same for a position with no ban.
    fn look_up(&self, position: &Position) -> Scores {
        if position.subspace().is_lost() {
            return without_moves(position);
        }
        let stored = self.table(position.subspace())[self.number(position)];
        let left =
            position.limit().map_or(u16::MAX, |limit| limit.saturating_sub(position.clock()));
        if stored.conversion.plies() > left { Scores::both(Score::DRAW) } else { stored }
    }

    /// Solves a subspace and all that it leads to, on rayon's threads.
    pub fn solve(&mut self, subspace: Subspace) {
        if subspace.is_lost() || !self.table(subspace).is_empty() {
            return;
        }
        let (rules, partner) = (self.rules, subspace.after(false, 0));
        let has_partner = subspace.has_dtc(&rules) && partner != subspace && partner.arises(&rules);
        let together = Vec::from_iter([subspace].into_iter().chain(has_partner.then_some(partner)));
        let children = together.iter().flat_map(|own| own.children(&rules));
        children.filter(|child| !together.contains(child)).for_each(|child| self.solve(child));

        // The partner's positions are numbered after the subspace's own.
        let own = self.numbering(subspace).entries();
        let mut moves = self.moves(subspace, if has_partner { own } else { 0 });
        moves.extend(together[1..].iter().flat_map(|&partner| self.moves(partner, 0)));
        let mut scores = self.work_back(&moves, subspace.limit(&rules));
        if has_partner {
            self.tables[partner.slot()] = scores.split_off(own);
        }
        scores.shrink_to_fit();
        self.tables[subspace.slot()] = scores;
    }

    fn numbering(&self, subspace: Subspace) -> Numbering {
        Numbering::of(self.rules.board(), subspace)
    }

    fn number(&self, position: &Position) -> usize {
        self.numbering(position.subspace()).number(position.mover(), position.other())
    }

    /// Makes every move of a subspace. Its partner's positions are numbered from `first_child`.
    fn moves(&self, subspace: Subspace, first_child: usize) -> Vec<Moves> {
        let (numbering, may_repeat) = (self.numbering(subspace), subspace.has_dtc(&self.rules));
        let blank = Position::new_unchecked(self.rules, subspace, Points::NONE, Points::NONE);
        let share = |first: usize| {
            let mut moves = Moves::default();
            for number in first..numbering.entries().min(first + SHARE) {
                let Entry { mover, other, .. } = numbering.entry(number);
                let position = blank.with_stones_unchecked(mover, other);
                let (mut exit, before) = (without_moves(&position), moves.children.len());
                position.moves().for_each(|ply| {
                    let child = position.play_unchecked(ply);
                    if may_repeat && !ply.converts() {
                        moves.children.push((first_child + self.number(&child)) as u32);
                    } else if child.has_ban() {
                        exit = exit.best(self.search_bans(&child, true).before(ply.converts()));
                    } else {
                        exit = exit.best(self.look_up(&child).before(ply.converts()));
                    }
                });
                moves.exits.push(exit);
                moves.counts.push((moves.children.len() - before) as u8);
            }
            moves
        };
        (0..numbering.entries()).into_par_iter().step_by(SHARE).map(share).collect()
    }

    fn work_back(&self, moves: &[Moves], limit: Option<u16>) -> Vec<Scores> {
        let exits = || moves.iter().flat_map(|share| &share.exits);
        if moves.iter().all(|share| share.children.is_empty()) {
            return exits().copied().collect();
        }
        let counts = moves.iter().flat_map(|share| &share.counts).copied().collect();
        let graph = Graph::new(counts, moves.iter().flat_map(|share| &share.children).copied());
        let solve = |score: fn(&Scores) -> Score| {
            graph.solve(&Vec::from_iter(exits().map(score)), limit.unwrap_or(u16::MAX))
        };
        let (conversions, mates) = rayon::join(
            || solve(|exit| exit.conversion),
            || (self.metric == Metric::Dtm).then(|| solve(|exit| exit.mate)),
        );
        let pairs = conversions.iter().zip(mates.as_ref().unwrap_or(&conversions));
        pairs.map(|(&conversion, &mate)| Scores { conversion, mate }).collect()
    }
}

/// The scores of a finished game. For any other they are worse than those of every move.
fn without_moves(position: &Position) -> Scores {
    Scores::both(position.outcome().map_or(Score::LOST, |value| Score::new(value, 0)))
}
