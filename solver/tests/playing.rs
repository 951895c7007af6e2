//! A game with its history, the player, and the review of a drawn game.

mod common;

use common::{rules, samples, solved};
use merels::notation::{Labels, Record, read_move, read_moves, read_position};
use merels::play::{DrawRules, Game, Level, Player};
use merels::review::Review;
use merels::{Ending, Error, Illegality, Metric, Point, Position, Side, Step, Tablebase, Value};
use std::sync::LazyLock;
use tempfile::TempDir;

fn opened(words: &str, metric: Metric) -> (Tablebase, TempDir) {
    let directory = solved(rules(words), |options| options.metric = metric);
    (Tablebase::open(directory.path()).unwrap(), directory)
}

static FOUR: LazyLock<(Tablebase, TempDir)> = LazyLock::new(|| opened("stones=4", Metric::Dtc));

fn game(start: &str, moves: &str) -> Game {
    let start = read_position(start, rules("stones=4")).unwrap();
    Game::replay(start, &read_moves(moves, &start).unwrap()).unwrap()
}

fn limited(start: Position, limit: u16) -> Game {
    let (mut game, mut draws) = (Game::new(start), DrawRules::customary(&start.rules()));
    draws.no_capture_limit = Some(limit);
    game.set_draw_rules(draws);
    game
}

#[test]
fn a_third_repetition_ends_a_game_until_it_is_undone_or_passed() {
    let mut game = game("W.W...BB.......BB....W.W w 0 0", &"a7-a4 c5-c4 a4-a7 c4-c5 ".repeat(2));
    let next = read_move("a7-a4", game.position()).unwrap();
    assert_eq!(game.play(next).unwrap_err().reason, Illegality::GameOver(Ending::Repetition));
    assert_eq!(Record::from(&game).score(), "1/2-1/2");
    let last = game.undo().unwrap();
    assert_eq!(
        (game.ending(), game.occurrences(game.start()), game.plies_left()),
        (None, 2, Some(93))
    );
    game.play(last).unwrap();
    game.play_on(next).unwrap();
    game.set_draw_rules(DrawRules::NONE);
    assert_eq!((game.ending(), game.plies_left()), (None, None));
    assert_eq!((game.take_back(Side::Black), game.moves().len()), (Some(last), 7));
}

#[test]
fn a_half_made_move_is_finished_or_taken_back() {
    let mut game = game("........................ w 4 4", "d6 f4 d7 g4");
    let close = Step::Place(Point::from_name("d5").unwrap());
    game.step(close).unwrap();
    assert_eq!(game.position().to_string(), ".W..W..W.....BB......... w 1 2 x");
    assert_eq!(Record::from(&game).game().unwrap().half_made(), Some(close.into()));
    assert_eq!((game.undo(), game.moves().len()), (Some(close.into()), 4));
    game.step(close).unwrap();
    let removal = Player::new(Level::Perfect, 1).choose_step(&FOUR.0, &game).unwrap().unwrap();
    game.step(removal).unwrap();
    assert_eq!(game.moves()[4].to_string(), format!("d5{removal}"));
    assert_eq!(game.position().turn(), Side::Black);
}

#[test]
fn a_seed_fixes_a_game_and_only_perfect_play_never_errs() {
    let mistakes = |level, seed| {
        let mut game = Game::new(Position::start(FOUR.0.rules()).unwrap());
        let mut player = Player::new(level, seed);
        while game.ending().is_none() {
            game.step(player.choose_step(&FOUR.0, &game).unwrap().unwrap()).unwrap();
        }
        let review = Review::new(&FOUR.0, &Record::from(&game), Labels::Coordinates).unwrap();
        (review.mistakes.len(), game.moves().to_vec())
    };
    assert_eq!(mistakes(Level::Easy, 1), mistakes(Level::Easy, 1));
    assert_ne!(mistakes(Level::Perfect, 1).1, mistakes(Level::Perfect, 2).1);
    let total = |level| (0..8).map(|seed| mistakes(level, seed).0).sum::<usize>();
    assert!(total(Level::Perfect) == 0 && total(Level::Easy) > 0);
    assert!(Level::ALL.iter().all(|level| level.to_string().parse().ok() == Some(*level)));
}

#[test]
fn a_player_needs_distances() {
    let (base, _directory) = opened("stones=3", Metric::Wdl);
    let game = Game::new(Position::start(base.rules()).unwrap());
    let refusal = Player::new(Level::Random, 0).choose(&base, &game).unwrap_err();
    assert!(matches!(refusal, Error::NotSolved { metric: Metric::Dtc, .. }), "{refusal}");
}

/// Games in which the winner goes there and back twice, short of the loser's last move.
fn shuffles() -> impl Iterator<Item = Game> {
    let base = &FOUR.0;
    let is_won = |at: &Position| base.value(at).unwrap() == Value::Win;
    let back = |ply: merels::Move| merels::Move::new(ply.target(), ply.origin(), ply.removed());
    let starts = samples(base, 20_000).into_iter().filter(|at| at.subspace().is_movement());
    let shuffles = starts.filter(is_won).filter_map(move |start| {
        let is_lost = |at: &Position| base.value(at).unwrap() == Value::Loss;
        let mut pairs = start.moves().flat_map(|ply| {
            start.play_unchecked(ply).moves().map(move |reply| [ply, reply, back(ply), back(reply)])
        });
        pairs.find_map(|there_and_back| {
            let game = Game::replay(start, &there_and_back.repeat(2)).ok()?;
            (is_lost(&game.positions()[1]) && is_lost(&game.positions()[3])).then_some(game)
        })
    });
    let found: Vec<Game> = shuffles.take(20).collect();
    assert_eq!(found.len(), 20);
    found.into_iter()
}

