//! What a stretch of one cluster's log did to the objects of one kind: a step for each entry and object.
//!
//! An entry changes its own object's row. A ReplicaSet's or a Job's can also change the workload of its pods, which
//! no body holds, so that is read from the pods' versions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;

use super::Snapshot;
use super::changes::{MAX_SCAN, room_for};
use super::compile::Compiler;
use super::position::{Mark, Position};
use crate::db::{Args, args};
use crate::kinds::{Kind, Row, builtin};
use crate::model::Value;
use crate::model::time::Millis;
use crate::store::log::{Op, seq_of};
use crate::store::projection::{INTERMEDIATE_OWNERS, WORKLOAD_COLUMNS, set_workload};
use crate::store::{Error, schema};

const MAX_STEPS: usize = 500;

pub struct Step {
    pub entry_id: i64,
    pub at: Millis,
    pub op: Op,
    pub object_id: i64,
    /// Whether the entry is about this object, and not about its owner.
    pub is_own: bool,
    /// The object's last entry before this one.
    pub previous_id: Option<i64>,
}

pub struct Stretch {
    pub steps: Vec<Step>,
    /// Passes all the steps.
    pub end: Mark,
    /// The workload of each version of a pod, by the pod's id and the id of the entry that began the version.
    workloads: BTreeMap<(i64, i64), [Value; 2]>,
}

/// An entry's id, time, op, object, resource and name.
type Entry = (i64, Millis, String, i64, String, String);

/// The resources whose entries can change a kind's rows.
pub fn causes(kind: &Kind) -> Vec<Arc<str>> {
    let owners = INTERMEDIATE_OWNERS.into_iter().filter(|_| kind.name == builtin::pods().name);
    owners.map(Arc::from).chain([kind.name.clone()]).collect()
}

impl Step {
    pub fn mark(&self, cluster_id: i64) -> Mark {
        let partly = (!self.is_own).then_some(self.object_id);
        Mark { cluster_id, seq: seq_of(self.entry_id) - i64::from(partly.is_some()), partly }
    }
}

impl Stretch {
    /// Gives a pod's row the workload that it had once this entry was applied.
    pub fn fill_workload(&self, row: &mut Row, object_id: i64, entry_id: i64) {
        let version = self.workloads.range((object_id, 0)..=(object_id, entry_id)).next_back();
        set_workload(row, version.into_iter().flat_map(|(_, workload)| workload).cloned());
    }
}

impl Snapshot {
    /// The steps that follow `position`, as many as a batch has room for.
    pub(super) async fn stretch(
        &mut self,
        kind: &Kind,
        position: &Position,
        cluster_id: i64,
        head: i64,
    ) -> Result<Stretch, Error> {
        let (after, mut compiler) = (position.seq(cluster_id), Compiler::new(self.tx.dialect()));
        let up_to = head.min(after + MAX_SCAN);
        let sql = format!(
            "SELECT t.id, t.observed_at, t.op, t.object_id, t.resource, t.name FROM kt_log t \
             WHERE {} AND t.object_id IS NOT NULL ORDER BY t.id LIMIT {MAX_STEPS}",
            self.in_log(&mut compiler, &causes(kind), Some(kind), cluster_id, (after, up_to))
        );
        let entries: Vec<Entry> = self.tx.fetch(&sql, &compiler.args).await?;
        let seq = entries.get(MAX_STEPS - 1).map_or(up_to, |last| seq_of(last.0));
        let own = entries.iter().filter(|entry| entry.4 == *kind.name).filter_map(
            |&(entry_id, at, ref op, object_id, ..)| {
                Some(Step { entry_id, at, op: Op::from_name(op)?, object_id, is_own: true, previous_id: None })
            },
        );
        let end = Mark { cluster_id, seq, partly: None };
        let mut stretch = Stretch { steps: own.collect(), end, workloads: BTreeMap::new() };
        if kind.name == builtin::pods().name {
            self.add_workloads(&mut stretch, &entries).await?;
        }
        let seen = position.partly.get(&cluster_id).map(|object_id| (after + 1, *object_id));
        stretch.steps.retain(|step| Some((seq_of(step.entry_id), step.object_id)) > seen);
        stretch.steps.sort_unstable_by_key(|step| (step.entry_id, step.object_id));

        let found = stretch.steps.len();
        stretch.steps.truncate(MAX_STEPS);
        let sizes = self.find_previous(&mut stretch.steps).await?;
        stretch.steps.truncate(room_for(sizes.into_iter()));
        if let Some(last) = stretch.steps.last().filter(|_| stretch.steps.len() < found) {
            stretch.end = last.mark(cluster_id);
        }
        Ok(stretch)
    }

