//! The board, for an app to draw.

use crate::database::{tablebase, MerelsDatabase};
use crate::pointers::{fill, Growing};
use crate::status::{call, MerelsMessage, MerelsStatus};
use merels::Board;
use std::mem::offset_of;

/// The points of a database's board. Each array has an entry for each point, and then zeros.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MerelsBoard {
    pub size: usize,
    /// How many points there are: 24, or 9, 16 or 17.
    pub points: u32,
    /// The bitboard of each point's neighbours.
    pub neighbours: [u32; 24],
    /// Each point's file, from 0 for a.
    pub files: [u8; 24],
    /// Each point's rank, from 0 for the bottom one.
    pub ranks: [u8; 24],
}

// SAFETY: it begins with its size, and is never read.
unsafe impl Growing for MerelsBoard {
    const FIRST_SIZE: usize = offset_of!(MerelsBoard, ranks) + 24;
}

impl From<Board> for MerelsBoard {
    fn from(board: Board) -> MerelsBoard {
        let (size, points) = (size_of::<MerelsBoard>(), board.size().into());
        let mut drawn =
            MerelsBoard { size, points, neighbours: [0; 24], files: [0; 24], ranks: [0; 24] };
        for point in board.points() {
            let number = usize::from(point.bit());
            drawn.neighbours[number] = board.neighbours(point.into()).bits();
            (drawn.files[number], drawn.ranks[number]) = point.coordinates();
        }
        drawn
    }
}

/// Where the points of the database's board lie, and which are joined.
#[no_mangle]
pub unsafe extern "C" fn merels_board(
    database: *const MerelsDatabase,
    board: *mut MerelsBoard,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || fill(board, "board", &[tablebase(database)?.rules().board().into()]))
    }
}
