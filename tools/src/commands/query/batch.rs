//! `merels query --batch`: a line out for each line in, or a row for each row.

use super::label::{Label, Labeller, Refusal};
use super::list::{self, AS_TABLE};
use super::sheet::Sheet;
use crate::failure::{Failure, Status};
use crate::terminal::{self, grouped, safe};
use merels::notation::ByteLine;
use merels::sheet::header::{self, Header, USUAL_COLUMN};
use merels::sheet::line::{is_comment, position_in};
use merels::sheet::{Row, Rows, Source};
use rayon::prelude::*;
use std::io::{self, Write};
use std::path::Path;

/// The most lines that are answered together, which bounds the memory.
const LINES_A_ROUND: usize = 4096;

/// Fewer lines than this are not worth waking another thread for.
const LINES_A_THREAD: usize = 8;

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
        let mut source = Source::open(self.file).map_err(unread)?;
        // A program on a pipe may want the answer to its first line, be that an error.
        let waits = source.is_stored || self.column.is_some();
        let (column, rules) =
            (self.column.unwrap_or(USUAL_COLUMN), self.labeller.tablebase.rules());
        match header::find(&mut source, column, rules, waits).map_err(unread)? {
            Some(header) => self.answer_table(source, &header, column),
            None if self.column.is_some() => Err(Failure::input(header::missing(column))),
            None => self.answer_list(source),
        }
    }

    fn answer_list(&self, mut source: Source) -> Result<(), Failure> {
        let unread = |error| Failure::file(self.file, error);
        source.has_arrived();
        let mut complaint = list::json_document(&mut source).map_err(unread)?;
        if complaint.is_none() && source.is_stored {
            let (again, rules) = (Source::open(self.file), self.labeller.tablebase.rules());
            complaint = list::unknown_format(again.map_err(unread)?, rules).map_err(unread)?;
        }
        match complaint {
            Some(complaint) => Err(Failure::input(complaint)),
            None => self.answer(
                source,
                "lines",
                Source::has_arrived,
                |_| Ok(()),
                |line| self.reply(line),
            ),
        }
    }

    fn answer_table(&self, source: Source, header: &Header, column: &str) -> Result<(), Failure> {
        let sheet = Sheet::new(header, column, &self.labeller)?;
        if !self.json {
            let mut headings = Vec::new();
            sheet.write_header(&mut headings, &header.row, source.has_byte_order_mark)?;
            io::stdout().write_all(&headings)?;
        }
        let mut rows = Rows::new(source, header.separator);
        rows.next().transpose().map_err(|error| Failure::file(self.file, error))?;
        let mut fill_limit = sheet.fill_limit();
        let check = |row: &Row| if self.json || row.is_empty() { Ok(()) } else { fill_limit(row) };
        self.answer(rows, "rows", Rows::has_arrived, check, |row| {
            let label = (!row.is_empty()).then(|| sheet.label(&row, &self.labeller))?;
            Some(self.written(label, |out, label| sheet.write_row(out, &row, label)))
        })
    }

    /// Replies to the questions in order, as many at once as have arrived, up to the first that
    /// fails `check`. A `reply` of `None` passes one over.
    fn answer<Q: Send, S: Iterator<Item = io::Result<Q>>>(
        &self,
        mut questions: S,
        noun: &str,
        has_arrived: impl Fn(&mut S) -> bool,
        mut check: impl FnMut(&Q) -> Result<(), Failure>,
        reply: impl Fn(Q) -> Option<Reply> + Sync,
    ) -> Result<(), Failure> {
        let mut out = terminal::output();
        let (mut asked, mut refused, mut gravest) = (0, 0, None);
        // Only the first is waited for: a program may want its answer before it says more.
        while let Some(first) = questions.next() {
            let mut arrived = vec![first];
            while arrived.len() < LINES_A_ROUND && has_arrived(&mut questions) {
                arrived.extend(questions.next());
            }
            let mut round = Vec::with_capacity(arrived.len());
            let checked = arrived.into_iter().try_for_each(|question| {
                let question = question.map_err(|error| Failure::file(self.file, error))?;
                check(&question).map(|()| round.push(question))
            });
            let replies: io::Result<Vec<_>> =
                round.into_par_iter().with_min_len(LINES_A_THREAD).filter_map(&reply).collect();
            for (reply, refusal) in replies? {
                out.write_all(&reply)?;
                asked += 1;
                refused += u64::from(refusal.is_some());
                gravest = gravest.into_iter().chain(refusal).min();
            }
            out.flush()?;
            checked?;
        }
        gravest.map_or(Ok(()), |Refusal { status, line_number, error }| {
            let share = format!("{} of {} {noun}", grouped(refused), grouped(asked));
            Err(Failure::new(status, format!("{share} got no answer; line {line_number}: {error}")))
        })
    }

    fn reply(&self, line: ByteLine) -> Option<Reply> {
        let number = line.number;
        let label = match line.text() {
            Ok(text) if is_comment(&text) => return None,
            Ok(text) => self.label_line(&text, number),
            Err(error) => Err(Refusal::input(number, error.to_string())),
        };
        Some(self.written(label, |out, label| match label {
            Ok(label) => label.write_line(out),
            Err(Refusal { error, .. }) => writeln!(out, "line {number}\terror\t{}", safe(error)),
        }))
    }

    fn label_line(&self, text: &str, number: u64) -> Result<Label, Refusal> {
        let text = &position_in(text).map_err(|error| Refusal::input(number, error))?;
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

fn is_named_as_table(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("csv") || end.eq_ignore_ascii_case("tsv"))
}
