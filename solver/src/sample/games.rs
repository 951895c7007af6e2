//! Positions from plausible games.
//!
//! The players are quicker than [`Player`](crate::play::Player), which looks at every reply to every
//! move. They stop at the first best move that they see, and they need no distances.

use super::filter::Filter;
use super::workers::Workers;
use super::{Owing, Sample, SampleError};
use crate::play::Game;
use crate::{Error, Metric, Move, Position, Subspace, Tablebase};
use fastrand::Rng;
use std::collections::{BTreeMap, HashSet};

/// The fewest and the most games of a round. Its positions are shuffled together.
const ROUND: (u64, u64) = (64, 1024);

/// The games after which it gives up, if they have met nothing that fits.
const PATIENCE: u64 = 4096;

/// The share of moves that are picked at random.
const SHARE_AT_RANDOM: f64 = 0.1;

pub(super) struct Games {
    filters: BTreeMap<Subspace, Filter>,
    /// The fewest stones that any filter asks for, in all and in hand. Neither number ever rises in a game.
    fewest: [u8; 2],
    owing: Owing,
    start: Position,
    chance: Rng,
    played: u64,
    has_met: bool,
}

impl Games {
    pub(super) fn new(
        base: &Tablebase,
        filters: Vec<Filter>,
        owing: Owing,
        seed: u64,
    ) -> Result<Games, Error> {
        let start = Position::start(base.rules())?;
        base.require(&start, Metric::Wdl)?;
        let least =
            |which: usize| filters.iter().map(|filter| stones(filter.subspace)[which]).min();
        let fewest = [0, 1].map(|which| least(which).unwrap_or(0));
        let filters = filters.into_iter().map(|filter| (filter.subspace, filter)).collect();
        Ok(Games {
            filters,
            fewest,
            owing,
            start,
            chance: Rng::with_seed(seed),
            played: 0,
            has_met: false,
        })
    }

    /// What the next games meet, which may be nothing.
    pub(super) fn round(&mut self, workers: &mut Workers) -> Result<Vec<Sample>, SampleError> {
        if !self.has_met && self.played >= PATIENCE {
            return Err(SampleError::NotMet(self.played));
        }
        let (base, games) = (workers.base, self.played.clamp(ROUND.0, ROUND.1));
        let chances: Vec<Rng> = (0..games).map(|_| self.chance.fork()).collect();
        let mut met = workers.map(&chances, 1, |chance| self.play(base, chance.clone()))?.concat();
        // Or else the empty board would come once a game.
        let mut seen = HashSet::new();
        met.retain(|sample| seen.insert(sample.position.key()));
        met.sort_by_cached_key(|_| self.chance.u64(..));
        self.played += games;
        self.has_met |= !met.is_empty();
        Ok(met)
    }

    fn play(&self, base: &Tablebase, mut chance: Rng) -> Result<Vec<Sample>, Error> {
        let (mut game, mut met) = (Game::new(self.start), Vec::new());
        loop {
            let position = *game.position();
            let filter = self.filters.get(&position.subspace());
            if let Some(filter) =
                filter.filter(|_| !position.has_ban() && self.owing != Owing::Only)
            {
                met.extend(filter.sample(base, position.without_clock())?);
            }
            let is_past =
                stones(position.subspace()).iter().zip(&self.fewest).any(|(n, few)| n < few);
            if is_past || game.ending().is_some() {
                return Ok(met);
            }
            let Some(ply) = choose(base, &position, &mut chance)? else { return Ok(met) };
            if let Some(filter) =
                filter.filter(|_| self.owing != Owing::Never && !ply.removed().is_empty())
            {
                let mut at = position;
                for &step in position.orders(ply).first().into_iter().flatten() {
                    at = at.step(step)?;
                    if at.owed() > 0 && !at.has_ban() {
                        met.extend(filter.sample(base, at)?);
                    }
                }
            }
            game.play_unchecked(ply);
        }
    }
}

/// Both sides' stones in all, and in hand.
fn stones(Subspace { mover, other, mover_hand, other_hand }: Subspace) -> [u8; 2] {
    [mover + other + mover_hand + other_hand, mover_hand + other_hand]
}

/// Now and then any move. Else one that keeps the value and the `dtc`, and if it can, one that
/// removes a stone, or failing that stands in the way of a mill.
fn choose(base: &Tablebase, position: &Position, chance: &mut Rng) -> Result<Option<Move>, Error> {
    if chance.f64() < SHARE_AT_RANDOM {
        return Ok(position.moves().min_by_key(|_| chance.u32(..)));
    }
    let threats = position.rules().closing_points(position.other());
    let mut moves = Vec::from_iter(position.moves());
    moves.sort_by_cached_key(|ply| {
        (
            ply.removed().is_empty(),
            ply.target().is_none_or(|to| !threats.contains(to)),
            chance.u32(..),
        )
    });
    let goal = base.probe(position)?;
    for ply in moves {
        if -base.value(&position.play_unchecked(ply))? == goal.value
            && (goal.dtc.is_none()
                || base.evaluate_move(position, ply, Metric::Dtc)?.dtc == goal.dtc)
        {
            return Ok(Some(ply));
        }
    }
    Ok(None)
}
