//! What positions and moves are worth.

use crate::database::{tablebase, MerelsDatabase};
use crate::moves::{write_moves, MerelsMove};
use crate::pointers::{fill, not_null, write, Growing};
use crate::position::{position_at, MerelsPosition};
use crate::status::{call, Failure, MerelsMessage, MerelsStatus};
use merels::{Distance, Evaluation, Move, Value};
use std::mem::offset_of;

/// In a MerelsEvaluation, the distance of a draw, and one that the database lacks.
pub const MERELS_NO_DISTANCE: i32 = -1;

/// In a MerelsEvaluation, the rank of a win or a loss, and one that the database lacks.
pub const MERELS_NO_RANK: i32 = -1000;

/// The result with best play, for the side to move; of a move, for the side that makes it.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum MerelsValue {
    MerelsLoss = -1,
    MerelsDraw = 0,
    MerelsWin = 1,
}

impl From<Value> for MerelsValue {
    #[inline]
    fn from(value: Value) -> MerelsValue {
        match value {
            Value::Loss => MerelsValue::MerelsLoss,
            Value::Draw => MerelsValue::MerelsDraw,
            Value::Win => MerelsValue::MerelsWin,
        }
    }
}

/// A value with its distances, which the winner shortens and the loser stretches. Those of a move
/// include the move, and those of a finished game are 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MerelsEvaluation {
    pub size: usize,
    pub value: MerelsValue,
    /// Plies up to and including the next removal, or until a side is blocked. There is none while
    /// stones are in hand, except in Lasker Morris, where a placement also ends the count.
    pub dtc: i32,
    /// Plies to the end of the game.
    pub dtm: i32,
    /// How good a draw is, after `merels solve --ultra`. Greater is better, and 0 is even.
    pub draw_rank: i32,
}

// SAFETY: it begins with its size, and is never read.
unsafe impl Growing for MerelsEvaluation {
    const FIRST_SIZE: usize = offset_of!(MerelsEvaluation, draw_rank) + 4;
}

impl From<Evaluation> for MerelsEvaluation {
    fn from(found: Evaluation) -> MerelsEvaluation {
        let plies =
            |distance: Option<Distance>| distance.map_or(MERELS_NO_DISTANCE, |d| d.0.into());
        MerelsEvaluation {
            size: size_of::<MerelsEvaluation>(),
            value: found.value.into(),
            dtc: plies(found.dtc),
            dtm: plies(found.dtm),
            draw_rank: found.draw_rank.map_or(MERELS_NO_RANK, |rank| rank.0.into()),
        }
    }
}

/// The value alone. This is the fastest probe.
#[no_mangle]
pub unsafe extern "C" fn merels_value(
    database: *const MerelsDatabase,
    position: *const MerelsPosition,
    value: *mut MerelsValue,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let tablebase = tablebase(database)?;
            let found = tablebase.value(&position_at(position, tablebase.rules())?)?;
            write(value, "value", found.into())
        })
    }
}

/// The value with the distances and the rank that the database has.
#[no_mangle]
pub unsafe extern "C" fn merels_probe(
    database: *const MerelsDatabase,
    position: *const MerelsPosition,
    evaluation: *mut MerelsEvaluation,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let tablebase = tablebase(database)?;
            let found = tablebase.probe(&position_at(position, tablebase.rules())?)?;
            fill(evaluation, "evaluation", &[found.into()])
        })
    }
}

/// # Safety
/// The pointers keep the contract, and both arrays have `capacity` entries.
unsafe fn list(
    found: impl Iterator<Item = (Move, Evaluation)>,
    moves: *mut MerelsMove,
    evaluations: *mut MerelsEvaluation,
    capacity: usize,
    count: *mut usize,
) -> Result<(), Failure> {
    let (plies, worths): (Vec<MerelsMove>, Vec<MerelsEvaluation>) =
        found.map(|(ply, worth)| (MerelsMove::from(ply), MerelsEvaluation::from(worth))).unzip();
    not_null(count, "count")?;
    // SAFETY: as above; the arrays are written only if they have room.
    unsafe {
        if (1..=capacity).contains(&plies.len()) {
            not_null(moves, "moves")?;
            fill(evaluations, "evaluations", &worths)?;
        }
        write_moves(&plies, moves, capacity, count)
    }
}

/// Every legal move with its worth, best first; none if the game is over.
///
/// Both arrays have `capacity` entries, and only the first evaluation needs MERELS_INIT. `*count` is
/// set with MERELS_TOO_SMALL too, so a `capacity` of 0, with which the arrays may be NULL, asks
/// for the room that is needed.
#[no_mangle]
pub unsafe extern "C" fn merels_moves(
    database: *const MerelsDatabase,
    position: *const MerelsPosition,
    moves: *mut MerelsMove,
    evaluations: *mut MerelsEvaluation,
    capacity: usize,
    count: *mut usize,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let tablebase = tablebase(database)?;
            let found = tablebase.moves(&position_at(position, tablebase.rules())?)?.into_iter();
            let found = found.map(|ranked| (ranked.ply, ranked.evaluation));
            list(found, moves, evaluations, capacity, count)
        })
    }
}

/// As merels_moves, by steps. One that closes a mill is worth what its best removal is.
#[no_mangle]
pub unsafe extern "C" fn merels_steps(
    database: *const MerelsDatabase,
    position: *const MerelsPosition,
    moves: *mut MerelsMove,
    evaluations: *mut MerelsEvaluation,
    capacity: usize,
    count: *mut usize,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let tablebase = tablebase(database)?;
            let found = tablebase.steps(&position_at(position, tablebase.rules())?)?.into_iter();
            let found = found.map(|(step, evaluation)| (step.into(), evaluation));
            list(found, moves, evaluations, capacity, count)
        })
    }
}
