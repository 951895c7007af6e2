//! One side's wins and the other's losses, ply by ply.

use super::exits::Exits;
use super::frontier::{Collector, Motion, settle};
use super::{Conversions, History};
use crate::format::{LONG, Outcome};
use crate::index::{Orbit, Spot};
use crate::retrograde::planes::{Cell, Layout, Plane};
use crate::retrograde::sweep::kernels::{combine, zip_words};
use crate::retrograde::sweep::{Made, Order, Pull, for_each_block, removal};
use crate::retrograde::work::{Phase, Set, Work};
use crate::{Error, Position, Subspace};

/// A sweep costs about as much as following one position in this many.
const SWEEP_WORTH: u64 = 1024;

/// What the last ply decided; `None` if that was too much to list.
type Frontier = Option<Vec<Spot>>;

/// The two subspaces of a chain, by outcome: the winner's, then the loser's.
pub(crate) struct Sides<'a> {
    pub(crate) subspaces: [Subspace; 2],
    /// One for each distinct subspace, in the same order; none if no distances are wanted.
    pub(crate) histories: &'a mut [History],
}

impl Sides<'_> {
    fn history(&mut self, outcome: Outcome) -> Option<&mut History> {
        let last = self.histories.len().saturating_sub(1);
        self.histories.get_mut(last.min(outcome as usize))
    }

    fn note(&mut self, outcome: Outcome, spots: &[Spot], ply: u16) {
        if let Some(history) = self.history(outcome) {
            history.note(spots, ply);
        }
    }
}

pub(crate) struct Chain<'a, E> {
    work: &'a Work,
    sides: Sides<'a>,
    exits: E,
    not_won: Plane,
    lost: Plane,
    wins: Frontier,
    losses: Frontier,
}

/// What a sweep writes to.
struct Target<'a, 'b> {
    outcome: Outcome,
    ply: u16,
    own: &'a mut Plane,
    sides: &'a mut Sides<'b>,
    /// The most positions to list.
    most: usize,
}

impl<'a> Chain<'a, Conversions> {
    /// The winner's positions that are not won and the loser's that are lost, counting to conversion.
    pub(crate) fn to_conversion(work: &'a Work, sides: Sides<'a>) -> Result<(Plane, Plane), Error> {
        let [winner, loser] = sides.subspaces;
        let exposed = work.with_exits(loser, Set::NotWon, |pull| pull.plane(work, true))?;
        let mut chain = Chain::new(work, sides, Conversions { exposed })?;
        // Where plies are not counted, those who cannot move at all are found along with ply 2.
        let counted = !chain.sides.histories.is_empty();
        let blocked = if counted { chain.find_stuck()? } else { Vec::new() };
        let blockers = Motion::of(&work.rules, winner).wins(&blocked, &chain.not_won);
        let most = chain.most_listed();
        let target = Target {
            outcome: Outcome::Won,
            ply: 1,
            own: &mut chain.not_won,
            sides: &mut chain.sides,
            most,
        };
        let captures =
            work.with_exits(winner, Set::Lost, |pull| target.sweep(work, pull, &chain.exits))?;
        let blockers = chain.settle(Outcome::Won, 1, blockers);
        chain.wins = captures.filter(|_| counted).map(|captures| [captures, blockers].concat());
        chain.run(2)
    }

    /// Decides the loser's positions with no move in the cycle, and returns the blocked ones.
    fn find_stuck(&mut self) -> Result<Vec<Spot>, Error> {
        let (rules, loser) = (self.work.rules, self.sides.subspaces[1]);
        if loser.places() {
            self.losses = self.sweep(Outcome::Lost, 1, None, self.most_listed())?;
            return Ok(Vec::new());
        }
        let stuck = self.sweep(Outcome::Lost, 1, None, usize::MAX)?.unwrap_or_default();
        let (blocked, forced): (Vec<Spot>, _) = stuck.into_iter().partition(|spot| {
            let (mover, other) = spot.stones();
            Position::within(rules, loser, mover, other).outcome().is_some()
        });
        self.sides.note(Outcome::Lost, &blocked, 0);
        self.losses = Some(forced);
        Ok(blocked)
    }
}

