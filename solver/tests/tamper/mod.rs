//! Changes to a database that leave every checksum valid.

use merels_db::{Blocks, Compressor, Seal, Table, read_manifest, write_manifest, write_table};
use serde_json::{Value, json};
use std::path::Path;

/// Changes what the manifest records of a movement subspace.
pub fn edit_record(directory: &Path, [mover, other]: [u8; 2], edit: impl FnOnce(&mut Value)) {
    let subspace = json!({"mover": mover, "other": other, "mover_hand": 0, "other_hand": 0});
    let mut manifest: Value = read_manifest(directory).unwrap().unwrap();
    let records = manifest["subspaces"].as_array_mut().unwrap();
    edit(records.iter_mut().find(|record| record["subspace"] == subspace).unwrap());
    records.retain(|record| !record.is_null());
    write_manifest(directory, &manifest).unwrap();
}

/// Passes each decoded block of a movement table through `edit`, and seals the table again.
pub fn edit_table(
    directory: &Path,
    counts: [u8; 2],
    metric: &str,
    mut edit: impl FnMut(&mut [u8]),
) {
    let path = directory.join(format!("{}-{}-0-0.{metric}", counts[0], counts[1]));
    edit_record(directory, counts, |record| {
        let seal = if metric == "wdl" { &mut record["file"] } else { &mut record[metric]["file"] };
        let old: Seal = serde_json::from_value(seal.take()).unwrap();
        let table = Table::open(&path, &old).unwrap();
        let (mut compressor, mut blocks) = (Compressor::new(1).unwrap(), Blocks::default());
        let mut block = vec![0; 1 << 20];
        for number in 0..table.blocks() {
            let length = table.read(number, &mut block).unwrap();
            edit(&mut block[..length]);
            compressor.push(&mut blocks, &[&block[..length]]).unwrap();
        }
        drop(table);
        *seal = json!(write_table(&path, &[blocks]).unwrap());
    });
}

/// The two halves of a block of values.
pub fn won_and_lost(block: &mut [u8]) -> (&mut [u8], &mut [u8]) {
    block.split_at_mut(block.len() / 2)
}
