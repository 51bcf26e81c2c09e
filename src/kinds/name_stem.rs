//! A pod's name without its generated suffix.
//!
//! The pods of one workload share a stem, so there are about a tenth as many stems as names. Most search texts could
//! not occur in any suffix, and for those a count over stems is exact.

const LONGEST_SUFFIX: usize = 5;
/// What Kubernetes draws suffixes from, and the digits of ordinals and hashes.
const SUFFIX_ALPHABETS: [&str; 2] = ["bcdfghjklmnpqrstvwxz2456789", "0123456789abcdef"];

fn could_be_in_a_suffix(text: &str) -> bool {
    let is_made_of = |alphabet: &&str| text.chars().all(|c| alphabet.contains(c));
    (1..=LONGEST_SUFFIX).contains(&text.len()) && SUFFIX_ALPHABETS.iter().any(is_made_of)
}

/// The name in ASCII lower case, up to and including the hyphen before its suffix.
pub fn stem(name: &str) -> String {
    match name.rsplit_once('-') {
        Some((_, suffix)) if could_be_in_a_suffix(suffix) => &name[..name.len() - suffix.len()],
        _ => name,
    }
    .to_ascii_lowercase()
}

/// The text that a stem contains exactly when its name contains `needle` in any case, if there is such a text.
pub fn needle_for_stems(needle: &str) -> Option<String> {
    let needle = needle.to_ascii_lowercase();
    (needle.is_ascii() && !needle.rsplit('-').next().is_some_and(could_be_in_a_suffix)).then_some(needle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_decide_exactly_where_they_claim_to() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |longest| {
            (0..random.usize(..=longest))
                .map(|_| random.choice(b"abzoB1--").map(|byte| char::from(*byte)).unwrap())
                .collect()
        };
        for _ in 0..50_000 {
            let (name, needle): (String, String) = (text(10), text(3));
            if let Some(for_stems) = needle_for_stems(&needle) {
                let expected = name.to_lowercase().contains(&needle.to_lowercase());
                assert_eq!(stem(&name).contains(&for_stems), expected, "{name} {needle}");
            }
        }
        assert_eq!(stem("cart-5d9c7b-x2k4p"), "cart-5d9c7b-");
        assert_eq!(needle_for_stems("Cart").as_deref(), Some("cart"));
    }
}
