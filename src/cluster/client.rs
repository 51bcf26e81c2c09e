//! Sends requests to one cluster, each with a deadline, and keeps its credentials fresh.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use backon::{ConstantBuilder, Retryable};
use bytes::Bytes;
use http::request::Builder;
use http::{HeaderValue, Method, Request, StatusCode, header};
use http_body_util::BodyExt;
use kube::client::Body;
use serde_json::Value;
use tokio::sync::Mutex;
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{Instant, timeout, timeout_at};

use super::discovery::Discovered;
use super::parse::MAX_OBJECT_BYTES;
use super::source::{Login, Source};
use super::{Error, Tuning, Turns};
use crate::model::Json;

pub const JSON: &str = "application/json";
const KUBE_SYSTEM: &str = "/api/v1/namespaces/kube-system";
const THROTTLED_RETRIES: usize = 4;
const RENEW_SECONDS_EARLY: i64 = 10;

/// A cloud's login plugin can take more memory than all of a cluster's streams.
static TURNS_AT_PLUGINS: LazyLock<Turns> = LazyLock::new(Turns::default);

#[derive(Clone)]
pub struct Cluster {
    name: Arc<str>,
    /// None unless the configuration names the cluster.
    labels: Option<Arc<BTreeMap<String, String>>>,
    pub(super) source: Source,
    session: Arc<Mutex<Session>>,
    pub(super) tuning: Tuning,
    turns: Turns,
    /// Whether discovery has found a server that streams lists from its cache.
    pub(super) streams_lists: Arc<AtomicBool>,
    pub(super) discovered: Arc<[Mutex<Option<Discovered>>; 2]>,
}

#[derive(Default)]
struct Session {
    client: Option<Login>,
    /// It outlives its deadline, so a credential plugin that hangs is not started again and again.
    login: Option<(Instant, JoinHandle<Result<Login, Error>>)>,
}

impl Cluster {
    pub(super) fn new(name: &str, source: Source) -> Cluster {
        Cluster {
            name: name.into(),
            labels: None,
            source,
            session: Arc::default(),
            tuning: Tuning::default(),
            turns: Turns::default(),
            streams_lists: Arc::default(),
            discovered: Arc::default(),
        }
    }

    pub fn with_tuning(self, tuning: Tuning) -> Cluster {
        Cluster { tuning, ..self }
    }

    /// Makes it take turns at listing with every other cluster that is given these.
    pub fn taking_turns(self, shared: &Turns) -> Cluster {
        Cluster { turns: shared.rival(), ..self }
    }

    pub fn turns(&self) -> &Turns {
        &self.turns
    }

