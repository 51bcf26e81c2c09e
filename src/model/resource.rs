//! A type of object that a cluster serves, and the names it goes by.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resource {
    /// Empty for the core group.
    pub group: String,
    pub version: String,
    pub kind: String,
    pub plural: String,
    pub short_names: Vec<String>,
    pub namespaced: bool,
}

impl Resource {
    /// The name that the store knows it by: `pods`, `deployments.apps`. The version is no part of it.
    pub fn name(&self) -> String {
        if self.group.is_empty() { self.plural.clone() } else { format!("{}.{}", self.plural, self.group) }
    }

    pub fn api_version(&self) -> String {
        if self.group.is_empty() { self.version.clone() } else { format!("{}/{}", self.group, self.version) }
    }

    /// Whether `name` is its plural, kind or short name, in any case, alone or followed by `.group` or `.version.group`.
    pub fn answers_to(&self, name: &str) -> bool {
        let (name, rest) = name.split_once('.').unwrap_or((name, &self.group));
        let is_group = |text: &str| text.eq_ignore_ascii_case(&self.group);
        let is_versioned =
            rest.split_once('.').is_some_and(|(version, group)| version == self.version && is_group(group));
        let mut names = [&self.plural, &self.kind].into_iter().chain(&self.short_names);
        (is_group(rest) || is_versioned) && names.any(|own| own.eq_ignore_ascii_case(name))
    }
}
