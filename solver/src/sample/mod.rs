//! Positions to order: drawn by lot, met in games, or listed in full.
//!
//! ```no_run
//! use merels::sample::{Order, Sampler, Selection};
//! use merels::{Tablebase, Value};
//!
//! let base = Tablebase::open("db")?;
//! let mut order = Order::new(Selection::Uniform { count: 100, seed: 7 });
//! (order.value, order.dtc, order.only_move) = (Some(Value::Win), Some("5..9".parse()?), true);
//! for sample in Sampler::new(&base, &order)? {
//!     println!("{}", sample?.position);
//! }
//! # Ok::<(), merels::Error>(())
//! ```

mod census;
mod demands;
mod filter;
mod games;
mod listing;
mod order;
mod pool;
mod scan;
mod uniform;
mod workers;

pub use order::{Distances, Order, Owing, Selection, Split};

use crate::{Error, Evaluation, Position, Subspace, Tablebase};
use games::Games;
use listing::Listing;
use std::collections::VecDeque;
use std::ops::{ControlFlow, Deref};
use uniform::UniformSampler;
use workers::Workers;

/// A position that fits an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// It has no ban, and its count of plies is 0. It owes a removal only if the order allows that.
    pub position: Position,
    /// As [`Tablebase::probe`] gives it.
    pub evaluation: Evaluation,
}

/// Why an order was not filled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SampleError {
    /// No solved position is of this kind. The text says why.
    #[error("no position fits: {0}")]
    NothingFits(String),
    /// There may be such positions, but this many games met none.
    #[error("no position that fits came up in {0} games")]
    NotMet(u64),
    /// The caller broke it off.
    #[error("the sampling was broken off")]
    Interrupted,
    /// The order is malformed, or the database cannot answer.
    #[error(transparent)]
    Failed(#[from] Error),
}

impl SampleError {
    fn all_tried() -> SampleError {
        SampleError::NothingFits("every board that might have was tried".to_owned())
    }
}

impl From<SampleError> for Error {
    fn from(error: SampleError) -> Error {
        match error {
            SampleError::Failed(error) => error,
            SampleError::Interrupted => Error::Unable(error.to_string()),
            _ => Error::Input(error.to_string()),
        }
    }
}

/// The positions of an order, as an iterator or [in batches](Sampler::next_batch).
///
/// `B` is `&Tablebase`, or an owner such as `Arc<Tablebase>`. The same database and order give the
/// same positions on any system and any number of threads, and a greater count only adds to them.
/// Its threads end with each call, and its memory does not grow with the count.
pub struct Sampler<B> {
    base: B,
    unsolved: Vec<Subspace>,
    /// `None` at the end, and after an error.
    method: Option<Method>,
    /// How many are still to be found, unless all are wanted.
    left: Option<u64>,
    ready: VecDeque<Sample>,
}

enum Method {
    UniformSampler(UniformSampler),
    Games(Games),
    Listing(Listing),
}

impl<B: Deref<Target = Tablebase>> Sampler<B> {
    /// Reads no table. It refuses an order that the database's counts show nothing to fit.
    pub fn new(base: B, order: &Order) -> Result<Sampler<B>, SampleError> {
        let (filters, unsolved) = filter::survey(&base, order)?;
        let (method, left) = match order.selection {
            Selection::Uniform { count, seed } => {
                (Method::UniformSampler(UniformSampler::new(filters, seed)), Some(count))
            }
            Selection::FromGames { count, seed } => {
                (Method::Games(Games::new(&base, filters, order.owing, seed)?), Some(count))
            }
            Selection::All => (Method::Listing(Listing::new(filters)), None),
        };
        Ok(Sampler { base, unsolved, method: Some(method), left, ready: VecDeque::new() })
    }

    /// The subspaces that it leaves out, as they are not solved with the metric that it needs.
    pub fn unsolved(&self) -> &[Subspace] {
        &self.unsolved
    }

    /// The next positions: at least one, or none at the end. After an error there are no more.
    ///
    /// It calls `watch` on the caller's thread between small shares of the work, which can be
    /// many thousand times a second, and stops if that breaks.
    pub fn next_batch(
        &mut self,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Vec<Sample>, SampleError> {
        let mut batch = Vec::from(std::mem::take(&mut self.ready));
        let mut workers = Workers::new(&self.base, &mut watch);
        while batch.is_empty() && self.left != Some(0) {
            let Some(mut method) = self.method.take() else { break };
            let most = self.left.and_then(|left| left.try_into().ok()).unwrap_or(usize::MAX);
            batch = match &mut method {
                Method::UniformSampler(uniform) => uniform.round(&mut workers, most)?,
                Method::Games(games) => games.round(&mut workers)?,
                Method::Listing(listing) => match listing.round(&mut workers)? {
                    Some(listed) => listed,
                    None => break,
                },
            };
            batch.truncate(most);
            self.left = self.left.map(|left| left - batch.len() as u64);
            self.method = Some(method);
        }
        Ok(batch)
    }
}

impl<B: Deref<Target = Tablebase>> Iterator for Sampler<B> {
    type Item = Result<Sample, SampleError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() {
            match self.next_batch(|| ControlFlow::Continue(())) {
                Ok(batch) => self.ready = batch.into(),
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
