//! A page at a past time that needs more than past rows have: whole objects, or columns with no history.

use std::collections::BTreeMap;

use futures::future::BoxFuture;

use super::last_entry;
use crate::db::args;
use crate::model::{Json, Type, Value};
use crate::query::{Field, ListQuery, Output};
use crate::store::log::{cluster_of, entry_id, runs_by_size, seq_of};
use crate::store::read::{Item, Page, Snapshot, large};
use crate::store::{Error, chain};

const OBJECT_ID: Field = Field::Column("id", Type::Int);

impl Snapshot {
    pub(in crate::store::read) fn needs_the_log(&self, query: &ListQuery) -> bool {
        self.selection.at.is_some()
            && match &query.output {
                Output::Objects => true,
                Output::Fields(fields) => !fields.iter().all(|field| self.is_kept(&query.kind, field)),
            }
    }

    /// Lists what past rows have, with each object's id, and then takes the rest from the bodies in the log.
    pub(in crate::store::read) fn list_from_log<'a>(
        &'a mut self,
        query: &'a ListQuery,
    ) -> BoxFuture<'a, Result<Page, Error>> {
        Box::pin(async move {
            let fields = if let Output::Fields(fields) = &query.output { &fields[..] } else { &[] };
            let is_kept: Vec<bool> = fields.iter().map(|field| self.is_kept(&query.kind, field)).collect();
            let stand_ins = fields.iter().zip(&is_kept).map(|(field, kept)| if *kept { field } else { &OBJECT_ID });
            let mut rows = query.clone();
            rows.output = Output::Fields(stand_ins.cloned().chain([OBJECT_ID]).collect());
            let mut page = self.list(&rows).await?;

            let object_id = |item: &Item| item.values.last()?.int();
            let mut entries = self.entries_then(page.items.iter().filter_map(object_id).collect()).await?;
            if query.output == Output::Objects {
                let sizes: BTreeMap<i64, i64> = entries.values().copied().collect();
                let size = |item| object_id(item).and_then(|id| sizes.get(&id).copied()).unwrap_or(0);
                rows.limit = large::room(query, page.items.iter().map(size))?;
            }
            if rows.limit < page.items.len() {
                page = self.list(&rows).await?;
            }

            let ids = page.items.iter_mut().filter_map(|item| Some((item.values.pop()?.int()?, &mut item.values)));
            let mut by_object: BTreeMap<i64, &mut Vec<Value>> = ids.collect();
            entries.retain(|_, (object, _)| by_object.contains_key(object));
            let sizes: Vec<(i64, i64)> = entries.iter().map(|(id, (_, bytes))| (*id, *bytes)).collect();
            for ids in runs_by_size(&sizes) {
                for (id, body) in chain::bodies(&mut self.tx, &ids).await? {
                    let Some(values) = entries.get(&id).and_then(|(object, _)| by_object.remove(object)) else {
                        continue;
                    };
                    if query.output == Output::Objects {
                        values.push(Value::Text(body));
                        continue;
                    }
                    let object = Json::parse(&body).map_err(|_| Error::DamagedLog(seq_of(id)))?;
                    let row = query.kind.layout.rows(&object).main;
                    for ((value, field), _) in values.iter_mut().zip(fields).zip(&is_kept).filter(|(_, kept)| !**kept) {
                        *value = match field {
                            Field::Annotation(key) => object["metadata"]["annotations"][key.as_str()].text().into(),
                            _ => query.kind.layout.table.position(field.column()).map(|at| row[at].clone()).into(),
                        };
                    }
                }
            }
            by_object.into_keys().next().map_or(Ok(()), |lost| Err(Error::DamagedLog(seq_of(lost))))?;
            Ok(page)
        })
    }

    /// The entry that each object was at, at the snapshot's position: by its id, the object's id and the body's size.
    async fn entries_then(&mut self, objects: Vec<i64>) -> Result<BTreeMap<i64, (i64, i64)>, Error> {
        let (dialect, object_id) = (self.tx.dialect(), "CAST(k.value ->> 0 AS BIGINT)");
        let entry = format!("t.id = {} AND t.cluster_id = $2", last_entry("$2", object_id, "$3"));
        let (keys, entry) = (dialect.json_elements("$1", "k"), dialect.look_up("kt_log", "t", &entry));
        let sql = format!("SELECT t.id, t.object_id, t.body_bytes FROM {keys} {entry}");
        let mut entries = BTreeMap::new();
        for (&cluster_id, &head) in &self.position.heads {
            let keys: Vec<[i64; 1]> =
                objects.iter().filter(|id| cluster_of(**id) == cluster_id).map(|id| [*id]).collect();
            if !keys.is_empty() {
                let args = args![Value::json(&keys), cluster_id, entry_id(cluster_id, head)];
                let rows: Vec<(i64, i64, i64)> = self.tx.fetch(&sql, &args).await?;
                entries.extend(rows.into_iter().map(|(id, object_id, bytes)| (id, (object_id, bytes))));
            }
        }
        Ok(entries)
    }
}
