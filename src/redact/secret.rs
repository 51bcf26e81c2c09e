//! Reduces a Secret to its key names.

use std::collections::HashSet;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD};
use regex::Regex;

use super::names::Names;
use super::text::has_data_key;
use super::{MASK, mask, pattern};
use crate::model::Json;

/// Shorter values turn up inside other text by chance, so they count only as a whole annotation.
const MIN_CONTAINED_BYTES: usize = 4;
/// A longer value is known by its beginning.
const MAX_SOUGHT_BYTES: usize = 256;

static DIGEST_KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u)checksum|digest|hash|md5|sha-?(1|256|512)"));

pub fn reduce(secret: &mut Json, names: &Names) {
    mask_annotations(secret, names);
    for (key, values) in secret.fields_mut() {
        match (key.as_ref(), values) {
            (_, Json::Null) => {}
            ("data" | "stringData", Json::Map(values)) => {
                values.iter_mut().for_each(|(_, value)| mask(value));
            }
            ("data" | "stringData", malformed) => mask(malformed),
            _ => {}
        }
    }
}

/// Masks the annotations that repeat a value, hold a digest or a credential, or embed some version of the Secret.
fn mask_annotations(secret: &mut Json, names: &Names) {
    let annotations = secret["metadata"]["annotations"].fields().iter();
    let Some(longest) = annotations.filter_map(|(_, value)| value.text()).map(str::len).max() else {
        return;
    };
    let (long, short): (HashSet<_>, HashSet<_>) = spellings(secret)
        .map(|spelling| spelling.into_iter().take(MAX_SOUGHT_BYTES).collect::<Vec<u8>>())
        .filter(|spelling| (1..=longest).contains(&spelling.len()))
        .partition(|spelling| spelling.len() >= MIN_CONTAINED_BYTES);
    // The automaton that it would choose takes up to 1 KiB for each byte sought.
    let searcher = AhoCorasick::builder().kind(Some(AhoCorasickKind::NoncontiguousNFA)).build(long).ok();
    let repeats_a_value =
        |text: &str| short.contains(text.trim().as_bytes()) || searcher.as_ref().is_none_or(|own| own.is_match(text));
    let annotations = secret.get_mut("metadata").and_then(|meta| meta.get_mut("annotations"));
    for (key, value) in annotations.map(Json::fields_mut).unwrap_or_default() {
        let tells = |text| repeats_a_value(text) || has_data_key(text) || names.hides(key, text);
        if DIGEST_KEY.is_match(key) || value.text().is_none_or(tells) {
            mask(value);
        }
    }
}

/// Each value, as it is and in base64.
fn spellings(secret: &Json) -> impl Iterator<Item = Vec<u8>> {
    let values = ["data", "stringData"].into_iter().flat_map(|key| secret[key].fields());
    let texts = values.filter_map(|(_, value)| value.text()).filter(|text| *text != MASK);
    texts.flat_map(|text| {
        let decoded = BASE64_STANDARD.decode(text).unwrap_or_default();
        [
            text.trim().trim_end_matches('=').into(),
            decoded.trim_ascii().to_vec(),
            BASE64_STANDARD_NO_PAD.encode(text).into_bytes(),
            text.into(),
        ]
    })
}
