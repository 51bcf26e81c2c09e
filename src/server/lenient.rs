//! Taking `where=restarts>5` as people type it. curl sends it as it is, and hyper would answer with a bare 400.

use std::io::{IoSlice, Result};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

/// A socket that percent-encodes `<`, `>` and `"` in the first line of each GET.
pub struct Lenient<S> {
    socket: S,
    place: Place,
    /// What has been read and encoded, and not yet passed on.
    encoded: Bytes,
}

#[derive(PartialEq)]
enum Place {
    /// Nothing has been read since the server last wrote, so a request may begin.
    Start,
    RequestLine,
    Rest,
}

impl<S> Lenient<S> {
    pub fn new(socket: S) -> Lenient<S> {
        Lenient { socket, place: Place::Start, encoded: Bytes::new() }
    }

    /// None if the bytes can pass as they are.
    fn encode(&mut self, bytes: &[u8]) -> Option<Bytes> {
        if self.place == Place::Start {
            self.place = if bytes.starts_with(b"GET /") { Place::RequestLine } else { Place::Rest };
        }
        if self.place == Place::Rest {
            return None;
        }
        let (line, rest) = bytes.split_at(memchr::memchr(b'\n', bytes).unwrap_or(bytes.len()));
        if !rest.is_empty() {
            self.place = Place::Rest;
        }
        memchr::memchr3(b'<', b'>', b'"', line)?;
        let encode = |byte: &u8| match byte {
            b'<' | b'>' | b'"' => percent_encoding::percent_encode_byte(*byte).into(),
            _ => vec![*byte],
        };
        Some(line.iter().flat_map(encode).chain(rest.iter().copied()).collect())
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Lenient<S> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<Result<()>> {
        if self.encoded.is_empty() {
            let start = buffer.filled().len();
            ready!(Pin::new(&mut self.socket).poll_read(context, buffer))?;
            let Some(encoded) = self.encode(&buffer.filled()[start..]) else { return Poll::Ready(Ok(())) };
            buffer.set_filled(start);
            self.encoded = encoded;
        }
        let length = self.encoded.len().min(buffer.remaining());
        buffer.put_slice(&self.encoded.split_to(length));
        Poll::Ready(Ok(()))
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Lenient<S> {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<Result<usize>> {
        self.place = Place::Start;
        Pin::new(&mut self.socket).poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.socket.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    #[tokio::test]
    async fn only_the_first_line_of_a_get_is_encoded() {
        let (mut client, server) = tokio::io::duplex(1024);
        let mut server = Lenient::new(server);
        for (chunks, expected) in [
            (
                &["GET /?a>1 HTTP/1.1\r\nIf-None-Match: \"a\"\r\n"][..],
                "GET /?a%3E1 HTTP/1.1\r\nIf-None-Match: \"a\"\r\n",
            ),
            (&["GET /?a<", "\"b\" HTTP/1.1\r\n", "A: >\r\n"], "GET /?a%3C%22b%22 HTTP/1.1\r\nA: >\r\n"),
            (&["POST / HTTP/1.1\r\n\r\n", "GET /a > b"], "POST / HTTP/1.1\r\n\r\nGET /a > b"),
        ] {
            let mut read = Vec::with_capacity(100);
            for chunk in chunks {
                client.write_all(chunk.as_bytes()).await.unwrap();
                server.read_buf(&mut read).await.unwrap();
            }
            assert_eq!(String::from_utf8(read).unwrap(), expected);
            server.write_all(b"an answer").await.unwrap();
        }
    }
}
