//! The full tables that a pocket database is made from, and which of them a solve may remove.

use crate::common::{files_of, rules, solved};
use merels::{Error, Metric, SolveError, SolveOptions, SolveReport, Tablebase};
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use tempfile::TempDir;

const RULES: &str = "stones=3 no-flying";
const FULL: &str = "merels-full-tables";

fn solve(
    directory: &Path,
    change: impl FnOnce(&mut SolveOptions),
) -> Result<SolveReport, SolveError> {
    let mut options = SolveOptions::new(rules(RULES));
    options.kind = merels::DatabaseKind::Pocket { from: None };
    change(&mut options);
    merels::solve(directory, &options, |_| ControlFlow::Continue(()))
}

/// A pocket solve that was stopped once its full tables were made.
fn stopped() -> TempDir {
    let (directory, mut options) = (TempDir::new().unwrap(), SolveOptions::new(rules(RULES)));
    options.kind = merels::DatabaseKind::Pocket { from: None };
    let stopped = merels::solve(&directory, &options, |now| {
        if now.pocketing { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert!(matches!(stopped, Err(SolveError::Stopped)));
    directory
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    files_of(from).iter().for_each(|(name, bytes)| fs::write(to.join(name), bytes).unwrap());
}

#[test]
fn a_database_that_is_named_is_only_read_and_gives_the_same_files() {
    let (mine, usual) = (
        solved(rules(RULES), |options| options.kind = merels::DatabaseKind::DtmWithDrawRanks),
        TempDir::new().unwrap(),
    );
    solve(usual.path(), |_| {}).unwrap();
    let (before, pocket) = (files_of(mine.path()), TempDir::new().unwrap());
    let report = solve(pocket.path(), |options| {
        options.kind = merels::DatabaseKind::Pocket { from: Some(mine.path().into()) }
    })
    .unwrap();
    assert!(report.positions > 0 && report.full_tables.is_none());
    assert!(files_of(mine.path()) == before);
    assert!(files_of(pocket.path()) == files_of(usual.path()));
}

#[test]
fn a_database_that_cannot_serve_is_refused_before_anything_is_written() {
    let place = TempDir::new().unwrap();
    let pocket = place.path().join("pocket");
    let refusal = |from: &Path| {
        solve(&pocket, |options| {
            options.kind = merels::DatabaseKind::Pocket { from: Some(from.into()) }
        })
        .unwrap_err()
    };
    assert!(matches!(refusal(place.path()), SolveError::NoSource(_)));
    let other = solved(rules("stones=3"), |options| options.up_to = Some((3, 3)));
    assert!(matches!(refusal(other.path()), SolveError::SourceOfOtherRules { .. }));
    let lacking: [fn(&mut SolveOptions); 3] = [
        |options| options.up_to = Some((3, 3)),
        |options| options.kind = Metric::Wdl.into(),
        |options| options.kind = merels::DatabaseKind::Compact,
    ];
    for change in lacking {
        let error = refusal(solved(rules(RULES), change).path());
        let SolveError::Database(Error::NotSolved { remedy, .. }) = error else {
            panic!("{error}")
        };
        assert!(remedy.kind.metric() >= Metric::Dtc && remedy.up_to.is_none());
    }
    assert!(!pocket.exists());
}

#[test]
fn a_database_that_was_copied_there_is_read_and_left() {
    let (mine, anothers) = (solved(rules(RULES), |_| {}), stopped());
    // Into a new directory, over a solve's own tables, and the tables of another pocket solve.
    let cases = [
        (TempDir::new().unwrap(), mine.path().to_owned()),
        (stopped(), mine.path().to_owned()),
        (stopped(), anothers.path().join(FULL)),
    ];
    for (pocket, from) in cases {
        let inner = pocket.path().join(FULL);
        copy(&from, &inner);
        assert_eq!(solve(pocket.path(), |_| {}).unwrap().full_tables.as_ref(), Some(&inner));
        assert_eq!(solve(pocket.path(), |_| {}).unwrap().written, 0);
        assert!(files_of(&inner) == files_of(&from));
        let digests = |path: &Path| Tablebase::open(path).unwrap().stats().digests;
        assert_eq!(digests(pocket.path()), digests(&anothers.path().join(FULL)));
    }
}

#[test]
fn one_that_cannot_serve_is_in_the_way() {
    let (mine, pocket) =
        (solved(rules(RULES), |own| own.up_to = Some((3, 3))), TempDir::new().unwrap());
    copy(mine.path(), &pocket.path().join(FULL));
    assert!(matches!(solve(pocket.path(), |_| {}), Err(SolveError::ForeignFullTables(_))));
    assert!(files_of(&pocket.path().join(FULL)) == files_of(mine.path()));
    assert_eq!(fs::read_dir(&pocket).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn no_link_is_followed_even_to_the_solves_own_tables() {
    let (pocket, place) = (stopped(), TempDir::new().unwrap());
    let (inner, moved) = (pocket.path().join(FULL), place.path().join("moved"));
    fs::rename(&inner, &moved).unwrap();
    std::os::unix::fs::symlink(&moved, &inner).unwrap();
    let before = files_of(&moved);
    assert!(solve(pocket.path(), |_| {}).unwrap().written > 0);
    assert!(inner.is_symlink() && files_of(&moved) == before);
}

#[test]
fn its_own_tables_stay_once_they_are_named_or_added_to() {
    let pocket = stopped();
    let inner = pocket.path().join(FULL);
    let before = files_of(&inner);
    solve(pocket.path(), |options| {
        options.kind = merels::DatabaseKind::Pocket { from: Some(inner.clone()) }
    })
    .unwrap();
    assert!(files_of(&inner) == before);

    solve(&inner, |options| options.kind = merels::DatabaseKind::Dtm).unwrap();
    let before = files_of(&inner);
    solve(pocket.path(), |_| {}).unwrap();
    assert!(files_of(&inner) == before);
}

#[test]
fn a_resume_of_a_part_keeps_the_full_tables_for_the_rest() {
    let pocket = stopped();
    let inner = pocket.path().join(FULL);
    let before = files_of(&inner);
    let report = solve(pocket.path(), |options| options.up_to = Some((3, 3))).unwrap();
    assert!(report.full_tables.is_some() && files_of(&inner) == before);

    fs::write(inner.join("notes.txt"), "mine").unwrap();
    assert!(solve(pocket.path(), |_| {}).unwrap().positions > 0);
    assert_eq!(Vec::from_iter(files_of(&inner).into_keys()), ["notes.txt"]);
}

#[test]
fn a_solve_of_a_part_removes_its_full_tables() {
    let pocket = TempDir::new().unwrap();
    solve(pocket.path(), |options| options.up_to = Some((3, 3))).unwrap();
    assert!(!pocket.path().join(FULL).exists());
}
