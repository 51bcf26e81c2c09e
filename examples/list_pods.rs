//! Lists the pods in a store, those with the most restarts first.
//!
//! ```sh
//! cargo run --example list_pods -- kubetables.db 'restarts>0'
//! ```

use std::error::Error;
use std::io::Write;

use kubetables::model::time;
use kubetables::query::{Field, ListQuery, Output, Selection, SortKey, conditions};
use kubetables::store::{Mode, Store};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let (db, conditions) = (args.next().ok_or("usage: list_pods DB [CONDITIONS]")?, args.next().unwrap_or_default());
    tokio::runtime::Runtime::new()?.block_on(list_pods(&db, &conditions, &mut std::io::stdout()))
}

pub async fn list_pods(db: &str, conditions: &str, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let store = Store::open(&db.parse()?, Mode::Read).await?;
    let catalog = store.catalog().await?;
    let pods = catalog.find("pods").ok_or("pods are built in")?;
    let (status, restarts) = (Field::find(pods, "status", "fields")?, Field::find(pods, "restarts", "fields")?);

    let mut query = ListQuery::new(pods, Selection::default());
    query.filter = conditions::parse(conditions, pods, time::now())?;
    query.sort = vec![SortKey { field: restarts.clone(), descending: true }];
    query.output = Output::Fields(vec![status, restarts]);

    // All pages of one snapshot show the same moment, even while a sync writes.
    let mut snapshot = store.snapshot_for(&query, &[]).await?;
    if !snapshot.freshness().current {
        eprintln!("note: the store is not live");
    }
    loop {
        let page = snapshot.list(&query).await?;
        for pod in &page.items {
            let (status, restarts) = (pod.values[0].text().unwrap_or("Unknown"), pod.values[1].int().unwrap_or(0));
            writeln!(out, "{}/{}/{} {status} {restarts}", pod.cluster, pod.namespace, pod.name)?;
        }
        let Some(cursor) = page.next else { return Ok(()) };
        query.start = cursor.into();
    }
}
