//! The YAML file as it is written, with the line of each part. No error quotes a manifest.

use std::collections::BTreeMap;
use std::io::{self, Read};

use serde::Deserialize;
use serde_json::{Map, Value};
use serde_saphyr::{Error, Spanned};

use crate::model::yaml;

const MAX_BYTES: usize = 8 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Invalid {
    #[error("line {line}: {cause}")]
    At { line: u64, cause: String },
    #[error("{0}")]
    Whole(String),
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

impl Invalid {
    pub(super) fn at<T>(part: &Spanned<T>, cause: impl Into<String>) -> Invalid {
        Invalid::At { line: part.referenced.line(), cause: cause.into() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub name: Spanned<String>,
    pub namespace: Spanned<String>,
    pub components: Spanned<Vec<Component>>,
    /// None if nothing follows the key, which is not taken for the empty list that removes everything.
    pub environments: Spanned<Option<Vec<Environment>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Component {
    pub name: Spanned<String>,
    pub manifests: Vec<Spanned<Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Environment {
    pub name: Spanned<String>,
    pub cluster: Option<Spanned<String>>,
    pub labels: Option<BTreeMap<String, Spanned<String>>>,
    pub count: Option<Spanned<usize>>,
    pub namespace: Option<Spanned<String>>,
    #[serde(default)]
    pub patches: Vec<Patch>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub kind: String,
    pub name: Spanned<String>,
    pub merge: Map<String, Value>,
}

impl File {
    pub fn read(reader: impl Read) -> Result<File, Invalid> {
        let mut text = Vec::new();
        if reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut text)? > MAX_BYTES {
            return Err(Invalid::Whole(format!("it is larger than {} MiB; split the application", MAX_BYTES >> 20)));
        }
        let mut files: Vec<File> =
            serde_saphyr::from_slice_multiple_with_options(&text, yaml::options(text.len(), MAX_BYTES))?;
        match (files.pop(), files.is_empty()) {
            (Some(file), true) => Ok(file),
            (Some(file), false) => Err(Invalid::at(&file.name, "a further application begins; give each its own file")),
            (None, _) => Err(Invalid::Whole("it is empty; give name, namespace, components and environments".into())),
        }
    }
}

impl From<Error> for Invalid {
    fn from(error: Error) -> Invalid {
        let cause = match &error {
            Error::SerdeUnknownField { field, expected, .. } => {
                format!("unknown key {field:?}; the keys here are {}", expected.join(", "))
            }
            Error::SerdeMissingField { field, .. } => format!("the key {field:?} is missing"),
            Error::Unexpected { expected, .. } => format!("expected {expected}"),
            Error::SerdeInvalidType { expected, .. } => format!("expected {expected}"),
            Error::InvalidScalar { .. } => "expected a whole number".into(),
            Error::NullIntoString { .. } => "a value is missing".into(),
            other => yaml::cause(other).into(),
        };
        match error.location() {
            Some(place) => Invalid::At { line: place.line(), cause },
            None => Invalid::Whole(cause),
        }
    }
}
