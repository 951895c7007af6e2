//! Opening a database, and its rules.

use crate::pointers::{fill, not_null, read, read_text, write, write_text, Growing};
use crate::status::{call, Failure, MerelsMessage, MerelsStatus};
use merels::{AllInMills, Metric, OpenOptions, Removals, Rules, Storage, Tablebase, Variant};
use std::ffi::c_char;
use std::mem::offset_of;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;

/// An open database.
pub struct MerelsDatabase {
    tablebase: Tablebase,
    is_cancelled: Arc<AtomicBool>,
}

/// Which tables are seen. Each metric includes those before it.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum MerelsMetric {
    /// All that are solved.
    MerelsMetricAll = 0,
    /// Values alone, which are not enough to choose moves by.
    MerelsMetricWdl = 1,
    /// Also the distance to the next removal.
    MerelsMetricDtc = 2,
    /// Also the distance to the end of the game.
    MerelsMetricDtm = 3,
}

/// How a database is opened. The files of tables that are not seen need not be shipped.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MerelsOptions {
    pub size: usize,
    /// About the most memory that decoded blocks take; 0 for 160 MiB, and 1 for the least.
    pub cache_bytes: usize,
    /// A MerelsMetric.
    pub metric: i32,
    /// With {6, 5}, sees only positions with empty hands in which one side has at most 6 stones
    /// and the other at most 5. With {0, 0}, sees all.
    pub up_to: [u8; 2],
    /// If this is set, the tables that rank the draws are not seen.
    pub ignores_draw_ranks: u16,
}

// SAFETY: it begins with its size, and is all numbers.
unsafe impl Growing for MerelsOptions {
    const FIRST_SIZE: usize = offset_of!(MerelsOptions, ignores_draw_ranks) + 2;
}

/// `None` for all.
fn metric_of(number: i32) -> Result<Option<Metric>, Failure> {
    let metrics = [
        (MerelsMetric::MerelsMetricAll, None),
        (MerelsMetric::MerelsMetricWdl, Some(Metric::Wdl)),
        (MerelsMetric::MerelsMetricDtc, Some(Metric::Dtc)),
        (MerelsMetric::MerelsMetricDtm, Some(Metric::Dtm)),
    ];
    let Some((_, metric)) = metrics.into_iter().find(|&(code, _)| code as i32 == number) else {
        return Err(Failure::argument(format_args!("{} is no MerelsMetric", number)));
    };
    Ok(metric)
}

impl TryFrom<MerelsOptions> for OpenOptions {
    type Error = Failure;

    fn try_from(given: MerelsOptions) -> Result<OpenOptions, Failure> {
        let mut options = OpenOptions::default();
        options.metric = metric_of(given.metric)?;
        options.draw_ranks = given.ignores_draw_ranks == 0;
        options.up_to = match given.up_to {
            [0, 0] => None,
            [one @ 3..=12, other @ 3..=12] => Some((one, other)),
            [one, other] => {
                return Err(Failure::argument(format_args!(
                    "`up_to` is {{{one}, {other}}}; give two counts from 3 to 12, or two zeros"
                )));
            }
        };
        if given.cache_bytes > 0 {
            options.cache_bytes = given.cache_bytes;
        }
        Ok(options)
    }
}

/// The game that is played.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum MerelsVariant {
    /// Nine Men's Morris.
    MerelsVariantStandard = 0,
    /// Each turn is a choice between placing and moving.
    MerelsVariantLasker = 1,
    /// The board has diagonals.
    MerelsVariantMorabaraba = 2,
    /// The board has 9 points, and the first line wins: Three Men's Morris and Achi.
    MerelsVariantThree = 3,
    /// The board has 16 points: Five and Six Men's Morris.
    MerelsVariantSix = 4,
    /// The board has 17 points.
    MerelsVariantSeven = 5,
}

/// The rules that a database was solved under.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MerelsRules {
    pub size: usize,
    pub variant: MerelsVariant,
    /// The plies without a removal after which its values count a game as drawn; 0 if never.
    pub no_capture_limit: u16,
    /// The stones that each side begins with, by MerelsSide.
    pub stones: [u8; 2],
    /// Whether a side with few stones may move to any empty point.
    pub flying: bool,
    /// Whether closing two mills at once removes two stones.
    pub removal_per_mill: bool,
    /// Whether a stone in a mill is safe even if all of its side's are in mills.
    pub mills_protected: bool,
}

// SAFETY: it begins with its size, and is never read.
unsafe impl Growing for MerelsRules {
    const FIRST_SIZE: usize = offset_of!(MerelsRules, mills_protected) + 1;
}

impl TryFrom<Rules> for MerelsRules {
    type Error = Failure;

