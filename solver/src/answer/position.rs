//! Everything that is said about one position.

use super::words::{LISTED_MOVES, full_verdict, verdict};
use crate::explain::Plan;
use crate::notation::{Labels, write_move, write_sanmill_fen};
use crate::player::{Player, Trial};
use crate::review::Mistake;
use crate::{Error, Evaluation, Move, Position, RankedMove, Rules, Side, Tablebase, Value};
use merels_game::{DrawRules, Game};
use merels_tables::tablebase::sort_by_appeal;
use serde::Serialize;

/// The plies of a best line, unless more are asked for.
pub const USUAL_LINE: usize = 8;

/// The most plies of a best line. A drawn line never ends, and every win ends well before this.
pub const LONGEST_LINE: usize = 2000;

/// A position with its value, its moves and a line of best play.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The position as it prints.
    pub position: String,
    /// The position as Sanmill writes it.
    pub fen: String,
    /// Its worth for the side to move.
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// The side to move.
    pub turn: Side,
    /// Whether the game is over.
    pub finished: bool,
    /// The value in words.
    pub verdict: String,
    /// Says so if the game's draw rules change the answer, or if the win comes too late for the 100-ply
    /// limit that many apps have.
    pub warning: Option<String>,
    /// The rules that would allow for the limit which `warning` tells of.
    #[serde(skip)]
    pub limited_rules: Option<Rules>,
    /// Best first.
    pub moves: Vec<MoveAnswer>,
    /// Best play from here.
    pub line: Vec<String>,
    /// How a won or lost position is decided. Only [`Answer::explained`] has it.
    pub plan: Option<Plan>,
    /// The move that led here, if it was a mistake. Only [`Answer::explained`] has it.
    pub mistake: Option<Mistake>,
}

/// A move with its worth.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MoveAnswer {
    /// The move as it is written.
    #[serde(rename = "move")]
    pub name: String,
    /// For the side that makes it.
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// The share of the opponent's replies that lose, from 0 to 1.
    pub losing_replies: Option<f64>,
    /// For a move that draws, the chance that an opponent who sees two moves ahead then loses.
    pub trap: Option<f64>,
}

impl MoveAnswer {
    /// Writes a ranked move with these labels.
    pub fn new(ranked: RankedMove, labels: Labels) -> MoveAnswer {
        MoveAnswer {
            name: write_move(ranked.ply, labels),
            evaluation: ranked.evaluation,
            losing_replies: ranked.losing_replies,
            trap: ranked.trap,
        }
    }
}

impl Answer {
    /// Answers with a best line of at most `plies` plies.
    pub fn new(tablebase: &Tablebase, position: &Position, plies: usize) -> Result<Answer, Error> {
        Answer::in_game(tablebase, &Game::new(*position), plies, Labels::Coordinates)
    }

    /// As [`Answer::new`], for the position on a game's board, with a choice of how moves are
    /// written. The answer allows for a third repetition that is near, and for the game's limit.
    pub fn in_game(
        tablebase: &Tablebase,
        game: &Game,
        plies: usize,
        labels: Labels,
    ) -> Result<Answer, Error> {
        if plies > LONGEST_LINE {
            return Err(Error::Input(format!(
                "a line of {plies} plies is too long; ask for at most {LONGEST_LINE}"
            )));
        }
        if game.may_repeat() || game.exact_rules().is_some() {
            return Answer::by_player(tablebase, game, plies, labels);
        }
        let position = game.position();
        let (own, ranked) = (tablebase.probe(position)?, tablebase.rank_moves(position)?);
        let line = tablebase.line_of(position, &ranked, plies)?;
        Answer::of(tablebase, position, own, (ranked, line), labels)
    }

    /// As [`Answer::in_game`], with the reasons for the value and for a mistake that led to it.
    pub fn explained(
        tablebase: &Tablebase,
        game: &Game,
        plies: usize,
        labels: Labels,
    ) -> Result<Answer, Error> {
        let mut answer = Answer::in_game(tablebase, game, plies, labels)?;
        // The game's draw rules may have taken the win away.
        if answer.evaluation.value != Value::Draw {
            answer.plan = Plan::of(tablebase, game.position(), labels)?;
        }
        answer.mistake = Mistake::last_of(tablebase, game, labels)?;
        Ok(answer)
    }

    /// The moves and the line as the player has them.
    fn by_player(
        tablebase: &Tablebase,
        game: &Game,
        plies: usize,
        labels: Labels,
    ) -> Result<Answer, Error> {
        let position = game.position();
        let (stored, ranked) = (tablebase.probe(position)?, Player::rank_moves(tablebase, game)?);
        let worth = |found: &Evaluation| (found.value, found.leading_distance());
        let best = ranked.first().map(|best| best.evaluation);
        let changed = best.filter(|best| worth(best) != worth(&stored));
        let (mut ahead, mut line) = (game.clone(), Vec::new());
        let plies = if tablebase.require_play(position).is_ok() { plies } else { 0 };
        while line.len() < plies && ahead.ending().is_none() {
            let Some(&ply) = Player::best_moves(tablebase, &ahead)?.first() else { break };
            ahead.play(ply)?;
            line.push(ply);
        }
        let own = changed.unwrap_or(stored);
        let mut answer = Answer::of(tablebase, position, own, (ranked, line), labels)?;
        if changed.is_some() {
            let alone = verdict(position, &stored);
            answer.limited_rules = game.exact_rules();
            answer.warning =
                Some(format!("This game's draw rules change the answer. Without them, {alone}"));
        }
        Ok(answer)
    }

