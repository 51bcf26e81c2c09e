//! `kubetables get --watch`: a list, and then each change to it.

use std::io::Write;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::{Pages, qualified_name};
use crate::api::kinds::KindInfo;
use crate::cli::output::{Output, stdout, warn_if_stale};
use crate::model::Type;
use crate::render::rows::csv_lines;
use crate::render::{Format, Heading, LiveTable, cell};

const EVENT: &str = "event";

struct Screen<'a> {
    kind: &'a KindInfo,
    format: Format,
    names: Vec<String>,
    table: Option<LiveTable>,
    text: Vec<u8>,
}

/// `pages` holds its first page, which has this position and freshness.
pub async fn run(
    mut pages: Pages<'_>,
    (position, mut freshness): (String, Value),
    kind: &KindInfo,
    mut headings: Vec<Heading>,
    output: Output,
) -> Result<()> {
    headings.insert(0, Heading::new(EVENT, Type::Text));
    let names: Vec<String> = headings.iter().map(|heading| heading.name.clone()).collect();
    let mut screen = Screen { kind, format: output.format, names, table: None, text: Vec::new() };
    match output.format {
        Format::Table | Format::Wide => screen.table = Some(LiveTable::new(headings, "unmatched".len())),
        Format::Csv => screen.text = csv_lines([screen.names.iter().map(|name| name.as_str().into()).collect()])?,
        _ => {}
    }
    while let Some(items) = pages.next().await? {
        items.into_iter().try_for_each(|item| screen.add("listed", item))?;
        screen.show()?;
    }
    let mut params = pages.params;
    params.retain(|(name, _)| *name != "sort");
    params.extend([("kind", kind.name.clone()), ("position", position)]);
    let mut events = pages.client.events(&["v1", "watch"], &params).await?;
    while let Some((name, mut data)) = events.next().await? {
        match name.as_str() {
            "bookmark" => {}
            "problem" => bail!("{}", cell::plain(&data["detail"])),
            "freshness" if data["behind"] == freshness["behind"] => {}
            "freshness" => {
                warn_if_stale(&data);
                freshness = data;
            }
            _ => screen.add(&name, data["item"].take()).and_then(|()| screen.show())?,
        }
    }
    bail!("the server ended the watch")
}

impl Screen<'_> {
    fn add(&mut self, event: &str, mut item: Value) -> Result<()> {
        match self.format {
            Format::Json => writeln!(self.text, "{}", json!({EVENT: event, "item": item}))?,
            Format::Yaml => {
                let document = self.format.document(&json!({EVENT: event, "item": item})).transpose()?;
                write!(self.text, "---\n{}", document.unwrap_or_default())?;
            }
            Format::Name => writeln!(self.text, "{}", cell::for_terminal(&qualified_name(self.kind, &item)))?,
            Format::Table | Format::Wide | Format::Csv => {
                item[EVENT] = event.into();
                match &mut self.table {
                    Some(table) => table.record(&item),
                    None => self.text.extend(csv_lines([self.names.iter().map(|name| item[name].clone()).collect()])?),
                }
            }
        }
        Ok(())
    }

    fn show(&mut self) -> Result<()> {
        let mut out = stdout();
        self.table.iter_mut().try_for_each(|table| table.print(&mut out))?;
        out.write_all(&std::mem::take(&mut self.text))?;
        Ok(out.flush()?)
    }
}
