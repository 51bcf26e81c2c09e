//! The `[[columns]]` of the configuration.

use std::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::extra::{self, MAX_NAME_BYTES, Recipe, Source};
use super::{Kind, Pattern, Visibility, builtin, custom};
use crate::model::{Resource, Type};

const MAX_COLUMNS_OF_A_KIND: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct ConfiguredColumns(Vec<(Pattern, Recipe)>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    kind: Pattern,
    name: String,
    #[serde(rename = "type")]
    ty: Type,
    path: Option<String>,
    label: Option<String>,
    annotation: Option<String>,
    help: Option<String>,
}

impl ConfiguredColumns {
    pub fn of(&self, resource: &Resource) -> Vec<Recipe> {
        self.0.iter().filter(|(kind, _)| kind.matches(resource)).map(|(_, recipe)| recipe.clone()).collect()
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Pattern> {
        self.0.iter().map(|(kind, _)| kind)
    }

    fn add(&mut self, entry: Entry) -> Result<(), String> {
        let Entry { kind: pattern, name, ty, path, label, annotation, help } = entry;
        let (source, default_help) = match (path, label, annotation) {
            (Some(path), None, None) => (Source::Path(path.clone()), format!("The field {path}")),
            (None, Some(key), None) => (Source::Label(key.clone()), format!("The label {key}")),
            (None, None, Some(key)) => (Source::Annotation(key.clone()), format!("The annotation {key}")),
            _ => return Err("give it exactly one of path, label and annotation".into()),
        };
        source.path().map_err(|cause| cause.to_string())?;
        if !extra::is_safe_name(&name) {
            return Err(format!("a name is up to {MAX_NAME_BYTES} of a-z, 0-9 and _, and begins with a letter"));
        }
        let declared: Vec<&Kind> = builtin::all().iter().filter(|kind| pattern.matches(&kind.resource)).collect();
        let layouts = declared.iter().map(|kind| &kind.layout).chain(pattern.is_open().then(custom::layout));
        if let Some(layout) = layouts.into_iter().find(|layout| extra::is_declared(&layout.table, &name)) {
            return Err(format!("{} have such a column already; choose another name", layout.table.name));
        }
        let overlaps = |other: &Pattern| *other == pattern || declared.iter().any(|kind| other.matches(&kind.resource));
        let siblings: Vec<&Recipe> = self.0.iter().filter(|(kind, _)| overlaps(kind)).map(|(_, own)| own).collect();
        if siblings.iter().any(|sibling| sibling.name == name) {
            return Err("it is configured twice; remove or rename one".into());
        }
        if siblings.len() >= MAX_COLUMNS_OF_A_KIND {
            return Err(format!("a kind takes at most {MAX_COLUMNS_OF_A_KIND} configured columns"));
        }
        let help = help.unwrap_or(default_help);
        self.0.push((pattern, Recipe { name, ty, source, help, visibility: Visibility::Brief }));
        Ok(())
    }
}

impl<'de> Deserialize<'de> for ConfiguredColumns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ConfiguredColumns, D::Error> {
        let mut columns = ConfiguredColumns::default();
        deserializer.deserialize_seq(Adder(&mut columns)).map(|()| columns)
    }
}

/// Adds each entry while the parser is at it, so that an error has the entry's line.
struct Adder<'a>(&'a mut ConfiguredColumns);

impl<'de> DeserializeSeed<'de> for Adder<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_newtype_struct("column", self)
    }
}

impl<'de> Visitor<'de> for Adder<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of columns, each under [[columns]]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while entries.next_element_seed(Adder(self.0))?.is_some() {}
        Ok(())
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let entry = Entry::deserialize(deserializer)?;
        let place = format!("column {:?} of {}", entry.name, entry.kind);
        self.0.add(entry).map_err(|cause| D::Error::custom(format!("{place}: {cause}")))
    }
}
