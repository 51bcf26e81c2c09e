//! Parses a watch: one event a line. A line that never ends is never delivered.

use http::StatusCode;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::buffer::Buffer;
use super::{MAX_OBJECT_BYTES, leading_object};
use crate::cluster::Error;
use crate::model::Json;
use crate::model::stream::Arrival;

#[derive(Debug)]
pub enum Event<'a> {
    Object(Arrival, Json<'a>),
    Bookmark(String),
}

#[derive(Default)]
pub struct WatchParser {
    buffer: Buffer,
    /// How much of the unread text is known to hold no line end.
    searched: usize,
}

impl WatchParser {
    pub fn push(&mut self, chunk: &[u8]) {
        self.buffer.push(chunk);
    }

    /// Frees the buffer, so that thousands of idle watches cost next to nothing.
    pub fn release(&mut self) {
        self.buffer.shrink_to(0);
    }

    /// The next event, or none until more has been pushed. An `ERROR` event is an error.
    pub fn next_event(&mut self) -> Result<Option<Event<'_>>, Error> {
        loop {
            let rest = &self.buffer.text[self.buffer.read..];
            let end = memchr::memchr(b'\n', &rest.as_bytes()[self.searched..]);
            let length = end.map_or(rest.len(), |end| self.searched + end);
            if length > MAX_OBJECT_BYTES {
                return Err(Error::TooLarge);
            }
            if end.is_none() {
                self.searched = length;
                return Ok(None);
            }
            self.searched = 0;
            self.buffer.read += length + 1;
            let line = rest[..length].trim_ascii();
            if !line.is_empty() {
                return event(line).map(Some);
            }
        }
    }
}

fn event(line: &str) -> Result<Event<'_>, Error> {
    #[derive(Deserialize)]
    struct Line<'a> {
        r#type: &'a str,
        #[serde(borrow)]
        object: &'a RawValue,
    }

    let malformed = || Error::Malformed("a line that is not a watch event");
    let line: Line = serde_json::from_str(line).map_err(|_| malformed())?;
    let (object, _) = leading_object(line.object.get()).ok_or_else(malformed)?;
    match line.r#type {
        "ADDED" => Ok(Event::Object(Arrival::Changed, object)),
        "MODIFIED" => Ok(Event::Object(Arrival::Modified, object)),
        "DELETED" => Ok(Event::Object(Arrival::Deleted, object)),
        "BOOKMARK" => {
            let version = object["metadata"]["resourceVersion"].text();
            let version = version.filter(|version| !version.is_empty()).ok_or_else(malformed)?;
            Ok(Event::Bookmark(version.to_owned()))
        }
        "ERROR" => {
            let code = object["code"].int().and_then(|code| u16::try_from(code).ok());
            let code = code.and_then(|code| StatusCode::from_u16(code).ok());
            Err(Error::refusal(code.unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), &object, None))
        }
        _ => Err(malformed()),
    }
}
