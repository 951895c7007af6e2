//! Whether one position has an exit that reaches the goal, though it sets a ban.

use super::shuttle::is_lone_shuttle;
use crate::planes::{Colour, Layout, Plane};
use crate::simd::bytes;
use merels_game::{Move, Points, Position, Side, Subspace, Value};
use merels_tables::index::{Orbit, Spot};
use merels_tables::{Error, Tablebase};

/// A plane of bits, with the subspace and the colour of its side to move.
pub(crate) struct View<'a> {
    subspace: Subspace,
    mover: Colour,
    layout: &'static Layout,
    sheets: Vec<&'a [u8]>,
}

/// The planes that a search reads, or their names. There are none if the tables must answer all.
#[derive(Clone, Debug)]
pub(crate) struct Searched<P> {
    /// With the other side to move and no ban: where the mover has reached the goal.
    pub(crate) reached: Vec<P>,
    /// With the mover to move: where no quiet move reaches it, after a reply that takes no stone and
    /// after one that does.
    pub(crate) forced: Vec<P>,
    /// After the mover's second removal: where no ban can keep it from the goal.
    pub(crate) secure: Vec<P>,
}

impl<P> Searched<P> {
    pub(crate) const NONE: Self = Searched { reached: vec![], forced: vec![], secure: vec![] };

    pub(crate) fn all(&self) -> impl Iterator<Item = &P> {
        [&self.reached, &self.forced, &self.secure].into_iter().flatten()
    }

    pub(crate) fn map<Q>(&self, to: impl Fn(&P) -> Q) -> Searched<Q> {
        let [reached, forced, secure] = [&self.reached, &self.forced, &self.secure]
            .map(|planes| planes.iter().map(&to).collect());
        Searched { reached, forced, secure }
    }
}

/// Planes answer nearly all of its questions, and the finished tables the rest.
pub(crate) struct Search<'a> {
    /// Any position of the subspace. Its side to move is *the mover* throughout.
    pub(crate) blank: Position,
    /// A win, or at least a draw.
    pub(crate) goal: Value,
    pub(crate) planes: Searched<View<'a>>,
    pub(crate) tablebase: &'a Tablebase,
}

/// The lists of a search, kept from one position to the next.
#[derive(Default)]
pub(super) struct Room {
    exits: Vec<Move>,
    removals: Vec<Move>,
    deeper: Vec<Position>,
}

