//! A game with its history: how it stands, and what to play.

use crate::database::{tablebase, MerelsDatabase};
use crate::moves::{make, MerelsMove};
use crate::pointers::{fill, not_null, read, write, write_text, Growing};
use crate::position::{position_at, MerelsPosition, MerelsSide};
use crate::status::{call, Failure, MerelsMessage, MerelsStatus};
use merels::notation::Labels;
use merels::play::{DrawRules, Game, Level, Player};
use merels::review::Mistake;
use merels::{Ending, Move, Position, Rules, Side};
use merels_advice::solve_command;
use std::ffi::c_char;
use std::mem::offset_of;

/// The most moves and steps of a MerelsGame.
pub const MERELS_MAX_HISTORY: usize = 10000;

/// In a MerelsGame, for play with no limit but the database's own. It is the same as 0.
pub const MERELS_NO_LIMIT: i32 = -1;

/// In a MerelsResult, the winner of a game that is drawn or goes on.
pub const MERELS_NOBODY: i32 = -1;

/// Room for any text of merels_explain.
#[allow(dead_code, reason = "only callers need it")]
pub const MERELS_EXPLANATION_BYTES: usize = 2048;

/// A game so far, with the draws that it is played under.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MerelsGame {
    pub size: usize,
    /// Where it began; NULL for the empty board.
    pub start: *const MerelsPosition,
    /// The moves or steps since then, in order; may be NULL if there are none.
    pub moves: *const MerelsMove,
    pub move_count: usize,
    /// The plies without a removal that draw. With 0 it is the database's own limit, if it has one.
    /// Of two limits, the lower holds. Play is exact only under the database's own: see
    /// merels_check_limit.
    pub no_capture_limit: i32,
    /// Unless this is set, the third occurrence of a position draws.
    pub ignores_repetition: u32,
}

// SAFETY: it begins with its size, and the rest are numbers and raw pointers.
unsafe impl Growing for MerelsGame {
    const FIRST_SIZE: usize = offset_of!(MerelsGame, ignores_repetition) + 4;
}

/// Why a game is over.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum MerelsEnding {
    /// It is not.
    MerelsEndingNone = 0,
    /// The loser has fewer than three stones.
    MerelsEndingTooFewStones = 1,
    /// The loser cannot move.
    MerelsEndingBlocked = 2,
    /// A draw by a full board, as in Morabaraba.
    MerelsEndingFullBoard = 3,
    /// A draw by the limit of plies without a removal.
    MerelsEndingNoCapture = 4,
    /// A draw by the third occurrence of a position.
    MerelsEndingRepetition = 5,
    /// The winner has three in a row, in Three Men's Morris or Achi.
    MerelsEndingLine = 6,
}

/// How a game stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MerelsResult {
    pub size: usize,
    pub ending: MerelsEnding,
    /// A MerelsSide, or MERELS_NOBODY.
    pub winner: i32,
}

// SAFETY: it begins with its size, and is never read.
unsafe impl Growing for MerelsResult {
    const FIRST_SIZE: usize = offset_of!(MerelsResult, winner) + 4;
}

impl TryFrom<Option<Ending>> for MerelsResult {
    type Error = Failure;

    fn try_from(ending: Option<Ending>) -> Result<MerelsResult, Failure> {
        let winner = ending.and_then(Ending::winner).map(MerelsSide::from);
        Ok(MerelsResult {
            size: size_of::<MerelsResult>(),
            ending: match ending {
                None => MerelsEnding::MerelsEndingNone,
                Some(Ending::TooFewStones(_)) => MerelsEnding::MerelsEndingTooFewStones,
                Some(Ending::Blocked(_)) => MerelsEnding::MerelsEndingBlocked,
                Some(Ending::FullBoard) => MerelsEnding::MerelsEndingFullBoard,
                Some(Ending::NoCapture(_)) => MerelsEnding::MerelsEndingNoCapture,
                Some(Ending::Repetition) => MerelsEnding::MerelsEndingRepetition,
                Some(Ending::Line(_)) => MerelsEnding::MerelsEndingLine,
                Some(other) => return Err(Failure::unnamed(other)),
            },
            winner: winner.map_or(MERELS_NOBODY, |side| side as i32),
        })
    }
}

