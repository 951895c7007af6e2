//! The check that ends a pocket solve: positions of every subspace, as a user would probe them,
//! against the full tables. It covers the search, which the check of each block leaves out.

use super::{Context, SolveError};
use crate::spot_check::board;
use merels_game::{Position, Subspace};
use merels_tables::Tablebase;
use rayon::prelude::*;

/// For a subspace of movement, and for one of placement, where a probe can take a long search.
const POSITIONS: [u64; 2] = [200, 10];

pub(super) fn check(
    context: &Context,
    full: &Tablebase,
    subspaces: &[Subspace],
) -> Result<(), SolveError> {
    let pocket = Tablebase::open(context.directory)?;
    subspaces.par_iter().try_for_each(|&subspace| {
        let mut random = fastrand::Rng::with_seed(subspace.slot() as u64);
        (0..POSITIONS[usize::from(!subspace.is_movement())]).try_for_each(|_| {
            context.heed_stop()?;
            let (mover, other) = board(full.rules().board(), subspace, &mut random);
            let mut position = Position::new_unchecked(full.rules(), subspace, mover, other);
            let limit = position.limit();
            if let Some(limit) = limit.filter(|_| subspace.is_movement() && random.bool()) {
                let mut setup = position.setup();
                setup.clock = random.u16(..limit);
                position =
                    Position::new(full.rules(), setup).map_err(merels_tables::Error::from)?;
            }
            let truth = full.probe(&position)?;
            let moves = truth.dtc.map(|dtc| dtc.winners_moves(truth.value));
            let agrees = pocket.value(&position)? == truth.value
                && pocket.winners_moves(&position)? == moves;
            if agrees { Ok(()) } else { Err(SolveError::Inconsistent(position)) }
        })
    })
}
