//! Slow, silent and numerous clients.

use std::convert::Infallible;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use bytes::Bytes;
use kubetables::metrics::Metrics;
use kubetables::server::{Limits, Server, Tls};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::tls::Identity;
use crate::support::{DEADLINE, eventually};

const BRIEF: Duration = Duration::from_millis(500);
const LAST_REQUEST: &str = "GET / HTTP/1.1\r\nConnection: close\r\n\r\n";

/// `/endless` never stops, `/slow` outlasts the brief deadline, and any other path reads its body.
async fn answer(request: Request) -> Body {
    match request.uri().path() {
        "/endless" => Body::from_stream(futures::stream::repeat(Ok::<_, Infallible>(Bytes::from(vec![0; 1 << 16])))),
        "/slow" => Body::from_stream(futures::stream::once(async {
            tokio::time::sleep(3 * BRIEF).await;
            Ok::<_, Infallible>("at last")
        })),
        _ => match axum::body::to_bytes(request.into_body(), usize::MAX).await {
            Ok(_) => "done".into(),
            Err(error) => error.to_string().into(),
        },
    }
}

struct Host {
    address: String,
    metrics: Metrics,
    _server: AbortOnDropHandle<()>,
}

impl Host {
    async fn start(tls: Option<Tls>, connections: usize, patience: Duration) -> Host {
        let server = Server::bind("127.0.0.1:0", tls, Limits { connections, patience }).await.unwrap();
        let (address, metrics) = (server.url().split_once("//").unwrap().1.into(), Metrics::default());
        let running = server.run(Router::new().fallback(answer), metrics.clone(), CancellationToken::new());
        Host { address, metrics, _server: AbortOnDropHandle::new(tokio::spawn(running)) }
    }

    async fn send(&self, text: &str) -> TcpStream {
        let mut socket = TcpStream::connect(&self.address).await.unwrap();
        // The server may hang up first.
        let _ = socket.write_all(text.as_bytes()).await;
        socket
    }

    /// All that the server says before it hangs up.
    async fn exchange(&self, text: &str) -> String {
        rest(self.send(text).await).await
    }

    /// Repeats the request, since a busy machine may make even a prompt client miss a brief deadline.
    async fn comes_to_say(&self, request: &str, part: &str) {
        eventually(part, async || self.exchange(request).await.contains(part)).await;
    }

    fn connections(&self) -> i64 {
        self.metrics.requests().connections.get()
    }
}

async fn rest(mut socket: TcpStream) -> String {
    let mut bytes = Vec::new();
    let _ = timeout(DEADLINE, socket.read_to_end(&mut bytes)).await.expect("the server hangs up");
    String::from_utf8_lossy(&bytes).into_owned()
}

#[tokio::test]
async fn each_wait_for_a_client_ends_but_a_slow_answer_goes_on() {
    let (host, identity) = (Host::start(None, 20, BRIEF).await, Identity::new().await);
    let tls = Tls::load(identity.certificate.clone().into(), identity.key.clone().into()).await.unwrap();
    let secure = Host::start(Some(tls), 20, BRIEF).await;
    let trickle = async |start: &str, end: &str| {
        let mut socket = host.send(start).await;
        eventually(end, async || socket.write_all(b"a").await.is_err()).await;
    };
    tokio::join!(
        async { assert_eq!(host.exchange("").await, "") },
        async { assert_eq!(secure.exchange("\x16\x03\x01").await, "") },
        trickle("GET / HTTP/1.1\r\nName: ", "trickled headers are cut off"),
        trickle("POST / HTTP/1.1\r\nContent-Length: 100000\r\n\r\n", "a trickled body is cut off"),
        host.comes_to_say("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf", "did not arrive within 500ms"),
        // This one is kept alive, and then idle.
        host.comes_to_say("POST / HTTP/1.1\r\nContent-Length: 5\r\n\r\nwhole", "done"),
        host.comes_to_say("GET /slow HTTP/1.1\r\n\r\n", "at last"),
    );

    let _unread = eventually("an endless answer begins", async || {
        let mut socket = host.send("GET /endless HTTP/1.1\r\n\r\n").await;
        socket.read_u8().await.is_ok().then_some(socket)
    })
    .await;
    eventually("the client that does not read is dropped", async || host.connections() == 0).await;
}

#[tokio::test]
async fn clients_past_the_limit_wait_their_turn_and_large_heads_are_refused() {
    let host = Host::start(None, 2, 10 * DEADLINE).await;
    let (first, _second) = (host.send("").await, host.send("").await);
    let third = host.send(LAST_REQUEST).await;
    assert!(timeout(BRIEF, third.peek(&mut [0])).await.is_err());
    eventually("the server is full", async || host.connections() == 2).await;
    drop(first);
    assert!(rest(third).await.ends_with("done"));

    let with_path = |bytes: usize| LAST_REQUEST.replacen('/', &format!("/{}", "a".repeat(bytes)), 1);
    let with_headers = |headers: String| LAST_REQUEST.replacen("\r\n", &format!("\r\n{headers}"), 1);
    for (request, status) in [
        (with_path(63 << 10), "200"),
        (with_path((64 << 10) - 10), "431"),
        (with_headers(format!("Name: {}\r\n", "a".repeat(64 << 10))), "431"),
        (with_headers("Name: a\r\n".repeat(99)), "200"),
        (with_headers("Name: a\r\n".repeat(100)), "431"),
    ] {
        host.comes_to_say(&request, &format!("HTTP/1.1 {status} ")).await;
    }
}
