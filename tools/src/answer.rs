//! The library's answers, with the command's own advice.

pub use merels::answer::{Answer, LONGEST_LINE, MoveAnswer, USUAL_LINE, plies, winner};

/// Adds to a warning the option that allows for it.
pub fn advised(mut answer: Answer) -> Answer {
    if let Some(warning) = &mut answer.warning {
        let limit = merels::play::DrawRules::CUSTOMARY_LIMIT;
        *warning += &format!("; a database solved with --no-capture-limit {limit} allows for that");
    }
    answer
}
