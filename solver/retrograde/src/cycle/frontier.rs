//! The long tail of a chain, where a ply decides too little to pay for a sweep. It goes position by
//! position, taking moves back from those that the last ply decided.
//!
//! What costs here is waiting for memory. So the work goes family by family, and in batches: first
//! every place of a batch is found and asked for, and only then is any read.

use super::motion::{Flights, Motion, Slides};
use crate::planes::{Bit, Families, Layout, ListedSpot, Listing, Locator, Plane};
use crate::simd::{Lanes, Vector, bytes, dispatch};
use crate::sweep::Mover;
use crate::workers::{Phase, Workers};
use merels_game::{Points, Rules, Subspace};
use merels_tables::index::{Orbit, Spot};

/// Positions of a list in one batch. Each has about seven parents.
const BATCH: usize = 64;

/// One side of a cycle, and the moves that keep it there.
#[derive(Clone, Copy)]
pub(super) struct Follower {
    mover: Mover,
    moves: bool,
    flies: bool,
    protected: bool,
}

/// A board, as bitboards of the follower's stones and the other side's.
#[derive(Clone, Copy, Default)]
struct Stones {
    own: u32,
    enemy: u32,
}

/// A position of the follower's, with the moves from it that are still to be tried.
#[derive(Clone, Copy)]
struct Trial<M> {
    own: u32,
    enemy: u32,
    /// The points where a mill would take a stone, and so be an exit: all or none.
    exits: u32,
    moves: M,
}

/// Positions to settle, by family.
pub(super) struct Found(Vec<Vec<Spot>>);

/// The sheets of one family of a plane, with what has been decided in each.
struct Settling<'a> {
    follower: Follower,
    layout: &'static Layout,
    sheets: Vec<&'a mut [Vector]>,
    /// The bit that a position has until it is decided: all ones or all zeros.
    undecided: u8,
    fresh: Vec<Vec<ListedSpot>>,
    offered: Vec<(Stones, Bit)>,
}

/// Runs `body` with the follower's vector path, and with `M` as its kind of move.
macro_rules! with_motion {
    ($follower:expr, |$lanes:ident, $motion:ident| $body:expr) => {
        dispatch!($follower.mover.simd, |$lanes| if $follower.flies {
            type $motion = Flights;
            $body
        } else {
            type $motion = Slides;
            $body
        })
    };
}

impl Follower {
    pub(super) fn new(mover: Mover, rules: &Rules, subspace: Subspace) -> Follower {
        let (moves, flies) = (subspace.moves_stones(rules), subspace.flies(rules));
        Follower { mover, moves, flies, protected: rules.protects_mills() }
    }

