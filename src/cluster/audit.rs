//! Audits: lists at exactly a stream's position, which find what no watch shows, and when they are due.
//!
//! A cluster that was restored from a backup and has overtaken the position again resumes a watch without complaint.

use std::cmp::Ordering;
use std::time::Duration;

use http::StatusCode;
use tokio::time::Instant;

use super::client::JSON;
use super::{Cluster, Error, Sink, Target, version};
use crate::model::stream::{Arrival, AuditInterval, ListCause, Signal};

/// An audit that is wanted soon comes within this share of the interval, so that streams do not list at once.
const SOON: f64 = 1.0 / 12.0;

/// When a stream is next audited.
#[derive(Clone, Copy, Debug)]
pub struct Audits {
    interval: Duration,
    due: Instant,
    /// Whether the stream may be called live only after its audit.
    pub(super) comes_first: bool,
}

impl Audits {
    /// For a stream whose last complete list is `age` old. One that is followed only `until_live` has an audit first
    /// if that is due, and otherwise none.
    pub fn new(interval: AuditInterval, age: Duration, until_live: bool) -> Option<Audits> {
        let interval = interval.0.filter(|interval| !until_live || age >= *interval)?;
        let mut audits = Audits { interval, due: Instant::now(), comes_first: until_live };
        if !until_live {
            audits.due += audits.usual_pause().saturating_sub(age).max(audits.short_pause());
        }
        Some(audits)
    }

    pub(super) fn remaining(&self) -> Duration {
        self.due.saturating_duration_since(Instant::now())
    }

    pub(super) fn restart(&mut self) {
        (self.due, self.comes_first) = (Instant::now() + self.usual_pause(), false);
    }

    pub(super) fn hasten(&mut self) {
        self.due = self.due.min(Instant::now() + self.short_pause());
    }

    fn usual_pause(&self) -> Duration {
        self.interval.mul_f64(0.75 + fastrand::f64() / 2.0)
    }

    fn short_pause(&self) -> Duration {
        self.interval.mul_f64(SOON * (0.1 + fastrand::f64() * 0.9))
    }
}

impl Cluster {
    /// Why the stream needs an ordinary list, if the server cannot give one at this position.
    pub(super) async fn obstacle_to_audit(&self, target: &Target, position: &str) -> Result<Option<ListCause>, Error> {
        // This read also brings the server's cache up to date, and with it the next bookmark. So if the position of a
        // quiet stream has been compacted, the next attempt has a newer one.
        if version::compare(&self.current_version(target).await?, position) == Some(Ordering::Less) {
            return Ok(Some(ListCause::Rewound));
        }
        match self.version_of(&exactly_at(target, position, 1)).await {
            Ok(version) if version == position => Ok(None),
            Err(error) if !error.is(StatusCode::BAD_REQUEST) && !error.is(StatusCode::UNPROCESSABLE_ENTITY) => {
                Err(error)
            }
            // An aggregated API may ignore the version, or refuse it.
            _ => Ok(Some(ListCause::Check)),
        }
    }

    /// Sends the objects as they were at the position, and then the audit's end.
    pub(super) async fn audit(&self, target: &Target, position: &str, sink: &mut impl Sink) -> Result<(), Error> {
        let url = exactly_at(target, position, self.tuning.page_size);
        let outcome = match self.open(&url, JSON, self.tuning.list_silence).await {
            Ok(first_page) => self.read_pages(target, first_page, Arrival::Audited, sink).await.map(drop),
            Err(error) => Err(error),
        };
        sink.signal(Signal::AuditEnded { is_complete: outcome.is_ok() }).await;
        outcome
    }
}

fn exactly_at(target: &Target, version: &str, limit: u32) -> String {
    target.url(&[("limit", &limit.to_string()), ("resourceVersion", version), ("resourceVersionMatch", "Exact")])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn audits_are_spread_out_even_when_all_are_overdue() {
        let (hourly, minute) = (AuditInterval::default(), Duration::from_secs(60));
        for (age, earliest, latest) in [(0, 44, 75), (30, 14, 45), (600, 0, 5)] {
            let wait = |_| Audits::new(hourly, minute * age, false).unwrap().remaining();
            let mut waits: Vec<Duration> = (0..200).map(wait).collect();
            waits.sort();
            assert!(waits[0] >= minute * earliest && waits[199] <= minute * latest, "{waits:?}");
            assert!(waits[199] - waits[0] > minute, "{waits:?}");
        }
        assert!(Audits::new(hourly, minute * 59, true).is_none());
        assert!(Audits::new(hourly, minute * 60, true).unwrap().remaining().is_zero());
        assert!(Audits::new("never".parse().unwrap(), minute * 600, false).is_none());
    }
}
