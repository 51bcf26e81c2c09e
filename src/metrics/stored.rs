//! Metrics that are read from the store at each scrape, so every process on a store reports the same.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;

use super::{Labels, PREFIX, add};
use crate::model::stream::StreamState;
use crate::model::{Value, time};
use crate::query::Params;
use crate::store::read::Status;
use crate::store::read::report::{self, ReportQuery};
use crate::store::{Error, Store};

/// Within Prometheus' default of 10 s, so that a store that hangs does not cost the other metrics.
const DEADLINE: Duration = Duration::from_secs(8);
/// Tenants can make quotas, so only the fullest limits get series.
const FULLEST_QUOTA_LIMITS: &str = "sort=-percent&limit=10000";

type Gauges<const N: usize> = Family<Labels<N>, Gauge<f64, AtomicU64>>;

pub async fn read(store: &Store) -> Registry {
    let mut registry = Registry::with_prefix(PREFIX);
    let reading = async {
        add_size(&mut registry, store).await?;
        add_streams(&mut registry, &store.status().await?);
        add_quotas(&mut registry, store).await
    };
    let failure = match tokio::time::timeout(DEADLINE, reading).await {
        Ok(outcome) => outcome.err().map(|error| error.to_string()),
        Err(_) => Some(format!("it took more than {} s", DEADLINE.as_secs())),
    };
    let is_up = ConstGauge::new(i64::from(failure.is_none()));
    registry.register("store_up", "Whether this scrape could read the store", is_up);
    if let Some(failure) = failure {
        tracing::warn!("cannot read the store for metrics: {failure}");
    }
    registry
}

async fn add_size(registry: &mut Registry, store: &Store) -> Result<(), Error> {
    let size = store.size().await?;
    registry.register("store_size_bytes", "The size of the database", ConstGauge::new(size.database));
    if let Some(bytes) = size.write_ahead_log {
        registry.register("store_wal_size_bytes", "The size of SQLite's write-ahead log", ConstGauge::new(bytes));
    }
    Ok(())
}

fn add_streams(registry: &mut Registry, status: &Status) {
    let states: Gauges<2> = add(registry, "streams", "Followed streams in each state", Family::default());
    let objects: Gauges<3> = add(registry, "stream_objects", "Stored objects", Family::default());
    let help = "The time since a stream's rows were last known to be current";
    let staleness: Gauges<3> = add(registry, "stream_staleness_seconds", help, Family::default());
    let now = time::now();
    for report in &status.streams {
        let stream = &report.status;
        if !stream.is_followed || stream.state == StreamState::Imported {
            continue;
        }
        let cluster = || ("cluster", stream.cluster.clone());
        states.get_or_create(&[cluster(), ("state", stream.state.name().into())]).inc();
        let Some(synced_at) = stream.synced_at else { continue };
        let namespace = stream.namespace.clone().unwrap_or_default();
        let labels = [cluster(), ("resource", stream.resource.clone()), ("namespace", namespace)];
        objects.get_or_create(&labels).set(report.objects as f64);
        staleness.get_or_create(&labels).set((now - synced_at).max(0) as f64 / 1000.0);
    }
}

async fn add_quotas(registry: &mut Registry, store: &Store) -> Result<(), Error> {
    let (report, catalog) = (report::find("quota_usage")?, store.catalog().await?);
    let mut query = ReportQuery::parse(report, &catalog, &mut Params::parse(FULLEST_QUOTA_LIMITS)?, time::now())?;
    let answer = store.snapshot_for_report(&mut query).await?.report(&query).await?;
    registry.register("quota_limits", "Limits in all quotas, with series or not", ConstGauge::new(answer.total));
    let hard: Gauges<4> = add(registry, "quota_hard", "A quota's limit, in cores, bytes or counts", Family::default());
    let used: Gauges<4> = add(registry, "quota_used", "What the stored objects use of it", Family::default());
    for row in &answer.rows {
        let cell = |name| report.columns.iter().position(|column| column.name == name).and_then(|at| row.get(at));
        let label = |name| (name, cell(name).and_then(Value::text).unwrap_or_default().to_owned());
        let labels = ["cluster", "namespace", "quota", "resource"].map(label);
        for (family, name) in [(&hard, "hard"), (&used, "used")] {
            if let Some(amount) = cell(name).and_then(|cell| cell.real().or(cell.int().map(|whole| whole as f64))) {
                family.get_or_create(&labels).set(amount);
            }
        }
    }
    Ok(())
}
