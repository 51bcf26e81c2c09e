//! One stream's way into the queue: each object is redacted first, then reduced to what the store needs.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use tokio::sync::RwLock;
use tokio::task::{self, AbortHandle, JoinError, JoinSet};

use super::identity::Guard;
use super::plan::{self, Plan};
use super::{Settings, queue};
use crate::cluster::{Audits, Cluster, Sink};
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
    guard: Arc<Guard>,
    /// When the server last accepted a request, unless its identity has been confirmed since.
    unconfirmed: Option<Instant>,
    state: StreamState,
    /// Held by a stream of owners until its first list has ended, one way or another.
    pods_wait: Option<tokio::sync::OwnedRwLockReadGuard<()>>,
}

impl Feed {
    async fn confirm(&mut self) {
        if let Some(since) = self.unconfirmed.take() {
            Box::pin(self.guard.confirm(since)).await;
        }
    }
}

impl Sink for Feed {
    async fn object(&mut self, arrival: Arrival, object: Json<'_>) {
        self.confirm().await;
        let (at, object) = (time::now(), observe(&self.stream.kind, &self.settings.rules, object));
        let object = if arrival == Arrival::Listed { object.packed() } else { object };
        self.queue
            .send(Message { stream: self.stream.clone(), at, event: Event::Object(arrival, Box::new(object)) })
            .await;
    }

    async fn signal(&mut self, signal: Signal) {
        use StreamState::{CatchingUp, Listing, Live};
        let has_settled = matches!(signal, Signal::State { state, .. } if state != Listing);
        let is_routine = match signal {
            Signal::State { state, ref error } => {
                let last = std::mem::replace(&mut self.state, state);
                self.unconfirmed = error.is_none().then(Instant::now);
                // A watch that follows on from a list or a watch is checked when it first brings something.
                if !matches!((last, state), (Listing | CatchingUp | Live, Live)) {
                    self.confirm().await;
                }
                (last, state) == (Live, Live)
            }
            _ => {
                self.confirm().await;
                matches!(signal, Signal::Bookmark { .. })
            }
        };
        let message = Message { stream: self.stream.clone(), at: time::now(), event: Event::Signal(signal) };
        if is_routine {
            self.queue.send_routine(message).await
        } else {
            self.queue.send(message).await
        }
        if has_settled {
            self.pods_wait = None;
        }
    }
}

/// The tasks that follow a cluster's streams. They end when this is dropped.
pub struct Feeds {
    cluster: Cluster,
    settings: Arc<Settings>,
    queue: queue::Sender,
    guard: Arc<Guard>,
    tasks: JoinSet<()>,
    running: HashMap<task::Id, (Arc<Stream>, AbortHandle)>,
}

impl Feeds {
    pub fn new(cluster: Cluster, settings: Arc<Settings>, queue: queue::Sender, guard: Arc<Guard>) -> Feeds {
        Feeds { cluster, settings, queue, guard, tasks: JoinSet::new(), running: HashMap::new() }
    }

    /// Follows each stream of the plan that is not followed yet, from its stored position.
    pub fn start(&mut self, plan: &Plan, writer: &ClusterWriter) {
        // Pods that arrive before their ReplicaSet or Job would each have to be written twice.
        let owners = Arc::new(RwLock::new(()));
        let followed: BTreeSet<&str> = self.running.values().map(|(stream, _)| &*stream.kind.name).collect();
        let mut feeds = Vec::new();
        for (name, wanted) in plan.wanted.iter().filter(|(name, _)| !followed.contains(name.as_str())) {
            for stream in wanted.streams(&self.settings) {
                let is_owner = INTERMEDIATE_OWNERS.contains(&name.as_str());
                let pods_wait = is_owner.then(|| owners.clone().try_read_owned().ok()).flatten();
                let target = plan::target(&stream, wanted.served.as_ref());
                let (settings, queue, guard) = (self.settings.clone(), self.queue.clone(), self.guard.clone());
                let state = StreamState::Pending;
                feeds.push((target, Feed { stream, settings, queue, guard, unconfirmed: None, state, pods_wait }));
            }
        }
        for (target, mut feed) in feeds {
            let (cluster, owners, stream) = (self.cluster.clone(), owners.clone(), feed.stream.clone());
            let position = writer.position(&stream);
            let audits = Audits::new(self.settings.audit_every, writer.since_audit(&stream), self.settings.once);
            let task = self.tasks.spawn(async move {
                if position.is_none() && *feed.stream.kind.name == *"pods" {
                    let _ = tokio::time::timeout(WAIT_FOR_OWNERS, owners.write()).await;
                }
                cluster.follow(target, position, audits, &mut feed).await;
            });
            self.running.insert(task.id(), (stream, task));
        }
    }

    /// Ends the tasks of some resources. Each stream that it returns lives on for as long as messages of it are queued.
    pub async fn stop(&mut self, is_stopped: impl Fn(&str) -> bool) -> Result<Vec<Weak<Stream>>, JoinError> {
        let mut streams = Vec::new();
        for (_, (stream, task)) in self.running.extract_if(|_, (stream, _)| is_stopped(&stream.kind.name)) {
            task.abort();
            streams.push(Arc::downgrade(&stream));
        }
        for _ in &streams {
            if let Some(Err(error)) = self.tasks.join_next().await
                && error.is_panic()
            {
                return Err(error);
            }
        }
        Ok(streams)
    }

    /// Waits for a task to end by itself, which only a panic makes it do.
    pub async fn ended(&mut self) -> Option<Result<(), JoinError>> {
        self.tasks.join_next().await
    }
}
