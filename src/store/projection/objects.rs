//! The table of current bodies.

use std::collections::BTreeMap;

use crate::db::{OnConflict, Tx};
use crate::model::Value;
use crate::store::log::{Change, Op};
use crate::store::{Error, codec, schema};

pub async fn write(tx: &mut Tx, cluster_id: i64, changes: &[Change]) -> Result<(), Error> {
    let mut outcomes: BTreeMap<i64, (bool, &Change)> = BTreeMap::new();
    for change in changes {
        outcomes.entry(change.object_id).or_insert((change.is_first, change)).1 = change;
    }
    let (mut deleted, mut inserted, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
    for (id, (is_new, last)) in outcomes {
        match (is_new, last.op) {
            (true, Op::Deleted) => {}
            (false, Op::Deleted) => deleted.push(Value::Int(id)),
            (true, _) => inserted.push(row(cluster_id, last)),
            (false, _) => replaced.push(row(cluster_id, last)),
        }
    }
    let shape = schema::objects();
    // Deletes go first, since a new object may have the name of a deleted one.
    super::delete(tx, &shape.name, cluster_id, &deleted, "TRUE").await?;
    tx.insert(&shape, replaced, OnConflict::Refresh).await?;
    Ok(tx.insert(&shape, inserted, OnConflict::Fail).await?)
}

fn row(cluster_id: i64, change: &Change) -> Vec<Value> {
    let object = &change.object;
    let place = [change.object_id, cluster_id, change.depth, codec::checksum(&object.body)].map(Value::Int);
    place
        .into_iter()
        .chain(object.identity())
        .chain([object.rows.problem.as_ref().into(), (&object.body).into()])
        .collect()
}
