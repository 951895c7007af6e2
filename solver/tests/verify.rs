//! `verify` passes what the analyzer wrote, and names what was changed afterwards.

use crate::common::{rules, solved};
use crate::tamper::{edit_record, edit_table, won_and_lost};
use merels::verify::{VerifyOptions, VerifyReport, verify};
use merels::{Error, Metric, Tablebase};
use serde_json::json;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

fn check(
    directory: &TempDir,
    change: impl FnOnce(&mut VerifyOptions),
) -> Result<VerifyReport, Error> {
    let mut options = VerifyOptions::default();
    change(&mut options);
    verify(directory.path(), &options, |done, total| assert!(done <= total)).map_err(Error::from)
}

fn sample(directory: &TempDir) -> VerifyReport {
    check(directory, |_| {}).unwrap()
}

fn full(directory: &TempDir) -> VerifyReport {
    check(directory, |options| options.full = true).unwrap()
}

/// The subspace 3-3 alone.
fn flying(metric: Metric) -> TempDir {
    solved(rules(""), |options| (options.kind, options.up_to) = (metric.into(), Some((3, 3))))
}

#[track_caller]
fn assert_names(report: &VerifyReport, file: &str, phrase: &str) {
    let named = |path: &Path, problem: &str| path.ends_with(file) && problem.contains(phrase);
    assert!(report.findings.iter().any(|found| named(&found.file, &found.problem)), "{report:#?}");
}

/// The planted entry must be among the positions named, not only its parents.
#[track_caller]
fn assert_names_the_change(
    report: &VerifyReport,
    file: &str,
    differs: impl Fn(&merels::Position) -> bool,
) {
    let in_file = report.findings.iter().filter(|finding| finding.file.ends_with(file));
    assert!(in_file.filter_map(|finding| finding.position).any(|at| differs(&at)), "{report:#?}");
}

#[test]
fn every_position_of_a_sound_database_passes() {
    for words in [
        "stones=3",
        "stones=3 protected limit=5",
        "lasker stones=3 no-flying",
        "morabaraba stones=3 no-flying limit=1",
    ] {
        let report = full(&solved(rules(words), |_| {}));
        assert_eq!((&report.findings[..], &report.unchecked[..]), (&[][..], &[][..]), "{words}");
        assert_eq!([report.subspaces, report.recounted], [rules(words).subspaces().len(); 2]);
        assert!(report.positions > 169_626, "3-3 alone has that many");
    }
}

#[test]
#[ignore = "slow"]
fn every_value_passes_where_it_takes_more_stones_to_meet_a_rule() {
    for words in [
        "stones=5 per-mill",
        "stones=5 per-mill protected no-flying",
        "lasker stones=4 protected",
        "morabaraba stones=4",
        "stones=4 limit=3",
    ] {
        let directory = solved(rules(words), |options| options.kind = Metric::Wdl.into());
        let values = |options: &mut VerifyOptions| {
            (options.full, options.metric) = (true, Some(Metric::Wdl))
        };
        let report = check(&directory, values).unwrap();
        assert_eq!(report.findings, [], "{words}");
        assert_eq!(report.recounted, rules(words).subspaces().len());
        assert_eq!(report.unchecked.len(), usize::from(words.contains("limit")), "{report:#?}");
    }
}

/// Forges one bit at a time among those that `chosen` takes by their number. Gives how many it
/// forged, and how many of them were copies that no probe of that board reads.
fn forge_each(directory: &TempDir, counts: [u8; 4], chosen: impl Fn(usize) -> bool) -> [usize; 2] {
    let name = counts.map(|count| count.to_string()).join("-");
    let originals = [format!("{name}.wdl"), "manifest.json".to_owned()]
        .map(|file| directory.path().join(file))
        .map(|path| (fs::read(&path).unwrap(), path));
    let restore = || originals.iter().for_each(|(bytes, path)| fs::write(path, bytes).unwrap());
    let mut bits = 0;
    edit_table(directory.path(), counts, "wdl", |block| bits += 4 * block.len());
    let (mut forged, mut hidden) = (0, 0);
    for bit in (0..bits).filter(|&bit| chosen(bit)) {
        restore();
        let mut passed = 0;
        edit_table(directory.path(), counts, "wdl", |block| {
            let (won, lost) = won_and_lost(block);
            if let Some(unit) = (bit / 8).checked_sub(passed).filter(|&unit| unit < won.len()) {
                // A win becomes a draw, a draw a loss, and a loss a win.
                let mask = 1 << (bit % 8);
                let (was_lost, was_drawn) = (lost[unit] & mask, !(won[unit] | lost[unit]) & mask);
                (won[unit], lost[unit]) =
                    (won[unit] & !mask | was_lost, lost[unit] & !mask | was_drawn);
            }
            passed += won.len();
        });
        let report = check(directory, |options| {
            (options.full, options.subspaces) = (true, vec![name.parse().unwrap()])
        });
        let report = report.unwrap();
        assert_names(&report, &format!("{name}.wdl"), "but its moves give");
        forged += 1;
        hidden += usize::from(report.findings.iter().any(|found| found.problem.contains("copy")));
    }
    restore();
    [forged, hidden]
}

