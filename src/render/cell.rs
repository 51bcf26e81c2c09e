//! One value as text that stays text in a terminal and in a spreadsheet.

use serde_json::Value as Json;

use crate::model::{Type, time};

/// Text as it is, null as nothing, and anything else as JSON.
pub fn plain(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A spreadsheet would run text that begins like a formula, so that gets a leading apostrophe.
pub fn for_csv(value: &Json) -> String {
    match value {
        Json::String(text) if text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) => {
            format!("'{text}")
        }
        other => plain(other),
    }
}

/// Spells out the characters that would move the cursor, or start an escape sequence.
pub fn for_terminal(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().fold(String::with_capacity(text.len()), |mut shown, c| {
        if is_unsafe(c) {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
        shown
    })
}

/// A value in the units that kubectl users read: `1.5Gi`, `250m`, `3h`.
pub fn for_people(value: &Json, ty: Type, now: time::Millis) -> String {
    let text = match (ty, value) {
        (_, Json::Null) => "-".into(),
        (Type::Bytes, Json::Number(number)) => bytes(number.as_f64().unwrap_or_default()),
        (Type::Millis, Json::Number(number)) => match number.as_i64().unwrap_or_default() {
            millis if millis != 0 && millis.abs() < 1000 => format!("{millis}m"),
            millis => (millis as f64 / 1000.0).to_string(),
        },
        (Type::Time, Json::String(text)) => {
            time::parse_rfc3339(text).map_or_else(|| text.clone(), |then| age(now - then))
        }
        (Type::List, Json::Array(elements)) => elements.iter().map(plain).collect::<Vec<_>>().join(","),
        _ => plain(value),
    };
    for_terminal(&text)
}

fn bytes(amount: f64) -> String {
    let units = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
    let power = ((amount.abs().max(1.0).log2() / 10.0) as usize).min(units.len() - 1);
    format!("{}{}", (amount / 1024_f64.powi(power as i32) * 10.0).round() / 10.0, units[power])
}

/// A duration in its largest unit of which there are at least two.
pub fn age(millis: time::Millis) -> String {
    let seconds = millis.abs() / 1000;
    let units = [(86_400, "d"), (3600, "h"), (60, "m")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= 2 * size).unwrap_or((1, "s"));
    format!("{}{}{unit}", if millis < -1000 { "in " } else { "" }, seconds / size)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(for_csv(&json!("=1+1")), "'=1+1");
        assert_eq!(for_csv(&json!(-1)), "-1");
        assert_eq!(for_people(&json!("a\u{1b}[2J\tb"), Type::Text, 0), r"a\u{1b}[2J\tb");
    }

    #[test]
    fn shows_readable_units() {
        assert_eq!(for_people(&json!(1_610_612_736), Type::Bytes, 0), "1.5Gi");
        assert_eq!(for_people(&json!(0), Type::Bytes, 0), "0");
        assert_eq!(for_people(&json!(250), Type::Millis, 0), "250m");
        assert_eq!(for_people(&json!(1500), Type::Millis, 0), "1.5");
        assert_eq!(for_people(&json!("1970-01-01T00:00:00Z"), Type::Time, 3 * 3_600_000), "3h");
    }
}
