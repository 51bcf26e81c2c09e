//! One stream's way into the queue: each object is redacted first, then reduced to what the store needs.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::RwLock;
use tokio::task::JoinSet;

use super::{Settings, plan, queue};
use crate::cluster::{Cluster, Discovery, Sink};
use crate::kinds::Kind;
use crate::model::stream::{Arrival, Signal, StreamState};
use crate::model::{Json, time};
use crate::redact::{self, Rules};
use crate::store::write::{ClusterWriter, Event, INTERMEDIATE_OWNERS, Message, Observation, Stream};

/// How long a list of pods waits for their owners.
const WAIT_FOR_OWNERS: Duration = Duration::from_secs(30);

pub fn observe(kind: &Arc<Kind>, rules: &Rules, mut object: Json) -> Observation {
    let manager = redact::manager(&object).into();
    rules.apply(&kind.resource, &mut object);
    Observation::new(kind, &object, manager)
}

struct Feed {
    stream: Arc<Stream>,
    settings: Arc<Settings>,
    queue: queue::Sender,
    /// Held by a stream of owners until its first list has ended, one way or another.
    pods_wait: Option<tokio::sync::OwnedRwLockReadGuard<()>>,
}

impl Sink for Feed {
    async fn object(&mut self, arrival: Arrival, object: Json<'_>) {
        let (at, object) = (time::now(), observe(&self.stream.kind, &self.settings.rules, object));
        let object = if arrival == Arrival::Listed { object.packed() } else { object };
        self.queue
            .send(Message { stream: self.stream.clone(), at, event: Event::Object(arrival, Box::new(object)) })
            .await;
    }

    async fn signal(&mut self, signal: Signal) {
        let has_settled = matches!(signal, Signal::State { state, .. } if state != StreamState::Listing);
        self.queue.send(Message { stream: self.stream.clone(), at: time::now(), event: Event::Signal(signal) }).await;
        if has_settled {
            self.pods_wait = None;
        }
    }
}

/// Follows each stream from its stored position, until the returned tasks are dropped.
pub fn follow(
    cluster: &Cluster,
    discovery: &Discovery,
    streams: &[Arc<Stream>],
    writer: &ClusterWriter,
    settings: &Arc<Settings>,
    queue: &queue::Sender,
) -> JoinSet<()> {
    // Pods that arrive before their ReplicaSet or Job would each have to be written twice.
    let owners = Arc::new(RwLock::new(()));
    let feed = |stream: &Arc<Stream>| {
        let pods_wait =
            INTERMEDIATE_OWNERS.contains(&&*stream.kind.name).then(|| owners.clone().try_read_owned().ok()).flatten();
        Feed { stream: stream.clone(), settings: settings.clone(), queue: queue.clone(), pods_wait }
    };
    let feeds: Vec<Feed> = streams.iter().map(feed).collect();
    let task = |mut feed: Feed| {
        let (cluster, owners) = (cluster.clone(), owners.clone());
        let (target, position) = (plan::target(&feed.stream, discovery), writer.position(&feed.stream));
        async move {
            if position.is_none() && *feed.stream.kind.name == *"pods" {
                let _ = tokio::time::timeout(WAIT_FOR_OWNERS, owners.write()).await;
            }
            cluster.follow(target, position, &mut feed).await;
        }
    };
    feeds.into_iter().map(task).collect()
}
