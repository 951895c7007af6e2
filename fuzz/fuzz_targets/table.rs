//! Any bytes as a table of the three-stone game, or as a change to one.
//!
//! The first byte chooses the table, and how deep the bytes go. Damage must never give a wrong
//! answer; under mended checksums the answer may be anything, but it must not be a panic.

#![no_main]

use merels::notation::read_position;
use merels::{Error, Evaluation, Metric, Position, Rules, SolveOptions, Tablebase};
use merels_db::{Blocks, Compressor, MANIFEST, Seal, Table, read_manifest, write_manifest};
use serde_json::{Value as Json, json};
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Where each table's seal is within its subspace's record.
const TABLES: [(&str, &str); 3] =
    [("3-3-0-0.wdl", "/file"), ("3-3-0-0.dtc", "/dtc/file"), ("3-3-0-0.dtm", "/dtm/file")];
const BLOCK_BYTES: usize = 1 << 18;

struct Sound {
    file: Vec<u8>,
    seal: Seal,
    /// The seal's place in the manifest.
    pointer: String,
    blocks: Vec<Vec<u8>>,
}

struct Game {
    directory: PathBuf,
    manifest: Json,
    tables: Vec<Sound>,
    answers: Vec<(Position, Evaluation)>,
}

static GAME: LazyLock<Game> = LazyLock::new(|| {
    let directory = std::env::temp_dir().join(format!("merels-fuzz-{}", std::process::id()));
    let mut rules = Rules::default();
    rules.stones = 3;
    let mut options = SolveOptions::new(rules);
    options.kind = Metric::Dtm.into();
    merels::solve(&directory, &options, |_| ControlFlow::Continue(())).unwrap();

    let manifest: Json = read_manifest(&directory).unwrap().unwrap();
    let mut records = manifest["subspaces"].as_array().unwrap().iter();
    let place = records.position(|record| !record["dtc"].is_null()).unwrap();
    let load = |(name, within): &(&str, &str)| {
        let (path, pointer) = (directory.join(name), format!("/subspaces/{place}{within}"));
        let seal = serde_json::from_value(manifest.pointer(&pointer).unwrap().clone()).unwrap();
        let blocks = decode(&Table::open(&path, &seal).unwrap()).collect();
        Sound { file: fs::read(&path).unwrap(), seal, pointer, blocks }
    };
    let tables = TABLES.iter().map(load).collect();

    let tablebase = Tablebase::open(&directory).unwrap();
    let answer = |position| (position, tablebase.probe(&position).unwrap());
    let answers = positions(rules).map(answer).collect();
    Game { directory, manifest, tables, answers }
});

/// Six stones at even steps through the 24 points, which scatters them over the table.
fn positions(rules: Rules) -> impl Iterator<Item = Position> {
    let patterns = [1, 5, 7].into_iter().flat_map(|step| (0..24).map(move |first| (first, step)));
    patterns.map(move |(first, step)| {
        let mut cells = ['.'; 24];
        for (count, stone) in "WWBWBB".chars().enumerate() {
            cells[(first + count * step) % 24] = stone;
        }
        read_position(&format!("{} w 0 0", String::from_iter(cells)), rules).unwrap()
    })
}

/// The blocks that decode.
fn decode(table: &Table) -> impl Iterator<Item = Vec<u8>> {
    let mut buffer = vec![0; BLOCK_BYTES];
    (0..table.blocks()).filter_map(move |number| {
        let length = table.read(number, &mut buffer).ok()?;
        Some(buffer[..length].to_vec())
    })
}

/// Two bytes give a place, one how many bytes to drop there, and the rest are put in.
fn spliced(sound: &[u8], edit: &[u8]) -> Vec<u8> {
    let [low, high, dropped, new @ ..] = edit else { return edit.to_vec() };
    let place = usize::from(u16::from_le_bytes([*low, *high])) % (sound.len() + 1);
    // Most faults keep the length, and it is the first thing to be checked.
    let dropped = if *dropped < 128 { new.len() } else { usize::from(*dropped - 128) };
    [&sound[..place], new, sound.get(place + dropped..).unwrap_or_default()].concat()
}

/// A seal that vouches for any file: its size, and the stamp in its header.
fn seal_of(file: &[u8]) -> Seal {
    let stamp = file.get(16..24).map_or(0, |stamp| u64::from_le_bytes(stamp.try_into().unwrap()));
    serde_json::from_value(json!({"bytes": file.len(), "stamp": format!("{stamp:016x}")})).unwrap()
}

/// Writes the table, and gives the seal for the manifest.
fn plant(path: &Path, sound: &Sound, depth: u8, bytes: &[u8]) -> Seal {
    if depth == 3 {
        let (mut compressor, mut blocks) = (Compressor::new(1).unwrap(), Blocks::default());
        for block in &sound.blocks {
            compressor.push(&mut blocks, &[&spliced(block, bytes)]).unwrap();
        }
        return merels_db::write_table(path, &[blocks]).unwrap();
    }
    let file = if depth == 0 { bytes.to_vec() } else { spliced(&sound.file, bytes) };
    fs::write(path, &file).unwrap();
    if depth == 1 { sound.seal.clone() } else { seal_of(&file) }
}

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&GAME); }, |input: &[u8]| {
    let [choice, bytes @ ..] = input else { return };
    let (table, depth) = (usize::from(choice % 3), choice / 3 % 4);
    let (path, sound) = (GAME.directory.join(TABLES[table].0), &GAME.tables[table]);
    let seal = plant(&path, sound, depth, bytes);
    let mut manifest = GAME.manifest.clone();
    *manifest.pointer_mut(&sound.pointer).unwrap() = json!(seal);
    write_manifest(&GAME.directory, &manifest).unwrap();

    if let Ok(table) = Table::open(&path, &seal) {
        let is_whole = table.check().is_ok();
        assert!(depth != 1 || !is_whole || decode(&table).eq(sound.blocks.iter().cloned()));
    }
    let tablebase = Tablebase::open(&GAME.directory).unwrap();
    for (position, answer) in &GAME.answers {
        match tablebase.probe(position) {
            Ok(found) => assert!(depth == 3 || found == *answer, "{position}: {found:?}"),
            // Forged values make the distances beside them misfit, and those are then named.
            Err(Error::Damaged { file, .. }) => {
                assert!(file == path || (depth == 3 && !file.ends_with(MANIFEST)));
            }
            Err(error) => panic!("{error}"),
        }
    }
    drop(tablebase);
    fs::write(&path, &sound.file).unwrap();
});
