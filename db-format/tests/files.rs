//! Files come back as they were written, or not at all.

use merels_db::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::fs;
use std::path::Path;

fn write(path: &Path, blocks: &[Vec<u8>]) -> Seal {
    let mut compressor = Compressor::new(1).unwrap();
    let mut runs = [Blocks::default(), Blocks::default()];
    for (number, block) in blocks.iter().enumerate() {
        let (first, second) = block.split_at(block.len() / 3);
        compressor.push(&mut runs[2 * number / blocks.len()], &[first, second]).unwrap();
    }
    write_table(path, &runs).unwrap()
}

fn read(path: &Path, seal: &Seal) -> Result<Vec<Vec<u8>>, Error> {
    let (table, mut buffer) = (Table::open(path, seal)?, [0; 300]);
    (0..table.blocks())
        .map(|number| table.read(number, &mut buffer).map(|length| buffer[..length].to_vec()))
        .collect()
}

fn blocks() -> impl Strategy<Value = Vec<Vec<u8>>> {
    prop::collection::vec(prop::collection::vec(0..4u8, 0..300), 1..8)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1993), failure_persistence: None, ..ProptestConfig::with_cases(300) })]

    #[test]
    fn a_table_reads_back_until_any_byte_changes(blocks in blocks(), at: prop::sample::Index, flip in 1u8..=255, cut: bool) {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("table");
        let seal = write(&path, &blocks);
        prop_assert_eq!(read(&path, &seal).unwrap(), blocks);

        let mut bytes = fs::read(&path).unwrap();
        let at = at.index(bytes.len());
        if cut { bytes.truncate(at) } else { bytes[at] ^= flip }
        fs::write(&path, bytes).unwrap();
        prop_assert_eq!(&read(&path, &seal).unwrap_err().file, &path);
        prop_assert!(Table::open(&path, &seal).and_then(|table| table.check()).is_err());
    }

    #[test]
    fn a_manifest_reads_back_until_any_bit_changes(content: Vec<u32>, at: prop::sample::Index, bit in 0..8u8) {
        let directory = tempfile::tempdir().unwrap();
        write_manifest(directory.path(), &content).unwrap();
        prop_assert_eq!(read_manifest(directory.path()).unwrap(), Some(content));

        let path = directory.path().join(MANIFEST);
        let mut bytes = fs::read(&path).unwrap();
        let at = at.index(bytes.len());
        bytes[at] ^= 1u8 << bit;
        fs::write(&path, bytes).unwrap();
        prop_assert_eq!(read_manifest::<Vec<u32>>(directory.path()).unwrap_err().file, path);
    }
}

#[test]
fn the_same_blocks_under_another_name_are_refused() {
    let directory = tempfile::tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| directory.path().join(name));
    let seal = write(&first, &[vec![1, 2, 3]]);
    write(&second, &[vec![1, 2, 3]]);
    fs::rename(&second, &first).unwrap();
    assert!(
        read(&first, &seal).unwrap_err().to_string().contains("not the table that was written")
    );
}

#[test]
fn a_block_larger_than_its_buffer_is_damage() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("table");
    let seal = write(&path, &[vec![0; 1 << 20]]);
    assert!(matches!(read(&path, &seal).unwrap_err().fault, Fault::Damaged(_)));
}

#[test]
fn a_newer_version_is_told_from_damage() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("table");
    let seal = write(&path, &[vec![1]]);
    let mut bytes = fs::read(&path).unwrap();
    bytes[8] = 99;
    fs::write(&path, bytes).unwrap();
    assert!(matches!(read(&path, &seal).unwrap_err().fault, Fault::Newer(99)));

    fs::write(directory.path().join(MANIFEST), r#"{"format":7,"anything":[]}"#).unwrap();
    assert!(matches!(read_manifest::<u8>(directory.path()).unwrap_err().fault, Fault::Newer(7)));
}

#[test]
fn only_half_written_files_are_cleared() {
    let directory = tempfile::tempdir().unwrap();
    let [ours, theirs] =
        ["3-3-0-0.wdl.merels-partial", "notes.partial"].map(|name| directory.path().join(name));
    for path in [&ours, &theirs] {
        fs::write(path, "text").unwrap();
    }
    remove_leftovers(directory.path()).unwrap();
    assert_eq!((ours.exists(), theirs.exists()), (false, true));
}

#[cfg(unix)]
#[test]
fn no_write_goes_through_a_link() {
    let directory = tempfile::tempdir().unwrap();
    let [theirs, table, partial] =
        ["theirs", "table", "table.merels-partial"].map(|name| directory.path().join(name));
    fs::write(&theirs, "text").unwrap();
    for link in [&table, &partial] {
        std::os::unix::fs::symlink(&theirs, link).unwrap();
    }
    let seal = write(&table, &[vec![1]]);
    assert_eq!(read(&table, &seal).unwrap(), [[1]]);
    assert_eq!(fs::read_to_string(&theirs).unwrap(), "text");
}
