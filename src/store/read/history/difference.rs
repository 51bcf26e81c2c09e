//! The net difference of each object between two times, cluster by cluster, in the order of their first changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::noise::{is_beyond_status, is_noisy_field};
use super::{Walk, last_entry};
use crate::kinds::{Kind, Row, builtin};
use crate::model::Type::{self, Instant, List, Text};
use crate::model::time::{self, Millis};
use crate::model::{Json, Value, diff};
use crate::query::{Bookmark, Field, Period, Stride};
use crate::store::log::{Op, cluster_of, entry_id, runs_by_size, seq_of};
use crate::store::read::Snapshot;
use crate::store::read::compile::{Compiler, all, any};
use crate::store::{Error, chain};

pub const DIFFERENCE_FIELDS: [Field; 10] = [
    Field::Cluster,
    Field::Column("op", Text),
    Field::Column("resource", Text),
    Field::NAMESPACE,
    Field::NAME,
    Field::Column("uid", Text),
    Field::Column("first_changed_at", Instant),
    Field::Column("last_changed_at", Instant),
    Field::Column("managers", List),
    Field::Column("diff", Type::Json),
];

/// A page ends, full or not, once this many objects have been looked at, so that no request takes long.
const MAX_EXAMINED: usize = 5000;
const MIN_BATCH: usize = 100;

/// The entries of one cluster that are compared: those after `low`, up to `high`.
struct Stretch<'a> {
    kinds: &'a [&'a Kind],
    from: Millis,
    low: i64,
    high: i64,
    with_noise: bool,
}

/// An object that changed in a stretch.
struct Changed {
    /// Its first entry there that matters.
    id: i64,
    resource: String,
    namespace: String,
    name: String,
    uid: Option<String>,
    /// The entries whose bodies are compared.
    ends: [i64; 2],
    body_bytes: i64,
    is_added: bool,
    is_deleted: bool,
    times: [Millis; 2],
    managers: BTreeSet<String>,
}

impl Stretch<'_> {
    fn matters(&self, entry: &str) -> String {
        if self.with_noise { "TRUE".into() } else { is_beyond_status(entry) }
    }
}

impl Snapshot {
    /// Readies a snapshot of `kinds` for [`Snapshot::difference`], or refuses the period.
    pub async fn compare_over(&mut self, period: Period, kinds: &[&Kind]) -> Result<(), Error> {
        if kinds.len() > 1 {
            self.streams.retain(|stream| stream.is_followed || stream.synced_at.is_some());
        }
        self.require_history("from", period, None).await
    }

    /// A bookmark's time is left at 0, for the caller to use.
    pub async fn difference(
        &mut self,
        period: Period,
        kinds: &[&Kind],
        with_noise: bool,
        stride: Stride,
    ) -> Result<Walk, Error> {
        let (mut walk, mut examined) = (Walk::default(), 0);
        let mut after = stride.after.map_or(0, |after| after.id);
        for (cluster_id, low) in self.last_entries_at(period.from).await? {
            let high = entry_id(cluster_id, self.position.heads.get(&cluster_id).copied().unwrap_or(0));
            let stretch = Stretch { kinds, from: period.from, low, high, with_noise };
            while after.max(low) < high {
                let batch = (stride.limit + 1 - walk.rows.len()).max(MIN_BATCH);
                let changed = self.changed(&stretch, after.max(low), batch).await?;
                let is_last = changed.len() < batch;
                for (id, row) in self.compare_ends(&stretch, changed).await? {
                    if (row.is_some() && walk.rows.len() == stride.limit) || examined == MAX_EXAMINED {
                        return Ok(Walk { next: Some(Bookmark { time: 0, id: after }), ..walk });
                    }
                    walk.rows.extend(row);
                    (after, examined) = (id, examined + 1);
                }
                if is_last {
                    after = high;
                }
            }
        }
        Ok(walk)
    }

