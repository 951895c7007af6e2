//! The steps of many positions at once, and their numbers.

use crate::common::{rules, samples, solved};
use merels::notation::{ACTIONS, read_action, read_position, write_action};
use merels::{Error, OpenOptions, Position, Step, Tablebase};

fn by_action<T>(mut steps: Vec<(Step, T)>) -> Vec<(Step, T)> {
    steps.sort_by_key(|&(step, _)| write_action(step));
    steps
}

#[test]
fn steps_in_a_batch_are_worth_what_they_are_singly() {
    let directory =
        solved(rules("stones=4"), |options| options.kind = merels::DatabaseKind::DtmWithDrawRanks);
    // With no cache, the values are read past it.
    for cache_bytes in [0, 160 << 20] {
        let mut options = OpenOptions::default();
        options.cache_bytes = cache_bytes;
        let base = Tablebase::open_with(directory.path().to_owned(), &options).unwrap();
        let mut positions = samples(&base, 400);
        let next = positions.iter().flat_map(|at| at.steps().into_iter().map(|step| at.step(step)));
        let owing: Vec<_> = next.flatten().filter(|next| next.owed() > 0).collect();
        assert!(owing.len() > 20);
        positions.extend(owing);
        let (values, evaluations) =
            (base.step_values(&positions).unwrap(), base.step_evaluations(&positions).unwrap());
        assert_eq!([values.len(), evaluations.len()], [positions.len(); 2]);
        for ((position, values), evaluations) in positions.iter().zip(values).zip(evaluations) {
            let singly = by_action(base.steps(position).unwrap());
            assert_eq!(by_action(evaluations), singly, "{position}");
            let singly: Vec<_> = singly.iter().map(|(step, found)| (*step, found.value)).collect();
            assert_eq!(by_action(values), singly, "{position}");
        }
    }
}

#[test]
fn a_batch_of_steps_names_the_first_position_that_fails() {
    let directory = solved(rules("standard"), |options| options.up_to = Some((3, 3)));
    let base = Tablebase::open(directory.path()).unwrap();
    let ending = read_position("WW..B.B.......W......B.. w 0 0", base.rules()).unwrap();
    let [unsolved, foreign] =
        [base.rules(), rules("lasker")].map(|rules| Position::start(rules).unwrap());
    let failed = base.step_values(&[ending, ending, unsolved, foreign]).unwrap_err();
    assert!(matches!((failed.index, failed.error), (2, Error::NotSolved { .. })));
    let failed = base.step_values(&[ending, foreign, unsolved]).unwrap_err();
    assert!(matches!((failed.index, failed.error), (1, Error::Input(_))));
}

#[test]
fn every_action_reads_back() {
    let start = Position::start(rules("standard")).unwrap();
    let owing = read_position(".W..W..W.....BB......... w 6 7 x", start.rules()).unwrap();
    for action in 0..ACTIONS {
        assert_eq!(read_action(action, &start).map(write_action), Some(action));
    }
    let names = [(4, start), (13, owing), (48, start), (ACTIONS, start)]
        .map(|(action, at)| read_action(action, &at).map(|step| step.to_string()));
    assert_eq!(names, [Some("d6".into()), Some("xf4".into()), Some("d7-a7".into()), None]);
}
