//! A game with its history, the player, and the review of a drawn game.

use crate::common::{rules, samples, solved};
use merels::answer::Answer;
use merels::notation::{Labels, Record, read_move, read_moves, read_position};
use merels::play::{DrawRules, Game, Level, Player};
use merels::review::Review;
use merels::{Ending, Error, Illegality, Metric, Point, Position, Side, Step, Tablebase, Value};
use std::sync::LazyLock;
use tempfile::TempDir;

pub fn opened(words: &str, metric: Metric) -> (Tablebase, TempDir) {
    let directory = solved(rules(words), |options| options.kind = metric.into());
    (Tablebase::open(directory.path()).unwrap(), directory)
}

pub static FOUR: LazyLock<(Tablebase, TempDir)> = LazyLock::new(|| opened("stones=4", Metric::Dtc));

fn game(start: &str, moves: &str) -> Game {
    let start = read_position(start, rules("stones=4")).unwrap();
    Game::replay(start, &read_moves(moves, &start).unwrap()).unwrap()
}

fn limited(start: Position, limit: u16) -> Game {
    let (mut game, mut draws) = (Game::new(start), DrawRules::of(&start.rules()));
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
    assert_eq!((game.ending(), game.occurrences(game.start()), game.plies_left()), (None, 2, None));
    game.play(last).unwrap();
    game.play_unchecked(next);
    game.set_draw_rules(DrawRules::NONE);
    assert_eq!((game.ending(), game.plies_left()), (None, None));
    assert_eq!(([game.undo(), game.undo()], game.moves().len()), ([Some(next), Some(last)], 7));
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
    assert!(Player::new(Level::Random, 0).choose(&base, &game).unwrap().is_some());
    let refusal = Player::new(Level::Medium, 0).choose(&base, &game).unwrap_err();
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

fn with_clock(position: &Position, clock: u16) -> Position {
    let mut setup = position.setup();
    setup.clock = clock;
    Position::new(position.rules(), setup).unwrap()
}

fn play_out(base: &Tablebase, game: &mut Game, seed: u64) -> Ending {
    let mut player = Player::new(Level::Perfect, seed);
    while game.ending().is_none() {
        game.play(player.choose(base, game).unwrap().unwrap()).unwrap();
    }
    game.ending().unwrap()
}

#[test]
fn a_win_is_played_out_and_reviewed_as_one_whatever_the_clock() {
    let base = &FOUR.0;
    let is_won = |at: &Position| base.probe(at).unwrap().dtc > Some(merels::Distance(4));
    let starts: Vec<_> = samples(base, 2_000).into_iter().filter(is_won).take(20).collect();
    assert_eq!(starts.len(), 20);
    for start in starts {
        let mut game = Game::new(with_clock(&start, 97));
        let value = play_out(base, &mut game, 0).value_for(start.turn());
        assert_eq!(value, base.value(&start).unwrap());
        let cut_at_100 = Record::new(*game.start(), game.moves()[..3].to_vec());
        let review = Review::new(base, &cut_at_100, Labels::Coordinates).unwrap();
        assert!(review.mistakes.is_empty() && review.verdict.contains("wins"), "{review:?}");
    }
}

#[test]
fn a_dead_draw_is_offered_and_soon_repeats() {
    let base = &FOUR.0;
    for seed in 0..20 {
        let mut game = Game::new(Position::start(base.rules()).unwrap());
        assert_eq!(play_out(base, &mut game, seed), Ending::Repetition);
        assert!(game.position().clock() < 80, "{}", game.position().clock());
        let player = Player::new(Level::Perfect, seed);
        while game.undo().is_some() {
            assert_eq!(player.offers_draw(base, &game).unwrap(), game.position().clock() >= 50);
            assert!(player.accepts_draw(base, &game, Side::Black).unwrap());
        }
    }
}

#[test]
fn a_resignation_or_an_agreed_draw_ends_a_game_until_it_is_resumed() {
    let mut game = game("WW..B.B.......W......B.. w 0 0 70", "");
    let player = Player::new(Level::Perfect, 0);
    let accepts = Side::BOTH.map(|side| player.accepts_draw(&FOUR.0, &game, side).unwrap());
    assert_eq!((accepts, player.offers_draw(&FOUR.0, &game).unwrap()), ([false, true], false));
    game.resign(Side::White).unwrap();
    assert_eq!(Record::from(&game).score(), "0-1");
    assert!(
        game.agree_draw().is_err()
            && game.play(Vec::from_iter(game.position().moves())[0]).is_err()
    );
    assert_eq!(game.resume(), Some(Ending::Resignation(Side::White)));
    game.agree_draw().unwrap();
    assert_eq!(Record::from(&game).score(), "1/2-1/2");
}

#[test]
fn an_answer_near_a_repetition_gives_what_the_player_would_play() {
    for mut game in shuffles() {
        for value in [Value::Draw, Value::Win] {
            game.undo();
            let answer = Answer::in_game(&FOUR.0, &game, 8, Labels::Coordinates).unwrap();
            let best = Player::best_moves(&FOUR.0, &game).unwrap()[0].to_string();
            assert_eq!((&answer.moves[0].name, &answer.line[0]), (&best, &best));
            assert_eq!((answer.evaluation.value, answer.moves[0].evaluation.value), (value, value));
        }
    }
}

#[test]
fn the_first_ranked_move_is_one_that_the_player_chooses() {
    for start in samples(&FOUR.0, 300).into_iter().filter(|at| at.ending().is_none()) {
        let best = Player::best_moves(&FOUR.0, &Game::new(start)).unwrap();
        assert!(best.contains(&FOUR.0.rank_moves(&start).unwrap()[0].ply), "{start}");
    }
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

/// Whether the side to move wins, or loses, within `left` plies or by a removal within them.
fn forces(base: &Tablebase, at: &Position, left: u16, block_counts: bool) -> bool {
    if left == 0 || at.ending().is_some() {
        return at.ending().is_some() && (left > 0 || block_counts);
    }
    let wins = base.value(at).unwrap() == Value::Win;
    let is_in_time = |ply: merels::Move| {
        let after = at.play_unchecked(ply);
        (!wins || base.value(&after).unwrap() == Value::Loss)
            && (!ply.removed().is_empty() || forces(base, &after, left - 1, block_counts))
    };
    if wins { at.moves().any(is_in_time) } else { at.moves().all(is_in_time) }
}

#[test]
fn a_callers_limit_draws_just_the_wins_that_come_too_late() {
    let (base, _directory) = opened("stones=4 no-flying", Metric::Dtc);
    let mut saved_by_referee = 0;
    for start in samples(&base, 60_000).into_iter().filter(|at| at.ending().is_none()) {
        let Some(dtc) = base.probe(&start).unwrap().dtc.filter(|dtc| dtc.0 <= 5) else { continue };
        for (left, limit_beats_block) in [(dtc.0 - 1, false), (dtc.0, false), (dtc.0, true)] {
            let mut game = limited(with_clock(&start, 1000 - left), 1000);
            let mut draws = game.draw_rules();
            draws.limit_beats_block = limit_beats_block;
            game.set_draw_rules(draws);
            assert_eq!(game.exact_rules().unwrap().no_capture_limit, Some(1000));
            let is_decided = Player::value(&base, &game).unwrap() != Value::Draw;
            assert_eq!(is_decided, forces(&base, &start, left, !limit_beats_block), "{start}");
            saved_by_referee += usize::from(limit_beats_block && !is_decided);
        }
    }
    assert!(saved_by_referee > 0);
}
