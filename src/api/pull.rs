//! Reading the store for a streamed answer, at the pace of its client.

use axum::http::StatusCode;
use tokio_util::task::AbortOnDropHandle;

use super::Problem;

/// Runs a read to its end even if the stream that waits for it is no longer polled, as happens when a client stops
/// reading. Otherwise that client would hold a transaction open.
pub async fn to_the_end<T: Send + 'static>(
    read: impl Future<Output = Result<T, Problem>> + Send + 'static,
) -> Result<T, Problem> {
    let outcome = AbortOnDropHandle::new(tokio::spawn(read)).await;
    outcome.map_err(|error| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the read was lost: {error}")))?
}
