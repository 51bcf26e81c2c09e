//! The part of edge applications that has a row for each manifest, with the statuses reported for it.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use crate::kinds::fields::filled;
use crate::kinds::{Column, Part};
use crate::model::Type::{Int, Json as JsonType, Text};
use crate::model::{Json, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Uninitialized,
    Processing,
    Available,
}

impl Progress {
    pub fn name(self) -> &'static str {
        match self {
            Progress::Uninitialized => "uninitialized",
            Progress::Processing => "processing",
            Progress::Available => "available",
        }
    }
}

pub struct Manifest<'j> {
    identity: Identity<'j>,
    version: Option<&'j str>,
    reports: Vec<Report<'j>>,
    pub progress: Progress,
    /// It never quotes the manifest.
    pub error: Option<String>,
}

/// What makes two manifests the same object. Neither the version nor the ordinal is part of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Identity<'j> {
    group: Option<&'j str>,
    kind: Option<&'j str>,
    namespace: Option<&'j str>,
    name: Option<&'j str>,
}

/// The status of one object that was made from a manifest.
#[derive(Serialize)]
struct Report<'j> {
    name: &'j str,
    target: Option<&'j str>,
    status: &'static str,
}

pub fn part() -> Part {
    Part::new(
        "edge_application_resources",
        "The manifests of each edge application",
        Column::new("application", Text, "The edge application's name").brief(),
        [
            Column::new("api_group", Text, "The manifest's API group; empty for the core group"),
            Column::new("version", Text, "Its API version, without the group"),
            Column::new("kind", Text, "Its kind").brief(),
            Column::new("resource_namespace", Text, "Its namespace, by default the application's"),
            Column::new("name", Text, "Its name").brief(),
            Column::new("status", Text, "`uninitialized`, `processing` or `available`").brief(),
            Column::new("reported", Int, "How many objects are reported for it; a Deployment has one for each target"),
            Column::new("available", Int, "How many of those are available"),
            Column::new("statuses", JsonType, "The `name`, `target` and `status` of each"),
            Column::new("error", Text, "Why it cannot be decoded, or does not belong here").brief(),
        ],
        |application| manifests(application).into_iter().map(row).collect(),
    )
    .numbered("The manifest's place in the application, from 0")
}

fn row(Manifest { identity, version, reports, progress, error }: Manifest) -> [Value; 10] {
    [
        identity.group.into(),
        version.into(),
        identity.kind.into(),
        identity.namespace.into(),
        identity.name.into(),
        progress.name().into(),
        reports.len().into(),
        available(&reports).into(),
        Value::json(&reports),
        error.into(),
    ]
}

fn available(reports: &[Report]) -> usize {
    reports.iter().filter(|report| report.status == Progress::Available.name()).count()
}

/// One for each ordinal, whatever is there.
pub fn manifests<'j>(application: &'j Json) -> Vec<Manifest<'j>> {
    let (home, scope) = (filled(&application["metadata"]["namespace"]), &application["spec"]["workloadScope"]);
    let groups = scope["targetNodeGroups"].items().iter().filter_map(|group| filled(&group["name"]));
    let targets = groups.collect::<HashSet<_>>().len() + scope["targetNodeLabels"].items().len();
    let mut entries: HashMap<_, Vec<_>> = HashMap::new();
    for entry in application["status"]["workloadStatus"].items() {
        entries.entry(entry["identifier"]["ordinal"].int()).or_default().push(entry);
    }
    let mut first_ordinals = HashMap::new();
    let sources = application["spec"]["workloadTemplate"]["manifests"].items().iter().zip(0..);
    let manifests = sources.map(|(source, ordinal)| {
        let (identity, version) = Identity::of(source, home);
        let first = *first_ordinals.entry(identity).or_insert(ordinal);
        let repeats = || (first != ordinal).then(|| format!("it is the same object as ordinal {first}"));
        let error = identity.fault(home).map(String::from).or_else(repeats);
        let own = entries.remove(&Some(ordinal)).unwrap_or_default();
        let reports: Vec<_> = own.into_iter().filter_map(|entry| identity.report(entry)).collect();
        let expected = if identity.is_copied() { targets } else { 1 };
        let progress = match reports.len() {
            0 => Progress::Uninitialized,
            reported if available(&reports) >= reported.max(expected) => Progress::Available,
            _ => Progress::Processing,
        };
        Manifest { identity, version, reports, progress, error }
    });
    manifests.collect()
}

impl<'j> Identity<'j> {
    /// A manifest's identity and version.
    fn of(source: &'j Json, home: Option<&'j str>) -> (Identity<'j>, Option<&'j str>) {
        let (group, version) = filled(&source["apiVersion"])
            .map(|text| text.split_once('/').unwrap_or(("", text)))
            .filter(|(_, version)| !version.is_empty() && !version.contains('/'))
            .unzip();
        let (kind, metadata) = (filled(&source["kind"]), &source["metadata"]);
        let is_outside_namespaces = super::all()
            .iter()
            .map(|declared| &declared.resource)
            .any(|resource| !resource.namespaced && Some(&*resource.group) == group && Some(&*resource.kind) == kind);
        let namespace = filled(&metadata["namespace"]).or(home).filter(|_| !is_outside_namespaces);
        (Identity { group, kind, namespace, name: filled(&metadata["name"]) }, version)
    }

    /// KubeEdge makes the application the owner of each object, which works only within its namespace.
    fn fault(&self, home: Option<&str>) -> Option<&'static str> {
        match self {
            Identity { kind: None, .. } => Some("it cannot be decoded: it has no kind"),
            Identity { group: None, .. } => Some("it cannot be decoded: it has no valid apiVersion"),
            Identity { name: None, .. } => Some("it cannot be decoded: it has no metadata.name"),
            _ if self.namespace != home => Some("it is outside the application's namespace"),
            _ => None,
        }
    }

    fn is_copied(&self) -> bool {
        self.group == Some("apps") && self.kind == Some("Deployment")
    }

    /// None for an entry that has only its ordinal so far, or that is left from a manifest which had this ordinal.
    /// Its `version` is not compared, since KubeEdge at first puts the kind there.
    fn report(&self, entry: &'j Json) -> Option<Report<'j>> {
        let identifier = &entry["identifier"];
        let name = filled(&identifier["name"])?;
        let target = match name.strip_prefix(self.name?)? {
            "" => None,
            suffix => Some(suffix.strip_prefix('-').filter(|_| self.is_copied())?),
        };
        let progress = if entry["conditions"] == "Available" { Progress::Available } else { Progress::Processing };
        let is_own = identifier["kind"] == self.kind?
            && filled(&identifier["group"]).is_none_or(|group| Some(group) == self.group);
        is_own.then_some(Report { name, target, status: progress.name() })
    }
}
