//! What must hold of both parsers for any body.

use super::{Event, ListMeta, ListParser, WatchParser};
use crate::cluster::Error;

const CHUNK_SIZES: [&[usize]; 2] = [&[1, 2, 29], &[7]];

/// Cuts the bytes into chunks of the given sizes, over and over.
pub(super) fn chunks<'a>(mut bytes: &'a [u8], sizes: &'a [usize]) -> impl Iterator<Item = &'a [u8]> {
    sizes
        .iter()
        .cycle()
        .map_while(move |size| bytes.split_off(..bytes.len().min(*size)).filter(|chunk| !chunk.is_empty()))
}

pub(super) fn read_list(body: &[u8], sizes: &[usize]) -> Result<(Vec<String>, ListMeta), Error> {
    let (mut parser, mut items) = (ListParser::default(), Vec::new());
    for chunk in chunks(body, sizes).map(Some).chain([None]) {
        parser.push(chunk);
        if body.len() < 100_000 {
            parser.force_round();
        }
        while let Some(item) = parser.next_item()? {
            items.push(item.to_string());
        }
    }
    Ok((items, parser.finish()?))
}

pub(super) fn read_watch(body: &[u8], sizes: &[usize]) -> Result<Vec<String>, Error> {
    let (mut parser, mut events) = (WatchParser::default(), Vec::new());
    for chunk in chunks(body, sizes) {
        parser.push(chunk);
        while let Some(event) = parser.next_event()? {
            events.push(match event {
                Event::Object(_, object) => object.to_string(),
                Event::Bookmark(version) => version,
            });
        }
        parser.release();
    }
    Ok(events)
}

/// A list reads the same in any chunks, and no beginning of it passes for the whole.
pub fn list(body: &[u8]) {
    let whole = read_list(body, &[usize::MAX]).ok();
    CHUNK_SIZES.iter().for_each(|sizes| assert_eq!(read_list(body, sizes).ok(), whole));
    if let Some(end) = body.iter().rposition(|byte| *byte == b'}').filter(|_| whole.is_some()) {
        assert!(read_list(&body[..end], &[usize::MAX]).is_err());
    }
}

/// A watch reads the same in any chunks, and gives an event for each whole line.
pub fn watch(body: &[u8]) {
    let read = |sizes| read_watch(body, sizes).map_err(|error| error.to_string());
    let whole = read(&[usize::MAX]);
    CHUNK_SIZES.iter().for_each(|sizes| assert_eq!(read(sizes), whole));
    let lines = body.split(|byte| *byte == b'\n').rev().skip(1).filter(|line| !line.trim_ascii().is_empty());
    assert!(whole.ok().is_none_or(|events| events.len() == lines.count()));
}
