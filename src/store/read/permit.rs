//! Holding a snapshot to its caller's rights. For the admin each test here passes, and each condition is `TRUE`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::compile::{Compiler, all, any};
use super::{Snapshot, StreamStatus};
use crate::kinds::Kind;
use crate::model::Value;
use crate::model::stream::StreamState;
use crate::query::{Field, Filter, Invalid, Selection};
use crate::store::log::Gap;
use crate::store::rights::Grant;
use crate::store::{Error, Reach, Rights};

/// Drops the rows, each with a cluster's name second, of clusters that the caller may not see. Tells if there were any.
pub(super) fn hide_clusters(rights: &Rights, selection: &Selection, rows: &mut Vec<Vec<Value>>) -> Result<bool, Error> {
    if let Some(name) = selection.clusters.iter().find(|name| !rights.has_cluster(name)) {
        let refusal = Invalid::new("cluster", format!("{} has no rights in a cluster {name:?}", rights.holder()));
        return Err(Error::Forbidden(refusal.choose_from(rights.clusters().into_iter().flatten())));
    }
    let before = rows.len();
    rows.retain(|row| row[1].text().is_some_and(|name| rights.has_cluster(name)));
    Ok(rows.len() < before)
}

impl Snapshot {
    /// Where the caller may list a kind.
    pub fn reach(&self, kind: &Kind) -> &Reach {
        self.rights.as_ref().map_or(&Reach::Everywhere, |rights| rights.reach(&kind.name, &kind.resource))
    }

    /// Whether the caller may list a kind anywhere in the selection.
    pub fn may_list(&self, kind: &Kind) -> bool {
        let (reach, named) = (self.reach(kind), &self.selection.namespaces);
        !reach.is_nowhere() && (named.is_empty() || named.iter().any(|namespace| reach.covers(namespace)))
    }

    /// The selected namespaces or else those of the caller's reach. The empty one stands for all.
    pub(super) fn namespaces_of(&self, kind: &Kind) -> Vec<&str> {
        match (&self.selection.namespaces[..], self.reach(kind).namespaces()) {
            ([], None) => vec![""],
            ([], Some(permitted)) => permitted.iter().map(|name| &**name).collect(),
            (named, _) => named.iter().map(String::as_str).collect(),
        }
    }

    /// For the reader of a report, which is made only of what the caller may list.
    pub(super) fn note_on_rights(&self, kinds: &[Arc<Kind>]) -> Option<String> {
        let named = &self.selection.namespaces;
        let is_whole = |reach: &Reach| {
            reach.namespaces().is_none() || (!named.is_empty() && named.iter().all(|name| reach.covers(name)))
        };
        let partial: Vec<&str> =
            kinds.iter().filter(|kind| !is_whole(self.reach(kind))).map(|kind| &*kind.name).collect();
        let holder = self.rights.as_ref().filter(|_| !partial.is_empty())?.holder();
        Some(format!("this counts only what {holder} may list of: {}", partial.join(", ")))
    }

    /// Refuses a namespace that is named, and in which the caller may list none of `kinds`.
    pub(super) fn check_namespaces(&self, kinds: &[&Kind]) -> Result<(), Error> {
        let Some(rights) = &self.rights else { return Ok(()) };
        let kinds: Vec<&&Kind> =
            kinds.iter().filter(|kind| kind.resource.namespaced || *kind.name == *"namespaces").collect();
        let is_closed = |namespace: &&String| !kinds.iter().any(|kind| self.reach(kind).covers(namespace));
        let what = match &kinds[..] {
            [] => return Ok(()),
            [only] => &only.name,
            _ => "any of what this is made of",
        };
        self.selection.namespaces.iter().find(is_closed).map_or(Ok(()), |namespace| {
            let cause = format!("{} may not list {what} in {namespace:?}", rights.holder());
            Err(Error::Forbidden(Invalid::new("namespace", cause)))
        })
    }

    /// Leaves only the streams that the caller may list some of, and not their errors, which can name anything.
    pub(super) fn keep_to_rights(&mut self, kinds: &[&Kind]) -> Result<(), Error> {
        let Some(rights) = self.rights.clone() else { return Ok(()) };
        self.check_namespaces(kinds)?;
        let reaches: BTreeMap<&str, &Reach> =
            kinds.iter().map(|kind| (&*kind.name, rights.reach(&kind.name, &kind.resource))).collect();
        self.streams.retain_mut(|stream| {
            stream.error = None;
            let reach = reaches.get(&*stream.resource);
            reach.is_some_and(|reach| stream.namespace.as_ref().map_or(!reach.is_nowhere(), |own| reach.covers(own)))
        });
        Ok(())
    }

    /// Stands for a kind that an answer is about, and that the caller may not list at all.
    pub(super) fn closed_stream(&self, cluster: &str, kind: &Kind) -> Option<StreamStatus> {
        let holder = self.rights.as_ref().filter(|_| self.reach(kind).is_nowhere())?.holder();
        let error = Some(format!("{holder} may not list it"));
        Some(StreamStatus { state: StreamState::Forbidden, error, ..StreamStatus::absent(cluster, &kind.name, None) })
    }

    /// `selected` is the filter for the selected namespaces. This one also holds the kind to the caller's reach.
    pub(super) fn within_reach(&self, kind: &Kind, selected: Filter) -> Filter {
        let Some(permitted) = self.reach(kind).namespaces() else { return selected };
        let named = &self.selection.namespaces;
        let names = match named[..] {
            [] => values(permitted),
            _ => named.iter().filter(|name| permitted.contains(name.as_str())).map(Value::from).collect(),
        };
        Filter::OneOf(if *kind.name == *"namespaces" { Field::NAME } else { Field::NAMESPACE }, names)
    }

