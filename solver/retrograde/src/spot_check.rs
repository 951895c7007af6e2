//! The check that ends a solve: some positions against their children, through the finished files.
//!
//! It shares nothing with the kernels, so it catches a machine or a build that gets them wrong
//! throughout. One wrong value takes `verify`.

use super::error::SolveError;
use merels_game::{Board, Points, Position, Subspace};
use merels_tables::Tablebase;
use rayon::prelude::*;
use std::path::Path;
use std::time::{Duration, Instant};

const POSITIONS: u64 = 640;

/// On a slow disk it checks fewer.
const PATIENCE: Duration = Duration::from_millis(600);

pub(super) fn check(directory: &Path) -> Result<(), SolveError> {
    let (began, base) = (Instant::now(), Tablebase::open(directory)?);
    let subspaces = Vec::from_iter(base.stats().subspaces.iter().map(|stats| stats.subspace));
    (0..POSITIONS).into_par_iter().try_for_each(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        // The first is of the subspace that was solved from all the others.
        let top = subspaces.iter().max_by_key(|s| (s.mover_hand + s.other_hand, s.mover + s.other));
        let subspace = if seed == 0 { top } else { random.choice(&subspaces) };
        let Some(&subspace) = subspace.filter(|_| seed == 0 || began.elapsed() < PATIENCE) else {
            return Ok(());
        };
        let (mover, other) = board(base.rules().board(), subspace, &mut random);
        let position = Position::new_unchecked(base.rules(), subspace, mover, other);
        let (worth, moves) = (base.probe(&position)?, base.moves(&position)?);
        let agrees = moves.first().is_none_or(|best| {
            (best.evaluation.value, best.evaluation.leading_distance(), best.evaluation.draw_rank)
                == (worth.value, worth.leading_distance(), worth.draw_rank)
        });
        if agrees { Ok(()) } else { Err(SolveError::Inconsistent(position)) }
    })
}

pub(super) fn board(
    board: Board,
    subspace: Subspace,
    random: &mut fastrand::Rng,
) -> (Points, Points) {
    let mut points = Vec::from_iter(board.points());
    random.shuffle(&mut points);
    let (mover, rest) = points.split_at(subspace.mover.into());
    (mover.iter().copied().collect(), rest[..subspace.other.into()].iter().copied().collect())
}
