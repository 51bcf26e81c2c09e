//! How users name kinds: by any of their names, or by a glob over `plural.group`.

use std::fmt;

use serde::Deserialize;
use wildmatch::WildMatch;

use super::Catalog;
use crate::model::Resource;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "String")]
pub enum Pattern {
    /// The name in the store of a built-in kind. Its short names never mean another kind that has them too.
    Declared(String),
    Name(String),
    Glob(WildMatch),
}

impl From<String> for Pattern {
    fn from(text: String) -> Pattern {
        let text = text.trim().to_lowercase();
        if text.contains(['*', '?']) {
            return Pattern::Glob(WildMatch::new(&text));
        }
        Catalog::builtin().find(&text).map_or(Pattern::Name(text), |kind| Pattern::Declared(kind.name.to_string()))
    }
}

impl Pattern {
    pub fn matches(&self, resource: &Resource) -> bool {
        match self {
            Pattern::Declared(name) => *name == resource.name(),
            Pattern::Name(name) => resource.answers_to(name),
            Pattern::Glob(glob) => glob.matches(&resource.name()),
        }
    }

    /// Whether it can match a kind that has no declaration.
    pub fn is_open(&self) -> bool {
        !matches!(self, Pattern::Declared(_))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Pattern::Declared(name) | Pattern::Name(name) => f.write_str(name),
            Pattern::Glob(glob) => f.write_str(&glob.pattern()),
        }
    }
}