    /// The condition that the caller may list the resource that one expression names, in the namespace that another does.
    pub(super) fn permits(&self, compiler: &mut Compiler, resource: &str, namespace: &str) -> String {
        self.by_reach(compiler, resource, |compiler, names| compiler.one_of(namespace, names))
    }

    /// The condition that the caller may see an entry `t` of the log.
    pub(super) fn permits_entry(&self, compiler: &mut Compiler) -> String {
        self.by_reach(compiler, "t.resource", |compiler, names| {
            let streams: BTreeSet<&String> = self.streams.iter().map(|stream| &stream.resource).collect();
            let streams = compiler.one_of("t.resource", &streams.into_iter().map(Value::from).collect::<Vec<_>>());
            let (is_inside, is_own) = (compiler.one_of(PLACE, names), is_not_earlier("t.object_id", PLACE));
            format!(
                "CASE WHEN t.op = '{}' THEN {streams} AND (t.namespace = '' OR {}) WHEN {is_inside} THEN {is_own} END",
                Gap::OP,
                compiler.one_of("t.namespace", names),
            )
        })
    }

    /// The condition that an entry `t`, of any resource, is about an object in a place where the caller may list `kind`.
    pub(super) fn permits_cause(&self, compiler: &mut Compiler, kind: &Kind) -> String {
        let Some(names) = self.reach(kind).namespaces() else { return "TRUE".into() };
        let (is_inside, is_own) = (compiler.one_of(PLACE, &values(names)), is_not_earlier("t.object_id", PLACE));
        format!("CASE WHEN {is_inside} THEN {is_own} END")
    }

    /// The condition that a past row `t` of a kind is not from an earlier namespace of the same name.
    pub(super) fn permits_past_row(&self, kind: &Kind) -> String {
        let namespace = if *kind.name == *"namespaces" { "t.name" } else { "t.namespace" };
        self.reach(kind).namespaces().map_or("TRUE".into(), |_| is_not_earlier("t.id", namespace))
    }

    /// Any of the resources that the caller may list everywhere, or in namespaces that pass `inside`.
    fn by_reach(
        &self,
        compiler: &mut Compiler,
        resource: &str,
        inside: impl Fn(&mut Compiler, &[Value]) -> String,
    ) -> String {
        let within = |compiler: &mut Compiler, reach: &Reach| {
            reach.namespaces().map_or("TRUE".into(), |names| inside(compiler, &values(names)))
        };
        match self.rights.as_ref().map(|rights| &rights.grant) {
            None => "TRUE".into(),
            Some(Grant::All(reach)) => within(compiler, reach),
            Some(Grant::Each(resources)) => {
                let mut alike: BTreeMap<&Reach, Vec<Value>> = BTreeMap::new();
                resources.iter().for_each(|(name, reach)| alike.entry(reach).or_default().push(name.into()));
                any(alike.iter().map(|(reach, names)| all([compiler.one_of(resource, names), within(compiler, reach)])))
            }
        }
    }
}

/// The namespace that a row `t` of the log or of the objects is in, or is.
pub(super) const PLACE: &str = "CASE WHEN t.resource = 'namespaces' THEN t.name ELSE t.namespace END";

fn values(names: &BTreeSet<Arc<str>>) -> Vec<Value> {
    names.iter().map(Value::from).collect()
}

/// The id of the entry that last deleted a namespace of this name in the cluster of `row`; null if there is none.
fn last_deletion(row: &str, namespace: &str) -> String {
    format!(
        "(SELECT max(d.id + 0) FROM kt_log d WHERE d.op = 'deleted' AND d.resource = 'namespaces' \
         AND d.name = {namespace} AND d.cluster_id = {row}.cluster_id)"
    )
}

/// Streams are not in step, so an object that was logged before that deletion may be of the new namespace. That is
/// certain only while the object exists.
fn is_not_earlier(object_id: &str, namespace: &str) -> String {
    format!(
        "({object_id} > coalesce({}, 0) OR (SELECT 1 FROM kt_objects o WHERE o.id = {object_id} \
         AND o.cluster_id = t.cluster_id) IS NOT NULL)",
        last_deletion("t", namespace)
    )
}

/// A column of the row, in `table`, that has the id of the present namespace of `row`.
fn of_namespace(row: &str, table: &str, column: &str) -> String {
    format!(
        "(SELECT e.{column} FROM kt_objects o JOIN {table} e ON e.id = o.id AND e.cluster_id = o.cluster_id \
         WHERE o.resource = 'namespaces' AND o.namespace = '' AND o.name = {row}.namespace AND o.cluster_id = {row}.cluster_id)"
    )
}

/// The condition that no earlier namespace had the name of the `namespace` of `row` at `time` or since.
pub(super) fn is_own_time(row: &str, time: &str) -> String {
    let deletion = last_deletion(row, &format!("{row}.namespace"));
    format!("({deletion} IS NULL OR {time} >= {})", of_namespace(row, "kt_log", "observed_at"))
}

/// The same for a time before the horizon, of which the log has forgotten the deletions.
pub(super) fn is_own_sealed_time(row: &str, time: &str) -> String {
    format!("{time} >= {} AND {}", of_namespace(row, "kt_namespaces", "created_at"), is_own_time(row, time))
}
