//! Loading saved objects into a cluster of their own, through the redaction, queue and writer that sync uses.

mod documents;
mod input;
mod json;
mod loader;
mod resolve;
mod sources;
mod yaml;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

use crate::redact::Rules;
use crate::store::write::{Claim, ClusterWriter, Source};
use crate::store::{self, Store};
use crate::sync::{Error, queue};
use loader::Loader;
pub use sources::{Sources, Unreadable, open};

/// A transaction takes further batches for this long, since each commit rewrites index pages.
const TRANSACTION: Duration = Duration::from_millis(400);

pub struct Settings {
    pub cluster: String,
    /// If there are any, they replace the cluster's labels.
    pub labels: Vec<(String, String)>,
    /// For objects that live in a namespace but name none.
    pub namespace: String,
    pub rules: Rules,
    /// Counts the bytes read.
    pub progress: Arc<AtomicU64>,
}

#[derive(Debug, Default)]
pub struct Outcome {
    /// How many objects of each resource were loaded.
    pub loaded: BTreeMap<Arc<str>, u64>,
    /// How many files, documents and items were refused.
    pub refused: u64,
    /// Where the first of those are, and what is wrong with them. No value is quoted.
    pub faults: Vec<String>,
}

/// Loads all that can be read. What cannot is reported in the outcome; an error is the store's.
pub async fn import(store: &Store, sources: Sources, settings: Settings) -> Result<Outcome, Error> {
    let catalog = store.catalog().await?;
    let claim = Claim { cluster: &settings.cluster, source: Source::Import, rules: &settings.rules.version() };
    let mut writer = store.claim(claim).await?;
    if !settings.labels.is_empty() {
        writer.set_labels(&settings.labels.iter().map(|(key, value)| (&**key, &**value)).collect()).await?;
    }
    writer.expect_imports(crate::kinds::builtin::all());
    let (writer, (sender, mut queue)) = (Arc::new(Mutex::new(writer)), queue::Budget::default().channel());
    let stop = CancellationToken::new();
    let _stop_reading = stop.clone().drop_guard();
    let loader = Loader::new(settings, catalog, writer.clone(), sender);
    let mut reading = tokio::task::spawn_blocking(move || loader.load(&sources, &stop));
    let outcome = loop {
        tokio::select! {
            biased;
            () = queue.arrival() => write(&mut *writer.lock().await, &mut queue).await?,
            outcome = &mut reading => break outcome?,
        }
    };
    // The last messages may have been sent between the two looks.
    while let Ok(()) = tokio::time::timeout(Duration::ZERO, queue.arrival()).await {
        write(&mut *writer.lock().await, &mut queue).await?;
    }
    if let Some(writer) = Arc::into_inner(writer) {
        writer.into_inner().release().await?;
    }
    Ok(outcome)
}

async fn write(writer: &mut ClusterWriter, queue: &mut queue::Receiver) -> Result<(), store::Error> {
    let (mut transaction, started) = (writer.begin().await?, Instant::now());
    while let Some(queue::Batch { messages, room }) = queue.batch().await {
        transaction.apply(messages).await?;
        drop(room);
        if started.elapsed() > TRANSACTION {
            break;
        }
    }
    transaction.commit().await
}
