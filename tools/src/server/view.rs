//! What the page draws. It is told every line, legal move and ending, and so needs no rules.

use super::api::{Asked, read_game};
use super::problem::Problem;
use super::workers::Reply;
use super::{Server, limits};
use crate::answer::{self, Answer, USUAL_LINE};
use axum::extract::{Query, State};
use merels::notation::Record;
use merels::{
    Error, Metric, Move, Point, Points, Position, Rules, Setup, Side, Tablebase, Variant,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

type Name = &'static str;

#[derive(Deserialize)]
pub struct ViewQuery {
    #[serde(default)]
    pub position: String,
    #[serde(default)]
    pub moves: String,
    /// How many of the moves are on the board; all, if there are not that many.
    ply: Option<usize>,
}

#[derive(Serialize)]
struct View {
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
    /// Whether the position stands for the third time, which draws a game that is played.
    repeated: bool,
    moves: Vec<LegalMove>,
    /// The board is of use without values, so a missing or damaged table is no failed request.
    answer: Option<Answer>,
    problem: Option<Problem>,
    /// Why the database cannot play from here: winning needs distances.
    unplayable: Option<Problem>,
}

#[derive(Serialize)]
struct Hands {
    white: u8,
    black: u8,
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

pub async fn game(State(server): State<Server>) -> Reply {
    let answer = server.positions.ticket()?.answer(|tablebase| {
        let rules = tablebase.rules();
        Ok(json!({
            "name": rules.to_string(),
            "rules": rules,
            "start": Position::start(rules)?.to_string(),
            "points": Point::all().map(Point::name).collect::<Vec<_>>(),
            "mills": mills(rules.variant),
            "record_bytes": limits::RECORD_BYTES,
        }))
    });
    answer.await
}

pub async fn view(State(server): State<Server>, query: Asked<ViewQuery>) -> Reply {
    let Query(query) = query?;
    let answer = server.positions.ticket()?.answer(move |tablebase| {
        let game = read_game(tablebase.rules(), &query.position, &query.moves)?;
        let ply = query.ply.unwrap_or(usize::MAX).min(game.moves.len());
        Ok(View::new(tablebase, &game, ply)?)
    });
    answer.await
}

impl View {
    fn new(tablebase: &Tablebase, game: &Record, ply: usize) -> Result<View, Error> {
        let (mut position, mut earlier) = (game.start, Vec::with_capacity(ply));
        for &played in &game.moves[..ply] {
            earlier.push(position);
            position = position.play(played)?;
        }
        let legal = |ply: Move| LegalMove {
            ply: ply.into(),
            slides: ply.origin().is_some() && !flies(&position),
            picks: picks(&position, ply),
        };
        let (answer, problem) = match Answer::new(tablebase, &position, USUAL_LINE) {
            Ok(answer) => (Some(answer), None),
            Err(error) => (None, Some(error.into())),
        };
        Ok(View {
            start: game.start.to_string(),
            first: game.start.turn(),
            plies: game.moves.iter().map(|&ply| ply.into()).collect(),
            ply,
            position: position.to_string(),
            white: names(position.stones(Side::White)),
            black: names(position.stones(Side::Black)),
            hands: Hands { white: position.hand(Side::White), black: position.hand(Side::Black) },
            turn: position.turn(),
            phase: phase(&position),
            clock: position.setup().clock,
            ending: answer::ending(&position),
            repeated: repetitions(&position, &earlier) >= 2,
            moves: position.legal_moves().into_iter().map(legal).collect(),
            answer,
            problem,
            unplayable: tablebase.require(&position, Metric::Dtc).err().map(Problem::from),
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

fn flies(position: &Position) -> bool {
    let side = position.turn();
    position.rules().flying && position.stones(side).len() + position.hand(side) == 3
}

fn phase(position: &Position) -> &'static str {
    let moves = position.legal_moves();
    let places = position.hand(position.turn()) > 0;
    match (places, moves.iter().any(|ply| ply.origin().is_some()), flies(position)) {
        (true, false, _) => "placing",
        (true, true, false) => "placing or sliding",
        (true, true, true) => "placing or flying",
        (false, _, false) => "sliding",
        (false, _, true) => "flying",
    }
}

fn repetitions(position: &Position, earlier: &[Position]) -> usize {
    let board =
        |at: &Position| (at.stones(Side::White), at.stones(Side::Black), at.turn(), at.subspace());
    earlier.iter().filter(|&other| board(other) == board(position)).count()
}

/// The orders in which a move's points can be picked. Of two removals, the first can open a mill
/// or leave only mills, so both orders need not be legal.
fn picks(position: &Position, ply: Move) -> Vec<Vec<Name>> {
    let landing = || ply.origin().into_iter().chain(ply.target());
    let path = |removed: &[Point]| landing().chain(removed.to_vec()).map(Point::name).collect();
    let removed: Vec<Point> = ply.removed().iter().collect();
    let &[one, other] = removed.as_slice() else { return vec![path(&removed)] };
    let legal = |&[first, second]: &[Point; 2]| {
        may_take(position, ply, Points::NONE, first)
            && may_take(position, ply, first.into(), second)
    };
    [[one, other], [other, one]].into_iter().filter(legal).map(|order| path(&order)).collect()
}

/// Whether a stone may be removed once the move's own has landed and those in `gone` are taken.
fn may_take(position: &Position, ply: Move, gone: Points, stone: Point) -> bool {
    let mut setup = position.setup();
    let (own, hand, enemy) = match setup.turn {
        Side::White => (&mut setup.white, &mut setup.white_hand, &mut setup.black),
        Side::Black => (&mut setup.black, &mut setup.black_hand, &mut setup.white),
    };
    *own = *own & !Points::from_iter(ply.origin()) | Points::from_iter(ply.target());
    *hand -= u8::from(ply.origin().is_none() && ply.target().is_some());
    *enemy = *enemy & !gone;
    setup.owed = 1;
    // No position stands between two removals if the first already ends the game.
    let Ok(owing) = Position::new(position.rules(), setup) else { return true };
    owing.legal_moves().iter().any(|removal| removal.removed().contains(stone))
}

/// The lines of the board, read off the rules: any three stones that earn a removal.
fn mills(variant: Variant) -> Vec<Vec<Name>> {
    let rules = Rules::new(variant);
    let is_mill = |&white: &Points| {
        let mut setup = Setup::default();
        (setup.white, setup.white_hand) = (white, rules.stones - 3);
        (setup.black, setup.black_hand) = ((!white).iter().take(2).collect(), rules.stones - 2);
        setup.owed = 1;
        Position::new(rules, setup).is_ok()
    };
    let points: Vec<Point> = Point::all().collect();
    let triples = (0..24).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
    let sets = triples.map(|triple| triple.map(|index| points[index]).into_iter().collect());
    sets.filter(is_mill).map(names).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels::Removals;
    use merels::notation::{read_move, read_position};

    #[test]
    fn only_morabaraba_has_diagonal_lines() {
        let diagonal = vec!["a7", "b6", "c5"];
        let [plain, crossed] = [Variant::Lasker, Variant::Morabaraba].map(mills);
        assert_eq!((plain.len(), crossed.len()), (16, 20));
        assert!(crossed.contains(&diagonal) && !plain.contains(&diagonal));
    }

    #[test]
    fn a_stone_in_a_mill_is_picked_only_after_the_last_loose_one() {
        let mut rules = Rules::default();
        rules.removals = Removals::PerMill;
        let orders = |text, ply| {
            let position = read_position(text, rules).unwrap();
            picks(&position, read_move(ply, &position).unwrap())
        };
        let one_loose = orders(".WW......W.......BBBBW.. w 5 5", "a7xb2xe3");
        assert_eq!(one_loose, [["a7", "e3", "b2"]]);
        assert_eq!(orders(".WW......W.....B.BBB.W.. w 5 5", "a7xb2xe3").len(), 2);
    }
}
