//! A TCP link to a loopback port that can be stalled or cut.

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, AtomicUsize, Ordering};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

pub struct Proxy {
    port: u16,
    upstream: Arc<AtomicU16>,
    connections: Arc<AtomicUsize>,
    stalled: watch::Sender<bool>,
    cuts: watch::Sender<()>,
    allowance: watch::Sender<Option<usize>>,
    _listener: AbortOnDropHandle<()>,
}

impl Proxy {
    pub async fn to(upstream: u16) -> Proxy {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let connections = Arc::new(AtomicUsize::new(0));
        let (stalled, cuts) = (watch::Sender::new(false), watch::Sender::new(()));
        let (count, stalls, cutter) = (connections.clone(), stalled.subscribe(), cuts.clone());
        let (allowance, allowed) = watch::channel(None);
        let upstream = Arc::new(AtomicU16::new(upstream));
        let target = upstream.clone();
        let task = tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                count.fetch_add(1, Ordering::Relaxed);
                let (stalls, allowed, mut cut) = (stalls.clone(), allowed.clone(), cutter.subscribe());
                let upstream = target.load(Ordering::Relaxed);
                tokio::spawn(async move {
                    tokio::select! {
                        biased;
                        _ = cut.changed() => {}
                        _ = relay(client, upstream, stalls, allowed) => {}
                    }
                });
            }
        });
        Proxy { port, upstream, connections, stalled, cuts, allowance, _listener: AbortOnDropHandle::new(task) }
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// How many connections it has accepted in all.
    pub fn connections(&self) -> usize {
        self.connections.load(Ordering::Relaxed)
    }

    /// Passes no more bytes, on old connections or new, and closes none.
    pub fn stall(&self) {
        self.stalled.send_replace(true);
    }

    pub fn resume(&self) {
        self.stalled.send_replace(false);
    }

    /// Leads to another port from now on, as an address does whose cluster has been replaced.
    pub fn redirect(&self, upstream: u16) {
        self.upstream.store(upstream, Ordering::Relaxed);
        self.cut();
    }

    /// Closes every open connection. New ones work.
    pub fn cut(&self) {
        self.cuts.send_replace(());
    }

    /// Closes each connection, old or new, as soon as it has passed this many more bytes from the server.
    pub fn cut_after(&self, bytes: Option<usize>) {
        self.allowance.send_replace(bytes);
    }
}

async fn relay(
    mut client: TcpStream,
    upstream: u16,
    mut stalled: watch::Receiver<bool>,
    mut allowance: watch::Receiver<Option<usize>>,
) -> Option<()> {
    let mut server = TcpStream::connect(("127.0.0.1", upstream)).await.ok()?;
    let ((mut from_client, mut to_client), (mut from_server, mut to_server)) = (client.split(), server.split());
    let answers = async {
        let (mut buffer, mut left) = (vec![0; 16 << 10], *allowance.borrow_and_update());
        while left != Some(0) {
            let read = from_server.read(&mut buffer).await.ok().filter(|read| *read > 0)?;
            if allowance.has_changed().ok()? {
                left = *allowance.borrow_and_update();
            }
            to_client.write_all(&buffer[..read.min(left.unwrap_or(read))]).await.ok()?;
            left = left.map(|left| left.saturating_sub(read));
        }
        Some(())
    };
    let mut copy = std::pin::pin!(async {
        tokio::select! {
            _ = tokio::io::copy(&mut from_client, &mut to_server) => {}
            _ = answers => {}
        }
    });
    loop {
        stalled.wait_for(|stalled| !stalled).await.ok()?;
        tokio::select! {
            biased;
            _ = stalled.changed() => {}
            _ = &mut copy => return Some(()),
        }
    }
}
