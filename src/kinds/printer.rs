//! The printer columns of a CustomResourceDefinition.

use serde_json::Value;

use super::extra::{MAX_NAME_BYTES, Recipe, Source};
use super::{Definition, Visibility};
use crate::model::Type;
use crate::model::lenient::items;

const MAX_COLUMNS: usize = 32;
const MAX_HELP_BYTES: usize = 300;

impl Definition {
    /// Takes the printer columns that a CRD gives for the resource's version, if it has that version.
    pub fn take_printer_columns(&mut self, crd: &Value) {
        let is_ours = |version: &&Value| version["name"] == self.resource.version;
        let Some(version) = items(&crd["spec"]["versions"]).iter().find(is_ours) else { return };
        (self.printed, self.notes) = (Vec::new(), Vec::new());
        let columns = items(&version["additionalPrinterColumns"]);
        // Every kind has `created_at`.
        for column in columns.iter().take(MAX_COLUMNS).filter(|own| own["jsonPath"] != ".metadata.creationTimestamp") {
            let recipe = recipe(column);
            match recipe.source.path() {
                Ok(_) => self.printed.push(recipe),
                Err(cause) => self.notes.push(format!("the printer column {} is left out: {cause}", recipe.name)),
            }
        }
        if columns.len() > MAX_COLUMNS {
            self.notes.push(format!("printer columns past the first {MAX_COLUMNS} are left out"));
        }
    }
}

fn recipe(column: &Value) -> Recipe {
    let text = |key: &str| column[key].as_str().unwrap_or_default();
    let ty = match text("type") {
        "integer" => Type::Int,
        "number" => Type::Real,
        "boolean" => Type::Bool,
        "date" => Type::Time,
        _ => Type::Text,
    };
    let help = Some(text("description")).filter(|help| !help.is_empty()).unwrap_or(text("name"));
    Recipe {
        name: snake_case(text("name")),
        ty,
        source: Source::Path(text("jsonPath").into()),
        help: help[..help.floor_char_boundary(MAX_HELP_BYTES)].into(),
        visibility: if column["priority"].as_i64().unwrap_or(0) > 0 { Visibility::Wide } else { Visibility::Brief },
    }
}

/// `Ready Replicas`, `READY-REPLICAS` and `ReadyReplicas` all become `ready_replicas`.
fn snake_case(heading: &str) -> String {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for c in heading.chars() {
        spaced.extend((c.is_ascii_uppercase() && previous.is_ascii_lowercase()).then_some(' '));
        spaced.push(if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
        previous = c;
    }
    let mut words: Vec<&str> = spaced.split_whitespace().collect();
    if !spaced.trim_start().starts_with(|c: char| c.is_ascii_lowercase()) {
        words.insert(0, "column");
    }
    words.join("_").chars().take(MAX_NAME_BYTES).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_heading_becomes_a_safe_name() {
        for (heading, name) in [
            ("ReadyReplicas", "ready_replicas"),
            ("UP-TO-DATE", "up_to_date"),
            ("CPU (%)", "cpu"),
            ("5xx", "column_5xx"),
            ("状态", "column"),
            ("a\"; --", "a"),
            (&"x".repeat(99), &"x".repeat(MAX_NAME_BYTES)),
        ] {
            assert_eq!(snake_case(heading), name);
        }
    }
}
