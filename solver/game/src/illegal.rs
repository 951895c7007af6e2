//! Playing a move that may not be legal, and why it is not.

use super::{Ban, Ending, Move, Point, Points, Position, Step};

/// A move or a step that cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{ply} is not legal in {position}: {}", self.why(|ply| ply.to_string()))]
#[non_exhaustive]
pub struct IllegalMove {
    /// Where it was tried.
    pub position: Position,
    /// What was tried.
    pub ply: Move,
    /// The first rule that it breaks.
    pub reason: Illegality,
}

/// Why a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Illegality {
    /// The game has ended.
    GameOver(Ending),
    /// No stone lands, and no removal is owed.
    NoMill,
    /// A removal is owed, and must come first.
    RemovalOwed,
    /// It is a placement, and the hand is empty.
    HandEmpty,
    /// It moves a stone while others are still to be placed.
    MustPlace,
    /// It moves the enemy's stone on this point.
    EnemyStone(Point),
    /// There is no stone to move on this point.
    NoStone(Point),
    /// It lands on this point, which is taken.
    Occupied(Point),
    /// It lands on this point, which is of another board.
    OtherBoard(Point),
    /// The two points are not neighbours, and the side may not fly.
    NotAdjacent(Point, Point),
    /// It goes straight back from one mill to another, which the rules ban.
    Banned(Ban),
    /// It takes a stone, but closes no mill that may.
    NothingToTake,
    /// It closes a mill, and takes nothing.
    RemovalMissing,
    /// It takes from this point, where the enemy has no stone.
    NoEnemyStone(Point),
    /// It takes the stone on this point, which a mill protects.
    InMill(Point),
    /// It takes more stones than the rules give it, which is this many.
    TooManyRemovals(u8),
    /// It takes too few stones, or two that cannot both be taken.
    WrongRemovals,
}

impl Position {
    /// The position after a move, which must be legal here.
    #[inline]
    pub fn play(&self, ply: Move) -> Result<Position, IllegalMove> {
        if self.is_legal(ply) { Ok(self.play_unchecked(ply)) } else { Err(self.refuse(ply)) }
    }

    #[cold]
    pub(super) fn refuse(&self, ply: Move) -> IllegalMove {
        let reason = match (self.ending(), self.removals_due(ply.from, ply.to), ply.to) {
            (Some(ending), ..) => Illegality::GameOver(ending),
            (_, Some(due), _) => self.bad_removal(ply, due),
            _ if self.owed > 0 => Illegality::RemovalOwed,
            (_, _, None) => Illegality::NoMill,
            (_, _, Some(to)) => self.bad_landing(ply.from, to),
        };
        IllegalMove { position: *self, ply, reason }
    }

    fn bad_landing(&self, from: Option<Point>, to: Point) -> Illegality {
        match from {
            None if !self.counts.places() => Illegality::HandEmpty,
            Some(_) if self.counts.places() && !self.rules.mixes_phases() => Illegality::MustPlace,
            Some(from) if self.other.contains(from) => Illegality::EnemyStone(from),
            Some(from) if !self.mover.contains(from) => Illegality::NoStone(from),
            Some(from) if self.bans[0] == Some(Ban { from, to }) => {
                Illegality::Banned(Ban { from, to })
            }
            Some(from) if self.empty().contains(to) => Illegality::NotAdjacent(from, to),
            _ if !self.board().all().contains(to) => Illegality::OtherBoard(to),
            _ => Illegality::Occupied(to),
        }
    }

    fn bad_removal(&self, ply: Move, due: u8) -> Illegality {
        let takeable =
            self.with_landing(ply).fold(Points::NONE, |all, choice| all | choice.removed);
        if takeable.is_empty() {
            Illegality::NothingToTake
        } else if ply.removed.is_empty() {
            Illegality::RemovalMissing
        } else if let Some(point) = (ply.removed - self.other).pop() {
            Illegality::NoEnemyStone(point)
        } else if ply.removed.len() > due {
            Illegality::TooManyRemovals(due)
        } else if let Some(point) = (ply.removed - takeable).pop() {
            Illegality::InMill(point)
        } else {
            Illegality::WrongRemovals
        }
    }

    /// The legal moves that differ from `ply` in their removals at most.
    fn with_landing(&self, ply: Move) -> impl Iterator<Item = Move> {
        self.moves().filter(move |choice| choice.landing() == ply.landing())
    }
}

impl IllegalMove {
    /// The reason in a player's words, with moves and points as `write` spells them.
    pub fn why(&self, write: impl Fn(Move) -> String) -> String {
        let (position, side) = (&self.position, self.position.turn);
        let name = |point| write(Step::Place(point).into());
        let instead = |why: &str| {
            format!("{why}; play {}", either(position.with_landing(self.ply).map(&write)))
        };
        match self.reason {
            Illegality::GameOver(ending) => format!("the game is over, as {}", over(ending)),
            Illegality::NoMill => format!("{side} has closed no mill"),
            Illegality::RemovalOwed => {
                format!(
                    "{side} must first remove a stone: {}",
                    either(position.moves().map(&write))
                )
            }
            Illegality::HandEmpty => {
                let example = write(position.board().example_slide());
                format!(
                    "{side} has no stone left to place, and must move one, written as in {example}"
                )
            }
            Illegality::MustPlace => {
                format!("{side} still has {} in hand, and must place one", position.hand(side))
            }
            Illegality::EnemyStone(from) => {
                format!("the stone on {} is {}'s, and it is {side}'s turn", name(from), !side)
            }
            Illegality::NoStone(from) => format!("{side} has no stone on {}", name(from)),
            Illegality::Occupied(to) => format!("{} is occupied", name(to)),
            Illegality::NotAdjacent(from, to) => {
                format!("{} is not adjacent to {}, and {side} may not fly", name(from), name(to))
            }
            Illegality::OtherBoard(to) => format!("{} is a point of another board", name(to)),
            Illegality::Banned(Ban { from, to }) => format!(
                "the stone on {} has just closed a mill, and may not go straight back to {} to close another",
                name(from),
                name(to)
            ),
            Illegality::NothingToTake => instead("it closes no mill that may take a stone"),
            Illegality::RemovalMissing => instead("it closes a mill, so it needs a removal"),
            Illegality::NoEnemyStone(point) => {
                instead(&format!("{} has no stone on {}", !side, name(point)))
            }
            Illegality::InMill(point) => {
                instead(&format!("the stone on {} is in a mill", name(point)))
            }
            Illegality::TooManyRemovals(due) => {
                instead(match (position.rules.most_removals(), due) {
                    (1, _) => "these rules remove one stone",
                    (_, 1) => "one mill removes one stone",
                    _ => "two mills remove two stones",
                })
            }
            Illegality::WrongRemovals => instead("those are not stones that it may take"),
        }
    }
}

fn over(ending: Ending) -> String {
    match ending {
        Ending::TooFewStones(loser) => format!("{loser} is down to two stones"),
        Ending::Blocked(loser) => format!("{loser} is blocked"),
        Ending::NoCapture(_) => format!("{} have drawn it", ending.reason()),
        _ => ending.reason(),
    }
}

/// `a, b or c`.
fn either(names: impl Iterator<Item = String>) -> String {
    let mut names: Vec<String> = names.collect();
    names.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
}
