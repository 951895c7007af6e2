//! The draws that a recorded game passes, or ends in.

use crate::notation::Record;
use crate::{Ending, Error, Value};
use merels_game::{DrawRules, Game};
use serde::Serialize;

/// A remark on one point of a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Notice {
    /// The number of the move that it follows, or 0 if it is about the whole game.
    pub ply: usize,
    /// What it is about.
    pub kind: NoticeKind,
    /// The remark.
    pub text: String,
}

/// What a [`Notice`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NoticeKind {
    /// A position stands for the third time.
    Repetition,
    /// The no-capture limit is reached: the rules' own, or else the customary one.
    NoCaptureLimit,
    /// The record does not fix its rules, so the database's are assumed.
    RulesAssumed,
}

/// The game of a record, with a notice of the first draw of each kind that it comes to.
pub(super) fn replay(record: &Record) -> Result<(Game, Vec<Notice>), Error> {
    let (mut game, mut notices) = (Game::new(record.start), Vec::<Notice>::new());
    if let Some(text) = record.rules_notice() {
        notices.push(Notice { ply: 0, kind: NoticeKind::RulesAssumed, text });
    }
    let own_draws = game.draw_rules();
    let has_own_limit = own_draws.no_capture_limit.is_some();
    if !has_own_limit {
        // It earns a notice, and changes no value.
        let mut noticed = own_draws;
        noticed.no_capture_limit = Some(DrawRules::CUSTOMARY_LIMIT);
        game.set_draw_rules(noticed);
    }
    for (&played, ply) in record.moves.iter().zip(1..) {
        game.position().play(played)?;
        game.play_unchecked(played);
        for ending in game.draws_in_force() {
            let (kind, text) = match ending {
                Ending::NoCapture(limit) => {
                    let reach = if has_own_limit || game.position().limit() == Some(limit) {
                        ""
                    } else {
                        " where that limit is played; this review has no limit"
                    };
                    let text = format!(
                        "{limit} turns have passed without a removal, which is a draw{reach}"
                    );
                    (NoticeKind::NoCaptureLimit, text)
                }
                _ => {
                    let text =
                        "The position stands for the third time, which is a draw by repetition";
                    (NoticeKind::Repetition, text.to_owned())
                }
            };
            if notices.iter().all(|notice| notice.kind != kind) {
                notices.push(Notice { ply, kind, text });
            }
        }
    }
    game.set_draw_rules(own_draws);
    Ok((game, notices))
}

/// Whether a third repetition ended the game.
///
/// One that the players passed, or that the recorded result denies, was not in their rules.
pub(super) fn ends_in_repetition(record: &Record, game: &Game) -> bool {
    game.ending() == Some(Ending::Repetition)
        && record.result.is_none_or(|result| result == Value::Draw)
        && record.open_mill.is_empty()
}
