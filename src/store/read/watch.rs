//! How the answer to a list changes, entry by entry.
//!
//! An object's row before and after each entry is worked out from the logged bodies, and those rows stand in for the
//! kind's table in the list's own condition. So there is one meaning of a filter, for columns without history too.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::changes::Batch;
use super::compile::Compiler;
use super::position::{Footing, Mark, Since, gone};
use super::steps::{Step, Stretch};
use super::{Item, Snapshot};
use crate::db::{Args, Storage};
use crate::model::Value;
use crate::model::time::Millis;
use crate::query::{ListQuery, Output};
use crate::store::log::{Op, seq_of};
use crate::store::write::Observation;
use crate::store::{Error, catalog, chain};

/// What became of an object in the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    /// It is new, or has begun to match.
    Added,
    Modified,
    Deleted,
    /// It still exists, but no longer matches.
    Unmatched,
}

impl Transition {
    pub fn name(self) -> &'static str {
        match self {
            Transition::Added => "added",
            Transition::Modified => "modified",
            Transition::Deleted => "deleted",
            Transition::Unmatched => "unmatched",
        }
    }

    fn of(op: Op, matched: bool, matches: bool) -> Option<Transition> {
        match (matched, matches) {
            _ if op == Op::Deleted => matched.then_some(Transition::Deleted),
            (false, true) => Some(Transition::Added),
            (true, true) => Some(Transition::Modified),
            (true, false) => Some(Transition::Unmatched),
            (false, false) => None,
        }
    }
}

#[derive(Debug)]
pub struct ListEvent {
    pub transition: Transition,
    pub seq: i64,
    pub observed_at: Millis,
    /// The object after the change or, if it was deleted, as it last was.
    pub item: Item,
}

/// One version of one object.
struct Version {
    object_id: i64,
    object: Observation,
}

impl Snapshot {
    /// The next events of a list. Its order and its page play no part.
    pub(super) async fn list_events(&mut self, query: &ListQuery, since: &Since) -> Result<Batch<ListEvent>, Error> {
        // A filter that no list would take is refused before anything has changed.
        self.source(&mut Compiler::new(self.tx.dialect()), &query.kind, &query.filter, None)?;
        let Footing { position: start, bounds, lost_cluster } = self.footing(since).await?;
        if lost_cluster {
            return Err(gone("one of its clusters has been removed, or does not match clusterSelector"));
        }
        let (mut position, mut items) = (start.clone(), Vec::new());
        let touched = self.last_touched(query).await?;
        let mut unread = Vec::new();
        for (&cluster_id, &(_, head)) in &bounds {
            if touched.get(&cluster_id).is_some_and(|seq| *seq > start.seq(cluster_id)) {
                unread.push((cluster_id, head));
            } else {
                position.move_to(cluster_id, head);
            }
        }
        // One cluster to a batch, by lot, so that a flood in one holds up no other.
        if let Some((cluster_id, head)) = fastrand::choice(unread) {
            let stretch = self.stretch(&query.kind, &start, cluster_id, head).await?;
            items = self.events(query, &stretch).await?;
            position.pass(stretch.end);
        }
        let has_more = bounds.iter().any(|(id, (_, head))| position.seq(*id) < *head);
        Ok(Batch { start, items, position, has_more, freshness: self.freshness() })
    }

    /// For each cluster, the last entry that touched the kind's rows in the selected namespaces.
    async fn last_touched(&mut self, query: &ListQuery) -> Result<BTreeMap<i64, i64>, Error> {
        let mut namespaces: Vec<Value> = self.selection.namespaces.iter().map(Value::from).collect();
        if namespaces.is_empty() || !query.kind.resource.namespaced {
            namespaces = vec!["".into()];
        }
        let mut args = Args::default();
        let sql = format!(
            "SELECT cluster_id, max(seq) FROM kt_versions WHERE resource = {} AND {} GROUP BY cluster_id",
            args.bind(&query.kind.name),
            args.one_of(self.tx.dialect(), "namespace", &namespaces)
        );
        Ok(self.tx.fetch(&sql, &args).await?.into_iter().collect())
    }

