//! One pass over an object that applies the built-in rules at every depth.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::names::Names;
use super::{MASK, mask, secret, text};
use crate::model::Json;

/// JSON within a string within JSON is followed this far, and masked beyond.
const MAX_NESTING: usize = 4;

/// How gzip data begins in base64.
const GZIP_PREFIX: &str = "H4sI";

/// The kinds that have rules of their own, wherever their manifests appear.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Secret,
    SecretList,
    ConfigMap,
}

impl Shape {
    pub fn named(kind: &str) -> Option<Shape> {
        match kind {
            "Secret" => Some(Shape::Secret),
            "SecretList" => Some(Shape::SecretList),
            "ConfigMap" => Some(Shape::ConfigMap),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Walk<'r> {
    names: &'r Names,
    /// How many strings of JSON enclose the present value.
    nesting: usize,
}

impl Walk<'_> {
    pub fn new(names: &Names) -> Walk<'_> {
        Walk { names, nesting: 0 }
    }

    /// Redacts a map. `shape` is what its surroundings say it is.
    pub fn object(self, object: &mut Json, mut shape: Option<Shape>) {
        let (mut has_value, mut reports_on_secret) = (false, false);
        for (key, value) in object.fields() {
            match key.as_ref() {
                "kind" => shape = shape.or(value.text().and_then(Shape::named)),
                "stringData" if matches!(value, Json::Map(_)) => shape = Some(Shape::Secret),
                "value" => has_value = true,
                "resourceMeta" => reports_on_secret = value["kind"] == "Secret",
                _ => {}
            }
        }
        match shape {
            Some(Shape::Secret) => secret::reduce(object, self.names),
            Some(Shape::SecretList) => {
                let items = object.get_mut("items").map(Json::items_mut).unwrap_or_default();
                items.iter_mut().for_each(|item| secret::reduce(item, self.names));
            }
            Some(Shape::ConfigMap) => self.config_map(object),
            None => {}
        }
        if has_value {
            self.variable(object);
        }
        // JSON within a string is a configuration file, whose keys name settings.
        if self.nesting > 0 {
            self.settings(object);
        }
        for (key, value) in object.fields_mut() {
            match key.as_ref() {
                "metadata" => self.metadata(value),
                "manifests" => self.manifests(value),
                // A manifest work can have any field of an object sent back to the hub.
                "statusFeedback" if reports_on_secret => *value = Json::Map(Vec::new()),
                "env" => {
                    self.settings(value);
                    self.value(value);
                }
                _ => self.value(value),
            }
        }
    }

    fn value(self, value: &mut Json) {
        match value {
            Json::Map(_) => self.object(value, None),
            Json::List(items) => self.list(items),
            Json::Text(text) => {
                if let Some(redacted) = self.text(text) {
                    *text = redacted.into();
                }
            }
            // What cannot be examined cannot be kept.
            Json::Unparsed(_) => mask(value),
            Json::Null | Json::Bool(_) | Json::Number(_) => {}
        }
    }

    /// A manifest that lacks its kind, or has it in the wrong case, may be meant as a Secret.
    fn manifests(self, manifests: &mut Json) {
        for manifest in manifests.items_mut() {
            if manifest["kind"].text().is_none_or(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("secret")) {
                secret::reduce(manifest, self.names);
            }
        }
        self.value(manifests);
    }

    /// A list may be a command line, in which a flag's value is the next element.
    fn list(self, items: &mut [Json]) {
        let mut flag: Option<&str> = None;
        for item in items {
            if let Some(name) = flag.filter(|_| !item.text().is_some_and(|next| next.starts_with("--"))) {
                self.setting(name, item);
            }
            self.value(item);
            flag = item.text().and_then(text::flag_name);
        }
    }

    /// The redacted form of a string, if it differs.
    fn text(self, text: &str) -> Option<String> {
        if text::is_one_word(text) {
            return None;
        }
        let parsed = text.trim_start().starts_with(['{', '[']).then(|| Json::parse(text).ok());
        let Some(original) = parsed.flatten() else { return text::scrub(text, self.names) };
        if self.nesting == MAX_NESTING {
            return Some(MASK.into());
        }
        let mut redacted = original.clone();
        Walk { nesting: self.nesting + 1, ..self }.value(&mut redacted);
        (redacted != original).then(|| redacted.to_string())
    }

    fn metadata(self, metadata: &mut Json) {
        metadata.remove("managedFields");
        self.annotations(metadata);
        // A role may be called `token=a`, and a name identifies its object, so it is kept from the rules.
        let name = metadata.get_mut("name").filter(|name| name.text().is_some()).map(std::mem::take);
        self.value(metadata);
        if let Some((name, field)) = name.zip(metadata.get_mut("name")) {
            *field = name;
        }
    }

    fn annotations(self, metadata: &mut Json) {
        let Some(Json::Map(annotations)) = metadata.get_mut("annotations") else { return };
        let before = annotations.len();
        annotations.retain(|(key, _)| !is_applied_copy(key));
        for (_, value) in annotations.iter_mut().filter(|(key, _)| self.names.is_configured(key)) {
            mask(value);
        }
        if annotations.is_empty() && before > 0 {
            metadata.remove("annotations");
        }
    }

    fn config_map(self, config_map: &mut Json) {
        let labels = &config_map["metadata"]["labels"];
        let is_release = labels["owner"] == "helm"
            || labels["OWNER"] == "TILLER"
            || config_map["data"]["release"].text().is_some_and(|text| text.starts_with(GZIP_PREFIX));
        for (field, entries) in config_map.fields_mut() {
            let is_binary = field == "binaryData";
            if !is_binary && field != "data" {
                continue;
            }
            for (key, value) in entries.fields_mut() {
                if (is_release && key == "release") || (is_binary && self.encodes_secret(value)) {
                    mask(value);
                }
                self.setting(key, value);
            }
        }
    }

    fn encodes_secret(self, value: &Json) -> bool {
        let bytes = value.text().and_then(|text| BASE64_STANDARD.decode(text).ok());
        let inner = Walk { nesting: MAX_NESTING.min(self.nesting + 1), ..self };
        bytes.is_some_and(|bytes| inner.text(&String::from_utf8_lossy(&bytes)).is_some())
    }

    /// A map with a `name` and a `value`: an environment variable, a header or a parameter.
    fn variable(self, variable: &mut Json) {
        if variable["name"].text().is_some_and(|name| self.hides(name, &variable["value"])) {
            let values = variable.fields_mut().iter_mut().filter(|(key, _)| key == "value");
            values.for_each(|(_, value)| mask(value));
        }
    }

    /// A map from the names of settings to their values.
    fn settings(self, settings: &mut Json) {
        settings.fields_mut().iter_mut().for_each(|(name, value)| self.setting(name, value));
    }

    fn setting(self, name: &str, value: &mut Json) {
        if self.hides(name, value) {
            mask(value);
        }
    }

    fn hides(self, name: &str, value: &Json) -> bool {
        match value {
            Json::Text(text) => self.names.hides(name, text),
            Json::Number(_) => self.names.is_sensitive(name),
            _ => false,
        }
    }
}

/// Whether an annotation is one in which a deployment tool keeps a copy of the object, or a digest of it.
fn is_applied_copy(key: &str) -> bool {
    let (domain, name) = key.split_once('/').unwrap_or(("", key));
    match domain {
        "kapp.k14s.io" => name.starts_with("original"),
        "objectset.rio.cattle.io" => name == "applied",
        _ => name.starts_with("last-applied") || name == "last-handled-configuration",
    }
}
