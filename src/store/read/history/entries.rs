//! The changes of every object that had a name, and the deletions of a kind, newest first.

use std::cmp::Reverse;

use super::Walk;
use crate::kinds::common::indexed_text;
use crate::kinds::{Kind, Row};
use crate::model::Type::{Instant, Int, Json, Text};
use crate::model::Value;
use crate::model::time::Millis;
use crate::query::{Bookmark, Field, Stride, digest};
use crate::store::Error;
use crate::store::log::{SEQ_MASK, entry_id};
use crate::store::read::Snapshot;
use crate::store::read::compile::{Compiler, all};

pub const ENTRY_FIELDS: [Field; 11] = [
    Field::Cluster,
    Field::Column("seq", Int),
    Field::Column("observed_at", Instant),
    Field::Column("op", Text),
    Field::Column("resource", Text),
    Field::NAMESPACE,
    Field::NAME,
    Field::Column("uid", Text),
    Field::Column("resource_version", Text),
    Field::Column("manager", Text),
    Field::Column("diff", Json),
];

/// [`ENTRY_FIELDS`], and then the entry's id. Whoever wrote to an object last need not be who deleted it.
fn select() -> String {
    format!(
        "SELECT t.cluster_id, t.id & {SEQ_MASK}, t.observed_at, t.op, t.resource, NULLIF(t.namespace, ''), t.name, t.uid, \
         t.resource_version, CASE WHEN t.op <> 'deleted' THEN t.manager END, t.diff, t.id FROM kt_log t"
    )
}

fn bookmark(row: &Row) -> Option<Bookmark> {
    Some(Bookmark { time: row.get(2)?.int()?, id: row.last()?.int()? })
}

impl Snapshot {
    /// The earliest time for which a selected cluster has the history of a kind. From then on the snapshot's version
    /// follows the horizons too.
    pub async fn history_begins(&mut self, kind: &Kind) -> Result<Option<Millis>, Error> {
        let beginnings = self.beginnings(Some(kind)).await?;
        // Retention changes an answer that goes back as far as it can, and no entry marks that.
        self.version ^= digest(beginnings.values().map(|begins| begins.horizon_seq).collect::<Vec<_>>());
        Ok(beginnings.values().filter_map(|begins| begins.at).min())
    }

    /// None if no object has this name, and none had it since the horizon.
    pub async fn history(&mut self, kind: &Kind, name: &str, stride: Stride) -> Result<Option<Walk>, Error> {
        let mut compiler = Compiler::new(self.tx.dialect());
        let named = format!(
            "t.resource = {} AND t.name = {} AND {}",
            compiler.args.bind(&kind.name),
            compiler.args.bind(indexed_text(Some(name))),
            self.selects(&mut compiler, kind)?
        );
        let sql = format!(
            "SELECT t.id FROM kt_objects t WHERE {named} \
             UNION ALL SELECT t.object_id FROM kt_log t WHERE t.op = 'deleted' AND {named} AND {}",
            self.permits_entry(&mut compiler)
        );
        let objects: Vec<Value> = self.tx.rows(&sql, &compiler.args).await?.into_iter().flatten().collect();
        if objects.is_empty() {
            return Ok(None);
        }
        let mut compiler = Compiler::new(self.tx.dialect());
        let horizon = "SELECT c.horizon_seq FROM kt_clusters c WHERE c.id = t.cluster_id";
        let rest = format!("(t.id & {SEQ_MASK}) > ({horizon}) AND {}", before(&mut compiler, stride));
        let (first, later) = (compiler.one_of("t.id", &objects), compiler.one_of("t.object_id", &objects));
        let sql = format!(
            "{select} WHERE {first} AND {rest} UNION ALL {select} WHERE {later} AND t.op <> 'added' AND {rest} \
             ORDER BY 3 DESC, 12 DESC LIMIT {}",
            compiler.args.bind(stride.limit + 1),
            select = select(),
        );
        let rows = self.tx.rows(&sql, &compiler.args).await?;
        Ok(Some(self.page(rows, stride)))
    }

    pub async fn deletions(&mut self, kind: &Kind, stride: Stride) -> Result<Walk, Error> {
        self.within_namespaces(kind)?;
        let mut rows = Vec::new();
        for (cluster_id, last) in self.last_entries_at(stride.after.map_or(Millis::MAX, |after| after.time)).await? {
            let mut compiler = Compiler::new(self.tx.dialect());
            let sql = format!(
                "{} WHERE t.op = 'deleted' AND t.resource = {} AND t.id > {} AND t.id <= {} AND {} AND {} \
                 ORDER BY t.id DESC LIMIT {}",
                select(),
                compiler.args.bind(&kind.name),
                compiler.args.bind(entry_id(cluster_id, 0)),
                compiler.args.bind(last),
                before(&mut compiler, stride),
                all([self.selects(&mut compiler, kind)?, self.permits_entry(&mut compiler)]),
                compiler.args.bind(stride.limit + 1),
            );
            rows.extend(self.tx.rows(&sql, &compiler.args).await?);
            rows.sort_by_key(|row| Reverse(bookmark(row).map(|place| (place.time, place.id))));
            rows.truncate(stride.limit + 1);
        }
        Ok(self.page(rows, stride))
    }

    fn page(&self, mut rows: Vec<Row>, stride: Stride) -> Walk {
        let has_more = rows.len() > stride.limit;
        rows.truncate(stride.limit);
        let next = rows.last().filter(|_| has_more).and_then(bookmark);
        rows.iter_mut().for_each(|row| self.name_clusters(&ENTRY_FIELDS, row));
        Walk { rows, next }
    }
}

fn before(compiler: &mut Compiler, stride: Stride) -> String {
    let Some(Bookmark { time, id }) = stride.after else { return "TRUE".into() };
    let (time, id) = (compiler.args.bind(time), compiler.args.bind(id));
    format!("(t.observed_at < {time} OR (t.observed_at = {time} AND t.id < {id}))")
}
