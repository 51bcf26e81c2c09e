//! One client's connection. Every wait for the client has a deadline.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::http::{HeaderValue, Request, header};
use axum::response::Response;
use futures::{TryFutureExt, TryStreamExt, stream};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_io_timeout::TimeoutWriter;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;

use super::lenient::Lenient;

/// The request line and the headers together. hyper also refuses more than 100 headers.
const MAX_HEAD_BYTES: usize = 64 << 10;

/// What all connections share.
pub struct Connections {
    router: Router,
    http: http1::Builder,
    patience: Duration,
    stop: CancellationToken,
}

impl Connections {
    pub fn new(router: Router, patience: Duration, stop: CancellationToken) -> Connections {
        let mut http = http1::Builder::new();
        // The wait for headers starts when the last answer ends, so it also ends idle connections.
        http.timer(TokioTimer::new()).header_read_timeout(patience);
        http.max_header_size(MAX_HEAD_BYTES);
        Connections { router, http, patience, stop }
    }

    pub async fn serve(self: Arc<Self>, socket: TcpStream, tls: Option<TlsAcceptor>) {
        if let Err(error) = self.greet(socket, tls).await {
            tracing::debug!("a connection ended: {error}");
        }
    }

    async fn greet(&self, socket: TcpStream, tls: Option<TlsAcceptor>) -> io::Result<()> {
        socket.set_nodelay(true)?;
        let mut socket = TimeoutWriter::new(socket);
        socket.set_timeout(Some(self.patience));
        let socket = Box::pin(socket);
        match tls {
            Some(tls) => self.answer(timeout(self.patience, tls.accept(socket)).await??, secure_cookies).await,
            None => self.answer(socket, std::convert::identity).await,
        }
    }

    async fn answer(
        &self,
        socket: impl AsyncRead + AsyncWrite + Unpin,
        finish: fn(Response) -> Response,
    ) -> io::Result<()> {
        let (router, patience) = (self.router.clone(), self.patience);
        let service = service_fn(move |request: Request<Incoming>| {
            router.clone().oneshot(request.map(|body| within(patience, body))).map_ok(finish)
        });
        let mut connection = pin!(self.http.serve_connection(TokioIo::new(Lenient::new(socket)), service));
        // A token of its own spares each poll the lock that all connections share.
        let stop = self.stop.child_token();
        tokio::select! {
            biased;
            ended = &mut connection => return ended.map_err(io::Error::other),
            () = stop.cancelled() => connection.as_mut().graceful_shutdown(),
        }
        connection.await.map_err(io::Error::other)
    }
}

/// The body, which fails unless all of it arrives in time.
fn within(patience: Duration, body: Incoming) -> Body {
    if body.is_end_stream() {
        return Body::empty();
    }
    let deadline = Instant::now() + patience;
    Body::from_stream(stream::try_unfold(Body::new(body).into_data_stream(), move |mut chunks| async move {
        let late = |_| axum::Error::new(format!("it did not arrive within {}", humantime::format_duration(patience)));
        let chunk = timeout_at(deadline, chunks.try_next()).await.map_err(late)??;
        Ok::<_, axum::Error>(chunk.map(|chunk| (chunk, chunks)))
    }))
}

/// A cookie that was set over TLS must never be sent without it.
fn secure_cookies(mut response: Response) -> Response {
    const SECURE: &[u8] = b"; Secure";
    if let header::Entry::Occupied(mut cookies) = response.headers_mut().entry(header::SET_COOKIE) {
        for cookie in cookies.iter_mut().filter(|cookie| !cookie.as_bytes().ends_with(SECURE)) {
            if let Ok(secure) = HeaderValue::from_bytes(&[cookie.as_bytes(), SECURE].concat()) {
                *cookie = secure;
            }
        }
    }
    response
}
