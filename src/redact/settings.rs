//! What users add to the built-in rules: the `[redact]` table of the configuration.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer};
use wildmatch::WildMatch;

use super::mask;
use crate::model::{Json, Resource};

/// The fields by which the store tells objects and their versions apart.
const IDENTITY: [&[&str]; 6] = [
    &["apiVersion"],
    &["kind"],
    &["metadata", "name"],
    &["metadata", "namespace"],
    &["metadata", "uid"],
    &["metadata", "resourceVersion"],
];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Globs for the names of environment variables, flags, ConfigMap keys and annotations to mask.
    pub keys: Vec<String>,
    /// For each resource, the paths of fields to mask, such as `spec/users/*/password`.
    #[serde(deserialize_with = "checked_fields")]
    pub fields: BTreeMap<String, Vec<String>>,
}

/// Checks each path as it is read, so that an error has the path's line.
fn checked_fields<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, Vec<String>>, D::Error> {
    #[derive(Deserialize)]
    struct Checked(#[serde(deserialize_with = "checked_path")] String);

    let fields = BTreeMap::<String, Vec<Checked>>::deserialize(deserializer)?.into_iter();
    Ok(fields.map(|(resource, paths)| (resource, paths.into_iter().map(|Checked(path)| path).collect())).collect())
}

fn checked_path<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let path = String::deserialize(deserializer)?;
    FieldPath::new("", &path).map(|_| path).map_err(serde::de::Error::custom)
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("redact.fields: {0:?} is not a path; join keys with slashes, as in spec/users/*/token")]
    Syntax(String),
    #[error("redact.fields: {0:?} covers {1}, which identifies the object; name a narrower path")]
    Identity(String, String),
}

impl Settings {
    pub(super) fn paths(&self) -> Result<Vec<FieldPath>, Error> {
        self.field_pairs().map(|(resource, path)| FieldPath::new(resource, path)).collect()
    }

    /// A hash that ignores order and repetition, which do not change what is masked.
    pub(super) fn fingerprint(&self) -> u64 {
        let keys: BTreeSet<_> = self.keys.iter().collect();
        let fields: BTreeSet<_> = self.field_pairs().collect();
        xxhash_rust::xxh3::xxh3_64(serde_json::json!([keys, fields]).to_string().as_bytes())
    }

    fn field_pairs(&self) -> impl Iterator<Item = (&String, &String)> {
        self.fields.iter().flat_map(|(resource, paths)| paths.iter().map(move |path| (resource, path)))
    }
}

#[derive(Clone, Debug)]
pub(super) struct FieldPath {
    pub resource: String,
    /// Present if the resource is given as a glob over `plural.group`.
    glob: Option<WildMatch>,
    steps: Vec<WildMatch>,
}

impl FieldPath {
    fn new(resource: &str, path: &str) -> Result<FieldPath, Error> {
        // A path in another notation would match nothing, and leave the value unmasked without a word.
        let is_dotted = path.split('/').next().is_some_and(|first| first.contains('.'));
        if is_dotted || path.contains('[') || path.split('/').any(str::is_empty) {
            return Err(Error::Syntax(path.into()));
        }
        let steps: Vec<_> = path.split('/').map(WildMatch::new).collect();
        let covers =
            |keys: &[&str]| steps.len() <= keys.len() && steps.iter().zip(keys).all(|(step, key)| step.matches(key));
        let glob = resource.contains(['*', '?']).then(|| WildMatch::new_case_insensitive(resource));
        match IDENTITY.into_iter().find(|keys| covers(keys)) {
            Some(keys) => Err(Error::Identity(path.into(), keys.join("/"))),
            None => Ok(FieldPath { resource: resource.into(), glob, steps }),
        }
    }

    pub fn applies_to(&self, resource: &Resource) -> bool {
        self.glob.as_ref().map_or_else(|| resource.answers_to(&self.resource), |glob| glob.matches(&resource.name()))
    }

    pub fn mask(&self, resource: &Resource, object: &mut Json) {
        if self.applies_to(resource) {
            mask_at(&self.steps, object);
        }
    }
}

fn mask_at(steps: &[WildMatch], value: &mut Json) {
    let Some((step, rest)) = steps.split_first() else { return mask(value) };
    for (key, child) in value.fields_mut() {
        if step.matches(key) {
            mask_at(rest, child);
        }
    }
    for (index, child) in value.items_mut().iter_mut().enumerate() {
        if step.matches(&index.to_string()) {
            mask_at(rest, child);
        }
    }
}
