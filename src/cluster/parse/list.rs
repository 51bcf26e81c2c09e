//! Parses one page of a list. Memory stays at one buffer, however long the page.
//!
//! Items are parsed straight from the buffer, with no pass to find their ends. An item that does not parse is taken
//! to be unfinished, until the body ends or the size limit is passed.

use super::buffer::Buffer;
use super::{MAX_OBJECT_BYTES, leading, leading_object};
use crate::cluster::Error;
use crate::model::Json;

/// Each round of parsing wastes one attempt on an unfinished item, so rounds are long.
const ROUND_BYTES: usize = 256 << 10;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct ListMeta {
    pub version: String,
    /// The continue token. Empty on the last page.
    pub next_page: String,
}

/// What comes next in the body.
#[derive(Clone, Copy, Default, PartialEq)]
enum Expect {
    #[default]
    Envelope,
    Field,
    FieldEnd,
    FirstItem,
    Item,
    ItemEnd,
    Nothing,
}

#[derive(Default)]
pub struct ListParser {
    buffer: Buffer,
    envelope: Envelope,
    /// How much unread text the next round needs. Zero during a round.
    wanted: usize,
    ended: bool,
}

#[derive(Default)]
struct Envelope {
    expect: Expect,
    meta: ListMeta,
    has_items: bool,
}

impl ListParser {
    /// Takes the next chunk, or none at the end of the body.
    pub fn push(&mut self, chunk: Option<&[u8]>) {
        self.buffer.shrink_to(2 * ROUND_BYTES);
        match chunk {
            Some(chunk) => self.buffer.push(chunk),
            None => self.ended = true,
        }
    }

    /// Makes the next call parse whatever there is, so that tests can cut a round anywhere.
    #[cfg(any(test, feature = "fuzzing"))]
    pub fn force_round(&mut self) {
        self.wanted = 0;
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// The next item, or none until more has been pushed.
    pub fn next_item(&mut self) -> Result<Option<Json<'_>>, Error> {
        if self.buffer.unread_len() < self.wanted && !self.ended {
            return Ok(None);
        }
        self.wanted = 0;
        loop {
            let rest = self.buffer.text[self.buffer.read..].trim_ascii_start();
            self.buffer.read = self.buffer.text.len() - rest.len();
            match self.envelope.advance(rest) {
                Some((_, length)) if length > MAX_OBJECT_BYTES => return Err(Error::TooLarge),
                Some((item, length)) => {
                    self.buffer.read += length;
                    if item.is_some() {
                        return Ok(item);
                    }
                }
                None if rest.len() > MAX_OBJECT_BYTES => return Err(Error::TooLarge),
                None => {
                    // Doubling keeps the attempts on a huge item linear in its size.
                    self.wanted = (2 * rest.len()).clamp(ROUND_BYTES, MAX_OBJECT_BYTES + 1);
                    return Ok(None);
                }
            }
        }
    }

    pub fn finish(self) -> Result<ListMeta, Error> {
        let Envelope { expect, meta, has_items } = self.envelope;
        if expect != Expect::Nothing || self.buffer.unread_len() > 0 {
            Err(Error::Malformed("a list that is cut short or is not JSON"))
        } else if !has_items || meta.version.is_empty() {
            Err(Error::Malformed("a list without its items or its resourceVersion"))
        } else {
            Ok(meta)
        }
    }
}

impl Envelope {
    /// Reads one mark, field or item, and says how long it was. None if the text does not start with a whole one.
    fn advance<'a>(&mut self, text: &'a str) -> Option<(Option<Json<'a>>, usize)> {
        self.expect = match (self.expect, text.bytes().next()?) {
            (Expect::Envelope, b'{') | (Expect::FieldEnd, b',') => Expect::Field,
            (Expect::FieldEnd, b'}') => Expect::Nothing,
            (Expect::ItemEnd, b',') => Expect::Item,
            (Expect::FirstItem | Expect::ItemEnd, b']') => Expect::FieldEnd,
            (Expect::Field, b'"') => return Some((None, self.field(text)?)),
            (Expect::FirstItem | Expect::Item, b'{') => {
                let (item, length) = leading_object(text)?;
                self.expect = Expect::ItemEnd;
                return Some((Some(item), length));
            }
            _ => return None,
        };
        Some((None, 1))
    }

    fn field(&mut self, text: &str) -> Option<usize> {
        let (key, length) = leading::<String>(text)?;
        let rest = text[length..].trim_ascii_start().strip_prefix(':')?.trim_ascii_start();
        let start = text.len() - rest.len();
        if key == "items" && rest.starts_with('[') {
            (self.expect, self.has_items) = (Expect::FirstItem, true);
            return Some(start + 1);
        }
        // A number that ends with the text may go on in the next chunk.
        let (value, length) = leading::<Json>(rest).filter(|(_, length)| *length < rest.len())?;
        let text_at = |key: &str| value[key].text().unwrap_or_default().to_owned();
        match key.as_str() {
            "items" => self.has_items = value.is_null(),
            "metadata" => {
                self.meta = ListMeta { version: text_at("resourceVersion"), next_page: text_at("continue") };
            }
            _ => {}
        }
        self.expect = Expect::FieldEnd;
        Some(start + length)
    }
}
