//! What a solve writes, however it gets there.

use crate::common::{rules, solved};
#[allow(dead_code, reason = "the tests of verify use the rest")]
use crate::tamper;
use merels::{
    Distance, Error, Longest, Metric, SolveError, SolveOptions, SolveReport, Subspace,
    SubspaceStats, Tablebase,
};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::ops::ControlFlow;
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
    options.kind = Metric::Dtm.into();
    change(&mut options);
    merels::solve(directory, &options, |_| std::ops::ControlFlow::Continue(())).map_err(Error::from)
}

fn movement(words: &str, up_to: (u8, u8)) -> impl Fn(&str) -> SubspaceStats + use<> {
    let directory = solved(rules(words), |options| {
        (options.kind, options.up_to) = (Metric::Dtc.into(), Some(up_to))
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
#[ignore = "slow"]
fn distances_past_one_byte_are_kept() {
    let protected = rules("protected");
    let directory = solved(protected, |options| {
        (options.kind, options.up_to) = (Metric::Dtc.into(), Some((6, 4)))
    });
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

    // In two solves, so that the second reads long distances to mate back from their tables.
    for up_to in [(6, 4), (7, 4)] {
        solve(directory.path(), |options| {
            (options.rules, options.up_to) = (protected, Some(up_to))
        })
        .unwrap();
    }
    let base = Tablebase::open(directory.path()).unwrap();
    let longest = base.stats().subspaces.into_iter().filter_map(|stats| stats.dtm);
    let longest = longest.flat_map(|dtm| [dtm.longest_win, dtm.longest_loss]).flatten();
    let long = Vec::from_iter(longest.filter(|longest| longest.distance.0 > 255));
    assert!(long.iter().any(|longest| longest.position.subspace().mover == 7), "{long:?}");
    for Longest { mut position, distance, .. } in long {
        for left in (1..=distance.0).rev() {
            let best = base.moves(&position).unwrap()[0];
            assert_eq!(
                [base.probe(&position).unwrap().dtm, best.evaluation.dtm],
                [Some(Distance(left)); 2]
            );
            position = position.play(best.ply).unwrap();
        }
    }
}

#[test]
fn every_vector_path_writes_the_same_bytes() {
    for path in ["avx512", "avx2", "neon", "portable"] {
        let directory = TempDir::new().unwrap();
        match solve(directory.path(), |options| options.simd = Some(path.to_owned())) {
            Err(Error::Input(why)) => {
                assert!(why.contains("has no vector path") && path != "portable")
            }
            report => {
                assert_eq!(report.unwrap().simd, path);
                assert_whole(directory.path());
            }
        }
    }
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
            (options.kind, options.up_to, options.threads) = (metric.into(), up_to, Some(threads))
        })
        .unwrap();
        assert_eq!(report.kept, tables, "nothing is done twice");
        tables += report.written;
    }
    assert_whole(directory.path());
}

