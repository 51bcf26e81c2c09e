//! A TCP link to a loopback port that can be stalled or cut.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

pub struct Proxy {
    port: u16,
    connections: Arc<AtomicUsize>,
    stalled: watch::Sender<bool>,
    cuts: watch::Sender<()>,
    _listener: AbortOnDropHandle<()>,
}

impl Proxy {
    pub async fn to(upstream: u16) -> Proxy {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let connections = Arc::new(AtomicUsize::new(0));
        let (stalled, cuts) = (watch::Sender::new(false), watch::Sender::new(()));
        let (count, stalls, cutter) = (connections.clone(), stalled.subscribe(), cuts.clone());
        let task = tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                count.fetch_add(1, Ordering::Relaxed);
                let (stalls, mut cut) = (stalls.clone(), cutter.subscribe());
                tokio::spawn(async move {
                    tokio::select! {
                        biased;
                        _ = cut.changed() => {}
                        _ = relay(client, upstream, stalls) => {}
                    }
                });
            }
        });
        Proxy { port, connections, stalled, cuts, _listener: AbortOnDropHandle::new(task) }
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

    /// Closes every open connection. New ones work.
    pub fn cut(&self) {
        self.cuts.send_replace(());
    }
}

async fn relay(mut client: TcpStream, upstream: u16, mut stalled: watch::Receiver<bool>) -> Option<()> {
    let mut server = TcpStream::connect(("127.0.0.1", upstream)).await.ok()?;
    let mut copy = std::pin::pin!(tokio::io::copy_bidirectional(&mut client, &mut server));
    loop {
        stalled.wait_for(|stalled| !stalled).await.ok()?;
        tokio::select! {
            biased;
            _ = stalled.changed() => {}
            _ = &mut copy => return Some(()),
        }
    }
}