    async fn events(&mut self, query: &ListQuery, stretch: &Stretch) -> Result<Vec<(Mark, ListEvent)>, Error> {
        if stretch.steps.is_empty() {
            return Ok(Vec::new());
        }
        let cluster_id = stretch.end.cluster_id;
        let body_after = |step: &Step| if step.is_own { Some(step.entry_id) } else { step.previous_id };
        let ids = stretch.steps.iter().flat_map(|step| [step.previous_id, body_after(step)]).flatten();
        let bodies = chain::bodies(&mut self.tx, &ids.map(Value::Int).collect::<Vec<_>>()).await?;
        let kind = catalog::kind_in(&mut self.tx, cluster_id, &query.kind.name).await?.unwrap_or(query.kind.clone());
        // For each step, the version before it if there is one, and then the version after it.
        let mut versions = Vec::new();
        for step in &stretch.steps {
            for (body_id, entry_id) in [(step.previous_id, step.entry_id - 1), (body_after(step), step.entry_id)] {
                let Some(body_id) = body_id else { continue };
                let object = bodies.get(&body_id).and_then(|body| Observation::from_stored(&kind, body.clone()));
                let mut object = object.ok_or(Error::DamagedLog(seq_of(body_id)))?;
                stretch.fill_workload(&mut object.rows.main, step.object_id, entry_id);
                versions.push(Version { object_id: step.object_id, object });
            }
        }
        let mut judged = self.judge(query, cluster_id, &versions).await?.into_iter().zip(versions);
        let cluster: Arc<str> = self.cluster_name(&cluster_id.into()).text().unwrap_or_default().into();
        let event = |step: &Step| {
            let matched = step.previous_id.is_some() && judged.next()?.0.0;
            let ((matches, values), Version { object, .. }) = judged.next()?;
            let transition = Transition::of(step.op, matched, matches)?;
            let values = if query.output == Output::Objects { vec![Value::Text(object.body)] } else { values };
            let item = Item { cluster: cluster.clone(), namespace: object.namespace, name: object.name, values };
            Some((
                step.mark(cluster_id),
                ListEvent { transition, seq: seq_of(step.entry_id), observed_at: step.at, item },
            ))
        };
        Ok(stretch.steps.iter().filter_map(event).collect())
    }

    /// For each version, whether the list would hold it, and its values of the list's fields.
    async fn judge(
        &mut self,
        query: &ListQuery,
        cluster_id: i64,
        versions: &[Version],
    ) -> Result<Vec<(bool, Vec<Value>)>, Error> {
        let own = query.kind.layout.table.columns.iter().map(|column| (column.name, Storage::from(column.ty)));
        let columns: Vec<(&str, Storage)> =
            ["ordinal", "id", "cluster_id"].into_iter().map(|name| (name, Storage::Int)).chain(own).collect();
        let record = |(index, version): (usize, &Version)| {
            let place = [index.into(), version.object_id.into(), cluster_id.into()];
            let cells =
                columns.iter().map(|(name, _)| *name).zip(place.into_iter().chain(version.object.rows.main.clone()));
            cells.filter(|(_, value)| !value.is_null()).collect::<BTreeMap<&str, Value>>()
        };
        let mut compiler = Compiler::new(self.tx.dialect());
        let records = compiler.args.bind(Value::json(&versions.iter().enumerate().map(record).collect::<Vec<_>>()));
        let condition = self.source(&mut compiler, &query.kind, &query.filter, None)?.condition;
        let fields = if let Output::Fields(fields) = &query.output { &fields[..] } else { &[] };
        let outputs: String = fields.iter().map(|field| format!(", {}", compiler.output(field))).collect();
        let sql = format!(
            "SELECT CAST(CASE WHEN {condition} THEN 1 ELSE 0 END AS BIGINT){outputs}, t.ordinal FROM {}",
            compiler.dialect.json_records(&records, &columns, "t")
        );
        let mut rows = self.tx.rows(&sql, &compiler.args).await?;
        rows.sort_by_key(|row| row.last().and_then(Value::int));
        let verdict = |mut row: Vec<Value>| {
            let mut values = row.split_off(1);
            values.pop();
            self.name_clusters(fields, &mut values);
            (row == [Value::Int(1)], values)
        };
        Ok(rows.into_iter().map(verdict).collect())
    }
}
