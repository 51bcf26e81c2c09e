//! One worker's part in sharing out the clusters: it attends, clears away the dead, and takes or gives up leases.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Error;
use super::share::share;
use crate::model::time::Millis;
use crate::store::Store;
use crate::store::write::{Offers, Peer, Roll, Seat};

/// A worker that has not attended for this long loses its leases.
const LEASE_MILLIS: Millis = 8000;
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Leases {
    store: Store,
    seat: Seat,
    /// A guest takes the free leases that it wants, and neither is given nor gives up any others.
    is_guest: bool,
    has_attended: bool,
}

impl Leases {
    pub fn new(store: &Store, is_guest: bool) -> Leases {
        Leases { store: store.clone(), seat: store.seat(), is_guest, has_attended: false }
    }

    /// The clusters that are this worker's to follow now.
    pub async fn round(&mut self, offers: &Offers) -> Result<BTreeSet<String>, Error> {
        if !self.seat.has_peers() {
            return Ok(offers.keys().cloned().collect());
        }
        tokio::time::timeout(PATIENCE, self.settle(offers)).await.unwrap_or_else(|_| {
            // Its connection may be dead without knowing it.
            self.seat = self.store.seat();
            Err(Error::SilentStore)
        })
    }

    /// Lets the others take over at once.
    pub async fn leave(self) {
        if self.seat.has_peers() && !matches!(tokio::time::timeout(PATIENCE, self.seat.leave()).await, Ok(Ok(()))) {
            tracing::warn!("the leases could not be given up, and will lapse");
        }
    }

    async fn settle(&mut self, offers: &Offers) -> Result<BTreeSet<String>, Error> {
        let (Roll { peers, leases }, me) = (self.attend(offers).await?, self.seat.id);
        let shares = share(&peers.iter().map(|peer| (peer.id, &peer.offers)).collect(), &leases);
        let is_mine =
            |cluster: &str| offers.contains_key(cluster) && (self.is_guest || shares.get(cluster) == Some(&me));
        let held = leases.iter().filter(|(_, holder)| **holder == me).map(|(cluster, _)| cluster.as_str());
        let (kept, surplus): (Vec<&str>, Vec<&str>) = held.partition(|cluster| is_mine(cluster));
        let free = offers.keys().filter(|cluster| is_mine(cluster) && !leases.contains_key(*cluster));
        let free: Vec<&str> = free.map(String::as_str).collect();
        if !surplus.is_empty() {
            self.seat.give_up(&surplus).await?;
        }
        let taken = if free.is_empty() { Vec::new() } else { self.seat.take(&free).await? };
        Ok(kept.into_iter().map(String::from).chain(taken).collect())
    }

    /// The roll, with the dead struck off.
    async fn attend(&mut self, offers: &Offers) -> Result<Roll, Error> {
        let offers = if self.is_guest { &Offers::new() } else { offers };
        let roll = self.seat.attend(offers).await?;
        let is_dead = |peer: &&Peer| peer.silence > LEASE_MILLIS || (!self.has_attended && self.succeeds(peer));
        let dead: Vec<&Peer> = roll.peers.iter().filter(|peer| peer.id != self.seat.id).filter(is_dead).collect();
        for peer in &dead {
            let worker = format!("{}:{}", peer.host, peer.pid);
            tracing::info!(worker, "a worker is gone, and its leases are free");
            if let Err(error) = self.seat.interrupt(peer).await {
                tracing::warn!(worker, "cannot end its transactions: {error}; give all workers the same login");
            }
            self.seat.unseat(peer).await?;
        }
        self.has_attended = true;
        if dead.is_empty() { Ok(roll) } else { Ok(self.seat.attend(offers).await?) }
    }

    /// Whether a worker was a process of this host that has ended. A wrong guess costs that worker one restart of
    /// its clusters. In a restarted container this process has the id that its predecessor had.
    fn succeeds(&self, peer: &Peer) -> bool {
        let is_running = || std::fs::read(format!("/proc/{}/cmdline", peer.pid)).is_ok_and(|line| !line.is_empty());
        let has_ended = peer.pid == i64::from(std::process::id()) || (cfg!(target_os = "linux") && !is_running());
        *peer.host == *self.seat.host && has_ended
    }
}