impl<'a, E: Exits> Chain<'a, E> {
    fn new(work: &'a Work, sides: Sides<'a>, exits: E) -> Result<Chain<'a, E>, Error> {
        let _phase = work.enter(Phase::Sweeps);
        let [winner, loser] =
            sides.subspaces.map(|side| Layout::new((side.mover, side.other), Cell::Bit));
        let (not_won, lost) = (work.filled(winner, !0)?, work.filled(loser, 0)?);
        Ok(Chain {
            work,
            sides,
            exits,
            not_won,
            lost,
            wins: Some(Vec::new()),
            losses: Some(Vec::new()),
        })
    }

    /// The same planes as [`Chain::to_conversion`] gives, counting to mate.
    pub(crate) fn to_mate(
        work: &'a Work,
        sides: Sides<'a>,
        exits: E,
    ) -> Result<(Plane, Plane), Error> {
        let mut chain = Chain::new(work, sides, exits)?;
        chain.losses = chain.sweep(Outcome::Lost, 0, None, chain.most_listed())?;
        chain.run(1)
    }

    fn most_listed(&self) -> usize {
        // Below a few hundred positions, a sweep's fixed costs decide.
        (self.sides.subspaces[0].boards() / 16 / SWEEP_WORTH) as usize + 256
    }

    fn run(mut self, first: u16) -> Result<(Plane, Plane), Error> {
        let idle = |frontier: &Frontier| frontier.as_ref().is_some_and(Vec::is_empty);
        for ply in first..=self.work.rules.no_capture_limit.unwrap_or(u16::MAX) {
            if idle(&self.wins) && idle(&self.losses) && self.exits.are_spent() {
                break;
            } else if ply == u16::MAX {
                let subspace = self.sides.subspaces[0];
                return Err(Error::Unable(format!(
                    "a win in {subspace} is too long to store; set a --no-capture-limit"
                )));
            }
            self.advance(ply)?;
        }
        Ok((self.not_won, self.lost))
    }

    /// Both outcomes must be judged by the planes as the last ply left them.
    fn advance(&mut self, ply: u16) -> Result<(), Error> {
        let (wins, losses) = (self.follow(Outcome::Won, ply), self.follow(Outcome::Lost, ply));
        let earlier =
            (wins.is_none() && losses.is_none()).then(|| self.work.copy(&self.lost)).transpose()?;
        if losses.is_none() {
            self.losses = self.sweep(Outcome::Lost, ply, None, self.most_listed())?;
        }
        self.wins = match wins {
            None => self.sweep(Outcome::Won, ply, earlier.as_ref(), self.most_listed())?,
            Some(wins) => Some(self.settle(Outcome::Won, ply, wins)),
        };
        if let Some(losses) = losses {
            self.losses = Some(self.settle(Outcome::Lost, ply, losses));
        }
        Ok(())
    }

    /// The positions that get an outcome at this ply, or `None` if a sweep would be quicker.
    fn follow(&mut self, outcome: Outcome, ply: u16) -> Option<Vec<Spot>> {
        if !self.exits.allows(outcome, ply) {
            return Some(Vec::new());
        }
        let _phase = self.work.enter(Phase::Frontier);
        let most = self.most_listed();
        let (frontier, own) = match outcome {
            Outcome::Won => (&self.losses, &self.not_won),
            Outcome::Lost => (&self.wins, &self.lost),
        };
        let frontier = frontier.as_ref().filter(|frontier| frontier.len() <= most)?;
        let entrants = self.exits.entrants(self.work.simd, outcome, ply, own)?;
        let motion = Motion::of(&self.work.rules, self.sides.subspaces[outcome as usize]);
        let exits = &self.exits;
        Some(match outcome {
            Outcome::Won => [motion.wins(frontier, &self.not_won), entrants].concat(),
            Outcome::Lost => motion
                .losses(frontier, &entrants, &self.not_won, |spots| exits.keep_exposed(ply, spots)),
        })
    }

    fn settle(&mut self, outcome: Outcome, ply: u16, spots: Vec<Spot>) -> Vec<Spot> {
        let _phase = self.work.enter(Phase::Frontier);
        let fresh = match outcome {
            Outcome::Won => settle(&mut self.not_won, spots, false),
            Outcome::Lost => settle(&mut self.lost, spots, true),
        };
        self.sides.note(outcome, &fresh, ply);
        fresh
    }

    /// One ply over whole planes, reading `instead` of the other side's plane if it is given.
    fn sweep(
        &mut self,
        outcome: Outcome,
        ply: u16,
        instead: Option<&Plane>,
        most: usize,
    ) -> Result<Frontier, Error> {
        let (work, subspace) = (self.work, self.sides.subspaces[outcome as usize]);
        let _phase = work.enter(Phase::Sweeps);
        let (own, theirs) = match outcome {
            Outcome::Won => (&mut self.not_won, &self.lost),
            Outcome::Lost => (&mut self.lost, &self.not_won),
        };
        let theirs = instead.unwrap_or(theirs);
        // A mill that takes nothing stays in the cycle.
        let protected = work
            .rules
            .protects_mills()
            .then(|| removal(work, theirs.layout.clone(), None, Some(theirs)));
        let protected = protected.transpose()?;
        let harmless = if subspace.other == 0 { Some(theirs) } else { protected.as_ref() };
        let pull =
            Pull::new(work, subspace, Cell::Bit, [None; 3], [Some(theirs), harmless, harmless])?;
        Target { outcome, ply, own, sides: &mut self.sides, most }.sweep(work, &pull, &self.exits)
    }
}