impl<'a> View<'a> {
    pub(crate) fn new(subspace: Subspace, mover: Colour, plane: &'a Plane) -> View<'a> {
        let sheets = Orbit::all().map(|middle| bytes(plane.vectors(middle))).collect();
        View { subspace, mover, layout: plane.layout, sheets }
    }

    #[inline(always)]
    fn follows_removal(&self, position: &Position) -> bool {
        self.subspace == position.subspace().after(false, 1)
    }

    /// The bit of the position that a move leads to.
    #[inline(always)]
    fn has_child(&self, position: &Position, ply: Move) -> bool {
        let [left, landed] =
            [ply.origin(), ply.target()].map(|at| at.map_or(Points::NONE, Points::from));
        let (first, second) = self
            .mover
            .order((position.other() - ply.removed(), (position.mover() - left) | landed));
        let spot = Spot::of(first, second).upper();
        let (byte, bit) = self.layout.bit(spot);
        self.sheets[spot.middle.index()][byte] & bit != 0
    }
}

impl Search<'_> {
    /// For the mover's and the other side's stones in a position that has no secure exit, but a
    /// good one if bans are ignored.
    #[inline(always)]
    pub(super) fn has_good_exit(
        &self,
        (own, enemy): (Points, Points),
        room: &mut Room,
    ) -> Result<bool, Error> {
        let (position, board) = (self.blank.with_stones_unchecked(own, enemy), self.blank.board());
        let gaps = board.closing(own) & position.empty();
        let closers = if position.flies() { own } else { board.neighbours(gaps) };
        if (board.in_mills(own) & closers).is_empty() {
            return Ok(true);
        }
        if self.planes.forced.is_empty() {
            let is_exit = |ply: &Move| ply.converts() || !position.subspace().is_movement();
            return self.probe_any(&position, position.moves().filter(is_exit));
        }
        if is_lone_shuttle(&position) {
            return Ok(false);
        }
        if self.has_free_removal(&position, &mut room.exits) {
            return Ok(true);
        }
        for place in 0..room.exits.len() {
            let ply = room.exits[place];
            let after = position.play_unchecked(ply);
            if self.planes.reached[0].has_child(&position, ply)
                && self.survives_every_reply(&after, room)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn mover(&self) -> Side {
        self.blank.turn()
    }

    /// Where the mover's removals lead, unless they end the game.
    #[inline(always)]
    fn after_removals(&self, position: &Position) -> Option<&View<'_>> {
        self.planes.reached.iter().find(|view| view.follows_removal(position))
    }

    /// Whether one of the mover's removals is sure to reach the goal, as it sets no ban or ends the
    /// game. If none is, `banning` is left with those that set one.
    #[inline(always)]
    fn has_free_removal(&self, position: &Position, banning: &mut Vec<Move>) -> bool {
        let (view, in_mills) =
            (self.after_removals(position), position.board().in_mills(position.mover()));
        banning.clear();
        for ply in position.removals() {
            let Some(view) = view else { return true };
            if ply.origin().is_some_and(|left| in_mills.contains(left)) {
                banning.push(ply);
            } else if view.has_child(position, ply) {
                return true;
            }
        }
        false
    }

    /// `after` has the mover's ban, and is a goal but for that. So only a reply that leaves the ban
    /// standing, and the mover with no good quiet move, can refute it.
    #[inline(always)]
    fn survives_every_reply(
        &self,
        after: &Position,
        Room { removals, deeper, .. }: &mut Room,
    ) -> Result<bool, Error> {
        deeper.clear();
        for reply in after.moves() {
            if !self.planes.forced[usize::from(reply.converts())].has_child(after, reply) {
                continue;
            }
            let next = after.play_unchecked(reply);
            if next.ban(self.mover()).is_none()
                || next.outcome().is_some()
                || self.has_free_removal(&next, removals)
            {
                continue;
            }
            let secure = self.planes.secure.iter().find(|view| view.follows_removal(&next));
            if secure.is_some_and(|view| removals.iter().any(|&ply| view.has_child(&next, ply))) {
                continue;
            }
            if next.ban(!self.mover()).is_none() && self.hopeful(&next, removals).next().is_none() {
                return Ok(false);
            }
            deeper.push(next);
        }
        // A second ban comes into play: the other side's, or the next of the mover's.
        for next in deeper.iter() {
            let is_reached = match next.ban(!self.mover()) {
                Some(_) => self.tablebase.reaches(next, self.goal)?,
                None => {
                    self.has_free_removal(next, removals)
                        || self.probe_any(next, self.hopeful(next, removals))?
                }
            };
            if !is_reached {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Those of the mover's removals that would reach the goal if they set no ban.
    #[inline(always)]
    fn hopeful(&self, position: &Position, removals: &[Move]) -> impl Iterator<Item = Move> {
        let view = self.after_removals(position);
        removals
            .iter()
            .copied()
            .filter(move |&ply| view.is_none_or(|view| view.has_child(position, ply)))
    }

    /// Whether the tables show that any of these moves reaches the goal.
    fn probe_any(
        &self,
        position: &Position,
        moves: impl Iterator<Item = Move>,
    ) -> Result<bool, Error> {
        let escape = if self.goal == Value::Win { Value::Draw } else { Value::Win };
        for ply in moves {
            if !self.tablebase.reaches(&position.play_unchecked(ply), escape)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
