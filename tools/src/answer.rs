//! The library's answers, with the command's own advice.

pub use merels::answer::{Answer, LONGEST_LINE, MoveAnswer, USUAL_LINE, plies, winner};
use merels_advice::solve_command;

/// Adds to a warning the solve that allows for it.
pub fn advised(mut answer: Answer) -> Answer {
    if let Some((warning, rules)) = answer.warning.as_mut().zip(answer.limited_rules) {
        *warning += &format!("; to allow for that, use: {}", solve_command(None, &rules));
    }
    answer
}