    /// The objects whose first entry that matters comes next after the entry `after`.
    async fn changed(&mut self, stretch: &Stretch<'_>, after: i64, limit: usize) -> Result<Vec<Changed>, Error> {
        let mut compiler = Compiler::new(self.tx.dialect());
        let (low, high) = (compiler.args.bind(stretch.low), compiler.args.bind(stretch.high));
        let sql = format!(
            "SELECT t.id, t.object_id, t.observed_at, t.resource, t.namespace, t.name, t.uid, \
             CASE WHEN t.op = 'added' THEN t.manager END, t.body_bytes, {}, {} \
             FROM kt_log t WHERE t.id > {} AND t.id <= {high} AND {} AND CASE WHEN t.op = 'added' THEN TRUE \
             WHEN t.object_id <= {low} AND {} THEN (SELECT e.id FROM kt_log e WHERE e.object_id = t.object_id \
             AND e.cluster_id = t.cluster_id AND e.op <> 'added' AND e.id > {low} AND e.id < t.id AND {} \
             ORDER BY e.id DESC LIMIT 1) IS NULL END \
             ORDER BY t.id LIMIT {}",
            last_entry("t.cluster_id", "t.object_id", &low),
            last_entry("t.cluster_id", "t.object_id", &high),
            compiler.args.bind(after),
            self.selects_any(&mut compiler, stretch.kinds)?,
            stretch.matters("t"),
            stretch.matters("e"),
            compiler.args.bind(limit),
        );
        let rows: Vec<(i64, i64, Millis, _, _, _, _, Option<String>, _, _, _)> =
            self.tx.fetch(&sql, &compiler.args).await?;
        let mut objects = BTreeMap::new();
        for (id, object_id, at, resource, namespace, name, uid, manager, body_bytes, old, new) in rows {
            let (ends, times, managers) = ([old, new], [at, at], manager.into_iter().collect());
            let (is_added, is_deleted) = (id == object_id, false);
            let object =
                Changed { id, resource, namespace, name, uid, ends, body_bytes, is_added, is_deleted, times, managers };
            objects.insert(object_id, object);
        }
        self.sum_up(stretch, &mut objects).await?;
        let mut objects: Vec<Changed> = objects.into_values().collect();
        objects.sort_by_key(|object| object.id);
        Ok(objects)
    }

    /// Under a selection of namespaces, the kinds that are outside them have no entries, rather than being refused.
    fn selects_any(&self, compiler: &mut Compiler, kinds: &[&Kind]) -> Result<String, Error> {
        let (inside, outside): (Vec<&Kind>, Vec<&Kind>) =
            kinds.iter().partition(|kind| kind.resource.namespaced || self.selection.namespaces.is_empty());
        let names: Vec<Value> = inside.iter().map(|kind| (&kind.name).into()).collect();
        let selected = compiler.filter(&self.selected_namespaces(builtin::pods())?);
        let mut conditions = vec![all([compiler.one_of("t.resource", &names), selected, self.in_clusters(compiler)])];
        for kind in outside.into_iter().filter(|kind| self.within_namespaces(kind).is_ok()) {
            let resource = compiler.args.bind(&kind.name);
            conditions.push(format!("t.resource = {resource} AND {}", self.selects(compiler, kind)?));
        }
        Ok(all([any(conditions), self.permits_entry(compiler)]))
    }

    /// Finds who changed the objects, when they last did, and which were deleted.
    async fn sum_up(&mut self, stretch: &Stretch<'_>, objects: &mut BTreeMap<i64, Changed>) -> Result<(), Error> {
        let mut compiler = Compiler::new(self.tx.dialect());
        let sql = format!(
            "SELECT e.object_id, e.op, e.manager, max(e.observed_at), max(e.body_bytes) FROM kt_log e \
             WHERE {} AND e.op <> 'added' AND e.id > {} AND e.id <= {} AND {} GROUP BY 1, 2, 3",
            compiler.one_of("e.object_id", &objects.keys().copied().map(Value::Int).collect::<Vec<_>>()),
            compiler.args.bind(stretch.low),
            compiler.args.bind(stretch.high),
            stretch.matters("e"),
        );
        let rows: Vec<(i64, String, Option<String>, Millis, i64)> = self.tx.fetch(&sql, &compiler.args).await?;
        for (object_id, op, manager, at, body_bytes) in rows {
            let Some(object) = objects.get_mut(&object_id) else { continue };
            let is_delete = op == Op::Deleted.name();
            object.is_deleted |= is_delete;
            object.managers.extend(manager.filter(|_| !is_delete));
            (object.times[1], object.body_bytes) = (object.times[1].max(at), object.body_bytes.max(body_bytes));
        }
        Ok(())
    }

