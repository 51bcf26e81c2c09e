//! The bodies of log entries, each unpacked along its chain: the object's entries since its last whole body.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::log::seq_of;
use super::{Error, codec};
use crate::db::{Args, Tx, args};
use crate::model::Value;

/// The body that each of these entries logged, by the entry's id, in two statements however many there are. A
/// `deleted` entry has the object's last body; gaps and unknown ids are left out.
///
/// The result is in memory at once, so split many ids with [`runs_by_size`](super::log::runs_by_size).
pub async fn bodies(tx: &mut Tx, ids: &[Value]) -> Result<HashMap<i64, Arc<str>>, Error> {
    // The index on `object_id` leaves out the `added` entry, whose id is the object's own.
    let mut args = Args::default();
    let sql = format!(
        "SELECT w.id, w.object_id, coalesce((SELECT b.id FROM kt_log b WHERE b.object_id = w.object_id \
         AND b.cluster_id = w.cluster_id AND b.op <> 'added' AND b.id <= w.id AND b.depth = 0 \
         ORDER BY b.id DESC LIMIT 1), w.object_id) \
         FROM kt_log w WHERE {} AND w.object_id IS NOT NULL",
        args.one_of(tx.dialect(), "w.id", ids)
    );
    let wanted: Vec<(i64, i64, i64)> = tx.fetch(&sql, &args).await?;
    let mut chains = BTreeMap::new();
    for &(id, object_id, whole) in &wanted {
        let [.., last] = chains.entry(whole).or_insert([object_id, whole, id]);
        *last = id.max(*last);
    }
    let [object_id, whole, last] = [0, 1, 2].map(|part| format!("CAST(k.value ->> {part} AS BIGINT)"));
    let links =
        format!("SELECT {whole}, e.id, e.body FROM {} CROSS JOIN kt_log e", tx.dialect().json_elements("$1", "k"));
    let sql = format!(
        "{links} WHERE e.id = {whole} UNION ALL \
         {links} WHERE e.object_id = {object_id} AND e.op <> 'added' AND e.id > {whole} AND e.id <= {last}"
    );
    let mut links: Vec<(i64, i64, Vec<u8>)> =
        tx.fetch(&sql, &args![Value::json(&chains.values().collect::<Vec<_>>())]).await?;
    links.sort_unstable_by_key(|(whole, id, _)| (*whole, *id));

    let mut bodies: HashMap<i64, Option<Arc<str>>> = wanted.iter().map(|(id, ..)| (*id, None)).collect();
    let mut previous: Arc<str> = Arc::default();
    for (whole, id, packed) in links {
        let body = codec::unpack(&packed, (id != whole).then_some(&previous));
        previous = body.map_err(|_| Error::DamagedLog(seq_of(id)))?.into();
        bodies.entry(id).and_modify(|body| *body = Some(previous.clone()));
    }
    bodies.into_iter().map(|(id, body)| Ok((id, body.ok_or(Error::DamagedLog(seq_of(id)))?))).collect()
}
