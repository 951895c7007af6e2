//! The manifest: JSON of the caller's choosing, in an envelope with a version and a checksum.

use crate::{Error, FORMAT_VERSION, atomic};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::fs;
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
    let path = &directory.join(MANIFEST);
    let facts = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        facts => facts.map_err(Error::io(path))?,
    };
    if !facts.is_file() || facts.len() > MOST_BYTES {
        return Err(Error::damaged(path, "it is not a plain file of at most 64 MiB"));
    }
    let bytes = fs::read(path).map_err(Error::io(path))?;
    // The parser's own words could quote the file, so only the place is passed on.
    let unreadable = |error: serde_json::Error| {
        let (line, column) = (error.line(), error.column());
        Error::damaged(path, format!("it is not a Merels manifest (line {line}, column {column})"))
    };
    let envelope: Envelope = serde_json::from_slice(&bytes).map_err(unreadable)?;
    Error::check_version(path, envelope.format)?;
    match (envelope.checksum, envelope.content) {
        (Some(stated), Some(content)) if stated.get() == checksum(content.get()) => {
            serde_json::from_str(content.get()).map(Some).map_err(unreadable)
        }
        _ => Err(Error::damaged(path, "its checksum does not match")),
    }
}

/// Replaces a directory's manifest, atomically.
pub fn write_manifest<T: Serialize>(directory: &Path, content: &T) -> Result<(), Error> {
    atomic::write(&directory.join(MANIFEST), |file| {
        let content = serde_json::to_string(content)?;
        let checksum = checksum(&content);
        writeln!(
            file,
            r#"{{"format":{FORMAT_VERSION},"checksum":{checksum},"content":{content}}}"#
        )?;
        file.flush()?;
        // A table lost to a power cut fails its checksums and is solved again; a manifest cannot be.
        file.get_ref().sync_data()
    })
}
