//! Where a database is read from, how much of it, and many probes in one call.

use crate::common::{rules, samples, solved};
use merels::{Damage, Error, Memory, Metric, OpenOptions, Position, Source, Storage, Tablebase};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};
use std::{fs, io};
use tempfile::TempDir;

static FOUR: LazyLock<TempDir> = LazyLock::new(|| solved(rules("stones=4"), |_| {}));

fn open(storage: impl Storage + 'static, change: impl FnOnce(&mut OpenOptions)) -> Tablebase {
    let mut options = OpenOptions::default();
    change(&mut options);
    Tablebase::open_with(storage, &options).unwrap()
}

fn four() -> PathBuf {
    FOUR.path().to_owned()
}

fn in_memory(names: Vec<String>) -> Memory {
    let mut memory = Memory::default();
    for name in names {
        memory.insert(&name, fs::read(four().join(&name)).unwrap());
    }
    memory
}

/// A caller's own ranged reads, counted.
struct Counted<T>(T, Arc<AtomicUsize>);

impl Storage for Counted<PathBuf> {
    fn open(&self, name: &str) -> io::Result<Arc<dyn Source>> {
        Ok(Arc::new(Counted(self.0.open(name)?, self.1.clone())))
    }
}

impl Source for Counted<Arc<dyn Source>> {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.1.fetch_add(1, Relaxed);
        self.0.read_at(offset, buffer)
    }
}

#[test]
fn many_probes_give_what_single_ones_give() {
    let limited = solved(rules("stones=4 limit=6"), |_| {});
    let compact = solved(rules("stones=4"), |options| options.kind = merels::DatabaseKind::Compact);
    for directory in [FOUR.path(), limited.path(), compact.path()] {
        let single = Tablebase::open(directory).unwrap();
        // One step on brings in clocks, owed removals and finished games.
        let stepped = |at: Position| at.steps().last().map_or(at, |&step| at.step(step).unwrap());
        let positions: Vec<_> =
            samples(&single, 2500).into_iter().flat_map(|at| [at, stepped(at)]).collect();
        let truth: Vec<_> = positions.iter().map(|at| single.probe(at).unwrap()).collect();
        for (threads, cache_bytes) in [(1, 160 << 20), (3, 0)] {
            let base = open(directory.to_owned(), |options| {
                (options.threads, options.cache_bytes) = (NonZeroUsize::new(threads), cache_bytes)
            });
            assert!(
                base.values(&positions)
                    .unwrap()
                    .into_iter()
                    .eq(truth.iter().map(|found| found.value))
            );
            assert_eq!(base.batch(&positions, |at| base.probe(at)).unwrap(), truth);
            assert!(base.values(&[]).unwrap().is_empty());
        }
    }
}

#[test]
fn the_first_bad_position_of_many_is_named() {
    let base = open(four(), |_| {});
    let mut positions = samples(&base, 5000);
    [positions[4000], positions[1234]] = [Position::start(rules("lasker")).unwrap(); 2];
    let failed = base.values(&positions).unwrap_err();
    assert!(failed.index == 1234 && matches!(failed.error, Error::Input(_)), "{failed}");
}

#[test]
fn threads_that_fight_over_a_tiny_cache_get_right_values() {
    let (roomy, tiny) = (open(four(), |_| {}), open(four(), |options| options.cache_bytes = 0));
    let known: Vec<_> =
        samples(&roomy, 7).into_iter().map(|at| (at, roomy.value(&at).unwrap())).collect();
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let (known, tiny, mut chance) = (&known, &tiny, fastrand::Rng::with_seed(seed));
            scope.spawn(move || {
                for (position, value) in (0..20_000).filter_map(|_| chance.choice(known)) {
                    assert_eq!(tiny.value(position).unwrap(), *value, "{position}");
                }
            });
        }
    });
}

#[test]
fn a_larger_cache_and_one_call_both_spare_reads() {
    let positions = samples(&open(four(), |_| {}), 2000);
    let reads = |cache_bytes, ask: fn(&Tablebase, &[Position])| {
        let reads = Arc::new(AtomicUsize::new(0));
        let base = open(Counted(four(), reads.clone()), |options| {
            (options.cache_bytes, options.threads) = (cache_bytes, NonZeroUsize::new(1))
        });
        ask(&base, &positions.repeat(2));
        reads.load(Relaxed)
    };
    let singly = |base: &Tablebase, all: &[Position]| {
        all.iter().for_each(|at| assert!(base.value(at).is_ok()))
    };
    let least = reads(160 << 20, singly);
    assert!(reads(0, singly) > 2 * least);
    assert_eq!(reads(0, |base, all| assert!(base.values(all).is_ok())), least);
}

#[test]
fn tables_that_were_not_shipped_are_not_solved() {
    let endings = |options: &mut OpenOptions| {
        (options.up_to, options.metric) = (Some((4, 3)), Some(Metric::Wdl))
    };
    let (whole, names) = (open(four(), |_| {}), open(four(), endings).files());
    assert_eq!(names, ["manifest.json", "3-3-0-0.wdl", "3-4-0-0.wdl", "4-3-0-0.wdl"]);
    let (shipped, unwarned) =
        (open(in_memory(names.clone()), endings), open(in_memory(names), |_| {}));
    let mut covered = 0;
    for position in samples(&whole, 300) {
        if shipped.covers(&position) {
            let found = shipped.probe(&position).unwrap();
            assert_eq!(
                (found.value, found.leading_distance()),
                (whole.value(&position).unwrap(), None)
            );
            covered += 1;
        } else {
            assert!(matches!(shipped.value(&position), Err(Error::NotSolved { .. })));
            assert!(matches!(
                unwarned.value(&position),
                Err(Error::Damaged { damage: Damage::Table, .. })
            ));
        }
    }
    assert!((1..300).contains(&covered));
}

#[test]
fn failures_are_facts_and_a_sentence_with_no_command() {
    let base = open(four(), |options| options.metric = Some(Metric::Dtc));
    let start = Position::start(base.rules()).unwrap();
    let missing = base.require(&start, Metric::Dtm).unwrap_err();
    let Error::NotSolved { remedy, .. } = &missing else { panic!("{missing}") };
    assert_eq!(
        (&remedy.directory, remedy.rules, remedy.kind.metric()),
        (&Some(four()), base.rules(), Metric::Dtm)
    );
    let damaged = open(in_memory(vec!["manifest.json".into()]), |_| {}).value(&start).unwrap_err();
    let absent = Tablebase::open_with(Memory::default(), &OpenOptions::default()).err().unwrap();
    for error in [missing, damaged, absent] {
        let words = error.to_string();
        assert!(!words.contains("merels solve") && !words.contains("--"), "{error}");
    }
}