/// How well the player plays. A weaker level sees fewer moves ahead, and goes wrong beyond them.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum MerelsLevel {
    /// It never errs.
    MerelsLevelPerfect = 0,
    /// It sees three moves ahead.
    MerelsLevelHard = 1,
    /// It sees two moves ahead.
    MerelsLevelMedium = 2,
    /// It sees its own mills, and most of the opponent's.
    MerelsLevelEasy = 3,
    /// It makes any legal move.
    MerelsLevelRandom = 4,
}

/// # Safety
/// The pointer, and those in the game, keep the contract.
unsafe fn game_at(game: *const MerelsGame, rules: Rules) -> Result<Game, Failure> {
    // SAFETY: as above.
    let given = unsafe { read(game, "game") }?;
    if given.move_count > MERELS_MAX_HISTORY {
        return Err(Failure::argument("`move_count` is past MERELS_MAX_HISTORY"));
    }
    // SAFETY: as above.
    let start = (!given.start.is_null()).then(|| unsafe { position_at(given.start, rules) });
    let mut game =
        Game::new(start.unwrap_or_else(|| Position::start(rules).map_err(Failure::input))?);

    let mut draws = game.draw_rules();
    draws.repetition = given.ignores_repetition == 0;
    draws.no_capture_limit = match given.no_capture_limit {
        0 | MERELS_NO_LIMIT => None,
        plies @ 1..=65535 => Some(plies as u16),
        _ => return Err(Failure::argument("`no_capture_limit` is not from -1 to 65535")),
    };
    // The moves may pass a draw that nobody claimed.
    game.set_draw_rules(DrawRules::NONE);
    for place in 0..given.move_count {
        not_null(given.moves, "moves")?;
        // SAFETY: there are `move_count` of them.
        let ply = unsafe { given.moves.add(place).read_unaligned() };
        let made =
            ply.on(rules.board()).and_then(|ply| make(&mut game, ply).map_err(Failure::input));
        made.map_err(|failure| failure.at(format_args!("moves[{place}]")))?;
    }
    game.set_draw_rules(draws);
    Ok(game)
}

/// A player for one choice. Its lots depend on the game, so that one seed serves for all of it.
fn player(level: i32, seed: u64, game: &Game) -> Result<Player, Failure> {
    let levels = [
        (MerelsLevel::MerelsLevelPerfect, Level::Perfect),
        (MerelsLevel::MerelsLevelHard, Level::Hard),
        (MerelsLevel::MerelsLevelMedium, Level::Medium),
        (MerelsLevel::MerelsLevelEasy, Level::Easy),
        (MerelsLevel::MerelsLevelRandom, Level::Random),
    ];
    let Some((_, level)) = levels.into_iter().find(|&(code, _)| code as i32 == level) else {
        return Err(Failure::argument(format_args!("{level} is no MerelsLevel")));
    };
    let turn = game.position().key().wrapping_add(game.moves().len() as u64);
    Ok(Player::new(level, seed ^ turn.wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}

fn chosen(choice: Option<impl Into<Move>>, game: &Game) -> Result<MerelsMove, Failure> {
    choice.map(|ply| ply.into().into()).ok_or_else(|| {
        let why = game.ending().map_or("there is no legal move".to_owned(), |end| end.to_string());
        Failure::new(MerelsStatus::MerelsGameOver, why)
    })
}

/// Whether a game is over, why, and who has won. It reads no table.
#[no_mangle]
pub unsafe extern "C" fn merels_result(
    database: *const MerelsDatabase,
    game: *const MerelsGame,
    result: *mut MerelsResult,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let game = game_at(game, tablebase(database)?.rules())?;
            fill(result, "result", &[game.ending().try_into()?])
        })
    }
}