    /// Loads the workloads of the pods that the entries touch, and adds a step for each that an owner's entry revised.
    async fn add_workloads(&mut self, stretch: &mut Stretch, entries: &[Entry]) -> Result<(), Error> {
        let (Some(first), Some(last)) = (entries.first(), entries.last()) else { return Ok(()) };
        let (table, dialect) = (&builtin::pods().layout.table, self.tx.dialect());
        let of_owners = || entries.iter().filter(|entry| INTERMEDIATE_OWNERS.contains(&entry.4.as_str()));
        let mut pods: BTreeSet<i64> = stretch.steps.iter().map(|step| step.object_id).collect();
        let names: Vec<Value> = of_owners().map(|entry| (&entry.5).into()).collect();
        if !names.is_empty() {
            // A revision ends a version at the time of its entry.
            let mut args = args![first.1, last.1, stretch.end.cluster_id];
            let sql = format!(
                "SELECT id FROM kt_{}_past WHERE until_at BETWEEN $1 AND $2 AND cluster_id = $3 AND {}",
                table.name,
                args.one_of(dialect, "owner_name", &names)
            );
            pods.extend(self.tx.fetch::<(i64,)>(&sql, &args).await?.into_iter().map(|(id,)| id));
        }
        if pods.is_empty() {
            return Ok(());
        }
        let mut args = Args::default();
        let pods = args.one_of(dialect, "id", &pods.into_iter().map(Value::Int).collect::<Vec<_>>());
        let condition = format!(" WHERE {pods} AND since_id <= {}", args.bind(last.0));
        let versions = schema::versions_of(table, &condition, &format!(" AND until_at >= {}", args.bind(first.1)));
        let sql = format!("SELECT id, since_id, {} FROM {versions} t", WORKLOAD_COLUMNS.join(", "));
        let versions: Vec<(i64, i64, Option<String>, Option<String>)> = self.tx.fetch(&sql, &args).await?;
        let times: HashMap<i64, Millis> = of_owners().map(|entry| (entry.0, entry.1)).collect();
        for (object_id, entry_id, kind, name) in versions {
            stretch.workloads.insert((object_id, entry_id), [kind.into(), name.into()]);
            let revision =
                |at: &Millis| Step { entry_id, at: *at, op: Op::Modified, object_id, is_own: false, previous_id: None };
            stretch.steps.extend(times.get(&entry_id).map(revision));
        }
        Ok(())
    }

    /// Sets each step's `previous_id`, and returns the size of the bodies that each needs.
    async fn find_previous(&mut self, steps: &mut [Step]) -> Result<Vec<i64>, Error> {
        if steps.is_empty() {
            return Ok(Vec::new());
        }
        let [object_id, entry_id] = [0, 1].map(|part| format!("CAST(k.value ->> {part} AS BIGINT)"));
        let sql = format!(
            "SELECT {object_id}, {entry_id}, p.id, p.body_bytes + e.body_bytes FROM {} CROSS JOIN kt_log e \
             CROSS JOIN kt_log p WHERE e.id = {entry_id} AND p.cluster_id = e.cluster_id \
             AND p.id = coalesce((SELECT b.id FROM kt_log b WHERE b.object_id = {object_id} AND b.op <> 'added' \
             AND b.cluster_id = e.cluster_id AND b.id < {entry_id} ORDER BY b.id DESC LIMIT 1), {object_id})",
            self.tx.dialect().json_elements("$1", "k")
        );
        let keys: Vec<(i64, i64)> = steps.iter().map(|step| (step.object_id, step.entry_id)).collect();
        let rows: Vec<(i64, i64, i64, i64)> = self.tx.fetch(&sql, &args![Value::json(&keys)]).await?;
        let found: HashMap<(i64, i64), (i64, i64)> =
            rows.into_iter().map(|(object_id, entry_id, id, bytes)| ((object_id, entry_id), (id, bytes))).collect();
        let set = |step: &mut Step| {
            let &(id, bytes) =
                found.get(&(step.object_id, step.entry_id)).ok_or(Error::DamagedLog(seq_of(step.entry_id)))?;
            step.previous_id = (step.op != Op::Added).then_some(id);
            Ok(bytes)
        };
        steps.iter_mut().map(set).collect()
    }
}
