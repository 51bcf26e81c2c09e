//! Input at and past the limits of `docs/limits.md`, given to the built binary under a cap on its memory.

mod grammar;
mod inflation;
mod large;
mod requests;

use std::convert::Infallible;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use http::StatusCode;

use crate::support::binary::Kubetables;
use crate::support::mock::Mock;
use crate::support::process::Process;

const MAX_MEBIBYTES: usize = 256;
/// Only work that never ends, or grows faster than its input, takes this long.
const MAX_TIME: Duration = Duration::from_secs(300);

/// Fails if the process has ever been past the cap. Returns whether it still runs.
fn check_memory(process: &Process, occasion: &str) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap();
    let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) else { return false };
    let mebibytes = peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() >> 10;
    assert!(mebibytes <= MAX_MEBIBYTES, "{occasion} took {mebibytes} MiB");
    true
}

/// Watches a process until it ends or `is_done`.
async fn supervise(process: &Process, occasion: &str, mut is_done: impl AsyncFnMut() -> bool) {
    let started = Instant::now();
    while check_memory(process, occasion) && !is_done().await {
        assert!(started.elapsed() < MAX_TIME, "{occasion} does not end");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

/// Runs a command under the caps, and returns its output or, if it fails, its error.
async fn capped(kubetables: &Kubetables, args: &[&str]) -> Result<String, String> {
    let mut process = kubetables.spawn(args);
    supervise(&process, &args.join(" "), async || false).await;
    let status = process.wait().await;
    assert!(status.code().is_some(), "{args:?} ended with {status}: {}", process.stderr());
    if status.success() { Ok(process.stdout()) } else { Err(process.stderr()) }
}

const SYNC_MAPS: &[&str] = &["sync", "--kinds", "configmaps"];

/// An API server that lists these config maps at version 1, and then sends these pieces of a watch.
async fn serving_maps(
    maps: impl Iterator<Item = String> + Send + 'static,
    watch: impl Iterator<Item = String> + Send + 'static,
) -> Mock {
    let items = maps.enumerate().map(|(index, map)| if index == 0 { map } else { format!(",{map}") });
    let list =
        [r#"{"metadata":{"resourceVersion":"1"},"items":["#.into()].into_iter().chain(items).chain(["]}".into()]);
    let list = Body::from_stream(stream::iter(list).map(Ok::<_, Infallible>));
    let watch = Body::from_stream(stream::iter(watch).chain(stream::pending()).map(Ok::<_, Infallible>));
    let answers = [("configmaps?limit", Response::new(list)), ("configmaps?watch", Response::new(watch))];
    let refusals = ["kube-system", "/version", "/apis", "/api"].map(|url| (url, StatusCode::FORBIDDEN.into_response()));
    Mock::start(answers.into_iter().chain(refusals)).await
}
