//! A review for people to read.

use crate::answer::plies;
use crate::terminal::safe;
use merels::review::Ply;
pub use merels::review::{Review, annotate};
use merels::{DrawRank, Side, Value};
use std::io::{self, Write};

/// Writes the game a ply a line, and then how each side played.
pub fn write_text(out: &mut impl Write, number: u64, review: &Review) -> io::Result<()> {
    writeln!(out, "Game {number}{}\n", heading(review))?;
    for notice in review.notices.iter().filter(|notice| notice.ply == 0) {
        writeln!(out, "{}.\n", safe(&notice.text))?;
    }
    for ply in &review.moves {
        let mistake = review.mistake_at(ply.ply);
        let name = ply.name.clone() + mistake.map_or("", |mistake| mistake.mark().symbol());
        writeln!(out, "{:>7} {name:<13} {}", aligned(review.turn_of(ply)), standing(ply))?;
        let notices = review.notices.iter().filter(|notice| notice.ply == ply.ply);
        let ceded = review.concessions.iter().filter(|ceded| ceded.ply == ply.ply);
        let remarks = mistake.map(|mistake| mistake.in_words()).into_iter();
        let remarks = remarks.chain(ceded.map(|ceded| ceded.text.clone()));
        for remark in remarks.chain(notices.map(|notice| notice.text.clone())) {
            writeln!(out, "{:10}^ {remark}", "")?;
        }
    }
    writeln!(out, "\nFinal position: {}\n{}", review.end, review.verdict)?;
    if let Some(result) = review.result {
        writeln!(out, "Recorded result: {result}")?;
    }
    review.summary_in_words().iter().try_for_each(|side| writeln!(out, "{side}"))
}

/// Pads `5.` to the width of `5...`, so that the digits line up.
fn aligned(turn: String) -> String {
    if turn.ends_with("...") { turn } else { turn + "  " }
}

fn heading(review: &Review) -> String {
    // A question mark is how a record says that it does not know.
    let tag =
        |name| review.tags.get(name).filter(|value| !value.is_empty() && !value.starts_with('?'));
    let players = tag("White").zip(tag("Black")).map(|(white, black)| format!("{white} - {black}"));
    let parts = [players, tag("Event").cloned(), tag("Date").cloned()];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { String::new() } else { format!(": {}", safe(&parts.join(", "))) }
}

/// Who wins after a move, and how soon.
fn standing(ply: &Ply) -> String {
    let winner = match ply.after.value {
        Value::Win => ply.side,
        Value::Loss => !ply.side,
        Value::Draw => {
            let for_white = |rank: DrawRank| if ply.side == Side::White { rank } else { -rank };
            return match ply.after.draw_rank.map(for_white) {
                Some(DrawRank(rank @ 1..)) => format!("draw, rank {rank} for White"),
                Some(DrawRank(rank @ ..=-1)) => {
                    format!("draw, rank {} for Black", -i16::from(rank))
                }
                _ => "draw".to_owned(),
            };
        }
    };
    match (ply.after.dtm, ply.after.dtc) {
        (Some(dtm), _) if dtm.0 > 0 => format!("{winner} wins in {}", plies(dtm)),
        (None, Some(dtc)) if dtc.0 > 0 => format!("{winner} wins, dtc {dtc}"),
        _ => format!("{winner} wins"),
    }
}
