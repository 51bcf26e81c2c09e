//! Waking followers when the log has grown.
//!
//! The writer may be another process, so one task polls the clusters' heads for all followers, while there are any.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use tokio::sync::{Notify, Semaphore};

use crate::db::{self, Db, args};
use crate::store::log::entry_id;

const POLL_EVERY: Duration = Duration::from_millis(25);
/// Past this many new entries, waking everyone costs less than finding out whom they concern.
const MAX_SIFTED: i64 = 2000;
/// How many followers read at once. The other connections are left to lists.
const TURNS: usize = 2;

pub struct Pulse {
    /// None while no task polls.
    listeners: Mutex<Option<Vec<Weak<Listener>>>>,
    pub(super) turns: Semaphore,
}

/// Each empty list means all.
pub(super) struct Listener {
    resources: Vec<Arc<str>>,
    namespaces: Vec<String>,
    pub woken: Notify,
}

/// The resources and namespaces of new entries; none if they are not known.
type News = Option<Vec<(String, String)>>;

impl Default for Pulse {
    fn default() -> Pulse {
        Pulse { listeners: Mutex::default(), turns: Semaphore::new(TURNS) }
    }
}

impl Pulse {
    /// Until it is dropped, the listener is woken after any later commit that may concern it.
    pub(super) fn listen(
        self: &Arc<Pulse>,
        db: &Db,
        resources: Vec<Arc<str>>,
        namespaces: Vec<String>,
    ) -> Arc<Listener> {
        let listener = Arc::new(Listener { resources, namespaces, woken: Notify::new() });
        let start_polling = || {
            tokio::spawn(self.clone().poll(db.clone()));
            Vec::new()
        };
        self.listeners().get_or_insert_with(start_polling).push(Arc::downgrade(&listener));
        listener
    }

    fn listeners(&self) -> MutexGuard<'_, Option<Vec<Weak<Listener>>>> {
        self.listeners.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn poll(self: Arc<Pulse>, db: Db) {
        let mut heads = BTreeMap::new();
        // A failure is for the followers to report, when they next read.
        while self.tell(&news(&db, &mut heads).await.unwrap_or(Some(Vec::new()))) {
            tokio::time::sleep(POLL_EVERY).await;
        }
    }

    /// Returns whether anyone still listens.
    fn tell(&self, news: &News) -> bool {
        let mut listeners = self.listeners();
        listeners.take_if(|listeners| {
            listeners.retain(|listener| listener.upgrade().inspect(|listener| listener.hear(news)).is_some());
            listeners.is_empty()
        });
        listeners.is_some()
    }
}

impl Listener {
    fn hear(&self, news: &News) {
        let concerns = |(resource, namespace): &(String, String)| {
            (self.resources.is_empty() || self.resources.iter().any(|own| **own == **resource))
                && (self.namespaces.is_empty() || namespace.is_empty() || self.namespaces.contains(namespace))
        };
        if news.as_ref().is_none_or(|news| news.iter().any(concerns)) {
            self.woken.notify_one();
        }
    }
}

/// What was logged after `heads`, which it brings up to date.
async fn news(db: &Db, heads: &mut BTreeMap<i64, i64>) -> Result<News, db::Error> {
    let mut tx = db.read().await?;
    let now: BTreeMap<i64, i64> = tx.fetch("SELECT id, head FROM kt_clusters", &args![]).await?.into_iter().collect();
    let mut news = Some(Vec::new());
    for (&cluster_id, &head) in &now {
        match (heads.get(&cluster_id), &mut news) {
            (Some(&known), _) if known == head => {}
            (Some(&known), Some(news)) if head - known <= MAX_SIFTED => {
                let sql = "SELECT DISTINCT resource, namespace FROM kt_log WHERE id > $1 AND id <= $2";
                news.extend(tx.fetch(sql, &args![entry_id(cluster_id, known), entry_id(cluster_id, head)]).await?);
            }
            _ => news = None,
        }
    }
    *heads = now;
    Ok(news)
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;
    use crate::db::Mode;

    #[tokio::test]
    async fn wakes_those_concerned_and_stops_with_the_last() {
        let folder = tempfile::tempdir().unwrap();
        let location = folder.path().join("store.db").to_str().unwrap().parse().unwrap();
        let (db, pulse) = (Db::open(&location, Mode::Create).await.unwrap(), Arc::<Pulse>::default());
        let write = async |script: &str| {
            let mut tx = db.write().await.unwrap();
            tx.script(script).await.unwrap();
            tx.commit().await.unwrap();
        };
        let listeners = [("pods", "a"), ("pods", "b"), ("secrets", "a")]
            .map(|(resource, namespace)| pulse.listen(&db, vec![resource.into()], vec![namespace.into()]));
        write("INSERT INTO kt_clusters (id, head) VALUES (0, 0)").await;
        for listener in &listeners {
            listener.woken.notified().await;
        }
        write(
            "INSERT INTO kt_log (id, cluster_id, resource, namespace) VALUES (1, 0, 'pods', 'a'); \
               UPDATE kt_clusters SET head = 1",
        )
        .await;
        listeners[0].woken.notified().await;
        assert!(listeners[1..].iter().all(|listener| listener.woken.notified().now_or_never().is_none()));

        drop(listeners);
        while Arc::strong_count(&pulse) > 1 {
            tokio::task::yield_now().await;
        }
        assert!(pulse.listeners().is_none());
    }
}
