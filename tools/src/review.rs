//! A review for people to read.

use crate::table::{self, percent};
use crate::terminal::{counted, grouped, safe};
use merels::answer::moves;
use merels::review::{Ply, Report};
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
        for (place, sentence) in mistake.iter().flat_map(|mistake| mistake.sentences()).enumerate()
        {
            writeln!(out, "{:10}{} {sentence}", "", if place == 0 { '^' } else { ' ' })?;
        }
        let remarks = ceded.map(|ceded| ceded.text.clone());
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

/// Writes what the games have in common.
pub fn write_report(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let whose = report.player.as_ref().map_or(String::new(), |name| format!(" of {}", safe(name)));
    let (games, moves) =
        (counted(report.games, "game", "games"), counted(report.moves, "move", "moves"));
    let mistakes = counted(report.mistakes, "mistake", "mistakes");
    writeln!(out, "Summary of {games}{whose}: {mistakes} in {moves}")?;
    let phases = report.by_phase.iter().map(|(phase, &count)| (phase.to_string(), count));
    for (title, counts) in [("Phase", phases.collect()), ("Reason", report.kinds())] {
        let row = |(name, count): (String, u64)| {
            vec![name, grouped(count), percent(count as f64 / report.mistakes as f64)]
        };
        if !counts.is_empty() {
            let rows = [table::heading(&[title, "Mistakes", "Share"])].into_iter();
            writeln!(out)?;
            table::write(out, "<>>", &Vec::from_iter(rows.chain(counts.into_iter().map(row))))?;
        }
    }
    if !report.recurring.is_empty() {
        writeln!(out, "\nPositions that went wrong more than once, counting their mirror images:")?;
    }
    for known in &report.recurring {
        let (games, first) = (grouped(known.games), known.first_game);
        writeln!(
            out,
            "{}  in {games} games, first with {} in game {first}",
            known.position, known.name
        )?;
        writeln!(out, "    {}", known.advice)?;
    }
    Ok(())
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
    match ply.after.dtm {
        Some(dtm) if dtm.0 > 0 => format!("{winner} wins in {}", moves(dtm)),
        _ => format!("{winner} wins"),
    }
}
