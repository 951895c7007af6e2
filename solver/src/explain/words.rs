//! The sentences of an explanation. They speak of moves and stones, as a player would.

use super::Slip;
use super::finish::{Finish, Win};
use crate::answer::{counted, listed, number_in_words};
use crate::notation::{Labels, write_move};
use crate::{Move, Point, Points, Side, Step, Value};

/// Up to this many moves before the point are named. Of more, only their number is given.
const NAMED_MOVES: usize = 3;

pub(super) struct Words<'a> {
    win: &'a Win,
    winner: Side,
    loser: Side,
    labels: Labels,
}

impl Words<'_> {
    pub(super) fn new(win: &Win, labels: Labels) -> Words<'_> {
        Words { win, winner: win.winner, loser: !win.winner, labels }
    }

    pub(super) fn plan(&self) -> String {
        let quiet = || format!("{}’s win is long and quiet: {}", self.winner, self.length());
        sentence(&self.finish().unwrap_or_else(quiet))
    }

    pub(super) fn refutation(&self, slip: &Slip) -> String {
        let Words { winner, loser, .. } = self;
        let Some(Finish::OpenMill(mill)) = self.win.finish else { return self.plan() };
        let (point, gain) = (self.point(mill), self.gain());
        let allows_mill = |&ply: &Move| !slip.position.play_unchecked(ply).open_mills().is_empty();
        if slip.better.iter().all(allows_mill) {
            let better = write_move(slip.better[0], self.labels);
            let rest = if slip.before == Value::Win { "wins" } else { "holds the draw" };
            format!("{} {better} allows a mill too, but then {loser} still {rest}.", self.plan())
        } else if slip.position.threats().contains(mill) {
            format!("{loser} does not stop the mill at {point}, so {winner} closes it and {gain}.")
        } else if slip.played.origin() == Some(mill) {
            format!("{loser} steps off {point}, so {winner} closes a mill there and {gain}.")
        } else {
            self.plan()
        }
    }

    pub(super) fn missed_win(&self) -> String {
        let (winner, first) = (self.winner, self.moves(1));
        match self.finish() {
            Some(finish) => {
                let finish = finish.replacen(
                    &format!("after {first} {winner}"),
                    &format!("then {winner}"),
                    1,
                );
                format!("{winner} could have won with {first}: {finish}.")
            }
            None => {
                format!("{winner} could have won with {first}, but that win is long and quiet.")
            }
        }
    }

    pub(super) fn wrong_stone(&self, slip: &Slip, right: Move) -> String {
        let (side, stones) = (slip.position.turn(), self.points(right.removed()));
        let kept = kept(slip.before);
        format!(
            "{side} takes the wrong stone: taking {stones} would have {kept}.{}",
            self.then(slip)
        )
    }

    pub(super) fn missed_mill(&self, slip: &Slip, mill: Move) -> String {
        let (side, mill) = (slip.position.turn(), write_move(mill, self.labels));
        format!("{side} misses a mill: {mill} would have {}.{}", kept(slip.before), self.then(slip))
    }

    /// What follows a move that loses, as a second sentence.
    fn then(&self, slip: &Slip) -> String {
        let finish = self.finish().filter(|_| slip.after == Value::Loss);
        finish.map_or(String::new(), |finish| format!(" As it is, {finish}."))
    }

    /// The point of the line, as a clause.
    fn finish(&self) -> Option<String> {
        let Words { winner, loser, .. } = self;
        let plies = self.win.line.len();
        let threat = || self.after(plies - 2);
        Some(match self.win.finish? {
            Finish::OpenMill(mill) => {
                format!("{winner} closes a mill at {} and {}", self.point(mill), self.gain())
            }
            Finish::OwedRemoval => format!("{winner} has closed a mill, and {}", self.gain()),
            Finish::DoubleThreat { mills, stops_one } => {
                let count = number_in_words(mills.len());
                let points =
                    listed(self.names(mills).iter().map(|name| format!("at {name}")), "and");
                let stop = match stops_one {
                    true => "can stop only one".to_owned(),
                    false => format!("cannot keep {winner} from a mill"),
                };
                format!(
                    "{}{winner} threatens {count} mills, {points}, and {loser} {stop}",
                    threat()
                )
            }
            Finish::RunningMill { from, to } => format!(
                "{}{winner} has a running mill: the stone that leaves one mill at {} closes another at {}, \
                 and threatens to run back",
                self.after(plies - 1),
                self.point(from),
                self.point(to)
            ),
            Finish::ReopenedMill(mill) => format!(
                "{}{winner} has opened the mill at {}, and {loser} cannot stop it from closing again",
                threat(),
                self.point(mill)
            ),
            Finish::UnstoppableMill { mill, is_stoppable } => {
                let stop = match is_stoppable {
                    true => "can stop it only by allowing another",
                    false => "has no move that stops it",
                };
                format!(
                    "{}{winner} threatens a mill at {}, and {loser} {stop}",
                    threat(),
                    self.point(mill)
                )
            }
            Finish::MillOrBlockade(_) => {
                format!(
                    "{}every move of {loser}’s lets {winner} close a mill or shut {loser} in",
                    threat()
                )
            }
            Finish::Blockade => {
                format!("{}{loser} is shut in: no {loser} stone can move", self.after(plies))
            }
            Finish::Zugzwang => format!(
                "{}{winner} threatens no mill, but {loser} has to move, and every move gives {winner} one",
                threat()
            ),
        })
    }

    /// When something happens that the line's first `plies` moves lead to.
    fn after(&self, plies: usize) -> String {
        match plies {
            0 => String::new(),
            1..=NAMED_MOVES => format!("after {} ", self.moves(plies)),
            _ => format!(
                "{} moves into the winning line, ",
                number_in_words(self.win.winners_moves(plies) as u8)
            ),
        }
    }

    /// What the winner's last move gets.
    fn gain(&self) -> String {
        match self.win.strike().map(|ply| ply.removed()).filter(|taken| !taken.is_empty()) {
            Some(taken) => {
                let stones = if taken.len() == 1 { "stone" } else { "stones" };
                format!("takes {}’s {stones} on {}", self.loser, self.points(taken))
            }
            None => "wins".to_owned(),
        }
    }

    fn length(&self) -> String {
        let moves = counted(self.win.winners_moves(self.win.line.len()), "move", "moves");
        match self.win.strike() {
            Some(ply) if ply.removed().is_empty() => format!("the winning line takes {moves}"),
            Some(_) => format!("in the winning line it takes {moves} to win a stone"),
            None => {
                format!("{moves} into the winning line, {} has still lost no stone", self.loser)
            }
        }
    }

    fn moves(&self, plies: usize) -> String {
        super::names(&self.win.line[..plies], self.labels).join(" ")
    }

    fn point(&self, point: Point) -> String {
        write_move(Step::Place(point).into(), self.labels)
    }

    fn names(&self, points: Points) -> Vec<String> {
        let mut points = Vec::from_iter(points.iter());
        points.sort_by_key(|point| point.name());
        points.into_iter().map(|point| self.point(point)).collect()
    }

    fn points(&self, points: Points) -> String {
        listed(self.names(points), "and")
    }
}

fn kept(value: Value) -> &'static str {
    if value == Value::Win { "won" } else { "held the draw" }
}

fn sentence(clause: &str) -> String {
    let mut sentence = format!("{clause}.");
    sentence[..1].make_ascii_uppercase();
    sentence
}
