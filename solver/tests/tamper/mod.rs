//! Changes to a database that leave every checksum valid.

use merels_db::{Blocks, Compressor, Seal, Table, read_manifest, write_manifest, write_table};
use serde_json::{Value, json};
use std::path::Path;

/// A subspace's four counts, from those or from the two of a movement subspace.
fn with_hands<const N: usize>(counts: [u8; N]) -> [u8; 4] {
    std::array::from_fn(|place| counts.get(place).copied().unwrap_or(0))
}

/// Changes what the manifest records of a subspace.
pub fn edit_record<const N: usize>(
    directory: &Path,
    counts: [u8; N],
    edit: impl FnOnce(&mut Value),
) {
    let [mover, other, mover_hand, other_hand] = with_hands(counts);
    let subspace =
        json!({"mover": mover, "other": other, "mover_hand": mover_hand, "other_hand": other_hand});
    let mut manifest: Value = read_manifest(directory).unwrap().unwrap();
    let records = manifest["subspaces"].as_array_mut().unwrap();
    edit(records.iter_mut().find(|record| record["subspace"] == subspace).unwrap());
    records.retain(|record| !record.is_null());
    write_manifest(directory, &manifest).unwrap();
}

/// Passes each decoded block of a table through `edit`, and seals the table again.
pub fn edit_table<const N: usize>(
    directory: &Path,
    counts: [u8; N],
    metric: &str,
    mut edit: impl FnMut(&mut [u8]),
) {
    let path = directory
        .join(format!("{}.{metric}", with_hands(counts).map(|count| count.to_string()).join("-")));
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
