//! What every front end says about a position, a game and a database. Each answer serialises to
//! the JSON of the commands and the server.

mod position;
mod words;

pub use position::{Answer, Hint, LONGEST_LINE, MoveAnswer, USUAL_LINE};
pub use words::{
    alternatives, cautions, counted, ending, full_verdict, gain, moves, plies, verdict, winner,
};
pub(crate) use words::{listed, number_in_words};