#[test]
fn the_loser_takes_a_repetition_and_the_winner_gives_none() {
    for mut game in shuffles() {
        let repeating = game.undo().unwrap();
        assert_eq!(Player::best_moves(&FOUR.0, &game).unwrap(), [repeating]);
        let careless = game.undo().unwrap();
        let (winner, best) = (game.position().turn(), Player::best_moves(&FOUR.0, &game).unwrap());
        assert!(!best.contains(&careless), "{}", game.position());
        let mut player = Player::new(Level::Perfect, 0);
        while game.ending().is_none() {
            game.play(player.choose(&FOUR.0, &game).unwrap().unwrap()).unwrap();
        }
        assert_eq!(game.ending().unwrap().winner(), Some(winner), "{:?}", game.positions());
    }
}

#[test]
fn a_draw_by_repetition_is_reviewed_as_a_draw() {
    for game in shuffles() {
        let mut record = Record::from(&game);
        let review = Review::new(&FOUR.0, &record, Labels::Coordinates).unwrap();
        assert_eq!(review.verdict, Ending::Repetition.to_string());
        let [mistake] = &review.mistakes[..] else { panic!("{review:?}") };
        assert_eq!((mistake.ply, mistake.before, mistake.after), (7, Value::Win, Value::Draw));
        assert!(!mistake.better.is_empty() && !mistake.better.contains(&mistake.name));
        assert_eq!(review.moves[7].after.value, Value::Draw);

        // A result that denies the draw shows that the rule was not played.
        record.result = Some(Value::Win);
        let review = Review::new(&FOUR.0, &record, Labels::Coordinates).unwrap();
        assert!(review.mistakes.is_empty() && review.verdict.starts_with("White wins"));
    }
}

#[test]
fn a_draw_by_the_limit_is_traced_to_the_slow_move() {
    let base = &FOUR.0;
    let stats =
        base.stats().subspaces.into_iter().find(|found| found.subspace.to_string() == "3-3-0-0");
    let longest = stats.unwrap().dtc.unwrap().longest_win.unwrap();
    let mut setup = longest.position.setup();
    // The removal would fall on the hundredth ply.
    setup.clock = 100 - longest.distance.0;
    let mut game = Game::new(Position::new(base.rules(), setup).unwrap());
    while game.ending().is_none() {
        let mut moves = base.moves(game.position()).unwrap().into_iter();
        let best = moves.next().unwrap();
        let is_slower = |other: &merels::RankedMove| {
            other.evaluation.value == Value::Win && other.evaluation != best.evaluation
        };
        let is_on_time = best.evaluation.dtc.map(|dtc| dtc.0) == game.plies_left();
        game.play(moves.find(is_slower).filter(|_| is_on_time).unwrap_or(best).ply).unwrap();
    }
    assert_eq!(game.ending(), Some(Ending::NoCapture(100)));
    let review = Review::new(base, &Record::from(&game), Labels::Coordinates).unwrap();
    let [mistake] = &review.mistakes[..] else { panic!("{review:?}") };
    let best = base.moves(&game.positions()[mistake.ply - 1]).unwrap()[0].ply;
    assert_eq!(
        (mistake.side, mistake.after, &mistake.better[0]),
        (Side::White, Value::Draw, &best.to_string())
    );
    assert!(review.verdict.contains("drawn: 100 plies"), "{}", review.verdict);
}

#[test]
fn a_game_that_was_agreed_drawn_is_not_called_lost() {
    let mut game = Game::new(Position::start(FOUR.0.rules()).unwrap());
    while FOUR.0.value(game.position()).unwrap() == Value::Draw {
        game.play(FOUR.0.moves(game.position()).unwrap().last().unwrap().ply).unwrap();
    }
    let mut record = Record::from(&game);
    let words = |record: &Record| {
        Review::new(&FOUR.0, record, Labels::Coordinates).unwrap().summary_in_words().join(" ")
    };
    assert!(words(&record).contains("lost the game"));
    record.result = Some(Value::Draw);
    assert!(
        words(&record).contains("had a lost position") && !words(&record).contains("lost the game")
    );
}

/// A database that is solved with the limit knows the truth, and defends.
#[test]
fn the_player_wins_in_time_where_the_nearest_removal_would_not() {
    const LIMIT: u16 = 9;
    let (base, (exact, _directory)) =
        (&FOUR.0, opened(&format!("stones=4 limit={LIMIT}"), Metric::Dtc));
    let twin = |at: &Position| Position::new(exact.rules(), at.setup()).unwrap();
    let mut traps = 0;
    for counts in ["3-4", "4-4"].map(|counts| counts.parse().unwrap()) {
        let mut chance = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let start = common::board_of(base.rules(), counts, &mut chance);
            if exact.value(&twin(&start)).unwrap() != Value::Win {
                continue;
            }
            let nearest = base.moves(&start).unwrap()[0].ply;
            if exact.value(&twin(&start.play(nearest).unwrap())).unwrap() == Value::Loss {
                continue;
            }
            traps += 1;
            let (mut game, mut player) = (limited(start, LIMIT), Player::new(Level::Perfect, 0));
            while game.ending().is_none() {
                let ply = match game.position().turn() {
                    Side::White => player.choose(base, &game).unwrap().unwrap(),
                    Side::Black => exact.moves(&twin(game.position())).unwrap()[0].ply,
                };
                game.play(ply).unwrap();
            }
            assert_eq!(
                game.ending().unwrap().winner(),
                Some(Side::White),
                "{start} {:?}",
                game.moves()
            );
        }
    }
    assert!(traps > 0);
}
