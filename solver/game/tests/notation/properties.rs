use super::{names, records};
use merels_game::notation::{
    Labels, Record, read_game, read_moves, read_position, write_move, write_record,
    write_sanmill_fen,
};
use merels_game::{AllInMills, Hands, Move, NamedGame, Position, Removals, Rules, Value, Variant};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn rules() -> impl Strategy<Value = Rules> {
    let variants = select(&[Variant::Standard, Variant::Lasker, Variant::Morabaraba][..]);
    let build = |(variant, stones, [flying, per_mill, protected, limited]): (_, _, [bool; 4])| {
        let mut rules = Rules::new(variant);
        if let Some((white, black)) = stones {
            rules = rules.with_hands(Hands { white, black: Option::unwrap_or(black, white) });
        }
        rules.flying = flying;
        if per_mill && variant != Variant::Morabaraba {
            rules.removals = Removals::PerMill;
        }
        if protected {
            rules.all_in_mills = AllInMills::Protected;
        }
        rules.no_capture_limit = limited.then_some(20);
        rules
    };
    let stones = (3..=12_u8, proptest::option::of(3..=12_u8));
    let named = Vec::from_iter(NamedGame::all().iter().map(NamedGame::rules));
    prop_oneof![3 => (variants, proptest::option::of(stones), any::<[bool; 4]>()).prop_map(build), 1 => select(named)]
}

/// Plays the chosen moves, until they run out or the game is over.
fn play(mut position: Position, choices: &[Index]) -> (Vec<Move>, Position) {
    let mut moves = Vec::new();
    for choice in choices {
        let legal = Vec::from_iter(position.moves());
        if !legal.is_empty() {
            moves.push(*choice.get(&legal));
            position = position.play(*choice.get(&legal)).unwrap();
        }
    }
    (moves, position)
}

fn choices(plies: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Index>> {
    vec(any::<Index>(), plies)
}

fn labels() -> impl Strategy<Value = Labels> {
    select(&[Labels::Coordinates, Labels::Numbers][..])
}

/// Text that is close enough to notation to get deep into the readers.
fn scraps() -> impl Strategy<Value = String> {
    let scraps = "d6|f4|a1|d1|x|-|->|1|2|24|.|...| | |\n|\t|(|)|{|}|(2,1)|[|]|\"|FEN|[Event \"a\"]|*|\
                  1-0|Place to |, take |Quick Jump|:|;|\\|é|–|\u{1b}|\0|/|w|b|p|r|9|0|........|\
                  O*******|MFEN/1.0 |startpos| moves |-1,0,1,0,|←|（|】|：";
    vec(select(scraps.split('|').collect::<Vec<_>>()), 0..40).prop_map(|parts| parts.concat())
}

fn is_clean<T>(result: &Result<T, merels_game::notation::ReadError>) -> bool {
    match result {
        Err(error) => !error.to_string().contains(char::is_control),
        other => other.is_ok(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn positions_read_back(rules in rules(), choices in choices(0..90)) {
        let (_, position) = play(Position::start(rules).unwrap(), &choices);
        prop_assert_eq!(read_position(&write_sanmill_fen(&position), rules)?, position);
        let text = position.to_string();
        prop_assert_eq!(read_position(&text, rules)?.to_string(), text);
    }

    #[test]
    fn records_read_back(
        rules in rules(),
        (opening, rest) in (choices(0..40), choices(0..60)),
        labels in labels(),
        (name, comment) in (scraps(), scraps()),
        result in proptest::option::of(select(&[Value::Win, Value::Draw, Value::Loss][..])),
    ) {
        let (_, start) = play(Position::start(rules).unwrap(), &opening);
        let mut record = Record::new(start, play(start, &rest).0);
        record.result = result;
        record.tags.push(("White".to_owned(), name.replace(char::is_control, " ")));
        let mut noted = record.clone();
        noted.notes.entry(2).or_default().comment = comment;
        let read: Result<Vec<_>, _> = records(write_record(&noted, labels).repeat(2), rules).into_iter().collect();
        prop_assert_eq!(read?, [record.clone(), record]);
    }

    #[test]
    fn a_game_may_stop_after_any_step(rules in rules(), choices in choices(1..60), labels in labels()) {
        let (mut position, mut text) = (Position::start(rules).unwrap(), String::new());
        for choice in choices {
            let steps = position.steps();
            if steps.is_empty() {
                break;
            }
            position = position.step(*choice.get(&steps))?;
            text += &format!("{} ", choice.get(&steps));
            if position.owed() > 0 {
                let game = read_game(None, &text, rules)?;
                prop_assert_eq!(game.end()?, position);
                prop_assert_eq!(read_position(&write_sanmill_fen(&position), rules)?, position);
                prop_assert_eq!(records(write_record(&game, labels), rules).remove(0)?, game);
            }
        }
    }

    #[test]
    fn a_plain_list_reads_however_it_is_wrapped(
        rules in rules(),
        choices in choices(1..70),
        labels in labels(),
        width in 4..30_usize,
    ) {
        let start = Position::start(rules).unwrap();
        let moves = play(start, &choices).0;
        let words: Vec<String> = moves.iter().map(|&ply| write_move(ply, labels)).collect();
        let text = words.chunks(width).map(|line| line.join(" ") + "\n").collect::<String>();
        prop_assert_eq!(&read_moves(&text, &start)?, &moves);
        let read: Result<Vec<_>, _> = records(&text, rules).into_iter().collect();
        prop_assert_eq!(read?, [Record::new(start, moves)]);
    }

    #[test]
    fn whole_games_read_one_a_line(games in vec(choices(18..50), 1..5), labels in labels()) {
        let games: Vec<_> = games.iter().map(|choices| play(super::start(), choices).0).collect();
        let line = |moves: &Vec<Move>| moves.iter().map(|&ply| write_move(ply, labels) + " ").collect::<String>() + "\n";
        let read = records(games.iter().map(line).collect::<String>(), Rules::default());
        let read: Result<Vec<_>, _> = read.into_iter().map(|record| record.map(|record| record.moves)).collect();
        prop_assert_eq!(read?, games);
    }

    #[test]
    fn a_move_dropped_from_a_numbered_game_is_noticed(choices in choices(12..40), dropped in 0..9_usize) {
        let moves = play(super::start(), &choices).0;
        let word = |(index, ply): (usize, &Move)| {
            let number = if index % 2 == 0 { format!("\n{}. ", 1 + index / 2) } else { " ".to_owned() };
            number + &if index == dropped { String::new() } else { ply.to_string() }
        };
        let read = records(moves.iter().enumerate().map(word).collect::<String>(), Rules::default());
        prop_assert!(matches!(read[..], [Err(_)]), "{} gives {read:?}", names(&moves));
    }

    #[test]
    fn any_text_gives_legal_games_or_clean_errors(text in scraps(), bytes in vec(any::<u8>(), 0..60), rules in rules()) {
        prop_assert!(is_clean(&read_position(&text, rules)));
        prop_assert!(is_clean(&read_moves(&text, &Position::start(rules).unwrap())));
        for record in records(&text, rules).into_iter().chain(records(&bytes, rules)) {
            prop_assert!(is_clean(&record), "{record:?}");
            if let Ok(record) = record {
                record.end()?;
            }
        }
    }
}
