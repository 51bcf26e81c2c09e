//! Deciding what each sighting of an object means, by comparing it with the stored one, and logging that.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Observation, Stream, Transaction};
use crate::db::{OnConflict, args};
use crate::model::stream::Arrival;
use crate::model::time::Millis;
use crate::model::{Json, Value, diff};
use crate::store::log::{Change, MAX_DEPTH, Op};
use crate::store::{Error, codec, projection, schema};

pub(super) struct Sighting {
    pub stream: Arc<Stream>,
    pub at: Millis,
    pub arrival: Arrival,
    pub object: Observation,
}

/// A resource, a namespace and a name.
pub(super) type Key = [Arc<str>; 3];

/// The latest version of an object.
pub(super) struct Stored {
    pub id: i64,
    depth: i64,
    uid: Value,
    pub body: Arc<str>,
    /// Whether the body is the one that was logged.
    pub is_intact: bool,
}

#[derive(Default)]
struct Entries {
    rows: Vec<Vec<Value>>,
    changes: Vec<Change>,
    /// Rows of `kt_seen`: the stored objects that a list has met.
    seen: Vec<Vec<Value>>,
}

pub(super) fn key(object: &Observation) -> Key {
    [object.kind.name.clone(), object.namespace.clone(), object.name.clone()]
}

/// Reads a stored body again, for an object that is found to be gone.
pub(super) fn last_known(stream: &Stream, body: Arc<str>) -> Result<Observation, Error> {
    Observation::from_stored(&stream.kind, body)
        .ok_or_else(|| Error::DamagedObject(format!("one of the {}", stream.kind.name)))
}

