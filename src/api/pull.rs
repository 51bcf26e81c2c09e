//! Reading the store for a streamed answer, at the pace of its client.

use axum::http::StatusCode;
use tokio_util::task::AbortOnDropHandle;

use super::Problem;
use crate::query::{Cursor, ListQuery};

/// Pages grow from the least size towards this many bytes.
const PAGE_BYTES: usize = 2 << 20;
pub const MIN_PAGE_ROWS: usize = 50;
const MAX_PAGE_ROWS: usize = 2000;

/// Moves a query on to the page at `cursor`, sized by the `bytes` that its last page came to.
pub fn turn_page(query: &mut ListQuery, cursor: Cursor, bytes: usize) {
    let fitting = query.limit * PAGE_BYTES / bytes.max(1);
    (query.start, query.limit) = (cursor.into(), fitting.clamp(MIN_PAGE_ROWS, MAX_PAGE_ROWS));
}

/// Runs a read to its end even if the stream that waits for it is no longer polled, as happens when a client stops
/// reading. Otherwise that client would hold a transaction open.
pub async fn to_the_end<T: Send + 'static>(
    read: impl Future<Output = Result<T, Problem>> + Send + 'static,
) -> Result<T, Problem> {
    let outcome = AbortOnDropHandle::new(tokio::spawn(read)).await;
    outcome.map_err(|error| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the read was lost: {error}")))?
}
