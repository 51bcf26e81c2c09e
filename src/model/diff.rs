//! The fields in which two versions of an object differ.

use std::collections::HashMap;
use std::fmt::Write;

use serde::Serialize;

use super::Json;

/// A longer value is described, not repeated: the log holds both bodies anyway.
const MAX_VALUE_BYTES: usize = 4096;
/// Each difference repeats its path, so without a limit a long key above a long list would multiply the two.
const MAX_LISTED_BYTES: usize = 64 << 10;
/// The punctuation and keys of one difference.
const FRAME_BYTES: usize = 26;

/// A JSON array of `{"path", "old", "new"}`. The path is a JSON pointer; a side that lacks the field is left out.
/// The resource version, which always differs, is not listed. A list that is cut short ends with the empty path.
pub fn between(old: &Json, new: &Json) -> String {
    serde_json::to_string(&fields(old, new)).unwrap_or_default()
}

/// The elements of [`between`].
pub fn fields<'a>(old: &'a Json<'a>, new: &'a Json<'a>) -> Vec<Difference<'a>> {
    let mut listing = Listing::default();
    compare(Some(old), Some(new), &mut String::new(), &mut listing);
    if listing.is_full() {
        let [old, new] = [old, new].map(|whole| Some(Side::Omitted { omitted_bytes: whole.to_string().len() }));
        listing.differences.push(Difference { path: String::new(), old, new });
    }
    listing.differences
}

#[derive(Default)]
struct Listing<'a> {
    differences: Vec<Difference<'a>>,
    bytes: usize,
}

impl<'a> Listing<'a> {
    fn is_full(&self) -> bool {
        self.bytes > MAX_LISTED_BYTES
    }

    fn add(&mut self, path: &str, old: Option<&'a Json<'a>>, new: Option<&'a Json<'a>>) {
        self.bytes += FRAME_BYTES + path.len();
        let (old, new) = (old.map(|old| self.side(old)), new.map(|new| self.side(new)));
        if !self.is_full() {
            self.differences.push(Difference { path: path.into(), old, new });
        }
    }

    fn side(&mut self, value: &'a Json<'a>) -> Side<'a> {
        let bytes = value.to_string().len();
        if bytes > MAX_VALUE_BYTES {
            return Side::Omitted { omitted_bytes: bytes };
        }
        self.bytes += bytes;
        Side::Whole(value)
    }
}

#[derive(Serialize)]
pub struct Difference<'a> {
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    old: Option<Side<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    new: Option<Side<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Side<'a> {
    Whole(&'a Json<'a>),
    Omitted { omitted_bytes: usize },
}

fn compare<'a>(old: Option<&'a Json<'a>>, new: Option<&'a Json<'a>>, path: &mut String, out: &mut Listing<'a>) {
    let mut descend = |step: &dyn std::fmt::Display, old, new| {
        if !out.is_full() && old != new {
            let length = path.len();
            let _ = write!(path, "/{step}");
            compare(old, new, path, out);
            path.truncate(length);
        }
    };
    match (old, new) {
        (Some(Json::Map(old)), Some(Json::Map(new))) => {
            let escape = |key: &str| key.replace('~', "~0").replace('/', "~1");
            let mut added: HashMap<&str, _, foldhash::fast::RandomState> =
                new.iter().map(|(key, value)| (&**key, value)).collect();
            for (key, value) in old {
                descend(&escape(key), Some(value), added.remove(&**key));
            }
            for (key, value) in new.iter().filter(|(key, _)| added.contains_key(&**key)) {
                descend(&escape(key), None, Some(value));
            }
        }
        (Some(Json::List(old)), Some(Json::List(new))) => {
            for index in 0..old.len().max(new.len()) {
                descend(&index, old.get(index), new.get(index));
            }
        }
        _ if old == new || path == "/metadata/resourceVersion" => {}
        _ => out.add(path, old, new),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn diff(old: serde_json::Value, new: serde_json::Value) -> serde_json::Value {
        between(&Json::parse(&old.to_string()).unwrap(), &Json::parse(&new.to_string()).unwrap()).parse().unwrap()
    }

    #[test]
    fn lists_changed_added_and_removed_fields() {
        let old = json!({"metadata": {"resourceVersion": "1", "labels": {"a/b": "x", "gone": "y"}}, "list": [1, 2]});
        let new = json!({"list": [1, 3, null], "metadata": {"resourceVersion": "2", "labels": {"a/b": "z"}}});
        let expected = json!([
            {"path": "/metadata/labels/a~1b", "old": "x", "new": "z"},
            {"path": "/metadata/labels/gone", "old": "y"},
            {"path": "/list/1", "old": 2, "new": 3},
            {"path": "/list/2", "new": null},
        ]);
        assert_eq!(diff(old, new), expected);
    }

    #[test]
    fn a_long_list_of_differences_is_cut_short() {
        let under_a_long_key = |element: u8| json!({"k".repeat(10_000): vec![element; 10_000]});
        let found = diff(under_a_long_key(0), under_a_long_key(1));
        let whole = json!({"omitted_bytes": 30_006});
        assert_eq!(found.as_array().unwrap()[6..], [json!({"path": "", "old": whole, "new": whole})]);
    }

    #[test]
    fn describes_long_values() {
        let expected = json!([{"path": "/a", "old": "", "new": {"omitted_bytes": 5002}}]);
        assert_eq!(diff(json!({"a": ""}), json!({"a": "x".repeat(5000)})), expected);
    }
}
