//! Times, as milliseconds since 1970.

use chrono::{DateTime, SecondsFormat, Utc};

pub type Millis = i64;

pub const HOUR: Millis = 3_600_000;
pub const DAY: Millis = 24 * HOUR;

pub fn now() -> Millis {
    Utc::now().timestamp_millis()
}

pub fn parse_rfc3339(text: &str) -> Option<Millis> {
    DateTime::parse_from_rfc3339(text).ok().map(|time| time.timestamp_millis())
}

/// Reads a duration such as `90s` or `1h30m`.
pub fn parse_duration(text: &str) -> Option<Millis> {
    i64::try_from(humantime::parse_duration(text).ok()?.as_millis()).ok()
}

/// Reads a time as users type it: RFC 3339, a date (midnight UTC), `now`, or an offset from `now` such as `-2h`.
pub fn parse_typed(text: &str, now: Millis) -> Result<Millis, String> {
    let time = match text.strip_prefix('-') {
        Some(duration) => parse_duration(duration).and_then(|offset| now.checked_sub(offset)),
        None if text == "now" => Some(now),
        None => parse_rfc3339(text).or_else(|| parse_rfc3339(&format!("{text}T00:00:00Z"))),
    };
    time.ok_or_else(|| format!("{text:?} is not a time; write 2026-05-01T09:30:00Z, 2026-05-01, now or -2h"))
}

/// RFC 3339 in whole seconds, as Kubernetes writes times.
pub fn format_seconds(time: Millis) -> String {
    format(time, SecondsFormat::Secs)
}

pub fn format_millis(time: Millis) -> String {
    format(time, SecondsFormat::Millis)
}

fn format(time: Millis, precision: SecondsFormat) -> String {
    DateTime::from_timestamp_millis(time).unwrap_or_default().to_rfc3339_opts(precision, true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_absolute_and_relative_times() {
        assert_eq!(parse_typed("1970-01-01T02:00:01+01:00", 0), Ok(3_601_000));
        assert_eq!(parse_typed("1970-01-02", 0), Ok(86_400_000));
        assert_eq!(parse_typed("-1h30m", 6_000_000), Ok(600_000));
        assert!(parse_typed("2h", 0).unwrap_err().contains("-2h"));
    }
}
