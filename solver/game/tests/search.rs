//! What a search loop uses: the move iterator, legality, steps, keys, symmetries and the board.

use crate::common::rules;
use crate::points;
use merels_game::Game;
use merels_game::notation::{read_moves, read_position};
use merels_game::{
    Ending, Illegality, Impossibility, Move, Point, Points, Position, Rules, Side, Step, Symmetry,
    UnsupportedRules,
};
use std::collections::{BTreeSet, HashSet};

const RULES: [&str; 7] = [
    "standard",
    "lasker per-mill",
    "morabaraba",
    "stones=12 per-mill",
    "stones=12 per-mill protected",
    "stones=5 no-flying protected",
    "stones=4 limit=6",
];

/// Positions of seeded games in which mills are common, some with a removal owed.
fn positions() -> Vec<Position> {
    let (mut chance, mut found) = (fastrand::Rng::with_seed(12), Vec::new());
    for words in RULES.iter().cycle().take(10 * RULES.len()) {
        let mut position = Position::start(rules(words)).unwrap();
        for _ in 0..70 {
            found.push(position);
            let Some(step) = chance.choice(position.steps()) else { break };
            position = position.step(step).unwrap();
        }
    }
    // Two mills at once, against one loose stone, two, and none.
    for text in [
        ".WW......W.......BBBBW.. w 5 5",
        ".WW......W.....B.BBB.W.. w 5 5",
        ".WW......W........BBBW.. w 5 5",
    ] {
        found.extend(
            ["per-mill", "per-mill protected"]
                .map(|words| read_position(text, rules(words)).unwrap()),
        );
    }
    found
}

fn point(name: &str) -> Point {
    Point::from_name(name).unwrap()
}

/// `a1-d1xg7` and the like, legal or not.
fn ply(name: &str) -> Move {
    let mut parts = name.split('x');
    let mut landing = parts.next().unwrap().rsplit('-').map(Point::from_name);
    let to = landing.next().flatten();
    Move::new(landing.next().flatten(), to, parts.map(point).collect())
}

#[test]
fn every_way_through_the_moves_gives_the_same() {
    for position in positions() {
        let (listed, mut moves) = (Vec::from_iter(position.moves()), position.moves());
        for (place, &ply) in listed.iter().enumerate() {
            assert_eq!(moves.clone().count(), listed.len() - place, "{position}");
            assert_eq!(moves.next(), Some(ply), "{position}");
        }
        assert_eq!(moves.next(), None);
        assert_eq!(listed.is_empty(), position.ending().is_some(), "{position}");
    }
}

#[test]
fn a_move_is_legal_exactly_if_it_is_listed() {
    let places = || Point::all().map(Some).chain([None]);
    for position in positions().into_iter().step_by(7) {
        let listed: HashSet<Move> = position.moves().collect();
        let mut takings: HashSet<Points> = listed.iter().map(Move::removed).collect();
        takings.extend(places().map(Points::from_iter));
        for (from, to) in places().flat_map(|from| places().map(move |to| (from, to))) {
            for ply in takings.iter().map(|&removed| Move::new(from, to, removed)) {
                assert_eq!(position.is_legal(ply), listed.contains(&ply), "{ply} in {position}");
            }
        }
    }
}

#[test]
fn steps_make_exactly_the_legal_moves() {
    fn finish(game: &mut Game, made: Vec<Step>, found: &mut HashSet<(Move, Vec<Step>)>) {
        for step in game.position().steps() {
            let (mut game, made) = (game.clone(), [&made[..], &[step]].concat());
            game.step(step).unwrap();
            match game.moves() {
                [] => finish(&mut game, made, found),
                whole => {
                    assert_eq!(*game.position(), game.start().play(whole[0]).unwrap());
                    found.insert((whole[0], made));
                }
            }
        }
    }
    for position in positions() {
        let mut found = HashSet::new();
        finish(&mut Game::new(position), Vec::new(), &mut found);
        let orders = |ply| position.orders(ply).into_iter().map(move |order| (ply, order));
        assert_eq!(found, position.moves().flat_map(orders).collect(), "{position}");
        assert!(position.moves().all(|ply| orders(ply).count() > 0), "{position}");
    }
}

#[test]
fn a_stone_in_a_mill_is_taken_only_after_the_last_loose_one() {
    let orders = |text| read_position(text, rules("per-mill")).unwrap().orders(ply("a7xb2xe3"));
    let steps = [Step::Place(point("a7")), Step::Remove(point("e3")), Step::Remove(point("b2"))];
    assert_eq!(orders(".WW......W.......BBBBW.. w 5 5"), [steps]);
    assert_eq!(orders(".WW......W.....B.BBB.W.. w 5 5").len(), 2);
}

