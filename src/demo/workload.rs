//! How a sample app behaves: it is scaled, rolled out and scheduled, and its pods start, fail and finish.

use fastrand::Rng;

use super::sample::{App, DAY, HOUR, MINUTE, Shape, Site, TROUBLES, Trouble};
use crate::model::digest64;
use crate::model::time::Millis;

/// How many finished runs a cron job keeps.
const RUNS_KEPT: usize = 3;

pub struct Node {
    pub name: String,
    pub cpu_millis: i64,
    pub memory_mib: i64,
    pub gpus: i64,
    pub is_ready: bool,
    requested_millis: i64,
}

impl Node {
    pub fn new(site: &Site, number: usize) -> Node {
        let (pool, cpu_millis, memory_mib, gpus) =
            if number < site.nodes { ("general", 7_900, 31_000, 0) } else { ("gpu", 15_900, 94_000, 4) };
        let name = format!("{}-{pool}-{number:02}", site.region);
        Node { name, cpu_millis, memory_mib, gpus, is_ready: true, requested_millis: 0 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Unschedulable,
    Creating,
    PullFailing,
    Running,
    Crashing,
    Succeeded,
    Failed,
}

#[derive(Clone, PartialEq)]
pub struct Pod {
    pub name: String,
    /// The name of its ReplicaSet, Job or other controller.
    pub owner: String,
    pub revision: i64,
    pub node: Option<usize>,
    pub state: State,
    pub created_at: Millis,
    /// When it entered its state, or last restarted.
    pub since: Millis,
    pub restarts: i64,
}

impl Pod {
    pub fn has_finished(&self) -> bool {
        matches!(self.state, State::Succeeded | State::Failed)
    }
}

pub struct Workload {
    pub app: &'static App,
    site: &'static Site,
    pub peak: usize,
    pub desired: usize,
    pub revision: i64,
    pub revised_at: Millis,
    pub pods: Vec<Pod>,
    /// What has struck it.
    pub trouble: Option<Trouble>,
    coming: Option<(Trouble, Millis)>,
    next_release: Millis,
    /// Its pods as they were last published.
    published: Vec<Pod>,
    random: Rng,
}

impl Workload {
    pub fn new(site: &'static Site, app: &'static App, origin: Millis, mut random: Rng) -> Workload {
        let peak = (app.replicas * site.scale).div_ceil(100);
        let coming = TROUBLES.iter().find(|trouble| (trouble.0, trouble.1) == (site.name, app.name));
        Workload {
            app,
            site,
            peak,
            desired: peak,
            revision: random.i64(3..30),
            revised_at: 0,
            pods: Vec::new(),
            trouble: None,
            coming: coming.map(|&(_, _, trouble, before)| (trouble, origin - before)),
            next_release: origin - random.i64(0..7 * DAY),
            published: Vec::new(),
            random,
        }
    }

    /// Whether pods of this revision suffer this trouble.
    pub fn suffers(&self, trouble: Trouble, revision: i64) -> bool {
        self.trouble == Some(trouble) && revision == self.revision
    }

    pub fn replica_set(&self, revision: i64) -> String {
        format!("{}-{:09x}", self.app.name, digest64(format!("{}{revision}", self.app.name).as_bytes()) as u64 >> 28)
    }

    /// Decides what the next half hour brings.
    pub fn plan(&mut self, now: Millis) {
        if let Some((trouble, _)) = self.coming.take_if(|(_, at)| *at <= now) {
            self.release(now);
            self.trouble = Some(trouble);
        } else if self.next_release <= now && matches!(self.app.shape, Shape::Web | Shape::Service) {
            self.release(now);
        } else if self.trouble == Some(Trouble::CrashLoop) || self.random.u8(..8) == 0 {
            self.crash(now);
        }
        match self.app.shape {
            Shape::Web => self.desired = self.demand(now),
            Shape::Cron(hours) => self.run_job(now, now - now % (hours * HOUR)),
            _ => {}
        }
    }

    /// Makes something happen now.
    pub fn stir(&mut self, now: Millis) {
        match self.app.shape {
            Shape::Web => self.desired = self.demand(now) + usize::from(self.desired == self.demand(now)),
            Shape::Cron(hours) => self.run_job(now, now - now % (hours * HOUR)),
            Shape::Service if self.trouble.is_some() => self.crash(now),
            Shape::Service if self.random.u8(..12) == 0 => self.release(now),
            Shape::Service => drop(self.pods.drain(..self.pods.len().min(1))),
            Shape::Stateful | Shape::Daemon => {}
        }
    }

    fn demand(&self, now: Millis) -> usize {
        let percent = [40, 70, 100, 70][((now + self.site.utc_offset) % DAY / (6 * HOUR)) as usize];
        (self.peak * percent).div_ceil(100)
    }

    fn release(&mut self, now: Millis) {
        if self.trouble.is_none() {
            (self.revision, self.revised_at) = (self.revision + 1, now);
            self.next_release = now + self.random.i64(2 * DAY..9 * DAY);
        }
    }

    fn crash(&mut self, now: Millis) {
        let state = match self.trouble {
            Some(Trouble::CrashLoop) => State::Crashing,
            Some(Trouble::OutOfMemory) => State::Running,
            _ => return,
        };
        for pod in self.pods.iter_mut().take(2).filter(|pod| matches!(pod.state, State::Running | State::Crashing)) {
            (pod.state, pod.since, pod.restarts) = (state, now, pod.restarts + self.random.i64(1..4));
        }
    }

    fn run_job(&mut self, now: Millis, due: Millis) {
        for pod in self.pods.iter_mut().filter(|pod| pod.state == State::Running) {
            (pod.state, pod.since) = (if self.random.u8(..9) == 0 { State::Failed } else { State::Succeeded }, now);
        }
        let job = format!("{}-{}", self.app.name, due / MINUTE);
        if self.pods.iter().all(|pod| pod.owner != job) {
            self.pods.drain(..self.pods.len().saturating_sub(RUNS_KEPT));
            self.create(job, None, None, now);
        }
    }

    /// Takes one step towards what is desired. If anything has changed, returns the pods as they were.
    pub fn reconcile(&mut self, nodes: &mut [Node], now: Millis) -> Option<Vec<Pod>> {
        let (bad_image, too_big) = (self.trouble == Some(Trouble::BadImage), self.trouble == Some(Trouble::TooBig));
        let is_rolling_freely = self.pods.iter().all(|pod| pod.state == State::Running);
        self.pods.retain(|pod| pod.node.is_none_or(|node| nodes[node].is_ready));
        for pod in self.pods.iter_mut().filter(|pod| pod.state == State::Creating && pod.since < now) {
            let cannot_pull = bad_image && pod.revision == self.revision;
            (pod.state, pod.since) = (if cannot_pull { State::PullFailing } else { State::Running }, now);
        }
        if is_rolling_freely {
            let old = self.pods.iter().take_while(|pod| pod.revision != self.revision).count();
            self.pods.drain(..old.min(self.desired.div_ceil(3)));
        }
        self.replenish(nodes, now);
        for pod in self.pods.iter_mut().filter(|pod| pod.state == State::Unschedulable && !too_big) {
            let fits = |node: &Node| node.is_ready && (node.gpus > 0) == (self.app.gpus() > 0);
            let candidates = (0..nodes.len()).filter(|number| fits(&nodes[*number]));
            pod.node = pod.node.or(candidates.min_by_key(|number| nodes[*number].requested_millis));
            pod.state = State::Creating;
            pod.node.into_iter().for_each(|node| nodes[node].requested_millis += self.app.cpu_millis);
        }
        if self.pods == self.published {
            return None;
        }
        for old in self.published.iter().filter(|old| !old.has_finished()) {
            if self.pods.iter().all(|pod| pod.name != old.name || pod.has_finished()) {
                old.node.into_iter().for_each(|node| nodes[node].requested_millis -= self.app.cpu_millis);
            }
        }
        Some(std::mem::replace(&mut self.published, self.pods.clone()))
    }

    fn replenish(&mut self, nodes: &[Node], now: Millis) {
        let name = self.app.name;
        match self.app.shape {
            Shape::Web | Shape::Service => {
                self.pods.truncate(self.desired);
                (self.pods.len()..self.desired)
                    .for_each(|_| self.create(self.replica_set(self.revision), None, None, now));
            }
            Shape::Stateful => {
                for wanted in (0..self.desired).map(|ordinal| format!("{name}-{ordinal}")) {
                    // A name is free once its last pod is known to be gone.
                    if self.pods.iter().chain(&self.published).all(|pod| pod.name != wanted) {
                        self.create(name.into(), Some(wanted), None, now);
                    }
                }
            }
            Shape::Daemon => {
                for node in (0..nodes.len()).filter(|node| nodes[*node].is_ready) {
                    if self.pods.iter().all(|pod| pod.node != Some(node)) {
                        self.create(name.into(), None, Some(node), now);
                    }
                }
                self.desired = self.pods.len();
            }
            Shape::Cron(_) => {}
        }
    }

    fn create(&mut self, owner: String, name: Option<String>, node: Option<usize>, now: Millis) {
        let name = name.unwrap_or_else(|| format!("{owner}-{:05x}", self.random.u32(..1 << 20)));
        let (revision, state) = (self.revision, State::Unschedulable);
        self.pods.push(Pod { name, owner, revision, node, state, created_at: now, since: now, restarts: 0 });
    }
}
