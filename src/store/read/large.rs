//! Keeping a page of whole objects small, however large each is.
//!
//! A page's statement gives a stub in place of each large body, so only those that the page has room for are read.

use foldhash::HashMap;

use super::Snapshot;
use crate::db::{self, Args, MAX_RESULT_MIB};
use crate::model::Value;
use crate::query::{ListQuery, Output};
use crate::store::Error;

/// A page that may end early does so with the object that takes it past this size.
const PAGE_BYTES: i64 = 8 << 20;

/// For a row `o` of `kt_objects`: its body or, past 32 KiB, its id and its size.
pub(super) const BODY_OR_STUB: &str = "CASE WHEN octet_length(o.body) <= 32768 THEN o.body \
    ELSE CAST(o.id AS TEXT) || ' ' || CAST(octet_length(o.body) AS TEXT) END";

fn stub(row: &[Value]) -> Option<(i64, i64)> {
    let (id, bytes) = row.last()?.text().filter(|text| !text.starts_with('{'))?.split_once(' ')?;
    Some((id.parse().ok()?, bytes.parse().ok()?))
}

/// How many objects of these sizes the query's page holds.
pub(super) fn room(query: &ListQuery, sizes: impl Iterator<Item = i64>) -> Result<usize, Error> {
    let mut bytes = 0;
    for (count, size) in (1..).zip(sizes) {
        bytes += size;
        if query.may_end_early && bytes > PAGE_BYTES {
            return Ok(count);
        } else if bytes > (MAX_RESULT_MIB as i64) << 20 {
            return Err(db::Error::TooLarge(format!("{MAX_RESULT_MIB} MiB")).into());
        }
    }
    Ok(query.limit)
}

impl Snapshot {
    /// Puts bodies in place of the stubs at the ends of rows, and returns how many rows the page holds at most.
    pub(super) async fn fetch_large_bodies(
        &mut self,
        query: &ListQuery,
        rows: &mut [Vec<Value>],
    ) -> Result<usize, Error> {
        if query.output != Output::Objects || rows.iter().all(|row| stub(row).is_none()) {
            return Ok(query.limit);
        }
        let limit = room(query, rows.iter().take(query.limit).map(|row| stub(row).map_or(0, |(_, bytes)| bytes)))?;
        let mut places: HashMap<i64, &mut Value> =
            rows.iter_mut().take(limit).filter_map(|row| Some((stub(row)?.0, row.last_mut()?))).collect();
        let mut args = Args::default();
        let ids = args.one_of(self.tx.dialect(), "id", &places.keys().copied().map(Value::Int).collect::<Vec<_>>());
        for (id, body) in self.tx.fetch(&format!("SELECT id, body FROM kt_objects WHERE {ids}"), &args).await? {
            places.entry(id).and_modify(|place| **place = Value::Text(body));
        }
        Ok(limit)
    }
}
