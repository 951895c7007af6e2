//! A program written against the first release's API. It is never brought up to date: it must
//! compile and pass against that release, commit 6a7d156, and against every later one.

// By glob, so that a later name at the root cannot hide one of another module.
use merels::notation::*;
use merels::prove::*;
use merels::verify::*;
use merels::*;
use std::fs;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use tempfile::TempDir;

fn three_stones() -> Rules {
    let mut rules = Rules::new(Variant::Standard);
    rules.stones = 3;
    rules
}

fn solved(change: impl FnOnce(&mut SolveOptions)) -> (Tablebase, TempDir) {
    let (directory, mut options) = (TempDir::new().unwrap(), SolveOptions::new(three_stones()));
    (options.threads, options.memory, options.simd) = (Some(1), None, None);
    change(&mut options);
    let report = merels::solve(directory.path(), &options, |progress| {
        assert!(progress.done <= progress.total)
    })
    .unwrap();
    assert!(report.written > 0 && report.kept == 0 && report.repaired.is_empty());
    (Tablebase::open(directory.path()).unwrap(), directory)
}

#[track_caller]
fn is_input<T>(result: Result<T, Error>) {
    assert!(matches!(result, Err(Error::Input(words)) if words.as_str().len() > 10));
}

const _: fn() = || {
    fn plain<T: Copy + Eq + Hash + Send + Sync + std::fmt::Debug + std::fmt::Display>() {}
    fn shared<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}
    let _ = [plain::<Position>, plain::<Move>, plain::<Point>, plain::<Rules>, plain::<Subspace>];
    let _ = [plain::<Side>, plain::<Value>, plain::<Metric>, plain::<Distance>];
    let _ = (shared::<Tablebase>, error::<Error>);
};

#[test]
fn rules_points_and_positions() {
    let mut rules = Rules::new(Variant::Lasker);
    (rules.flying, rules.removals) = (false, Removals::PerMill);
    (rules.all_in_mills, rules.no_capture_limit) = (AllInMills::Protected, Some(40));
    assert_eq!(
        rules.options().join(" "),
        "--variant lasker --no-flying --removals per-mill --all-in-mills protected --no-capture-limit 40"
    );
    assert_eq!(
        Rules::default().subspaces()[0],
        Subspace { mover: 3, other: 3, mover_hand: 0, other_hand: 0 }
    );
    assert!("8-7".parse::<Subspace>().unwrap().is_movement());

    let d6 = Point::from_name("D6").unwrap();
    assert_eq!((d6.number(), d6.name(), Point::from_number(5)), (5, "d6", Some(d6)));
    let mut setup = Setup::default();
    (setup.white, setup.turn, setup.white_hand, setup.black_hand) = (d6.into(), Side::Black, 8, 9);
    let position = Position::new(Rules::default(), setup).unwrap();
    assert_eq!(
        (position.setup(), position.hand(Side::Black), position.outcome()),
        (setup, 9, None)
    );
    let moves: Vec<Move> = position.legal_moves();
    assert_eq!(
        moves.iter().filter_map(Move::target).collect::<Points>(),
        !position.stones(Side::White)
    );
    assert_eq!(
        (moves[0].to_string(), moves[0].origin(), moves[0].removed()),
        ("a7".to_owned(), None, Points::NONE)
    );

    // The clock runs without a limit too, for programs that keep their own.
    let start = read_position("WW...W...W.......B..B.BB w 0 0", Rules::default()).unwrap();
    let moves = read_moves("a4-b4 d1-d2 b4-a4 d2-d1", &start).unwrap();
    assert_eq!(moves.into_iter().try_fold(start, |at, ply| at.play(ply)).unwrap().setup().clock, 4);
}

#[test]
fn bad_input_is_a_string() {
    let start = Position::start(Rules::default()).unwrap();
    let d6 = read_move("d6", &start).unwrap();
    let mut rules = Rules::default();
    rules.stones = 13;
    is_input(rules.check());
    is_input(Position::start(rules));
    is_input(Position::new(Rules::default(), Setup::default()));
    is_input(start.play(d6).unwrap().play(d6));
    is_input(read_position("W", Rules::default()));
    is_input(read_moves("d6 d6", &start));
    is_input("x".parse::<Subspace>());
    let (base, directory) = solved(|options| options.up_to = Some((3, 3)));
    is_input(base.value(&start));
    is_input(merels::solve(directory.path(), &SolveOptions::new(rules), |_| {}));
    is_input(merels::solve(directory.path(), &SolveOptions::new(Rules::default()), |_| {}));
}