impl Transaction<'_> {
    pub(super) async fn record(&mut self, sightings: Vec<Sighting>) -> Result<(), Error> {
        if sightings.is_empty() {
            return Ok(());
        }
        let mut latest = self.look_up(&sightings).await?;
        if self.mend_for(&sightings, &latest).await? {
            latest = self.look_up(&sightings).await?;
        }
        let mut entries = Entries::default();
        for sighting in sightings {
            let key = key(&sighting.object);
            if let Some(is_met) = self.admit(&sighting, &key) {
                let now = self.judge(&mut entries, sighting, latest.remove(&key), is_met)?;
                latest.extend(now.map(|now| (key, now)));
            }
        }
        drop(latest);
        let Entries { rows, changes, mut seen } = entries;
        if !rows.is_empty() {
            self.writer.store.db.require_room(&mut self.tx).await?;
        }
        seen.sort_by_key(|row| row[0].int());
        seen.dedup();
        self.tx.insert(&schema::seen(), seen, OnConflict::Replace).await?;
        self.tx.insert(&schema::log(), rows, OnConflict::Fail).await?;
        projection::project(&mut self.tx, self.writer.cluster_id, changes).await
    }

    /// Whether the sweep of a list or an audit is to spare the object. None if the sighting is older than the store.
    fn admit(&mut self, Sighting { stream, arrival, .. }: &Sighting, key: &Key) -> Option<bool> {
        match self.progress(stream).audit() {
            Some(audit) if arrival.is_event() => Some(audit.overtaken.insert(key.clone())),
            Some(audit) => (!audit.overtaken.contains(key)).then_some(true),
            None => (*arrival != Arrival::Audited).then_some(!arrival.is_event()),
        }
    }

    /// Logs what a sighting means, and returns the object's latest version.
    fn judge(
        &mut self,
        entries: &mut Entries,
        Sighting { stream, at, arrival, object }: Sighting,
        mut stored: Option<Stored>,
        is_met: bool,
    ) -> Result<Option<Stored>, Error> {
        let logged_before = entries.changes.len();
        if stored.as_ref().is_some_and(|stored| !stored.is_intact) {
            return Err(Error::DamagedObject(key(&object).join("/")));
        }
        if let Some(replaced) = stored.take_if(|stored| stored.uid != object.uid) {
            let gone = last_known(&stream, replaced.body.clone())?;
            self.log(entries, Op::Deleted, Some(&replaced), gone, at)?;
        }
        if let (true, Some(stored)) = (is_met, &stored) {
            entries.seen.push(vec![stored.id.into(), self.writer.cluster_id.into(), stream.to_string().into()]);
        }
        let shows_drift = arrival == Arrival::Audited || (arrival == Arrival::Modified && stored.is_none());
        let now = match (arrival, stored) {
            (Arrival::Deleted, None) => None,
            (Arrival::Deleted, Some(stored)) => {
                self.log(entries, Op::Deleted, Some(&stored), object, at).map(|_| None)?
            }
            (_, None) => Some(self.log(entries, Op::Added, None, object, at)?),
            (_, Some(stored)) if stored.body == object.body => Some(stored),
            (_, Some(stored)) => Some(self.log(entries, Op::Modified, Some(&stored), object, at)?),
        };
        if entries.changes.len() > logged_before {
            let progress = self.progress(&stream);
            progress.note_missed_changes(shows_drift.into());
            progress.list.iter_mut().for_each(|list| list.found_differences = true);
        }
        Ok(now)
    }

    async fn look_up(&mut self, sightings: &[Sighting]) -> Result<HashMap<Key, Stored>, Error> {
        let may_be_stored = |sighting: &&Sighting| {
            let list = self.writer.streams.get(&sighting.stream.key()).and_then(|progress| progress.list.as_ref());
            !list.is_some_and(|list| list.is_first)
        };
        let objects = sightings.iter().filter(may_be_stored).map(|sighting| &sighting.object);
        let keys: BTreeSet<[&str; 3]> =
            objects.map(|object| [&*object.kind.name, &object.namespace, &object.name]).collect();
        let mut latest = HashMap::with_capacity_and_hasher(sightings.len(), Default::default());
        if keys.is_empty() {
            return Ok(latest);
        }
        let objects = schema::objects_by_key(self.tx.dialect());
        let sql =
            format!("SELECT o.resource, o.namespace, o.name, o.id, o.depth, o.checksum, o.uid, o.body FROM {objects}");
        type Text = Arc<str>;
        type Found = (Text, Text, Text, i64, i64, i64, Option<Text>, Text);
        let rows: Vec<Found> = self.tx.fetch(&sql, &args![Value::json(&keys), self.writer.cluster_id]).await?;
        for (resource, namespace, name, id, depth, checksum, uid, body) in rows {
            let is_intact = checksum == codec::checksum(&body);
            latest.insert([resource, namespace, name], Stored { id, depth, uid: uid.as_ref().into(), body, is_intact });
        }
        Ok(latest)
    }

    fn log(
        &mut self,
        entries: &mut Entries,
        op: Op,
        stored: Option<&Stored>,
        mut object: Observation,
        at: Millis,
    ) -> Result<Stored, Error> {
        let (id, at) = self.allocate(at);
        let base = stored.filter(|stored| stored.depth < MAX_DEPTH);
        let packed = match (base, object.packed.take()) {
            (None, Some(whole)) => whole,
            _ => codec::pack(&object.body, base.map(|base| &*base.body)).map_err(Error::Compress)?,
        };
        let diff = stored.map(|stored| match (Json::parse(&stored.body), Json::parse(&object.body)) {
            (Ok(old), Ok(new)) => Ok(diff::between(&old, &new)),
            _ => Err(Error::DamagedObject(key(&object).join("/"))),
        });
        let (object_id, depth) = (stored.map_or(id, |stored| stored.id), base.map_or(0, |base| base.depth + 1));
        let now = Stored { id: object_id, depth, uid: object.uid.clone(), body: object.body.clone(), is_intact: true };
        let change = Change { id, at, op, object_id, is_first: stored.is_none(), depth, object };
        entries.rows.push(change.row(self.writer.cluster_id, diff.transpose()?, packed));
        entries.changes.push(change);
        Ok(now)
    }
}
