//! Printing rows in any output format, as they come.

use std::io::{self, Write};

use serde_json::Value as Json;
use tabwriter::TabWriter;

use super::cell;
use crate::model::{Type, time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    /// A table with more columns
    Wide,
    /// Names alone, one to a line
    Name,
    Json,
    Yaml,
    Csv,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub name: String,
    pub ty: Type,
}

impl Heading {
    pub fn new(name: impl Into<String>, ty: Type) -> Heading {
        Heading { name: name.into(), ty }
    }

    /// A table shows readable units and ages, so the unit leaves the title.
    pub(super) fn title(&self) -> String {
        let name = match self.ty {
            Type::Time if self.name == "created_at" => "age",
            Type::Time => self.name.trim_end_matches("_at"),
            Type::Bytes => self.name.trim_end_matches("_bytes"),
            Type::Millis => self.name.trim_end_matches("_millis"),
            _ => &self.name,
        };
        cell::for_terminal(&name.to_uppercase())
    }
}

pub struct Printer<W: Write> {
    headings: Vec<Heading>,
    target: Target<W>,
    rows: usize,
    now: time::Millis,
}

enum Target<W: Write> {
    Table(TabWriter<W>),
    Csv(Box<csv::Writer<W>>),
    Name(W),
    Json(W),
    Yaml(W),
}

impl<W: Write> Printer<W> {
    pub fn new(out: W, format: Format, headings: Vec<Heading>) -> io::Result<Printer<W>> {
        let target = match format {
            Format::Table | Format::Wide => {
                let mut table = TabWriter::new(out).padding(3);
                writeln!(table, "{}", headings.iter().map(Heading::title).collect::<Vec<_>>().join("\t"))?;
                Target::Table(table)
            }
            Format::Csv => {
                let mut csv = csv::Writer::from_writer(out);
                csv.write_record(headings.iter().map(|heading| cell::for_csv(&heading.name.as_str().into())))?;
                Target::Csv(Box::new(csv))
            }
            Format::Name => Target::Name(out),
            Format::Json => Target::Json(out),
            Format::Yaml => Target::Yaml(out),
        };
        Ok(Printer { headings, target, rows: 0, now: time::now() })
    }

    /// Prints a map that has an entry for each heading.
    pub fn record(&mut self, record: &Json) -> io::Result<()> {
        let values: Vec<&Json> = self.headings.iter().map(|heading| &record[&heading.name]).collect();
        self.row(&values)
    }

    /// Prints a value for each heading, in order.
    pub fn row(&mut self, values: &[&Json]) -> io::Result<()> {
        let cells = || self.headings.iter().zip(values.iter().copied());
        let record = || cells().map(|(heading, value)| (heading.name.clone(), value.clone())).collect::<Json>();
        self.rows += 1;
        match &mut self.target {
            Target::Table(table) => {
                let texts: Vec<String> =
                    cells().map(|(heading, value)| cell::for_people(value, heading.ty, self.now)).collect();
                writeln!(table, "{}", texts.join("\t"))
            }
            Target::Csv(csv) => {
                csv.write_record(values.iter().copied().map(cell::for_csv)).map_err(|error| match error.into_kind() {
                    csv::ErrorKind::Io(error) => error,
                    other => io::Error::other(format!("{other:?}")),
                })
            }
            Target::Name(out) => {
                let name = cells().find(|(heading, _)| heading.name == "name").or(cells().next());
                writeln!(out, "{}", cell::for_terminal(&name.map(|(_, value)| cell::plain(value)).unwrap_or_default()))
            }
            Target::Json(out) => write!(out, "{}\n  {}", if self.rows == 1 { '[' } else { ',' }, record()),
            Target::Yaml(out) => out.write_all(yaml(&[record()])?.as_bytes()),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.target {
            Target::Table(mut table) => table.flush(),
            Target::Csv(mut csv) => csv.flush(),
            Target::Json(mut out) | Target::Yaml(mut out) if self.rows == 0 => {
                writeln!(out, "[]").and_then(|()| out.flush())
            }
            Target::Json(mut out) => writeln!(out, "\n]").and_then(|()| out.flush()),
            Target::Yaml(mut out) | Target::Name(mut out) => out.flush(),
        }
    }
}

impl Format {
    /// A whole document, if this is one of the two formats that can hold any.
    pub fn document(self, document: &impl serde::Serialize) -> Option<io::Result<String>> {
        match self {
            Format::Json => {
                Some(serde_json::to_string_pretty(document).map(|text| text + "\n").map_err(io::Error::other))
            }
            Format::Yaml => Some(yaml(document)),
            _ => None,
        }
    }
}

fn yaml(document: &impl serde::Serialize) -> io::Result<String> {
    serde_saphyr::to_string(document).map_err(io::Error::other)
}
