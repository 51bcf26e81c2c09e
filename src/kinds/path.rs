//! The JSONPath of printer columns: `.spec.ports[0].port`, `.status.conditions[?(@.type=="Ready")].status`.
//!
//! Kubernetes' dialect is not RFC 9535's: it has no `$`, allows `-` and `/` in keys, and escapes dots with a backslash.

use std::cmp::Ordering;
use std::str::FromStr;

use crate::model::Json;

const MAX_BYTES: usize = 1024;

/// Each operator, and the orders of its two sides in which it holds. Longer ones come first.
const OPERATORS: [(&str, &[Option<Ordering>]); 6] = {
    use Ordering::{Equal, Greater, Less};
    [
        ("==", &[Some(Equal)]),
        ("!=", &[Some(Less), Some(Greater), None]),
        ("<=", &[Some(Less), Some(Equal)]),
        (">=", &[Some(Greater), Some(Equal)]),
        ("<", &[Some(Less)]),
        (">", &[Some(Greater)]),
    ]
};

#[derive(Clone, Debug)]
pub struct Path(Vec<Step>);

#[derive(Clone, Debug)]
enum Step {
    Key(String),
    /// A negative index counts from the end.
    Index(i64),
    Slice(Option<i64>, Option<i64>),
    Every,
    /// The elements that have something at the path, which passes the comparison if there is one.
    Filter(Path, Option<(&'static [Option<Ordering>], Json<'static>)>),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; paths look like .spec.ports[0].port or .status.conditions[?(@.type==\"Ready\")].status")]
pub struct BadPath(&'static str);

impl Path {
    /// The path to one key of a map in an object's metadata.
    pub fn in_metadata(map: &str, key: &str) -> Path {
        Path(["metadata", map, key].map(|key| Step::Key(key.into())).into())
    }

    /// Every match that is not null, in order.
    pub fn find<'j, 'a>(&self, object: &'j Json<'a>) -> Vec<&'j Json<'a>> {
        self.0.iter().fold(vec![object], |parents, step| {
            let mut found = Vec::new();
            parents.into_iter().for_each(|parent| step.find(parent, &mut found));
            found.retain(|child| !child.is_null());
            found
        })
    }
}

impl Step {
    fn find<'j, 'a>(&self, parent: &'j Json<'a>, found: &mut Vec<&'j Json<'a>>) {
        let items = parent.items();
        let position = |index: i64| usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok();
        match self {
            Step::Key(key) => found.extend(parent.get(key)),
            Step::Index(index) => found.extend(position(*index).and_then(|position| items.get(position))),
            Step::Slice(from, to) => {
                let bound = |index: &Option<i64>, open| index.map_or(open, |index| position(index).unwrap_or(0));
                found.extend(items.iter().take(bound(to, items.len())).skip(bound(from, 0)));
            }
            Step::Every => found.extend(items.iter().chain(parent.fields().iter().map(|(_, value)| value))),
            Step::Filter(path, comparison) => found.extend(items.iter().filter(|item| {
                path.find(item).first().is_some_and(|operand| {
                    comparison.as_ref().is_none_or(|(orders, literal)| orders.contains(&compare(operand, literal)))
                })
            })),
        }
    }
}

fn compare(a: &Json, b: &Json) -> Option<Ordering> {
    match (a, b) {
        (Json::Text(a), Json::Text(b)) => Some(a.cmp(b)),
        (Json::Bool(a), Json::Bool(b)) => Some(a.cmp(b)),
        (Json::Number(a), Json::Number(b)) => a.as_f64()?.partial_cmp(&b.as_f64()?),
        _ => None,
    }
}

impl FromStr for Path {
    type Err = BadPath;

    fn from_str(text: &str) -> Result<Path, BadPath> {
        if text.len() > MAX_BYTES {
            return Err(BadPath("the path is longer than 1,024 bytes"));
        }
        let text = text.trim();
        let text = text.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(text);
        let mut parser = Parser(text.strip_prefix('$').unwrap_or(text));
        match parser.path(true)? {
            Path(steps) if steps.is_empty() => Err(BadPath("the path does not begin with a dot")),
            _ if !parser.0.is_empty() => Err(BadPath("the path has stray text at its end")),
            path => Ok(path),
        }
    }
}

/// The text that is left to read.
struct Parser<'t>(&'t str);

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.0.trim_start().strip_prefix(token).map(|rest| self.0 = rest).is_some()
    }

    fn path(&mut self, may_filter: bool) -> Result<Path, BadPath> {
        let mut steps = Vec::new();
        loop {
            if self.take("..") {
                return Err(BadPath("recursive descent (..) is not supported"));
            } else if self.take(".*") {
                steps.push(Step::Every);
            } else if self.take(".[") || self.take("[") {
                steps.push(self.bracketed(may_filter)?);
                if !self.take("]") {
                    return Err(BadPath("a bracket must hold one index, slice, quoted key, filter or *"));
                }
            } else if self.take(".") {
                let key = self.text_until(|c| c.is_whitespace() || ".,[](){}=!<>".contains(c));
                steps.push(Some(key).filter(|key| !key.is_empty()).map(Step::Key).ok_or(BadPath("a key is empty"))?);
            } else {
                return Ok(Path(steps));
            }
        }
    }

    fn bracketed(&mut self, may_filter: bool) -> Result<Step, BadPath> {
        if self.take("*") {
            return Ok(Step::Every);
        }
        if may_filter && self.take("?(") {
            return self.filter();
        }
        if let Some(key) = self.quoted()? {
            return Ok(Step::Key(key));
        }
        let from = self.index()?;
        if self.take(":") {
            return Ok(Step::Slice(from, self.index()?));
        }
        from.map(Step::Index).ok_or(BadPath("a bracket is empty"))
    }

    fn filter(&mut self) -> Result<Step, BadPath> {
        if !self.take("@") {
            return Err(BadPath("a filter must begin with @"));
        }
        let path = self.path(false)?;
        let comparison = match OPERATORS.into_iter().find(|(symbol, _)| self.take(symbol)) {
            Some((_, orders)) => Some((orders, self.literal()?)),
            None => None,
        };
        if self.take(")") { Ok(Step::Filter(path, comparison)) } else { Err(BadPath("a filter takes one comparison")) }
    }

    fn literal(&mut self) -> Result<Json<'static>, BadPath> {
        if let Some(text) = self.quoted()? {
            return Ok(Json::Text(text.into()));
        }
        let word = self.text_until(|c| c == ')');
        let (flag, number) = (word.trim().parse().map(Json::Bool), word.trim().parse().map(Json::Number));
        flag.ok().or(number.ok()).ok_or(BadPath("a filter compares with quoted text, a number, true or false"))
    }

    fn index(&mut self) -> Result<Option<i64>, BadPath> {
        let digits = self.text_until(|c| ":]".contains(c));
        let index = Some(digits.trim()).filter(|digits| !digits.is_empty()).map(str::parse);
        index.transpose().map_err(|_| BadPath("an index is not a whole number"))
    }

    fn quoted(&mut self) -> Result<Option<String>, BadPath> {
        let Some(quote) = ["\"", "'"].into_iter().find(|quote| self.take(quote)) else { return Ok(None) };
        let text = self.text_until(|c| quote.contains(c));
        if self.take(quote) { Ok(Some(text)) } else { Err(BadPath("a quote is never closed")) }
    }

    /// A backslash makes the next character plain.
    fn text_until(&mut self, is_end: impl Fn(char) -> bool) -> String {
        let (mut text, mut chars) = (String::new(), self.0.chars());
        while let Some(c) = chars.next().filter(|c| !is_end(*c)) {
            text.extend(if c == '\\' { chars.next() } else { Some(c) });
            self.0 = chars.as_str();
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const OBJECT: &str = r#"{"a.b/c-d": "key", "n": [1, 2, 3], "m": {"x": 1, "y": null},
        "c": [{"type": "A)", "on": true, "n": 1}, {"type": "Ready", "on": false, "n": 2.5}, {"n": 9}]}"#;

    #[test]
    fn finds_what_kubernetes_finds() {
        let object = Json::parse(OBJECT).unwrap();
        for (path, expected) in [
            (r".a\.b/c-d", r#"["key"]"#),
            ("{$['a.b/c-d']}", r#"["key"]"#),
            (".n[-1]", "[3]"),
            (".n[3]", "[]"),
            (".n[-4]", "[]"),
            (".n[1:]", "[2,3]"),
            (".n[:-1]", "[1,2]"),
            (".m.*", "[1]"),
            (".c[*].n", "[1,2.5,9]"),
            (r#".c[?(@.type=="Ready")].n"#, "[2.5]"),
            (".c[?( @.type == 'A)' )].n", "[1]"),
            (".c[?(@.type!='Ready')].n", "[1]"),
            (".c[?(@.on==false)].n", "[2.5]"),
            (".c[?(@.n>=2.5)].n", "[2.5,9]"),
            (".c[?(@.type)].n", "[1,2.5]"),
            (".n[?(@<2)]", "[1]"),
            (".n.x.y", "[]"),
        ] {
            let found = path.parse::<Path>().unwrap().find(&object);
            assert_eq!(serde_json::to_string(&found).unwrap(), expected, "{path}");
        }
    }

    #[test]
    fn refuses_what_it_cannot_follow() {
        for path in ["", "spec.a", ".", ".a..b", ".a[", ".a[]", ".a[0,1]", ".a['b", ".a[?(@.b==c)]", ".a b"] {
            assert!(path.parse::<Path>().is_err(), "{path}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_key_can_be_escaped(key in "\\PC{1,12}") {
            let escaped: String = key.chars().flat_map(|c| ['\\', c]).collect();
            let object = Json::Map(vec![(key.into(), Json::Bool(true))]);
            for path in [format!(".{escaped}"), format!("['{escaped}']")] {
                prop_assert_eq!(path.parse::<Path>().unwrap().find(&object), [&Json::Bool(true)]);
            }
        }
    }
}
