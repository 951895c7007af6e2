//! The shared library's rate of probes beside Rust's, by one thread's CPU time.
//!
//! It takes the library's file and a whole database's directory.

#![allow(unsafe_code, reason = "it calls the library as C would")]

use cpu_time::ThreadTime;
use libloading::Library;
use merels::{Position, Side, Tablebase};
use std::error::Error;
use std::ffi::{c_char, c_void, CString};
use std::hint::black_box;
use std::ptr::{null, null_mut};

const ROUNDS: usize = 15;

#[repr(C)]
struct MerelsPosition {
    size: usize,
    stones: [u32; 2],
    hands: [u8; 2],
    turn: u8,
    owed: u8,
    clock: u32,
}

type Open = unsafe extern "C" fn(*const c_char, *const (), *mut *mut c_void, *mut ()) -> i32;
type Value = unsafe extern "C" fn(*mut c_void, &MerelsPosition, &mut i32, *mut ()) -> i32;

/// The position at a random ply of each of some random games.
fn sample(start: Position, count: usize, lots: &mut fastrand::Rng) -> Vec<Position> {
    let mut game = || {
        (0..lots.usize(10..60)).try_fold(start, |position, _| {
            lots.choice(Vec::from_iter(position.moves())).map(|ply| position.play_unchecked(ply))
        })
    };
    std::iter::repeat_with(&mut game).flatten().take(count).collect()
}

fn rate<T>(positions: &[T], passes: usize, probe: impl Fn(&T)) -> f64 {
    let start = ThreadTime::now();
    (0..passes).for_each(|_| positions.iter().for_each(&probe));
    (passes * positions.len()) as f64 / start.elapsed().as_secs_f64()
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [library, directory] = &words[..] else {
        return Err("name the shared library, and a database".into());
    };
    let (base, mut database) = (Tablebase::open(directory)?, null_mut());
    // SAFETY: the library is ours and is never unloaded, and the types are those of its header.
    let value = unsafe {
        let library = Box::leak(Box::new(Library::new(library)?));
        let (open, path) = (library.get::<Open>(b"merels_open")?, CString::new(&**directory)?);
        assert_eq!(open(path.as_ptr(), null(), &mut database, null_mut()), 0);
        *library.get::<Value>(b"merels_value")?
    };
    let from_c = |position: &MerelsPosition| {
        // SAFETY: the database is open.
        assert_eq!(unsafe { value(database, position, &mut 0, null_mut()) }, 0);
    };
    let from_rust = |position: &Position| {
        black_box(base.value(position).expect("a whole database"));
    };
    let from_bitboards = |given: &MerelsPosition| {
        let turn = Side::BOTH[usize::from(given.turn)];
        let position = Position::from_bitboards(base.rules(), given.stones, given.hands, turn);
        from_rust(&position.expect("a position of a game"));
    };

    let (start, mut lots) = (Position::start(base.rules())?, fastrand::Rng::with_seed(1993));
    for (name, count, passes) in [("cached", 2000, 200), ("scattered", 20_000, 1)] {
        let mut rates = [const { Vec::new() }; 3];
        for _ in 0..ROUNDS {
            let [ready, ours, theirs] = [(); 3].map(|()| sample(start, count, &mut lots));
            let [ours, theirs] =
                [ours, theirs].map(|all| all.iter().map(for_c).collect::<Vec<_>>());
            if passes > 1 {
                ready.iter().for_each(from_rust);
                ours.iter().for_each(from_bitboards);
                theirs.iter().for_each(from_c);
            }
            rates[0].push(rate(&theirs, passes, from_c));
            rates[1].push(rate(&ours, passes, from_bitboards));
            rates[2].push(rate(&ready, passes, from_rust));
        }
        let [c, bitboards, ready] = rates.map(|mut rates| {
            rates.sort_by(f64::total_cmp);
            rates[ROUNDS / 2]
        });
        println!(
            "{name} values a second: C {c:.0}; Rust from bitboards {bitboards:.0}; \
             Rust from a Position {ready:.0}"
        );
    }
    Ok(())
}

fn for_c(position: &Position) -> MerelsPosition {
    MerelsPosition {
        size: size_of::<MerelsPosition>(),
        stones: position.bitboards(),
        hands: Side::BOTH.map(|side| position.hand(side)),
        turn: position.turn() as u8,
        owed: 0,
        clock: 0,
    }
}
