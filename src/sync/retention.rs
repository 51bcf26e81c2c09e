//! Running retention beside a cluster's sync.

use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::{Error, Settings};
use crate::model::time;
use crate::store::write::retention::Pruner;

const INTERVAL: Duration = Duration::from_secs(30);

/// Runs `sync`, with retention beside it or, for a sync that ends by itself, after it.
pub async fn beside(
    sync: impl Future<Output = Result<(), Error>>,
    pruner: Pruner,
    settings: &Settings,
    stop: &CancellationToken,
) -> Result<(), Error> {
    if settings.once {
        // Also after a failure, since that may be a full disk.
        let outcome = sync.await;
        return outcome.and(pruner.run(settings.retention, time::now(), stop).await.map_err(Error::from));
    }
    let ended = stop.child_token();
    let sync = async {
        let _end = ended.drop_guard_ref();
        sync.await
    };
    let retention = async {
        while !ended.is_cancelled() {
            if let Err(error) = pruner.run(settings.retention, time::now(), stop).await {
                tracing::warn!("retention failed, and will be tried again: {error}");
            }
            ended.run_until_cancelled(tokio::time::sleep(INTERVAL)).await;
        }
    };
    // Retention goes first, so that it has its turn even where sync fails at once.
    tokio::join!(biased; retention, sync).1
}
