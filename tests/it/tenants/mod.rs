//! Callers other than the admin: tenants with Kubernetes tokens, and holders of named tokens.

mod clusters;
mod routes;
mod scripted;
mod tokens;

use reqwest::{Method, RequestBuilder, Response};
use serde_json::Value;

use crate::support::DEADLINE;
use crate::support::binary::Server;

#[derive(Clone, Copy)]
struct Caller<'a> {
    server: &'a Server,
    token: &'a str,
    /// Empty for none.
    cluster: &'a str,
}

impl Caller<'_> {
    fn new<'a>(server: &'a Server, token: &'a str) -> Caller<'a> {
        Caller { server, token, cluster: "" }
    }

    fn request(self, method: Method, path: &str) -> RequestBuilder {
        self.server.anonymous(method, path).bearer_auth(self.token).header("kubetables-cluster", self.cluster)
    }

    async fn open(self, path: &str) -> Response {
        self.request(Method::GET, path).send().await.unwrap()
    }

    async fn get(self, path: &str) -> (u16, String) {
        let answer = self.open(path).await;
        (answer.status().as_u16(), answer.text().await.unwrap())
    }

    async fn status(self, path: &str) -> u16 {
        self.get(path).await.0
    }

    async fn json(self, path: &str) -> Value {
        let (status, body) = self.get(path).await;
        assert_eq!(status, 200, "{path}: {body}");
        serde_json::from_str(&body).unwrap()
    }

    /// One key of each item, sorted and joined by spaces.
    async fn each(self, path: &str, key: &str) -> String {
        let page = self.json(path).await;
        let cells = page["items"].as_array().unwrap().iter().map(|item| item[key].to_string().replace('"', ""));
        let mut cells: Vec<String> = cells.collect();
        cells.sort();
        cells.join(" ")
    }
}

/// What a stream sends, until it has sent `wanted`.
async fn read_until(stream: &mut Response, wanted: &str) -> String {
    let mut text = String::new();
    let read = async {
        while !text.contains(wanted) {
            let chunk = stream.chunk().await.unwrap().unwrap_or_else(|| panic!("it ended without {wanted}: {text}"));
            text += &String::from_utf8_lossy(&chunk);
        }
    };
    tokio::time::timeout(DEADLINE, read).await.unwrap_or_else(|_| panic!("gave up waiting for {wanted}"));
    text
}

/// What a watch sends, until a problem ends it.
async fn until_cut_off(watch: Response) -> String {
    let text = tokio::time::timeout(DEADLINE, watch.text()).await.expect("the watch ends").unwrap();
    assert!(text.contains("event: problem") && text.contains(r#""status":403"#), "{text}");
    text
}
