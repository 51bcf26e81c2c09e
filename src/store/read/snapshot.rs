//! One consistent view of a selection of the store.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::freshness::{Past, STREAM_COLUMNS};
use super::permit::hide_clusters;
use super::{Freshness, Position, StreamStatus, cluster_labels};
use crate::db::{Args, Tx};
use crate::kinds::{Catalog, Kind};
use crate::model::Value;
use crate::query::{Invalid, Selection};
use crate::store::{Error, Rights, Store};

/// It holds a transaction open, so drop it before waiting for a client.
pub struct Snapshot {
    pub(super) tx: Tx,
    pub(super) selection: Selection,
    /// The names of the selected clusters, by id.
    pub(super) clusters: BTreeMap<i64, String>,
    /// None for the admin.
    pub(super) rights: Option<Arc<Rights>>,
    /// Whether the store has clusters that the caller may not see.
    pub(super) hides_clusters: bool,
    /// Present if it was opened for a list that joins other kinds.
    pub(super) joinable: Option<Arc<Catalog>>,
    pub(super) streams: Vec<StreamStatus>,
    pub(super) position: Position,
    pub(super) version: u64,
    /// Present if the answer is about the past.
    pub(super) past: Option<Past>,
}

impl Store {
    /// Opens a snapshot for an answer about the first of `kinds`, which also draws on the others.
    pub async fn snapshot(&self, selection: &Selection, kinds: &[&Kind]) -> Result<Snapshot, Error> {
        self.pass.confirm().await?;
        let mut tx = self.db.read().await?;
        let mut args = Args::default();
        let mut resources: Vec<Value> = kinds.iter().map(|kind| (&kind.name).into()).collect();
        if resources.is_empty() {
            // No stream has this name. Citus refuses a join on a condition that is plainly false.
            resources.push("".into());
        }
        // The empty namespace stands for all, and is the only one that objects outside namespaces have.
        let mut namespaces: Vec<Value> = selection.namespaces.iter().map(Value::from).collect();
        if namespaces.is_empty() || kinds.iter().any(|kind| !kind.resource.namespaced) {
            namespaces = vec!["".into()];
        }
        let sql = format!(
            "SELECT c.id, c.name, c.head, c.observed_at, {}, c.revision, (SELECT max(v.seq) FROM kt_versions v \
             WHERE v.resource = s.resource AND {} AND v.cluster_id = s.cluster_id), {STREAM_COLUMNS} \
             FROM kt_clusters c LEFT JOIN kt_streams s ON {} AND s.cluster_id = c.id",
            super::freshness::silence(tx.dialect()),
            args.one_of(tx.dialect(), "v.namespace", &namespaces),
            args.one_of(tx.dialect(), "s.resource", &resources),
        );
        let mut rows = tx.rows(&sql, &args).await?;
        let rights = self.pass.rights.as_ref();
        let hides_clusters = rights.map_or(Ok(false), |rights| hide_clusters(rights, selection, &mut rows))?;
        let is_known = |name: &&String| rows.iter().any(|row| row[1].text() == Some(name));
        if let Some(unknown) = selection.clusters.iter().find(|name| !is_known(name)) {
            let known: std::collections::BTreeSet<&str> = rows.iter().filter_map(|row| row[1].text()).collect();
            return Err(Invalid::new("cluster", format!("the store has no cluster {unknown:?}"))
                .choose_from(known)
                .into());
        }
        if let Some(selector) = &selection.cluster_selector {
            let matching = cluster_labels::matching(&mut tx, selector).await?;
            rows.retain(|row| row[0].int().is_some_and(|id| matching.contains(&id)));
        }
        let position = Position::new(self.generation);
        let mut snapshot = Snapshot {
            tx,
            selection: selection.clone(),
            clusters: BTreeMap::new(),
            rights: rights.cloned(),
            hides_clusters,
            joinable: None,
            streams: Vec::new(),
            position,
            version: 0,
            past: None,
        };
        for row in &rows {
            snapshot.take_in(row);
        }
        snapshot.keep_to_rights(kinds)?;
        if let Some(kind) = kinds.first() {
            snapshot.note_what_is_not_synced(kind);
        }
        if let Some(at) = selection.at {
            snapshot.go_back(at, kinds.first().copied()).await?;
        }
        Ok(snapshot)
    }
}

