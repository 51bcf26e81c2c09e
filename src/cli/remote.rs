//! Asking a running server, under `--server`.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use axum::body::Body;
use http::{HeaderMap, HeaderValue, Request, Response, StatusCode, Uri, header};

use super::token::{self, VARIABLE as TOKEN};
use crate::https;

const CLUSTER_HEADER: &str = "kubetables-cluster";
/// Longer than any deadline of the server's, and than the pauses of a watch.
pub const PATIENCE: Duration = Duration::from_secs(90);

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Options for asking a server")]
pub struct RemoteOptions {
    /// Read from this server in place of --db, with the token in KUBETABLES_TOKEN
    #[arg(long, global = true, env = "KUBETABLES_SERVER", hide_env_values = true, value_name = "URL")]
    server: Option<String>,
    /// Trust the certificates in this PEM file, in place of the system's
    #[arg(long, global = true, env = "KUBETABLES_SERVER_CA", value_name = "FILE")]
    server_ca: Option<PathBuf>,
    /// The cluster that issued the token, for a server with --auth kubernetes
    #[arg(long, global = true, env = "KUBETABLES_TOKEN_CLUSTER", value_name = "NAME")]
    token_cluster: Option<String>,
    /// Send the token unencrypted to an http:// server on another host
    #[arg(long, global = true, env = "KUBETABLES_ALLOW_PLAIN_HTTP")]
    allow_plain_http: bool,
}

pub struct Remote {
    /// The server's URL, with no slash at its end.
    base: String,
    headers: HeaderMap,
    client: https::Client,
}

impl RemoteOptions {
    pub fn server(&self) -> Option<&str> {
        self.server.as_deref().filter(|server| !server.is_empty())
    }

    /// None without `--server`.
    pub fn remote(&self) -> Result<Option<Remote>> {
        let token = token::given().unwrap_or_default();
        self.server().map(|server| self.prepare(server, &token)).transpose()
    }

    fn prepare(&self, server: &str, token: &str) -> Result<Remote> {
        let url = https::parse_url(server).filter(|url| url.query().is_none() && !server.contains('#'));
        let url = url.context(
            "--server takes a URL such as https://HOST or http://127.0.0.1:7070, with no user, password or query",
        )?;
        let mut headers = HeaderMap::new();
        if !token.is_empty() {
            ensure!(
                !https::is_plain(&url) || is_loopback(&url) || self.allow_plain_http,
                "the token would go to {url} unencrypted; use https://, or insist with --allow-plain-http"
            );
            let bearer = HeaderValue::try_from(format!("Bearer {token}"));
            headers.insert(header::AUTHORIZATION, bearer.with_context(|| format!("{TOKEN} must be one line"))?);
        }
        if let Some(cluster) = self.token_cluster.as_ref().filter(|cluster| !cluster.is_empty()) {
            headers.insert(CLUSTER_HEADER, cluster.parse().context("--token-cluster takes a cluster's name")?);
        }
        let client = https::client(&url, self.server_ca.as_deref())?;
        Ok(Remote { base: url.to_string().trim_end_matches('/').into(), headers, client })
    }
}

fn is_loopback(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

impl Remote {
    /// The request has a path and a query, but no host.
    pub async fn send(&self, mut request: Request<String>) -> Result<Response<Body>> {
        let base = &self.base;
        *request.uri_mut() = format!("{base}{}", request.uri()).parse()?;
        request.headers_mut().extend(self.headers.clone());
        let answer = tokio::time::timeout(PATIENCE, self.client.request(request)).await;
        let answer = answer.with_context(|| format!("{base} did not answer in {} s", PATIENCE.as_secs()))?;
        answer.map(|answer| answer.map(Body::new)).map_err(|error| {
            let cause = https::cause(&error);
            let advice = if cause.contains("CaUsedAsEndEntity") {
                "a self-signed certificate needs basicConstraints=CA:FALSE"
            } else if cause.contains("certificate") {
                "--server-ca names the authority that signed it"
            } else if cause.contains("InvalidContentType") {
                "it does not speak TLS, so try http://"
            } else {
                "check --server (KUBETABLES_SERVER), and that the server runs"
            };
            anyhow!("cannot reach {base}: {cause}; {advice}")
        })
    }

    /// Words a refusal. `detail` is the server's own explanation, which an answer from a proxy lacks.
    pub fn explain(&self, status: StatusCode, detail: Option<&str>) -> String {
        let base = &self.base;
        match (status, detail) {
            (StatusCode::UNAUTHORIZED, _) if !self.headers.contains_key(header::AUTHORIZATION) => {
                format!("{base} needs a token; put one in {TOKEN}")
            }
            (StatusCode::UNAUTHORIZED, Some(detail)) => {
                let detail = detail.replace("`Kubetables-Cluster: NAME`", "--token-cluster");
                format!("{base} refused the token in {TOKEN}: {detail}")
            }
            (StatusCode::FORBIDDEN, Some(detail)) => format!("the token in {TOKEN} lacks a right: {detail}"),
            (_, Some(detail)) => detail.into(),
            (_, None) => format!("{base} answered {status}; check that --server names a kubetables server"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Preparing makes no connection.
    #[test]
    fn a_token_goes_unencrypted_only_to_loopback_or_on_request() {
        let (careful, insistent) =
            (RemoteOptions::default(), RemoteOptions { allow_plain_http: true, ..RemoteOptions::default() });
        for server in ["http://127.0.0.1:7070", "http://LOCALHOST/a/", "http://[::1]:1"] {
            assert!(careful.prepare(server, "t").is_ok(), "{server}");
        }
        for server in ["http://a.invalid", "HTTP://localhost.invalid", "http://127.0.0.1.invalid", "http://192.0.2.1"] {
            assert!(careful.prepare(server, "t").err().unwrap().to_string().contains("unencrypted"), "{server}");
            assert!(insistent.prepare(server, "t").is_ok() && careful.prepare(server, "").is_ok(), "{server}");
        }
        for server in ["localhost:7070", "http://me:hunter2@localhost", "http://localhost/#hunter2", "ftp://localhost"]
        {
            let error = careful.prepare(server, "t").err().unwrap().to_string();
            assert!(error.contains("--server takes") && !error.contains("hunter2"), "{error}");
        }
    }
}
