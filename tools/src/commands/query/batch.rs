//! `merels query --batch`: a line out for each line in, or a row for each row.

use super::header::{self, HEAD_LINES, Header, USUAL_COLUMN};
use super::label::{Label, Labeller, Refusal};
use super::rows::Rows;
use super::sheet::Sheet;
use super::source::{Numbered, Source, is_blank};
use crate::failure::{Failure, Status};
use crate::terminal::{self, grouped, safe};
use rayon::prelude::*;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// The most lines that are answered together, which bounds the memory.
const LINES_A_ROUND: usize = 4096;

/// Fewer lines than this are not worth waking another thread for.
const LINES_A_THREAD: usize = 8;

const AS_TABLE: &str =
    "a table needs a header with a column named position, or one chosen with --column NAME";

pub struct Batch<'a> {
    pub labeller: Labeller,
    pub file: &'a Path,
    pub column: Option<&'a str>,
    pub json: bool,
}

/// The output for one line or row, and the reason if it is no answer.
type Reply = io::Result<(Vec<u8>, Option<Refusal>)>;

impl Batch<'_> {
    pub fn run(&self) -> Result<(), Failure> {
        let unread = |error| Failure::file(self.file, error);
        let (bytes, is_stored) = open(self.file).map_err(unread)?;
        let mut source = Source::new(bytes);
        // A program on a pipe may want the answer to its first line, be that an error.
        let waits = is_stored || self.column.is_some();
        let (column, rules) =
            (self.column.unwrap_or(USUAL_COLUMN), self.labeller.tablebase.rules());
        match header::find(&mut source, column, rules, waits).map_err(unread)? {
            Some(header) => self.answer_table(source, &header, column),
            None if self.column.is_some() => Err(Failure::input(format!(
                "no column is named {column:?}; the header must stand above the first position and \
                 within the first {HEAD_LINES} lines, with commas, semicolons or tabs between its names"
            ))),
            None => self.answer(source, Source::has_arrived, is_blank, |line| self.reply(line)),
        }
    }

    fn answer_table(&self, source: Source, header: &Header, column: &str) -> Result<(), Failure> {
        let sheet = Sheet::new(header, column, &self.labeller)?;
        let mut rows = Rows::new(source, header.separator);
        rows.next().transpose().map_err(|error| Failure::file(self.file, error))?;
        if !self.json {
            let mut headings = Vec::new();
            sheet.write_header(&mut headings)?;
            io::stdout().write_all(&headings)?;
        }
        self.answer(
            rows,
            |rows| rows.lines().has_arrived(),
            |row| row.damage.is_none() && row.cells.iter().all(str::is_empty),
            |row| {
                let label = sheet.label(&row, &self.labeller);
                self.written(label, |out, label| sheet.write_row(out, &row, label))
            },
        )
    }

    /// Replies to the questions in order, as many at once as have arrived.
    fn answer<Q: Send, S: Iterator<Item = io::Result<Q>>>(
        &self,
        mut questions: S,
        has_arrived: impl Fn(&mut S) -> bool,
        is_empty: impl Fn(&Q) -> bool,
        reply: impl Fn(Q) -> Reply + Sync,
    ) -> Result<(), Failure> {
        let mut out = terminal::output();
        let (mut asked, mut refused, mut gravest) = (0, 0, None);
        // Only the first is waited for: a program may want its answer before it says more.
        while let Some(first) = questions.next() {
            let mut round = vec![first];
            while round.len() < LINES_A_ROUND && has_arrived(&mut questions) {
                round.extend(questions.next());
            }
            let round: io::Result<Vec<Q>> = round.into_iter().collect();
            let mut round = round.map_err(|error| Failure::file(self.file, error))?;
            round.retain(|question| !is_empty(question));
            let replies: io::Result<Vec<_>> =
                round.into_par_iter().with_min_len(LINES_A_THREAD).map(&reply).collect();
            for (reply, refusal) in replies? {
                out.write_all(&reply)?;
                asked += 1;
                refused += u64::from(refusal.is_some());
                gravest = gravest.into_iter().chain(refusal).min();
            }
            out.flush()?;
        }
        gravest.map_or(Ok(()), |Refusal { status, line_number, error }| {
            let share = format!("{} of {}", grouped(refused), grouped(asked));
            Err(Failure::new(
                status,
                format!("{share} lines got no answer; line {line_number}: {error}"),
            ))
        })
    }

    fn reply(&self, (number, text): Numbered) -> Reply {
        let text = text.map_err(|damage| Refusal::input(number, damage));
        self.written(text.and_then(|text| self.label_line(&text, number)), |out, label| match label
        {
            Ok(label) => label.write_line(out),
            Err(Refusal { error, .. }) => writeln!(out, "line {number}\terror\t{}", safe(error)),
        })
    }

    fn label_line(&self, text: &str, number: u64) -> Result<Label, Refusal> {
        if is_named_as_table(self.file) && header::has_fifth_cell(text) {
            let doubt = "the fifth cell may be an id, or the count of plies since the last removal";
            let error = format!("{doubt}; put the whole position in one cell; {AS_TABLE}");
            return Err(Refusal::input(number, error));
        }
        self.labeller.label(text, number).map_err(|mut refusal| {
            let rules = self.labeller.tablebase.rules();
            if refusal.status == Status::Input && header::is_tabular(text, rules) {
                refusal.error += &format!("; {AS_TABLE}");
            }
            refusal
        })
    }

    fn written(
        &self,
        label: Result<Label, Refusal>,
        write_text: impl Fn(&mut Vec<u8>, &Result<Label, Refusal>) -> io::Result<()>,
    ) -> Reply {
        let mut reply = Vec::with_capacity(128);
        match &label {
            Ok(label) if self.json => terminal::write_json(&mut reply, label)?,
            Err(refusal) if self.json => terminal::write_json(&mut reply, refusal)?,
            label => write_text(&mut reply, label)?,
        }
        Ok((reply, label.err()))
    }
}

/// The stream, and whether all of it is there already.
fn open(path: &Path) -> io::Result<(Box<dyn Read>, bool)> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), false));
    }
    let file = File::open(path)?;
    let is_stored = file.metadata()?.is_file();
    Ok((Box::new(file), is_stored))
}

fn is_named_as_table(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("csv") || end.eq_ignore_ascii_case("tsv"))
}
