//! How much history to keep, as flags and the configuration give it.

use std::str::FromStr;

use serde::Deserialize;

use crate::model::Quantity;
use crate::model::time::{DAY, Millis};

const UNLIMITED: &str = "unlimited";

/// History goes once it is past either limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Policy {
    pub age: Age,
    /// For each cluster. Current objects do not count.
    pub bytes: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Age(pub(super) Millis);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Size(pub(super) i64);

impl Default for Policy {
    /// Long enough to bill a whole month from exact intervals, with room for some four million changes.
    fn default() -> Policy {
        Policy { age: Age(35 * DAY), bytes: Size(4 << 30) }
    }
}

impl Policy {
    /// Drops all history up to the time that it is run for.
    pub(in crate::store) const KEEP_NOTHING: Policy = Policy { age: Age(0), bytes: Size(i64::MAX) };
}

fn limit(text: &str, amount: Option<i64>, expected: &str) -> Result<i64, String> {
    let amount = if text == UNLIMITED { Some(i64::MAX) } else { amount.filter(|amount| *amount > 0) };
    amount.ok_or_else(|| format!("{text:?} is not {expected}, or {UNLIMITED}"))
}

impl FromStr for Age {
    type Err = String;

    fn from_str(text: &str) -> Result<Age, String> {
        limit(text, crate::model::time::parse_duration(text), "a duration above zero, such as 35d or 12h").map(Age)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        // In a quantity `500m` is half a byte, which nobody means.
        let bytes = text.parse().ok().and_then(Quantity::whole).filter(|bytes| *bytes >= 1 << 10);
        limit(text, bytes, "a size of at least 1Ki, such as 4Gi or 500Mi").map(Size)
    }
}

impl TryFrom<String> for Age {
    type Error = String;

    fn try_from(text: String) -> Result<Age, String> {
        text.parse()
    }
}

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> Result<Size, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_limits_and_refuses_those_that_would_wipe_history() {
        let policy: Policy = toml::from_str("age = 'unlimited'\nbytes = '1Mi'").unwrap();
        assert_eq!(policy, Policy { age: Age(i64::MAX), bytes: Size(1 << 20) });
        assert_eq!(toml::from_str("age = '35d'"), Ok(Policy::default()));
        assert!(["0", "0s", "-1d", "35", ""].iter().all(|text| text.parse::<Age>().is_err()));
        assert!(["0", "500m", "-1Gi", "4GB"].iter().all(|text| text.parse::<Size>().is_err()));
    }
}
