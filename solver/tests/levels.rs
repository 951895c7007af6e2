//! What each level sees.

use crate::common::samples;
use crate::playing::FOUR;
use merels::play::{Game, Level, Player};
use merels::{Distance, Position, Side, Value};

#[test]
fn hard_errs_only_beyond_its_sight() {
    let (base, mut errors) = (&FOUR.0, 0);
    for (position, seed) in samples(base, 1500).into_iter().zip(0..) {
        let Some(ply) = Player::new(Level::Hard, seed).choose(base, &Game::new(position)).unwrap()
        else {
            continue;
        };
        let moves = base.moves(&position).unwrap();
        let made = moves.iter().find(|ranked| ranked.ply == ply).unwrap().evaluation;
        if moves
            .iter()
            .any(|best| best.evaluation.value == Value::Win && position.strikes(best.ply))
        {
            assert!(made.value == Value::Win && position.strikes(ply), "{position}: {ply}");
        }
        if made.value < moves[0].evaluation.value {
            errors += 1;
            let shows = made.dtc.is_some_and(|dtc| dtc <= Distance(6))
                || position.play_unchecked(ply).can_force(3);
            assert!(made.value == Value::Draw || !shows, "{position}: {ply}");
        }
    }
    assert!(errors > 0);
}

#[test]
fn each_level_beats_the_next() {
    let (base, _directory) = crate::playing::opened("six", merels::Metric::Dtc);
    for pair in Level::ALL.windows(2) {
        let result = |seed: u64| {
            let mut players = [Player::new(pair[0], seed), Player::new(pair[1], !seed)];
            let mut game = Game::new(Position::start(base.rules()).unwrap());
            while game.ending().is_none() && game.moves().len() < 200 {
                let player = &mut players[(game.moves().len() + seed as usize) % 2];
                game.play(player.choose(&base, &game).unwrap().unwrap()).unwrap();
            }
            game.ending().map(|ending| ending.value_for(Side::BOTH[seed as usize % 2]))
        };
        let results = Vec::from_iter((0..60).filter_map(result));
        let count = |value| results.iter().filter(|&&result| result == value).count();
        assert!(count(Value::Win) > 2 * count(Value::Loss), "{pair:?}: {results:?}");
    }
}
