//! The examples of `docs/library.md`, word for word.
//!
//! They write into the working directory, which is why they are a binary of their own.

#[rustfmt::skip]
fn examples() -> Result<(), Box<dyn std::error::Error>> {
    use merels::{DatabaseKind, Rules, SolveOptions};
    use std::ops::ControlFlow;

    let mut rules = Rules::default();
    rules.stones = 4;                               // a second's work; leave this out for the whole game
    let mut options = SolveOptions::new(rules);
    options.kind = DatabaseKind::Dtm;               // or Wdl, Dtc, Compact, Pocket and so on
    merels::solve("db", &options, |_progress| ControlFlow::Continue(()))?;

    use merels::{Tablebase, Value, notation};

    let base = Tablebase::open("db")?;
    let position = notation::read_position("WW..B.B.......W......B.. w 0 0", base.rules())?;
    assert_eq!(base.probe(&position)?.value, Value::Win);   // it also has dtc and dtm
    let next = position.play(base.rank_moves(&position)?[0].ply)?;
    assert_eq!(next.outcome(), Some(Value::Loss));          // for Black, who is now to move

    use merels::Position;
    use merels::play::Game;

    let mut game = Game::new(Position::start(base.rules())?);
    game.play(notation::read_move("d6", game.position())?)?;
    game.undo();

    use merels::play::{Level, Player};

    let mut player = Player::new(Level::Medium, 7);  // the seed
    while game.ending().is_none() && let Some(ply) = player.choose(&base, &game)? {
        game.play(ply)?;
    }

    use merels::notation::{Labels, Record};
    use merels::review::Review;

    for mistake in Review::new(&base, &Record::from(&game), Labels::Coordinates)?.mistakes {
        println!("ply {}, {}: {}", mistake.ply, mistake.name, mistake.in_words());
    }

    use merels::diagram::Diagram;
    use merels::sample::{Order, Sampler, Selection};

    let mut order = Order::new(Selection::Uniform { count: 12, seed: 7 });  // or FromGames, or All
    (order.value, order.dtc, order.only_move) = (Some(Value::Win), Some("5..9".parse()?), true);
    for sample in Sampler::new(&base, &order)? {
        let position = sample?.position;
        std::fs::write("puzzle.svg", Diagram::new(&position).to_string())?;
        std::fs::write("solution.svg", Diagram::with_values(&base, &position)?.to_string())?;
    }

    let mut options = merels::OpenOptions::default();
    (options.up_to, options.cache_bytes) = (Some((5, 5)), 16 << 20);
    let base = Tablebase::open_with(std::path::PathBuf::from("db"), &options)?;
    println!("ship these: {:?}", base.files());
    Ok(())
}

#[test]
fn the_manual_s_examples_run() {
    let lines = |text: &str| Vec::from_iter(text.lines().map(str::trim)).join("\n");
    let (manual, source) =
        (include_str!("../../docs/library.md"), lines(include_str!("manual.rs")));
    let shown =
        Vec::from_iter(manual.split("```rust").skip(1).filter_map(|rest| rest.split("```").next()));
    assert!(!shown.is_empty());
    for example in shown {
        assert!(source.contains(&lines(example)), "copy this example into manual.rs:{example}");
    }

    let directory = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&directory).unwrap();
    examples().unwrap();
    assert!(std::fs::read_to_string("solution.svg").unwrap().contains("<svg"));
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
}
