//! Removes secret values from an object before anything stores or logs it. `docs/redaction.md` lists the rules.

mod names;
mod release;
mod secret;
mod settings;
mod text;
mod walk;

use std::collections::BTreeSet;

use names::Names;
pub use release::inflate_release;
use settings::FieldPath;
pub use settings::{Error, Settings};
use walk::{Shape, Walk};

use crate::model::{Json, Resource};

/// What stands in for a masked value. It is valid base64, so typed clients can still decode a Secret.
pub const MASK: &str = "REDACTED";

/// Raise this whenever the built-in rules mask something new: stores then list everything again.
const BUILT_IN_VERSION: u32 = 1;

/// The built-in rules, and those that the user adds.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    settings: Settings,
    names: Names,
    paths: Vec<FieldPath>,
}

impl Rules {
    pub fn new(settings: &Settings) -> Result<Rules, Error> {
        let (names, paths) = (Names::new(&settings.keys), settings.paths()?);
        Ok(Rules { settings: settings.clone(), names, paths })
    }

    /// Differs between rules that may mask different things.
    pub fn version(&self) -> String {
        format!("{BUILT_IN_VERSION}-{:016x}", self.settings.fingerprint())
    }

    /// The names in `redact.fields` that stand for none of these resources, and so mask nothing.
    pub fn idle_names(&self, resources: &[&Resource]) -> BTreeSet<&str> {
        let idle = self.paths.iter().filter(|path| !resources.iter().any(|resource| path.applies_to(resource)));
        idle.map(|path| path.resource.as_str()).collect()
    }

    /// Redacts an object of the given resource. Doing so again changes nothing.
    pub fn apply(&self, resource: &Resource, object: &mut Json) {
        // The items of a list do not say what kind they are.
        let shape = if resource.group.is_empty() { Shape::named(&resource.kind) } else { None };
        if let Some(shape) = shape {
            release::summarize(object, shape);
        }
        Walk::new(&self.names).object(object, shape);
        for path in &self.paths {
            path.mask(resource, object);
        }
    }
}

/// The field manager that wrote last. Times are in whole seconds; of those that tie, this is the last listed.
///
/// Call it before [`Rules::apply`], which drops `managedFields`.
pub fn manager<'j>(object: &'j Json) -> Option<&'j str> {
    let entries = object["metadata"]["managedFields"].items();
    // The API server writes these times in UTC, so they sort as text.
    entries.iter().max_by_key(|entry| entry["time"].text())?["manager"].text()
}

fn mask(value: &mut Json) {
    *value = Json::Text(MASK.into());
}

#[expect(clippy::expect_used, reason = "patterns are constants, and tests run each of them")]
fn pattern(source: &'static str) -> regex::Regex {
    regex::Regex::new(source).expect("a valid pattern")
}

#[cfg(test)]
mod tests;
