//! How a winning line ends. Every test here is on the board, and needs no database.

use super::Motif;
use crate::{Ending, Move, Point, Points, Position, Side};

/// A mill that takes the winner more moves than this says little about the start of its line.
const FARTHEST_MILL: usize = 8;

/// A line that shows a win.
pub(super) struct Win {
    pub winner: Side,
    pub line: Vec<Move>,
    /// The start, and the position after each move.
    pub positions: Vec<Position>,
    /// `None` if the win is long and quiet.
    pub finish: Option<Finish>,
}

/// A [`Motif`] with the points that it is about.
#[derive(Clone, Copy)]
pub(super) enum Finish {
    OpenMill(Point),
    /// The mill is closed already, and its removal is still to come.
    OwedRemoval,
    DoubleThreat {
        mills: Points,
        stops_one: bool,
    },
    RunningMill {
        from: Point,
        to: Point,
    },
    ReopenedMill(Point),
    /// `is_stoppable` if the loser can stop this mill, though only by allowing another.
    UnstoppableMill {
        mill: Point,
        is_stoppable: bool,
    },
    /// Some replies stop every mill, but those allow a blockade.
    MillOrBlockade(Motif),
    Blockade,
    Zugzwang,
}

impl Win {
    pub(super) fn new(start: &Position, line: Vec<Move>, winner: Side) -> Win {
        let mut positions = vec![*start];
        for &ply in &line {
            positions.push(positions[positions.len() - 1].play_unchecked(ply));
        }
        let mut win = Win { winner, line, positions, finish: None };
        win.finish = win.find_finish();
        win
    }

    pub(super) fn motif(&self) -> Option<Motif> {
        self.finish.map(|finish| match finish {
            Finish::OpenMill(_) | Finish::OwedRemoval => Motif::OpenMill,
            Finish::DoubleThreat { .. } => Motif::DoubleThreat,
            Finish::RunningMill { .. } => Motif::RunningMill,
            Finish::ReopenedMill(_) => Motif::ReopenedMill,
            Finish::UnstoppableMill { .. } => Motif::UnstoppableMill,
            Finish::MillOrBlockade(motif) => motif,
            Finish::Blockade => Motif::Blockade,
            Finish::Zugzwang => Motif::Zugzwang,
        })
    }

    /// How many of the first `plies` moves are the winner's.
    pub(super) fn winners_moves(&self, plies: usize) -> usize {
        self.positions[..plies].iter().filter(|at| at.turn() == self.winner).count()
    }

    /// The move with which the winner takes a stone or ends the game, unless the line stops short.
    pub(super) fn strike(&self) -> Option<Move> {
        let (&last, before) = (self.line.last()?, &self.positions[self.line.len() - 1]);
        (before.turn() == self.winner && before.strikes(last)).then_some(last)
    }

    fn find_finish(&self) -> Option<Finish> {
        let (last, plies) = (self.strike()?, self.line.len());
        let (before, end) = (&self.positions[plies - 1], &self.positions[plies]);
        if last.removed().is_empty() && matches!(end.ending(), Some(Ending::Blocked(_))) {
            return Some(Finish::Blockade);
        }
        if before.owed() > 0 {
            return Some(Finish::OwedRemoval);
        }
        let to = last.target().filter(|_| self.winners_moves(plies) <= FARTHEST_MILL)?;
        if let Some(from) = last.origin()
            && leaves_mill(before, last)
            && end.ending().is_none()
            && end
                .passed()
                .removals()
                .any(|back| (back.origin(), back.target()) == (Some(to), Some(from)))
        {
            return Some(Finish::RunningMill { from, to });
        }
        if plies == 1 {
            return Some(Finish::OpenMill(to));
        }
        // What the loser faced at its last move.
        let faced = &self.positions[plies - 2];
        let left = Vec::from_iter(faced.moves().map(|ply| faced.play_unchecked(ply).open_mills()));
        let mills = faced.threats();
        if left.iter().any(|mills| mills.is_empty()) {
            let motif = match mills.len() {
                0 => Motif::Zugzwang,
                1 => Motif::UnstoppableMill,
                _ => Motif::DoubleThreat,
            };
            return faced.must_allow(1).then_some(Finish::MillOrBlockade(motif));
        }
        let most_stopped = left.iter().map(|&open| (mills - open).len()).max()?;
        let Some(mill) = mills.iter().next() else { return Some(Finish::Zugzwang) };
        if mills.len() > 1 {
            return Some(Finish::DoubleThreat { mills, stops_one: most_stopped == 1 });
        }
        let is_stoppable = most_stopped == 1;
        let has_opened = plies.checked_sub(3).is_some_and(|ply| {
            self.line[ply].origin() == Some(mill)
                && leaves_mill(&self.positions[ply], self.line[ply])
        });
        Some(match has_opened && !is_stoppable {
            true => Finish::ReopenedMill(mill),
            false => Finish::UnstoppableMill { mill, is_stoppable },
        })
    }
}

fn leaves_mill(position: &Position, ply: Move) -> bool {
    ply.origin().is_some_and(|from| position.board().in_mills(position.mover()).contains(from))
}
