//! Orders the resource versions of one resource in one cluster.

use std::cmp::Ordering;

/// Versions are ordered when both are positive decimals with no leading zero. Any others can only be equal.
pub fn compare(a: &str, b: &str) -> Option<Ordering> {
    let ordered = |version: &str| {
        !version.is_empty() && !version.starts_with('0') && version.bytes().all(|byte| byte.is_ascii_digit())
    };
    (a == b || (ordered(a) && ordered(b))).then(|| (a.len(), a).cmp(&(b.len(), b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_decimals_of_any_length() {
        assert_eq!(compare("9", "10"), Some(Ordering::Less));
        assert_eq!(compare(&"1".repeat(50), &"9".repeat(49)), Some(Ordering::Greater));
    }

    #[test]
    fn other_versions_can_only_be_equal() {
        assert_eq!(compare("abc", "abc"), Some(Ordering::Equal));
        for odd in ["", "0", "07", "-1", "abc"] {
            assert_eq!(compare(odd, "7"), None);
        }
    }
}