#[test]
fn what_is_missing_or_damaged_has_its_fields() {
    let empty = TempDir::new().unwrap();
    let Err(Error::NoDatabase { directory, command, .. }) = Tablebase::open(empty.path()) else {
        panic!()
    };
    assert!(directory == empty.path() && command.starts_with("merels solve --db "), "{command}");

    let start = Position::start(three_stones()).unwrap();
    let (base, directory) =
        solved(|options| (options.metric, options.compact) = (Metric::Wdl, true));
    let error = base.require(&start, Metric::Dtm).unwrap_err();
    let Error::NotSolved { subspace, metric, command, is_apart, .. } = &error else { panic!() };
    assert_eq!((*subspace, *metric, *is_apart), (start.subspace(), Metric::Dtm, true));
    assert!(
        command.ends_with(" --stones 3 --metric dtm") && error.to_string().ends_with(command),
        "{error}"
    );

    let table: PathBuf = directory.path().join("3-3-0-0.wdl");
    fs::write(&table, "not a table").unwrap();
    let flying = read_position("WW..B.B.......W......B.. w 0 0", three_stones()).unwrap();
    let Err(Error::Damaged { file, problem, .. }) = base.value(&flying) else { panic!() };
    assert!(file == table && problem.contains("merels solve"), "{problem}");
    let blocked = merels::solve(table.join("below"), &SolveOptions::new(three_stones()), |_| {});
    assert!(
        matches!(blocked, Err(Error::Io { file, source, .. }) if file.starts_with(&table) && source.raw_os_error().is_some())
    );
}

#[test]
fn probes_checks_and_figures() {
    let (base, directory) = solved(|options| options.metric = Metric::Dtm);
    let position = read_position("WW..B.B.......W......B.. w 0 0", base.rules()).unwrap();
    let found: Evaluation = base.probe(&position).unwrap();
    assert_eq!(
        (found.value, found.dtc, found.leading_distance()),
        (Value::Win, Some(Distance(1)), found.dtm)
    );
    let ranked: Vec<RankedMove> = base.rank_moves(&position).unwrap();
    assert_eq!((ranked[0].ply.to_string(), ranked[0].evaluation), ("g4-g7xa1".to_owned(), found));
    assert_eq!(base.moves(&position).unwrap()[0].losing_replies, None);
    assert_eq!(base.line(&position, 8).unwrap(), [ranked[0].ply]);

    let stats: Stats = base.stats();
    let longest = stats.subspaces[0].dtc.as_ref().unwrap().longest_loss.unwrap();
    assert_eq!(
        (longest.distance, base.value(&longest.position).unwrap()),
        (Distance(26), Value::Loss)
    );
    assert_eq!((stats.rules, stats.compact, stats.digests.len()), (base.rules(), false, 3));

    let proof: Proof = prove(&base, |_positions: u64| {}).unwrap();
    assert!(proof.value == Value::Win && proof.disagreements.is_empty());
    let report: VerifyReport =
        verify(directory.path(), &VerifyOptions::default(), |_, _| {}).unwrap();
    assert!(report.findings.is_empty() && report.tables > 0);
}

#[test]
fn records_and_lines() {
    let start = Position::start(Rules::default()).unwrap();
    let mut record = Record::new(start, read_moves("1. 5 14", &start).unwrap());
    let mut note = Note::default();
    note.mark = Some(Mark::Blunder);
    record.notes.insert(1, note);
    record.tags.push(("White".to_owned(), "A".to_owned()));
    record.result = Some(Value::Win);
    let text = write_record(&record, Labels::Coordinates);
    assert!(text.ends_with("1. d6 f4??\n1-0\n"), "{text}");
    let game: Game = Games::new(text.as_bytes(), Rules::default()).next().unwrap().unwrap();
    let read: Result<Record, Error> = game.record;
    let read = read.unwrap();
    assert_eq!((game.number, game.line, read.score(), read.tag("white")), (1, 1, "1-0", Some("A")));
    assert_eq!(write_move(read.moves[1], Labels::Numbers), "14");
    assert_eq!(read_position(&write_sanmill_fen(&start), Rules::default()).unwrap(), start);

    let mut lines = Lines::new(&b"one\r\ntwo\n"[..]);
    let first: Line = lines.next().unwrap().unwrap();
    assert_eq!((first.number, first.text.unwrap()), (1, "one".to_owned()));
    assert_eq!(lines.next_buffered().unwrap().text.unwrap(), "two");
    assert_eq!((MAX_LINE_BYTES, MAX_PLIES), (1 << 20, 10_000));
}
