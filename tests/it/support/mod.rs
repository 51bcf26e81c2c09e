//! What the tests stand on: control planes, databases, faulty links and the built binary.

pub mod binary;
pub mod citus;
pub mod control_plane;
pub mod database;
pub mod extensions;
pub mod feeder;
pub mod mock;
mod objects;
pub mod postgres;
pub mod process;
pub mod proxy;
pub mod recorder;
pub mod shells;
pub mod tables;
pub mod tenant;

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

/// Long enough for a busy machine. Only a failing test waits this long.
pub const DEADLINE: Duration = Duration::from_secs(60);

/// What a check in [`eventually`] returns: a `bool`, or an `Option` of what it was waiting for.
pub trait Outcome {
    type Value;

    fn value(self) -> Option<Self::Value>;
}

impl Outcome for bool {
    type Value = ();

    fn value(self) -> Option<()> {
        self.then_some(())
    }
}

impl<T> Outcome for Option<T> {
    type Value = T;

    fn value(self) -> Option<T> {
        self
    }
}

/// Repeats the check until it holds, and fails the test at the deadline.
pub async fn eventually<O: Outcome>(description: &str, mut check: impl AsyncFnMut() -> O) -> O::Value {
    let started = Instant::now();
    loop {
        if let Some(value) = check().await.value() {
            return value;
        }
        assert!(started.elapsed() < DEADLINE, "gave up waiting until {description}");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

/// A name that no other test has, valid for a namespace or a database.
pub fn unique_name() -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("test{}x{}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed))
}

/// A variable that `scripts/test` sets.
pub fn setting(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set; run these tests with scripts/test"))
}
