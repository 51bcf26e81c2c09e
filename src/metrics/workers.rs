//! What the workers count. Histograms are for all clusters together, so that a cluster adds few series.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use super::{Labels, Metrics, add};
use crate::model::stream::{ListCause, Signal, StreamState};
use crate::model::time::{self, Millis};
use crate::store::write::{Event, Message};

const BUCKETS: [f64; 10] = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0, 60.0];
const RELIST_CAUSES: [&str; 3] = ["expired", "rewound", "check"];
const ERROR_SOURCES: [&str; 2] = ["stream", "worker"];

pub(super) struct Workers {
    lag: Family<Labels<1>, Gauge<f64, AtomicU64>>,
    queue: Family<Labels<1>, Gauge>,
    objects: Family<Labels<1>, Counter>,
    batches: Family<Labels<1>, Counter>,
    relists: Family<Labels<2>, Counter>,
    errors: Family<Labels<2>, Counter>,
    durations: Histogram,
}

impl Workers {
    pub fn new(registry: &mut Registry) -> Workers {
        let lag = "How long the oldest message of the last transaction took from arrival to commit";
        let durations = Histogram::new(BUCKETS);
        Workers {
            lag: add(registry, "lag_seconds", lag, Family::default()),
            queue: add(registry, "queue_bytes", "The queue's size at the last transaction", Family::default()),
            objects: add(registry, "objects", "Listed objects and changes received", Family::default()),
            batches: add(registry, "batches", "Batches taken from the queue", Family::default()),
            relists: add(registry, "relists", "Lists of streams that had a position", Family::default()),
            errors: add(registry, "errors", "Failed attempts of streams and workers", Family::default()),
            durations: add(registry, "transaction_duration_seconds", "The time to write and commit", durations),
        }
    }
}

/// One cluster's series, which last as long as this does.
pub struct ClusterMeter {
    metrics: Metrics,
    cluster: Labels<1>,
}

impl ClusterMeter {
    /// Counters start at 0, since a rate misses the step from no series to 1.
    pub fn new(metrics: &Metrics, cluster: &str) -> ClusterMeter {
        let meter = ClusterMeter { metrics: metrics.clone(), cluster: [("cluster", cluster.into())] };
        for (family, labels) in meter.counters_of_faults() {
            family.get_or_create_owned(&labels);
        }
        meter
    }

    fn workers(&self) -> &Workers {
        &self.metrics.0.workers
    }

    fn labels(&self, name: &'static str, value: &str) -> Labels<2> {
        let [cluster] = self.cluster.clone();
        [cluster, (name, value.into())]
    }

    fn counters_of_faults(&self) -> impl Iterator<Item = (&Family<Labels<2>, Counter>, Labels<2>)> {
        let relists = RELIST_CAUSES.map(|cause| (&self.workers().relists, self.labels("cause", cause)));
        let errors = ERROR_SOURCES.map(|source| (&self.workers().errors, self.labels("source", source)));
        relists.into_iter().chain(errors)
    }

    pub fn note_batch(&self, messages: &[Message]) {
        let mut objects = 0;
        for message in messages {
            match &message.event {
                Event::Object(..) => objects += 1,
                Event::Signal(Signal::State { state: StreamState::Failed, .. }) => self.note_error("stream"),
                Event::Signal(Signal::ListStarted(ListCause::NoPosition)) => {}
                Event::Signal(Signal::ListStarted(ListCause::Expired)) => self.note_relist("expired"),
                Event::Signal(Signal::ListStarted(ListCause::Rewound)) => self.note_relist("rewound"),
                Event::Signal(Signal::ListStarted(_)) => self.note_relist("check"),
                Event::Signal(_) => {}
            }
        }
        self.workers().objects.get_or_create(&self.cluster).inc_by(objects);
        self.workers().batches.get_or_create(&self.cluster).inc();
    }

    /// `oldest` is when the transaction's first message arrived. A heartbeat has none.
    pub fn note_commit(&self, oldest: Option<Millis>, took: Duration, queued_bytes: usize) {
        let lag = oldest.map_or(0, |oldest| (time::now() - oldest).max(0));
        self.workers().lag.get_or_create(&self.cluster).set(lag as f64 / 1000.0);
        self.workers().queue.get_or_create(&self.cluster).set(queued_bytes as i64);
        if oldest.is_some() {
            self.workers().durations.observe(took.as_secs_f64());
        }
    }

    /// The worker could not reach its cluster or the store, and starts again.
    pub fn note_restart(&self) {
        self.note_error("worker");
    }

    fn note_error(&self, source: &str) {
        self.workers().errors.get_or_create(&self.labels("source", source)).inc();
    }

    fn note_relist(&self, cause: &str) {
        self.workers().relists.get_or_create(&self.labels("cause", cause)).inc();
    }
}

impl Drop for ClusterMeter {
    fn drop(&mut self) {
        let Workers { lag, queue, objects, batches, .. } = self.workers();
        lag.remove(&self.cluster);
        queue.remove(&self.cluster);
        objects.remove(&self.cluster);
        batches.remove(&self.cluster);
        for (family, labels) in self.counters_of_faults() {
            family.remove(&labels);
        }
    }
}
