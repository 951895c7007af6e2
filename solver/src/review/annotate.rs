//! A review as notes on its record.

use super::Review;
use crate::notation::Record;

/// Marks each mistake, and adds the concessions, the notices and the summary as comments.
pub fn annotate(record: &mut Record, review: &Review) {
    let mistakes = review.mistakes.iter().map(|mistake| (mistake.ply, mistake.in_words()));
    let concessions = review.concessions.iter().map(|ceded| (ceded.ply, ceded.text.clone()));
    let notices = review.notices.iter().map(|notice| (notice.ply.max(1), notice.text.clone()));
    let ending = [review.verdict.clone()].into_iter().chain(review.summary_in_words());
    let ending = ending.map(|sentence| (review.plies, sentence)).filter(|_| review.plies > 0);
    for (ply, sentence) in mistakes.chain(concessions).chain(notices).chain(ending) {
        let note = record.notes.entry(ply - 1).or_default();
        note.mark = review.mistake_at(ply).map(|mistake| mistake.mark());
        let space = if note.comment.is_empty() { "" } else { " " };
        note.comment += &format!("{space}{sentence}.");
    }
}
