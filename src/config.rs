//! The configuration file.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::kinds::{ConfiguredColumns, Pattern};
use crate::redact;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The kinds to sync; every built-in one if empty.
    pub kinds: Vec<Pattern>,
    /// Kinds to sync besides those.
    pub extra_kinds: Vec<Pattern>,
    /// The namespaces to sync; all if empty.
    pub namespaces: Vec<String>,
    pub columns: ConfiguredColumns,
    pub redact: redact::Settings,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read the configuration {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("in the configuration {}: {cause}", path.display())]
    Malformed { path: PathBuf, cause: Box<toml::de::Error> },
}

impl Config {
    pub fn load(path: &Path) -> Result<Config, Error> {
        let mut text = String::new();
        let read = std::fs::File::open(path)
            .and_then(|file| encoding_rs_io::DecodeReaderBytes::new(file).read_to_string(&mut text));
        read.map_err(|cause| Error::Unreadable { path: path.into(), cause })?;
        toml::from_str(&text).map_err(|cause| Error::Malformed { path: path.into(), cause: Box::new(cause) })
    }
}
