//! Uniform draws.
//!
//! A *ticket* picks a subspace by its number of candidates, and then one of them: by guessing
//! boards until one is a candidate, or by its rank in a census. A candidate that does not fit
//! forfeits the ticket. So each ticket gives every board that fits the same chance.
//!
//! Tickets come in rounds of fixed sizes and each has its own random numbers, so neither threads nor
//! the count change what one draws. No random number is a `usize`, whose width varies.

use super::census::{Census, Part};
use super::filter::Filter;
use super::pool::Pool;
use super::workers::Workers;
use super::{Sample, SampleError};
use crate::{Error, Position, Symmetry, Tablebase};
use fastrand::Rng;
use std::sync::atomic::AtomicUsize;

/// The most tickets of a round, which bounds the memory.
const MOST_TICKETS: u64 = 1 << 18;

/// The most entries that all censuses keep together.
const MOST_ENTRIES: usize = 1 << 21;

/// The guesses that a thread takes at a time, and the fewest that threads are started for.
const SHARE: usize = 128;
const WAVE: usize = 1024;

/// Chance makes a ticket guess this many times as long as usual less than once in 10²⁰.
const HOPELESS: u64 = 100;

pub(super) struct UniformSampler {
    pools: Vec<Pool>,
    chance: Rng,
    issued: u64,
    room: AtomicUsize,
}

#[derive(Clone)]
struct Ticket {
    /// Its place in the round.
    place: usize,
    pool: usize,
    /// Among the boards that the pool had when it was issued.
    rank: u64,
    chance: Rng,
}

enum Attempt {
    Candidate(Option<Sample>),
    Wrong(Rng),
}

impl UniformSampler {
    pub(super) fn new(filters: Vec<Filter>, seed: u64) -> UniformSampler {
        let pools = filters.into_iter().map(Pool::new).collect();
        UniformSampler { pools, chance: Rng::with_seed(seed), issued: 0, room: MOST_ENTRIES.into() }
    }

    /// What the next round draws, which may be nothing. No more than `most` will be used.
    pub(super) fn round(
        &mut self,
        workers: &mut Workers,
        most: usize,
    ) -> Result<Vec<Sample>, SampleError> {
        let mut tickets = self.issue()?;
        if self.pools.iter().all(|pool| pool.filter.is_plain()) {
            tickets.truncate(most);
        }
        let owners: Vec<usize> = tickets.iter().map(|ticket| ticket.pool).collect();
        let mut is_ready = vec![false; self.pools.len()];
        for &pool in &owners {
            if !std::mem::replace(&mut is_ready[pool], true) {
                self.pools[pool].prepare(workers, &self.room)?;
            }
        }
        let mut drawn = vec![None; tickets.len()];
        let (counted, blind) =
            tickets.into_iter().partition(|ticket| self.pools[ticket.pool].census.is_some());
        self.look_up(workers, counted, &mut drawn)?;
        self.guess(workers, blind, &mut drawn)?;
        for (pool, sample) in owners.into_iter().zip(&drawn) {
            self.pools[pool].tried += 1;
            self.pools[pool].won += u64::from(sample.is_some());
        }
        Ok(drawn.into_iter().flatten().collect())
    }

    fn issue(&mut self) -> Result<Vec<Ticket>, SampleError> {
        let (mut starts, mut boards) = (Vec::new(), 0);
        for pool in &self.pools {
            starts.push(boards);
            boards += pool.boards();
        }
        if boards == 0 {
            return Err(SampleError::all_tried());
        }
        let count = (self.issued / 2).clamp(4, MOST_TICKETS);
        self.issued += count;
        let ticket = |place| {
            let board = self.chance.u64(..boards);
            let pool = starts.partition_point(|&start| start <= board) - 1;
            self.pools[pool].issued += 1;
            Ticket { place, pool, rank: board - starts[pool], chance: self.chance.fork() }
        };
        Ok((0..count as usize).map(ticket).collect())
    }

