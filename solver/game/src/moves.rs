//! The plain move generator.

use super::known_rules::KnownRules;
use super::{Move, Point, Points, Position};
use std::iter::FusedIterator;

impl Position {
    /// Every legal move, with no allocation. There is none if the game is over.
    #[inline(always)]
    pub fn moves(&self) -> Moves {
        let is_open = self.is_open();
        let shifts = is_open && self.counts.moves_stones(self.rules);
        let flies = shifts && self.flies();
        let mut moves = Moves {
            position: *self,
            flies,
            origins: if shifts { self.unblocked(flies) } else { Points::NONE },
            gaps: self.board().closing(self.mover),
            from: None,
            targets: Points::NONE,
            closing: Points::NONE,
            to: None,
            takings: Takings::default(),
        };
        if self.owed > 0 {
            moves.takings = self.takings(self.owed);
        } else if is_open && self.counts.places() {
            moves.lift(None);
        }
        moves
    }

    /// The legal moves that land a stone and remove one. It is quick where there is none.
    #[inline(always)]
    pub fn removals(&self) -> impl Iterator<Item = Move> {
        let board = self.board();
        let gaps =
            if self.is_open() { board.closing(self.mover) & self.empty() } else { Points::NONE };
        let mut origins = match self.counts.moves_stones(self.rules) && !gaps.is_empty() {
            true if self.flies() => self.mover,
            true => self.mover & board.neighbours(gaps),
            false => Points::NONE,
        };
        let mut closing = if self.counts.places() { gaps } else { Points::NONE };
        let (mut from, mut to, mut takings) = (None, None, Takings::default());
        std::iter::from_fn(
            #[inline(always)]
            move || loop {
                if let Some(removed) = takings.next().filter(|taken| !taken.is_empty()) {
                    return Some(Move::new(from, to, removed));
                }
                while closing.is_empty() {
                    from = Some(origins.pop()?);
                    closing = self.reach(from, self.flies()) & board.closing(self.staying(from));
                }
                let landing = closing.pop()?;
                (to, takings) = (Some(landing), self.takings(self.earned(from, landing)));
            },
        )
    }

    /// The points at which the side to move can close a mill that takes a stone, or that wins.
    #[inline]
    pub fn open_mills(&self) -> Points {
        let board = self.board();
        let gaps = board.closing(self.mover) & self.empty();
        if gaps.is_empty()
            || !self.is_open()
            || self.removable(self.other).is_empty() && !self.rules.first_line_wins()
        {
            return Points::NONE;
        }
        if self.counts.places() {
            return gaps;
        }
        let flies = self.flies();
        let origins = if flies { self.mover } else { self.mover & board.neighbours(gaps) };
        let closes = |from| self.reach(from, flies) & board.closing(self.staying(from));
        origins.iter().fold(Points::NONE, |all, from| all | closes(Some(from)))
    }

    /// Whether a move is among the legal ones. It does not generate them.
    #[inline]
    pub fn is_legal(&self, ply: Move) -> bool {
        match self.removals_due(ply.from, ply.to) {
            None => false,
            Some(0) => ply.removed.is_empty(),
            Some(due) => self.takings(due).any(|removed| removed == ply.removed),
        }
    }

    /// The position after a move that is known to be legal, as one from [`Position::moves`] is.
    ///
    /// After any other move the position is meaningless, and using it may panic.
    #[inline(always)]
    #[must_use]
    pub fn play_unchecked(&self, ply: Move) -> Position {
        let removed = if ply.removed.is_empty() { 0 } else { ply.removed.len() };
        Position {
            mover: self.other - ply.removed,
            other: self.staying(ply.from) | ply.to.map_or(Points::NONE, Points::from),
            counts: self.counts.after(ply.places(), removed),
            turn: !self.turn,
            owed: 0,
            clock: if ply.converts() { 0 } else { self.clock.saturating_add(1) },
            bans: if self.rules.bans_returns() { self.bans_after(ply) } else { [None; 2] },
            rules: self.rules,
        }
    }

    /// Those of the enemy's `stones` that a mill may take.
    #[inline]
    pub(crate) fn removable(&self, stones: Points) -> Points {
        removable(self.rules, stones)
    }

    /// The removals that go with a landing, or with none; `None` if that is not legal here.
    #[inline]
    pub(super) fn removals_due(&self, from: Option<Point>, to: Option<Point>) -> Option<u8> {
        let Some(to) = to else { return (self.owed > 0 && from.is_none()).then_some(self.owed) };
        let may_lift = match from {
            None => self.counts.places(),
            Some(from) => self.counts.moves_stones(self.rules) && self.mover.contains(from),
        };
        (self.is_open() && may_lift && self.reach(from, self.flies()).contains(to))
            .then(|| self.earned(from, to))
    }

    /// Whether a stone may land, given room for it.
    #[inline]
    fn is_open(&self) -> bool {
        self.owed == 0
            && !self.counts.is_lost()
            && (!self.rules.has_other_endings
                || !self.is_at_limit() && self.side_with_line().is_none())
    }

    /// The mover's stones that have somewhere to go.
    #[inline]
    fn unblocked(&self, flies: bool) -> Points {
        if flies { self.mover } else { self.mover & self.board().neighbours(self.empty()) }
    }

    /// Where a stone from a point, or from the hand, can land.
    #[inline(always)]
    fn reach(&self, from: Option<Point>, flies: bool) -> Points {
        let Some(from) = from else { return self.empty() };
        let open = match self.bans[0] {
            Some(ban) if ban.from == from => self.empty() - ban.to.into(),
            _ => self.empty(),
        };
        if flies { open } else { self.board().neighbours(from.into()) & open }
    }

