//! Where results go, and the warning that comes with stale ones.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Stdout, Write};

use serde_json::Value;

use crate::model::lenient::items;
use crate::model::{Quantity, Type, time};
use crate::render::{Format, Heading, Printer, cell};

/// How many stale streams a warning names.
const MAX_NAMED: usize = 5;

#[derive(Clone, Copy, clap::Args)]
pub struct Output {
    /// The form of the output
    #[arg(short = 'o', long = "output", value_name = "FORMAT", value_enum, default_value_t)]
    pub format: Format,
}

pub fn stdout() -> BufWriter<Stdout> {
    BufWriter::with_capacity(64 << 10, io::stdout())
}

impl Output {
    pub fn printer(self, headings: Vec<Heading>) -> io::Result<Printer<BufWriter<Stdout>>> {
        Printer::new(stdout(), self.format, headings)
    }

    /// Prints maps that have an entry for each heading.
    pub fn print(self, headings: Vec<Heading>, records: &[Value]) -> io::Result<()> {
        let mut printer = self.printer(headings)?;
        records.iter().try_for_each(|record| printer.record(record))?;
        printer.finish()
    }

    /// Like [`Output::print`], but in place of an empty table it says that there are no `subject`.
    pub fn print_found(self, subject: &str, headings: Vec<Heading>, records: &[Value]) -> io::Result<()> {
        if records.is_empty() && self.is_table() {
            return writeln!(io::stderr(), "No {subject} found.");
        }
        self.print(headings, records)
    }

    /// A quota's figures are in the unit of their row's `resource`, so no column's type can make bytes readable.
    pub fn fit_quota_figures(self, row: &mut Value) {
        if self.is_table() && row["resource"].as_str().is_some_and(Quantity::is_in_bytes) {
            for name in ["hard", "used", "left", "reported_used"] {
                row[name] = cell::for_people(&row[name], Type::Bytes, 0).into();
            }
        }
    }

    pub fn is_table(self) -> bool {
        matches!(self.format, Format::Table | Format::Wide)
    }
}

/// Says on standard error if an answer with this `freshness` is not current.
pub fn warn_if_stale(freshness: &Value) {
    if freshness["current"] == true {
        return;
    }
    if !freshness["at"].is_null() {
        return warn_of_gaps(items(&freshness["gaps"]));
    }
    let as_of = freshness["as_of"].as_str().and_then(time::parse_rfc3339);
    let is_imported = |stream: &Value| stream["state"] == "imported";
    let behind = items(&freshness["behind"]);
    if behind.is_empty() && as_of.is_none() {
        return eprintln!("note: no cluster matches, or the store was never synced");
    }
    if !behind.is_empty() && behind.iter().all(is_imported) {
        let clusters: BTreeSet<String> = behind.iter().map(|stream| cell::plain(&stream["cluster"])).collect();
        let age = as_of.map(|as_of| format!(" {} ago", cell::age(time::now() - as_of))).unwrap_or_default();
        return eprintln!("note: {} imported{age}; not live", cell::for_terminal(&Vec::from_iter(clusters).join(", ")));
    }
    let summary = match as_of {
        _ if !behind.is_empty() && behind.iter().all(|stream| stream["state"] == "forbidden") => {
            "incomplete, for lack of rights".into()
        }
        Some(as_of) => format!("not live; last synced {} ago", cell::age(time::now() - as_of)),
        None => "not live; never synced".into(),
    };
    let troubled = behind.iter().filter(|stream| stream["state"] != "stopped" || !stream["error"].is_null());
    let describe = |stream: &Value| {
        let [cluster, resource, state, error] =
            ["cluster", "resource", "state", "error"].map(|key| cell::plain(&stream[key]));
        format!("\n  {}", cell::for_terminal(format!("{cluster}: {resource}: {state}: {error}").trim_end_matches(": ")))
    };
    eprintln!("note: {summary}{}", troubled.take(MAX_NAMED).map(describe).collect::<String>());
}

/// For an answer about the past it does not matter whether sync runs now, only whether it ran then.
fn warn_of_gaps(gaps: &[Value]) {
    let describe = |gap: &Value| {
        let [cluster, resource, from, to] = ["cluster", "resource", "from", "to"].map(|key| cell::plain(&gap[key]));
        let cause = match (from.is_empty(), to.is_empty()) {
            (true, true) => "never synced".into(),
            (true, false) => format!("no history before {to}"),
            (false, true) => format!("not synced after {from}"),
            (false, false) => format!("not watched from {from} to {to}"),
        };
        format!("\n  {}", cell::for_terminal(&format!("{cluster}: {resource}: {cause}")))
    };
    let mut named: String = gaps.iter().take(MAX_NAMED).map(describe).collect();
    if gaps.len() > MAX_NAMED {
        named += &format!("\n  and {} more", gaps.len() - MAX_NAMED);
    }
    eprintln!("note: the history of that time is incomplete{named}");
}
