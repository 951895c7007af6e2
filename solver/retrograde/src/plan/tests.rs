use super::*;
use crate::SolveOptions;
use crate::output::OutputDirectory;
use crate::planes::Cell;
use merels_game::Rules;
use merels_tables::DatabaseKind;
use std::collections::HashMap;

/// Plans for games of each kind, with all the memory that they can use and with the least.
fn plans() -> impl Iterator<Item = Vec<Task>> {
    let games = [
        "",
        "--stones 6 --removals per-mill --all-in-mills protected",
        "--variant lasker --stones 5",
        "--stones 4-7",
    ];
    games.into_iter().filter_map(Rules::from_tag).flat_map(|rules| {
        let kind =
            if rules.stones == 6 { DatabaseKind::DtmWithDrawRanks } else { DatabaseKind::Dtm };
        let (options, directory) =
            (SolveOptions { kind, ..SolveOptions::new(rules) }, tempfile::tempdir().unwrap());
        let jobs = jobs(
            &rules,
            Goal::of(&options),
            &OutputDirectory::inspect(directory.path(), &options).unwrap(),
        );
        [(true, u64::MAX), (true, 1 << 28), (false, 0)]
            .map(|(shares, budget)| fit(&recipes(&rules, &jobs, shares), budget))
    })
}

/// Runs each plan with tasks ending in a seeded order, and holds the schedule to its promises.
#[test]
fn tasks_find_their_planes_as_the_order_left_them_and_never_overrun() {
    for (seed, tasks) in (0..).zip(plans()) {
        // For each use, the task that wrote the plane last if all run in order.
        let mut writers = HashMap::new();
        let expected = Vec::from_iter(tasks.iter().enumerate().map(|(number, task)| {
            let seen = task.work.uses().into_iter().map(|(name, how)| match how {
                Use::Read => writers.get(&name).copied(),
                Use::Edit => writers.insert(name, number),
                Use::Make => writers.insert(name, number).and(None),
            });
            Vec::from_iter(seen)
        }));

        let (mut schedule, mut random) = (Schedule::new(&tasks), fastrand::Rng::with_seed(seed));
        schedule.make_room([2, 16][seed as usize % 2], u64::MAX);
        let (mut held, mut tables, mut running, mut finished) =
            (HashMap::new(), HashMap::new(), Vec::new(), 0);
        let mut most_running = 0;
        loop {
            while let Some(number) = schedule.start() {
                for ((name, how), &expected) in
                    tasks[number].work.uses().into_iter().zip(&expected[number])
                {
                    let found =
                        if name.layout().is_some() { held.get(&name) } else { tables.get(&name) };
                    assert_eq!(found.copied(), expected.map(Some), "{name:?} at task {number}");
                    if how != Use::Read && name.layout().is_some() {
                        held.insert(name, None);
                    }
                }
                running.push(number);
            }
            assert!(held.keys().map(|name| name.bytes()).sum::<u64>() <= schedule.limit());
            most_running = most_running.max(running.len());
            if running.is_empty() {
                break;
            }
            let number = running.swap_remove(random.usize(..running.len()));
            for (name, _) in
                tasks[number].work.uses().into_iter().filter(|&(_, how)| how != Use::Read)
            {
                if name.layout().is_some() { &mut held } else { &mut tables }
                    .insert(name, Some(number));
            }
            let spent = schedule.finish(number);
            held.retain(|name, _| !spent.contains(name));
            finished += 1;
        }
        assert_eq!((finished, held.len()), (tasks.len(), 0));
        assert!(most_running > 2);
    }
}

#[test]
fn a_plan_reloads_only_when_memory_is_short() {
    let plans = Vec::from_iter(plans().take(3));
    let reloads = |tasks: &[Task], cell| {
        tasks
            .iter()
            .filter(|task| matches!(task.work, Work::Reload(_, set) if set.cell() == cell))
            .count()
    };
    let [ample, least] =
        [0, 2].map(|plan| (reloads(&plans[plan], Cell::Bit), reloads(&plans[plan], Cell::Byte)));
    assert!(ample == (0, 0) && least.0 > 0 && least.1 > 0, "{ample:?} {least:?}");
    assert!(Schedule::new(&plans[2]).limit() < Schedule::new(&plans[0]).limit() / 2);
}