    /// With no look at replies, and no line. It reads a twentieth of the blocks.
    pub fn at_a_glance(tablebase: &Tablebase, game: &Game) -> Result<Answer, Error> {
        if game.may_repeat() {
            return Answer::by_player(tablebase, game, 0, Labels::Coordinates);
        }
        let position = game.position();
        // Both are asked before either fails, so that their ranges are fetched together.
        let (own, moves) = (tablebase.probe(position), tablebase.moves_by_worth(position));
        let (own, mut moves) = (own?, moves?);
        for equals in
            moves.chunk_by_mut(|a, b| (a.evaluation, a.pressing) == (b.evaluation, b.pressing))
        {
            sort_by_appeal(position, equals, |ranked| ranked.ply);
        }
        Answer::of(tablebase, position, own, (moves, Vec::new()), Labels::Coordinates)
    }

    fn of(
        tablebase: &Tablebase,
        position: &Position,
        evaluation: Evaluation,
        (ranked, line): (Vec<RankedMove>, Vec<Move>),
        labels: Labels,
    ) -> Result<Answer, Error> {
        let answer = |ranked| MoveAnswer::new(ranked, labels);
        let warning = warning(tablebase, position, &evaluation)?;
        let mut limited = position.rules();
        limited.no_capture_limit = Some(DrawRules::CUSTOMARY_LIMIT);
        Ok(Answer {
            position: position.to_string(),
            fen: write_sanmill_fen(position),
            evaluation,
            turn: position.turn(),
            finished: position.outcome().is_some(),
            verdict: full_verdict(tablebase, position, &evaluation),
            limited_rules: warning.is_some().then_some(limited),
            warning,
            moves: ranked.into_iter().map(answer).collect(),
            line: line.into_iter().map(|ply| write_move(ply, labels)).collect(),
            plan: None,
            mistake: None,
        })
    }
}

/// Tells of a win that the customary limit would draw, where the rules have no limit.
fn warning(
    tablebase: &Tablebase,
    position: &Position,
    found: &Evaluation,
) -> Result<Option<String>, Error> {
    let (limit, clock) = (DrawRules::CUSTOMARY_LIMIT, position.clock());
    if position.rules().no_capture_limit.is_some()
        || position.limit().is_some()
        || found.value == Value::Draw
        || tablebase.converts_within(position, limit.saturating_sub(clock))?
    {
        return Ok(None);
    }
    let needs = found.dtc.map_or("too many".to_owned(), |dtc| dtc.to_string());
    let after =
        if clock > 0 { format!(", after the {clock} that have passed") } else { String::new() };
    Ok(Some(format!(
        "This win needs {needs} turns without a removal{after}, so it is a draw where play stops after {limit}"
    )))
}

/// Advice to the side to move in a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The position's worth, whatever the draw rules.
    pub evaluation: Evaluation,
    /// Whether the no-capture limit draws the game before the next removal.
    pub is_too_slow: bool,
    /// Both in words.
    pub verdict: String,
    /// The moves that perfect play chooses among.
    pub best: Vec<Move>,
}

impl Hint {
    /// A half-made move is worth what its best removal is.
    pub fn new(tablebase: &Tablebase, game: &Game) -> Result<Hint, Error> {
        let evaluation = tablebase.probe(game.position())?;
        let is_too_slow =
            evaluation.value != Value::Draw && Trial::new(tablebase, game).is_too_late()?;
        let caveat =
            if is_too_slow { ", but the no-capture limit draws the game first" } else { "" };
        let verdict = full_verdict(tablebase, game.position(), &evaluation) + caveat;
        let best = Player::best_moves(tablebase, game)?;
        Ok(Hint { evaluation, is_too_slow, verdict, best })
    }

    /// The verdict, how the game is decided, and the best moves, on one line.
    pub fn in_words(tablebase: &Tablebase, game: &Game, labels: Labels) -> Result<String, Error> {
        let Hint { is_too_slow, verdict, best, .. } = Hint::new(tablebase, game)?;
        let plan = if is_too_slow { None } else { Plan::of(tablebase, game.position(), labels)? };
        let why = plan.map_or(String::new(), |plan| format!(" {}", plan.why));
        let names =
            best.iter().take(LISTED_MOVES).map(|&rest| write_move(game.whole(rest), labels));
        let more = best.len().checked_sub(LISTED_MOVES).filter(|&more| more > 0);
        let more = more.map_or(String::new(), |more| format!(" and {more} more"));
        Ok(format!("{verdict}.{why} Best: {}{more}", Vec::from_iter(names).join(" ")))
    }
}
