//! Calls the router in process, and reads server-sent events.

use axum::Router;
use axum::body::{Body, Bytes};
use axum::response::Response;
use futures::stream::BoxStream;
use futures::{Stream, StreamExt};
use http::StatusCode;
use kubetables::api::{self, Auth};
use kubetables::store::Store;
use serde_json::Value;
use tower::ServiceExt;

use crate::support::DEADLINE;

pub struct Api(Router);

impl Api {
    pub fn new(store: &Store) -> Api {
        Api(api::router(store.clone(), Auth::trusted()))
    }

    pub async fn send(&self, path: &str, headers: &[(&str, &str)]) -> Response {
        let request =
            headers.iter().fold(http::Request::get(path), |request, (name, value)| request.header(*name, *value));
        self.0.clone().oneshot(request.body(Body::empty()).unwrap()).await.unwrap()
    }

    /// The body of an answer that must have this status.
    pub async fn expect(&self, status: StatusCode, path: &str) -> Value {
        let answer = self.send(path, &[]).await;
        assert!(answer.status() == status || !answer.status().is_success(), "{path} succeeded");
        let (found, body) = (answer.status(), text(answer).await);
        assert_eq!(found, status, "{path}: {body}");
        serde_json::from_str(&body).unwrap()
    }

    pub async fn json(&self, path: &str) -> Value {
        self.expect(StatusCode::OK, path).await
    }

    /// The items of every page. Each page has the limit that `limit` gives.
    pub async fn walk(&self, path: &str, mut limit: impl FnMut() -> usize) -> Vec<Value> {
        let (mut found, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self.json(&format!("{path}&limit={}&cursor={cursor}", limit())).await;
            found.extend_from_slice(items(&page));
            let Some(next) = page["next_cursor"].as_str() else { return found };
            cursor = next.into();
        }
    }

    /// The position of a list.
    pub async fn position(&self) -> String {
        self.json("/v1/resources/pods?limit=0").await["position"].as_str().unwrap().into()
    }

    pub async fn watch(&self, query: &str, last_event_id: &str) -> Events {
        let answer = self.send(&format!("/v1/watch?{query}"), &[("last-event-id", last_event_id)]).await;
        assert!(answer.status().is_success(), "{query}: {}", text(answer).await);
        assert_eq!(answer.headers()["content-type"], "text/event-stream");
        Events::new(answer.into_body().into_data_stream())
    }
}

pub async fn bytes(answer: Response) -> Bytes {
    axum::body::to_bytes(answer.into_body(), usize::MAX).await.unwrap()
}

pub async fn text(answer: Response) -> String {
    String::from_utf8(bytes(answer).await.into()).unwrap()
}

pub fn items(page: &Value) -> &[Value] {
    page["items"].as_array().unwrap()
}

/// The text under `key` in each item, or nothing for null.
pub fn column<'a>(items: &'a [Value], key: &str) -> Vec<&'a str> {
    items.iter().map(|item| item[key].as_str().unwrap_or_default()).collect()
}

pub fn encode(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

#[derive(Debug)]
pub struct Event {
    pub name: String,
    pub id: String,
    pub data: Value,
}

impl Event {
    /// Such as `added cart`.
    pub fn summary(&self) -> String {
        format!("{} {}", self.name, self.data["name"].as_str().unwrap_or_default())
    }
}

pub struct Events {
    chunks: BoxStream<'static, Bytes>,
    unread: Vec<u8>,
}

impl Events {
    /// A stream that is cut off fails the test.
    pub fn new<E: std::fmt::Debug>(chunks: impl Stream<Item = Result<Bytes, E>> + Send + 'static) -> Events {
        Events { chunks: chunks.map(|chunk| chunk.unwrap()).boxed(), unread: Vec::new() }
    }

    /// None at the end of the stream.
    pub async fn next(&mut self) -> Option<Event> {
        loop {
            if let Some(end) = memchr::memmem::find(&self.unread, b"\n\n") {
                let event = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
                let field =
                    |name| event.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default().to_owned();
                return Some(Event {
                    name: field("event: "),
                    id: field("id: "),
                    data: field("data: ").parse().unwrap(),
                });
            }
            self.unread.extend(self.chunks.next().await?);
        }
    }

    /// The next event whose name is wanted.
    pub async fn first(&mut self, is_wanted: impl Fn(&str) -> bool) -> Event {
        let search = async {
            loop {
                let event = self.next().await.expect("the watch ended");
                if is_wanted(&event.name) {
                    return event;
                }
            }
        };
        tokio::time::timeout(DEADLINE, search).await.expect("no such event came")
    }

    pub async fn change(&mut self) -> Event {
        self.first(|name| !["freshness", "bookmark"].contains(&name)).await
    }
}
