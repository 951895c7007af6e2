//! Ranked draws. `agreement.rs` holds every rank of small games against the plain solver.

use crate::common::{rules, solved};
#[allow(dead_code, reason = "the tests of verify use the rest")]
use crate::tamper;
use merels::answer::Answer;
use merels::notation::{Labels, Record, read_moves, read_position};
use merels::review::Review;
use merels::verify::{VerifyOptions, VerifyReport, verify};
use merels::{
    DrawRank, OpenOptions, Position, SolveError, SolveOptions, Tablebase, UnsupportedOptions,
};
use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::LazyLock;
use tempfile::TempDir;

/// Black, with four stones against five, can force an ending with equal stones.
const PRESSING: &str = ".B.....B..WB.W.WB.....WW b 0 0";

fn endings(up_to: (u8, u8)) -> TempDir {
    solved(rules(""), |options| {
        (options.kind, options.up_to) = (merels::DatabaseKind::DtcWithDrawRanks, Some(up_to))
    })
}

static FIVE: LazyLock<Tablebase> = LazyLock::new(|| {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ranks");
    let _ = fs::remove_dir_all(&directory);
    let mut options = SolveOptions::new(rules(""));
    (options.up_to, options.kind) = (Some((5, 5)), merels::DatabaseKind::DtcWithDrawRanks);
    merels::solve(&directory, &options, |_| std::ops::ControlFlow::Continue(())).unwrap();
    Tablebase::open(directory).unwrap()
});

fn position(text: &str) -> Position {
    read_position(text, FIVE.rules()).unwrap()
}

#[test]
fn ranks_are_those_that_malom_gives() {
    for (text, rank) in [
        ("..............B.BW.BW.W. w 0 0", Some(0)),
        (".........B...B.WB.WW...B w 0 0", Some(2)),
        ("......WB.B..WB..WW.B.... w 0 0", Some(-2)),
        (".....BBW.WBW.....WW..... w 0 0", Some(4)),
        ("...BWW..B.W...WB.....BW. b 0 0", Some(-4)),
        ("......WB.WB..WB.W.B..B.W b 0 0", Some(1)),
        (PRESSING, Some(0)),
        ("WW..B.B.......W......B.. w 0 0", None),
    ] {
        assert_eq!(FIVE.probe(&position(text)).unwrap().draw_rank, rank.map(DrawRank), "{text}");
    }
}

#[test]
fn a_side_that_presses_reaches_a_removal_against_any_defence() {
    /// The longest that it takes, with the first best move against every reply that keeps the rank.
    fn plies_to_removal(at: Position, known: &mut BTreeMap<String, u16>) -> u16 {
        let best = FIVE.moves(&at).unwrap()[0];
        if let Some(&plies) = known.get(&at.to_string()) {
            return plies;
        }
        let (after, mut plies) = (at.play(best.ply).unwrap(), 1);
        for reply in
            FIVE.moves(&after).unwrap().into_iter().filter(|_| best.ply.removed().is_empty())
        {
            let next = after.play(reply.ply).unwrap();
            if reply.evaluation.draw_rank == best.evaluation.draw_rank.map(|rank| -rank) {
                let stays = reply.ply.removed().is_empty();
                assert!(!stays || FIVE.moves(&next).unwrap()[0].pressing < best.pressing, "{at}");
                plies = plies.max(2 + if stays { plies_to_removal(next, known) } else { 1 });
            }
        }
        assert_eq!(best.pressing.map(|plies| plies.0), Some(plies), "{at}");
        known.insert(at.to_string(), plies);
        plies
    }
    assert!(plies_to_removal(position(PRESSING), &mut BTreeMap::new()) > 1);
}

#[test]
fn answers_and_reviews_say_who_presses_and_who_lets_go() {
    let start = position(PRESSING);
    let answer = Answer::new(&FIVE, &start, 8).unwrap();
    assert_eq!(
        answer.verdict,
        "A draw with best play; Black can force an ending with equal stones"
    );
    let verdict =
        Answer::new(&FIVE, &position("...BWW..B.W...WB.....BW. b 0 0"), 0).unwrap().verdict;
    assert!(
        verdict.ends_with("White can force an ending of five stones against three"),
        "{verdict}"
    );

    let idle =
        answer.moves.iter().find(|ply| ply.evaluation.draw_rank == Some(DrawRank(-1))).unwrap();
    for (played, conceded) in [(&answer.moves[0].name, 0), (&idle.name, 1)] {
        let record = Record::new(start, read_moves(played, &start).unwrap());
        let review = Review::new(&FIVE, &record, Labels::Coordinates).unwrap();
        assert_eq!((review.mistakes.len(), review.concessions.len()), (0, conceded));
        for ceded in review.concessions {
            assert_eq!((ceded.before, ceded.after), (DrawRank(0), DrawRank(-1)));
            assert!(ceded.text.starts_with("Lets the pressure go: Black could force"), "{ceded:?}");
            assert!(ceded.better.contains(&answer.moves[0].name));
        }
    }
}

