//! What the page draws. It is told every line, legal move and ending, and so needs no rules.
//!
//! It serves the page alone, and may change in any release.

use super::position::{Answer, USUAL_LINE};
use crate::game::Game;
use crate::notation::Record;
use crate::player::Player;
use crate::{Error, Hands, Move, Point, Points, Position, Rules, Side, Step, Tablebase};
use serde::Serialize;

type Name = &'static str;

/// What stays the same throughout a database's games.
#[derive(Serialize)]
pub struct Board {
    name: String,
    rules: Rules,
    hands: Hands,
    start: String,
    points: Vec<Name>,
    mills: Vec<Vec<Name>>,
}

impl Board {
    pub fn new(rules: Rules) -> Result<Board, Error> {
        Ok(Board {
            name: rules.to_string(),
            rules,
            hands: rules.hands(),
            start: Position::start(rules)?.to_string(),
            points: Point::all().map(Point::name).collect(),
            mills: rules.lines().map(names).collect(),
        })
    }
}

/// A game at one of its plies. `P` is the front end's form of an error.
#[derive(Serialize)]
pub struct View<P> {
    start: String,
    first: Side,
    plies: Vec<Ply>,
    ply: usize,
    position: String,
    white: Vec<Name>,
    black: Vec<Name>,
    hands: Hands,
    turn: Side,
    phase: &'static str,
    clock: u16,
    ending: Option<String>,
    /// As `ending`, but with the draws of a game that is played.
    result: Option<String>,
    /// Whether the position stands for the third time.
    repeated: bool,
    /// The opponent's move, if it is its turn.
    reply: Option<String>,
    moves: Vec<LegalMove>,
    /// The board is of use without values, so a missing or damaged table is no failed request.
    pub answer: Option<Answer>,
    problem: Option<P>,
    /// Why the database cannot play from here: winning needs distances.
    unplayable: Option<P>,
}

#[derive(Serialize)]
struct Ply {
    #[serde(rename = "move")]
    name: String,
    origin: Option<Name>,
    target: Option<Name>,
    removed: Vec<Name>,
}

#[derive(Serialize)]
struct LegalMove {
    #[serde(flatten)]
    ply: Ply,
    slides: bool,
    /// Each order of clicks that makes it.
    picks: Vec<Vec<Name>>,
}

impl<P: From<Error>> View<P> {
    /// With `ply` of the record's moves on the board, or all if there are not that many.
    pub fn new(
        tablebase: &Tablebase,
        record: &Record,
        ply: Option<usize>,
        opponent: Option<(Side, Player)>,
    ) -> Result<View<P>, Error> {
        let ply = ply.unwrap_or(usize::MAX).min(record.moves.len());
        let game = Game::replay(record.start, &record.moves[..ply])?;
        let position = *game.position();
        let legal = |ply: Move| LegalMove {
            ply: ply.into(),
            slides: ply.origin().is_some() && !position.flies(),
            picks: position.orders(ply).iter().map(|steps| picks(steps)).collect(),
        };
        let (answer, mut problem) = match Answer::new(tablebase, &position, USUAL_LINE) {
            Ok(answer) => (Some(answer), None),
            Err(error) => (None, Some(error)),
        };
        let unplayable = tablebase.require_play(&position).err();
        let can_play = game.ending().is_none() && problem.is_none() && unplayable.is_none();
        let opponent = opponent.filter(|(side, _)| can_play && *side == position.turn());
        let reply = opponent.and_then(|(_, mut player)| {
            player.choose(tablebase, &game).map_err(|error| problem = Some(error)).ok()?
        });
        Ok(View {
            start: record.start.to_string(),
            first: record.start.turn(),
            plies: record.moves.iter().map(|&ply| ply.into()).collect(),
            ply,
            position: position.to_string(),
            white: names(position.stones(Side::White)),
            black: names(position.stones(Side::Black)),
            hands: Hands { white: position.hand(Side::White), black: position.hand(Side::Black) },
            turn: position.turn(),
            phase: phase(&position),
            clock: position.clock(),
            ending: position.ending().map(|ending| ending.to_string()),
            result: game.ending().map(|ending| ending.to_string()),
            repeated: game.occurrences(&position) >= 3,
            reply: reply.map(|ply| ply.to_string()),
            moves: position.moves().map(legal).collect(),
            answer,
            problem: problem.map(P::from),
            unplayable: unplayable.map(P::from),
        })
    }
}

impl From<Move> for Ply {
    fn from(ply: Move) -> Ply {
        Ply {
            name: ply.to_string(),
            origin: ply.origin().map(Point::name),
            target: ply.target().map(Point::name),
            removed: names(ply.removed()),
        }
    }
}

fn names(points: Points) -> Vec<Name> {
    points.iter().map(Point::name).collect()
}

fn phase(position: &Position) -> &'static str {
    let places = position.hand(position.turn()) > 0;
    match (places, position.moves().any(|ply| ply.origin().is_some()), position.flies()) {
        (true, false, _) => "placing",
        (true, true, false) => "placing or sliding",
        (true, true, true) => "placing or flying",
        (false, _, false) => "sliding",
        (false, _, true) => "flying",
    }
}

/// The points that are clicked to make these steps.
fn picks(steps: &[Step]) -> Vec<Name> {
    let points = steps.iter().flat_map(|&step| match step {
        Step::Place(point) | Step::Remove(point) => vec![point],
        Step::Shift(from, to) => vec![from, to],
    });
    points.map(Point::name).collect()
}
