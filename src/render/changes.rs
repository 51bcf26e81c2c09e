//! Changes to objects as lines of a table: one for each field that differs.

use std::io::{self, Write};

use serde_json::Value as Json;

use super::{Format, Heading, Printer, cell};
use crate::model::Type;

/// In the default table, a longer value is cut.
const MAX_VALUE_CHARS: usize = 48;

/// Prints records that have a `diff`. JSON and YAML get them whole.
pub struct ChangePrinter<W: Write> {
    printer: Printer<W>,
    format: Format,
    /// The keys of a record that say what changed, when and by whom.
    keys: Vec<String>,
}

impl<W: Write> ChangePrinter<W> {
    /// `headings` leave out the `diff`, and the columns for it are added if `with_fields`.
    pub fn new(out: W, format: Format, mut headings: Vec<Heading>, with_fields: bool) -> io::Result<Self> {
        let keys = headings.iter().map(|heading| heading.name.clone()).collect();
        let added: &[&str] = match format {
            _ if !with_fields => &[],
            Format::Json | Format::Yaml | Format::Name => &["diff"],
            _ => &["field", "old", "new"],
        };
        headings.extend(added.iter().map(|name| Heading::new(*name, Type::Text)));
        // With nothing to spread over several lines, every format takes a record as JSON does.
        Ok(ChangePrinter {
            printer: Printer::new(out, format, headings)?,
            format: if with_fields { format } else { Format::Json },
            keys,
        })
    }

    pub fn record(&mut self, record: &Json) -> io::Result<()> {
        if matches!(self.format, Format::Json | Format::Yaml | Format::Name) {
            return self.printer.record(record);
        }
        let fields = record["diff"].as_array().filter(|fields| !fields.is_empty());
        let blank = Json::from("");
        for (index, field) in fields.map_or(&[Json::Null][..], Vec::as_slice).iter().enumerate() {
            let is_repeated = index > 0 && self.format != Format::Csv;
            let own = self.cells(field);
            let shared = self.keys.iter().map(|key| if is_repeated { &blank } else { &record[key] });
            self.printer.row(&shared.chain(&own).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    fn cells(&self, field: &Json) -> [Json; 3] {
        if self.format == Format::Csv {
            return ["path", "old", "new"].map(|key| field[key].clone());
        }
        let side = |key| field.get(key).map(|value| value_for_people(value, self.format == Format::Wide)).into();
        [field["path"].as_str().map(path_for_people).into(), side("old"), side("new")]
    }

    pub fn finish(self) -> io::Result<()> {
        self.printer.finish()
    }
}

/// A JSON pointer as `spec.containers[0].image`, with a key that has a dot or a slash in brackets.
fn path_for_people(pointer: &str) -> String {
    let steps = pointer.split('/').skip(1).map(|step| match step.replace("~1", "/").replace("~0", "~") {
        key if key.contains(['.', '/']) || key.bytes().all(|byte| byte.is_ascii_digit()) => format!("[{key}]"),
        key => format!(".{key}"),
    });
    steps.collect::<String>().trim_start_matches('.').into()
}

fn value_for_people(value: &Json, is_whole: bool) -> String {
    let text = match value {
        _ if value["omitted_bytes"].is_u64() => format!("({} bytes)", value["omitted_bytes"]),
        Json::String(text) if !text.is_empty() => cell::plain(value),
        other => other.to_string(),
    };
    let count = text.chars().count();
    if is_whole || count <= MAX_VALUE_CHARS {
        return text;
    }
    // Both ends stay, since image tags and digests differ at theirs.
    let half = MAX_VALUE_CHARS / 2;
    text.chars().take(half - 1).chain(['…']).chain(text.chars().skip(count - half)).collect()
}
