//! Puzzles: drawing one by lot, and judging the moves that are tried in it.

use super::{Problem, Query};
use merels::answer::{USUAL_LINE, conversion, counted};
use merels::play::Player;
use merels::sample::{Distances, Order, SampleError, Sampler, Selection};
use merels::{Error, Metric, Move, Points, Position, Subspace, Tablebase, Value};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The positions that are looked at for one puzzle.
const CANDIDATES: u64 = 1500;

/// With fewer moves to choose from, a guess would do.
const FEWEST_MOVES: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum PuzzleKind {
    /// Exactly one move holds the draw.
    #[default]
    Only,
    /// A win in so many moves.
    Win,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Difficulty {
    #[default]
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    /// The moves of the win; or those that it takes to refute the most tempting of the wrong tries.
    fn moves(self) -> RangeInclusive<u16> {
        match self {
            Difficulty::Easy => 2..=2,
            Difficulty::Medium => 3..=4,
            Difficulty::Hard => 5..=7,
        }
    }
}

/// Whether wins are counted to the end of the game, and not to the next removal.
fn counts_to_mate(base: &Tablebase, position: &Position) -> Result<bool, Error> {
    Ok(base.depth(position)? == Metric::Dtm)
}

/// A position of movement that makes such a puzzle.
pub(super) fn draw(base: &Tablebase, query: &Query) -> Result<String, Problem> {
    let (stats, moves) = (base.stats(), query.difficulty.moves());
    // What is solved first tells whether there is anything to play with.
    let ending = base.rules().subspaces()[0];
    let mut points = base.rules().board().points();
    let [mover, other] = [ending.mover, ending.other]
        .map(|stones| Points::from_iter(points.by_ref().take(stones.into())));
    base.require_play(&Position::new_unchecked(base.rules(), ending, mover, other))?;
    let depth = base.metric_of(ending)?;
    let mut order = Order::new(Selection::Uniform { count: CANDIDATES, seed: query.seed });
    let solved = stats.subspaces.iter().map(|stats| stats.subspace);
    // Games seldom see lopsided endings, or all stones scattered at random.
    let is_usual = |one: &Subspace| {
        one.is_movement() && one.mover.abs_diff(one.other) <= 1 && one.mover.max(one.other) <= 7
    };
    order.subspaces = solved
        .filter(is_usual)
        .filter(|&one| base.metric_of(one).is_ok_and(|own| own == depth))
        .collect();
    order.only_move = query.kind == PuzzleKind::Only;
    order.value = Some(if order.only_move { Value::Draw } else { Value::Win });
    let plies = Distances::new(2 * moves.start() - 1, 2 * moves.end() - 1);
    match depth {
        Metric::Dtm if query.kind == PuzzleKind::Win => order.dtm = Some(plies),
        Metric::Dtc if query.kind == PuzzleKind::Win => order.dtc = Some(plies),
        _ => {}
    }
    let none = || Problem::input("this game has few puzzles of that kind; choose another");
    let failed = |error| if let SampleError::Failed(error) = error { error.into() } else { none() };
    for sample in Sampler::new(base, &order).map_err(failed)? {
        let position = sample.map_err(failed)?.position;
        if position.moves().count() >= FEWEST_MOVES
            && length(base, &position, query.kind)?.is_some_and(|length| moves.contains(&length))
        {
            return Ok(position.to_string());
        }
    }
    Err(none())
}

/// What a puzzle's difficulty goes by. `None` if a removal gives its solution away.
fn length(base: &Tablebase, position: &Position, kind: PuzzleKind) -> Result<Option<u16>, Error> {
    if kind == PuzzleKind::Win {
        return base.winners_moves(position);
    }
    let moves = base.moves_by_worth(position)?;
    let Some((_, wrong)) = moves.split_first().filter(|(best, _)| !best.ply.converts()) else {
        return Ok(None);
    };
    let mut longest = None;
    for ranked in wrong {
        // A refutation is seen once it takes a stone, however long the game then goes on.
        let child = position.play_unchecked(ranked.ply);
        let by_dtc = base.probe(&child)?.dtc.map(|dtc| dtc.winners_moves(Value::Win));
        longest = longest.max(if by_dtc.is_some() { by_dtc } else { base.winners_moves(&child)? });
    }
    Ok(longest)
}

/// How far the moves of a query have come. The solver's are the first and every other one.
#[derive(Serialize)]
pub(super) struct Attempt {
    task: String,
    /// Whether the task has been met. The game can be played on.
    solved: bool,
    /// The solver's first wrong move. Nothing after it is judged.
    slip: Option<Slip>,
    /// Otherwise the next move of either side, at its best.
    best: Option<String>,
}

#[derive(Serialize)]
struct Slip {
    /// Counted from 1.
    ply: usize,
    text: String,
    refutation: Vec<String>,
}

impl Attempt {
    pub(super) fn new(base: &Tablebase, query: &Query) -> Result<Attempt, Problem> {
        let record = query.record(base.rules())?;
        let (mut position, side) = (record.start, record.start.turn());
        base.require_play(&position)?;
        let (value, to_mate) = (base.value(&position)?, counts_to_mate(base, &position)?);
        let is_timed = query.kind == PuzzleKind::Win && value == Value::Win;
        let mut left = if is_timed { base.winners_moves(&position)? } else { None };
        let task = match (left.map(|moves| counted(moves, "move", "moves")), value) {
            (Some(moves), _) if to_mate => format!("{side} wins in {moves}"),
            (Some(moves), _) => format!("{side} wins: force {} in {moves}", conversion(&position)),
            (None, Value::Loss) => {
                return Err(Problem::input(format!(
                    "{side} has lost here whatever it plays, so this is no puzzle"
                )));
            }
            (None, _) => {
                let holding = base
                    .moves(&position)?
                    .iter()
                    .filter(|ranked| ranked.evaluation.value == value)
                    .count();
                format!(
                    "Find {side}’s {} that holds the {value}",
                    if holding == 1 { "only move" } else { "move" }
                )
            }
        };
        let mut solved = false;
        for (index, &ply) in record.moves.iter().enumerate() {
            let (is_own, child) = (position.turn() == side, position.play_unchecked(ply));
            let meets_goal = child.outcome().is_some() || ply.converts() && !to_mate;
            if is_own {
                let worth = -base.value(&child)?;
                let fault = match left {
                    _ if worth == Value::Loss => Some("loses"),
                    _ if worth < value => Some("lets the win go"),
                    Some(moves) if !meets_goal && base.winners_moves(&child)? >= Some(moves) => {
                        Some("still wins, but takes too long")
                    }
                    _ => None,
                };
                if let Some(fault) = fault {
                    let refutation =
                        base.line(&child, USUAL_LINE)?.iter().map(Move::to_string).collect();
                    let slip = Slip { ply: index + 1, text: format!("{ply} {fault}"), refutation };
                    return Ok(Attempt { task, solved, slip: Some(slip), best: None });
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
        Ok(Attempt { task, solved, slip: None, best })
    }
}