impl Snapshot {
    fn take_in(&mut self, row: &[Value]) {
        let [Value::Int(id), Value::Text(name), Value::Int(head), observed_at, silence, revision, version, stream @ ..] =
            row
        else {
            return;
        };
        let Selection { clusters, namespaces, .. } = &self.selection;
        if !clusters.is_empty() && !clusters.iter().any(|wanted| **wanted == **name) {
            return;
        }
        self.clusters.insert(*id, name.to_string());
        self.position.heads.insert(*id, *head);
        self.position.observed_at = self.position.observed_at.max(observed_at.int().unwrap_or(0));
        let stream = StreamStatus::read(name, silence.int(), stream)
            .filter(|stream| namespaces.is_empty() || namespaces.iter().any(|namespace| stream.covers(namespace)));
        let health = stream.as_ref().map(|stream| (&stream.resource, &stream.namespace, stream.state, &stream.error));
        let state = format!("{:?}", (self.position.generation, id, name, revision, version, health));
        // A sum does not depend on the order of the rows.
        self.version = self.version.wrapping_add(xxhash_rust::xxh3::xxh3_64(state.as_bytes()));
        self.streams.extend(stream);
    }

    pub(super) fn note_what_is_not_synced(&mut self, kind: &Kind) {
        // A stream that was dropped from the settings does not matter where others have taken its place.
        let followed: Vec<StreamStatus> = self.streams.iter().filter(|stream| stream.is_followed).cloned().collect();
        let namespaces = &self.selection.namespaces;
        self.streams.retain(|old| {
            let successors =
                || followed.iter().filter(|new| new.cluster == old.cluster && new.resource == old.resource);
            let is_taken_over = |namespace: &String| successors().any(|new| new.covers(namespace));
            old.is_followed
                || !old
                    .namespace
                    .as_ref()
                    .map_or(!namespaces.is_empty() && namespaces.iter().all(is_taken_over), is_taken_over)
        });
        for cluster in self.clusters.values() {
            if let Some(closed) = self.closed_stream(cluster, kind) {
                self.streams.push(closed);
                continue;
            }
            let own =
                || self.streams.iter().filter(|stream| stream.cluster == *cluster && *stream.resource == *kind.name);
            let absent: Vec<Option<&str>> = match own().next() {
                None => vec![None],
                Some(_) => namespaces
                    .iter()
                    .filter(|namespace| !own().any(|stream| stream.covers(namespace)))
                    .map(|namespace| Some(&**namespace))
                    .collect(),
            };
            self.streams
                .extend(absent.into_iter().map(|namespace| StreamStatus::absent(cluster, &kind.name, namespace)));
        }
        self.streams
            .sort_by(|a, b| (&a.cluster, &a.resource, &a.namespace).cmp(&(&b.cluster, &b.resource, &b.namespace)));
    }

    /// For an answer about whatever is synced, which a kind that is not takes nothing from.
    pub(super) fn keep_to_followed_streams(&mut self) {
        self.streams.retain(|stream| stream.is_followed);
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn freshness(&self) -> Freshness {
        self.past.as_ref().map_or_else(|| Freshness::of(&self.streams), |past| past.freshness(&self.streams))
    }

    /// Changes whenever the snapshot's kinds change in its selection, or their streams' health or the caller's rights do.
    pub fn version(&self) -> u64 {
        self.version ^ self.rights.as_ref().map_or(0, |rights| rights.digest())
    }

    /// Whether a kind was ever listed in full there, so that having no rows means having no objects.
    pub(super) fn knows(&self, cluster: &str, kind: &Kind, namespace: &str) -> bool {
        let own = self.streams.iter().filter(|stream| stream.cluster == cluster && *stream.resource == *kind.name);
        own.filter(|stream| stream.covers(namespace) && self.reach(kind).covers(namespace))
            .any(|stream| stream.first_synced_at.is_some() || stream.is_current())
    }

    pub(super) fn cluster_name(&self, id: &Value) -> Value {
        id.int().and_then(|id| self.clusters.get(&id)).into()
    }
}
