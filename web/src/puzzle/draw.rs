//! Finding a position that makes a puzzle.

use super::{PuzzleKind, Stage};
use crate::{Problem, Query};
use fastrand::Rng;
use merels::explain::{Motif, Plan};
use merels::notation::Labels;
use merels::play::{Game, Level, Player};
use merels::sample::{Distances, Order, SampleError, Sampler, Selection};
use merels::{Error, Metric, Points, Position, Side, Tablebase, Value};
use serde::Serialize;

/// The positions of an ending that are looked at for one puzzle, and the games for one from placing.
const CANDIDATES: u64 = 1500;
const GAMES: u32 = 300;

/// The boards of a pocket database that are looked at for positions with an only move. Where those
/// are rare, the sampler would go through the whole ending, which there takes minutes.
const POCKET_BOARDS: u64 = 60_000;

/// With fewer moves to choose from, a guess would do.
const FEWEST_MOVES: usize = 4;

#[derive(Serialize)]
pub(crate) struct Puzzle {
    position: Position,
    theme: Option<Motif>,
    ending: String,
}

/// One puzzle that fits the query, or none if the search meets none. It is a list because the
/// static site answers with all that it has in stock.
pub(crate) fn draw(base: &Tablebase, query: &Query) -> Result<Vec<Puzzle>, Problem> {
    // What is solved first tells whether there is anything to play with.
    let (rules, mut chance) = (base.rules(), Rng::with_seed(query.seed));
    let (first, mut points) = (rules.subspaces()[0], rules.board().points());
    let [mover, other] = [first.mover, first.other]
        .map(|stones| Points::from_iter(points.by_ref().take(stones.into())));
    base.require_play(&Position::new_unchecked(rules, first, mover, other))?;

    let mut stages = Stage::all(base);
    stages.retain(|stage| query.ending.is_empty() || stage.to_string() == query.ending);
    stages.sort_by_cached_key(|_| chance.u32(..));
    for stage in stages {
        let found = match stage {
            Stage::Placing => from_games(base, query, &mut chance)?,
            Stage::Ending(..) => from_ending(base, query, stage)?,
        };
        if let Some((position, theme)) = found {
            let colour = Side::BOTH[usize::from(chance.bool())];
            let recoloured = position.seen_as(colour).filter(|_| stage != Stage::Placing);
            let position = recoloured.unwrap_or(position);
            return Ok(vec![Puzzle { position, theme, ending: stage.to_string() }]);
        }
    }
    Ok(Vec::new())
}

type Found = Option<(Position, Option<Motif>)>;

fn from_ending(base: &Tablebase, query: &Query, stage: Stage) -> Result<Found, Error> {
    let is_only = query.kind == PuzzleKind::Only;
    let sifts_here = is_only && base.is_pocket();
    let count = if sifts_here { POCKET_BOARDS } else { CANDIDATES };
    let mut order = Order::new(Selection::Uniform { count, seed: query.seed });
    order.subspaces = stage.subspaces(base);
    order.only_move = is_only && !sifts_here;
    order.value = Some(if is_only { Value::Draw } else { Value::Win });
    let moves = query.difficulty.moves();
    let plies = Distances::new(2 * moves.start() - 1, 2 * moves.end() - 1);
    match base.metric_of(order.subspaces[0])? {
        Metric::Dtm if query.kind == PuzzleKind::Win => order.dtm = Some(plies),
        Metric::Dtc if query.kind == PuzzleKind::Win => order.dtc = Some(plies),
        _ => {}
    }
    let search = || -> Result<Found, SampleError> {
        let mut judged = 0;
        for sample in Sampler::new(base, &order)? {
            let position = sample?.position;
            if sifts_here && !base.has_only_move(&position, Value::Draw)? {
                continue;
            }
            let found = judge(base, query, position)?;
            judged += 1;
            if found.is_some() || judged == CANDIDATES {
                return Ok(found);
            }
        }
        Ok(None)
    };
    match search() {
        Err(SampleError::Failed(
            error @ (Error::Damaged { .. } | Error::Io { .. } | Error::Cancelled),
        )) => Err(error),
        found => Ok(found.ok().flatten()),
    }
}

/// Stones that are strewn at random look like no game, so these come from games between beginners.
fn from_games(base: &Tablebase, query: &Query, chance: &mut Rng) -> Result<Found, Error> {
    let value = if query.kind == PuzzleKind::Only { Value::Draw } else { Value::Win };
    for _ in 0..GAMES {
        let mut player = Player::new(Level::Easy, chance.u64(..));
        let mut game = Game::new(Position::start(base.rules())?);
        while game.ending().is_none() && game.position().subspace().places() {
            let Some(ply) = player.choose(base, &game)? else { break };
            game.play_unchecked(ply);
            let position = game.position().without_clock();
            // With a mill to close or to stop, the first move would need no thought.
            let is_calm = position.open_mills().is_empty() && position.threats().is_empty();
            if is_calm
                && position.subspace().places()
                && base.value(&position)? == value
                && base.has_only_move(&position, value)?
                && let Some(found) = judge(base, query, position)?
            {
                return Ok(Some(found));
            }
        }
    }
    Ok(None)
}

/// A candidate with its theme, if it has the difficulty and the theme that are asked for.
fn judge(base: &Tablebase, query: &Query, position: Position) -> Result<Found, Error> {
    if position.moves().count() < FEWEST_MOVES {
        return Ok(None);
    }
    let range = query.difficulty.moves();
    let plan = |at: &Position| Plan::of(base, at, Labels::Coordinates);
    let moves_of = |plan: &Plan| plan.line.len().div_ceil(2) as u16;
    let (moves, plan) = match query.kind {
        PuzzleKind::Win if position.subspace().is_movement() => {
            let moves = base.winners_moves(&position)?.filter(|moves| range.contains(moves));
            (moves, if moves.is_some() { plan(&position)? } else { None })
        }
        PuzzleKind::Win => plan(&position).map(|plan| (plan.as_ref().map(moves_of), plan))?,
        PuzzleKind::Only => {
            let mut longest: Option<Plan> = None;
            for ply in position.moves() {
                match plan(&position.play_unchecked(ply))? {
                    // A removal gives the solution away.
                    None if !ply.removed().is_empty() => return Ok(None),
                    Some(plan) if moves_of(&plan) > *range.end() => return Ok(None),
                    other => longest = longest.into_iter().chain(other).max_by_key(moves_of),
                }
            }
            (longest.as_ref().map(moves_of), longest)
        }
    };
    let theme = plan.and_then(|plan| plan.motif);
    let fits = moves.is_some_and(|moves| range.contains(&moves))
        && query.theme.is_none_or(|wanted| theme == Some(wanted));
    Ok(fits.then_some((position, theme)))
}
