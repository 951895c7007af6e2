//! Tables from memory and from ranged reads, and mapped ones that are cut short.

use merels_db::*;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use tempfile::TempDir;

const BLOCKS: usize = 20_000;

/// A table whose blocks hold their own numbers, and a manifest with its seal.
fn database() -> (TempDir, Seal) {
    let directory = TempDir::new().unwrap();
    let (mut compressor, mut blocks) = (Compressor::new(1).unwrap(), Blocks::default());
    (0..BLOCKS).for_each(|n| compressor.push(&mut blocks, &[&n.to_le_bytes()]).unwrap());
    let seal = write_table(&directory.path().join("table"), &[blocks]).unwrap();
    write_manifest(directory.path(), &seal).unwrap();
    (directory, seal)
}

fn number(table: &Table, block: usize) -> Result<usize, Error> {
    let mut bytes = 0usize.to_le_bytes();
    table.read(block, &mut bytes).map(|_| usize::from_le_bytes(bytes))
}

#[test]
fn memory_reads_like_a_directory() {
    let (directory, _) = database();
    let mut memory = Memory::default();
    assert_eq!(read_manifest_in::<Seal>(&memory).unwrap(), None);
    for name in [MANIFEST, "table"] {
        memory.insert(name, fs::read(directory.path().join(name)).unwrap());
    }
    let seal = read_manifest_in(&memory).unwrap().unwrap();
    let table = Table::open_in(&memory, "table", &seal).unwrap();
    assert!((0..BLOCKS).all(|block| number(&table, block).unwrap() == block));

    let gone = Table::open_in(&memory, "other", &seal).err().unwrap();
    assert!(matches!(gone.fault, Fault::Damaged(_)) && gone.file == Path::new("other"));
}

/// Gives only as many bytes as it is allowed.
#[derive(Clone)]
struct Metered {
    file: Arc<dyn Source>,
    allowed: Arc<AtomicUsize>,
}

impl Storage for Metered {
    fn open(&self, _: &str) -> io::Result<Arc<dyn Source>> {
        Ok(Arc::new(self.clone()))
    }
}

impl Source for Metered {
    fn size(&self) -> u64 {
        self.file.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let left = self.allowed.load(SeqCst).checked_sub(buffer.len());
        self.allowed.store(left.ok_or(ErrorKind::WouldBlock)?, SeqCst);
        self.file.read_at(offset, buffer)
    }
}

#[test]
fn ranged_reads_are_short_and_can_be_tried_again() {
    let (directory, seal) = database();
    let file = directory.path().open("table").unwrap();
    let storage = Metered { file, allowed: Arc::new(32.into()) };
    let table = Table::open_in(&storage, "table", &seal).unwrap();
    let fault = number(&table, 12_345).unwrap_err().fault;
    assert!(matches!(fault, Fault::Io(error) if error.kind() == ErrorKind::WouldBlock));
    storage.allowed.store(40, SeqCst);
    assert_eq!(number(&table, 12_345).unwrap(), 12_345);
}

#[test]
fn a_field_beside_the_content_stops_only_a_rewrite() {
    let (directory, seal) = database();
    let path = directory.path().join(MANIFEST);
    assert_eq!(read_manifest_to_rewrite(directory.path()).unwrap(), Some(seal.clone()));
    fs::write(&path, fs::read_to_string(&path).unwrap().replacen('{', r#"{"new":1,"#, 1)).unwrap();
    assert_eq!(read_manifest(directory.path()).unwrap(), Some(seal));
    let fault = read_manifest_to_rewrite::<Seal>(directory.path()).unwrap_err().fault;
    assert!(matches!(fault, Fault::UnknownField(field) if field == "new"));
}

/// Windows lets nobody cut a mapped file.
#[cfg(unix)]
mod cut_short {
    use super::*;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    fn cut(path: &Path, size: u64) {
        fs::File::options().write(true).open(path).unwrap().set_len(size).unwrap();
    }

    #[test]
    fn a_table_is_an_error_until_it_is_restored() {
        let (directory, seal) = database();
        let path = directory.path().join("table");
        let whole = fs::read(&path).unwrap();
        for size in [0, 100, seal.bytes / 2, seal.bytes - 9] {
            let table = Table::open(&path, &seal).unwrap();
            cut(&path, size);
            std::thread::scope(|scope| {
                for _ in 0..4 {
                    scope.spawn(|| {
                        let error = number(&table, BLOCKS - 1).unwrap_err();
                        assert!(matches!(error.fault, Fault::Damaged(_)) && error.file == path);
                    });
                }
            });
            fs::write(&path, &whole).unwrap();
            assert_eq!(number(&table, BLOCKS - 1).unwrap(), BLOCKS - 1);
        }
    }

    /// Runs itself as a host program, which meets a bus error in a mapping of its own.
    #[test]
    #[allow(unsafe_code)]
    fn the_hosts_own_bus_errors_stay_its_own() {
        let Ok(host) = std::env::var("MERELS_TEST_HOST") else {
            let run = |host| {
                let scratch = TempDir::new().unwrap();
                let mut test = Command::new(std::env::current_exe().unwrap());
                test.arg("the_hosts_own").env("MERELS_TEST_HOST", host).current_dir(&scratch);
                test.env("TMPDIR", scratch.path()).output().unwrap().status
            };
            assert_eq!(run("handler").code(), Some(42));
            assert_eq!(run("default").signal(), Some(libc::SIGBUS));
            assert_eq!(run("rust").signal(), Some(libc::SIGBUS));
            return;
        };
        static SURVIVED: AtomicUsize = AtomicUsize::new(0);
        extern "C" fn leave(_: libc::c_int) {
            // SAFETY: `_exit` may be called in a handler.
            unsafe { libc::_exit(41 + SURVIVED.load(SeqCst) as i32) }
        }
        let handler = if host == "handler" { leave as *const () as usize } else { libc::SIG_DFL };
        if host != "rust" {
            // SAFETY: the handler has the form that `signal` asks for.
            unsafe { libc::signal(libc::SIGBUS, handler) };
        }
        let (directory, seal) = database();
        let path = directory.path().join("table");
        let table = Table::open(&path, &seal).unwrap();
        let own = memmap2::MmapOptions::new().map_raw_read_only(&fs::File::open(&path).unwrap());
        cut(&path, 0);
        assert!(number(&table, 0).is_err());
        SURVIVED.store(1, SeqCst);
        // SAFETY: the address is mapped, and the fault is the purpose.
        unsafe { own.as_ref().unwrap().as_ptr().read_volatile() };
    }
}