#[test]
fn an_illegal_move_says_which_rule_it_breaks() {
    let (placing, sliding) = (".WW......W.......BBBBW.. w 5 5", "WW...W...W.......B..B.BB w 0 0");
    for (text, name, reason) in [
        (placing, "d7", Illegality::Occupied(point("d7"))),
        (placing, "d7-d6", Illegality::MustPlace),
        (placing, "xe3", Illegality::NoMill),
        (placing, "a7", Illegality::RemovalMissing),
        (placing, "a7xd5", Illegality::NoEnemyStone(point("d5"))),
        (placing, "a7xb2", Illegality::InMill(point("b2"))),
        (placing, "a7xb2xe3", Illegality::TooManyRemovals(1)),
        (placing, "d5xe3", Illegality::NothingToTake),
        (sliding, "d5", Illegality::HandEmpty),
        (sliding, "g1-g4", Illegality::EnemyStone(point("g1"))),
        (sliding, "d5-c5", Illegality::NoStone(point("d5"))),
        (sliding, "a7-d5", Illegality::NotAdjacent(point("a7"), point("d5"))),
        (".W..W..W.....BB......... w 6 7 x", "a1", Illegality::RemovalOwed),
        (
            "....W..W....BBB......... w 0 0",
            "d6-d7",
            Illegality::GameOver(Ending::TooFewStones(Side::White)),
        ),
    ] {
        let position = read_position(text, Rules::default()).unwrap();
        assert_eq!(position.play(ply(name)).unwrap_err().reason, reason, "{name}");
        assert!(matches!(position.play(ply(name)), Err(why) if why.to_string().starts_with(name)));
    }
}

#[test]
fn bitboards_go_both_ways_and_bad_ones_are_named() {
    let make = |bitboards, hands| {
        Position::from_bitboards(Rules::default(), bitboards, hands, Side::White)
    };
    let position = make([1 << 0, 1 << 8], [8, 8]).unwrap();
    assert_eq!(position.to_string(), "W..B.................... w 8 8");
    assert_eq!(position.bitboards(), [1, 256]);
    for (bitboards, hands, reason) in [
        ([1, 1 << 24], [8, 8], Impossibility::OffBoard(Side::Black)),
        ([1, 1], [8, 8], Impossibility::SharedPoint(point("a7"))),
        ([1, 2], [255, 8], Impossibility::TooManyStones(Side::White)),
        ([7, 8], [0, 0], Impossibility::AlreadyOver),
        ([1, 2], [8, 3], Impossibility::Counts),
    ] {
        assert_eq!(make(bitboards, hands).unwrap_err().reason, reason);
    }
    let mut many = rules("");
    many.stones = 13;
    assert_eq!(many.check(), Err(UnsupportedRules::Stones(13)));
}

#[test]
fn the_board_tells_its_lines_and_neighbours() {
    let [plain, crossed] = ["standard", "morabaraba"].map(rules);
    assert_eq!((plain.lines().count(), crossed.lines().count()), (16, 20));
    assert!(crossed.lines().any(|line| line == points("a7 b6 c5")));
    assert_eq!(plain.neighbours(point("d6")), points("d7 b6 f6 d5"));
    assert_eq!(crossed.neighbours(point("a7")), points("d7 a4 b6"));
    for position in positions() {
        let (rules, stones) = (position.rules(), position.stones(Side::White));
        let closes = |&point: &Point| {
            rules.lines().any(|line| {
                line.contains(point) && ((line & stones) - Points::from(point)).len() == 2
            })
        };
        assert_eq!(rules.closing_points(stones), Point::all().filter(closes).collect());
    }
}

#[test]
fn images_share_their_moves_and_their_canonical_form() {
    let images: HashSet<Points> = Symmetry::all().map(|g| g.of_points(points("a7 d7"))).collect();
    assert_eq!(images.len(), 16);
    for position in positions().into_iter().step_by(11) {
        let (canonical, way) = position.canonical();
        assert_eq!(position.transformed(way), canonical);
        for symmetry in Symmetry::all() {
            let image = position.transformed(symmetry);
            assert_eq!(image.transformed(symmetry.inverse()), position);
            assert_eq!(image.canonical().0, canonical);
            let moves: HashSet<Move> = position.moves().map(|ply| symmetry.of_move(ply)).collect();
            assert_eq!(moves, image.moves().collect(), "{position}");
        }
    }
}

#[test]
fn positions_are_equal_if_they_print_alike() {
    for (words, are_equal) in [("standard", true), ("limit=40", false)] {
        let start = read_position("WW...W...W.......B..B.BB w 0 0", rules(words)).unwrap();
        let game = Game::replay(start, &read_moves("a4-b4 d1-d2 b4-a4 d2-d1", &start).unwrap());
        let end = *game.unwrap().position();
        assert_eq!((end.clock(), end.key()), (4, start.key()));
        assert_eq!((end == start, HashSet::from([start]).contains(&end)), (are_equal, are_equal));
    }
    let standard = || positions().into_iter().filter(|at| at.rules() == Rules::default());
    let names: BTreeSet<String> = standard().map(|at| at.to_string()).collect();
    assert_eq!(standard().map(|at| at.key()).collect::<BTreeSet<_>>().len(), names.len());
}
