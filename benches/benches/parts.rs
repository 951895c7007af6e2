//! Criterion benchmarks of the parts, on the game with five stones.
#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use merels::{Metric, Position, Rules, SolveOptions, Tablebase};
use merels_benches::Sampler;
use merels_retrograde::bench::{for_each_kernel, index};
use std::hint::black_box;
use std::time::Duration;

fn parts(criterion: &mut Criterion) {
    let mut rules = Rules::default();
    rules.stones = 5;
    let mut options = SolveOptions::new(rules);
    options.kind = Metric::Dtm.into();
    let directory = tempfile::tempdir().expect("a temporary folder");
    merels::solve(directory.path(), &options, |_| std::ops::ControlFlow::Continue(()))
        .expect("a solve");
    let base = Tablebase::open(directory.path()).expect("the database");
    let positions = Sampler::new(rules).scattered(&base.stats(), 1000).expect("positions");

    let mut group = criterion.benchmark_group("positions");
    group.throughput(Throughput::Elements(positions.len() as u64));
    let mut each = |name: &str, task: &dyn Fn(&Position) -> usize| {
        group.bench_function(name, |bencher| {
            bencher
                .iter(|| positions.iter().map(|position| task(black_box(position))).sum::<usize>())
        });
    };
    each("legal moves", &|position| position.moves().count());
    each("index", &index);
    each("value", &|position| base.value(position).expect("a value") as usize);
    each("value and distances", &|position| base.probe(position).expect("a probe").value as usize);
    each("ranked moves", &|position| base.rank_moves(position).expect("moves").len());
    group.finish();

    let mut group = criterion.benchmark_group("kernels");
    let measured = for_each_kernel(directory.path(), &options, |name, positions, kernel| {
        group.throughput(Throughput::Elements(positions));
        group.bench_function(name, |bencher| bencher.iter(|| kernel().expect("a kernel")));
    });
    measured.expect("the kernels");
    group.finish();
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = parts
}
criterion_main!(benches);
