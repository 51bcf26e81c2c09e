//! What the HTTP server counts.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use super::{Labels, add};

const BUCKETS: [f64; 12] = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0];

pub struct Requests {
    durations: Family<Labels<1>, Histogram>,
    answers: Family<Labels<2>, Counter>,
    pub connections: Gauge,
    pub connection_limit: Gauge,
}

impl Requests {
    pub(super) fn new(registry: &mut Registry) -> Requests {
        let durations: Family<_, _> = Family::new_with_constructor(|| Histogram::new(BUCKETS));
        Requests {
            durations: add(registry, "request_duration_seconds", "The time until an answer begins", durations),
            answers: add(registry, "requests", "Requests answered", Family::default()),
            connections: add(registry, "connections", "Open connections", Gauge::default()),
            connection_limit: add(registry, "connection_limit", "The most that may be open", Gauge::default()),
        }
    }

    /// `route` is a template, never a path.
    pub fn note(&self, route: &str, code: &str, took: Duration) {
        self.durations.get_or_create(&[("route", route.into())]).observe(took.as_secs_f64());
        self.answers.get_or_create(&[("route", route.into()), ("code", code.into())]).inc();
    }
}
