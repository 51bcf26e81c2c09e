//! A pod's name as a stem and a generated suffix.
//!
//! The pods of one workload share a stem, so there are about a tenth as many stems as names. A search of the stems
//! gives the right verdict for every name but those in which the text reaches into the suffix. For most texts there
//! can be no such name, and for most others an index of suffixes finds them.

use std::collections::BTreeSet;

const LONGEST_SUFFIX: usize = 5;
/// What Kubernetes draws suffixes from, and the digits of ordinals and hashes.
const SUFFIX_ALPHABETS: [&str; 2] = ["bcdfghjklmnpqrstvwxz2456789", "0123456789abcdef"];
/// Each further character that may come before a text multiplies the look-ups by an alphabet's length.
const MAX_UNKNOWN_CHARACTERS: usize = 2;

/// The alphabets of the suffixes in which `text` could occur.
fn alphabets(text: &str) -> impl Iterator<Item = &'static str> {
    let fits = (1..=LONGEST_SUFFIX).contains(&text.len());
    SUFFIX_ALPHABETS.into_iter().filter(move |alphabet| fits && text.chars().all(|c| alphabet.contains(c)))
}

/// The name up to and including the hyphen before its suffix, and that suffix.
pub fn split(name: &str) -> (&str, Option<&str>) {
    let suffix = name.rsplit_once('-').map(|(_, suffix)| suffix).filter(|suffix| alphabets(suffix).next().is_some());
    (&name[..name.len() - suffix.map_or(0, str::len)], suffix)
}

/// If a name contains `needle`, in any case, and its stem does not, then its suffix begins with one of these texts.
/// None where they would be too many.
pub fn suffix_beginnings(needle: &str) -> Option<BTreeSet<String>> {
    let needle = needle.is_ascii().then(|| needle.to_ascii_lowercase())?;
    let (tail, unknown) = match needle.rsplit_once('-') {
        Some((_, tail)) => (tail, 0),
        None => (&*needle, LONGEST_SUFFIX.saturating_sub(needle.len())),
    };
    let mut beginnings = BTreeSet::new();
    for alphabet in alphabets(tail) {
        if unknown > MAX_UNKNOWN_CHARACTERS {
            return None;
        }
        let longer = |texts: &Vec<String>| {
            Some(texts.iter().flat_map(|text| alphabet.chars().map(move |c| format!("{c}{text}"))).collect())
        };
        beginnings.extend(std::iter::successors(Some(vec![tail.to_owned()]), longer).take(unknown + 1).flatten());
    }
    Some(beginnings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_misleads_only_where_the_suffix_says_so() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |longest| {
            (0..random.usize(..=longest))
                .map(|_| random.choice(b"abbbzoB1--").map(|byte| char::from(*byte)).unwrap())
                .collect()
        };
        let mut misleading = 0;
        for _ in 0..50_000 {
            let (name, needle): (String, String) = (text(10), text(4));
            let (stem, suffix) = split(&name);
            let has_needle = |text: &str| text.to_lowercase().contains(&needle.to_lowercase());
            if has_needle(&name) != has_needle(stem)
                && let Some(beginnings) = suffix_beginnings(&needle)
            {
                assert!(beginnings.iter().any(|text| suffix.unwrap().starts_with(text)), "{name} {needle}");
                misleading += 1;
            }
        }
        assert!(misleading > 20, "{misleading}");
        assert_eq!(split("cart-5d9c7b-x2k4p"), ("cart-5d9c7b-", Some("x2k4p")));
        assert_eq!(suffix_beginnings("Cart"), Some(BTreeSet::new()));
        assert_eq!(suffix_beginnings("x2k4p"), Some(["x2k4p".into()].into()));
    }
}
