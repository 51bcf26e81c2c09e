//! A Kubernetes object as a tree that borrows from its source text and keeps its key order.
//!
//! It differs from `serde_json::Value` where sync needs it to: the field sets of `managedFields`, about half of
//! every object, are skipped unread, and no nesting that an API server accepts is too deep.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::ops::Index;

use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

/// Below this depth a subtree stays unparsed, which keeps clear of `serde_json`'s recursion limit of 128.
const MAX_DEPTH: usize = 100;
/// Up to this many keys, comparing each with each costs less than hashing them.
const FEW_KEYS: usize = 24;

pub type Fields<'a> = Vec<(Cow<'a, str>, Json<'a>)>;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Json<'a> {
    #[default]
    Null,
    Bool(bool),
    Number(serde_json::Number),
    Text(Cow<'a, str>),
    List(Vec<Json<'a>>),
    Map(Fields<'a>),
    /// The source text of a subtree that is nested too deeply to parse.
    Unparsed(&'a str),
}

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Json::Null)
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Json::Bool(true))
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Json::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn int(&self) -> Option<i64> {
        match self {
            Json::Number(number) => number.as_i64(),
            _ => None,
        }
    }

    /// The elements of a list; none for anything else.
    pub fn items(&self) -> &[Json<'a>] {
        match self {
            Json::List(items) => items,
            _ => &[],
        }
    }

    pub fn items_mut(&mut self) -> &mut [Json<'a>] {
        match self {
            Json::List(items) => items,
            _ => &mut [],
        }
    }

    /// The entries of a map; none for anything else.
    pub fn fields(&self) -> &[(Cow<'a, str>, Json<'a>)] {
        match self {
            Json::Map(fields) => fields,
            _ => &[],
        }
    }

    pub fn fields_mut(&mut self) -> &mut [(Cow<'a, str>, Json<'a>)] {
        match self {
            Json::Map(fields) => fields,
            _ => &mut [],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Json<'a>> {
        self.fields().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// What lies at the end of a path of keys; null if any is missing.
    pub fn at<'k>(&self, keys: impl IntoIterator<Item = &'k str>) -> &Json<'a> {
        keys.into_iter().fold(self, |parent, key| &parent[key])
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Json<'a>> {
        self.fields_mut().iter_mut().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn remove(&mut self, key: &str) -> Option<Json<'a>> {
        let Json::Map(fields) = self else { return None };
        let position = fields.iter().position(|(name, _)| name == key)?;
        Some(fields.remove(position).1)
    }

    /// Appends the compact JSON text. It is what `Serialize` gives, faster: few strings need escapes.
    pub fn write_to(&self, out: &mut String) {
        match self {
            Json::Text(text) => write_text(text, out),
            Json::List(items) => {
                out.push('[');
                for item in items {
                    item.write_to(out);
                    out.push(',');
                }
                close(out, ']');
            }
            Json::Map(fields) => {
                out.push('{');
                for (key, value) in fields {
                    write_text(key, out);
                    out.push(':');
                    value.write_to(out);
                    out.push(',');
                }
                close(out, '}');
            }
            Json::Null => out.push_str("null"),
            Json::Bool(flag) => out.push_str(if *flag { "true" } else { "false" }),
            Json::Number(number) => drop(write!(out, "{number}")),
            Json::Unparsed(text) => out.push_str(text),
        }
    }
}

fn write_text(text: &str, out: &mut String) {
    if text.bytes().fold(false, |found, byte| found | (byte < b' ') | (byte == b'"') | (byte == b'\\')) {
        return out.push_str(&serde_json::Value::from(text).to_string());
    }
    out.push('"');
    out.push_str(text);
    out.push('"');
}

/// Ends a list or a map, in place of the comma after its last element.
fn close(out: &mut String, bracket: char) {
    out.truncate(out.strip_suffix(',').unwrap_or(out).len());
    out.push(bracket);
}

/// A missing key, or a key of something that is not a map, reads as null.
impl<'a> Index<&str> for Json<'a> {
    type Output = Json<'a>;

    fn index(&self, key: &str) -> &Json<'a> {
        self.get(key).unwrap_or(&Json::Null)
    }
}

impl PartialEq<str> for Json<'_> {
    fn eq(&self, other: &str) -> bool {
        self.text() == Some(other)
    }
}

impl PartialEq<&str> for Json<'_> {
    fn eq(&self, other: &&str) -> bool {
        self == *other
    }
}

impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write_to(&mut text);
        f.write_str(&text)
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Json::Null => serializer.serialize_unit(),
            Json::Bool(flag) => serializer.serialize_bool(*flag),
            Json::Number(number) => number.serialize(serializer),
            Json::Text(text) => serializer.serialize_str(text),
            Json::List(items) => serializer.collect_seq(items),
            Json::Map(fields) => serializer.collect_map(fields.iter().map(|(key, value)| (key, value))),
            Json::Unparsed(text) => {
                serde_json::from_str::<&RawValue>(text).map_err(serde::ser::Error::custom)?.serialize(serializer)
            }
        }
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Json<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Node { depth: 0, in_managed_fields: false }.deserialize(deserializer)
    }
}

#[derive(Clone, Copy)]
struct Node {
    depth: usize,
    in_managed_fields: bool,
}

impl<'de> DeserializeSeed<'de> for Node {
    type Value = Json<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Json<'de>, D::Error> {
        if self.depth < MAX_DEPTH {
            deserializer.deserialize_any(self)
        } else {
            <&RawValue>::deserialize(deserializer).map(|raw| Json::Unparsed(raw.get()))
        }
    }
}

impl<'de> Visitor<'de> for Node {
    type Value = Json<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json<'de>, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Json<'de>, E> {
        Ok(Json::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json<'de>, E> {
        Ok(Json::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json<'de>, E> {
        Ok(Json::Number(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json<'de>, E> {
        Ok(serde_json::Number::from_f64(number).map_or(Json::Null, Json::Number))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Json<'de>, E> {
        Ok(Json::Text(Cow::Borrowed(text)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json<'de>, E> {
        Ok(Json::Text(Cow::Owned(text.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json<'de>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Node { depth: self.depth + 1, ..self })? {
            items.push(item);
        }
        Ok(Json::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Json<'de>, A::Error> {
        #[derive(Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        let mut fields = Vec::with_capacity(8);
        while let Some(Key(key)) = map.next_key()? {
            if self.in_managed_fields && key == "fieldsV1" {
                map.next_value::<IgnoredAny>()?;
                continue;
            }
            let child = Node { depth: self.depth + 1, in_managed_fields: key == "managedFields" };
            fields.push((key, map.next_value_seed(child)?));
        }
        Ok(Json::Map(without_repeats(fields)))
    }
}

/// Of a repeated key the last value counts, as in Kubernetes. A second one would also get past redaction.
fn without_repeats(fields: Fields) -> Fields {
    let is_repeat = |at: usize| fields[..at].iter().any(|(key, _)| *key == fields[at].0);
    if fields.len() <= FEW_KEYS && !(1..fields.len()).any(is_repeat) {
        return fields;
    }
    let mut later = foldhash::HashSet::default();
    let is_last: Vec<bool> = fields.iter().rev().map(|(key, _)| later.insert(&**key)).collect();
    fields.into_iter().zip(is_last.into_iter().rev()).filter_map(|(field, is_last)| is_last.then_some(field)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_order_escapes_and_numbers() {
        let text = r#"{"b":"a\u0000\n","a":[1,-2,1.5,18446744073709551615,null,true],"c":{}}"#;
        assert_eq!(Json::parse(text).unwrap().to_string(), text);
        assert_eq!(serde_json::to_string(&Json::parse(text).unwrap()).unwrap(), text);
    }

    #[test]
    fn keeps_the_last_of_a_repeated_key() {
        for length in [0, 2 * FEW_KEYS] {
            let between: String = (0..length).map(|index| format!(r#""k{index}":0,"#)).collect();
            let text = format!(r#"{{"a":1,{between}"\u0061":2}}"#);
            assert_eq!(Json::parse(&text).unwrap().to_string(), format!(r#"{{{between}"a":2}}"#));
        }
    }

    #[test]
    fn keeps_nesting_of_any_depth() {
        let text = format!("{}1{}", r#"{"a":["#.repeat(5000), "]}".repeat(5000));
        assert_eq!(Json::parse(&text).unwrap().to_string(), text);
    }

    #[test]
    fn skips_field_sets_only_under_managed_fields() {
        let json = Json::parse(r#"{"fieldsV1":1,"managedFields":[{"manager":"m","fieldsV1":{"f:a":{}}}]}"#).unwrap();
        assert_eq!(json.to_string(), r#"{"fieldsV1":1,"managedFields":[{"manager":"m"}]}"#);
    }
}