    fn try_from(rules: Rules) -> Result<MerelsRules, Failure> {
        let start = merels::Position::start(rules).map_err(Failure::input)?;
        Ok(MerelsRules {
            size: size_of::<MerelsRules>(),
            variant: match rules.variant {
                Variant::Standard => MerelsVariant::MerelsVariantStandard,
                Variant::Lasker => MerelsVariant::MerelsVariantLasker,
                Variant::Morabaraba => MerelsVariant::MerelsVariantMorabaraba,
                Variant::Three => MerelsVariant::MerelsVariantThree,
                Variant::Six => MerelsVariant::MerelsVariantSix,
                Variant::Seven => MerelsVariant::MerelsVariantSeven,
                _ => return Err(Failure::unnamed(rules)),
            },
            no_capture_limit: rules.no_capture_limit.unwrap_or(0),
            stones: merels::Side::BOTH.map(|side| start.hand(side)),
            flying: rules.flying,
            removal_per_mill: rules.removals == Removals::PerMill,
            mills_protected: rules.all_in_mills == AllInMills::Protected,
        })
    }
}

/// # Safety
/// The pointer is null, or came from [`open`] and is not closed during the call.
#[inline]
pub(crate) unsafe fn tablebase<'a>(
    database: *const MerelsDatabase,
) -> Result<&'a Tablebase, Failure> {
    not_null(database, "database")?;
    // SAFETY: as above. Only shared references are made, and a `Tablebase` is `Sync`.
    Ok(unsafe { &(*database).tablebase })
}

/// Leaves `*database` null unless it opens, so that the caller may close it either way.
///
/// # Safety
/// The pointers keep the contract.
pub(crate) unsafe fn open<S: Storage + 'static>(
    storage: Result<S, Failure>,
    options: *const MerelsOptions,
    database: *mut *mut MerelsDatabase,
) -> Result<(), Failure> {
    // SAFETY: as above.
    unsafe {
        write(database, "database", std::ptr::null_mut())?;
        let given = (!options.is_null()).then(|| read(options, "options")?.try_into());
        let tablebase = Tablebase::open_with(storage?, &given.transpose()?.unwrap_or_default())?;
        let is_cancelled = Arc::<AtomicBool>::default();
        let tablebase = tablebase.cancellable(is_cancelled.clone());
        write(
            database,
            "database",
            Box::into_raw(Box::new(MerelsDatabase { tablebase, is_cancelled })),
        )
    }
}

/// The library's version, such as "0.2.0". The text is not yours to free.
#[no_mangle]
pub extern "C" fn merels_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Opens the database in a directory, which may be read-only. `options` may be NULL. After a
/// failure `*database` is NULL.
///
/// Tables are mapped into memory as they are needed. On Unix the first installs a handler of
/// SIGBUS, which turns a table that is cut short into MERELS_DAMAGED and passes on every other
/// fault. So do not unload the library after this call.
#[no_mangle]
pub unsafe extern "C" fn merels_open(
    directory: *const c_char,
    options: *const MerelsOptions,
    database: *mut *mut MerelsDatabase,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            open(read_text(directory, "directory").map(PathBuf::from), options, database)
        })
    }
}

/// Frees a database, which no thread may use from then on. NULL does no harm.
#[no_mangle]
pub unsafe extern "C" fn merels_close(database: *mut MerelsDatabase) {
    // SAFETY: it is null or the box that `open` gave away, and the caller has done with it.
    unsafe {
        call(std::ptr::null_mut(), || {
            drop((!database.is_null()).then(|| Box::from_raw(database)));
            Ok(())
        });
    }
}

/// The rules that the database was solved under, and that every other call goes by.
#[no_mangle]
pub unsafe extern "C" fn merels_rules(
    database: *const MerelsDatabase,
    rules: *mut MerelsRules,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe { call(message, || fill(rules, "rules", &[tablebase(database)?.rules().try_into()?])) }
}

/// While `cancelled` is not 0, each search of a pocket database ends soon with MERELS_CANCELLED, on
/// whichever thread it runs. Call it from another thread, and again with 0 before you go on. Other
/// databases answer without a long search, and pay it no heed.
#[no_mangle]
pub unsafe extern "C" fn merels_set_cancelled(
    database: *const MerelsDatabase,
    cancelled: u32,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract. The flag is atomic, so other threads may be using the database.
    unsafe {
        call(message, || {
            not_null(database, "database")?;
            (*database).is_cancelled.store(cancelled != 0, Ordering::Relaxed);
            Ok(())
        })
    }
}

/// Writes the 32 hexadecimal digits that stand for all that the database has of a MerelsMetric, as
/// `merels stats` prints them. MERELS_METRIC_ALL means the values. The digest tells which answers
/// the files were made with; it reads no table, and so does not check them.
#[no_mangle]
pub unsafe extern "C" fn merels_write_digest(
    database: *const MerelsDatabase,
    metric: i32,
    text: *mut c_char,
    capacity: usize,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            let metric = metric_of(metric)?.unwrap_or(Metric::Wdl);
            let digest = tablebase(database)?.stats().digest_of_solved(metric);
            let why = format!("the database has no {metric}; solve it with that metric");
            write_text(
                text,
                capacity,
                &digest.ok_or_else(|| Failure::new(MerelsStatus::MerelsNotSolved, why))?,
            )
        })
    }
}
