//! How read commands ask: through the HTTP router, which is in process or, under `--server`, in a server.

use anyhow::{Context, Result, anyhow, bail};
use axum::Router;
use axum::body::Body;
use bytes::{Bytes, BytesMut};
use http::Request;
use http_body_util::BodyExt;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tower::ServiceExt;

use super::options::Global;
use super::remote::{PATIENCE, Remote};
use crate::api::{self, Auth};
use crate::store::Mode;
use crate::{applications, https};

pub enum Client {
    InProcess(Router),
    Remote(Box<Remote>),
}

impl Client {
    pub async fn open(global: &Global) -> Result<Client> {
        if let Some(remote) = global.remote.remote()? {
            return Ok(Client::Remote(Box::new(remote)));
        }
        Ok(Client::InProcess(api::router_with(
            global.store(Mode::Read).await?,
            Auth::trusted(),
            applications::routes(),
        )))
    }

    /// Gets the path with these segments. Empty parameters are left out, and a refusal becomes its own message.
    pub async fn get<T: DeserializeOwned>(&self, segments: &[&str], params: &[(&str, String)]) -> Result<T> {
        read_json(self.send(request(segments, params)?).await?).await
    }

    pub async fn post<T: DeserializeOwned>(&self, path: &str, body: &Value) -> Result<T> {
        let request = Request::post(path).header(http::header::CONTENT_TYPE, "application/json");
        read_json(self.send(request.body(body.to_string())?).await?).await
    }

    /// Like [`Client::get`], for an answer of server-sent events.
    pub async fn events(&self, segments: &[&str], params: &[(&str, String)]) -> Result<Events> {
        Ok(Events { body: self.send(request(segments, params)?).await?, unread: BytesMut::new() })
    }

    async fn send(&self, request: Request<String>) -> Result<Body> {
        let response = match self {
            Client::InProcess(router) => router.clone().oneshot(request).await?,
            Client::Remote(remote) => remote.send(request).await?,
        };
        let (status, body) = (response.status(), response.into_body());
        if status.is_success() {
            return Ok(body);
        }
        let problem: Value = read_json(body).await.unwrap_or_default();
        match (self, problem["detail"].as_str()) {
            (Client::Remote(remote), detail) => bail!(remote.explain(status, detail)),
            (Client::InProcess(_), detail) => bail!("{}", detail.unwrap_or(status.as_str())),
        }
    }
}

fn request(segments: &[&str], params: &[(&str, String)]) -> Result<Request<String>> {
    let path: String =
        segments.iter().map(|segment| format!("/{}", utf8_percent_encode(segment, NON_ALPHANUMERIC))).collect();
    let given = params.iter().filter(|(_, value)| !value.is_empty());
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish();
    Ok(Request::get(format!("{path}?{query}")).body(String::new())?)
}

async fn read_json<T: DeserializeOwned>(mut body: Body) -> Result<T> {
    let mut text = Vec::new();
    while let Some(chunk) = next_chunk(&mut body).await? {
        text.extend_from_slice(&chunk);
    }
    serde_json::from_slice(&text).map_err(|error| anyhow!("the answer is not one of this release's: {error}"))
}

/// None at the end of the body.
async fn next_chunk(body: &mut Body) -> Result<Option<Bytes>> {
    let frame = tokio::time::timeout(PATIENCE, body.frame()).await.context("the server has gone silent")?;
    let frame = frame.transpose().map_err(|error| anyhow!("the answer was cut off: {}", https::cause(&error)))?;
    Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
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
            let Some(chunk) = next_chunk(&mut self.body).await? else { return Ok(None) };
            self.unread.extend_from_slice(&chunk);
        }
    }
}
