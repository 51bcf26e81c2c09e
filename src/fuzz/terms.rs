//! The properties of the parsers of short texts.

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use regex::Regex;

use crate::db::{Dialect, statement};
use crate::kinds::Catalog;
use crate::kinds::builtin::pods;
use crate::kinds::image::Image;
use crate::kinds::path::Path;
use crate::model::{Json, Quantity, Value, time};
use crate::query::{Field, Filter, Invalid, ListQuery, Params, Start, Stride, conditions, selector};
use crate::store::read::Position;

const NOW: time::Millis = 20_000 * time::DAY;

fn text(input: &[u8]) -> String {
    String::from_utf8_lossy(input).into_owned()
}

/// Each way of writing a quantity reads back, and a plain number is what a float makes of it.
pub fn quantity(input: &[u8]) {
    let text = text(input);
    let Ok(quantity) = text.parse::<Quantity>() else { return };
    for written in [quantity.to_string(), quantity.abbreviated(false), quantity.abbreviated(true)] {
        assert_eq!(written.parse(), Ok(quantity), "{written}");
    }
    if let Ok(float) = text.parse::<f64>() {
        assert!((quantity.nanos() as f64 - float * 1e9).abs() <= 1.0 + float.abs() * 1e-3);
    }
}

/// It takes exactly what the grammar does, written as one expression.
pub fn selector(input: &[u8]) {
    static GRAMMAR: LazyLock<Regex> = LazyLock::new(|| {
        let (name, label) = ("([[:alnum:]]([-_.[:alnum:]]{0,61}[[:alnum:]])?)", "[a-z0-9]([-a-z0-9]*[a-z0-9])?");
        let (key, value) = (format!(r"({label}(\.{label})*/)?{name}"), format!(r"\s*{name}?\s*"));
        let test = format!(r"\s*(=|==|!=){value}|\s+(not)?in\s*\({value}(,{value})*\)|\s*[<>]\s*[0-9]+");
        let term = format!(r"\s*(!\s*{key}|{key}({test})?)\s*");
        Regex::new(&format!(r"^(\s*|{term}(,{term})*)$")).unwrap()
    });
    let text = text(input);
    let is_accepted = selector::parse(&text, Field::Label).is_ok();
    // The expression does not limit the length of a prefix, or the size of a number.
    if text.len() <= 253 && text.split(|c: char| !c.is_ascii_digit()).all(|digits| digits.len() < 19) {
        assert_eq!(is_accepted, GRAMMAR.is_match(&text));
    }
}

/// Any text can be quoted.
pub fn conditions(input: &[u8]) {
    let text = text(input) + " ";
    let _ = conditions::parse(&text, pods(), NOW);
    let quoted = conditions::parse(&format!("name~{}", conditions::quote(&text)), pods(), NOW);
    assert_eq!(quoted, Ok(Filter::All(vec![Filter::Contains { field: Field::NAME, text, ignore_case: true }])));
}

fn list_of_pods(query: &str) -> Result<ListQuery, Invalid> {
    static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::builtin);
    ListQuery::parse(CATALOG.find("pods").unwrap(), &mut Params::parse(query)?, NOW)
}

/// A query takes its own cursor.
pub fn query(input: &[u8]) {
    let text = text(input);
    let Ok(query) = list_of_pods(&text) else { return };
    let after = vec![Value::Null; query.order().len() + 1];
    match list_of_pods(&format!("{text}&cursor={}", query.cursor_after(after.clone(), Default::default()).encode())) {
        Ok(next) => assert_eq!(next.start, Start::After(after)),
        Err(refusal) => assert!(["page", "query"].contains(&&*refusal.parameter), "{refusal}"),
    }
}

/// Cursors and positions read back. The input is tried as it is, and as what their base64 holds.
pub fn cursor(input: &[u8]) {
    for given in [text(input), BASE64_URL_SAFE_NO_PAD.encode(input)] {
        let query = format!("cursor={given}");
        let _ = list_of_pods(&query);
        if let Ok(position) = given.parse::<Position>() {
            assert_eq!(position.to_string().parse(), Ok(position));
        }
        let bookmark = |query: &str| Stride::parse(&mut Params::parse(query).ok()?).ok()?.after;
        if let Some(read) = bookmark(&query) {
            assert_eq!(bookmark(&format!("cursor={}", read.encode())), Some(read));
        }
    }
    let after = vec![text(input).into(), Value::Null, Value::Int(1)];
    let cursor = list_of_pods("sort=name").unwrap().cursor_after(after.clone(), Default::default());
    assert_eq!(list_of_pods(&format!("sort=name&cursor={}", cursor.encode())).unwrap().start, Start::After(after));
}

/// The full form of a reference has the same parts.
pub fn image(input: &[u8]) {
    let text = text(input);
    let image = Image::parse(&text);
    let part = |mark: char, part: Option<&str>| part.map(|part| format!("{mark}{part}")).unwrap_or_default();
    let full = format!("{}/{}{}{}", image.registry, image.repository, part(':', image.tag), part('@', image.digest));
    assert_eq!(Image::parse(&full), image);
}

/// A time with a year of four digits reads back.
pub fn time(input: &[u8]) {
    let Ok(time) = time::parse_typed(&text(input), NOW) else { return };
    let written = time::format_millis(time);
    if (0..2_900_000 * time::DAY).contains(&time) {
        assert_eq!(time::parse_typed(&written, NOW), Ok(time));
    }
}

/// A path finds no null, and nothing twice.
pub fn path(input: &[u8]) {
    const OBJECT: &str = r#"{"a.b":{"c":[{"d":null},{"e":1}]},"c":[{"type":"Ready","n":[1,2,3]},{"n":2.5},null]}"#;
    let Ok(path) = text(input).parse::<Path>() else { return };
    let object = Json::parse(OBJECT).unwrap();
    let found = path.find(&object);
    for (index, one) in found.iter().enumerate() {
        assert!(!one.is_null() && found[..index].iter().all(|other| !std::ptr::eq(*one, *other)));
    }
}

/// What passes for SQLite is one query, by a second reading of its quotes, and stays so without its semicolon.
pub fn sql(input: &[u8]) {
    static COMMENT_OR_QUOTE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)(--[^\n]*|/\*.*?(?:\*/|\z))|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?"#).unwrap()
    });
    static ONE_QUERY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[\s(]*(?i-u:select|with|values|table)[^;$@:#]*(;[;\s]*)?$").unwrap());
    let sql = text(input);
    let bare = statement::without_terminator(&sql);
    if statement::check(&sql, Dialect::Sqlite).is_ok() {
        let blank = |found: &regex::Captures| if found.get(1).is_some() { " " } else { "?" };
        assert!(ONE_QUERY.is_match(&COMMENT_OR_QUOTE.replace_all(&sql, blank)));
        assert!(statement::check(bare, Dialect::Sqlite).is_ok());
        assert!(!COMMENT_OR_QUOTE.replace_all(bare, blank).contains(';'));
    }
}
