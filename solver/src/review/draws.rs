//! The draws that a recorded game passes, or ends in.

use crate::game::Game;
use crate::notation::Record;
use crate::{Ending, Error, Value};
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
    let has_own_limit = record.start.rules().no_capture_limit.is_some();
    for (&played, ply) in record.moves.iter().zip(1..) {
        game.play_on(played)?;
        for ending in game.draws_in_force() {
            let (kind, text) = match ending {
                Ending::NoCapture(limit) => {
                    let reach = if has_own_limit { "" } else { " where that limit is played" };
                    let text = format!(
                        "{limit} plies have passed without a removal, which is a draw{reach}"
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
    Ok((game, notices))
}

/// The game under the draw rule that ended it, if one did.
///
/// A draw that the players passed, or that the recorded result denies, was not in their rules.
pub(super) fn drawn_by_history(record: &Record, game: &Game) -> Option<Game> {
    if record.result.is_some_and(|result| result != Value::Draw)
        || game.position().ending().is_some()
        || !record.open_mill.is_empty()
    {
        return None;
    }
    let (mut draws, clock) = (game.draw_rules(), game.position().clock());
    draws.no_capture_limit = match game.ending()? {
        Ending::NoCapture(limit) if clock == limit || record.result.is_some() => Some(clock),
        Ending::Repetition => None,
        _ => return None,
    };
    let mut game = game.clone();
    game.set_draw_rules(draws);
    Some(game)
}
