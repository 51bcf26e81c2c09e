//! Prometheus metrics: what this process has counted, and what the store says at the time of a scrape.
//!
//! No label takes its value from a request, and none names an object other than a quota.

mod requests;
mod stored;
mod workers;

use std::fmt;
use std::sync::Arc;

use prometheus_client::encoding::text::{encode, encode_registry};
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::{Metric, Registry};

use crate::store::Store;
pub use requests::Requests;
pub use workers::ClusterMeter;
use workers::Workers;

const PREFIX: &str = "kubetables";

type Labels<const N: usize> = [(&'static str, String); N];

/// Clones count together.
#[derive(Clone)]
pub struct Metrics(Arc<Counted>);

struct Counted {
    registry: Registry,
    requests: Requests,
    workers: Workers,
}

impl Default for Metrics {
    fn default() -> Metrics {
        let mut registry = Registry::with_prefix(PREFIX);
        registry.register("build", "The release", Info::new([("version", env!("CARGO_PKG_VERSION"))]));
        let requests = Requests::new(registry.sub_registry_with_prefix("http"));
        let workers = Workers::new(registry.sub_registry_with_prefix("sync"));
        Metrics(Arc::new(Counted { registry, requests, workers }))
    }
}

impl Metrics {
    pub fn requests(&self) -> &Requests {
        &self.0.requests
    }

    /// Every metric, as OpenMetrics text.
    pub async fn scrape(&self, store: &Store) -> Result<String, fmt::Error> {
        let (stored, mut text) = (stored::read(store).await, String::new());
        encode_registry(&mut text, &self.0.registry)?;
        encode(&mut text, &stored)?;
        Ok(text)
    }
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}
