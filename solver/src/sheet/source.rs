//! The lines of a batch, with a look ahead that never has to wait.

use crate::notation::{ByteLine, ByteLines};
use encoding_rs::Encoding;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

pub struct Source {
    lines: ByteLines<BufReader<Box<dyn Read>>>,
    ahead: VecDeque<ByteLine>,
    /// It is a file, so all of it is there already, and it can be read again.
    pub is_stored: bool,
    pub has_byte_order_mark: bool,
}

impl Source {
    /// Opens a file, or standard input for `-`, and waits for its first bytes.
    pub fn open(path: &Path) -> io::Result<Source> {
        let (bytes, is_stored): (Box<dyn Read>, _) = if path == Path::new("-") {
            (Box::new(io::stdin()), false)
        } else {
            let file = File::open(path)?;
            let is_stored = file.metadata()?.is_file();
            (Box::new(file), is_stored)
        };
        let mut bytes = BufReader::with_capacity(1 << 16, bytes);
        let has_byte_order_mark = Encoding::for_bom(bytes.fill_buf()?).is_some();
        let (lines, ahead) = (ByteLines::new(bytes), VecDeque::new());
        Ok(Source { lines, ahead, is_stored, has_byte_order_mark })
    }

    /// Whether a line that is not blank can be had without waiting. Drops the blank ones before it.
    pub fn has_arrived(&mut self) -> bool {
        loop {
            match self.ahead.pop_front().or_else(|| self.lines.next_buffered()) {
                Some(line) if is_blank(&line) => {}
                Some(line) => {
                    self.ahead.push_front(line);
                    return true;
                }
                None => return false,
            }
        }
    }

    /// Has these lines read again.
    pub fn put_back(&mut self, lines: impl DoubleEndedIterator<Item = ByteLine>) {
        lines.rev().for_each(|line| self.ahead.push_front(line));
    }
}

impl Iterator for Source {
    type Item = io::Result<ByteLine>;

    fn next(&mut self) -> Option<io::Result<ByteLine>> {
        self.ahead.pop_front().map(Ok).or_else(|| self.lines.next())
    }
}

pub fn is_blank(line: &ByteLine) -> bool {
    line.bytes.as_ref().is_some_and(|bytes| bytes.trim_ascii().is_empty())
}