#[test]
fn a_solve_that_is_broken_off_carries_on() {
    let directory = TempDir::new().unwrap();
    let mut options = SolveOptions::new(rules("stones=4"));
    options.kind = Metric::Dtm.into();
    let stopped = merels::solve(directory.path(), &options, |progress| {
        if 2 * progress.done > progress.total {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert!(matches!(stopped, Err(SolveError::Stopped)), "{stopped:?}");
    let report = solve(directory.path(), |_| {}).unwrap();
    assert!(report.kept > 0 && report.written > 0, "{report:?}");
    assert_whole(directory.path());
}

#[test]
fn a_database_of_an_older_format_is_mended_and_added_to() {
    let gone = ["2-3-1-0.wdl", "2-2-1-1.dtm", "3-3-0-0.dtc"];
    for format in ["format-1", "format-2"] {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(format);
        let directory = TempDir::new().unwrap();
        for (name, bytes) in files(&fixture) {
            if !gone.iter().any(|&gone| name == gone) {
                fs::write(directory.path().join(name), bytes).unwrap();
            }
        }
        let report = solve(directory.path(), |options| options.rules = rules("stones=3")).unwrap();
        assert_eq!(report.written, gone.len());
        let [mended, whole] =
            [directory.path(), &fixture].map(|path| Tablebase::open(path).unwrap());
        assert_eq!(mended.stats().digests, whole.stats().digests);
        for position in crate::common::samples(&whole, 2000) {
            let [mended, whole] = [&mended, &whole].map(|base| base.probe(&position).unwrap());
            assert_eq!((mended.value, mended.dtc, mended.dtm), (whole.value, whole.dtc, whole.dtm));
        }
    }
}

#[test]
fn values_that_disagree_with_their_children_are_not_announced() {
    let directory = copy_of_whole();
    tamper::edit_table(directory.path(), [3, 3], "wdl", |block| block.fill(0));
    let refusal = solve(directory.path(), |_| {}).unwrap_err().to_string();
    assert!(refusal.contains("is not that of its best move"), "{refusal}");
}

#[test]
fn short_memory_reloads_and_gives_the_same_bytes() {
    let directory = TempDir::new().unwrap();
    let with = |memory: u64| {
        move |options: &mut SolveOptions| {
            (options.rules, options.kind, options.threads, options.memory) =
                (rules("lasker stones=4"), Metric::Wdl.into(), Some(2), Some(memory))
        }
    };
    let reloading = |report: SolveReport| {
        report.phases.iter().any(|&(phase, time)| phase == "reloading" && !time.is_zero())
    };
    let refusal = solve(directory.path(), with(20_000_000)).unwrap_err().to_string();
    assert!(refusal.contains("the limit allows 20.0 MB"), "{refusal}");
    assert!(files(directory.path()).is_empty());

    let needed: f64 = refusal.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(reloading(solve(directory.path(), with(needed as u64 * 1_000_000)).unwrap()));
    let ample = TempDir::new().unwrap();
    assert!(!reloading(solve(ample.path(), with(1_000_000_000)).unwrap()));
    assert!(files(directory.path()) == files(ample.path()));
}

#[test]
fn damaged_tables_are_made_again_and_other_files_left() {
    let directory = copy_of_whole();
    let path = |name: &str| directory.path().join(name);
    fs::remove_file(path("4-3-0-0.wdl")).unwrap();
    fs::write(path("3-3-0-0.dtc"), "").unwrap();
    fs::copy(path("4-4-0-0.dtm"), path("3-4-1-0.dtm")).unwrap();
    fs::write(path("4-4-0-0.wdl.merels-partial"), "half").unwrap();
    fs::write(path("notes.txt"), "mine").unwrap();

    let report = solve(directory.path(), |options| options.kind = Metric::Wdl.into()).unwrap();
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

fn copy_of_whole() -> TempDir {
    let directory = TempDir::new().unwrap();
    WHOLE.iter().for_each(|(name, bytes)| fs::write(directory.path().join(name), bytes).unwrap());
    directory
}

#[test]
fn what_a_power_cut_leaves_unrecorded_is_redone() {
    let directory = solved(rules("stones=4"), |options| options.up_to = Some((3, 3)));
    let path = |name: &str| directory.path().join(name);
    fs::write(path("4-3-0-0.wdl"), "").unwrap();
    fs::write(path("3-4-0-0.wdl"), "MERE").unwrap();
    fs::write(path("4-4-0-0.wdl"), [0; 9000]).unwrap();
    fs::write(path("4-4-0-0.dtc"), &WHOLE[&OsString::from("4-4-0-0.dtc")][..100]).unwrap();
    fs::write(path("4-4-0-0.dtm"), [&[0; 9000][..], b"mine"].concat()).unwrap();
    assert!(solve(directory.path(), |_| {}).unwrap_err().to_string().contains("4-4-0-0.dtm"));
    fs::remove_file(path("4-4-0-0.dtm")).unwrap();
    solve(directory.path(), |_| {}).unwrap();
    assert_whole(directory.path());
}

#[test]
fn what_a_later_release_wrote_is_refused_untouched() {
    let refused = |named: &str, change: &dyn Fn(&Path)| {
        let directory = copy_of_whole();
        fs::remove_file(directory.path().join("merels.lock")).unwrap();
        fs::remove_file(directory.path().join("3-3-0-0.dtm")).unwrap();
        fs::write(directory.path().join("3-3-0-0.new.merels-partial"), "half").unwrap();
        change(directory.path());
        let before = files(directory.path());
        let refusal = solve(directory.path(), |_| {}).unwrap_err().to_string();
        assert!(refusal.contains(named), "{refusal}");
        assert!(files(directory.path()) == before, "{named}");
        directory
    };
    let mut newer = WHOLE[&OsString::from("4-3-0-0.wdl")].clone();
    newer[8] = 99;
    for name in ["4-3-0-0.wdl", "9-9-0-0.wdl"] {
        refused("version 99", &|directory| fs::write(directory.join(name), &newer).unwrap());
    }
    refused("version 99", &|directory| {
        fs::write(directory.join("manifest.json"), r#"{"format":99}"#).unwrap()
    });
    for place in ["", "/subspaces/0", "/subspaces/0/subspace", "/subspaces/0/dtm/file"] {
        let directory = refused("novelty", &|directory| {
            let mut manifest: serde_json::Value =
                merels_db::read_manifest(directory).unwrap().unwrap();
            manifest.pointer_mut(place).unwrap()["novelty"] = 1.into();
            merels_db::write_manifest(directory, &manifest).unwrap();
        });
        assert!(Tablebase::open(directory.path()).is_ok());
    }
}

#[test]
fn a_compact_database_can_be_made_in_steps() {
    let compact = |up_to| {
        move |options: &mut SolveOptions| {
            (options.kind, options.up_to) = (merels::DatabaseKind::Compact, up_to)
        }
    };
    let [in_steps, at_once] = [(); 2].map(|()| TempDir::new().unwrap());
    solve(in_steps.path(), compact(Some((4, 3)))).unwrap();
    solve(in_steps.path(), compact(None)).unwrap();
    solve(at_once.path(), compact(None)).unwrap();
    assert!(files(in_steps.path()) == files(at_once.path()));
    assert!(!at_once.path().join("4-3-0-0.wdl").exists());
    assert_eq!(solve(at_once.path(), compact(None)).unwrap().written, 0);
    assert!(solve(at_once.path(), |_| {}).unwrap_err().to_string().contains("is compact"));
}

#[test]
fn a_compact_solve_removes_only_the_tables_that_it_made() {
    let compact = |options: &mut SolveOptions| {
        (options.kind, options.up_to) = (merels::DatabaseKind::Compact, Some((4, 3)))
    };
    let [small, full] = [(); 2].map(|()| TempDir::new().unwrap());
    solve(small.path(), compact).unwrap();
    solve(full.path(), |options| options.up_to = Some((4, 3))).unwrap();
    let moved = small.path().join("4-3-0-0.wdl");
    std::fs::rename(full.path().join("4-3-0-0.wdl"), &moved).unwrap();
    solve(small.path(), compact).unwrap();
    assert!(moved.exists());
}

#[test]
fn what_is_not_supported_is_refused_by_name_before_any_work() {
    use merels::DatabaseKind::{Compact, Dtm, Wdl};
    let mut many = rules("");
    many.stones = 13;
    let cases = [
        (rules("limit=40"), Dtm, "a limit on plies"),
        (rules("lasker"), Compact, "Lasker Morris"),
        (rules("limit=40"), Compact, "a limit on plies"),
        (rules("morabaraba per-mill"), Wdl, "a removal for each mill"),
        (many, Wdl, "13 stones"),
    ];
    let directory = TempDir::new().unwrap();
    for (rules, kind, named) in cases {
        let refusal =
            solve(directory.path(), |options| (options.rules, options.kind) = (rules, kind));
        assert!(matches!(&refusal, Err(Error::Input(why)) if why.contains(named)), "{refusal:?}");
    }
    assert!(files(directory.path()).is_empty());
}
