//! What every front end says about a position, a game and a database. Each answer serialises to
//! the JSON of the commands and the server.

#[cfg(feature = "unstable-page")]
#[doc(hidden)]
pub mod page;
mod position;
mod statistics;
mod words;

pub use position::{Answer, Hint, LONGEST_LINE, MoveAnswer, USUAL_LINE};
pub use statistics::Statistics;
pub use words::{cautions, plies, verdict, winner};
pub(crate) use words::{counted, ending, full_verdict};
