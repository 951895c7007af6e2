//! What a solve writes, however it gets there.

mod common;

use common::{rules, solved};
use merels::{Error, Metric, SolveOptions, SolveReport, Subspace, SubspaceStats, Tablebase};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use tempfile::TempDir;

type Files = BTreeMap<OsString, Vec<u8>>;

fn files(directory: &Path) -> Files {
    let entries = fs::read_dir(directory).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

/// The game with four stones, solved in one go.
static WHOLE: LazyLock<Files> = LazyLock::new(|| files(solved(rules("stones=4"), |_| {}).path()));

fn assert_whole(directory: &Path) {
    let found = files(directory);
    let differing: Vec<_> = WHOLE
        .keys()
        .chain(found.keys())
        .filter(|&name| WHOLE.get(name) != found.get(name))
        .collect();
    assert!(differing.is_empty(), "{differing:?}");
}

fn solve(directory: &Path, change: impl FnOnce(&mut SolveOptions)) -> Result<SolveReport, Error> {
    let mut options = SolveOptions::new(rules("stones=4"));
    options.metric = Metric::Dtm;
    change(&mut options);
    merels::solve(directory, &options, |_| {})
}

fn movement(words: &str, up_to: (u8, u8)) -> impl Fn(&str) -> SubspaceStats + use<> {
    let directory = solved(rules(words), |options| {
        (options.metric, options.up_to) = (Metric::Dtc, Some(up_to))
    });
    let stats = Tablebase::open(directory.path()).unwrap().stats();
    move |name| {
        let subspace: Subspace = name.parse().unwrap();
        stats.subspaces.iter().find(|stats| stats.subspace == subspace).unwrap().clone()
    }
}

/// Wins, draws and losses, then the longest win and loss to conversion.
fn figures(stats: SubspaceStats) -> ([u64; 3], [Option<u16>; 2]) {
    let dtc = stats.dtc.unwrap();
    (
        [stats.wins, stats.draws, stats.losses],
        [dtc.longest_win, dtc.longest_loss].map(|longest| Some(longest?.distance.0)),
    )
}

#[test]
fn the_counts_are_those_of_other_solvers() {
    let standard = movement("standard", (4, 4));
    assert_eq!(figures(standard("3-3")), ([2_232_160, 4112, 455_648], [Some(25), Some(26)]));
    assert_eq!(figures(standard("4-3")), ([1_201_560, 10_863_360, 48_720], [Some(1), Some(10)]));
    assert_eq!(figures(standard("3-4")), ([1_629_336, 10_484_304, 0], [Some(11), None]));
    assert_eq!(figures(standard("4-4")), ([2456, 51_480_175, 339], [Some(9), Some(8)]));
    let no_flying = movement("no-flying", (3, 3));
    assert_eq!(figures(no_flying("3-3")), ([1_442_092, 614_124, 635_704], [Some(39), Some(38)]));
}

#[test]
fn a_distance_past_one_byte_is_kept_or_refused() {
    let protected = rules("protected");
    let directory =
        solved(protected, |options| (options.metric, options.up_to) = (Metric::Dtc, Some((6, 4))));
    let base = Tablebase::open(directory.path()).unwrap();
    let stats = base
        .stats()
        .subspaces
        .into_iter()
        .find(|stats| stats.subspace == "6-4".parse().unwrap())
        .unwrap();
    let mut position = stats.dtc.as_ref().unwrap().longest_win.unwrap().position;
    assert_eq!(figures(stats), ([69_449_444, 342_414_280, 36], [Some(297), Some(2)]));
    for left in (1..=297).rev() {
        assert_eq!(base.probe(&position).unwrap().dtc.unwrap().0, left);
        position = position.play(base.moves(&position).unwrap()[0].ply).unwrap();
    }

    let refusal = solve(directory.path(), |options| {
        (options.rules, options.up_to) = (protected, Some((6, 4)))
    });
    assert!(refusal.unwrap_err().to_string().contains("beyond 252 plies"));
}

#[test]
fn every_vector_path_writes_the_same_bytes() {
    let mut paths = 0;
    for path in ["avx512", "avx2", "neon", "portable"] {
        let directory = TempDir::new().unwrap();
        match solve(directory.path(), |options| options.simd = Some(path.to_owned())) {
            Err(Error::Input(why)) => {
                assert!(why.contains("has no vector path") && path != "portable")
            }
            report => {
                assert_eq!(report.unwrap().simd, path);
                assert_whole(directory.path());
                paths += 1;
            }
        }
    }
    assert!(paths > 0);
}

#[test]
fn threads_and_the_order_of_metrics_leave_no_trace() {
    let directory = TempDir::new().unwrap();
    let steps = [
        (Metric::Dtm, Some((4, 3)), 1),
        (Metric::Wdl, None, 5),
        (Metric::Dtc, None, 3),
        (Metric::Dtm, None, 1),
    ];
    let mut tables = 0;
    for (metric, up_to, threads) in steps {
        let report = solve(directory.path(), |options| {
            (options.metric, options.up_to, options.threads) = (metric, up_to, Some(threads))
        })
        .unwrap();
        assert_eq!(report.kept, tables, "nothing is done twice");
        tables += report.written;
    }
    assert_whole(directory.path());
}

#[test]
fn short_memory_reloads_and_gives_the_same_bytes() {
    let directory = TempDir::new().unwrap();
    let with = |memory: u64| {
        move |options: &mut SolveOptions| {
            (options.rules, options.metric, options.threads, options.memory) =
                (rules("lasker stones=4"), Metric::Wdl, Some(2), Some(memory))
        }
    };
    let reloading = |report: SolveReport| {
        report.phases.iter().any(|&(phase, time)| phase == "reloading" && !time.is_zero())
    };
    let refusal = solve(directory.path(), with(20_000_000)).unwrap_err().to_string();
    assert!(refusal.contains("--memory allows 20 MB"), "{refusal}");
    assert!(files(directory.path()).is_empty());

    let needed: u64 = refusal.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(reloading(solve(directory.path(), with(needed * 1_000_000)).unwrap()));
    let ample = TempDir::new().unwrap();
    assert!(!reloading(solve(ample.path(), with(1_000_000_000)).unwrap()));
    assert!(files(directory.path()) == files(ample.path()));
}

#[test]
fn damaged_tables_are_made_again_and_other_files_left() {
    let directory = TempDir::new().unwrap();
    let path = |name: &str| directory.path().join(name);
    WHOLE.iter().for_each(|(name, bytes)| fs::write(directory.path().join(name), bytes).unwrap());
    fs::remove_file(path("4-3-0-0.wdl")).unwrap();
    fs::write(path("3-3-0-0.dtc"), "").unwrap();
    fs::copy(path("4-4-0-0.dtm"), path("3-4-1-0.dtm")).unwrap();
    fs::write(path("4-4-0-0.wdl.merels-partial"), "half").unwrap();
    fs::write(path("notes.txt"), "mine").unwrap();

    let report = solve(directory.path(), |options| options.metric = Metric::Wdl).unwrap();
    assert_eq!(report.repaired, ["3-3-0-0.dtc", "3-4-1-0.dtm", "4-3-0-0.wdl"]);
    fs::remove_file(path("notes.txt")).unwrap();
    assert_whole(directory.path());
}

#[test]
fn a_stranger_under_the_name_of_a_table_is_not_replaced() {
    let directory = TempDir::new().unwrap();
    for name in ["3-3-0-0.wdl", "manifest.json"] {
        fs::write(directory.path().join(name), "{}").unwrap();
        let before = files(directory.path());
        assert!(solve(directory.path(), |_| {}).unwrap_err().to_string().contains(name));
        assert_eq!(files(directory.path()), before);
    }
}

#[test]
fn a_compact_database_can_be_made_in_steps() {
    let compact = |up_to| {
        move |options: &mut SolveOptions| {
            (options.metric, options.compact, options.up_to) = (Metric::Wdl, true, up_to)
        }
    };
    let [in_steps, at_once] = [(); 2].map(|()| TempDir::new().unwrap());
    solve(in_steps.path(), compact(Some((4, 3)))).unwrap();
    solve(in_steps.path(), compact(None)).unwrap();
    solve(at_once.path(), compact(None)).unwrap();
    assert!(files(in_steps.path()) == files(at_once.path()));
    assert!(!at_once.path().join("4-3-0-0.wdl").exists());
    assert_eq!(solve(at_once.path(), compact(None)).unwrap().written, 0);
    assert!(solve(at_once.path(), |_| {}).unwrap_err().to_string().contains("--compact"));
}

#[test]
fn what_is_not_supported_is_refused_by_name_before_any_work() {
    let cases = [
        ("limit=40", Metric::Dtm, false, "--no-capture-limit"),
        ("lasker", Metric::Dtm, false, "--variant lasker"),
        ("lasker", Metric::Wdl, true, "--variant lasker"),
        ("limit=40", Metric::Wdl, true, "--no-capture-limit"),
        ("standard", Metric::Dtc, true, "--metric wdl"),
        ("morabaraba per-mill", Metric::Wdl, false, "--removals per-mill"),
        ("stones=13", Metric::Wdl, false, "--stones 13"),
    ];
    let directory = TempDir::new().unwrap();
    for (words, metric, compact, named) in cases {
        let refusal = solve(directory.path(), |options| {
            (options.rules, options.metric, options.compact) = (rules(words), metric, compact)
        });
        assert!(matches!(&refusal, Err(Error::Input(why)) if why.contains(named)), "{refusal:?}");
    }
    assert!(files(directory.path()).is_empty());
}
