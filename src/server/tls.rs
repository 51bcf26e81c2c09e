//! The server's certificate and key, read again whenever their files change.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{InconsistentKeys, ServerConfig};
use tokio::io::AsyncReadExt;
use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;
use tokio_util::task::AbortOnDropHandle;

const CHECK_EVERY: Duration = Duration::from_secs(2);
const MAX_FILE_BYTES: u64 = 1 << 20;

/// None of these quotes a file, since either may hold the key.
#[derive(Debug, thiserror::Error)]
pub enum TlsError {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, std::io::Error),
    #[error("{} is not a chain of certificates in PEM; --tls-cert takes one, with the server's first", .0.display())]
    NoCertificate(PathBuf),
    #[error("{} has no RSA, ECDSA or Ed25519 key in PEM; --tls-key takes one that is not encrypted", .0.display())]
    NoKey(PathBuf),
    #[error("the key {} is not that of the first certificate in {}", .key.display(), .certificate.display())]
    Mismatch { certificate: PathBuf, key: PathBuf },
    #[error("cannot use {} with {}: {cause}", .certificate.display(), .key.display())]
    Unusable { certificate: PathBuf, key: PathBuf, cause: rustls::Error },
}

pub struct Tls {
    current: watch::Receiver<TlsAcceptor>,
    _renewal: AbortOnDropHandle<()>,
}

impl Tls {
    pub async fn load(certificate: PathBuf, key: PathBuf) -> Result<Tls, TlsError> {
        let files = Files { certificate, key };
        let contents = files.read().await?;
        let (publisher, current) = watch::channel(files.parse(&contents)?);
        Ok(Tls { current, _renewal: AbortOnDropHandle::new(tokio::spawn(files.follow(contents, publisher))) })
    }

    pub(super) fn acceptor(&self) -> TlsAcceptor {
        self.current.borrow().clone()
    }
}

struct Files {
    certificate: PathBuf,
    key: PathBuf,
}

type Contents = (Vec<u8>, Vec<u8>);

impl Files {
    async fn read(&self) -> Result<Contents, TlsError> {
        Ok((read(&self.certificate).await?, read(&self.key).await?))
    }

    fn parse(&self, (chain, key): &Contents) -> Result<TlsAcceptor, TlsError> {
        let chain = CertificateDer::pem_slice_iter(chain).collect::<Result<Vec<_>, _>>().ok();
        let chain = chain.filter(|chain| !chain.is_empty());
        let chain = chain.ok_or_else(|| TlsError::NoCertificate(self.certificate.clone()))?;
        let key = PrivateKeyDer::from_pem_slice(key).map_err(|_| TlsError::NoKey(self.key.clone()))?;
        let versions =
            ServerConfig::builder_with_provider(crate::https::provider()).with_safe_default_protocol_versions();
        let config = versions.and_then(|config| config.with_no_client_auth().with_single_cert(chain, key));
        let config = config.map_err(|cause| {
            let (certificate, key) = (self.certificate.clone(), self.key.clone());
            match cause {
                rustls::Error::InconsistentKeys(InconsistentKeys::KeyMismatch) => {
                    TlsError::Mismatch { certificate, key }
                }
                cause => TlsError::Unusable { certificate, key, cause },
            }
        })?;
        Ok(Arc::new(config).into())
    }

    /// Contents are compared, not times, since Kubernetes renews a mounted Secret by swapping a link.
    async fn follow(self, mut in_use: Contents, publisher: watch::Sender<TlsAcceptor>) {
        let mut last_complaint = None;
        loop {
            tokio::time::sleep(CHECK_EVERY).await;
            let renewal = self.read().await.and_then(|contents| {
                if contents != in_use {
                    publisher.send_replace(self.parse(&contents)?);
                    in_use = contents;
                    tracing::info!("now using the new certificate in {}", self.certificate.display());
                }
                Ok(())
            });
            let complaint = renewal.err().map(|error| error.to_string());
            if let Some(news) = complaint.as_ref().filter(|_| complaint != last_complaint) {
                tracing::warn!("{news}; the last good certificate stays in use");
            }
            last_complaint = complaint;
        }
    }
}

async fn read(path: &Path) -> Result<Vec<u8>, TlsError> {
    let mut contents = Vec::new();
    let read = async { tokio::fs::File::open(path).await?.take(MAX_FILE_BYTES).read_to_end(&mut contents).await };
    read.await.map_err(|cause| TlsError::Unreadable(path.into(), cause))?;
    Ok(contents)
}
