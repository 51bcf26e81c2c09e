//! A place in a walk through a list: the sort values of the last row seen.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::{Invalid, Start};
use crate::model::Value;
use crate::model::time::Millis;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    /// A digest of what the query selects and how it sorts.
    pub(super) query: u64,
    /// What relative times counted from on the first page.
    pub(super) now: Millis,
    pub(super) after: Vec<Value>,
    pub(super) extent: Extent,
}

/// How far the logs of a page's clusters had come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extent {
    pub entries: i64,
    /// The time of the latest of them.
    pub observed_at: Millis,
}

impl From<Cursor> for Start {
    fn from(cursor: Cursor) -> Start {
        Start::After(cursor.after)
    }
}

impl Cursor {
    pub fn encode(&self) -> String {
        let parts = (self.query, self.now, &self.after, (self.extent.entries, self.extent.observed_at));
        BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(&parts).unwrap_or_default())
    }

    pub(super) fn decode(text: &str) -> Result<Cursor, Invalid> {
        let cursor = BASE64_URL_SAFE_NO_PAD.decode(text).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        cursor.ok_or_else(|| {
            Invalid::new("cursor", "it is not a next_cursor of this server; leave it out to start again")
        })
    }
}
