//! What the page draws. It is told every line, legal move and ending, and so needs no rules.

use super::puzzle::{Stage, THEMES};
use super::rules::for_beginners;
use super::setup::write_with_clock;
use super::{Problem, Query, RECORD_BYTES};
use merels::answer::{Answer, USUAL_LINE, cautions};
use merels::explain::Motif;
use merels::notation::Labels;
use merels::play::Level;
use merels::{Error, Hands, Move, Point, Points, Position, Rules, Side, Step, Tablebase};
use serde::Serialize;

type Name = &'static str;

/// What stays the same throughout a database's games.
#[derive(Serialize)]
pub(super) struct GameInfo {
    name: String,
    rules: Rules,
    hands: Hands,
    start: String,
    points: Vec<Name>,
    /// How many files the board has, and as many ranks.
    grid: u8,
    /// Each pair of neighbours.
    edges: Vec<[Name; 2]>,
    mills: Vec<Vec<Name>>,
    /// The rules in a few sentences.
    primer: Vec<String>,
    /// Whether a game can be played from the empty board.
    is_playable: bool,
    /// The opponent's, each with how it plays.
    levels: Vec<(Name, Name)>,
    /// What puzzles can be asked for: each with its name in a query, and in words.
    themes: Vec<(Motif, String)>,
    endings: Vec<(String, String)>,
    record_bytes: usize,
}

impl GameInfo {
    pub(super) fn new(base: &Tablebase) -> Result<GameInfo, Error> {
        let rules = base.rules();
        Ok(GameInfo {
            name: rules.to_string(),
            rules,
            hands: rules.hands(),
            start: Position::start(rules)?.to_string(),
            points: rules.board().points().map(Point::name).collect(),
            grid: rules.board().grid(),
            edges: rules.board().edges().map(|edge| edge.map(Point::name)).collect(),
            mills: rules.lines().map(names).collect(),
            primer: for_beginners(rules),
            is_playable: base.require_play(&Position::start(rules)?).is_ok(),
            levels: Level::ALL.iter().map(|level| (level.name(), level.about())).collect(),
            themes: THEMES.map(|theme| (theme, theme.to_string())).into(),
            endings: Stage::all(base)
                .iter()
                .map(|stage| (stage.to_string(), stage.in_words()))
                .collect(),
            record_bytes: RECORD_BYTES,
        })
    }
}

/// A game at one of its plies.
#[derive(Serialize)]
pub(super) struct View {
    start: String,
    first: Side,
    plies: Vec<Ply>,
    ply: usize,
    /// The clicks of a mill whose removal the game ends before.
    picks: Vec<Name>,
    position: String,
    white: Vec<Name>,
    black: Vec<Name>,
    hands: Hands,
    turn: Side,
    phase: &'static str,
    clock: u16,
    /// The plies without a removal that draw, with these stones.
    limit: Option<u16>,
    /// The moves that a side may not make next.
    bans: Vec<(Side, String)>,
    ending: Option<String>,
    /// As `ending`, but with the draws of a game that is played.
    result: Option<String>,
    /// Whether the position stands for the third time.
    repeated: bool,
    cautions: Vec<String>,
    moves: Vec<LegalMove>,
    /// The board is of use without values, so a missing or damaged table is no failed request.
    answer: Option<Answer>,
    problem: Option<Problem>,
    /// Why the database cannot play from here: winning needs distances.
    unplayable: Option<Problem>,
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

impl View {
    pub(super) fn new(tablebase: &Tablebase, query: &Query) -> Result<View, Problem> {
        let record = query.record(tablebase.rules())?;
        let mut game = query.game_of(&record)?;
        // The page draws an open mill as clicks in the position before it.
        let open_mill = if game.half_made().is_some() { &record.open_mill[..] } else { &[] };
        if !open_mill.is_empty() {
            game.undo();
        }
        let position = *game.position();
        let legal = |ply: Move| LegalMove {
            ply: ply.into(),
            slides: ply.origin().is_some() && !position.flies(),
            picks: position.orders(ply).iter().map(|steps| picks(steps)).collect(),
        };
        let answer = match query.deep {
            _ if query.bare => Ok(None),
            true => Answer::in_game(tablebase, &game, USUAL_LINE, Labels::Coordinates).map(Some),
            false => Answer::at_a_glance(tablebase, &game).map(Some),
        };
        let (answer, problem) =
            answer.map_or_else(|error| (None, Some(error)), |answer| (answer, None));
        Ok(View {
            start: write_with_clock(&record.start),
            first: record.start.turn(),
            plies: record.moves.iter().map(|&ply| ply.into()).collect(),
            ply: game.moves().len(),
            picks: picks(open_mill),
            position: position.to_string(),
            white: names(position.stones(Side::White)),
            black: names(position.stones(Side::Black)),
            hands: Hands { white: position.hand(Side::White), black: position.hand(Side::Black) },
            turn: position.turn(),
            phase: phase(&position),
            clock: position.clock(),
            limit: position.limit(),
            bans: Vec::from_iter(
                Side::BOTH
                    .into_iter()
                    .filter_map(|side| Some((side, position.ban(side)?.to_string()))),
            ),
            ending: position.ending().map(|ending| ending.to_string()),
            result: game.ending().map(|ending| ending.to_string()),
            cautions: cautions(&game),
            repeated: game.occurrences(&position) >= 3,
            moves: position.moves().map(legal).collect(),
            answer,
            problem: problem.map(Problem::from),
            unplayable: tablebase.require_play(&position).err().map(Problem::from),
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