fn files(directory: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(directory).unwrap().map(Result::unwrap);
    entries
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect()
}

#[test]
fn ranks_are_the_same_when_added_later_or_mended() {
    let four = |kind| solved(rules("stones=4"), |options| options.kind = kind);
    let (whole, directory) = (
        files(four(merels::DatabaseKind::DtcWithDrawRanks).path()),
        four(merels::DatabaseKind::Dtc),
    );
    let mut options = SolveOptions::new(rules("stones=4"));
    options.kind = merels::DatabaseKind::DtcWithDrawRanks;
    merels::solve(directory.path(), &options, |_| std::ops::ControlFlow::Continue(())).unwrap();
    assert!(files(directory.path()) == whole);

    // Each of these is made from its children's files, and without being asked for.
    for name in ["4-4-0-0.hold", "3-4-0-0.rank", "3-3-1-1.rank"] {
        fs::remove_file(directory.path().join(name)).unwrap();
        let report = merels::solve(directory.path(), &SolveOptions::new(options.rules), |_| {
            std::ops::ControlFlow::Continue(())
        });
        assert_eq!(report.unwrap().repaired, [name]);
        assert!(files(directory.path()) == whole, "{name}");
    }
}

#[test]
fn ranks_can_be_left_unseen() {
    let (directory, mut options) = (endings((3, 3)), OpenOptions::default());
    assert!(
        Tablebase::open(directory.path()).unwrap().files().contains(&"3-3-0-0.hold".to_owned())
    );
    options.draw_ranks = false;
    let base = Tablebase::open_with(directory.path().to_owned(), &options).unwrap();
    assert_eq!(base.files(), ["manifest.json", "3-3-0-0.wdl", "3-3-0-0.dtc"]);
    assert_eq!(base.probe(&position("..............B.BW.BW.W. w 0 0")).unwrap().draw_rank, None);
}

#[test]
fn what_cannot_be_ranked_is_refused_before_any_work() {
    use UnsupportedOptions::*;
    for (words, up_to, fault) in [
        ("limit=50", None, RanksUnderLimit),
        ("lasker", None, RanksLasker),
        ("no-flying", Some((4, 4)), RanksOfPart),
    ] {
        let (directory, mut options) = (TempDir::new().unwrap(), SolveOptions::new(rules(words)));
        (options.kind, options.up_to) = (merels::DatabaseKind::DtcWithDrawRanks, up_to);
        let refusal = merels::solve(directory.path(), &options, |_| ControlFlow::Break(()));
        assert!(matches!(refusal, Err(SolveError::Options(found)) if found == fault), "{words}");
        assert!(files(directory.path()).is_empty());
    }
}

fn check(directory: &TempDir, subspace: &str) -> VerifyReport {
    let mut options = VerifyOptions::default();
    (options.full, options.subspaces) = (true, vec![subspace.parse().unwrap()]);
    verify(directory.path(), &options, |_, _| {}).unwrap()
}

#[test]
#[ignore = "slow"]
fn verify_catches_one_forged_rank_or_hold() {
    let sound = check(&endings((4, 3)), "3-4");
    assert_eq!((&sound.findings[..], sound.recounted), (&[][..], 1));
    for kind in ["rank", "hold"] {
        let (directory, mut is_forged) = (endings((4, 3)), false);
        tamper::edit_table(directory.path(), [3, 4], kind, |block| {
            if let Some(entry) = block.first_mut().filter(|_| !is_forged) {
                (*entry, is_forged) = (*entry + 1, true);
            }
        });
        let findings = check(&directory, "3-4").findings;
        let named = format!("its {kind} is stored as");
        assert!(findings.iter().any(|found| found.problem.starts_with(&named)), "{findings:#?}");
        let digest = format!("the {kind} digest");
        assert!(findings.iter().any(|found| found.problem.starts_with(&digest)), "{findings:#?}");
    }
}
