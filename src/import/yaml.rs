//! Reads YAML documents. A long list is cut between its items, and parsed a part at a time.

use std::io;

use super::documents::Documents;
use super::input::{Input, check_size};
use crate::cluster::MAX_OBJECT_BYTES;
use crate::model::Json;
use crate::model::yaml::{cause, options};

const PART_BYTES: usize = 512 << 10;

/// The text of a document, less the items that have been read already.
#[derive(Default)]
struct Document {
    text: Vec<u8>,
    first_line: usize,
    has_content: bool,
    /// Where the items begin in the text, while they last.
    items: Option<usize>,
    item_indent: Option<usize>,
    /// How many lines came before the items, and how many of theirs have been dropped.
    head_lines: usize,
    dropped_lines: usize,
}

pub fn read(input: &mut Input, documents: &mut Documents) -> io::Result<()> {
    let mut document = Document::default();
    loop {
        let (has_skipped, number) = (input.skip_log()?, input.line);
        let line = input.next_line()?;
        let is_mark = |mark: &[u8]| line.starts_with(mark) && line.get(3).is_none_or(u8::is_ascii_whitespace);
        let (starts, ends, length) = (is_mark(b"---"), is_mark(b"..."), line.len());
        if has_skipped || starts || ends || length == 0 {
            std::mem::take(&mut document).finish(documents);
        }
        match length {
            0 => return Ok(()),
            _ if ends => {}
            _ => document.push(line, number, starts, documents),
        }
        check_size(document.text.len())?;
        input.consume(length);
    }
}

fn is_blank(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start().first(), None | Some(b'#'))
}

fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

impl Document {
    fn push(&mut self, line: &[u8], number: usize, is_start_mark: bool, documents: &mut Documents) {
        if !self.has_content {
            // Comments, directives and a bare mark come before a document, or make up an empty one.
            if is_blank(if is_start_mark { &line[3..] } else { line }) || line.starts_with(b"%") {
                return;
            }
            (self.has_content, self.first_line) = (true, number);
            documents.begin(number);
        }
        if let Some(start) = self.items.filter(|_| !is_blank(line)) {
            let content = line.trim_ascii_start();
            let indent = line.len() - content.len();
            let is_dash = content.starts_with(b"-") && content.get(1).is_none_or(u8::is_ascii_whitespace);
            if *self.item_indent.get_or_insert(indent) == indent && is_dash {
                if self.text.len() - start > PART_BYTES.max(start) {
                    self.read_part(start, documents);
                }
            } else if self.item_indent.is_some_and(|own| indent <= own) {
                self.items = None;
            }
        }
        self.text.extend(line);
        if self.head_lines == 0 && line.strip_prefix(b"items:").is_some_and(is_blank) {
            (self.items, self.head_lines) = (Some(self.text.len()), count_lines(&self.text));
        }
    }

    fn read_part(&mut self, start: usize, documents: &mut Documents) {
        let lines = count_lines(&self.text[start..]);
        match self.parse() {
            Ok(mut list) => documents.items(&mut list),
            Err(cause) => {
                let first = self.first_line + self.head_lines + self.dropped_lines;
                documents.refuse(&format!("{cause}; the items in lines {first} to {} were skipped", first + lines - 1));
            }
        }
        self.dropped_lines += lines;
        self.text.truncate(start);
    }

    fn finish(self, documents: &mut Documents) {
        if self.has_content {
            match self.parse() {
                Ok(whole) => documents.finish(whole),
                Err(cause) => documents.break_off(&cause),
            }
        }
    }

    fn parse(&self) -> Result<Json<'_>, String> {
        let options = options(self.text.len(), MAX_OBJECT_BYTES);
        serde_saphyr::from_slice_with_options(&self.text, options).map_err(|error| {
            let Some(line) = error.location().map(|place| place.line() as usize) else { return cause(&error).into() };
            let dropped = if line > self.head_lines { self.dropped_lines } else { 0 };
            format!("{} at line {}", cause(&error), self.first_line + dropped + line.saturating_sub(1))
        })
    }
}
