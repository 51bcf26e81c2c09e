//! Sends one signed event. No error repeats the URL, which may hold a token, or the receiver's answer.

use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use http::{Request, Uri, header};
use serde_json::{Value, json};
use sha2::Sha256;

use super::Error;
use super::settings::WebhookSettings;
use crate::https;
use crate::model::time;
use crate::store::write::Task;

const MIN_SECRET_BYTES: usize = 16;

pub struct Webhook {
    url: Uri,
    signer: Hmac<Sha256>,
    timeout: Duration,
    client: https::Client,
}

impl Webhook {
    pub fn new(WebhookSettings { url, secret_file, timeout }: &WebhookSettings) -> Result<Webhook, Error> {
        let unusable = |cause: String| Error::SigningSecret { path: secret_file.clone(), cause };
        let secret = std::fs::read(secret_file).map_err(|error| unusable(error.to_string()))?;
        let signer = Some(secret.trim_ascii()).filter(|secret| secret.len() >= MIN_SECRET_BYTES);
        let signer = signer.and_then(|secret| Hmac::new_from_slice(secret).ok()).ok_or_else(|| {
            unusable(format!("it has fewer than {MIN_SECRET_BYTES} bytes; `openssl rand -hex 32` makes a good one"))
        })?;
        Ok(Webhook { url: url.clone(), signer, timeout: *timeout, client: https::client(url, None)? })
    }

    pub async fn send(&self, cluster: &str, event: &Task) -> Result<(), String> {
        let id = format!("{}.{}", event.name, event.uid);
        let namespace: Value = serde_json::from_str(&event.detail).unwrap_or_default();
        let body = json!({"id": id, "type": event.name, "cluster": cluster, "namespace": namespace}).to_string();
        let timestamp = time::now() / 1000;
        let signature = self.signer.clone().chain_update(format!("{timestamp}.{body}")).finalize().into_bytes();
        let request = Request::post(&self.url)
            .header(header::CONTENT_TYPE, "application/json")
            .header(header::USER_AGENT, concat!("kubetables/", env!("CARGO_PKG_VERSION")))
            .header("idempotency-key", id)
            .header("kubetables-timestamp", timestamp)
            .header("kubetables-signature", format!("sha256={}", hex::encode(signature)))
            .body(body)
            .map_err(|error| error.to_string())?;
        match tokio::time::timeout(self.timeout, self.client.request(request)).await {
            Ok(Ok(answer)) if answer.status().is_success() => Ok(()),
            Ok(Ok(answer)) => Err(format!("the webhook answered {}", answer.status())),
            Ok(Err(error)) => Err(format!("the connection to the webhook failed: {}", https::cause(&error))),
            Err(_) => Err(format!("the webhook did not answer in {}", humantime::format_duration(self.timeout))),
        }
    }
}