#[test]
fn one_forged_value_is_caught_wherever_it_is() {
    let directory = solved(rules("stones=4"), |options| options.kind = Metric::Wdl.into());
    // With one stone on the board, every ring is symmetric and most bits are copies.
    let [forged, hidden] = forge_each(&directory, [0, 1, 4, 3], |_| true);
    assert!(forged >= 32 && hidden > 0, "{forged} {hidden}");
    for (counts, stride) in [([2, 2, 2, 2], 211), ([3, 3, 0, 0], 9_973), ([4, 3, 0, 0], 99_991)] {
        let [forged, hidden] = forge_each(&directory, counts, |bit| bit % stride == 0);
        assert!(forged >= 8 && hidden < forged, "{counts:?}: {forged} {hidden}");
    }
}

#[test]
fn a_sample_of_a_sound_database_passes() {
    for words in ["stones=4 protected", "lasker stones=4 limit=6", "morabaraba stones=4"] {
        let report = sample(&solved(rules(words), |_| {}));
        assert_eq!(report.findings, [], "{words}");
        assert_eq!(report.positions, 1_000 * rules(words).subspaces().len() as u64);
    }
}

#[test]
fn one_wrong_value_is_caught_and_named() {
    for metric in [Metric::Wdl, Metric::Dtc] {
        let (sound, altered) = (flying(metric), flying(metric));
        let mut planted = false;
        edit_table(altered.path(), [3, 3], "wdl", |block| {
            // The lowest bit of a unit says that its first position is won.
            if let Some(unit) =
                won_and_lost(block).0.iter_mut().find(|unit| !planted && **unit & 1 == 1)
            {
                (*unit, planted) = (*unit ^ 1, true);
            }
        });
        let report = full(&altered);
        let [sound, altered] = [&sound, &altered].map(|at| Tablebase::open(at.path()).unwrap());
        assert_names(&report, "3-3-0-0.wdl", "stored as a draw, but its moves give a win");
        assert_names_the_change(&report, "3-3-0-0.wdl", |at| {
            sound.value(at).unwrap() != altered.value(at).unwrap()
        });
    }
}

#[test]
fn one_wrong_distance_is_caught_and_named() {
    for metric in ["dtc", "dtm"] {
        let (sound, altered) = (flying(Metric::Dtm), flying(Metric::Dtm));
        let mut blocks = 0;
        edit_table(altered.path(), [3, 3], metric, |block| {
            // A block ends with the distance of one of its positions.
            blocks += 1;
            *block.last_mut().unwrap_or(&mut 0) += if blocks == 1 { 2 } else { 0 };
        });
        let (report, file) = (full(&altered), format!("3-3-0-0.{metric}"));
        let [sound, altered] = [&sound, &altered].map(|at| Tablebase::open(at.path()).unwrap());
        assert_names_the_change(&report, &file, |at| {
            sound.probe(at).unwrap() != altered.probe(at).unwrap()
        });
        assert_names(&report, "manifest.json", &format!("{metric} histogram of 3-3-0-0"));
        assert_names(&report, "manifest.json", &format!("{metric} digest of 3-3-0-0"));
    }
}