    /// Settles tickets in waves, each in the order of its blocks.
    fn guess(
        &self,
        workers: &mut Workers,
        mut tickets: Vec<Ticket>,
        drawn: &mut [Option<Sample>],
    ) -> Result<(), SampleError> {
        let (base, mut guessed) = (workers.base, 0);
        while !tickets.is_empty() {
            let guesses = WAVE.div_ceil(tickets.len());
            guessed += guesses as u64;
            let first = |mut ticket: Ticket| {
                (self.pools[ticket.pool].filter.any_board(&mut ticket.chance), ticket)
            };
            let mut wave: Vec<(Position, Ticket)> = tickets.drain(..).map(first).collect();
            wave.sort_by_cached_key(|(position, _)| base.tables().block_of(position));
            let outcomes = workers.map(&wave, SHARE.div_ceil(guesses), |(first, ticket)| {
                let (filter, mut chance) = (&self.pools[ticket.pool].filter, ticket.chance.clone());
                for guess in 0..guesses {
                    let position = if guess == 0 { *first } else { filter.any_board(&mut chance) };
                    if let Some(candidate) = filter.candidate(base, position)? {
                        return filter.admit(base, candidate).map(Attempt::Candidate);
                    }
                }
                if guessed > HOPELESS * filter.rarity {
                    return Err(filter.miscounted(base));
                }
                Ok(Attempt::Wrong(chance))
            })?;
            for ((_, ticket), outcome) in wave.into_iter().zip(outcomes) {
                match outcome {
                    Attempt::Candidate(sample) => drawn[ticket.place] = sample,
                    Attempt::Wrong(chance) => tickets.push(Ticket { chance, ..ticket }),
                }
            }
        }
        Ok(())
    }

    /// Settles the tickets of pools that have a census, a block at a time.
    fn look_up(
        &self,
        workers: &mut Workers,
        mut tickets: Vec<Ticket>,
        drawn: &mut [Option<Sample>],
    ) -> Result<(), SampleError> {
        // A census that is newer than a ticket has ruled some of its candidates out.
        tickets.retain(|ticket| ticket.rank < self.pools[ticket.pool].boards());
        tickets.sort_unstable_by_key(|ticket| (ticket.pool, ticket.rank));
        let home = |ticket: &Ticket| {
            let census = self.pools[ticket.pool].census.as_ref().expect("the pool has a census");
            (census, census.part_of(ticket.rank))
        };
        let groups: Vec<_> = tickets.chunk_by(|a, b| std::ptr::eq(home(a).1, home(b).1)).collect();
        let base = workers.base;
        let samples = workers.map(&groups, 1, |group| {
            look_up_in(base, &self.pools[group[0].pool].filter, home(&group[0]), group)
        })?;
        for (ticket, sample) in tickets.iter().zip(samples.into_iter().flatten()) {
            drawn[ticket.place] = sample;
        }
        Ok(())
    }
}

/// What each of a block's tickets draws. They are in the order of their ranks.
fn look_up_in(
    base: &Tablebase,
    filter: &Filter,
    (census, part): (&Census, &Part),
    mut tickets: &[Ticket],
) -> Result<Vec<Option<Sample>>, Error> {
    let (mut samples, mut end) = (Vec::with_capacity(tickets.len()), part.before);
    for entry in census.entries(base, filter, part)?.iter() {
        end += u64::from(entry.boards);
        let own;
        (own, tickets) = tickets.split_at(tickets.iter().take_while(|it| it.rank < end).count());
        if own.is_empty() {
            continue;
        }
        let sample = filter.sample(base, filter.position(entry.stones))?;
        // A class is met as often as it has boards, and any symmetry spreads that evenly over them.
        samples.extend(own.iter().map(|ticket| {
            let symmetry = Symmetry::all().nth(ticket.chance.clone().u32(..16) as usize)?;
            sample.map(|found| Sample { position: found.position.transformed(symmetry), ..found })
        }));
    }
    if tickets.is_empty() { Ok(samples) } else { Err(filter.miscounted(base)) }
}
