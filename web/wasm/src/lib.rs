//! The page's answers, as WebAssembly. `site/page/engine.js` is the other side of this boundary.
#![cfg(target_arch = "wasm32")]

mod host;

use merels::{OpenOptions, Source, Storage, Tablebase};
use merels_web::{Fault, Problem};
use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::sync::Arc;

/// The host keeps the ranges that it has fetched, so decoded blocks need little room.
const CACHE_BYTES: usize = 48 << 20;

thread_local! {
    static BASE: RefCell<Option<Tablebase>> = const { RefCell::new(None) };
}

struct Files;

struct File {
    name: String,
    size: u64,
}

impl Storage for Files {
    fn open(&self, name: &str) -> io::Result<Arc<dyn Source>> {
        let size = host::size_of(name).ok_or(ErrorKind::NotFound)?;
        Ok(Arc::new(File { name: name.to_owned(), size }))
    }
}

impl Source for File {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        // The host notes what it lacks, fetches that, and asks again.
        if host::read(&self.name, offset, buffer) {
            Ok(())
        } else {
            Err(ErrorKind::WouldBlock.into())
        }
    }
}

fn try_answer(address: &str, body: &[u8]) -> Result<String, Problem> {
    let (route, query) = address.split_once('?').unwrap_or((address, ""));
    BASE.with_borrow_mut(|base| {
        let mut options = OpenOptions::default();
        options.cache_bytes = CACHE_BYTES;
        let opened = base.take().map_or_else(|| Tablebase::open_with(Files, &options), Ok)?;
        let base = base.insert(opened);
        if route == "files" {
            return Ok(serde_json::Value::from(base.files()).to_string());
        }
        let unknown = || Problem::new(Fault::Input, format!("there is no route {route}"));
        merels_web::answer(base, route, query, body)?.ok_or_else(unknown)
    })
}

/// The JSON of an answer, or else that of a problem.
fn answer(address: &[u8], body: &[u8]) -> Result<String, String> {
    try_answer(&String::from_utf8_lossy(address), body)
        .map_err(|problem| serde_json::to_string(&problem).unwrap_or_default())
}