    #[inline]
    fn staying(&self, from: Option<Point>) -> Points {
        self.mover - from.map_or(Points::NONE, Points::from)
    }

    #[inline]
    fn earned(&self, from: Option<Point>, to: Point) -> u8 {
        let mills = self.board().mills_through(self.staying(from) | to.into(), to);
        mills.min(self.rules.most_removals())
    }

    #[inline]
    fn takings(&self, due: u8) -> Takings {
        let firsts = self.removable(self.other);
        if due == 1 || firsts.is_empty() {
            return Takings { singles: firsts, takes_nothing: firsts.is_empty(), pairs: None };
        }
        let pairs = Pairs {
            rules: self.rules,
            stones: self.other,
            firsts,
            first: Points::NONE,
            seconds: Points::NONE,
        };
        Takings { pairs: Some(pairs), ..Takings::default() }
    }
}

#[inline]
fn removable(rules: &KnownRules, stones: Points) -> Points {
    let loose = stones - rules.board.in_mills(stones);
    if rules.first_line_wins() {
        Points::NONE
    } else if rules.take_any || loose.is_empty() && !rules.protects_mills() {
        stones
    } else {
        loose
    }
}

/// The legal moves of a position: placements, and then each stone's slides or flights.
#[derive(Clone, Debug)]
pub struct Moves {
    position: Position,
    flies: bool,
    /// The stones that are still to be lifted.
    origins: Points,
    /// The points that would close a mill if no stone were lifted.
    gaps: Points,
    /// The lifted stone, the points that it has yet to land on, and those that close a mill.
    from: Option<Point>,
    targets: Points,
    closing: Points,
    /// The landing whose removals are being listed.
    to: Option<Point>,
    takings: Takings,
}

impl Moves {
    #[inline(always)]
    fn lift(&mut self, from: Option<Point>) {
        let position = &self.position;
        self.from = from;
        self.targets = position.reach(from, self.flies);
        self.closing = self.targets & self.gaps;
        if from.is_some() && !self.closing.is_empty() {
            self.closing = position.board().closing(position.staying(from));
        }
    }

    #[inline]
    fn takings_at(&self, to: Point) -> Takings {
        self.position.takings(self.position.earned(self.from, to))
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        loop {
            if let Some(removed) = self.takings.next() {
                return Some(Move::new(self.from, self.to, removed));
            }
            while self.targets.is_empty() {
                let from = self.origins.pop()?;
                self.lift(Some(from));
            }
            let to = self.targets.pop()?;
            if !self.closing.contains(to) {
                return Some(Move::new(self.from, Some(to), Points::NONE));
            }
            (self.to, self.takings) = (Some(to), self.takings_at(to));
        }
    }

    /// As plain loops, which is what makes `for_each` and `sum` quick.
    #[inline]
    fn fold<B, F: FnMut(B, Move) -> B>(mut self, mut folded: B, mut add: F) -> B {
        for removed in &mut self.takings {
            folded = add(folded, Move::new(self.from, self.to, removed));
        }
        loop {
            for to in self.targets.iter() {
                if !self.closing.contains(to) {
                    folded = add(folded, Move::new(self.from, Some(to), Points::NONE));
                    continue;
                }
                for removed in self.takings_at(to) {
                    folded = add(folded, Move::new(self.from, Some(to), removed));
                }
            }
            let Some(from) = self.origins.pop() else { return folded };
            self.lift(Some(from));
        }
    }

    /// Moves that close no mill are counted a set at a time.
    #[inline]
    fn count(mut self) -> usize {
        let (mut count, position) = (self.takings.by_ref().count(), self.position);
        // A banned stone stands next to a gap, so it is not among these.
        if let Some(rings) =
            position.board().rings().filter(|_| !self.flies && !self.origins.is_empty())
        {
            let quiet = self.origins - rings.neighbours(self.gaps & position.empty());
            count += usize::from(rings.slides(quiet, position.empty()));
            self.origins = self.origins - quiet;
        }
        loop {
            count += usize::from((self.targets - self.closing).len());
            let closing = (self.targets & self.closing).iter();
            count += closing.map(|to| self.takings_at(to).count()).sum::<usize>();
            let Some(from) = self.origins.pop() else { return count };
            self.lift(Some(from));
        }
    }
}

impl FusedIterator for Moves {}

/// The sets of stones that one landing may take.
#[derive(Clone, Debug, Default)]
struct Takings {
    singles: Points,
    /// A mill with no stone to take is still a move.
    takes_nothing: bool,
    pairs: Option<Pairs>,
}

impl Iterator for Takings {
    type Item = Points;

    #[inline]
    fn next(&mut self) -> Option<Points> {
        if let Some(point) = self.singles.pop() {
            return Some(point.into());
        }
        if std::mem::take(&mut self.takes_nothing) {
            return Some(Points::NONE);
        }
        self.pairs.as_mut()?.next()
    }
}

/// What two mills take: two stones, or one if no second may be taken.
#[derive(Clone, Debug)]
struct Pairs {
    rules: &'static KnownRules,
    stones: Points,
    firsts: Points,
    first: Points,
    seconds: Points,
}

impl Pairs {
    fn next(&mut self) -> Option<Points> {
        let removable = |gone: Points| removable(self.rules, self.stones - gone);
        loop {
            while let Some(second) = self.seconds.pop() {
                // Both orders of the same two stones are one move.
                let was_first = (removable(Points::NONE) - self.firsts).contains(second);
                if !was_first || (removable(second.into()) & self.first).is_empty() {
                    return Some(self.first | second.into());
                }
            }
            self.first = self.firsts.pop()?.into();
            self.seconds = removable(self.first);
            if self.seconds.is_empty() {
                return Some(self.first);
            }
        }
    }
}
