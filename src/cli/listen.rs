//! The options of any command that listens.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::server::{Limits, Server, Tls};

#[derive(clap::Args)]
pub struct Listening {
    /// Serve HTTPS with this certificate chain, in PEM; it is read again when it changes
    #[arg(long, env = "KUBETABLES_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, in PEM
    #[arg(long, env = "KUBETABLES_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// The most connections to hold; further clients wait
    #[arg(long, env = "KUBETABLES_MAX_CONNECTIONS", value_name = "N", default_value = "512")]
    max_connections: NonZeroUsize,
    /// How long a client may stay idle, take to send a request, or leave an answer unread
    #[arg(long, env = "KUBETABLES_CLIENT_TIMEOUT", value_name = "DURATION", default_value = "30s")]
    #[arg(value_parser = patience)]
    client_timeout: Duration,
}

impl Listening {
    /// `option` is the one that gave the address.
    pub async fn bind(&self, address: &str, option: &str) -> Result<Server> {
        let tls = match self.tls_cert.clone().zip(self.tls_key.clone()) {
            Some((certificate, key)) => Some(Tls::load(certificate, key).await?),
            None => None,
        };
        let limits = Limits { connections: self.max_connections.get(), patience: self.client_timeout };
        let server = Server::bind(address, tls, limits).await;
        server.map_err(|error| anyhow!("cannot listen on {address}: {error}; choose another HOST:PORT with {option}"))
    }
}

fn patience(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_secs(1)..=Duration::from_secs(60 * 60);
    let duration = humantime::parse_duration(text).ok().filter(|duration| allowed.contains(duration));
    duration.ok_or("it takes a time from 1s to 1h, such as 75s")
}
