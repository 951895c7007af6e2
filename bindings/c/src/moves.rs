//! Moves and steps: their names, and making one.

use crate::database::{tablebase, MerelsDatabase};
use crate::pointers::{check_room, fill, not_null, read_text, write, write_text};
use crate::position::{position_at, MerelsPosition};
use crate::status::{call, Failure, MerelsMessage, MerelsStatus};
use merels::play::Game;
use merels::{notation, Board, IllegalMove, Move, Point, Position};
use std::ffi::c_char;

/// In a MerelsMove, in place of a point.
pub const MERELS_NO_POINT: i16 = -1;

/// A move or a step: d6 is {-1, 9, 0}, a1-d1 is {6, 5, 0}, and xg4 is {-1, -1, 1 << 3}.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MerelsMove {
    /// The point that the stone leaves, or MERELS_NO_POINT.
    pub from: i16,
    /// The point that it lands on, or MERELS_NO_POINT for a removal alone.
    pub to: i16,
    /// The bitboard of the stones that are removed.
    pub removed: u32,
}

impl From<Move> for MerelsMove {
    fn from(ply: Move) -> MerelsMove {
        let number = |point: Option<Point>| point.map_or(MERELS_NO_POINT, |at| at.bit().into());
        let (from, to) = (number(ply.origin()), number(ply.target()));
        MerelsMove { from, to, removed: ply.removed().bits() }
    }
}

impl MerelsMove {
    pub(crate) fn on(self, board: Board) -> Result<Move, Failure> {
        let MerelsMove { from, to, removed } = self;
        let point = |number: i16| match number {
            MERELS_NO_POINT => Some(None),
            _ => number.try_into().ok().and_then(|bit| board.point_of_bit(bit)).map(Some),
        };
        match (point(from), point(to), board.points_of(removed)) {
            (Some(from), Some(to), Some(removed))
                if removed.len() <= 2
                    && (to.is_some() || from.is_none() && !removed.is_empty()) =>
            {
                Ok(Move::new(from, to, removed))
            }
            _ => Err(Failure::argument(format_args!(
                "{{{from}, {to}, {removed:#x}}} is no MerelsMove; points are 0 to {}, and a move \
                 lands a stone, removes one or two, or does both",
                board.size() - 1
            ))),
        }
    }
}

/// Makes a whole move, or one step of a move.
pub(crate) fn make(game: &mut Game, ply: Move) -> Result<(), IllegalMove> {
    game.play(ply).or_else(|illegal| {
        let step = game.position().steps().into_iter().find(|&step| Move::from(step) == ply);
        game.step(step.ok_or(illegal)?)
    })
}

fn read_move_or_step(text: &str, position: &Position) -> Result<Move, merels::Error> {
    let mut steps = position.steps().into_iter();
    let step = steps.find(|step| step.to_string().eq_ignore_ascii_case(text.trim()));
    step.map_or_else(|| Ok(notation::read_move(text, position)?), |step| Ok(step.into()))
}

/// Reads a move or a step that is legal in a position: "d6", "a1-d1", "d5xg4" or "xg4".
#[no_mangle]
pub unsafe extern "C" fn merels_read_move(
    database: *const MerelsDatabase,
    position: *const MerelsPosition,
    text: *const c_char,
    ply: *mut MerelsMove,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let position = position_at(position, tablebase(database)?.rules())?;
            write(ply, "ply", read_move_or_step(read_text(text, "text")?, &position)?.into())
        })
    }
}

/// Writes the name of a move or a step on the board of 24 points into `capacity` bytes.
#[no_mangle]
pub unsafe extern "C" fn merels_write_move(
    ply: MerelsMove,
    text: *mut c_char,
    capacity: usize,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe { call(message, || write_text(text, capacity, &ply.on(Board::Plain)?.to_string())) }
}

/// The same on the database's board, whichever that is.
#[no_mangle]
pub unsafe extern "C" fn merels_write_board_move(
    database: *const MerelsDatabase,
    ply: MerelsMove,
    text: *mut c_char,
    capacity: usize,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let board = tablebase(database)?.rules().board();
            write_text(text, capacity, &ply.on(board)?.to_string())
        })
    }
}

/// Changes a position by a legal move or step. A step that closes a mill keeps the turn, and sets
/// `owed`.
#[no_mangle]
pub unsafe extern "C" fn merels_play(
    database: *const MerelsDatabase,
    position: *mut MerelsPosition,
    ply: MerelsMove,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let mut game = Game::new(position_at(position, tablebase(database)?.rules())?);
            let ply = ply.on(game.position().board())?;
            make(&mut game, ply).map_err(Failure::input)?;
            fill(position, "position", &[MerelsPosition::from(*game.position())])
        })
    }
}

/// # Safety
/// The pointers keep the contract, and `moves` has `capacity` entries.
pub(crate) unsafe fn write_moves(
    found: &[MerelsMove],
    moves: *mut MerelsMove,
    capacity: usize,
    count: *mut usize,
) -> Result<(), Failure> {
    not_null(count, "count")?;
    // SAFETY: as above; the array is written only if it has room.
    unsafe {
        if (1..=capacity).contains(&found.len()) {
            not_null(moves, "moves")?;
            moves.copy_from_nonoverlapping(found.as_ptr(), found.len());
        }
        write(count, "count", found.len())?;
    }
    check_room(found.len(), capacity)
}

/// Every legal move; none if the game is over. It reads no table, so the position need not be solved.
///
/// `moves` has `capacity` entries. `*count` is set with MERELS_TOO_SMALL too, so a `capacity` of 0,
/// with which `moves` may be NULL, asks for the room that is needed.
#[no_mangle]
pub unsafe extern "C" fn merels_legal_moves(
    database: *const MerelsDatabase,
    position: *const MerelsPosition,
    moves: *mut MerelsMove,
    capacity: usize,
    count: *mut usize,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let legal = position_at(position, tablebase(database)?.rules())?.moves();
            write_moves(&Vec::from_iter(legal.map(MerelsMove::from)), moves, capacity, count)
        })
    }
}

/// As merels_legal_moves, by steps.
#[no_mangle]
pub unsafe extern "C" fn merels_legal_steps(
    database: *const MerelsDatabase,
    position: *const MerelsPosition,
    moves: *mut MerelsMove,
    capacity: usize,
    count: *mut usize,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let legal = position_at(position, tablebase(database)?.rules())?.steps().into_iter();
            write_moves(
                &Vec::from_iter(legal.map(|step| Move::from(step).into())),
                moves,
                capacity,
                count,
            )
        })
    }
}
