//! How read commands ask: through the HTTP router, in process.

use anyhow::{Result, bail};
use axum::Router;
use axum::body::Body;
use bytes::BytesMut;
use http_body_util::BodyExt;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tower::ServiceExt;

use super::options::Global;
use crate::api::{self, Auth};
use crate::applications;
use crate::store::Mode;

pub struct Client(Router);

impl Client {
    pub async fn open(global: &Global) -> Result<Client> {
        Ok(Client(api::router_with(global.store(Mode::Read).await?, Auth::trusted(), applications::routes())))
    }

    /// Gets the path with these segments. Empty parameters are left out, and a refusal becomes its own message.
    pub async fn get<T: DeserializeOwned>(&self, segments: &[&str], params: &[(&str, String)]) -> Result<T> {
        Ok(serde_json::from_slice(&self.send(segments, params).await?.collect().await?.to_bytes())?)
    }

    /// Like [`Client::get`], for an answer of server-sent events.
    pub async fn events(&self, segments: &[&str], params: &[(&str, String)]) -> Result<Events> {
        Ok(Events { body: self.send(segments, params).await?, unread: BytesMut::new() })
    }

    async fn send(&self, segments: &[&str], params: &[(&str, String)]) -> Result<Body> {
        let path: String =
            segments.iter().map(|segment| format!("/{}", utf8_percent_encode(segment, NON_ALPHANUMERIC))).collect();
        let given = params.iter().filter(|(_, value)| !value.is_empty());
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish();
        let response =
            self.0.clone().oneshot(http::Request::get(format!("{path}?{query}")).body(Body::empty())?).await?;
        let (status, body) = (response.status(), response.into_body());
        if !status.is_success() {
            let problem: Value = serde_json::from_slice(&body.collect().await?.to_bytes())?;
            bail!("{}", problem["detail"].as_str().unwrap_or(status.as_str()));
        }
        Ok(body)
    }
}

pub struct Events {
    body: Body,
    unread: BytesMut,
}

impl Events {
    /// The next event's name and data.
    pub async fn next(&mut self) -> Result<Option<(String, Value)>> {
        loop {
            if let Some(end) = memchr::memmem::find(&self.unread, b"\n\n") {
                let event = self.unread.split_to(end + 2);
                let event = std::str::from_utf8(&event)?;
                let field = |name| event.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
                return Ok(Some((field("event: ").into(), serde_json::from_str(field("data: "))?)));
            }
            let Some(frame) = self.body.frame().await else { return Ok(None) };
            self.unread.extend_from_slice(&frame?.into_data().unwrap_or_default());
        }
    }
}
