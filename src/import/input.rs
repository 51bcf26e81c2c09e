//! A window that moves over a file, and knows which line it is at.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use memchr::{memchr, memchr_iter, memmem};
use tokio_util::sync::CancellationToken;

use crate::cluster::MAX_OBJECT_BYTES;

const READ_BYTES: usize = 1 << 20;
/// `kubectl cluster-info dump` prints each container's log between two lines that name it.
const LOG_START: &[u8] = b"==== START logs for ";
const LOG_END: &[u8] = b"==== END logs for ";

pub struct Input {
    reader: Box<dyn Read>,
    window: Vec<u8>,
    consumed: usize,
    /// Whether the window reaches the end of the file.
    pub has_ended: bool,
    pub line: usize,
    progress: Arc<AtomicU64>,
    stop: CancellationToken,
}

impl Input {
    pub fn new(reader: impl Read + 'static, progress: Arc<AtomicU64>, stop: CancellationToken) -> Input {
        Input { reader: Box::new(reader), window: Vec::new(), consumed: 0, has_ended: false, line: 1, progress, stop }
    }

    pub fn rest(&self) -> &[u8] {
        &self.window[self.consumed..]
    }

    pub fn consume(&mut self, length: usize) {
        self.line += memchr_iter(b'\n', &self.rest()[..length]).count();
        self.consumed += length;
    }

    /// Reads until the rest is this long, or the file ends.
    pub fn fill(&mut self, length: usize) -> io::Result<()> {
        if self.rest().len() < length && !self.has_ended {
            if self.stop.is_cancelled() {
                return Err(io::Error::other("the import has stopped"));
            }
            self.window.drain(..std::mem::take(&mut self.consumed));
            let wanted = (length - self.window.len()).max(READ_BYTES);
            let read = self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.window)?;
            self.progress.fetch_add(read as u64, Ordering::Relaxed);
            self.has_ended = read < wanted;
        }
        Ok(())
    }

    /// Doubles the rest, which keeps repeated attempts on a long value linear in its size.
    pub fn grow(&mut self) -> io::Result<()> {
        check_size(self.rest().len())?;
        self.fill((2 * self.rest().len()).clamp(1, MAX_OBJECT_BYTES + 1))
    }

    /// Skips white space, and returns the next byte.
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        loop {
            self.consume(self.rest().len() - self.rest().trim_ascii_start().len());
            if !self.rest().is_empty() || self.has_ended {
                return Ok(self.rest().first().copied());
            }
            self.grow()?;
        }
    }

    /// The next line with its line feed, not yet consumed. Empty at the end.
    pub fn next_line(&mut self) -> io::Result<&[u8]> {
        loop {
            match memchr(b'\n', self.rest()) {
                Some(end) => return Ok(&self.rest()[..=end]),
                None if self.has_ended => return Ok(self.rest()),
                None => self.grow()?,
            }
        }
    }

    /// Moves to where `mark` next begins. If it never does, moves to the end and returns false.
    pub fn skip_to(&mut self, mark: &[u8]) -> io::Result<bool> {
        loop {
            let found = memmem::find(self.rest(), mark);
            if found.is_some() || self.has_ended {
                self.consume(found.unwrap_or(self.rest().len()));
                return Ok(found.is_some());
            }
            self.consume(self.rest().len().saturating_sub(mark.len()));
            self.fill(2 * mark.len())?;
        }
    }

    /// Skips a container's log, if one begins here.
    pub fn skip_log(&mut self) -> io::Result<bool> {
        self.fill(LOG_START.len())?;
        if !self.rest().starts_with(LOG_START) {
            return Ok(false);
        }
        let end = [LOG_END, self.next_line()?[LOG_START.len()..].trim_ascii_end()].concat();
        if !self.skip_to(&end)? {
            return Err(io::Error::other("it ends in the middle of a container's log"));
        }
        self.consume(end.len());
        Ok(true)
    }
}

pub fn check_size(length: usize) -> io::Result<()> {
    if length > MAX_OBJECT_BYTES {
        return Err(io::Error::other(format!("an object is past the limit of {} MiB", MAX_OBJECT_BYTES >> 20)));
    }
    Ok(())
}
