//! Serving a router on a socket, with TLS if asked, and with limits on what slow or many clients can hold.

mod connection;
mod lenient;
mod tls;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::metrics::Metrics;
use connection::Connections;
pub use tls::{Tls, TlsError};

/// How long requests in flight may take once the server is told to stop.
pub const GRACE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
pub struct Limits {
    /// Further clients wait in the system's backlog.
    pub connections: usize,
    /// How long a client may take over each thing that the server waits for.
    pub patience: Duration,
}

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    tls: Option<Tls>,
    limits: Limits,
}

impl Server {
    pub async fn bind(address: &str, tls: Option<Tls>, limits: Limits) -> io::Result<Server> {
        let listener = TcpListener::bind(address).await?;
        Ok(Server { address: listener.local_addr()?, listener, tls, limits })
    }

    pub fn url(&self) -> String {
        format!("{}://{}", if self.tls.is_some() { "https" } else { "http" }, self.address)
    }

    pub async fn run(self, router: Router, metrics: Metrics, stop: CancellationToken) {
        let Server { mut listener, tls, limits, .. } = self;
        // This builds each route's service once, in place of at every request.
        let connections = Arc::new(Connections::new(router.with_state(()), limits.patience, stop.clone()));
        let mut open = JoinSet::new();
        metrics.requests().connection_limit.set(limits.connections as i64);
        loop {
            tokio::select! {
                biased;
                () = stop.cancelled() => break,
                Some(_) = open.join_next() => {}
                (socket, _) = axum::serve::Listener::accept(&mut listener), if open.len() < limits.connections => {
                    open.spawn(connections.clone().serve(socket, tls.as_ref().map(Tls::acceptor)));
                }
            }
            metrics.requests().connections.set(open.len() as i64);
        }
        drop(listener);
        let _ = tokio::time::timeout(GRACE, async { while open.join_next().await.is_some() {} }).await;
    }
}
