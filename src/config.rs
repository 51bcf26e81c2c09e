//! The configuration file.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};

use crate::cluster::Entries;
use crate::kinds::{ConfiguredColumns, Pattern};
use crate::model::stream::AuditInterval;
use crate::query::selector::parse_label;
use crate::redact;
use crate::store::write::retention::Policy;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(deserialize_with = "with_valid_labels")]
    pub clusters: Option<Entries>,
    /// The kinds to sync; every built-in one if empty.
    pub kinds: Vec<Pattern>,
    /// Kinds to sync besides those.
    pub extra_kinds: Vec<Pattern>,
    /// The namespaces to sync; all if empty.
    pub namespaces: Vec<String>,
    pub columns: ConfiguredColumns,
    pub redact: redact::Settings,
    /// The `applications` module reads it.
    pub applications: toml::Table,
    pub retention: Policy,
    pub audit_every: AuditInterval,
    /// Its presence turns on the `setup` module, which reads it.
    pub namespace_setup: Option<toml::Table>,
}

fn with_valid_labels<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Entries>, D::Error> {
    let entries = Entries::deserialize(deserializer)?;
    for entry in entries.all() {
        let invalid = |cause| de::Error::custom(format!("in the labels of cluster {}: {cause}", entry.name));
        for (key, value) in &entry.labels {
            parse_label(&format!("{key}={value}")).map_err(invalid)?;
        }
    }
    Ok(Some(entries))
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read the configuration {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    /// It does not quote the line, which may hold a token.
    #[error("in the configuration {}, line {line}: {cause}", path.display())]
    Malformed { path: PathBuf, line: usize, cause: String },
}

pub struct File {
    path: PathBuf,
    text: String,
}

impl File {
    pub fn read(path: &Path) -> Result<File, Error> {
        let mut text = String::new();
        let read = std::fs::File::open(path)
            .and_then(|file| encoding_rs_io::DecodeReaderBytes::new(file).read_to_string(&mut text));
        read.map_err(|cause| Error::Unreadable { path: path.into(), cause })?;
        Ok(File { path: path.into(), text })
    }

    /// Paths in it start from the file's folder.
    pub fn config(&self) -> Result<Config, Error> {
        let mut config: Config = self.parse()?;
        if let Some((clusters, folder)) = config.clusters.as_mut().zip(self.path.parent()) {
            clusters.anchor(folder);
        }
        Ok(config)
    }

    /// Settings check their values as they are deserialized, which gives every error its line.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        toml::from_str(&self.text).map_err(|error| {
            let before = self.text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = 1 + before.filter(|byte| *byte == b'\n').count();
            Error::Malformed { path: self.path.clone(), line, cause: error.message().trim().replace('\n', "; ") }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_documented_example_is_valid() {
        let example = include_str!("../docs/configuration.md").split("```toml").nth(1).unwrap();
        let config: Config = toml::from_str(example.split("```").next().unwrap()).unwrap();
        assert_eq!(config.columns.of(&crate::kinds::builtin::pods().resource).len(), 2);
    }

    #[test]
    fn a_bad_column_is_named_with_its_cause() {
        for (kind, name, rest, cause) in [
            ("po", "node", r#"label = "a""#, "column \"node\" of pods: pods have such a column already"),
            ("*", "phase", r#"label = "a""#, "have such a column already"),
            ("widgets", "uid", r#"label = "a""#, "custom_resources have such a column already"),
            ("pods", "cluster", r#"label = "a""#, "have such a column already"),
            ("pods", "My Team", r#"label = "a""#, "a-z, 0-9 and _"),
            ("pods", "a", r#"label = "a", path = ".a""#, "exactly one of"),
            ("pods", "a", r#"path = "spec.a""#, "does not begin with a dot"),
            ("pods", "a", r#"lable = "a""#, "unknown field"),
            ("p*", "team", r#"label = "a""#, "configured twice"),
        ] {
            let first = r#"{kind = "pods", name = "team", type = "text", label = "team"}"#;
            let text = format!(r#"columns = [{first}, {{kind = "{kind}", name = "{name}", type = "int", {rest}}}]"#);
            let message = toml::from_str::<Config>(&text).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
