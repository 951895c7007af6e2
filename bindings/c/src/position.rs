//! Positions, as bitboards and as text.

use crate::database::{tablebase, MerelsDatabase};
use crate::pointers::{fill, read, read_text, write_text, Growing};
use crate::status::{call, Failure, MerelsMessage, MerelsStatus};
use merels::{notation, Ban, Position, Rules, Side};
use std::ffi::c_char;
use std::mem::offset_of;

/// Room for the text of any position or move.
#[allow(dead_code, reason = "only callers need it")]
pub const MERELS_TEXT_BYTES: usize = 64;

/// A player, and its place in an array of two.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum MerelsSide {
    MerelsWhite = 0,
    MerelsBlack = 1,
}

impl From<Side> for MerelsSide {
    fn from(side: Side) -> MerelsSide {
        match side {
            Side::White => MerelsSide::MerelsWhite,
            Side::Black => MerelsSide::MerelsBlack,
        }
    }
}

/// A position. Fill it in yourself, or have the library do so; each call checks it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MerelsPosition {
    pub size: usize,
    /// The bitboards, by MerelsSide.
    pub stones: [u32; 2],
    /// The stones still to be placed, by MerelsSide.
    pub hands: [u8; 2],
    /// The MerelsSide to move.
    pub turn: u8,
    /// The removals that it owes for mills that it has just closed. Only steps leave any.
    pub owed: u8,
    /// Plies since the last removal or placement, up to 65535.
    pub clock: u32,
    /// By MerelsSide, the point that a stone may not leave next and the one that it may not go back
    /// to, under rules that ban that. Two equal numbers mean no ban.
    pub bans: [[u8; 2]; 2],
}

// SAFETY: it begins with its size, and is all numbers.
unsafe impl Growing for MerelsPosition {
    const FIRST_SIZE: usize = offset_of!(MerelsPosition, clock) + 4;
}

impl From<Position> for MerelsPosition {
    fn from(position: Position) -> MerelsPosition {
        MerelsPosition {
            size: size_of::<MerelsPosition>(),
            stones: position.bitboards(),
            hands: Side::BOTH.map(|side| position.hand(side)),
            turn: MerelsSide::from(position.turn()) as u8,
            owed: position.owed(),
            clock: position.clock().into(),
            bans: Side::BOTH.map(|side| {
                position.ban(side).map_or([0; 2], |ban| [ban.from.bit(), ban.to.bit()])
            }),
        }
    }
}

impl MerelsPosition {
    #[inline(always)]
    fn under(self, rules: Rules) -> Result<Position, Failure> {
        let MerelsPosition { stones, hands, turn, owed, clock, bans, .. } = self;
        let Some(&turn) = Side::BOTH.get(usize::from(turn)) else {
            return Err(Failure::argument("`turn` is neither MERELS_WHITE nor MERELS_BLACK"));
        };
        let [Some(white), Some(black)] = stones.map(|bits| rules.board().points_of(bits)) else {
            return Position::from_bitboards(rules, stones, hands, turn).map_err(Failure::input);
        };
        let mut setup = merels::Setup::default();
        (setup.white, setup.black, setup.turn, setup.owed) = (white, black, turn, owed);
        [setup.white_hand, setup.black_hand] = hands;
        setup.clock = clock.try_into().map_err(|_| Failure::argument("`clock` is past 65535"))?;
        for ([from, to], ban) in bans.into_iter().zip([&mut setup.white_ban, &mut setup.black_ban])
        {
            if from != to {
                let points = rules.board().point_of_bit(from).zip(rules.board().point_of_bit(to));
                let (from, to) = points
                    .ok_or_else(|| Failure::argument("`bans` has a number that is no point"))?;
                *ban = Some(Ban { from, to });
            }
        }
        Position::new(rules, setup).map_err(Failure::input)
    }
}

/// The caller's position, checked against the rules.
///
/// # Safety
/// The pointer keeps the contract.
#[inline(always)]
pub(crate) unsafe fn position_at(
    position: *const MerelsPosition,
    rules: Rules,
) -> Result<Position, Failure> {
    // SAFETY: as above.
    unsafe { read(position, "position") }?.under(rules)
}

/// The empty board, with White to move.
#[no_mangle]
pub unsafe extern "C" fn merels_start(
    database: *const MerelsDatabase,
    position: *mut MerelsPosition,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            fill(
                position,
                "position",
                &[Position::start(tablebase(database)?.rules()).map_err(Failure::input)?.into()],
            )
        })
    }
}

/// Reads a position such as ".W..W..W.....B.......... b 6 7": the cells row by row from a7, the
/// side to move, and White's and Black's hands. It also reads Sanmill's FEN, MFEN and Malom's
/// clipboard. Moves may follow any of them, or the word for the empty board: "startpos moves d6 f4".
#[no_mangle]
pub unsafe extern "C" fn merels_read_position(
    database: *const MerelsDatabase,
    text: *const c_char,
    position: *mut MerelsPosition,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let rules = tablebase(database)?.rules();
            let found =
                notation::read_position(read_text(text, "text")?, rules).map_err(Failure::input)?;
            fill(position, "position", &[found.into()])
        })
    }
}

/// Writes a position in the first of those forms, into `capacity` bytes. The clock is written
/// only if the rules have a limit on plies.
#[no_mangle]
pub unsafe extern "C" fn merels_write_position(
    database: *const MerelsDatabase,
    position: *const MerelsPosition,
    text: *mut c_char,
    capacity: usize,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let position = position_at(position, tablebase(database)?.rules())?;
            write_text(text, capacity, &position.to_string())
        })
    }
}

/// Writes the options of `merels solve` that give the database's rules, such as "--stones 6
/// --no-flying", into `capacity` bytes. The standard game has none. Unlike MerelsRules, this has
/// every rule of every later library.
#[no_mangle]
pub unsafe extern "C" fn merels_write_rules(
    database: *const MerelsDatabase,
    text: *mut c_char,
    capacity: usize,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe { call(message, || write_text(text, capacity, &tablebase(database)?.rules().tag())) }
}
