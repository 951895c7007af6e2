//! The rank and the hold of a draw, held against its moves.
//!
//! That each rank is its best move's would not be enough, since a circle of moves bears out any rank.
//! The holds rule that out: they fall with every move of a side that presses.

use merels_game::{DrawRank, Move, Position, Value};
use merels_tables::format::TableKind;
use merels_tables::{Error, Tablebase};

/// The first table whose entry does not follow from the `drawing` moves, and what is wrong.
pub(super) fn examine_draw(
    tablebase: &Tablebase,
    position: &Position,
    drawing: &[Move],
) -> Result<Option<(TableKind, String)>, Error> {
    let tables = &tablebase.tables();
    let (stored, (rank, keeping)) =
        (tables.rank(position)?, best_rank(tablebase, position, drawing)?);
    if stored != rank {
        let problem = format!("its rank is stored as {stored}, but its moves give {rank}");
        return Ok(Some((TableKind::Rank, problem)));
    }
    if !position.subspace().is_movement() {
        return Ok(None);
    }
    let mut hold = 0;
    if Some(rank) < tables.own_rank(position.subspace()) {
        hold = 1;
        for &ply in keeping.iter().filter(|ply| !ply.converts()) {
            hold = hold.max(1 + least_hold(tablebase, &position.play_unchecked(ply), -rank)?);
        }
    }
    let stored = tables.hold(position)?;
    let problem = || format!("its hold is stored as {stored}, but its moves give {hold}");
    Ok((stored != hold).then(|| (TableKind::Hold, problem())))
}

/// The best rank that some drawing moves give, and those that give it. A full board has 0.
fn best_rank(
    tablebase: &Tablebase,
    position: &Position,
    drawing: &[Move],
) -> Result<(DrawRank, Vec<Move>), Error> {
    let rank = |&ply| Ok((-tablebase.tables().rank(&position.play_unchecked(ply))?, ply));
    let ranks = drawing.iter().map(rank).collect::<Result<Vec<_>, Error>>()?;
    let best = ranks.iter().map(|&(rank, _)| rank).max().unwrap_or(DrawRank(0));
    Ok((best, ranks.into_iter().filter(|&(rank, _)| rank == best).map(|(_, ply)| ply).collect()))
}

/// The least hold that a side can move to while it keeps its rank; 0 for a removal.
fn least_hold(tablebase: &Tablebase, position: &Position, rank: DrawRank) -> Result<u16, Error> {
    let mut least = u16::from(u8::MAX);
    for ply in position.moves() {
        let child = position.play_unchecked(ply);
        if tablebase.value(&child)? == Value::Draw && tablebase.tables().rank(&child)? == -rank {
            least = least.min(if ply.converts() { 0 } else { tablebase.tables().hold(&child)? });
        }
    }
    Ok(least)
}
