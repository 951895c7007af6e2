//! The manifest: JSON of the caller's choosing, in an envelope with a version and a checksum.

use crate::{Error, FORMAT_VERSION, Fault, Storage, atomic};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::io::{ErrorKind, Write};
use std::path::Path;
use twox_hash::XxHash3_64;

/// The manifest's name in its directory.
pub const MANIFEST: &str = "manifest.json";

/// Several times the manifest of the largest game.
const MOST_BYTES: u64 = 64 << 20;

/// Only the version is required, so that a newer envelope is still known for what it is.
#[derive(Deserialize)]
struct Envelope<'a> {
    format: u32,
    #[serde(borrow)]
    checksum: Option<&'a RawValue>,
    #[serde(borrow)]
    content: Option<&'a RawValue>,
}

/// As a JSON string, quotes included.
fn checksum(content: &str) -> String {
    format!("\"{:016x}\"", XxHash3_64::oneshot(content.as_bytes()))
}

/// The content of a directory's manifest, or `None` if there is no such file.
pub fn read_manifest<T: DeserializeOwned>(directory: &Path) -> Result<Option<T>, Error> {
    read_manifest_in(directory)
}

/// As [`read_manifest`], from any storage.
pub fn read_manifest_in<T: DeserializeOwned>(
    storage: &(impl Storage + ?Sized),
) -> Result<Option<T>, Error> {
    read(storage, &mut |_| {})
}

/// As [`read_manifest`], but refuses one with a field that writing `T` back would drop.
pub fn read_manifest_to_rewrite<T: DeserializeOwned>(directory: &Path) -> Result<Option<T>, Error> {
    let mut unknown = None;
    let content = read(directory, &mut |field| {
        unknown.get_or_insert_with(|| field.to_string().chars().take(80).collect());
    })?;
    match unknown {
        Some(field) => Err(Error::new(&directory.join(MANIFEST), Fault::UnknownField(field))),
        None => Ok(content),
    }
}

fn read<T: DeserializeOwned>(
    storage: &(impl Storage + ?Sized),
    unknown: &mut dyn FnMut(serde_ignored::Path),
) -> Result<Option<T>, Error> {
    let path = &storage.path(MANIFEST);
    let source = match storage.open(MANIFEST) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        source => source.map_err(Error::reading(path))?,
    };
    if source.size() > MOST_BYTES {
        return Err(Error::damaged(path, "it is not a plain file of at most 64 MiB"));
    }
    let mut bytes = vec![0; source.size() as usize];
    if !bytes.is_empty() {
        source.read_at(0, &mut bytes).map_err(Error::reading(path))?;
    }
    drop(source);
    // The parser's own words could quote the file, so only the place is passed on.
    let unreadable = |error: serde_json::Error| {
        let (line, column) = (error.line(), error.column());
        Error::damaged(path, format!("it is not a Merels manifest (line {line}, column {column})"))
    };
    let envelope: Envelope = parse(&bytes, unknown).map_err(unreadable)?;
    Error::check_version(path, envelope.format)?;
    match (envelope.checksum, envelope.content) {
        (Some(stated), Some(content)) if stated.get() == checksum(content.get()) => {
            parse(content.get().as_bytes(), unknown).map(Some).map_err(unreadable)
        }
        _ => Err(Error::damaged(path, "its checksum does not match")),
    }
}

fn parse<'a, T: Deserialize<'a>>(
    json: &'a [u8],
    unknown: &mut dyn FnMut(serde_ignored::Path),
) -> serde_json::Result<T> {
    let mut parser = serde_json::Deserializer::from_slice(json);
    let parsed = serde_ignored::deserialize(&mut parser, unknown)?;
    parser.end().map(|()| parsed)
}

/// Replaces a directory's manifest, atomically. The tables that were written there reach the disk
/// first, so that a power cut cannot leave one recorded but lost.
pub fn write_manifest<T: Serialize>(directory: &Path, content: &T) -> Result<(), Error> {
    atomic::sync_directory(directory)?;
    atomic::write(&directory.join(MANIFEST), |file| {
        let content = serde_json::to_string(content)?;
        let checksum = checksum(&content);
        writeln!(file, r#"{{"format":{FORMAT_VERSION},"checksum":{checksum},"content":{content}}}"#)
    })?;
    atomic::sync_directory(directory)
}
