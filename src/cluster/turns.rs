//! Turns at work that takes too much memory for all clusters to do at once: listing, and running credential plugins.

use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};
use tokio_util::task::AbortOnDropHandle;

const CLUSTERS_AT_ONCE: usize = 4;
/// A cluster that takes longer goes on, and lets the next one begin.
const LONGEST_TURN: Duration = Duration::from_secs(5);

/// One cluster's turns. Its streams share each, so none of them waits for another.
#[derive(Clone)]
pub struct Turns {
    places: Arc<Semaphore>,
    current: Arc<Mutex<Weak<Turn>>>,
}

/// It holds a place until it is dropped, or its time is up.
pub struct Turn {
    _place: AbortOnDropHandle<()>,
}

impl Default for Turns {
    fn default() -> Turns {
        Turns { places: Semaphore::new(CLUSTERS_AT_ONCE).into(), current: Arc::default() }
    }
}

impl Turns {
    /// Those of a further cluster, which waits for the same places.
    pub(super) fn rival(&self) -> Turns {
        Turns { places: self.places.clone(), current: Arc::default() }
    }

    /// Clusters are served in the order of asking.
    pub async fn take(&self) -> Arc<Turn> {
        let mut current = self.current.lock().await;
        match current.upgrade() {
            Some(turn) => turn,
            None => Turn::begin(self.places.clone().acquire_owned().await.ok(), &mut current),
        }
    }

    pub(super) fn try_take(&self) -> Option<Arc<Turn>> {
        let mut current = self.current.try_lock().ok()?;
        let place = || self.places.clone().try_acquire_owned().ok();
        current.upgrade().or_else(|| Some(Turn::begin(Some(place()?), &mut current)))
    }
}

impl Turn {
    fn begin(place: Option<OwnedSemaphorePermit>, current: &mut Weak<Turn>) -> Arc<Turn> {
        let hold = async move {
            tokio::time::sleep(LONGEST_TURN).await;
            drop(place);
        };
        let turn = Arc::new(Turn { _place: AbortOnDropHandle::new(tokio::spawn(hold)) });
        *current = Arc::downgrade(&turn);
        turn
    }
}