#[test]
fn a_sample_catches_widespread_faults_whatever_the_threads() {
    let values = flying(Metric::Wdl);
    edit_table(values.path(), [3, 3], "wdl", |block| won_and_lost(block).1.fill(0));
    let report = sample(&values);
    assert_names(&report, "3-3-0-0.wdl", "stored as a draw, but its moves give a loss");
    assert!(report.bad_positions > 100, "{report:#?}");
    assert_eq!(report.findings.len() as u64, report.bad_positions);
    let named = full(&values).findings.into_iter().filter_map(|finding| finding.position);
    assert_eq!(named.count(), 1000);
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_eq!(alone.install(|| sample(&values)).findings, report.findings);
    assert_ne!(check(&values, |options| options.seed = 1).unwrap().findings, report.findings);

    // Every value is right here, and no win makes progress.
    let distances = flying(Metric::Dtm);
    edit_table(distances.path(), [3, 3], "dtm", |block| block.fill(2));
    assert_names(
        &sample(&distances),
        "3-3-0-0.dtm",
        "its dtm is stored as 5, but its moves give 1",
    );
}

#[test]
fn wrong_figures_in_the_manifest_are_caught() {
    let directory = flying(Metric::Dtc);
    edit_record(directory.path(), [3, 3], |record| {
        (record["wins"], record["draws"]) = (json!(2_232_161), json!(4_111));
        record["digest"] = json!("0".repeat(32));
        record["dtc"]["longest_loss"] = record["dtc"]["longest_win"].clone();
    });
    assert_names(&sample(&directory), "manifest.json", "does not add up to its win count");
    assert_names(&sample(&directory), "manifest.json", "the longest loss by dtc in 3-3-0-0");
    let report = full(&directory);
    assert_names(&report, "manifest.json", "entries give 2232160, 4112 and 455648");
    assert_names(&report, "manifest.json", "wdl digest of 3-3-0-0");
}

#[test]
fn a_table_that_others_rest_on_cannot_go_unrecorded() {
    let directory = solved(rules("stones=3"), |_| {});
    edit_record(directory.path(), [3, 3], |record| *record = json!(null));
    assert_names(&sample(&directory), "manifest.json", "subspace 3-3-0-0 is not solved");
}

#[test]
fn each_damaged_file_is_named_once_and_the_rest_is_checked() {
    let directory = solved(rules("stones=3"), |_| {});
    let flipped = directory.path().join("3-3-0-0.dtc");
    let mut bytes = fs::read(&flipped).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(flipped, bytes).unwrap();
    fs::remove_file(directory.path().join("1-1-2-2.wdl")).unwrap();
    let report = sample(&directory);
    assert_names(&report, "3-3-0-0.dtc", "checksum");
    assert_names(&report, "1-1-2-2.wdl", "gone");
    assert_eq!((report.findings.len(), report.positions), (2, 5_000));
    assert!(report.unchecked[0].contains("0-1-3-2"), "{report:#?}");
}

#[test]
fn a_compact_database_is_recounted_or_says_what_is_not_checked() {
    let directory =
        solved(rules("stones=3"), |options| options.kind = merels::DatabaseKind::Compact);
    let report = sample(&directory);
    assert_eq!(report.findings, []);
    assert!(report.unchecked[0].contains("compact database leaves out"), "{report:#?}");
    let report = full(&directory);
    assert_eq!((report.findings.len(), report.unchecked.len(), report.recounted), (0, 0, 7));

    edit_table(directory.path(), [3, 3], "wdl", |block| block.fill(0));
    assert_names(&full(&directory), "manifest.json", "wdl digest of 2-3-1-0");
}

#[test]
fn chosen_subspaces_must_exist_and_be_solved() {
    let directory = solved(rules(""), |options| options.up_to = Some((4, 3)));
    let choose =
        |name: &str| check(&directory, |options| options.subspaces = vec![name.parse().unwrap()]);
    assert_eq!(choose("3-4").unwrap().subspaces, 1);
    assert!(matches!(choose("4-4"), Err(Error::NotSolved { .. })));
    assert!(matches!(choose("10-3"), Err(Error::Input(_))));
    let up_to = |bound| check(&directory, |options| options.up_to = Some(bound));
    assert_eq!([(3, 3), (3, 4)].map(|bound| up_to(bound).unwrap().subspaces), [1, 3]);
    assert!(matches!(up_to((4, 4)), Err(Error::NotSolved { .. })));
    assert!(matches!(up_to((2, 2)), Err(Error::Input(_))));
}
