//! The HTTP client for servers other than Kubernetes': webhooks, and another kubetables.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use http::Uri;
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioExecutor;
use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use rustls_platform_verifier::ConfigVerifierExt;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// It follows no redirects, and uses no proxy.
pub type Client = hyper_util::client::legacy::Client<HttpsConnector<HttpConnector>, String>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read certificates in PEM from {}: {cause}", path.display())]
    Authority { path: PathBuf, cause: String },
    #[error("cannot load the system's certificate authorities: {0}")]
    System(#[from] rustls::Error),
}

/// None unless it is an `http` or `https` URL with no user or password.
pub fn parse_url(text: &str) -> Option<Uri> {
    text.parse().ok().filter(|url: &Uri| {
        matches!(url.scheme_str(), Some("http" | "https"))
            && url.authority().is_some_and(|host| !host.as_str().contains('@'))
    })
}

pub fn is_plain(url: &Uri) -> bool {
    url.scheme_str() == Some("http")
}

/// The cryptography of all TLS that this program sets up itself.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but the clients of kube and sqlx use it too")]
pub fn provider() -> Arc<CryptoProvider> {
    ring::default_provider().into()
}

/// A client for the server of `url`. It trusts the certificates in the file `authority`, or else the system's.
pub fn client(url: &Uri, authority: Option<&Path>) -> Result<Client, Error> {
    let builder = ClientConfig::builder_with_provider(provider());
    let builder = builder.with_safe_default_protocol_versions()?;
    let trusting = |roots| builder.with_root_certificates(roots).with_no_client_auth();
    let tls = match authority {
        Some(path) => trusting(roots_in(path).map_err(|cause| Error::Authority { path: path.into(), cause })?),
        // Loading the system's takes longer than a whole request.
        None if is_plain(url) => trusting(RootCertStore::empty()),
        None => ClientConfig::with_platform_verifier()?,
    };
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    tcp.set_connect_timeout(Some(CONNECT_TIMEOUT));
    let connector =
        HttpsConnectorBuilder::new().with_tls_config(tls).https_or_http().enable_http1().wrap_connector(tcp);
    // Requests are few, and an idle connection may be dead.
    Ok(hyper_util::client::legacy::Client::builder(TokioExecutor::new()).pool_max_idle_per_host(0).build(connector))
}

fn roots_in(path: &Path) -> Result<RootCertStore, String> {
    let mut roots = RootCertStore::empty();
    for certificate in CertificateDer::pem_file_iter(path).map_err(|error| error.to_string())? {
        roots.add(certificate.map_err(|error| error.to_string())?).map_err(|error| error.to_string())?;
    }
    if roots.is_empty() { Err("it has none".into()) } else { Ok(roots) }
}

/// The innermost cause of a failure, since the outer ones say only that a request failed.
pub fn cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error).to_string()
}
