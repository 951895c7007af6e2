//! Judging the moves that are tried in a puzzle.

use super::PuzzleKind;
use crate::{Problem, Query};
use merels::answer::{LONGEST_LINE, counted, gain};
use merels::explain::Plan;
use merels::notation::Labels;
use merels::play::Player;
use merels::{Error, Metric, Move, Position, Tablebase, Value};
use serde::Serialize;

/// How far the moves of a query have come. The solver's are the first and every other one.
#[derive(Serialize)]
pub(crate) struct Attempt {
    task: String,
    /// Whether the task has been met. The game can be played on.
    solved: bool,
    /// The solver's first wrong move. Nothing after it is judged.
    slip: Option<Slip>,
    /// Otherwise the next move of either side, at its best.
    best: Option<String>,
    /// Once a won position is solved, how it is won.
    why: Option<String>,
}

#[derive(Serialize)]
struct Slip {
    /// Counted from 1.
    ply: usize,
    text: String,
    /// If it loses, play until the solver has lost a stone or the game.
    refutation: Vec<String>,
}

impl Attempt {
    pub(crate) fn new(base: &Tablebase, query: &Query) -> Result<Attempt, Problem> {
        let record = query.record(base.rules())?;
        let (mut position, side) = (record.start, record.start.turn());
        base.require_play(&position)?;
        let (value, to_mate) = (base.value(&position)?, base.depth(&position)? == Metric::Dtm);
        let is_timed = query.kind == PuzzleKind::Win
            && value == Value::Win
            && position.subspace().is_movement();
        let mut left = if is_timed { base.winners_moves(&position)? } else { None };
        let task = task(base, &position, left, to_mate)?;
        let mut solved = false;
        for (index, &ply) in record.moves.iter().enumerate() {
            let (is_own, child) = (position.turn() == side, position.play_unchecked(ply));
            let meets_goal = child.outcome().is_some() || ply.converts() && !to_mate;
            if is_own {
                let is_slow = left.is_some() && !meets_goal && base.winners_moves(&child)? >= left;
                if -base.value(&child)? < value || is_slow {
                    let slip = Some(Slip::new(base, &position, ply, index + 1)?);
                    return Ok(Attempt { task, solved, slip, best: None, why: None });
                }
                left = left.map(|moves| moves.saturating_sub(1));
            }
            left = left.filter(|_| !meets_goal);
            solved |= left.is_none();
            position = child;
        }
        // Within the task every move makes progress. After it the solver may have gone in circles.
        let best = match solved {
            true => Player::best_moves(base, &record.game()?)?,
            false => base.line(&position, 1)?,
        };
        let best = best.first().map(Move::to_string);
        let plan = if solved { Plan::of(base, &record.start, Labels::Coordinates)? } else { None };
        let is_played = |plan: &Plan| {
            plan.line.first().is_some_and(|first| *first == record.moves[0].to_string())
        };
        Ok(Attempt {
            task,
            solved,
            slip: None,
            best,
            why: plan.filter(is_played).map(|plan| plan.why),
        })
    }
}

/// `moves` are those that the win may take, if it is timed.
fn task(
    base: &Tablebase,
    position: &Position,
    moves: Option<u16>,
    to_mate: bool,
) -> Result<String, Problem> {
    let (side, value) = (position.turn(), base.value(position)?);
    match (moves.map(|moves| counted(moves, "move", "moves")), value) {
        (Some(moves), _) if to_mate => Ok(format!("{side} wins in {moves}")),
        (Some(moves), _) => Ok(format!("{side} wins, and {} in {moves}", gain(position, side))),
        (None, Value::Loss) => Err(Problem::input(format!(
            "{side} has lost here whatever it plays, so this is no puzzle"
        ))),
        (None, _) => {
            let what = if value == Value::Win { "wins" } else { "holds the draw" };
            Ok(match base.has_only_move(position, value)? {
                true => format!("Find {side}’s only move that {what}"),
                false => format!("Find a move that {what} for {side}"),
            })
        }
    }
}

impl Slip {
    fn new(base: &Tablebase, position: &Position, played: Move, ply: usize) -> Result<Slip, Error> {
        let after = position.play_unchecked(played);
        let (text, line) = match -base.value(&after)? {
            // A mistake's own reason may name the better move, which is the solution.
            Value::Loss => {
                let why = Plan::of(base, &after, Labels::Coordinates)?.map(|plan| plan.why);
                (
                    format!("{played} loses. {}", why.unwrap_or_default()),
                    base.winning_line(&after, LONGEST_LINE)?,
                )
            }
            Value::Draw => (format!("{played} lets the win go."), Vec::new()),
            Value::Win => (format!("{played} still wins, but takes too long."), Vec::new()),
        };
        Ok(Slip { ply, text, refutation: line.iter().map(Move::to_string).collect() })
    }
}
