//! The deadlines, pauses and page size with which a cluster is read.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The size of a page that the server must build in its memory, or read from etcd.
    pub page_size: u32,
    /// The size of a page that it streams from its cache. Later pages often come from etcd, at three times the cost.
    pub streamed_page_size: u32,
    /// How long the server may stay silent in a small request, or before it accepts a watch.
    pub request_silence: Duration,
    /// How long the server may stay silent in a list.
    pub list_silence: Duration,
    /// About how long a live watch lasts before it is renewed, in whole seconds.
    pub watch: Duration,
    /// How much longer than its own timeout a watch may stay silent.
    pub watch_grace: Duration,
    pub first_backoff: Duration,
    pub max_backoff: Duration,
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning {
            page_size: 2000,
            streamed_page_size: 1_000_000,
            request_silence: Duration::from_secs(20),
            // The server gives up after 60 s by default, and its error says more than ours.
            list_silence: Duration::from_secs(70),
            watch: Duration::from_secs(30),
            watch_grace: Duration::from_secs(10),
            first_backoff: Duration::from_millis(250),
            max_backoff: Duration::from_secs(20),
        }
    }
}
