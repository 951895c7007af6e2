//! Sharing a task's work out among the threads, and timing it.

use super::planes::{Colour, Families, Plane};
use super::simd::Vector;
use merels_tables::index::Orbit;
use rayon::ThreadPool;
use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// What time is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Removals,
    Exits,
    Sweeps,
    Frontier,
    Bans,
    PackingValues,
    PackingDistances,
    Reloading,
}

impl Phase {
    pub(crate) const NAMES: [&str; 8] = [
        "removals",
        "placements and captures",
        "sweeps",
        "frontier",
        "bans",
        "packing values",
        "packing distances",
        "reloading",
    ];
}

/// The time of a stretch of one task: what it did alone, and then each piece that it shared out.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub(crate) phase: Phase,
    pub(crate) alone: Duration,
    pub(crate) pieces: Vec<Duration>,
}

impl Round {
    pub(crate) fn total(&self) -> Duration {
        self.alone + self.pieces.iter().sum::<Duration>()
    }
}

/// The threads, as one task sees them. Several tasks share the threads, first come first served.
pub(crate) struct Workers<'a> {
    /// `None` to work on the task's own thread.
    threads: Option<&'a ThreadPool>,
    stop: &'a AtomicBool,
    rounds: RefCell<Vec<Round>>,
    since: Cell<Instant>,
}

impl<'a> Workers<'a> {
    pub(crate) fn new(threads: Option<&'a ThreadPool>, stop: &'a AtomicBool) -> Workers<'a> {
        Workers { threads, stop, rounds: RefCell::default(), since: Cell::new(Instant::now()) }
    }

    pub(crate) fn of_one() -> Workers<'static> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Workers::new(None, &NEVER)
    }

    /// Whether the solve has been given up, so that nothing will read what the task makes.
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// The same, for a long piece to ask.
    pub(crate) fn stop_signal(&self) -> impl Fn() -> bool + Sync + use<'a> {
        let stop = self.stop;
        move || stop.load(Ordering::Relaxed)
    }

    /// Does each piece of work, and gives the results in order. A thread that is free takes the
    /// next piece, so that all stay in the same part of a plane.
    pub(crate) fn each<T: Send, R: Send>(
        &self,
        phase: Phase,
        pieces: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let mut pieces: Vec<_> =
            pieces.into_iter().map(|piece| Mutex::new((Some(piece), None))).collect();
        self.share(phase, pieces.len(), &|number| {
            let (piece, result) =
                &mut *pieces[number].lock().unwrap_or_else(PoisonError::into_inner);
            *result = piece.take().map(&work);
        });
        pieces.iter_mut().filter_map(|piece| piece.get_mut().ok()?.1.take()).collect()
    }

    /// Likewise, but on this thread if it is all about too few positions to wake another for.
    pub(crate) fn each_if_many<T: Send, R: Send>(
        &self,
        phase: Phase,
        positions: usize,
        pieces: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        if positions >= 500 {
            return self.each(phase, pieces, work);
        }
        let results = pieces.into_iter().map(work).collect();
        self.share(phase, 0, &|_| {});
        results
    }

    fn share(&self, phase: Phase, count: usize, work: &(dyn Fn(usize) + Sync)) {
        let alone = self.since.get().elapsed();
        let progress = Mutex::new((0..count, vec![Duration::ZERO; count]));
        let progress_now = || progress.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || progress_now().0.next();
        let drain = || {
            while let Some(number) = next() {
                let began = Instant::now();
                work(number);
                progress_now().1[number] = began.elapsed();
            }
        };
        match self.threads.filter(|_| count > 1) {
            Some(threads) => threads.in_place_scope_fifo(|scope| {
                (0..threads.current_num_threads().min(count))
                    .for_each(|_| scope.spawn_fifo(|_| drain()));
            }),
            None => drain(),
        }
        let pieces = std::mem::take(&mut progress_now().1);
        self.rounds.borrow_mut().push(Round { phase, alone, pieces });
        self.since.set(Instant::now());
    }

    /// Works on each middle orbit with its item, family by family, and gives the results by orbit.
    pub(crate) fn each_sheet<T: Send, R: Send>(
        &self,
        phase: Phase,
        still: Colour,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(Orbit, T) -> R + Sync,
    ) -> Vec<R> {
        let pieces = Families::of(still).deal(Orbit::all().zip(items)).into_iter().flatten();
        let mut results =
            self.each(phase, pieces.collect(), |(middle, item)| (middle, work(middle, item)));
        results.sort_by_key(|&(middle, _)| middle);
        results.into_iter().map(|(_, result)| result).collect()
    }

    pub(crate) fn fill(&self, phase: Phase, plane: &mut Plane, with: Vector) {
        self.each(phase, plane.sheets_mut(), |sheet| sheet.fill(with));
    }

    /// Its times, when the task is done.
    pub(crate) fn rounds(self) -> Vec<Round> {
        let phase = self.rounds.borrow().last().map(|round| round.phase);
        phase.into_iter().for_each(|phase| self.share(phase, 0, &|_| {}));
        self.rounds.into_inner()
    }
}