    pub(super) fn with_labels(self, labels: BTreeMap<String, String>) -> Cluster {
        Cluster { labels: Some(labels.into()), ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn labels(&self) -> Option<BTreeMap<&str, &str>> {
        Some(self.labels.as_ref()?.iter().map(|(key, value)| (&**key, &**value)).collect())
    }

    /// Whether one is a clone of the other.
    pub fn is(&self, other: &Cluster) -> bool {
        Arc::ptr_eq(&self.session, &other.session)
    }

    /// Whether both have the same labels, address and credentials.
    pub fn is_like(&self, other: &Cluster) -> bool {
        let traits = |own: &Cluster| (own.labels.clone(), own.kubeconfig().map_err(|error| error.to_string()));
        traits(self) == traits(other)
    }

    /// Why a configured cluster's kubeconfig cannot be used.
    pub fn fault(&self) -> Option<&str> {
        if let Source::Broken(cause) = &self.source { Some(cause) } else { None }
    }

    /// The uid of `kube-system`, unless that is forbidden or absent.
    pub async fn identity(&self) -> Result<Option<String>, Error> {
        match self.get(KUBE_SYSTEM).await {
            Ok(found) => Ok(found.and_then(|found| Some(found["metadata"]["uid"].as_str()?.into()))),
            Err(error) if error.is_forbidden() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Whether it has this identity, or does not let that be seen. A new server has no `kube-system` for a moment.
    pub async fn may_be(&self, identity: &str) -> Result<bool, Error> {
        match self.get(KUBE_SYSTEM).await {
            Ok(Some(found)) => Ok(found["metadata"]["uid"] == identity),
            Ok(None) => Err(Error::Malformed("no kube-system namespace, by which to tell it from another cluster")),
            Err(error) if error.is_forbidden() => Ok(true),
            Err(error) => Err(error),
        }
    }

    /// The JSON at an API path, or none if there is no such thing.
    pub async fn get(&self, path: &str) -> Result<Option<Value>, Error> {
        // A server throttles while its caches warm up, as they do for a new CRD.
        let pauses = ConstantBuilder::new().with_delay(Duration::from_secs(1)).with_max_times(THROTTLED_RETRIES);
        match (|| self.fetch(path, JSON)).retry(pauses).when(|error| error.is(StatusCode::TOO_MANY_REQUESTS)).await {
            Err(error) if error.is(StatusCode::NOT_FOUND) => Ok(None),
            other => other.map(Some),
        }
    }

    pub(super) async fn fetch(&self, path: &str, accept: &str) -> Result<Value, Error> {
        self.open(path, accept, self.tuning.request_silence).await?.json().await
    }

    /// Sends a GET, and returns once the server has accepted it.
    pub(super) async fn open(&self, url: &str, accept: &str, silence: Duration) -> Result<Response, Error> {
        self.send(Request::get(url).header(header::ACCEPT, accept), Body::empty(), silence).await
    }

    /// Sends any request, and returns once the server has accepted it.
    pub(super) async fn send(&self, head: Builder, body: Body, silence: Duration) -> Result<Response, Error> {
        let is_read = head.method_ref() == Some(&Method::GET);
        let mut request = head
            .header(header::ACCEPT_ENCODING, "identity")
            .header(header::USER_AGENT, concat!("kubetables/", env!("CARGO_PKG_VERSION")))
            .body(body)
            .map_err(|error| Error::Path(error.to_string()))?;
        let login = self.client().await?;
        request.headers_mut().extend(login.authorization().await?.map(|token| (header::AUTHORIZATION, token)));
        let Ok(answer) = timeout(silence, login.client.send(request)).await else {
            // The client's other pooled connections are probably dead too.
            self.forget_client();
            return Err(Error::Silent(silence));
        };
        let (head, body) = answer?.into_parts();
        let response = Response { body, silence, etag: head.headers.get(header::ETAG).cloned() };
        if head.status.is_success() {
            return Ok(response);
        }
        if head.status == StatusCode::UNAUTHORIZED {
            self.forget_client();
        }
        let retry_after = head.headers.get(header::RETRY_AFTER);
        let retry_after = retry_after.and_then(|value| value.to_str().ok()?.parse().ok());
        let body = response.text().await.unwrap_or_default();
        let refusal = if is_read { Error::refusal } else { Error::refused_write };
        Err(refusal(head.status, &Json::parse(&body).unwrap_or_default(), retry_after))
    }

    async fn client(&self) -> Result<Login, Error> {
        let mut session = self.session.lock().await;
        let soon = chrono::Utc::now().timestamp() + RENEW_SECONDS_EARLY;
        session.client.take_if(|old| old.client.valid_until().is_some_and(|end| end.as_second() < soon));
        if let Some(client) = &session.client {
            return Ok(client.clone());
        }
        let (deadline, login) = match &mut session.login {
            Some(begun) => begun,
            none => none.insert(self.begin_login().await),
        };
        let late = |_| Error::Credentials("the plugin did not finish in time".into());
        let login = timeout_at(*deadline, login).await.map_err(late)?;
        session.login = None;
        let client = login.map_err(|error| Error::Credentials(error.to_string()))??;
        Ok(session.client.insert(client).clone())
    }

    async fn begin_login(&self) -> (Instant, JoinHandle<Result<Login, Error>>) {
        let source = self.source.clone();
        let turn = if source.has_plugin() { Some(TURNS_AT_PLUGINS.rival().take().await) } else { None };
        let login = spawn_blocking(move || {
            let _turn = turn;
            source.login()
        });
        (Instant::now() + self.tuning.request_silence, login)
    }

    /// Makes the next request load credentials and connect afresh. A held lock is not worth waiting for.
    fn forget_client(&self) {
        if let Ok(mut session) = self.session.try_lock() {
            session.client = None;
        }
    }
}

/// A response body that fails when the server stays silent for too long.
pub struct Response {
    body: Body,
    pub silence: Duration,
    pub etag: Option<HeaderValue>,
}

impl Response {
    /// The next bytes, or none at the body's proper end.
    pub async fn chunk(&mut self) -> Result<Option<Bytes>, Error> {
        let frame = timeout(self.silence, self.body.frame()).await;
        let frame = frame.map_err(|_| Error::Silent(self.silence))?.transpose()?;
        Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
    }

    pub(super) async fn json(self) -> Result<Value, Error> {
        serde_json::from_str(&self.text().await?).map_err(|_| Error::Malformed("an answer that is not JSON"))
    }

    async fn text(mut self) -> Result<String, Error> {
        let mut bytes = Vec::new();
        while let Some(chunk) = self.chunk().await? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > MAX_OBJECT_BYTES {
                return Err(Error::TooLarge);
            }
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