    fn families(&self) -> &'static Families {
        Families::of(!self.mover.colour)
    }

    #[inline(always)]
    fn spot(&self, own: u32, enemy: u32) -> Spot {
        let (first, second) = self.mover.colour.order((Points::masked(own), Points::masked(enemy)));
        Spot::of(first, second).upper()
    }

    #[inline(always)]
    fn trial<M: Motion>(&self, spot: Spot, may_move: impl Fn(u32, u32) -> u32) -> Trial<M> {
        let (board, (own, enemy)) = (self.mover.board, self.mover.colour.order(spot.stones()));
        let is_harmless = enemy.is_empty() || self.protected && board.in_mills(enemy) == enemy;
        let exits = if is_harmless { 0 } else { !0 };
        let stones = if self.moves { may_move(own.ring_bits(), exits) } else { 0 };
        Trial {
            own: own.ring_bits(),
            enemy: enemy.ring_bits(),
            exits,
            moves: M::of(board, stones, (Points::ALL - (own | enemy)).ring_bits()),
        }
    }

    /// The moves that can have led here. A stone in a mill did not just come, or it had taken one.
    #[inline(always)]
    fn backward<M: Motion>(&self, spot: Spot) -> Trial<M> {
        self.trial(spot, |own, exits| {
            own & !(self.mover.board.in_mills(Points::masked(own)).ring_bits() & exits)
        })
    }

    /// Decides the positions that can move to one of `losses`, and the `entrants`. Gives those that
    /// were not won before.
    pub(super) fn win(
        &self,
        workers: &Workers,
        losses: &Listing,
        entrants: &Listing,
        not_won: &mut Plane,
    ) -> Listing {
        self.settle_each(workers, losses.len() + entrants.len(), not_won, !0, |family, settling| {
            with_motion!(self, |lanes, M| {
                for &middle in &self.families().members[family] {
                    for batch in losses.entries(middle).chunks(BATCH) {
                        let (locator, sheets, offered) =
                            (settling.locator(), &settling.sheets[..], &mut settling.offered);
                        offered
                            .resize(offered.len().max(batch.len() * M::MOST), Default::default());
                        let (offered, mut count) = (&mut offered[..], 0);
                        for entry in batch {
                            let Trial { own, enemy, mut moves, .. } =
                                self.backward::<M>(entry.spot(middle));
                            let still = locator.still(enemy);
                            while !moves.is_empty() {
                                let own = own ^ moves.next();
                                let bit = locator.locate(own, still);
                                lanes.prefetch(
                                    bytes(sheets[bit.sheet()]).as_ptr().wrapping_add(bit.byte()),
                                );
                                offered[count] = (Stones { own, enemy }, bit);
                                count += 1;
                            }
                        }
                        settling.settle(lanes, count);
                    }
                }
                let members = self.families().members[family].iter();
                settling.settle_all(lanes, members.flat_map(|&middle| entrants.spots(middle)));
            })
        })
    }

    /// The parents of `wins`, and the `entrants`, from which every move in the cycle leads to a
    /// win. `keep_exposed` drops those that an exit saves.
    pub(super) fn find_trapped(
        &self,
        workers: &Workers,
        (wins, entrants): (&Listing, &Listing),
        not_won: &Plane,
        keep_exposed: impl Fn(&mut Vec<Spot>) + Sync,
    ) -> Found {
        let locator = Locator::new(not_won.layout, self.mover.colour);
        let positions = wins.len() + entrants.len();
        let families = self.families().members.iter().filter(|_| positions > 0).collect();
        Found(workers.each_if_many(Phase::Frontier, positions, families, |family: &Vec<Orbit>| {
            let (mut trapped, mut count) = (Vec::new(), 0);
            with_motion!(self, |lanes, M| {
                let sheets: Vec<&[u8]> =
                    family.iter().map(|&middle| bytes(not_won.vectors(middle))).collect();
                let (mut trials, mut children) = (Vec::<Trial<M>>::new(), Vec::new());
                for &middle in family {
                    let parents = wins.entries(middle).chunks(BATCH).map(|batch| (batch, true));
                    let entrants =
                        entrants.entries(middle).chunks(4 * BATCH).map(|batch| (batch, false));
                    for (batch, are_wins) in parents.chain(entrants) {
                        for entry in batch {
                            match are_wins {
                                true => self.push_parents(entry.spot(middle), &mut trials),
                                false => trials.push(self.trial(entry.spot(middle), |own, _| own)),
                            }
                        }
                        // Most have an escape among their first few moves, so each tries one at a time.
                        while !trials.is_empty() {
                            self.try_next(lanes, (locator, &sheets), &mut trials, &mut children);
                            self.drop_settled(&mut trials, &children, (&mut trapped, &mut count));
                        }
                    }
                }
            });
            let mut trapped = Vec::from_iter(
                trapped[..count].iter().map(|stones| self.spot(stones.own, stones.enemy)),
            );
            keep_exposed(&mut trapped);
            trapped
        }))
    }

    #[inline(always)]
    fn push_parents<M: Motion>(&self, spot: Spot, trials: &mut Vec<Trial<M>>) {
        let mut child = self.backward::<M>(spot);
        while !child.moves.is_empty() {
            let (back, own) = (child.moves, child.own ^ child.moves.next());
            let moves =
                M::of(self.mover.board, own, Points::masked(!(own | child.enemy)).ring_bits());
            trials.push(Trial { own, moves: moves.without_undoing(back), ..child });
        }
    }

    /// Finds, for each trial's next move, the byte and bit that are set if it is an escape.
    #[inline(always)]
    fn try_next<'a, M: Motion>(
        &self,
        lanes: impl Lanes,
        (locator, sheets): (Locator, &[&'a [u8]]),
        trials: &mut [Trial<M>],
        children: &mut Vec<(&'a u8, u8)>,
    ) {
        let board = self.mover.board;
        children.resize(trials.len(), (&0, 0));
        for (trial, child) in trials.iter_mut().zip(children) {
            let change = trial.moves.next();
            let own = trial.own ^ change;
            let stays =
                change & own & !(board.in_mills(Points::masked(own)).ring_bits() & trial.exits)
                    != 0;
            let bit = locator.locate(own, locator.still(trial.enemy));
            let byte = &sheets[bit.sheet()][bit.byte()];
            lanes.prefetch(byte);
            *child = (byte, bit.mask() & u8::from(stays).wrapping_neg());
        }
    }

    /// Drops the trials that escaped, and moves those with nothing left to try to `trapped`.
    #[inline(always)]
    fn drop_settled<M: Motion>(
        &self,
        trials: &mut Vec<Trial<M>>,
        children: &[(&u8, u8)],
        (trapped, count): (&mut Vec<Stones>, &mut usize),
    ) {
        trapped.resize(trapped.len().max(*count + children.len()), Stones::default());
        let (all, trapped, mut left, mut ended) =
            (&mut trials[..children.len()], &mut trapped[*count..], 0, 0);
        // Each is written to both lists, so that there is no branch on what cannot be predicted.
        for (place, &(byte, bit)) in children.iter().enumerate() {
            let (trial, is_caught) = (all[place], byte & bit == 0);
            (all[left], trapped[ended]) = (trial, Stones { own: trial.own, enemy: trial.enemy });
            left += usize::from(is_caught & !trial.moves.is_empty());
            ended += usize::from(is_caught & trial.moves.is_empty());
        }
        *count += ended;
        trials.truncate(left);
    }

    /// Decides what was found, and gives each position once.
    pub(super) fn lose(
        &self,
        workers: &Workers,
        Found(found): &Found,
        lost: &mut Plane,
    ) -> Listing {
        self.settle_each(workers, found.iter().map(Vec::len).sum(), lost, 0, |family, settling| {
            dispatch!(self.mover.simd, |lanes| settling
                .settle_all(lanes, found[family].iter().copied()))
        })
    }

    fn settle_each(
        &self,
        workers: &Workers,
        positions: usize,
        plane: &mut Plane,
        undecided: u8,
        work: impl Fn(usize, &mut Settling) + Sync,
    ) -> Listing {
        if positions == 0 {
            return Listing::default();
        }
        let (layout, families) = (plane.layout, self.families());
        let sheets = families.deal(plane.sheets_mut()).into_iter().enumerate().collect();
        let fresh = workers.each_if_many(
            Phase::Frontier,
            positions,
            sheets,
            |(family, sheets): (usize, Vec<_>)| {
                let (fresh, offered) = (vec![Vec::new(); sheets.len()], Vec::new());
                let mut settling =
                    Settling { follower: *self, layout, sheets, undecided, fresh, offered };
                work(family, &mut settling);
                settling.fresh.iter_mut().for_each(Vec::shrink_to_fit);
                settling.fresh
            },
        );
        families.members.iter().flatten().copied().zip(fresh.into_iter().flatten()).collect()
    }
}

impl Settling<'_> {
    fn locator(&self) -> Locator {
        Locator::new(self.layout, self.follower.mover.colour)
    }

    /// Decides those of the first `count` offered that are still undecided, in all their copies.
    #[inline(always)]
    fn settle(&mut self, lanes: impl Lanes, count: usize) {
        let Settling { follower, layout, undecided, .. } = *self;
        let (sheets, offered, mut left) = (&mut self.sheets[..], &mut self.offered[..count], 0);
        let is_undecided =
            |sheet: &[Vector], bit: Bit| (bytes(sheet)[bit.byte()] ^ undecided) & bit.mask() == 0;
        for place in 0..count {
            let (stones, bit) = offered[place];
            offered[left] = (stones, bit);
            left += usize::from(is_undecided(sheets[bit.sheet()], bit));
        }
        for &(Stones { own, enemy }, bit) in &offered[..left] {
            let sheet = &mut *sheets[bit.sheet()];
            // It may have been offered twice.
            if is_undecided(sheet, bit) {
                let spot = follower.spot(own, enemy);
                spot.each_copy(
                    #[inline(always)]
                    |copy, places| {
                        let ((byte, bit), places) =
                            (layout.bit(copy), lanes.for_plane(&lanes.flag_bytes(places)));
                        let vector = &mut sheet[byte / 64];
                        *vector = lanes.select(
                            lanes.and(places, lanes.splat(bit)),
                            lanes.splat(!undecided),
                            *vector,
                        );
                    },
                );
                self.fresh[bit.sheet()].push(ListedSpot::of(spot));
            }
        }
    }

    #[inline(always)]
    fn settle_all(&mut self, lanes: impl Lanes, mut spots: impl Iterator<Item = Spot>) {
        let locator = self.locator();
        loop {
            self.offered.clear();
            for spot in spots.by_ref().take(4 * BATCH) {
                let (own, enemy) = self.follower.mover.colour.order(spot.stones());
                let (own, enemy) = (own.ring_bits(), enemy.ring_bits());
                let bit = locator.locate(own, locator.still(enemy));
                lanes.prefetch(&bytes(self.sheets[bit.sheet()])[bit.byte()]);
                self.offered.push((Stones { own, enemy }, bit));
            }
            if self.offered.is_empty() {
                return;
            }
            self.settle(lanes, self.offered.len());
        }
    }
}

/// Keeps the spots whose cell in a plane passes a test.
pub(super) fn sift(plane: &Plane, spots: &mut Vec<Spot>, passes: impl Fn(u8) -> bool) {
    let mut cells = plane.read(spots).into_iter();
    spots.retain(|_| cells.next().is_some_and(&passes));
}
