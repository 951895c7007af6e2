//! A review as notes on its record.

use super::Review;
use merels::notation::Record;

/// Marks each mistake, and adds the notices and the summary as comments.
pub fn annotate(record: &mut Record, review: &Review) {
    let mistakes = review.mistakes.iter().map(|mistake| (mistake.ply, mistake.in_words()));
    let notices = review.notices.iter().map(|notice| (notice.ply, notice.text.clone()));
    let ending = [review.verdict.clone()].into_iter().chain(review.summary_in_words());
    let ending = ending.map(|sentence| (review.plies, sentence)).filter(|_| review.plies > 0);
    for (ply, sentence) in mistakes.chain(notices).chain(ending) {
        let note = record.notes.entry(ply - 1).or_default();
        note.mark = review.mistake_at(ply).map(|mistake| mistake.mark());
        let space = if note.comment.is_empty() { "" } else { " " };
        note.comment += &format!("{space}{sentence}.");
    }
}
