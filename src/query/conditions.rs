//! The `where` parameter: `status=Pending|Failed,restarts>5,name~"a,b"`.

use super::{Field, Filter, Invalid, Order};
use crate::kinds::Kind;
use crate::model::time::Millis;
use crate::model::{Type, Value};

const PARAMETER: &str = "where";

#[derive(Clone, Copy)]
enum Test {
    Equal,
    Contains,
    Compare(Order),
}

/// Each operator, its test and whether it negates that. Longer ones come first.
const OPERATORS: [(&str, Test, bool); 9] = [
    ("!=", Test::Equal, true),
    ("==", Test::Equal, false),
    ("!~", Test::Contains, true),
    ("<=", Test::Compare(Order::AtMost), false),
    (">=", Test::Compare(Order::AtLeast), false),
    ("=", Test::Equal, false),
    ("~", Test::Contains, false),
    ("<", Test::Compare(Order::Less), false),
    (">", Test::Compare(Order::Greater), false),
];

/// Relative times count from `now`.
pub fn parse(text: &str, kind: &Kind, now: Millis) -> Result<Filter, Invalid> {
    parse_with(text, |name| Field::find(kind, name, PARAMETER), now)
}

/// Like [`parse`], for the fields that `find` knows.
pub fn parse_with(text: &str, find: impl Fn(&str) -> Result<Field, Invalid>, now: Millis) -> Result<Filter, Invalid> {
    let invalid = |cause: String| Invalid::new(PARAMETER, cause);
    let (mut rest, mut conditions) = (text.trim(), Vec::new());
    while !rest.is_empty() {
        let (name, after) = rest.split_at(rest.find(|c| "=!~<>,".contains(c)).unwrap_or(rest.len()));
        let Some((symbol, test, negated)) = OPERATORS.into_iter().find(|(symbol, ..)| after.starts_with(symbol)) else {
            let cause = format!("{:?} has no operator; conditions look like status=Running,restarts>5", name.trim());
            return Err(invalid(cause).choose_from(["=", "!=", "<", "<=", ">", ">=", "~", "!~"]));
        };
        let field = find(name.trim())?;
        let (values, after) = alternatives(&after[symbol.len()..]).map_err(invalid)?;
        let condition = condition(field, test, values, now).map_err(invalid)?;
        conditions.push(if negated { !condition } else { condition });
        rest = after.trim_start();
    }
    Ok(Filter::All(conditions))
}

/// Writes any text as a value.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

/// Reads values up to the end of a condition, and returns them with what follows it.
fn alternatives(mut rest: &str) -> Result<(Vec<String>, &str), String> {
    let mut values = Vec::new();
    loop {
        rest = rest.trim_start();
        let (value, after) = match rest.chars().next() {
            Some(quote @ ('"' | '\'')) => quoted(&rest[1..], quote)?,
            Some('=' | '~' | '<' | '>') => {
                return Err(format!("{rest:?} begins with a second operator; quote it if it is a value"));
            }
            _ => {
                let (value, after) = rest.split_at(rest.find([',', '|']).unwrap_or(rest.len()));
                refuse_joining_words(value)?;
                (value.trim_end().to_owned(), after)
            }
        };
        values.push(value);
        let mut after = after.trim_start().chars();
        match after.next() {
            Some('|') => rest = after.as_str(),
            Some(',') | None => return Ok((values, after.as_str())),
            Some(other) => return Err(format!("{other:?} follows a closing quote; expected , or |")),
        }
    }
}

/// `a=1 and b=2` would be a test of `a` that nothing meets.
fn refuse_joining_words(value: &str) -> Result<(), String> {
    let has_word = value.split(' ').any(|word| ["and", "or", "&&"].contains(&&*word.to_ascii_lowercase()));
    if has_word && value.contains(['=', '~', '<', '>']) {
        return Err(format!(
            "{value:?} reads as one value; join conditions with , and alternatives with |, or quote it"
        ));
    }
    Ok(())
}

/// Reads up to the closing quote. A backslash makes the next character plain.
fn quoted(text: &str, quote: char) -> Result<(String, &str), String> {
    let (mut value, mut chars) = (String::new(), text.chars());
    while let Some(c) = chars.next() {
        match c {
            '\\' => value.extend(chars.next()),
            _ if c == quote => return Ok((value, chars.as_str())),
            _ => value.push(c),
        }
    }
    Err(format!("the quote before {text:?} is never closed"))
}

fn condition(field: Field, test: Test, texts: Vec<String>, now: Millis) -> Result<Filter, String> {
    let parse = |text: &String| field.parse_value(text, now);
    let alternatives: Vec<Filter> = match test {
        Test::Equal => {
            // An empty value stands for a missing one too.
            let missing = texts.iter().any(String::is_empty).then(|| !Filter::Present(field.clone()));
            let given = texts.iter().filter(|text| !text.is_empty() || field.ty() == Type::Text);
            let values: Vec<Value> = given.map(parse).collect::<Result<_, _>>()?;
            missing.into_iter().chain([Filter::OneOf(field.clone(), values)]).collect()
        }
        Test::Contains if !field.ty().is_text() => return Err(format!("~ is for text, which {} is not", field.name())),
        Test::Contains => {
            texts.into_iter().map(|text| Filter::Contains { field: field.clone(), text, ignore_case: true }).collect()
        }
        Test::Compare(order) if matches!(field.ty(), Type::List | Type::Json) => {
            return Err(format!("{} has no order for {} to use; try = or ~", field.name(), order.symbol()));
        }
        Test::Compare(order) => texts
            .iter()
            .map(|text| Ok(Filter::Compare(field.clone(), order, parse(text)?)))
            .collect::<Result<_, String>>()?,
    };
    Ok(<[Filter; 1]>::try_from(alternatives).map_or_else(Filter::Any, |[only]| only))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kinds::builtin::pods;

    fn column(name: &str) -> Field {
        Field::find(pods(), name, PARAMETER).unwrap()
    }

    #[test]
    fn reads_typed_values_alternatives_and_quotes() {
        let text = r#"status = Pending|Failed, memory_request_bytes>=1Gi,cpu_request_millis<1.5,created_at>-1s,name!~"a,\"|",unbounded=TRUE"#;
        let expected = vec![
            Filter::OneOf(column("status"), vec!["Pending".into(), "Failed".into()]),
            Filter::Compare(column("memory_request_bytes"), Order::AtLeast, Value::Int(1 << 30)),
            Filter::Compare(column("cpu_request_millis"), Order::Less, Value::Int(1500)),
            Filter::Compare(column("created_at"), Order::Greater, Value::Int(4000)),
            !Filter::Contains { field: Field::NAME, text: "a,\"|".into(), ignore_case: true },
            Filter::equals(column("unbounded"), true),
        ];
        assert_eq!(parse(text, pods(), 5000), Ok(Filter::All(expected)));
    }

    #[test]
    fn names_the_cause() {
        for (text, cause) in [
            ("restart>1", "no column \"restart\""),
            ("restarts>1.5", "a whole number"),
            ("restarts~1", "is for text"),
            ("status", "no operator"),
            ("status=~Run", "second operator"),
            ("status=Running AND restarts>1", "join conditions with ,"),
            ("name='a", "never closed"),
            ("name='a'b", "follows a closing quote"),
            ("created_at>yesterday", "not a time"),
        ] {
            let message = parse(text, pods(), 0).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