/// Chooses a move at a MerelsLevel, with an eye to repetition and the limit. It needs `dtc` or a
/// pocket database. MERELS_LEVEL_EASY and MERELS_LEVEL_RANDOM read no table, and play anywhere.
///
/// The same game, level and seed give the same move, so draw a seed for each game. A game that
/// merels_result calls drawn by repetition or by its own limit still gets a move, in case nobody
/// claims the draw.
#[no_mangle]
pub unsafe extern "C" fn merels_choose_move(
    database: *const MerelsDatabase,
    game: *const MerelsGame,
    level: i32,
    seed: u64,
    ply: *mut MerelsMove,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let tablebase = tablebase(database)?;
            let game = game_at(game, tablebase.rules())?;
            write(ply, "ply", chosen(player(level, seed, &game)?.choose(tablebase, &game)?, &game)?)
        })
    }
}

/// As merels_choose_move, by steps. After one that closes a mill, add it to the game and ask again.
#[no_mangle]
pub unsafe extern "C" fn merels_choose_step(
    database: *const MerelsDatabase,
    game: *const MerelsGame,
    level: i32,
    seed: u64,
    ply: *mut MerelsMove,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let tablebase = tablebase(database)?;
            let game = game_at(game, tablebase.rules())?;
            let step = player(level, seed, &game)?.choose_step(tablebase, &game)?;
            write(ply, "ply", chosen(step, &game)?)
        })
    }
}

/// Whether the database plays the game exactly under its limit. If it does not, the status is
/// MERELS_NOT_SOLVED, and the message has the command that makes one which does. The other calls
/// still play such a game, but a win may then come too late.
#[no_mangle]
pub unsafe extern "C" fn merels_check_limit(
    database: *const MerelsDatabase,
    game: *const MerelsGame,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let Some(exact) = game_at(game, tablebase(database)?.rules())?.exact_rules() else {
                return Ok(());
            };
            let command = solve_command(None, &exact);
            let why =
                format!("the database lacks the game's limit; use the one made by: {command}");
            Err(Failure::new(MerelsStatus::MerelsNotSolved, why))
        })
    }
}

/// Sets `accepts` to 1 if the player takes a draw when it plays this MerelsSide, and else to 0.
/// It takes one unless it can win.
#[no_mangle]
pub unsafe extern "C" fn merels_accepts_draw(
    database: *const MerelsDatabase,
    game: *const MerelsGame,
    side: i32,
    accepts: *mut u32,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let tablebase = tablebase(database)?;
            let game = game_at(game, tablebase.rules())?;
            let Some(&side) = usize::try_from(side).ok().and_then(|side| Side::BOTH.get(side))
            else {
                return Err(Failure::argument("`side` is neither MERELS_WHITE nor MERELS_BLACK"));
            };
            let player = Player::new(Level::Perfect, 0);
            write(accepts, "accepts", player.accepts_draw(tablebase, &game, side)?.into())
        })
    }
}

/// Sets `offers` to 1 if the player offers a draw, and else to 0. It offers one while the game is
/// drawn and has gone 50 plies or more without a removal or a placement.
#[no_mangle]
pub unsafe extern "C" fn merels_offers_draw(
    database: *const MerelsDatabase,
    game: *const MerelsGame,
    offers: *mut u32,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let tablebase = tablebase(database)?;
            let game = game_at(game, tablebase.rules())?;
            let player = Player::new(Level::Perfect, 0);
            write(offers, "offers", player.offers_draw(tablebase, &game)?.into())
        })
    }
}

/// Says in English why the last move of a game is a mistake: what it costs, the reason, the line
/// that shows it, and the better moves, each on a line of its own. The text is empty if the move
/// is no mistake.
#[no_mangle]
pub unsafe extern "C" fn merels_explain(
    database: *const MerelsDatabase,
    game: *const MerelsGame,
    text: *mut c_char,
    capacity: usize,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let tablebase = tablebase(database)?;
            let game = game_at(game, tablebase.rules())?;
            // A missing table must not pass for a good move.
            game.positions()
                .iter()
                .rev()
                .take(2)
                .try_for_each(|at| tablebase.value(at).map(drop))?;
            let mistake = Mistake::last_of(tablebase, &game, Labels::Coordinates)?;
            write_text(
                text,
                capacity,
                &mistake.map(|it| it.sentences().join("\n")).unwrap_or_default(),
            )
        })
    }
}