    /// Each object's first entry, with its row if it has a difference to show.
    async fn compare_ends(
        &mut self,
        stretch: &Stretch<'_>,
        objects: Vec<Changed>,
    ) -> Result<Vec<(i64, Option<Row>)>, Error> {
        let sizes: Vec<(i64, i64)> = objects.iter().map(|object| (object.id, 2 * object.body_bytes)).collect();
        let counts: Vec<usize> = runs_by_size(&sizes).map(|run| run.len()).collect();
        let (mut objects, mut rows) = (objects.into_iter(), Vec::new());
        for count in counts {
            let run: Vec<Changed> = objects.by_ref().take(count).collect();
            let compared =
                run.iter().filter(|object| self.was_only_listed(object) || !(object.is_added || object.is_deleted));
            let ids: Vec<Value> = compared.flat_map(|object| object.ends.map(Value::Int)).collect();
            let bodies = chain::bodies(&mut self.tx, &ids).await?;
            for object in run {
                let ends = object.ends.map(|id| bodies.get(&id));
                rows.push((object.id, self.net_row(stretch, object, ends)?));
            }
        }
        Ok(rows)
    }

    /// Whether the object was added by its stream's first list, and so may be far older than its entry.
    fn was_only_listed(&self, object: &Changed) -> bool {
        let cluster = self.clusters.get(&cluster_of(object.id));
        let own = self.streams.iter().filter(|own| Some(&own.cluster) == cluster && own.resource == object.resource);
        let mut own = own.filter(|stream| object.namespace.is_empty() || stream.covers(&object.namespace));
        object.is_added && own.all(|stream| stream.first_synced_at.is_none_or(|synced| object.times[0] <= synced))
    }

    fn net_row(&self, stretch: &Stretch, object: Changed, ends: [Option<&Arc<str>>; 2]) -> Result<Option<Row>, Error> {
        let [old, new] = ends.map(|body| body.and_then(|body| Json::parse(body).ok()));
        let created_at = old.as_ref().and_then(|old| time::parse_rfc3339(old["metadata"]["creationTimestamp"].text()?));
        let is_added = object.is_added && created_at.is_none_or(|at| at > stretch.from);
        let (op, fields) = match (is_added, object.is_deleted) {
            (true, true) if !stretch.with_noise => return Ok(None),
            (true, true) => ("transient", Value::Null),
            (true, false) => (Op::Added.name(), Value::Null),
            (false, true) => (Op::Deleted.name(), Value::Null),
            (false, false) => {
                let (old, new) = old.zip(new).ok_or(Error::DamagedLog(seq_of(object.id)))?;
                let mut fields = diff::fields(&old, &new);
                fields.retain(|field| stretch.with_noise || !is_noisy_field(&field.path));
                if fields.is_empty() {
                    return Ok(None);
                }
                (Op::Modified.name(), Value::json(&fields))
            }
        };
        let Changed { id, resource, namespace, name, uid, times: [first, last], managers, .. } = object;
        Ok(Some(vec![
            self.cluster_name(&cluster_of(id).into()),
            op.into(),
            resource.into(),
            Some(namespace).filter(|namespace| !namespace.is_empty()).into(),
            name.into(),
            uid.into(),
            first.into(),
            last.into(),
            Value::list(managers),
            fields,
        ]))
    }
}
