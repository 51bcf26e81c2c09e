//! Label selectors, with Kubernetes' syntax and meaning.

use super::{Field, Filter, Order};
use crate::model::Value;

/// Parses a selector. `field` says what a key refers to, usually [`Field::Label`].
pub fn parse(selector: &str, field: fn(String) -> Field) -> Result<Filter, String> {
    if selector.trim().is_empty() {
        return Ok(Filter::EVERYTHING);
    }
    let mut in_set = false;
    let terms = selector.split(|c| {
        in_set = (in_set || c == '(') && c != ')';
        c == ',' && !in_set
    });
    terms.map(|term| parse_term(term.trim(), field)).collect::<Result<_, _>>().map(Filter::All)
}

fn parse_term(term: &str, field: fn(String) -> Field) -> Result<Filter, String> {
    let field = |key: &str| check_key(key).map(|()| field(key.to_owned()));
    if let Some(key) = term.strip_prefix('!') {
        return Ok(!Filter::Present(field(key.trim())?));
    }
    let (key, rest) =
        term.split_at(term.find(|c: char| c.is_whitespace() || "=!<>(".contains(c)).unwrap_or(term.len()));
    let (field, rest) = (field(key)?, rest.trim_start());
    let one_of = |values: &str| {
        values.split(',').map(parse_value).collect::<Result<_, _>>().map(|values| Filter::OneOf(field.clone(), values))
    };
    let set = |keyword: &str| rest.strip_prefix(keyword)?.trim_start().strip_prefix('(')?.strip_suffix(')');
    let compare = |order: Order, number: &str| match number.trim().parse() {
        Ok(bound) if is_name(number.trim()) => Ok(Filter::Compare(field.clone(), order, Value::Int(bound))),
        _ => Err(format!("{} needs a whole number in {term:?}", order.symbol())),
    };
    if rest.is_empty() {
        Ok(Filter::Present(field))
    } else if let Some(value) = rest.strip_prefix("==").or(rest.strip_prefix('=')) {
        one_of(value)
    } else if let Some(values) = rest.strip_prefix("!=").or(set("notin")) {
        Ok(!one_of(values)?)
    } else if let Some(values) = set("in") {
        one_of(values)
    } else if let Some(number) = rest.strip_prefix('>') {
        compare(Order::Greater, number)
    } else if let Some(number) = rest.strip_prefix('<') {
        compare(Order::Less, number)
    } else {
        Err(format!(
            "{term:?} is not a requirement; write key=value, key!=value, key in (a,b), key notin (a,b), key or !key"
        ))
    }
}

fn parse_value(text: &str) -> Result<Value, String> {
    match text.trim() {
        value if value.is_empty() || is_name(value) => Ok(value.into()),
        value => Err(format!("{value:?} is not a label value: up to 63 letters, digits and, between them, - _ .")),
    }
}

/// Reads `key=value`, which sets a label.
pub fn parse_label(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or_else(|| format!("{text:?} is not a label; write key=value"))?;
    check_key(key).and_then(|()| parse_value(value)).map(|_| (key.into(), value.trim().into()))
}

pub fn check_key(key: &str) -> Result<(), String> {
    let (prefix, name) = key.split_once('/').unwrap_or(("none", key));
    let is_domain = prefix.len() <= 253
        && prefix.split('.').all(|part| is_word(part, |c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-'));
    if is_domain && is_name(name) {
        Ok(())
    } else {
        Err(format!("{key:?} is not a key such as app or example.com/team"))
    }
}

fn is_name(text: &str) -> bool {
    text.len() <= 63 && is_word(text, |c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

fn is_word(text: &str, allowed: fn(char) -> bool) -> bool {
    let is_edge = |c: char| c.is_ascii_alphanumeric();
    text.starts_with(is_edge) && text.ends_with(is_edge) && text.chars().all(allowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_operator() {
        let label = |key: &str| Field::Label(key.into());
        let expected = vec![
            Filter::equals(label("a"), "1"),
            Filter::equals(label("b"), ""),
            !Filter::equals(label("example.com/c"), "x"),
            Filter::OneOf(label("d"), vec!["p".into(), "q".into()]),
            !Filter::equals(label("e"), "r"),
            Filter::Present(label("in")),
            !Filter::Present(label("g")),
            Filter::Compare(label("h"), Order::Greater, Value::Int(5)),
        ];
        let selector = "a == 1,b=,example.com/c!=x, d in (p, q),e notin(r),in,! g,h>5";
        assert_eq!(parse(selector, Field::Label), Ok(Filter::All(expected)));
    }

    #[test]
    fn refuses_what_kubernetes_refuses() {
        for selector in [
            "a=b,", "=b", "a=b c", "a in b", "a in (b", "a=(b,c)", "a~b", "-a", "a>x", "a>+1", "a>-1", "A/b=c", "!a=b",
            "a=%",
        ] {
            assert!(parse(selector, Field::Label).is_err(), "{selector}");
        }
    }
}
