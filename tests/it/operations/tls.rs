//! HTTPS, as curl sees it.

use tempfile::TempDir;

use super::run_tool;
use crate::support::binary::{Kubetables, TOKEN};
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::Feeder;

/// The files of a new self-signed certificate for 127.0.0.1.
pub struct Identity {
    pub certificate: String,
    pub key: String,
    _folder: TempDir,
}

impl Identity {
    pub async fn new() -> Identity {
        let folder = TempDir::new().unwrap();
        let [certificate, key] = ["tls.crt", "tls.key"].map(|name| folder.path().join(name).display().to_string());
        let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
            -addext subjectAltName=IP:127.0.0.1";
        let args: Vec<&str> = request.split_whitespace().chain(["-out", &certificate, "-keyout", &key]).collect();
        run_tool("openssl", &args).await.unwrap();
        Identity { certificate, key, _folder: folder }
    }

    /// The headers and body of an answer from a server that has this identity.
    pub async fn ask(&self, method: &str, url: &str) -> Result<String, String> {
        let bearer = format!("Authorization: Bearer {TOKEN}");
        run_tool("curl", &["-qsSi", "--noproxy", "*", "--cacert", &self.certificate, "-X", method, "-H", &bearer, url])
            .await
    }
}

#[tokio::test]
async fn a_certificate_is_served_and_renewed_and_bad_files_are_named() {
    let (database, old, new) = (Database::sqlite().await, Identity::new().await, Identity::new().await);
    let _feeder = Feeder::new(&database, "eu").await;
    let kubetables = Kubetables::new(&database);
    let serve = |certificate, key| ["serve", "--listen=127.0.0.1:0", "--tls-cert", certificate, "--tls-key", key];
    let (certificate, key) = (old.certificate.as_str(), old.key.as_str());
    for (args, cause) in [
        (&serve(certificate, key)[..4], "--tls-key"),
        (&serve("/nonexistent/tls.crt", key), "cannot read /nonexistent/tls.crt"),
        (&serve(key, key), "tls.key is not a chain of certificates"),
        (&serve(certificate, certificate), "tls.crt has no RSA, ECDSA or Ed25519 key"),
        (&serve(certificate, &new.key), "is not that of the first certificate"),
        (&["serve", "--client-timeout=0s"], "from 1s to 1h"),
    ] {
        let refusal = kubetables.fails(args).await;
        assert!(refusal.contains(cause) && !refusal.contains("PRIVATE"), "{refusal}");
    }

    let mut server = kubetables.spawn(&serve(certificate, key));
    let url = eventually("it listens", async || {
        server.assert_running();
        Some(server.stderr().split_once("serving on ")?.1.split_once('\n')?.0.to_owned())
    })
    .await;
    assert!(url.starts_with("https://"), "{url}");
    let login = old.ask("POST", &format!("{url}/v1/login")).await.unwrap();
    assert!(login.lines().any(|line| line.starts_with("set-cookie:") && line.ends_with("; Secure")), "{login}");
    let health = format!("{url}/healthz");
    assert!(old.ask("GET", &health.replace("https", "http")).await.is_err());
    assert!(new.ask("GET", &health).await.is_err());

    std::fs::copy(&new.key, key).unwrap();
    eventually("half a renewal is noticed", async || server.stderr().contains("the last good certificate")).await;
    assert!(old.ask("GET", &health).await.unwrap().ends_with("ok\n"));
    std::fs::copy(&new.certificate, certificate).unwrap();
    eventually("the new certificate is served", async || new.ask("GET", &health).await.is_ok()).await;
    assert!(server.terminate().await.success());
}
