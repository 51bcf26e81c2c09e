//! Descriptions of parameters, and those that several routes share.

use serde_json::{Value, json};

use crate::kinds::Catalog;
use crate::query::{MAX_LIMIT, MAX_PAGE};

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    form: Form,
    help: &'static str,
}

#[derive(Clone, Copy)]
enum Form {
    /// One of these words or, given none, any text.
    Text(&'static [&'static str]),
    Between(usize, usize),
}

impl Parameter {
    pub const fn text(name: &'static str, help: &'static str) -> Parameter {
        Parameter::choice(name, &[], help)
    }

    pub const fn choice(name: &'static str, choices: &'static [&'static str], help: &'static str) -> Parameter {
        Parameter { name, form: Form::Text(choices), help }
    }

    pub const fn number(name: &'static str, least: usize, most: usize, help: &'static str) -> Parameter {
        Parameter { name, form: Form::Between(least, most), help }
    }

    pub(super) fn describe(&self) -> Value {
        let schema = match self.form {
            Form::Text([]) => json!({"type": "string"}),
            Form::Text(choices) => json!({"type": "string", "enum": choices}),
            Form::Between(least, most) => json!({"type": "integer", "minimum": least, "maximum": most}),
        };
        // An empty value counts as not given.
        json!({"name": self.name, "in": "query", "description": self.help, "allowEmptyValue": true, "schema": schema})
    }
}

pub(super) fn in_path(name: &str, catalog: &Catalog) -> Value {
    let mut parameter =
        json!({"name": name, "in": "path", "required": true, "schema": {"type": "string", "minLength": 1}});
    if matches!(name, "kind" | "resources") {
        parameter["description"] = "A kind's plural, singular or short name, with or without its group".into();
        parameter["schema"]["examples"] = catalog.names().collect();
    }
    parameter
}

pub const CLUSTER: Parameter = Parameter::text("cluster", "Names of clusters, joined by commas; all by default");
pub const CLUSTER_SELECTOR: Parameter =
    Parameter::text("clusterSelector", "A selector of clusters by their labels, in the syntax of `labelSelector`");
pub const NAMESPACE: Parameter = Parameter::text("namespace", "Names of namespaces, joined by commas; all by default");
pub const AT: Parameter = Parameter::text("at", "A past time: RFC 3339, or such as `-2h`");
pub const WHERE: Parameter =
    Parameter::text("where", "Conditions on columns, such as `status=Pending|Failed,restarts>5`");
pub const SORT: Parameter = Parameter::text("sort", "Columns joined by commas, each with `-` for descending");
pub const VIEW: Parameter = Parameter::choice("view", &["row", "object"], "Columns, or whole objects");
pub const LIMIT: Parameter = Parameter::number("limit", 1, MAX_LIMIT, "The most items in a page");
pub const ROWS: Parameter = Parameter::number("limit", 0, MAX_PAGE, "The most rows in a page; all by default");
pub const PAGE: Parameter = Parameter::number("page", 1, MAX_PAGE, "A page's number");
pub const CURSOR: Parameter = Parameter::text("cursor", "The `next_cursor` of the page before");
pub const POSITION: Parameter = Parameter::text("position", "The `position` of an earlier answer, to go on from");
pub const TABLE_FORMAT: Parameter = Parameter::choice("format", &["json", "csv"], "The form of the answer");

/// Which objects of a kind, and in what form. Lists and watches share them.
pub const FILTERS: [Parameter; 8] = [
    Parameter::text("labelSelector", "A label selector, with Kubernetes' syntax and meaning"),
    WHERE,
    Parameter::text("search", "Text that the name or the display name contains, in any case"),
    Parameter::text("node", "Names of nodes, for the pods on them"),
    Parameter::text("claim", "Names of claims, for the pods, workloads or volumes that use them"),
    Parameter::text("role", "Roles, for the nodes that have them"),
    VIEW,
    Parameter::text("fields", "The columns that rows have, joined by commas; also `label.KEY` and `annotation.KEY`"),
];

/// What only a list takes.
pub const PAGES: [Parameter; 8] = [
    Parameter::text("service", "A service's name, for the pods that it selects"),
    Parameter::text("ancestor", "`Kind/name` or a uid, for what that object owns through any chain of owners"),
    SORT,
    Parameter::number("limit", 0, MAX_LIMIT, "The most items in a page; 50 by default"),
    CURSOR,
    PAGE,
    Parameter::text("facets", "Columns to count the matches by, joined by commas"),
    Parameter::choice("format", &["json", "csv", "jsonl"], "CSV and JSON Lines have every row unless limited"),
];

/// Which entries of the log.
pub const ENTRIES: [Parameter; 4] = [
    Parameter::text("kind", "Kinds, joined by commas; a watch takes one"),
    Parameter::text("resource", "Kinds, joined by commas"),
    Parameter::text("name", "Names of objects, joined by commas"),
    Parameter::text("op", "Any of `added`, `modified`, `deleted` and `gap`, joined by commas"),
];
