//! How read commands ask: through the HTTP router, in process.

use anyhow::{Result, bail};
use axum::Router;
use axum::body::Body;
use http_body_util::BodyExt;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tower::ServiceExt;

use super::options::Global;
use crate::api::{self, Auth};
use crate::store::Mode;

pub struct Client(Router);

impl Client {
    pub async fn open(global: &Global) -> Result<Client> {
        Ok(Client(api::router(global.store(Mode::Read).await?, Auth::trusted())))
    }

    /// Gets the path with these segments. Empty parameters are left out, and a refusal becomes its own message.
    pub async fn get<T: DeserializeOwned>(&self, segments: &[&str], params: &[(&str, String)]) -> Result<T> {
        let path: String =
            segments.iter().map(|segment| format!("/{}", utf8_percent_encode(segment, NON_ALPHANUMERIC))).collect();
        let given = params.iter().filter(|(_, value)| !value.is_empty());
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish();
        let response =
            self.0.clone().oneshot(http::Request::get(format!("{path}?{query}")).body(Body::empty())?).await?;
        let (status, body) = (response.status(), response.into_body().collect().await?.to_bytes());
        if !status.is_success() {
            let problem: Value = serde_json::from_slice(&body)?;
            bail!("{}", problem["detail"].as_str().unwrap_or(status.as_str()));
        }
        Ok(serde_json::from_slice(&body)?)
    }
}
