//! The columns and parts that applications are made of: stored revisions, given names and Helm's ownership marks.

use super::column::{Malformed, convert};
use super::common::indexed_text;
use super::fields::filled;
use super::{Column, Layout, Part};
use crate::model::Type::{Int, Json as JsonType, List, Text, Time};
use crate::model::{Json, Type, Value};

/// The field in which redaction leaves what may be kept of a release, or else a `problem`.
pub const SUMMARY: &str = "helmRelease";
pub const TOO_LARGE: &str = "too large";

/// A ConfigMap with this prefix, and then a release's name, holds that release's display name and description.
pub const NAMING_PREFIX: &str = "kubetables.application.";

/// The kinds that show a release whose revisions cannot be read.
pub const OWNED: [&str; 5] = ["deployments", "statefulsets", "daemonsets", "cronjobs", "services"];

/// Each column of a revision, with its place in the summary.
pub const REVISION: [(&str, Type, &str, &str); 15] = [
    ("name", Text, "name", "The release's name"),
    ("revision", Int, "revision", "The revision's number"),
    ("status", Text, "status", "As Helm has it, such as `deployed`, `failed` or `pending-upgrade`"),
    ("chart", Text, "chart/name", "The chart's name"),
    ("chart_version", Text, "chart/version", "The chart's version"),
    ("app_version", Text, "chart/appVersion", "The version of the software in the chart"),
    ("updated_at", Time, "lastDeployed", "When the revision was deployed"),
    ("created_at", Time, "firstDeployed", "When the release was installed"),
    ("chart_description", Text, "chart/description", "What the chart says of itself"),
    ("chart_home", Text, "chart/home", "The chart's home page"),
    ("chart_icon", Text, "chart/icon", "The URL of the chart's icon"),
    ("chart_keywords", List, "chart/keywords", "The chart's keywords"),
    ("chart_sources", List, "chart/sources", "The URLs of the chart's sources"),
    ("chart_maintainers", List, "chart/maintainers", "The names of the chart's maintainers"),
    ("objects", JsonType, "objects", "A list of `{apiVersion, kind, namespace, name}`, from its manifest"),
];

/// Whether a Secret or a ConfigMap is one in which Helm stores a revision.
pub fn stores_revision(object: &Json) -> bool {
    object["metadata"]["labels"]["owner"] == "helm"
        && (object["data"].get("release").is_some() || object["stringData"].get("release").is_some())
}

/// Adds what a built-in kind has to do with Helm, if anything.
pub(super) fn extend(layout: Layout) -> Layout {
    match layout.table.name {
        "secrets" => storage(layout, "secret_releases", "secret"),
        "configmaps" => storage(layout, "configmap_releases", "configmap").part(names()),
        table if OWNED.contains(&table) => ownership(layout),
        _ => layout,
    }
}

fn storage(layout: Layout, part: &'static str, parent: &'static str) -> Layout {
    let columns = REVISION.map(|(name, ty, _, help)| Column::new(name, ty, help));
    let parent = Column::new(parent, Text, "The name of the object that stores it");
    let help = "The revisions of Helm releases that one storage driver holds; `application_revisions` has both";
    let part = Part::new(part, help, parent, columns, |object| match summary(object) {
        Ok(Some(summary)) => vec![REVISION.map(|(_, ty, path, _)| {
            let field = summary.at(path.split('/'));
            if ty == JsonType { maps(field) } else { convert(field, ty).unwrap_or_default() }
        })],
        _ => Vec::new(),
    });
    let revision = Column::new("helm_revision", Int, "The revision of a Helm release that it stores");
    layout.group([revision], |object| Ok([summary(object)?.and_then(|own| own["revision"].int()).into()])).part(part)
}

/// A view takes these apart, and would fail on anything else that an imported object has in their place.
fn maps(list: &Json) -> Value {
    Value::json(&list.items().iter().filter(|item| matches!(item, Json::Map(_))).collect::<Vec<_>>())
}

fn summary<'j, 'a>(object: &'j Json<'a>) -> Result<Option<&'j Json<'a>>, Malformed> {
    let summary = &object[SUMMARY];
    match (summary["name"].text(), summary["revision"].int()) {
        _ if !stores_revision(object) => Ok(None),
        (Some(_), Some(_)) => Ok(Some(summary)),
        _ if summary["problem"] == TOO_LARGE => Err(Malformed("the Helm release is too large to read, and is skipped")),
        _ => Err(Malformed("the Helm release cannot be decoded, and is skipped")),
    }
}

fn names() -> Part {
    let columns = [
        Column::new("name", Text, "The release's name"),
        Column::new("display_name", Text, "The name given to it for people to read"),
        Column::new("description", Text, "The description given to it"),
    ];
    let parent = Column::new("configmap", Text, "The config map that holds them");
    Part::new("application_names", "The names and descriptions given to applications", parent, columns, |map| {
        let release = map["metadata"]["name"].text().and_then(|name| name.strip_prefix(NAMING_PREFIX));
        let given = |key| filled(&map["data"][key]).into();
        release.map(|release| [release.into(), given("display_name"), given("description")]).into_iter().collect()
    })
}

/// A mark that names a release in another namespace is ignored, since anyone who can write the object can set it.
fn ownership(layout: Layout) -> Layout {
    let columns = [
        Column::new("helm_release", Text, "The Helm release in its namespace that it belongs to"),
        Column::new("helm_chart", Text, "The name in its `helm.sh/chart` label").hidden(),
        Column::new("helm_chart_version", Text, "The version in that label").hidden(),
    ];
    layout.group(columns, |object| {
        let metadata = &object["metadata"];
        let annotations = &metadata["annotations"];
        let release = filled(&annotations["meta.helm.sh/release-name"])
            .filter(|_| annotations["meta.helm.sh/release-namespace"] == metadata["namespace"]);
        let chart = release.and_then(|_| split_chart(metadata["labels"]["helm.sh/chart"].text()?));
        Ok([indexed_text(release), chart.map(|chart| chart.0).into(), Value::from(chart.map(|chart| chart.1))])
    })
}

/// `redis-ha-4.1.0-rc.1` as `redis-ha` and `4.1.0-rc.1`.
fn split_chart(label: &str) -> Option<(&str, &str)> {
    let is_version = |rest: &str| {
        rest.trim_start_matches('v').split_once('.').is_some_and(|(major, _)| major.parse::<u64>().is_ok())
    };
    let splits = label.match_indices('-').map(|(at, _)| (&label[..at], &label[at + 1..]));
    splits.into_iter().find(|(_, rest)| is_version(rest))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_chart_label_splits_before_its_version() {
        assert_eq!(super::split_chart("redis-ha-4.1.0-rc.1"), Some(("redis-ha", "4.1.0-rc.1")));
        assert_eq!(super::split_chart("s3-2-proxy-v1.15.3"), Some(("s3-2-proxy", "v1.15.3")));
        assert_eq!(super::split_chart("redis"), None);
    }
}
