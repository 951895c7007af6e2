//! The opening tree, up to symmetry.

use crate::notation::{Labels, write_move};
use crate::play::Game;
use crate::{Error, Evaluation, Move, Position, Tablebase};
use merels_tables::tablebase::haste;
use serde::Serialize;
use std::collections::HashSet;

/// The most classes that a walk may meet, over all its plies. Seven plies from the empty board fit.
pub const MOST_OPENINGS: usize = 2_000_000;

/// One class of positions under the board's symmetries.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// One way to reach it: the game's own moves, and then those of the walk.
    pub moves: Vec<String>,
    /// The position after those moves.
    pub position: Position,
    /// Its worth for the side to move.
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// In a draw, the [chance](Tablebase::trap) that the side to move goes wrong.
    pub trap: Option<f64>,
}

/// A class, with the move that first reached it and the place of that move's start in the ply before.
struct Node {
    position: Position,
    from: Option<(usize, Move)>,
}

/// Every class of positions that is `plies` on from a game, the best for the side that has just
/// moved first. A line that ends sooner is left out.
pub fn list(
    tablebase: &Tablebase,
    game: &Game,
    plies: usize,
    labels: Labels,
) -> Result<impl ExactSizeIterator<Item = Opening> + use<>, Error> {
    // A missing table is told of before the walk.
    tablebase.value(game.position())?;
    let layers = walk(game.position(), plies)?;
    let last = Vec::from_iter(layers.last().into_iter().flatten().map(|node| node.position));
    let judge = |position: &Position| Ok((tablebase.probe(position)?, tablebase.trap(position)?));
    let worths = tablebase.batch(&last, judge).map_err(|failed| failed.error)?;
    let mut found = Vec::from_iter(worths.into_iter().enumerate());
    found.sort_by_key(|(_, (worth, trap))| {
        let plies = haste(-worth.value, worth.leading_distance());
        (worth.value, worth.draw_rank, plies, std::cmp::Reverse(trap.map(f64::to_bits)))
    });
    let game = game.clone();
    Ok(found.into_iter().map(move |(mut place, (evaluation, trap))| {
        let (position, mut path) = (last[place], Vec::new());
        for layer in layers.iter().rev() {
            path.extend(layer[place].from.map(|(_, ply)| ply));
            place = layer[place].from.map_or(0, |(parent, _)| parent);
        }
        path.reverse();
        if let Some(first) = path.first_mut() {
            *first = game.whole(*first);
        }
        let open = game.half_made().filter(|_| path.is_empty());
        let moves = game.moves().iter().chain(&open).chain(&path);
        Opening {
            moves: moves.map(|&ply| write_move(ply, labels)).collect(),
            position,
            evaluation,
            trap,
        }
    }))
}

fn walk(start: &Position, plies: usize) -> Result<Vec<Vec<Node>>, Error> {
    let (mut layers, mut met) = (vec![vec![Node { position: *start, from: None }]], 1);
    for done in 0..plies {
        let (mut next, mut seen) = (Vec::new(), HashSet::new());
        for (parent, Node { position, .. }) in layers[done].iter().enumerate() {
            let mut moves = Vec::from_iter(position.moves());
            moves.sort_by_key(Move::name_order);
            for ply in moves {
                let child = position.play_unchecked(ply);
                let clock = child.limit().map(|_| child.clock());
                if seen.insert((child.canonical().0.key(), clock)) {
                    next.push(Node { position: child, from: Some((parent, ply)) });
                }
            }
            if met + next.len() > MOST_OPENINGS {
                return Err(Error::Input(format!(
                    "{plies} plies lead through more than {MOST_OPENINGS} positions; ask for at most {done}"
                )));
            }
        }
        met += next.len();
        layers.push(next);
        if layers[done + 1].is_empty() {
            break;
        }
    }
    Ok(layers)
}