impl Target<'_, '_> {
    fn sweep(self, work: &Work, pull: &Pull, exits: &impl Exits) -> Result<Frontier, Error> {
        let Target { outcome, ply, own, sides, most } = self;
        let slides = sides.subspaces[outcome as usize].moves_stones(&work.rules);
        // A history's planes hold only short distances, so long ones must all be listed.
        let short = u8::try_from(ply).ok().filter(|&ply| ply < LONG);
        let marks = match sides.history(outcome).zip(short) {
            Some((history, ply)) => history.marks(work, outcome, ply)?,
            None => Orbit::all().map(|_| Vec::new()).collect(),
        };
        let (collector, simd) = (Collector::new(short.map_or(usize::MAX, |_| most)), work.simd);
        let blocks = own.blocks_mut().1.into_iter().zip(marks);
        for_each_block(
            Order::ByOther,
            blocks,
            || work.scratch(Cell::Bit),
            |scratch, middle, (own, mut marks)| {
                // Before anything is won, one quiet move is an escape.
                if outcome == Outcome::Lost
                    && ply <= 1
                    && slides
                    && work.edits.has_quiet_slide(middle)
                {
                    return;
                }
                pull.block(scratch, middle, false, |matrix, found, made| {
                    if made == Made::Directly {
                        exits.judge(simd, outcome, ply, (middle, matrix), found);
                    }
                    let own = &mut own[matrix.lines()];
                    // Either way, `found` is left with the positions that are new.
                    match outcome {
                        Outcome::Won => zip_words(simd, own, found, |not_won, won| {
                            (*not_won, *won) = (*not_won & !*won, *not_won & *won)
                        }),
                        Outcome::Lost => zip_words(simd, own, found, |lost, now| {
                            (*lost, *now) = (*lost | *now, *now & !*lost)
                        }),
                    }
                    if matrix.is_upper() {
                        for marks in &mut marks {
                            combine(simd, &mut marks[matrix.lines()], found, |marks, new| {
                                marks | new
                            });
                        }
                        collector.add(middle, matrix, found);
                    }
                });
            },
        );
        let fresh = collector.finish();
        if let (None, Some(fresh)) = (short, &fresh) {
            sides.note(outcome, fresh, ply);
        }
        Ok(fresh)
    }
}
