//! The retry policy: what a stream reports after a setback, and how long it waits.

use std::time::Duration;

use http::StatusCode;
use tokio::time::Instant;

use super::{Error, Tuning};
use crate::model::stream::StreamState;

/// After this long without a setback, pauses start small again.
const CALM: Duration = Duration::from_secs(60);
/// Throttling and expiry are routine after a server's restart, so they count as failure only past this much waiting.
const PATIENCE: Duration = Duration::from_secs(10);
const MAX_RETRY_AFTER: Duration = Duration::from_secs(300);

#[derive(Debug, PartialEq, Eq)]
pub struct Retry {
    pub report: Option<StreamState>,
    pub pause: Duration,
}

/// The setbacks since the last calm spell.
#[derive(Default)]
pub struct Setbacks {
    count: u32,
    waited: Duration,
    retried_at: Option<Instant>,
}

impl Setbacks {
    /// Decides on an error, or with none on a watch that the server ended early.
    pub fn retry(&mut self, error: Option<&Error>, tuning: &Tuning, now: Instant) -> Retry {
        if self.retried_at.is_some_and(|at| now.duration_since(at) > CALM) {
            *self = Setbacks::default();
        }
        let ceiling = tuning.first_backoff.saturating_mul(2u32.saturating_pow(self.count));
        let mut pause = ceiling.min(tuning.max_backoff).mul_f64(0.5 + fastrand::f64() / 2.0);
        if let Some(Error::Status { retry_after: Some(asked), .. }) = error {
            pause += MAX_RETRY_AFTER.min(*asked);
        }
        self.count = self.count.saturating_add(1);
        self.waited += pause;
        self.retried_at = Some(now + pause);

        let report = error.and_then(|error| {
            if error.is_forbidden() {
                Some(StreamState::Forbidden)
            } else if error.is(StatusCode::NOT_FOUND) {
                Some(StreamState::Missing)
            } else if error.is(StatusCode::GONE) || error.is(StatusCode::TOO_MANY_REQUESTS) {
                (self.waited > PATIENCE).then_some(StreamState::Failed)
            } else {
                Some(StreamState::Failed)
            }
        });
        Retry { report, pause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(code: u16, retry_after: Option<u64>) -> Error {
        let retry_after = retry_after.map(Duration::from_secs);
        Error::Status { code, message: String::new(), retry_after }
    }

    #[test]
    fn pauses_grow_to_a_cap_and_reset_after_calm() {
        let (mut setbacks, tuning, now) = (Setbacks::default(), Tuning::default(), Instant::now());
        let pauses: Vec<_> = (0..100).map(|_| setbacks.retry(None, &tuning, now).pause).collect();
        assert!(pauses[0] <= tuning.first_backoff);
        assert!(pauses[99] >= tuning.max_backoff / 2);
        assert!(pauses.iter().all(|pause| *pause <= tuning.max_backoff));
        assert!(setbacks.retry(None, &tuning, now + CALM * 2).pause <= tuning.first_backoff);
    }

    #[test]
    fn throttling_is_obeyed_and_reported_only_when_it_lasts() {
        let (mut setbacks, tuning, now) = (Setbacks::default(), Tuning::default(), Instant::now());
        let first = setbacks.retry(Some(&status(429, Some(6))), &tuning, now);
        assert!(first.pause >= Duration::from_secs(6));
        assert_eq!(first.report, None);
        let second = setbacks.retry(Some(&status(429, Some(u64::MAX))), &tuning, now);
        assert!(second.pause <= MAX_RETRY_AFTER + tuning.max_backoff);
        assert_eq!(second.report, Some(StreamState::Failed));
    }

    #[test]
    fn each_refusal_has_its_state() {
        use StreamState::*;
        for (code, state) in [(401, Failed), (403, Forbidden), (404, Missing), (503, Failed)] {
            let error = status(code, None);
            let retry = Setbacks::default().retry(Some(&error), &Tuning::default(), Instant::now());
            assert_eq!(retry.report, Some(state));
        }
    }
}
