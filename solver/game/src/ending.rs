//! How a game ends.

use super::{Position, Side, Value};
use std::fmt;

/// The result of a game, with its reason.
///
/// It prints as a sentence, such as `White has won: Black cannot move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// This side has lost by having fewer than three stones.
    TooFewStones(Side),
    /// This side has lost by having no move.
    Blocked(Side),
    /// This side has won by making a line of three, in a game with no removals.
    Line(Side),
    /// A draw by a full board, under rules that have it so.
    FullBoard,
    /// A draw after this many plies without a removal.
    NoCapture(u16),
    /// A draw by the third occurrence of a position. Only a [`Game`](crate::Game) can tell.
    Repetition,
    /// This side has given up.
    Resignation(Side),
    /// A draw that both sides have agreed to.
    Agreement,
}

/// A game cannot be resigned or agreed drawn, because it has already ended in this way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over: {}", .0.reason())]
pub struct GameOver(pub Ending);

impl Ending {
    /// `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            Ending::Line(winner) => Some(winner),
            Ending::TooFewStones(loser) | Ending::Blocked(loser) | Ending::Resignation(loser) => {
                Some(!loser)
            }
            Ending::FullBoard | Ending::NoCapture(_) | Ending::Repetition | Ending::Agreement => {
                None
            }
        }
    }

    /// The result as a side sees it.
    pub fn value_for(self, side: Side) -> Value {
        let decided = |winner| if winner == side { Value::Win } else { Value::Loss };
        self.winner().map_or(Value::Draw, decided)
    }

    pub(super) fn reason(self) -> String {
        match self {
            Ending::TooFewStones(loser) => format!("{loser} has fewer than three stones"),
            Ending::Line(winner) => format!("{winner} has three in a row"),
            Ending::Blocked(loser) => format!("{loser} cannot move"),
            Ending::Resignation(loser) => format!("{loser} has resigned"),
            Ending::Agreement => "both sides have agreed to a draw".to_owned(),
            Ending::FullBoard => "the board is full".to_owned(),
            Ending::NoCapture(1) => "1 turn without a removal".to_owned(),
            Ending::NoCapture(plies) => format!("{plies} turns without a removal"),
            Ending::Repetition => {
                "the position has come up three times (a third repetition)".to_owned()
            }
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(winner) => write!(f, "{winner} has won: {}", self.reason()),
            None => write!(f, "The game is drawn: {}", self.reason()),
        }
    }
}

impl Position {
    /// How the game has ended, if it has, judging by this position alone.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        if self.owed > 0 {
            return None;
        }
        let empty = self.empty();
        let anywhere = self.counts.places() || self.counts.flies(self.rules);
        let targets = if anywhere { empty } else { self.board().neighbours(self.mover) & empty };
        if let Some(winner) = self.side_with_line() {
            Some(Ending::Line(winner))
        } else if empty.is_empty() && self.rules.full_board_draws() {
            Some(Ending::FullBoard)
        } else if self.counts.is_lost() {
            Some(Ending::TooFewStones(self.turn))
        } else if targets.is_empty() {
            Some(Ending::Blocked(self.turn))
        } else {
            self.limit().filter(|_| self.is_at_limit()).map(Ending::NoCapture)
        }
    }

    /// The winner, where the first line wins. If the side to move has one, that came first.
    #[inline]
    pub(crate) fn side_with_line(&self) -> Option<Side> {
        let has_line = |&side: &Side| !self.board().in_mills(self.stones(side)).is_empty();
        self.rules.first_line_wins().then(|| [self.turn, !self.turn].into_iter().find(has_line))?
    }

    /// The result for the side to move, if the game is over.
    #[inline]
    pub fn outcome(&self) -> Option<Value> {
        self.ending().map(|ending| ending.value_for(self.turn))
    }
}
